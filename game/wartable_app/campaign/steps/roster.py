"""A gang's fighters as a list, and the panes in which one of them is selected."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.campaign.books import Member
from wartable.campaign.values import fighter_value
from wartable.engine.words import counted
from wartable_app.art import text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.cards import by_rank
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps.pane import Pane
from wartable_app.widgets import Caption, Column, Dialog, Divider, Panel, Scroll, Text, Widget

WIDTH = 340


class RosterList(Panel):
    """It keeps its scrolling, and brings a newly selected fighter into view."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(width=WIDTH, padding=12)
        self._sitting = sitting
        self._rows = Column(gap=4)
        self._list = Scroll(self._rows, grow=1, min_height=100)
        self._selected: int | None = None
        self._to_reveal: Widget | None = None

    def show(
        self,
        heading: Widget,
        members: Sequence[Member],
        select: Callable[[int], object],
        *footer: Widget | None,
        selected: int | None = None,
        trailing: Callable[[Member], Widget | None] = lambda _: None,
    ) -> None:
        row = partial(cards.fighter_row, self._sitting.lists, self._sitting.books)
        rows = {
            each.id: row(each.id, partial(select, each.id), each.id == selected, trailing(each))
            for each in members
        }
        self._rows.set(*rows.values(), None if rows else Text("Nobody.", text.NOTE))
        if selected is not None and selected != self._selected:
            self._selected, self._to_reveal = selected, rows[selected]
        self.set(heading, self._list, Divider() if any(footer) else None, *footer)

    def show_gang(self, gang: int) -> None:
        """For reading: a click opens a fighter's card."""
        books = self._sitting.books
        own = books.gangs[gang]
        figures = f"{own.credits:,} credits · Reputation {own.reputation} · Turf {own.turf}"
        heading = Column(parts.gang_name(books, gang, text.TITLE), Text(figures, text.NOTE))
        self.show(heading, by_rank(books.roster(gang)), self._open_card)

    def arrange(self) -> None:
        super().arrange()
        if (row := self._to_reveal) is not None:
            self._to_reveal = None
            self._list.reveal(row.rect)

    def _open_card(self, fighter: int) -> None:
        lists, books = self._sitting.lists, self._sitting.books
        title = books.gangs[books.fighters[fighter].gang].name
        self.app.push(Dialog(self.app, title, cards.fighter_card(lists, books, fighter), width=600))


class RosterPane(Pane):
    """A list of fighters at the left, of which one is selected while there are any."""

    def start(self) -> None:
        self.roster = RosterList(self.sitting)
        self._selected: int | None = None
        self.card = 0
        """The selected fighter's equipment set that is showing."""

    def members(self) -> list[Member]:
        return by_rank(self.books.roster(self.gang.id))

    @property
    def fighter(self) -> Member | None:
        members = self.members()
        return next(
            (each for each in members if each.id == self._selected), next(iter(members), None)
        )

    def select(self, fighter: int, card: int = 0) -> None:
        self._selected, self.card = fighter, card
        self.refresh()

    def step(self, places: int) -> None:
        if fighter := self.fighter:
            members = self.members()
            self.select(members[(members.index(fighter) + places) % len(members)].id)

    def trailing(self, member: Member) -> Widget | None:
        """What ends a fighter's row, in place of its value."""
        return None

    def heading(self) -> Widget:
        members = self.members()
        worth = sum(fighter_value(self.lists, self.books, each.id) for each in members)
        return Caption(f"{counted(len(members), 'fighter')}, worth {worth:,}")

    def show_roster(self, *footer: Widget | None) -> None:
        members, fighter = self.members(), self.fighter
        selected = fighter.id if fighter else None
        if fighter:
            self.card = min(self.card, len(self.books.cards(fighter.id)) - 1)
        heading = self.heading()
        self.roster.show(
            heading, members, self.select, *footer, selected=selected, trailing=self.trailing
        )

"""One gang: its roster, each fighter's card and history, and all else that it has."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.books import ON_ROSTER, Fate, Member
from wartable.campaign.ledger import history
from wartable.storage.campaign import printing
from wartable_app.art import text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.entries import entry_row
from wartable_app.campaign.hub import forms
from wartable_app.campaign.hub.holdings import holdings
from wartable_app.campaign.sitting import Sitting
from wartable_app.screens.page import offer_page
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    Scroll,
    Segmented,
    VirtualList,
    Widget,
)

_SIDES = {"holdings": "Stash and turf", "history": "Fighter's history"}


class GangPage(Column):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(gap=12)
        self._sitting = sitting
        active = [each for each in sitting.books.gangs if each.active]
        self.gang = min(active, key=lambda each: each.bot is not None).id if active else 0
        self.fighter: int | None = None
        self._card, self._side = 0, "holdings"
        self._rows: list[Member | str] = []
        """Fighters, and the headings between them."""
        self._list = VirtualList(0, self._row, name="roster")

    def show(self, gang: int) -> None:
        self.gang, self.fighter, self._card = gang, None, 0
        self.refresh()

    def step(self, places: int) -> None:
        if ids := [each.id for each in self._rows if isinstance(each, Member)]:
            self._select(ids[(ids.index(self.fighter or 0) + places) % len(ids)])

    def refresh(self) -> None:
        self._rows = [*self._roll_call()]
        places = {e.id: place for place, e in enumerate(self._rows) if isinstance(e, Member)}
        if self.fighter not in places:
            self.fighter = next(iter(places), None)
        self._list.refresh(len(self._rows))
        if self.fighter is not None:
            self._list.scroll_to(places[self.fighter])
        panes = Row(
            Panel(self._list, width=380), self._fighter_pane(), self._side_pane(), gap=12, grow=1
        )
        self.set(self._heading(), panes)

    def _roll_call(self) -> Iterator[Member | str]:
        every = [each for each in self._sitting.books.fighters if each.gang == self.gang]
        roster = [each for each in every if each.fate in ON_ROSTER]
        yield f"Fighters: {len(roster)}"
        yield from cards.by_rank(roster)
        if gone := [each for each in every if each.fate not in ON_ROSTER]:
            yield f"The fallen and departed: {len(gone)}"
            yield from sorted(gone, key=lambda each: (each.fate is not Fate.DEAD, -each.id))

    def _row(self, index: int) -> Widget:
        sitting, row = self._sitting, self._rows[index]
        if isinstance(row, str):
            return Column(Caption(row), padding=(0, 10 * bool(index), 0, 6))
        select, chosen = partial(self._select, row.id), row.id == self.fighter
        line = cards.fighter_row(sitting.lists, sitting.books, row.id, select, chosen)
        return Column(line, padding=(0, 0, 0, 4))

    def _select(self, fighter: int) -> None:
        self.fighter, self._card = fighter, 0
        if self._sitting.books.fighters[fighter].fate not in ON_ROSTER:
            self._side = "history"
        self.refresh()

    def _heading(self) -> Widget:
        sitting, books = self._sitting, self._sitting.books
        gang = books.gangs[self.gang]
        names = {each.id: each.name for each in books.gangs}
        house = sitting.lists.catalogue.houses[gang.house].name
        zone = gang.zone if gang.active else "Not in this Turf War"
        about = " · ".join(filter(None, (house, zone, parts.runner(gang))))
        hand = Button("", lambda: self.app.push(forms.HandDialog(sitting, gang.id)), icon="pencil")
        hand.name, hand.tooltip = "hand over", "Rename the gang, or change who runs it"
        line = Row(
            parts.gang_mark(books, gang.id, 32),
            Dropdown(names, gang.id, self.show, name="gang", width=300),
            hand,
            Badge("Overlord", icon="crown") if gang.overlord else None,
            Label(about, text.NOTE, may_shorten=True, grow=1),
            parts.treasury(books, gang.id),
            Button("Print", self._print, icon="printer", action="campaign.print"),
            gap=12,
            align="centre",
        )
        return Panel(line, padding=(14, 8, 10, 8))

    def _fighter_pane(self) -> Widget:
        lists, books, fighter = self._sitting.lists, self._sitting.books, self.fighter
        if fighter is None:
            return Panel(parts.nothing("account-off", "Nobody", "It has no fighters."), grow=1)
        sets = {number: f"Set {number + 1}" for number in range(len(books.cards(fighter)))}
        self._card = min(self._card, len(sets) - 1)
        kit = Column(*cards.belongings(lists, books, fighter, self._card), gap=6)
        return Panel(
            cards.fighter_heading(lists, books, fighter),
            cards.profile_grid(books.fighters[fighter]),
            Segmented(sets, self._card, self._show_set, name="sets") if len(sets) > 1 else None,
            Scroll(kit, grow=1),
            grow=1,
        )

    def _show_set(self, card: int) -> None:
        self._card = card
        self.refresh()

    def _side_pane(self) -> Widget:
        sitting = self._sitting
        content: Widget
        if self._side == "holdings" or self.fighter is None:
            content = Scroll(Column(*holdings(sitting, self.gang), gap=6), grow=1)
        else:
            told = history(sitting.campaign.ledger, self.fighter)[::-1]
            content = VirtualList(
                len(told), lambda n: entry_row(sitting, told[n], n > 0, dated=True), name="history"
            )
        return Panel(Segmented(_SIDES, self._side, self._turn_to, name="side"), content, width=520)

    def _turn_to(self, side: str) -> None:
        self._side = side
        self.refresh()

    def _print(self) -> None:
        write = partial(printing.export, self._sitting.lists, self._sitting.books, self.gang)
        offer_page(
            self.app, write, "The roster and fighter cards are ready to print from a browser"
        )

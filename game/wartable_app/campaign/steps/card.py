"""The selected fighter's card, with its equipment sets."""

from collections.abc import Iterator, Sequence
from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Item, Member, Role
from wartable.campaign.options import AddCard, DropCard, Issue, Sell, Withdraw
from wartable.campaign.outfitting import shop
from wartable_app.art import text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.steps.roster import RosterPane
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Flow,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Widget,
)

WIDTH = 500


class CardPanel(Panel):
    """With `arranging`, sets can be changed and new purchases returned."""

    def __init__(self, pane: RosterPane, *, arranging: bool = False) -> None:
        super().__init__(grow=1, min_width=WIDTH, padding=(14, 10), gap=6)
        self._pane, self._arranging = pane, arranging
        self._kit = Column(gap=6)
        self._list = Scroll(self._kit, grow=1)
        self._shown: int | None = None

    def show(
        self, fighter: Member, tools: Sequence[Widget | None] = (), advice: Sequence[Widget] = ()
    ) -> None:
        """`tools` are small buttons under its profile, and `advice` goes above its gear."""
        lists, books, card = self._pane.lists, self._pane.books, self._pane.card
        if self._shown != fighter.id:
            self._shown, self._list.offset = fighter.id, 0
        item_tools = partial(self._item_tools, fighter) if self._arranging else None
        buttons = [each for each in (*tools, *self._set_tools(fighter)) if each]
        self._kit.set(
            *advice,
            *cards.belongings(lists, books, fighter.id, card, item_tools),
            *(self._on_other_sets(fighter) if self._arranging else ()),
        )
        self.set(
            cards.fighter_heading(lists, books, fighter.id),
            cards.profile_grid(fighter),
            Flow(*buttons, gap=6) if buttons else None,
            self._list,
        )

    def _set_tools(self, fighter: Member) -> Iterator[Widget]:
        pane, count = self._pane, len(fighter.sets)
        if count:
            sets = {each: f"Set {each + 1} of {count}" for each in range(count)}
            yield Dropdown(sets, pane.card, partial(pane.select, fighter.id), height=30, name="set")
        if not self._arranging or fighter.role not in (Role.LEADER, Role.CHAMPION):
            return
        add = pane.button("New equipment set", AddCard(fighter.id), "add set")
        add.on_click = partial(self._add_set, fighter)
        add.tooltip = "A second card with other equipment. One is chosen for each battle."
        yield add
        if count:
            yield pane.button("Drop set", DropCard(fighter.id, pane.card), "drop set")
            yield RuleLink("campaign.equipment.sets")

    def _add_set(self, fighter: Member) -> None:
        if self._pane.choose(AddCard(fighter.id)):
            self._pane.select(fighter.id, len(self._pane.books.cards(fighter.id)) - 1)

    def _item_tools(self, fighter: Member, item: Item) -> Widget | None:
        pane, buttons = self._pane, list[Button]()
        if fighter.sets and item.on is None:
            off = Withdraw(item.id, fighter.id, pane.card)
            buttons.append(pane.button("Take off", off, f"withdraw {item.id}"))
        if not pane.sitting.refusal(Sell(item.id)):
            paid, _ = shop.sale_range(pane.lists, pane.books, pane.decision.about["visit"], item.id)
            buttons.append(pane.button(f"Return for {paid}", Sell(item.id), f"return {item.ware}"))
        return Row(*buttons, gap=4) if buttons else None

    def _on_other_sets(self, fighter: Member) -> Iterator[Widget]:
        pane = self._pane
        here = pane.books.cards(fighter.id)[pane.card]
        gear = [
            each for each in pane.books.gear(fighter.id) if each not in here and each.on is None
        ]
        if gear:
            yield Caption("On other sets")
        for item in gear:
            add = Issue(item.id, fighter.id, None, pane.card)
            name = Label(
                telling.ware_name(pane.lists, item.ware), text.STRONG, may_shorten=True, grow=1
            )
            yield parts.inset(Row(name, pane.button("Add to this set", add, f"share {item.id}")))

"""The page on which one army is built: its list, its faction's units, and one unit's profile."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wartable.fantasy import lists
from wartable.fantasy.content import WARLORD, Army, Catalogue, UnitType
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.editor import EditorPage
from wartable_app.tables.building.limit import limit_chooser
from wartable_app.tables.fantasy.builder import parts, profile
from wartable_app.tables.fantasy.builder.muster import MusterPane
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Widget,
)

_LIMITS = range(lists.LEAST_LIMIT, lists.MOST_LIMIT + 1)


class Editor(EditorPage[Army]):
    def __init__(
        self,
        content: Catalogue,
        draft: Draft[Army],
        leave: Callable[[], None],
        use: Callable[[], None],
    ) -> None:
        super().__init__(draft, leave, use)
        self._content, faction = content, draft.roster.faction
        self._seat = parts.seat_of(content, faction)
        self._units = sorted(
            lists.units_of(content, faction), key=lambda e: WARLORD not in e.keywords
        )
        self._browsed: UnitType | None = None
        """The unit whose profile is shown, unless that is the one selected in the army."""
        self.muster = MusterPane(content, draft, self._seat, self._mustered, width=470)
        self._offers = Column(gap=4)
        self._offer_list = Scroll(self._offers, grow=1)
        self._rows: dict[str, Widget] = {}
        self._profile = Panel(padding=1, gap=0, grow=1, name="profile")
        offers = Panel(self._offer_list, width=390)
        self.set(self.header, Row(self.muster, offers, self._profile, gap=12, grow=1), self.footer)
        self.refresh()

    def refresh(self) -> None:
        content, army = self._content, self.draft.roster
        style = text.TITLE.coloured(palette.side(self._seat))
        faction = Label(content.factions[army.faction].name, style, may_shorten=True)
        self.show_header([faction], content.points(army), army.limit, "points")
        self.show_footer(self._limit(), lists.faults(content, army))
        self.muster.refresh()
        self._show_offers()
        self._show_profile()

    def step(self, places: int) -> None:
        self._browsed = None
        super().step(places)

    def browse(self, places: int) -> None:
        """Show the profile of a unit further up or down the faction's list."""
        if shown := self._shown():
            at = self._units.index(shown[0]) + places if shown[0] in self._units else 0
            self._read(unit := self._units[at % len(self._units)])
            self._offer_list.reveal(self._rows[unit.id].rect)

    def _mustered(self) -> None:
        self._browsed = None
        self.refresh()

    def _shown(self) -> tuple[UnitType, int] | None:
        """The unit in the profile, and its size."""
        units = self.draft.roster.units
        if units and not self._browsed:
            id_, size = units[self.draft.selected]
            return self._content.units[id_], size
        unit = self._browsed or next(iter(self._units), None)
        return (unit, unit.least) if unit else None

    # The faction's units

    def _show_offers(self) -> None:
        if not self._rows:
            self._rows = {each.id: Column() for each in self._units}
            for title, lords in (("Warlords", True), ("Troops", False)):
                rows = [self._rows[e.id] for e in self._units if (WARLORD in e.keywords) == lords]
                self._offers.set(*self._offers.children, Caption(title) if rows else None, *rows)
        for unit in self._units:
            self._rows[unit.id].set_children([self._offer(unit)])

    def _offer(self, unit: UnitType) -> Widget:
        closed, shown = lists.why_not_add(self._content, self.draft.roster, unit.id), self._shown()
        words = Column(
            Label(unit.name, text.STRONG, may_shorten=True),
            Label(parts.role(unit), text.SMALL, may_shorten=True),
            grow=1,
        )
        add = Button(
            "",
            partial(self._add, unit),
            icon="cancel" if closed else "plus",
            kind="quiet" if closed else "plain",
            size=14,
            name=f"add {unit.id}",
            tooltip=_if_added(closed) if closed else "Add it to the army",
        )
        cost = Label(
            str(unit.cost), text.STRONG.coloured(palette.FAINT if closed else palette.LINK)
        )
        return Panel(
            Row(parts.portrait(unit, self._seat, 40), words, cost, add, gap=8, align="centre"),
            look=panels.SELECTED if shown and shown[0] is unit else panels.INSET,
            on_click=partial(self._read, unit),
            padding=(6, 1, 6, 1),
            name=f"offer {unit.id}",
        )

    def _read(self, unit: UnitType) -> None:
        self._browsed = unit
        self._show_offers()
        self._show_profile()

    def _add(self, unit: UnitType) -> None:
        army = self.draft.roster
        if closed := lists.why_not_add(self._content, army, unit.id):
            self.app.refuse(_if_added(closed), closed.rule)
            return
        self._browsed = None
        self.apply(lists.added(self._content, army, unit.id), len(army.units))

    def _show_profile(self) -> None:
        if (shown := self._shown()) is None:
            self._profile.set(Column(Label("This faction has no units.", text.NOTE), padding=14))
            return
        unit, size = shown
        another = any(each.unit == unit.id for each in self.draft.roster.units)
        add = Button(
            f"Add {'another' if another else 'it'} for {unit.cost} points",
            partial(self._add, unit),
            icon="plus",
            action="army.add",
            name="add",
        )
        if closed := lists.why_not_add(self._content, self.draft.roster, unit.id):
            add.icon, add.kind, add.tooltip = "cancel", "quiet", _if_added(closed)
        body = FadingScroll(profile.profile(self._content, unit, size, self._seat), grow=1)
        self._profile.set(
            profile.Banner(unit, self._seat, profile.price_of(unit)),
            Column(body, add, gap=8, padding=12, grow=1),
        )

    # The limit

    def _limit(self) -> list[Widget]:
        limit = self.draft.roster.limit
        limits = {size: f"{name}: {size:,} points" for size, name in lists.SIZES.items()}
        return [
            Caption("Limit"),
            limit_chooser(self, limits, limit, _LIMITS, self._set_limit, name="limit", width=230),
            Badge("House rule", palette.VIOLET, tooltip="The book has no points or army lists."),
            RuleLink("fantasy.army.points", "Building an army"),
        ]

    def _set_limit(self, limit: int) -> None:
        if limit == self.draft.roster.limit:
            self.refresh()
        else:
            self.apply(replace(self.draft.roster, limit=limit))


def _if_added(fault: lists.Fault) -> str:
    """A fault of the whole army speaks as though the unit were in it already."""
    return fault.reason.replace("The army has", "The army would have", 1)

"""The page on which one army is built: its list, its faction's datasheets, and one unit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wartable.doubles.lists import building, limits, outfits, rosters
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Datasheet
from wartable.storage.doubles import kdc
from wartable_app.art import palette, text
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.editor import EditorPage
from wartable_app.tables.building.limit import limit_chooser
from wartable_app.tables.doubles.builder import datasheet, parts
from wartable_app.tables.doubles.builder.catalogue import CataloguePane
from wartable_app.tables.doubles.builder.detachments import DetachmentSheet
from wartable_app.tables.doubles.builder.muster import MusterPane
from wartable_app.tables.doubles.builder.outfitting import Outfitting
from wartable_app.tables.doubles.builder.reader import ArmyReader
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Answer,
    Button,
    Column,
    Dialog,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Widget,
)

_LIMITS = range(limits.LEAST_POINTS, limits.MOST_POINTS + 1)


class Editor(EditorPage[Roster]):
    def __init__(
        self, draft: Draft[Roster], leave: Callable[[], None], use: Callable[[], None]
    ) -> None:
        super().__init__(draft, leave, use)
        self._codex = codex = kdc.codex(draft.roster.faction)
        self._browsed: Datasheet | None = None
        """The datasheet that is shown in place of the army's selected unit."""
        self._muster = MusterPane(codex, draft, self._select, self.choose_detachments)
        self.catalogue = CataloguePane(codex, draft, self._read, self._add)
        self._unit = Panel(grow=1, gap=8, name="datasheet")
        self._body = Column(gap=10)
        self._scroll = FadingScroll(self._body, grow=1)
        self._scrolled_for: object = None
        panes = Row(self._muster, self.catalogue, self._unit, gap=12, grow=1)
        self.set(self.header, panes, self.footer)
        self.refresh()

    def refresh(self) -> None:
        codex, roster = self._codex, self.draft.roster
        faction = Label(codex.name, text.TITLE.coloured(palette.LINK), may_shorten=True)
        about = [faction, self._unmatched()]
        self.show_header(about, rosters.points(codex, roster), roster.limit, "points")
        self.show_footer([*self._limit(), parts.credit()], limits.faults(codex, roster))
        place = None if self._browsed or not roster.entries else self.draft.selected
        self._muster.refresh(place, self._tools(place))
        sheet = self._browsed or next(iter(self.catalogue.found), None)
        self.catalogue.refresh(sheet if place is None else None)
        self._show_unit(
            sheet if place is None else codex.sheets[roster.entries[place].sheet], place
        )

    def step(self, places: int) -> None:
        self._browsed = None
        super().step(places)

    def resize(self, by: int) -> None:
        """The selected unit, to its next size up or down."""
        roster, place = self.draft.roster, self.draft.selected
        if roster.entries and not self._browsed:
            entry = roster.entries[place]
            sheet = self._codex.sheets[entry.sheet]
            if sizes := [e for e in outfits.sizes(sheet)[::by] if (e - entry.size) * by > 0]:
                resized = outfits.resized(sheet, entry, sizes[0])
                self.apply(building.replaced(roster, place, resized), edit=f"size {place}")

    def choose_detachments(self) -> None:
        self.app.push(DetachmentSheet(self.app, self._codex, self.draft, self.apply))

    def _select(self, place: int) -> None:
        self._browsed, self.draft.selected = None, place
        self.refresh()

    def _read(self, sheet: Datasheet) -> None:
        self._browsed = sheet
        self.refresh()

    def _add(self, sheet: Datasheet, copy_of: int | None = None) -> None:
        roster = self.draft.roster
        if closed := building.why_not_added(self._codex, roster, sheet):
            self.app.refuse(closed.reason, closed.rule)
            return
        self._browsed = None
        grown = (
            building.added(roster, sheet) if copy_of is None else building.copied(roster, copy_of)
        )
        self.apply(grown, len(roster.entries))

    def _outfitted(self, roster: Roster) -> None:
        if roster == self.draft.roster:
            self.refresh()
        else:
            self.apply(roster)

    def _show_unit(self, sheet: Datasheet | None, place: int | None) -> None:
        codex, roster = self._codex, self.draft.roster
        if sheet is None:
            self._unit.set(Label("Pick a datasheet to read it.", text.NOTE))
            return
        if self._scrolled_for != (sheet.id, place):
            self._scrolled_for, self._body = (sheet.id, place), Column(gap=10)
            self._scroll = FadingScroll(self._body, grow=1)
        add = None
        if place is None:
            price = rosters.price(codex, building.added(roster, sheet), len(roster.entries))
            self._body.set(datasheet.datasheet(codex, sheet))
            words, take = f"Add it for {price:,} points", partial(self._add, sheet)
            add = Button(words, take, icon="plus", action="army.add", name="add")
            if closed := building.why_not_added(codex, roster, sheet):
                add.icon, add.kind, add.tooltip = "cancel", "quiet", closed.reason
        else:
            price = rosters.price(codex, roster, place)
            self._body.set(
                Outfitting(codex, roster, place, self._outfitted),
                datasheet.datasheet(codex, sheet, roster.entries[place]),
            )
        self._unit.set(datasheet.heading(sheet, f"{price:,} points"), self._scroll, add)

    def _tools(self, place: int | None) -> Widget:
        codex, roster, at = self._codex, self.draft.roster, self.draft.selected
        tool = partial(Button, size=14)
        none = "Select one of the army's units first." if place is None else ""

        def copy() -> None:
            self._add(codex.sheets[roster.entries[at].sheet], at)

        def remove() -> None:
            self.apply(building.removed(roster, at))

        def read() -> None:
            self.app.push(ArmyReader(self.app, roster))

        return Row(
            tool("Army rules", read, icon="read"),
            Spacer(),
            tool("Copy", copy, icon="content-copy", action="army.copy", disabled=none),
            tool("Remove", remove, icon="trash-can-outline", action="army.remove", disabled=none),
            gap=6,
        )

    def _unmatched(self) -> Widget | None:
        roster = self.draft.roster
        if not roster.unmatched:
            return None

        def show() -> None:
            lines = (parts.remark("alert", each, palette.TEXT) for each in roster.unmatched)
            clear = Answer("Forget these", partial(self.apply, replace(roster, unmatched=())))
            answers = [clear, Answer("Close", action="back", kind="primary")]
            body = Scroll(Column(*lines, gap=6), max_height=420)
            self.app.push(Dialog(self.app, "Not matched in its list", body, answers, width=720))

        return Button(f"{len(roster.unmatched)} not matched", show, icon="alert", size=14)

    def _limit(self) -> list[Widget | None]:
        limit, names = self.draft.roster.limit, parts.size_names()
        house = limits.size_for(limit).house_rule
        return [
            limit_chooser(self, names, limit, _LIMITS, self._set_limit, name="limit"),
            parts.house_rule() if house else None,
            RuleLink("doubles.muster.patrol" if house else "doubles.muster.points", "Limits"),
        ]

    def _set_limit(self, limit: int) -> None:
        if limit == self.draft.roster.limit:
            self.refresh()
        else:
            self.apply(replace(self.draft.roster, limit=limit))

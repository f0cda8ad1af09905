"""An army to read before a battle: its rules, what is left to the players, and its units."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.doubles.content import Catalogue
from wartable.doubles.lists import rosters
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.powers import notices
from wartable.storage.doubles import kdc
from wartable.storage.doubles.cards import load_deck
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.parts import PROSE, notice
from wartable_app.tables.doubles.builder import datasheet, parts
from wartable_app.tables.doubles.builder.detachments import rules_of
from wartable_app.tables.massed.unit_card import section
from wartable_app.widgets import Column, Icon, Label, Overlay, Panel, Row, Scroll, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class ArmyReader(Overlay):
    def __init__(self, app: App, roster: Roster) -> None:
        super().__init__(app)
        self._roster, self._codex = roster, kdc.codex(roster.faction)
        self._rows = Column(gap=4)
        self._page = Panel(look=panels.INSET, gap=8, grow=1)
        self._show(None)

    def build(self) -> Widget:
        facts = " · ".join(parts.army_facts(self._codex, self._roster))
        return self.sheet(
            self._roster.name,
            "account-group",
            Text([text.strong(facts, base=PROSE), f"   {self._roster.blurb}"], PROSE, max_lines=2),
            Row(Scroll(self._rows, width=380), self._page, gap=12, grow=1),
            parts.credit(),
            max_width=1200,
            max_height=860,
        )

    def _show(self, chosen: int | None) -> None:
        codex, roster = self._codex, self._roster
        whole = Panel(
            Row(Icon("read", 22, width=28), Label("The army's rules", text.STRONG), gap=8),
            look=panels.SELECTED if chosen is None else panels.INSET,
            on_click=partial(self._show, None),
            padding=(6, 10),
        )
        units = (
            parts.unit_row(codex, roster, at, at == chosen, partial(self._show, at))
            for at in range(len(roster.entries))
        )
        self._rows.set(whole, *units)
        if chosen is None:
            self._page.set(Scroll(Column(*self._gaps(), *self._rules(), gap=8), grow=1))
            return
        entry = roster.entries[chosen]
        sheet = codex.sheets[entry.sheet]
        self._page.set(
            datasheet.heading(sheet, f"{rosters.price(codex, roster, chosen):,} points"),
            Scroll(datasheet.datasheet(codex, sheet, entry), grow=1),
        )

    def _gaps(self) -> list[Widget]:
        army, weapons, abilities = rosters.muster(self._codex, self._roster, "")
        content, owners = Catalogue(weapons, abilities, {}, {}, load_deck()), dict[str, list[str]]()
        for each in notices.unenforced_in(content, army):
            owners.setdefault(each.of, []).append(each.name)
        lines: list[Widget] = [
            Text([text.strong(f"{of}: ", base=PROSE), ", ".join(names)], PROSE)
            for of, names in owners.items()
        ]
        how = "Players apply these by hand during the battle."
        lines += [notice(how, parts.BY_HAND, "hand-back-right", palette.GOLD)] if lines else []
        lost = [parts.remark("alert", each, palette.TEXT) for each in army.unmatched]
        whole = parts.remark("check", "Every rule of this army is enforced.", palette.GREEN)
        return [
            *section("Not matched in its list", lost),
            *(section("Not enforced", lines) or [whole]),
        ]

    def _rules(self) -> list[Widget]:
        rows = section("Army rules", [parts.ability(each) for each in self._codex.rules])
        for id_ in self._roster.detachments:
            each = self._codex.detachments[id_]
            rows += [Label(each.name, text.TITLE.coloured(palette.GOLD)), *rules_of(each)]
        return rows

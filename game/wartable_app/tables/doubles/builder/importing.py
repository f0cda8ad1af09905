"""The sheet that takes a list from the official app or New Recruit, and reports on it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.doubles.lists import limits
from wartable.doubles.lists.rosters import Roster
from wartable.engine.words import counted, listed
from wartable.errors import BadFile
from wartable.storage.doubles import kdc, pasting
from wartable.storage.doubles.pasting import Imported
from wartable_app.art import palette, panels, text
from wartable_app.decks.parts import clipboard
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.tables.building.parts import PROSE, notice
from wartable_app.tables.doubles.builder import parts
from wartable_app.tables.massed.unit_card import section
from wartable_app.widgets import (
    Button,
    Column,
    Label,
    Overlay,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_HOW = (
    "Copy your list as text in the official app or New Recruit, then paste it here. Or drop its"
    f" file on this window: {listed(pasting.SUFFIXES, 'or')}."
)


class ImportSheet(Overlay):
    def __init__(self, app: App, keep: Callable[[Roster], None]) -> None:
        super().__init__(app)
        self._keep = keep
        self._imported: Imported | None = None
        self._fault = ""

    def build(self) -> Widget:
        imported = self._imported
        buttons = Row(
            Button("Paste from the clipboard", self.paste, icon="content-paste", action="paste"),
            Spacer(),
            Button(
                "Save and open",
                self._save,
                icon="check",
                kind="primary",
                action="confirm",
                disabled="" if imported else "Paste a list first.",
            ),
        )
        body = Column(
            parts.remark("alert", self._fault, palette.DANGER_TEXT) if self._fault else None,
            *(_report(imported) if imported else [Text(_HOW, text.BODY)]),
            gap=7,
        )
        page = Panel(Scroll(body, max_height=540), look=panels.INSET, min_height=120)
        return self.sheet(
            "Paste a list", "content-paste", page, buttons, width=900, anchor="centre"
        )

    def paste(self) -> None:
        if (pasted := clipboard()).strip():
            self._read(partial(pasting.import_text, pasted))
        else:
            self.app.refuse("There is no text on the clipboard.")

    def on_drop(self, path: Path) -> None:
        if opens_elsewhere(self.app, path, "doubles roster"):
            return
        self._read(partial(pasting.import_file, path))

    def _read(self, read: Callable[[], Imported]) -> None:
        try:
            self._imported, self._fault = read(), ""
        except BadFile as fault:
            self._imported, self._fault = None, str(fault)
        self.rebuild()

    def _save(self) -> None:
        assert self._imported
        self.close()
        self._keep(self._imported.roster)


def _report(imported: Imported) -> list[Widget]:
    roster = imported.roster
    codex = kdc.codex(roster.faction)
    detachments = (codex.detachments[each].name for each in roster.detachments)
    facts = codex.name, *detachments, counted(len(roster.entries), "unit")
    agrees = imported.stated in (None, imported.points)
    lost = [parts.remark("alert", each, palette.TEXT) for each in roster.unmatched]
    whole = parts.remark("check", "Everything in the list was matched.", palette.GREEN)
    faults, doubts = limits.faults(codex, roster), limits.doubts(codex, roster)
    units = (parts.unit_name(codex, roster, at) for at in range(len(roster.entries)))
    return [
        Label(roster.name, text.NAME.coloured(palette.GOLD), may_shorten=True),
        Text(" · ".join(facts), text.NOTE),
        parts.remark("check", imported.summary, palette.GREEN)
        if agrees
        else parts.remark("scale-unbalanced", imported.summary, palette.GOLD),
        *(section("Not matched", lost) or [whole]),
        *section(
            "To mend before it can be played",
            [notice(each.reason, each.rule, "alert", palette.DANGER_TEXT) for each in faults],
        ),
        *section("Points that differ", [Text(each, PROSE) for each in imported.repriced]),
        *section(
            "Wargear that the data does not offer, kept as listed",
            [notice(each.reason, each.rule, "help-circle", palette.GOLD) for each in doubts],
        ),
        *section("Units", [Text(", ".join(units) or "None", PROSE)]),
    ]

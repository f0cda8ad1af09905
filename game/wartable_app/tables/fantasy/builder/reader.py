"""An army to read before a battle: its units, and the profile of any one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.fantasy.content import Army, Catalogue
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.parts import PROSE
from wartable_app.tables.fantasy.builder import parts, profile
from wartable_app.widgets import Column, Label, Overlay, Panel, Row, Scroll, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class ArmyReader(Overlay):
    def __init__(self, app: App, content: Catalogue, army: Army, seat: int) -> None:
        super().__init__(app)
        self._catalogue, self._army, self._seat = content, army, seat
        self._rows = Column(gap=4)
        self._profile = Panel(look=panels.INSET, padding=1, gap=0, grow=1)
        self._show(0)

    def build(self) -> Widget:
        facts = " · ".join(parts.army_facts(self._catalogue, self._army))
        heading = text.strong(facts, palette.side(self._seat), PROSE)
        return self.sheet(
            self._army.name,
            "banner",
            Text([heading, f"   {self._army.blurb}"], PROSE, max_lines=2),
            Row(Scroll(self._rows, width=360), self._profile, gap=12, grow=1),
            max_width=1100,
            max_height=860,
        )

    def _show(self, chosen: int) -> None:
        self._rows.set(*(self._row(place, chosen) for place in range(len(self._army.units))))
        id_, size = self._army.units[chosen]
        unit = self._catalogue.units[id_]
        body = Scroll(profile.profile(self._catalogue, unit, size, self._seat), grow=1)
        self._profile.set(
            profile.Banner(unit, self._seat, f"{unit.price(size):,} points"),
            Column(body, padding=12, grow=1),
        )

    def _row(self, place: int, chosen: int) -> Widget:
        id_, size = self._army.units[place]
        unit = self._catalogue.units[id_]
        line = Row(
            parts.portrait(unit, self._seat, 40),
            Label(parts.mustered(unit, size), text.STRONG, may_shorten=True, grow=1),
            Label(f"{unit.price(size):,}", text.STRONG.coloured(palette.LINK)),
            gap=8,
            align="centre",
        )
        return Panel(
            line,
            look=panels.SELECTED if place == chosen else panels.INSET,
            on_click=partial(self._show, place),
            padding=(6, 1, 10, 1),
            name=f"unit {place}",
        )

"""A gang to read before a battle: every fighter's card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.engine.words import counted
from wartable.underhive.content import Catalogue, Gang
from wartable_app.art import palette, panels, text
from wartable_app.tables.underhive.builder.parts import PROSE
from wartable_app.tables.underhive.fighter_tiles import full_card
from wartable_app.widgets import Grid, Overlay, Panel, Scroll, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


def gang_facts(content: Catalogue, gang: Gang) -> str:
    facts = (
        content.houses[gang.house].name,
        counted(len(gang.fighters), "fighter"),
        f"{gang.rating:,} credits",
        counted(gang.caches, "ammo cache") if gang.caches else "",
    )
    return " · ".join(filter(None, facts))


class GangReader(Overlay):
    def __init__(self, app: App, content: Catalogue, gang: Gang, seat: int) -> None:
        super().__init__(app)
        self._catalogue, self._gang, self._seat = content, gang, seat

    def build(self) -> Widget:
        content, gang, seat = self._catalogue, self._gang, self._seat
        cards = (
            Panel(*full_card(content, card, seat), look=panels.INSET, padding=12, gap=6)
            for card in gang.fighters
        )
        facts = text.strong(gang_facts(content, gang), palette.side(seat), PROSE)
        return self.sheet(
            gang.name,
            "account-group",
            Text([facts, f"   {gang.blurb}"], PROSE, max_lines=2),
            Scroll(Grid(*cards, columns=2, gap=10), grow=1),
            max_width=1060,
            max_height=860,
        )

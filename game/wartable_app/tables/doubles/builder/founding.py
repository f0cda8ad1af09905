"""The sheet on which a new army's faction and size are chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wartable.doubles.lists import limits
from wartable.doubles.lists.rosters import Roster
from wartable.storage.doubles import armies, kdc
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.builder import parts
from wartable_app.widgets import (
    Caption,
    Column,
    Grid,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_KEY = (
    "These have a ready-made army whose every rule is enforced. Any other unit plays with its"
    " profile, weapons and core abilities, and you apply the rest by hand."
)


class FoundingSheet(Overlay):
    def __init__(self, app: App, begin: Callable[[Roster], None]) -> None:
        super().__init__(app)
        self._begin, self._limit = begin, limits.SIZES[0].points

    def build(self) -> Widget:
        every = sorted(kdc.factions().values(), key=lambda each: each.name)
        house = limits.size_for(self._limit).house_rule
        size = Row(
            Segmented(parts.size_names(), self._limit, self._set_limit, name="size"),
            parts.house_rule() if house else None,
            RuleLink("doubles.muster.patrol" if house else "doubles.muster.points", "Limits"),
            gap=12,
            align="centre",
        )
        factions = Column(
            Caption("Factions"),
            Grid(*(self._faction(e) for e in every if not e.parent), columns=5, gap=6),
            Caption("Chapters"),
            Grid(*(self._faction(e) for e in every if e.parent), columns=5, gap=6),
            gap=8,
        )
        key = parts.remark("check-decagram", _KEY, palette.GREEN)
        content = Caption("Points for each player"), size, Scroll(factions), key
        return self.sheet("A new army", "plus", *content, width=1200, anchor="centre")

    def _faction(self, faction: kdc.Faction) -> Widget:
        whole = any(e.roster and e.roster.faction == faction.id for e in armies.filed(own=False))
        line = Row(
            Label(faction.name, text.STRONG, may_shorten=True, grow=1),
            Icon("check-decagram", 18, palette.GREEN) if whole else None,
            align="centre",
        )
        found = partial(self._found, faction)
        name = f"faction {faction.id}"
        return Panel(line, look=panels.BUTTON, on_click=found, padding=(12, 10), name=name)

    def _set_limit(self, limit: int) -> None:
        self._limit = limit
        self.rebuild()

    def _found(self, faction: kdc.Faction) -> None:
        self.close()
        self._begin(Roster(faction.name, faction.id, self._limit))

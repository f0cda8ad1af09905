"""Plain choices. Each has a button, and those that name a unit or a place are lit."""

from collections.abc import Collection, Mapping
from functools import partial
from math import dist

import shapely
from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.mission.regions import regions
from wartable.doubles.state import Unit, team_of
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.tables.doubles.mode import Deciding, Spot
from wartable_app.tables.doubles.scene import MARKER_RADIUS, centre, footprints
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Widget

_TITLES = {
    **dict.fromkeys(("group", "heal"), "wounds"),
    **dict.fromkeys(("lethal", "precision"), "attacks"),
}


class Places:
    """Objectives and terrain areas that can be clicked, by names such as "objective:2"."""

    def __init__(self, battle: Battle, answers: Mapping[str, Option]) -> None:
        self.answers = {k: e for k, e in answers.items() if k.startswith(("objective:", "area:"))}
        spots = {each: regions(battle, 0).spot(each.partition("/")[0]) for each in self.answers}
        self._outlines = {key: footprints(battle.layout, *spot) for key, spot in spots.items()}
        self._centres = {key: centre(battle.layout, *spot) for key, spot in spots.items()}

    def at(self, spot: Spot | None) -> Option | None:
        return self.answers.get(self._under(spot.at)) if spot else None

    def _under(self, at: Point) -> str:
        for key, outlines in self._outlines.items():
            inside = any(shapely.contains_xy(shapely.Polygon(each), *at) for each in outlines)
            if inside or dist(at, self._centres[key]) <= MARKER_RADIUS:
                return key
        return ""

    def pointed(self, spot: Spot | None) -> str:
        return self._under(spot.at) if spot else ""

    def draw(self, surface: Surface, lens: Lens, spot: Spot | None) -> None:
        pointed = self.pointed(spot)
        for key, outlines in self._outlines.items():
            fill = 0.3 if key == pointed else 0.12
            for outline in outlines:
                overlays.draw_outline(surface, lens.pixels(outline), fill=fill)
            at, radius = lens.pixel(self._centres[key]), 1.4 * MARKER_RADIUS * lens.inch
            overlays.draw_ring(surface, at, radius, palette.GOLD, fill, True)


class Picking(Deciding):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.title = _TITLES.get(decision.kind, self.title)
        self.picks = {each.what: each for each in decision.options if isinstance(each, Pick)}
        self.by_unit: dict[str, Option] = {k: e for k, e in self.picks.items() if k in battle.unit}
        """What a click on each unit answers."""
        self.places = Places(battle, self.picks)

    def waiting(self) -> Collection[str]:
        return self.by_unit.keys()

    def rings(self) -> Mapping[str, Ring]:
        rings, team = {**super().rings()}, team_of(self.decision.seat)
        for id_ in self.by_unit:
            rings[id_] = "choice" if self.battle.unit[id_].team == team else "target"
        return rings

    def floor_key(self) -> object:
        return self.places.pointed(self.spot)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        self.places.draw(surface, lens, self.spot)

    @property
    def clickable(self) -> bool:
        unit = self.spot and self.spot.unit
        return bool((unit and unit.id in self.by_unit) or self.places.at(self.spot))

    def click(self, spot: Spot) -> None:
        if answer := self.places.at(spot):
            if not self.after_watching.running:
                self.host.choose(answer)
        elif spot.unit:
            self.click_listed(spot.unit)

    def click_listed(self, unit: Unit) -> None:
        if unit.id not in self.by_unit:
            super().click_listed(unit)
        elif not self.after_watching.running:
            self.host.choose(self.by_unit[unit.id])

    def next_unit(self) -> None:
        """To pick one here would answer the decision."""


class ChoosingRole(Picking):
    title = "choice"

    def instruction(self) -> str:
        """Until the roles are chosen, the zones have the colours of Team 1 attacking."""
        return "You won the roll-off. The Defender has the orange star’s zone, and deploys first."


class Proposing(Picking):
    """The rules list the sensible answer first, and one press accepts it."""

    def handles(self, option: Option) -> bool:
        return option == self.decision.options[0]

    def buttons(self) -> list[Widget]:
        first = self.decision.options[0]
        button = main_button(str(first), partial(self.host.choose, first))
        button.tooltip = str(first)
        return [button]

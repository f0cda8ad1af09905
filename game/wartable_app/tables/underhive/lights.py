"""What a fighter can reach and what it sees, as light on the floor."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from pygame import Surface

from wartable.geometry.plane import Point, Polygon
from wartable.geometry.views import visible_area
from wartable.underhive.battle import Battle
from wartable.underhive.sight import HALF_ARC, arc_of, clouds_for
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.strides import Mover
from wartable_app.art import palette
from wartable_app.art.palette import Colour
from wartable_app.art.svg import polar
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import overlays

_ARC_RADIUS = 2.4
_WEDGE_STEPS = 12


class Sight(NamedTuple):
    eye: Point
    area: Polygon

    def draw(self, surface: Surface, lens: Lens) -> None:
        overlays.draw_sight(surface, lens.pixel(self.eye), lens.pixels(self.area))


class Region(NamedTuple):
    parts: Sequence[tuple[Polygon, tuple[Polygon, ...]]]
    colour: Colour

    def draw(self, surface: Surface, lens: Lens) -> None:
        parts = [(lens.pixels(shell), [*map(lens.pixels, holes)]) for shell, holes in self.parts]
        overlays.draw_reach(surface, parts, self.colour)


Light: TypeAlias = Sight | Region


def sight_of(battle: Battle, fighter: Fighter, facing: float | None = None) -> Sight:
    """Within its vision arc, or all round if it is Prone."""
    arc = arc_of(fighter) if fighter.posture is Posture.UPRIGHT else None
    if arc and facing is not None:
        arc = arc._replace(facing=facing)
    clouds = clouds_for(battle, fighter)
    return Sight(fighter.at, visible_area(battle.field.walls, fighter.at, arc, clouds))


def reach_of(mover: Mover) -> Region:
    seat = mover.fighter.seat
    return Region(mover.reach().outline(), palette.side(seat) if seat else palette.REACH_FILL)


def draw_arc(surface: Surface, lens: Lens, at: Point, facing: float) -> None:
    """A short wedge that shows a vision arc."""
    centre, radius = lens.pixel(at), _ARC_RADIUS * lens.inch
    turns = [HALF_ARC * (2 * step / _WEDGE_STEPS - 1) for step in range(_WEDGE_STEPS + 1)]
    wedge = [centre, *(polar(radius, facing + turn, centre) for turn in turns)]
    overlays.draw_outline(surface, wedge, overlays.VISION, 0.16)

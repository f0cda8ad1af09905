"""What a fighter can reach and what it sees, as light on the floor."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple, TypeAlias

from pygame import Surface

from wartable.geometry.course import Course
from wartable.geometry.plane import Arc, Disc, Point, Polygon, ahead, contains
from wartable.geometry.routes import Reach
from wartable.geometry.views import visible_area
from wartable.geometry.walls import Walls
from wartable.underhive.battle import Battle
from wartable.underhive.sight import HALF_ARC, arc_of, clouds_for
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.strides import Mover
from wartable_app.art import overlays, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens

_ARC_RADIUS = 2.4
_WEDGE_STEPS = 18
_REACHES_KEPT = 64
_ELBOW_ROOM = 4.0
"""A fighter this much farther off than the move goes cannot change its outline."""
_HAIR = 0.03


class Sight(NamedTuple):
    eye: Point
    area: Polygon

    def draw(self, surface: Surface, lens: Lens) -> None:
        overlays.draw_sight(surface, lens.pixel(self.eye), lens.pixels(self.area))


class Region(NamedTuple):
    parts: Sequence[tuple[Polygon, tuple[Polygon, ...]]]
    colour: Colour

    def pixels(self, lens: Lens) -> overlays.Region:
        return [(lens.pixels(shell), [*map(lens.pixels, holes)]) for shell, holes in self.parts]

    def draw(self, surface: Surface, lens: Lens) -> None:
        overlays.draw_reach(surface, self.pixels(lens), self.colour)


Light: TypeAlias = Sight | Region

_reaches: dict[object, Region] = {}


def sight_of(battle: Battle, fighter: Fighter, facing: float | None = None) -> Sight:
    """Within its vision arc, or all round if it is Prone."""
    arc = arc_of(fighter) if fighter.posture is Posture.UPRIGHT else None
    if arc and facing is not None:
        arc = arc._replace(facing=facing)
    return _sight(battle.field.walls, fighter.at, arc, tuple(clouds_for(battle, fighter)))


@lru_cache(maxsize=64)
def _sight(walls: Walls, eye: Point, arc: Arc | None, clouds: tuple[Disc, ...]) -> Sight:
    return Sight(eye, visible_area(walls, eye, arc, clouds))


def reach_of(mover: Mover) -> Region:
    """It is kept until something near the fighter changes."""
    battle, fighter = mover.battle, mover.fighter
    farthest = mover.stride.allowance + _ELBOW_ROOM
    near = [each for each in battle.on_table() if dist(each.at, fighter.at) < farthest]
    bases = [(each.id, each.posture, battle.base(each)) for each in near]
    key = battle.field, battle.card(fighter), fighter.id, fighter.boons, mover.stride, *bases
    if key not in _reaches:
        colour = palette.side(fighter.seat) if fighter.seat else palette.REACH_FILL
        _reaches[key] = Region(mover.reach().outline(), colour)
        for old in [*_reaches][:-_REACHES_KEPT]:
            del _reaches[old]
    return _reaches[key]


def reach_beyond(mover: Mover, via: tuple[Point, ...]) -> Region:
    """With what is left of the move after its waypoints."""
    left = mover.stride.allowance - mover.route(via[-1], via[:-1]).cost
    return Region(Reach(mover.course(), via[-1], left).outline(), reach_of(mover).colour)


@lru_cache(maxsize=16)
def ground_within(walls: Walls, shape: Disc, inches: float) -> Region:
    """Measured from its edge, and round corners."""
    reach = Reach(Course(walls, _HAIR), shape.centre, shape.radius + inches)
    # For so fine a base, the outline also has slivers inside the walls.
    parts = [each for each in reach.outline() if contains(each[0], shape.centre)]
    return Region(parts, palette.DANGER)


def draw_arc(surface: Surface, lens: Lens, battle: Battle, at: Point, facing: float) -> None:
    """A short wedge that shows a vision arc, as far as the walls allow."""
    walls = battle.field.walls
    ways = [facing + HALF_ARC * (2 * step / _WEDGE_STEPS - 1) for step in range(_WEDGE_STEPS + 1)]
    rim = [ahead(at, way, walls.ray(at, way, _ARC_RADIUS)) for way in ways]
    overlays.draw_outline(surface, lens.pixels([at, *rim]), overlays.VISION, 0.16)

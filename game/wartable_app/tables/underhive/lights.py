"""What a fighter can reach and what it sees, as light on the floor."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from pygame import Surface

from wartable.geometry.plane import Point, Polygon, ahead
from wartable.geometry.views import visible_area
from wartable.underhive.battle import Battle
from wartable.underhive.sight import HALF_ARC, arc_of, clouds_for
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.strides import Mover
from wartable_app.art import palette
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import overlays

_ARC_RADIUS = 2.4
_WEDGE_STEPS = 18
_REACHES_KEPT = 12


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

_reaches: dict[object, Region] = {}


def sight_of(battle: Battle, fighter: Fighter, facing: float | None = None) -> Sight:
    """Within its vision arc, or all round if it is Prone."""
    arc = arc_of(fighter) if fighter.posture is Posture.UPRIGHT else None
    if arc and facing is not None:
        arc = arc._replace(facing=facing)
    clouds = clouds_for(battle, fighter)
    return Sight(fighter.at, visible_area(battle.field.walls, fighter.at, arc, clouds))


def reach_of(mover: Mover) -> Region:
    """The latest few are kept, since a fighter is mostly inspected just before it moves."""
    battle, fighter = mover.battle, mover.fighter
    bases = [(each.id, each.posture, battle.base(each)) for each in battle.on_table()]
    key = battle.field, battle.card(fighter), fighter.id, fighter.boons, mover.stride, *bases
    if key not in _reaches:
        colour = palette.side(fighter.seat) if fighter.seat else palette.REACH_FILL
        _reaches[key] = Region(mover.reach().outline(), colour)
        for old in [*_reaches][:-_REACHES_KEPT]:
            del _reaches[old]
    return _reaches[key]


def draw_arc(surface: Surface, lens: Lens, battle: Battle, at: Point, facing: float) -> None:
    """A short wedge that shows a vision arc, as far as the walls allow."""
    walls = battle.field.walls
    ways = [facing + HALF_ARC * (2 * step / _WEDGE_STEPS - 1) for step in range(_WEDGE_STEPS + 1)]
    rim = [ahead(at, way, walls.ray(at, way, _ARC_RADIUS)) for way in ways]
    overlays.draw_outline(surface, lens.pixels([at, *rim]), overlays.VISION, 0.16)

"""Whether something could be where a position has it. Play allows more than setting down does."""

from wartable.geometry.plane import (
    Disc,
    Point,
    Shape,
    ahead,
    bearing,
    bounds,
    contains,
    gap,
    nearest,
)
from wartable.underhive.battle import Battle
from wartable.underhive.field import Field
from wartable.underhive.state import Fighter
from wartable.underhive.status import TOUCH
from wartable.underhive.terrain import LOW, OBSTACLES, Marker

_HAIR = 0.003
"""Left between things in contact, so that rounding cannot make them overlap."""


def fighter_fault(battle: Battle, fighter: Fighter) -> str:
    """Why it cannot stand where it does, or ""."""
    field, base = battle.field, Disc(fighter.at, battle.radius(fighter) - TOUCH)
    if fault := _wall_fault(field, base, fighter.at):
        return fault
    if any(contains(each, fighter.at) for each in field.floor.pitfalls):
        return "it is in a pitfall"
    solid: list[tuple[str, Shape]] = [
        *(("a shut door", each.shape) for each in field.terrain.doors if not each.open),
        *((f"the {marker.name}", shape) for marker, shape in field.obstacles),
        *((each.name, battle.base(each)) for each in battle.on_table() if each is not fighter),
    ]
    return next((f"its base overlaps {name}" for name, shape in solid if gap(base, shape) < 0), "")


def marker_fault(field: Field, marker: Marker) -> str:
    if field.floor.tile_at(marker.at) is None:
        return "it is off the battlefield"
    if marker.kind in LOW:
        return _wall_fault(field, Disc(marker.at, TOUCH), marker.at)
    if marker.kind not in OBSTACLES:
        return ""
    own = marker.shape
    for other, shape in field.obstacles:
        if other.id != marker.id and _boxes_meet(own, shape) and gap(own, shape) < -TOUCH:
            return f"it overlaps the {other.name}"
    return _wall_fault(field, own, marker.at)


def _boxes_meet(one: Shape, other: Shape) -> bool:
    (left, top, right, bottom), (west, north, east, south) = bounds(one), bounds(other)
    return left <= east and west <= right and top <= south and north <= bottom


def _wall_fault(field: Field, shape: Shape, at: Point) -> str:
    if field.floor.tile_at(at) is None:
        return "it is off the battlefield"
    return "" if field.floor.walls.fits(shape) else "it is in a wall, or over the table's edge"


def against(shape: Shape, radius: float, towards: Point) -> Point:
    """Where a base touches the shape, on the side that is nearest to a point outside it."""
    edge = nearest(towards, shape)
    x, y = ahead(edge, bearing(edge, towards), radius + _HAIR)
    return Point(round(x, 3), round(y, 3))

"""Whether there is room to set something down."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from wartable.geometry.plane import EPSILON, Disc, Shape, bounds, gap
from wartable.underhive.floor import WALL, square_at

if TYPE_CHECKING:
    from wartable.underhive.battle import Battle
    from wartable.underhive.field import Field


def obstruction(battle: Battle, shape: Shape, ignoring: Collection[str] = ()) -> str:
    """Why a base or marker cannot be set down there, or "". `ignoring` holds ids."""
    if reason := terrain_obstruction(battle.field, shape, ignoring):
        return reason
    for fighter in battle.on_table():
        if fighter.id not in ignoring and overlap(battle.base(fighter), shape):
            return f"{fighter.name} is in the way."
    return ""


def terrain_obstruction(field: Field, shape: Shape, ignoring: Collection[str] = ()) -> str:
    """As `obstruction`, with no regard to fighters."""
    floor = field.floor
    points = (shape.centre,) if isinstance(shape, Disc) else shape
    if any(floor.tile_at(point) is None for point in points):
        return "That is off the battlefield."
    if not floor.walls.fits(shape):
        in_wall = floor.squares.get(square_at(points[0])) == WALL
        if floor.edge_gap(shape) < -EPSILON and not in_wall:
            return "That is over the edge of the battlefield."
        return "A wall is in the way."
    for door in field.terrain.doors:
        if not door.open and door.id not in ignoring and overlap(shape, door.shape):
            return "A shut door is in the way."
    if any(overlap(shape, pitfall) for pitfall in field.pitfalls):
        return "A pitfall is in the way."
    for marker, taken in (*field.obstacles, *field.low):
        if marker.id not in ignoring and overlap(shape, taken):
            return f"The {marker.name} is in the way."
    return ""


def overlap(a: Shape, b: Shape) -> bool:
    """Touching is not overlapping."""
    (left, top, right, bottom), (west, north, east, south) = bounds(a), bounds(b)
    if right <= west or east <= left or bottom <= north or south <= top:
        return False
    return gap(a, b) < -EPSILON

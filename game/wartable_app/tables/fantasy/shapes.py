"""The ground that a unit covers or reaches, and the rings that are drawn round it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
import shapely
from pygame import Rect, Surface, Vector2

from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Model, Unit
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.fantasy.mode import Ring
from wartable_app.tables.lens import Lens

_MARGIN = 0.28
"""The inches between a unit's bases and its ring."""
_SMOOTHING = 1.5
_RINGS: dict[Ring, tuple[Colour, float]] = {
    "selected": (palette.WHITE, 0.14),
    "choice": (palette.GOLD, 0.0),
    "target": (palette.GOLD, 0.22),
    "danger": (palette.DANGER_TEXT, 0.2),
}


def places(unit: Unit) -> tuple[Point, ...]:
    return tuple([each.at for each in unit.models])


def middle(points: Sequence[Point]) -> Point:
    return Point(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))


def between(start: Point, end: Point, share: float) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


@lru_cache(maxsize=256)
def hull(points: tuple[Point, ...], reach: float) -> tuple[Point, ...]:
    """It follows the hollows of a group, but not the notches between its members."""
    shape = shapely.MultiPoint(points).buffer(reach + _SMOOTHING, quad_segs=4)
    shape = shape.buffer(-_SMOOTHING, quad_segs=2).simplify(0.06)
    if not isinstance(shape, shapely.Polygon):
        shape = shapely.MultiPoint(points).convex_hull.buffer(reach, quad_segs=4)
    return tuple([Point(x, y) for x, y in shape.exterior.coords[:-1]])


@lru_cache(maxsize=64)
def within(points: tuple[Point, ...], reach: float) -> tuple[tuple[Point, ...], ...]:
    """The outlines of all that lies so near to any of the points."""
    shape = shapely.MultiPoint(points).buffer(reach, quad_segs=16).simplify(0.02)
    shells = (each.exterior.coords for each in shapely.get_parts(shape))
    return tuple([tuple([Point(x, y) for x, y in each]) for each in shells])


def outline(battle: Battle, unit: Unit) -> tuple[Point, ...]:
    return hull(places(unit), battle.radius(unit) + _MARGIN)


def box(battle: Battle, unit: Unit, lens: Lens) -> Rect:
    xs, ys = zip(*places(unit), strict=True)
    (left, top), (right, bottom) = lens.pixels([Point(min(xs), min(ys)), Point(max(xs), max(ys))])
    width = round(2 * battle.radius(unit) * lens.inch)
    return Rect(left, top, right - left, bottom - top).inflate(width, width)


def standing_at(battle: Battle, at: Point) -> tuple[Unit | None, Model | None]:
    """The nearest base, if the point is on it or close by."""
    bases = [
        ((each.at.x - at.x) ** 2 + (each.at.y - at.y) ** 2, unit, each)
        for unit in battle.on_table()
        for each in unit.models
    ]
    gaps = [(square**0.5 - battle.radius(unit), unit, each) for square, unit, each in bases]
    gap, unit, model = min(gaps, key=lambda each: each[0], default=(1.0, None, None))
    return (unit if gap <= 0.55 else None), (model if gap <= 0.2 else None)


def draw_ring(surface: Surface, polygon: Sequence[tuple[float, float]], ring: Ring) -> None:
    """A choice is dashed, a target has sights, and one in danger is hatched."""
    colour, fill = _RINGS[ring]
    if ring == "choice":
        overlays.draw_dashes(surface, [*polygon, polygon[0]], colour)
    elif ring == "danger":
        overlays.draw_zone(surface, [(polygon, ())], colour)
    else:
        overlays.draw_outline(surface, polygon, colour, fill)
    if ring == "target":
        centre = sum(map(Vector2, polygon), Vector2()) / len(polygon)
        for way in (Vector2(1, 0).rotate(45 + 90 * each) for each in range(4)):
            corner = max(map(Vector2, polygon), key=(lambda at, way=way: (at - centre).dot(way)))
            pygame.draw.aaline(surface, colour, corner, corner + way * 7, 3)


def draw_reach(
    surface: Surface, lens: Lens, points: Iterable[Point], reach: float, colour: Colour
) -> list[tuple[float, float]]:
    """A light wash with a dashed edge, which is returned."""
    edge: list[tuple[float, float]] = []
    for shell in within(tuple(points), reach):
        pixels = lens.pixels(shell)
        overlays.draw_wash(surface, pixels, palette.faded(colour, 0.09))
        overlays.draw_dashes(surface, pixels, colour)
        edge += pixels
    return edge

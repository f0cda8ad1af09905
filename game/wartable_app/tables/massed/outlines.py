"""The ground that a group of bases covers or reaches, and the rings that are drawn round it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
import shapely
from pygame import Surface, Vector2
from shapely.geometry.base import BaseGeometry

from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens

Ring: TypeAlias = Literal["selected", "choice", "target", "danger"]
"""White for the unit in hand; dashed for one that may be picked; gold for a target; or red."""
Reach: TypeAlias = float | tuple[float, ...]
"""From each point: the same for all, or one for each."""

_SMOOTHING = 1.5
_RINGS: dict[Ring, tuple[Colour, float]] = {
    "selected": (palette.WHITE, 0.14),
    "choice": (palette.GOLD, 0.0),
    "target": (palette.GOLD, 0.22),
    "danger": (palette.DANGER_TEXT, 0.2),
}


def middle(points: Sequence[Point]) -> Point:
    return Point(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))


def between(start: Point, end: Point, share: float) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def _discs(points: tuple[Point, ...], reach: Reach, more: float, segments: int) -> BaseGeometry:
    reaches = reach if isinstance(reach, tuple) else (reach,)
    if len(set(reaches)) == 1:
        return shapely.MultiPoint(points).buffer(reaches[0] + more, quad_segs=segments)
    discs = shapely.buffer(shapely.points(points), [e + more for e in reaches], quad_segs=segments)
    return shapely.union_all(discs)


@lru_cache(maxsize=256)
def hull(points: tuple[Point, ...], reach: Reach) -> tuple[Point, ...]:
    """It follows the hollows of a group, but not the notches between its members."""
    shape = _discs(points, reach, _SMOOTHING, 4)
    shape = shape.buffer(-_SMOOTHING, quad_segs=2).simplify(0.06)
    if not isinstance(shape, shapely.Polygon):
        shape = _discs(points, reach, 0, 4).convex_hull
    assert isinstance(shape, shapely.Polygon)
    return tuple([Point(x, y) for x, y in shape.exterior.coords[:-1]])


@lru_cache(maxsize=64)
def within(points: tuple[Point, ...], reach: Reach) -> tuple[tuple[Point, ...], ...]:
    """The outlines of all that lies so near to any of the points."""
    shape = _discs(points, reach, 0, 16).simplify(0.02)
    shells = (each.exterior.coords for each in shapely.get_parts(shape))
    return tuple([tuple([Point(x, y) for x, y in each]) for each in shells])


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
        for way in (Vector2(1, 0).rotate(45 + 90 * each) for each in range(4)):
            corner = max(map(Vector2, polygon), key=way.dot)
            pygame.draw.aaline(surface, colour, corner, corner + way * 7, 3)


def draw_reach(
    surface: Surface, lens: Lens, points: Iterable[Point], reach: Reach, colour: Colour
) -> list[tuple[float, float]]:
    """A light wash with a dashed edge, which is returned."""
    edge: list[tuple[float, float]] = []
    for shell in within(tuple(points), reach):
        pixels = lens.pixels(shell)
        overlays.draw_wash(surface, pixels, palette.faded(colour, 0.09))
        overlays.draw_dashes(surface, pixels, colour)
        edge += pixels
    return edge


def draw_cross(surface: Surface, at: tuple[float, float], radius: float) -> None:
    """On the base of a model that is to be slain."""
    (x, y), arm, width = at, radius * 0.55, max(2, round(radius / 4))
    pygame.draw.aacircle(surface, "#8E1426", at, radius)
    for way in (-arm, arm):
        pygame.draw.aaline(surface, palette.WHITE, (x - arm, y - way), (x + arm, y + way), width)


def draw_collar(surface: Surface, at: tuple[float, float], radius: float, colour: Colour) -> None:
    pygame.draw.aacircle(surface, colour, at, radius + 2, min(4, max(2, round(radius / 4))))


def draw_blank(surface: Surface, at: tuple[float, float], radius: float) -> None:
    """On the base of a model that takes no part."""
    pygame.draw.aacircle(surface, "#23262E", at, radius)
    pygame.draw.aacircle(surface, palette.FAINT, at, radius, 1)

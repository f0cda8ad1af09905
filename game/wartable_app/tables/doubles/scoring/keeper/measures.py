"""A layout as a tape measure finds it: corners, by their distances from the nearest two edges."""

from math import dist
from string import ascii_uppercase
from typing import NamedTuple

from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.geometry import plane
from wartable.geometry.plane import Point, Polygon

_TRUE = 0.1
"""Outlines are traced, so a side that strays less than this is square to the table."""


class Offset(NamedTuple):
    edge: str
    inches: float
    start: Point
    """On that edge."""
    end: Point


def figure(inches: float) -> str:
    """To the nearest quarter."""
    return f"{round(inches * 4) / 4:g}″"


def letter(area: int) -> str:
    return ascii_uppercase[area % 26] * (1 + area // 26)


def offsets(at: Point) -> tuple[Offset, Offset]:
    x, y = (0.0 if at.x <= WIDTH / 2 else WIDTH), (0.0 if at.y <= HEIGHT / 2 else HEIGHT)
    across = Offset("right" if x else "left", abs(x - at.x), Point(x, at.y), at)
    return across, Offset("bottom" if y else "top", abs(y - at.y), Point(at.x, y), at)


def in_words(at: Point) -> str:
    return ", ".join(f"{figure(each.inches)} from the {each.edge}" for each in offsets(at))


def corners(outline: Polygon) -> tuple[Point, ...]:
    """Those that fix a footprint: the nearest to the edges, and one more if it lies at an angle."""
    ends = max(plane.sides(outline), key=lambda side: dist(*side))
    square = min(abs(ends[0].x - ends[1].x), abs(ends[0].y - ends[1].y)) < _TRUE
    near = sorted(outline if square else ends, key=lambda at: sum(e.inches for e in offsets(at)))
    return tuple(near[: 1 if square else 2])


def size(outline: Polygon) -> str:
    """Along its longest side, and across it."""
    a, b = max(plane.sides(outline), key=lambda side: dist(*side))
    dx, dy = (b.x - a.x) / dist(a, b), (b.y - a.y) / dist(a, b)
    along = [each.x * dx + each.y * dy for each in outline]
    across = [each.y * dx - each.x * dy for each in outline]
    return " × ".join(figure(max(each) - min(each)) for each in (along, across))


def inner_corners(region: Polygon) -> list[Point]:
    """Of a zone or a territory, but for the table's own and the points along a curve."""
    found = []
    for index, at in enumerate(region):
        beside = region[index - 1], region[(index + 1) % len(region)]
        if any(e.inches for e in offsets(at)) and max(dist(at, each) for each in beside) > 3:
            found.append(at)
    return found


def curve(region: Polygon) -> float | None:
    """The radius about the table's centre that is cut out of a zone, if any is."""
    centre = WIDTH / 2, HEIGHT / 2
    reaches = sorted(dist(each, centre) for each in region)
    return reaches[0] if len(reaches) > 4 and reaches[4] - reaches[0] < 2 * _TRUE else None


def tag(place: str) -> str:
    """The number of an objective, or the letter of an area, as the plan shows it."""
    kind, _, number = place.partition(":")
    return {"objective": str(int(number or 0) + 1), "area": letter(int(number or 0))}.get(kind, "")

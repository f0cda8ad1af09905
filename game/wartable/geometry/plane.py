"""Points, discs and polygons on an open table.

Lengths are in inches, x runs right and y down. Bearings are in degrees: 0 is +x and 90 is +y.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, hypot, inf, radians, sin, sqrt
from typing import NamedTuple

EPSILON = 1e-6
"""Things this close together touch, and touching is never overlapping or crossing."""
_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"


class Point(NamedTuple):
    x: float
    y: float


class Disc(NamedTuple):
    centre: Point
    radius: float


class Arc(NamedTuple):
    """The bearings within `half_angle` of `facing`."""

    facing: float
    half_angle: float


Polygon = tuple[Point, ...]
Shape = Disc | Polygon
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def distance(a: Point, b: Point) -> float:
    return hypot(b[0] - a[0], b[1] - a[1])


def bearing(a: Point, b: Point) -> float:
    """The bearing from `a` to `b`, from 0 up to but not including 360."""
    return degrees(atan2(b[1] - a[1], b[0] - a[0])) % 360 % 360  # a tiny negative rounds to 360


def compass_point(a: Point, b: Point) -> str:
    """The nearest of the eight, from `a` to `b`. North is the top of the table."""
    return _COMPASS[round(bearing(a, b) / 45) % len(_COMPASS)]


def direction(bearing: float) -> tuple[float, float]:
    """The unit vector of a bearing, exact along the axes."""
    quarters, rest = divmod(bearing, 90)
    if rest == 0:
        return ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[int(quarters) % 4]
    angle = radians(bearing)
    return cos(angle), sin(angle)


def ahead(point: Point, bearing: float, length: float) -> Point:
    dx, dy = direction(bearing)
    return Point(point[0] + dx * length, point[1] + dy * length)


def turn_between(first: float, second: float) -> float:
    """The smaller turn from one bearing to another, from 0 to 180."""
    return abs((first - second + 180) % 360 - 180)


def rectangle(centre: Point, length: float, width: float, bearing: float = 0) -> Polygon:
    """A rectangle whose length lies along the bearing."""
    dx, dy = direction(bearing)
    x, y = centre
    along, across = length / 2, width / 2
    return tuple(
        Point(x + dx * u - dy * v, y + dy * u + dx * v)
        for u, v in ((-along, -across), (along, -across), (along, across), (-along, across))
    )


def sides(polygon: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], polygon[0]), strict=True)


def bounds(shape: Shape) -> Box:
    if isinstance(shape, Disc):
        (x, y), radius = shape
        return x - radius, y - radius, x + radius, y + radius
    xs, ys = zip(*shape, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    (ax, ay), (bx, by) = a, b
    dx, dy = bx - ax, by - ay
    along = (point[0] - ax) * dx + (point[1] - ay) * dy
    square = dx * dx + dy * dy
    if along <= 0:
        return a
    if along >= square:
        return b
    return Point(ax + dx * along / square, ay + dy * along / square)


def nearest(point: Point, shape: Shape) -> Point:
    """The point on the shape's edge that is nearest."""
    if isinstance(shape, Disc):
        (x, y), radius = shape
        apart = hypot(point[0] - x, point[1] - y)
        if apart == 0:
            return Point(x + radius, y)
        return Point(x + (point[0] - x) * radius / apart, y + (point[1] - y) * radius / apart)
    feet = [nearest_on_segment(point, a, b) for a, b in sides(shape)]
    return min(feet, key=lambda foot: distance(point, foot))


def farthest(point: Point, shape: Shape) -> float:
    """The distance to the shape's farthest part."""
    if isinstance(shape, Disc):
        return distance(point, shape.centre) + shape.radius
    return max(distance(point, corner) for corner in shape)


def clearance(x: float, y: float, shape: Shape) -> float:
    """From a point to the shape's edge; negative inside it."""
    if isinstance(shape, Disc):
        (cx, cy), radius = shape
        return hypot(x - cx, y - cy) - radius
    least, inside = inf, False
    ax, ay = shape[-1]
    for bx, by in shape:
        dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
        along, square = px * dx + py * dy, dx * dx + dy * dy
        if (ay > y) != (by > y) and px < dx * py / dy:
            inside = not inside
        if along > 0:
            share = along / square if along < square else 1.0
            px, py = px - dx * share, py - dy * share
        apart = px * px + py * py
        if apart < least:
            least = apart
        ax, ay = bx, by
    return -sqrt(least) if inside else sqrt(least)


def contains(shape: Shape, point: Point) -> bool:
    """Whether the point is inside the shape or on its edge."""
    return clearance(point[0], point[1], shape) <= EPSILON


def segment_gap(a: Point, b: Point, shape: Shape) -> float:
    """From the segment to the shape's edge; 0 or less if it meets the shape."""
    if isinstance(shape, Disc):
        return distance(shape.centre, nearest_on_segment(shape.centre, a, b)) - shape.radius
    least = min(clearance(a[0], a[1], shape), clearance(b[0], b[1], shape))
    if least > 0:
        least = min(least, *(distance(c, nearest_on_segment(c, a, b)) for c in shape))
    cuts = [0.0, *cuts_along(a, b, shape), 1.0]
    if len(cuts) > 2:
        for start, stop in pairwise(cuts):
            share = (start + stop) / 2
            x, y = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
            least = min(least, 0.0, clearance(x, y, shape))
    return least


def gap(a: Shape, b: Shape) -> float:
    """The straight distance from edge to edge; negative when the shapes overlap."""
    if isinstance(a, Disc):
        (x, y), radius = a
        return clearance(x, y, b) - radius
    if isinstance(b, Disc):
        return gap(b, a)
    least = min(segment_gap(p, q, other) for one, other in ((a, b), (b, a)) for p, q in sides(one))
    if abs(least) <= EPSILON:  # the outlines may coincide
        inner = inner_point(a)
        least = min(least, max(clearance(*inner, a), clearance(*inner, b)))
    return least


def in_arc(eye: Point, arc: Arc, shape: Shape) -> bool:
    """Whether any part of the shape is in the arc."""
    if arc.half_angle >= 180:
        return True
    part = shape.centre if isinstance(shape, Disc) else shape[0]
    if turn_between(bearing(eye, part), arc.facing) <= arc.half_angle:
        return True
    length = farthest(eye, shape)
    return any(
        segment_gap(eye, ahead(eye, arc.facing + turn, length), shape) <= EPSILON
        for turn in (-arc.half_angle, arc.half_angle)
    )


def cuts_along(a: Point, b: Point, polygon: Polygon) -> list[float]:
    """The shares of the way from `a` to `b` at which the segment crosses the outline, in order."""
    (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
    cuts = []
    for (px, py), (qx, qy) in sides(polygon):
        if (dx * (py - ay) > dy * (px - ax)) != (dx * (qy - ay) > dy * (qx - ax)):
            across = dx * (qy - py) - dy * (qx - px)
            share = ((px - ax) * (qy - py) - (py - ay) * (qx - px)) / across if across else -1
            if 0 <= share <= 1:
                cuts.append(share)
    return sorted(cuts)


def inner_point(polygon: Polygon) -> Point:
    """Some point inside the polygon, away from its edge."""
    left, top, right, bottom = bounds(polygon)
    a, b = Point(left - 1, (top + bottom) / 2), Point(right + 1, (top + bottom) / 2)
    cuts = cuts_along(a, b, polygon)
    return Point(a.x + (b.x - a.x) * sum(cuts[:2]) / 2, a.y) if cuts else polygon[0]

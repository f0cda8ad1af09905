"""Straight crossings of a hurdle that can only be leapt where it is narrow enough."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, sqrt

from wartable.geometry.margins import Margin, Ray, Span
from wartable.geometry.plane import (
    EPSILON,
    Disc,
    Point,
    Shape,
    bearing,
    clearance,
    cuts_along,
    direction,
)

_LANE_SPACING = 0.5
_DISC_BEARINGS = 16


def run_inside(shape: Shape, ray: Ray, span: Span) -> float:
    """How much of this stretch of the ray is inside the shape."""
    (x, y, dx, dy), (start, stop) = ray, span
    if isinstance(shape, Disc):
        aside = (shape.centre[1] - y) * dx - (shape.centre[0] - x) * dy
        return 2 * sqrt(max(0.0, shape.radius**2 - aside**2))
    a, b = Point(x + dx * start, y + dy * start), Point(x + dx * stop, y + dy * stop)
    marks = [start + (stop - start) * share for share in cuts_along(a, b, shape)]
    return sum(
        far - near
        for near, far in pairwise(marks)
        if clearance(x + dx * (near + far) / 2, y + dy * (near + far) / 2, shape) < -EPSILON
    )


def lanes(margin: Margin, widest: float, start: Point) -> list[tuple[Point, Point]]:
    """Where to take off and land, touching the hurdle, for leaps square to its edge."""
    found: dict[tuple[float, ...], tuple[Point, Point]] = {}
    for ray in _square_on(margin, widest, start):
        x, y, dx, dy = ray
        for span in margin.spans(ray, EPSILON, 0.0):
            if run_inside(margin.shape, ray, span) <= widest + EPSILON:
                near, far = (Point(x + dx * along, y + dy * along) for along in span)
                for lane in ((near, far), (far, near)):
                    found.setdefault(tuple(round(n, 6) for end in lane for n in end), lane)
    return list(found.values())


def _square_on(margin: Margin, widest: float, start: Point) -> Iterator[Ray]:
    """Lines through the hurdle: evenly spaced ones, and those that the start is lined up with."""
    if isinstance(margin.shape, Disc):
        (x, y), radius = margin.shape
        aside = sqrt(max(0.0, radius**2 - (widest / 2) ** 2))
        first = bearing(start, margin.shape.centre)
        for step in range(_DISC_BEARINGS):
            dx, dy = direction(first + 360 * step / _DISC_BEARINGS)
            yield x - dy * aside, y + dx * aside, dx, dy
        return
    for ax, ay, bx, by, dx, dy in margin.edges:
        length = (bx - ax) * dx + (by - ay) * dy
        count = ceil(length / _LANE_SPACING - EPSILON) or 1
        marks = [length * step / count for step in range(count + 1)]
        lined_up = (start[0] - ax) * dx + (start[1] - ay) * dy
        for along in (*marks, lined_up):
            if -margin.width < along < length + margin.width:
                yield ax + dx * along, ay + dy * along, dy, -dx

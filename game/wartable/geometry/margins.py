"""Shapes grown by a base's radius: the places that its centre must keep out of."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import inf, sqrt

from wartable.geometry.edges import Edge, circle_cuts, circles_cut, edges_round, jutting
from wartable.geometry.plane import EPSILON, Disc, Point, Shape, bounds, clearance
from wartable.geometry.tangents import Pivot, pivots_at

Span = tuple[float, float]
"""The distances along a line at which it enters and leaves something."""

Ray = tuple[float, float, float, float]
"""A starting x and y, and a unit direction."""


class Margin:
    """All within `width` of a shape. That is the shape, and all within `radius` of `edges`."""

    def __init__(self, shape: Shape, width: float) -> None:
        self.shape, self.width = shape, width
        if isinstance(shape, Disc):
            (x, y), radius = shape
            self.edges: list[Edge] = [(x, y, x, y, 0.0, 0.0)]
            self.radius = radius + width
        else:
            self.edges, self.radius = edges_round(shape), width
        left, top, right, bottom = bounds(shape)
        self.box = left - width, top - width, right + width, bottom + width

    @cached_property
    def pivots(self) -> list[Pivot]:
        if isinstance(self.shape, Disc):
            return pivots_at(*self.shape.centre, self.radius)
        return corner_pivots(self.edges, self.radius)

    def holds(self, x: float, y: float) -> bool:
        return clearance(x, y, self.shape) < self.width - EPSILON

    def blocking(self, ray: Ray) -> Sequence[Edge]:
        """The edges that this ray has to keep away from."""
        return self.edges

    def spans(self, ray: Ray, length: float, growth: float = -EPSILON) -> list[Span]:
        """Each whole stretch of the endless line that is inside and overlaps 0 to `length`."""
        x, y, dx, dy = ray
        merged: list[Span] = []
        for enters, leaves, _ in sorted(passes(self.edges, self.radius + growth, ray, -inf, inf)):
            if merged:
                start, stop = merged[-1]
                between = (stop + enters) / 2
                if enters <= stop or clearance(x + dx * between, y + dy * between, self.shape) < 0:
                    merged[-1] = start, max(stop, leaves)
                    continue
            merged.append((enters, leaves))
        return [span for span in merged if span[0] < length and span[1] > 0]


class Escape(Margin):
    """The margin of a polygon that a base starts with its centre in, and may go straight out of."""

    def __init__(self, shape: Shape, width: float, start: Point) -> None:
        super().__init__(shape, width)
        self._start = start

    def blocking(self, ray: Ray) -> Sequence[Edge]:
        x, y, dx, dy = ray
        if (x, y) != self._start:
            return self.edges
        step = 1e-3
        if clearance(x + dx * step, y + dy * step, self.shape) < clearance(x, y, self.shape) - 1e-9:
            return [(x, y, x, y, 0.0, 0.0)]
        _, out = self.spans(ray, inf)[0]
        return [edge for at, _, edge in passes(self.edges, self.radius, ray, 0, inf) if at > out]


@lru_cache(maxsize=2048)
def margin_of(shape: Shape, width: float) -> Margin:
    return Margin(shape, width)


def corner_pivots(ring: Sequence[Edge], radius: float) -> list[Pivot]:
    return [
        pivot
        for into, out in jutting(ring)
        for pivot in pivots_at(out[0], out[1], radius, (-into[4], -into[5], out[4], out[5]))
    ]


def passes(
    edges: Sequence[Edge],
    radius: float,
    ray: Ray,
    start: float,
    stop: float,
    any_will_do: bool = False,
) -> list[tuple[float, float, Edge]]:
    """Where the line comes and goes within the radius of each edge, between two distances."""
    x, y, dx, dy = ray
    level, origin = y * dx - x * dy, x * dx + y * dy
    found = []
    for edge in edges:
        ax, ay, bx, by, ux, uy = edge
        a_side, b_side = ay * dx - ax * dy - level, by * dx - bx * dy - level
        if (a_side >= radius and b_side >= radius) or (a_side <= -radius and b_side <= -radius):
            continue
        a_along, b_along = ax * dx + ay * dy - origin, bx * dx + by * dy - origin
        enters, leaves = inf, -inf
        if -radius < a_side < radius:
            half = sqrt(radius * radius - a_side * a_side)
            enters, leaves = a_along - half, a_along + half
        if -radius < b_side < radius:
            half = sqrt(radius * radius - b_side * b_side)
            if b_along - half < enters:
                enters = b_along - half
            if b_along + half > leaves:
                leaves = b_along + half
        if a_side != b_side:
            rise, slip = radius * (ux * dx + uy * dy), radius * (uy * dx - ux * dy)
            for share, shift in (
                ((a_side + rise) / (a_side - b_side), -slip),
                ((a_side - rise) / (a_side - b_side), slip),
            ):
                if 0 <= share <= 1:
                    along = a_along + (b_along - a_along) * share + shift
                    if along < enters:
                        enters = along
                    if along > leaves:
                        leaves = along
        if enters < stop and leaves > start:
            found.append((enters, leaves, edge))
            if any_will_do:
                break
    return found


def contact(edges: Sequence[Edge], radius: float, ray: Ray, length: float) -> Span | None:
    """The ray's span in the first edge's margin that it does more than touch, within the length."""
    found = passes(edges, radius - EPSILON, ray, 0.0, length)
    if not found:
        return None
    enters, leaves, _ = passes((min(found)[2],), radius, ray, -inf, inf)[0]
    return (enters if enters > 0 else 0.0), leaves


def flanks(edge: Edge, radius: float) -> tuple[Edge, ...]:
    """The two straight sides of the margin round an edge; none if it is a point."""
    ax, ay, bx, by, dx, dy = edge
    if not (dx or dy):
        return ()
    u, v = -dy * radius, dx * radius
    return (ax + u, ay + v, bx + u, by + v, dx, dy), (ax - u, ay - v, bx - u, by - v, dx, dy)


def rim_cuts(edges: Sequence[Edge], width: float, x: float, y: float, radius: float) -> list[Point]:
    """At least every point at which a circle enters or leaves the margin of a ring's edges."""
    cuts = []
    for edge in edges:
        ax, ay, _, _, dx, dy = edge
        if abs((y - ay) * dx - (x - ax) * dy) <= width + radius:
            cuts += circles_cut(x, y, radius, ax, ay, width)
            for flank in flanks(edge, width)[:1]:
                cuts += circle_cuts(flank, x, y, radius)
    return cuts

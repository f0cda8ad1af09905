"""A route: straight lines and arcs, end to end."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import atan2, ceil, cos, degrees, radians, sin, tau
from typing import NamedTuple

from wartable.geometry.margins import Margin, Ray, Span, margin_of, rim_cuts
from wartable.geometry.plane import EPSILON, Point, Shape, clearance
from wartable.geometry.tangents import Pivot

_ARC_STEP = radians(5)
_ROUNDING = 1e-9


class Crossing(NamedTuple):
    """The distances along a route at which the base first and last touches a hurdle."""

    hurdle: int
    enters: float
    leaves: float


class Straight(NamedTuple):
    ray: Ray
    length: float

    def at(self, along: float) -> Point:
        x, y, dx, dy = self.ray
        return Point(x + dx * along, y + dy * along)

    def steps(self) -> int:
        return 1

    def last_heading(self) -> float:
        return atan2(self.ray[3], self.ray[2])

    def spans(self, margin: Margin, growth: float = -EPSILON) -> list[Span]:
        return margin.spans(self.ray, self.length, growth)


class Bend(NamedTuple):
    pivot: Pivot
    heading: float
    """In radians, at the start."""
    length: float

    def at(self, along: float) -> Point:
        pivot = self.pivot
        heading = self.heading + along / pivot.offset
        return Point(pivot.x + pivot.offset * sin(heading), pivot.y - pivot.offset * cos(heading))

    def steps(self) -> int:
        return ceil(self.length / self.pivot.radius / _ARC_STEP)

    def last_heading(self) -> float:
        return self.heading + self.length / self.pivot.offset

    def spans(self, margin: Margin, growth: float = -EPSILON) -> list[Span]:
        """The stretches inside the margin. One that is under way at the start begins below 0."""
        pivot = self.pivot
        cuts = rim_cuts(margin.edges, margin.radius + growth, pivot.x, pivot.y, pivot.radius)
        turns = ((pivot.heading_at(*cut) - self.heading) * pivot.sense % tau for cut in cuts)
        marks = sorted(along for turn in turns if (along := turn * pivot.radius) < self.length)
        spans: list[Span] = []
        for start, stop in pairwise((0.0, *marks, self.length)):
            if clearance(*self.at((start + stop) / 2), margin.shape) < margin.width + growth:
                if spans and spans[-1][1] >= start - _ROUNDING:
                    spans[-1] = spans[-1][0], stop
                else:
                    spans.append((start or -_ROUNDING, stop))
        return spans


Piece = Straight | Bend


class Route:
    """`length` is exact, and `cost` adds the tolls of the `crossings`."""

    def __init__(
        self,
        start: Point,
        end: Point,
        pieces: Sequence[Piece],
        hurdles: Sequence[tuple[int, Margin, float]] = (),
    ) -> None:
        """`hurdles` gives the index, margin and toll of each that the route might cross."""
        self.start, self.end = start, end
        self._pieces = [piece for piece in pieces if piece.length > _ROUNDING]
        self.length: float = sum((piece.length for piece in self._pieces), 0.0)
        self.cost = self.length
        crossings = []
        for index, margin, toll in hurdles:
            overlaps = self.spans(margin, -EPSILON)
            touches = self.spans(margin, -_ROUNDING) if overlaps else []
            for enters, leaves in overlaps:
                exact = (span for span in touches if span[0] <= (enters + leaves) / 2 <= span[1])
                crossings.append(Crossing(index, *next(exact, (enters, leaves))))
                self.cost += toll
        self.crossings = tuple(sorted(crossings, key=lambda crossing: crossing.enters))

    def __repr__(self) -> str:
        return f"Route({self.start} to {self.end}, cost {self.cost:g})"

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """A polyline from start to end, with arcs sampled finely."""
        if not self._pieces:
            return (self.start,)
        points = [
            piece.at(piece.length * (step + 1) / piece.steps())
            for piece in self._pieces
            for step in range(piece.steps())
        ]
        return (self.start, *points[:-1], self.end)

    @property
    def heading(self) -> float | None:
        """The bearing on which it ends; None if it goes nowhere."""
        return degrees(self._pieces[-1].last_heading()) % 360 % 360 if self._pieces else None

    def at(self, distance: float) -> Point:
        if distance <= 0:
            return self.start
        for piece in self._pieces if distance < self.length else ():
            if distance <= piece.length:
                return piece.at(distance)
            distance -= piece.length
        return self.end

    def first_within(self, shape: Shape, radius: float) -> float | None:
        """How far along it the centre first comes within the radius of the shape's edge."""
        if clearance(self.start[0], self.start[1], shape) <= radius + EPSILON:
            return 0.0
        margin = margin_of(shape, radius)
        if not (near := self.spans(margin, EPSILON)):
            return None
        enters, leaves = near[0]
        return next((at for at, _ in self.spans(margin, _ROUNDING) if at <= leaves), enters)

    def spans(self, margin: Margin, growth: float) -> list[Span]:
        """The stretches of the route that are inside the margin, in order."""
        spans: list[Span] = []
        left, top, right, bottom = margin.box
        (x, y), (u, v) = self.start, self.end
        # No part of the route is farther than half its length from midway between its ends.
        x, y, far = (x + u) / 2, (y + v) / 2, self.length / 2 + 2 * EPSILON
        if not (left - far < x < right + far and top - far < y < bottom + far):
            return spans
        gone = 0.0
        for piece in self._pieces:
            for enters, leaves in piece.spans(margin, growth):
                start, stop = gone + max(enters, 0.0), gone + min(leaves, piece.length)
                if spans and spans[-1][1] >= start - _ROUNDING:
                    start = spans.pop()[0]
                spans.append((start, stop))
            gone += piece.length
        return spans

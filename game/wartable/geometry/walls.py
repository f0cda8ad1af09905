"""The walls of a table: what they block, and distances round them."""

from collections.abc import Sequence
from functools import cached_property
from math import hypot, inf

from wartable.geometry.edges import Edge, EdgeIndex, any_within, edges_of, edges_round
from wartable.geometry.ground import outlines
from wartable.geometry.plane import (
    EPSILON,
    Box,
    Disc,
    Point,
    Polygon,
    Shape,
    bounds,
    direction,
    inner_point,
    segment_gap,
)
from wartable.geometry.tape import Tape

_VARIANTS_KEPT = 64

_Contact = tuple[float, float]
"""A stretch of a line that a wall touches."""


class Walls:
    """Open ground is the union of `floor` less `solids`; everything else is wall. Immutable."""

    def __init__(self, floor: Sequence[Polygon], solids: Sequence[Polygon] = ()) -> None:
        self._plan = tuple(floor), tuple(solids)
        self.bare = self
        """These walls without anything that `plus` added."""
        self.added: tuple[Polygon, ...] = ()
        rings = outlines(floor, solids)
        self._rings: tuple[Polygon, ...] = rings
        self.loops = [edges_of(ring) for ring in rings]
        """The edges of each outline and each added solid."""
        self.box: Box = bounds(sum(rings, ()) or (Point(0, 0),))
        self._index = EdgeIndex([edge for loop in self.loops for edge in loop])
        self._extras: list[tuple[float, float, float, float, list[Edge]]] = []
        self._variants: dict[tuple[Polygon, ...], Walls] = {}

    def __reduce__(self) -> tuple[object, ...]:
        if self.added:
            return Walls.plus, (self.bare, self.added)
        return Walls, self._plan

    def plus(self, solids: Sequence[Polygon]) -> "Walls":
        """These walls with more solids, such as shut doors."""
        if not solids:
            return self
        bare, added = self.bare, (*self.added, *solids)
        walls = bare._variants.get(added)
        if walls is None:
            walls = Walls.__new__(Walls)
            walls._plan, walls.bare, walls.added = bare._plan, bare, added
            walls.box, walls._index = bare.box, bare._index
            walls._extras = [(*bounds(solid), edges_round(solid)) for solid in added]
            walls.loops = bare.loops + [extra[4] for extra in walls._extras]
            if len(bare._variants) >= _VARIANTS_KEPT:
                bare._variants.clear()
            bare._variants[added] = walls
        return walls

    @cached_property
    def rings(self) -> tuple[Polygon, ...]:
        """The outlines of the open ground, for drawing."""
        floor, solids = self._plan
        return outlines(floor, solids + self.added) if self.added else self._rings

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """The corners that jut into open ground."""
        return tuple(corner.point for corner in self._tape.corners)

    def clear(self, a: Point, b: Point) -> bool:
        """Whether the line stays on open ground. It may graze a wall, but not pass a seam."""
        (x, y), (end_x, end_y) = a, b
        length = hypot(end_x - x, end_y - y)
        dx, dy = ((end_x - x) / length, (end_y - y) / length) if length else (1.0, 0.0)
        if self._first_block(x, y, dx, dy, length, any_will_do=True) < length:
            return False
        return self._open_beside((x + end_x) / 2, (y + end_y) / 2, dx, dy)

    def ray(self, origin: Point, bearing: float, limit: float) -> float:
        """How far a point gets, up to the limit."""
        (x, y), (dx, dy) = origin, direction(bearing)
        length = self._first_block(x, y, dx, dy, min(limit, self.span + 1), any_will_do=False)
        return (
            length if self._open_beside(x + dx * length / 2, y + dy * length / 2, dx, dy) else 0.0
        )

    def fits(self, shape: Shape) -> bool:
        """Whether the shape lies wholly on open ground."""
        edges = self.edges_near(*bounds(shape))
        if isinstance(shape, Disc):
            (x, y), radius = shape
            if radius <= EPSILON:
                return self._open_beside(x, y, 0.8, 0.6) or self._open_beside(x, y, -0.6, 0.8)
            return not any_within(edges, x, y, radius - EPSILON) and self.is_open(x, y)
        return self.is_open(*inner_point(shape)) and all(
            segment_gap(Point(ax, ay), Point(bx, by), shape) >= -EPSILON
            for ax, ay, bx, by, _, _ in edges
        )

    def distance(self, a: Disc, b: Shape, limit: float = inf) -> float:
        """Edge to edge by the shortest open line; infinite if there is none within the limit."""
        return self._tape.distance(a, b, limit)

    def measure(self, a: Disc, b: Shape) -> tuple[Point, ...] | None:
        """The line that `distance` measures, for drawing."""
        return self._tape.measure(a, b)

    @cached_property
    def span(self) -> float:
        """No straight line on open ground is longer than this."""
        left, top, right, bottom = self.box
        return hypot(right - left, bottom - top)

    def edges_near(self, left: float, top: float, right: float, bottom: float) -> list[Edge]:
        """At least every edge that meets the box."""
        edges = self._index.near(left, top, right, bottom)
        for x0, y0, x1, y1, more in self._extras:
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1:
                edges += more
        return edges

    def is_open(self, x: float, y: float) -> bool:
        """Whether a point is on open ground; either answer may come for one on an edge."""
        winding = 0
        for ax, ay, _, by, dx, dy in self.edges_near(x, y, inf, y):
            if (ay > y) != (by > y) and x < ax + (y - ay) * dx / dy:
                winding += 1 if dy > 0 else -1
        return winding > 0

    @cached_property
    def _tape(self) -> Tape:
        return Tape(self)

    def _open_beside(self, x: float, y: float, dx: float, dy: float) -> bool:
        dx, dy = dx * 2 * EPSILON, dy * 2 * EPSILON
        return self.is_open(x - dy, y + dx) or self.is_open(x + dy, y - dx)

    def _first_block(
        self, x: float, y: float, dx: float, dy: float, length: float, *, any_will_do: bool
    ) -> float:
        """Where the line crosses an edge or is touched on both sides at once; else its length."""
        end_x, end_y, slack = x + dx * length, y + dy * length, EPSILON
        left, right = (x, end_x) if dx > 0 else (end_x, x)
        top, bottom = (y, end_y) if dy > 0 else (end_y, y)
        level = y * dx - x * dy
        low, high = level - slack, level + slack
        first = length
        lefts: list[_Contact] = []
        rights: list[_Contact] = []
        edges = self.edges_near(left - slack, top - slack, right + slack, bottom + slack)
        for ax, ay, bx, by, ux, uy in edges:
            a_level, b_level = ay * dx - ax * dy, by * dx - bx * dy
            if (a_level > high and b_level > high) or (a_level < low and b_level < low):
                continue
            a_touches, b_touches = low <= a_level <= high, low <= b_level <= high
            if a_touches or b_touches:
                a_along, b_along = (ax - x) * dx + (ay - y) * dy, (bx - x) * dx + (by - y) * dy
                if not b_touches:
                    (rights if b_level > level else lefts).append((a_along, a_along))
                elif not a_touches:
                    (rights if a_level > level else lefts).append((b_along, b_along))
                elif a_along < b_along:
                    lefts.append((a_along, b_along))
                else:
                    rights.append((b_along, a_along))
                continue
            before = (y - ay) * ux - (x - ax) * uy
            after = (end_y - ay) * ux - (end_x - ax) * uy
            if (before > slack and after < -slack) or (before < -slack and after > slack):
                first = min(first, length * before / (before - after))
                if any_will_do:
                    return first
        for left_from, left_to in lefts:
            for right_from, right_to in rights:
                start, stop = max(left_from, right_from), min(left_to, right_to)
                if start <= stop + slack and stop > slack and start < length - slack:
                    first = min(first, max(start, 0.0))
        return first

"""Where one base may stand and slide, among walls, barriers, hurdles and other bases."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from wartable.geometry.chart import chart_of
from wartable.geometry.edges import any_within
from wartable.geometry.margins import Escape, Margin, contact, margin_of
from wartable.geometry.plane import EPSILON, Disc, Point, Shape, clearance, direction
from wartable.geometry.settling import resting_places
from wartable.geometry.walls import Walls

_LEAST_RADIUS = 10 * EPSILON
"""A base any smaller would slip through seams."""


class Hurdle(NamedTuple):
    """Something that is never stood on, and costs its toll each time a base overlaps it.

    With a finite `widest` it is crossed only in a straight line, whose centre runs at most that
    far inside the shape.
    """

    name: str
    shape: Shape
    toll: float = 0
    widest: float = inf
    risky: bool = False


class Hindrance(NamedTuple):
    """What is in the way, and its index among the course's things of that kind; -1 for a wall."""

    kind: Literal["wall", "barrier", "hurdle", "occupied"]
    index: int  # type: ignore[assignment]


_WALL = Hindrance("wall", -1)

Thing = tuple[Margin, Literal["wall", "barrier", "hurdle", "occupied"], int]
"""A margin, with the kind and index of what it is round."""


class Course:
    """The base never overlaps a wall or barrier; it may pass over `occupied` but not stop there.

    One that starts overlapping a barrier or hurdle may leave it, but never gets deeper in.
    """

    def __init__(
        self,
        walls: Walls,
        radius: float,
        barriers: Sequence[Shape] = (),
        hurdles: Sequence[Hurdle] = (),
        occupied: Sequence[Shape] = (),
    ) -> None:
        self.walls = walls
        self.radius = radius = max(radius, _LEAST_RADIUS)
        self.barriers, self.hurdles = tuple(barriers), tuple(hurdles)
        self.occupied = tuple(occupied)
        self.chart = chart_of(walls.bare, radius)
        solid: list[Thing] = [(margin_of(shape, radius), "wall", -1) for shape in walls.added]
        solid += [(margin_of(shape, radius), "barrier", i) for i, shape in enumerate(barriers)]
        solid += [(margin_of(each.shape, radius), "hurdle", i) for i, each in enumerate(hurdles)]
        self._solid = solid

    @cached_property
    def things(self) -> list[Thing]:
        """All that the base cannot stand on, but for the bare walls."""
        radius, occupied = self.radius, enumerate(self.occupied)
        return self._solid + [(margin_of(shape, radius), "occupied", i) for i, shape in occupied]

    def hindrance(self, point: Point) -> Hindrance | None:
        """Why the base cannot stand there."""
        (x, y), walls, radius = point, self.walls.bare, self.radius
        edges = walls.edges_near(x - radius, y - radius, x + radius, y + radius)
        if any_within(edges, x, y, radius - EPSILON) or not walls.is_open(x, y):
            return _WALL
        for margin, kind, index in self.things:
            left, top, right, bottom = margin.box
            if left < x < right and top < y < bottom and margin.holds(x, y):
                return Hindrance(kind, index)
        return None

    def slide(self, start: Point, bearing: float, length: float) -> tuple[float, Hindrance | None]:
        """How far the base goes straight before a wall, barrier or hurdle stops it, and which."""
        ray = (start[0], start[1], *direction(bearing))
        length, stopped_by = min(length, self.walls.span), None
        if span := contact(self.chart.edges_along(ray, length), self.radius, ray, length):
            length, stopped_by = span[0], _WALL
        for margin, kind, index in self.solids_near(start, length):
            if span := contact(margin.blocking(ray), margin.radius, ray, length):
                length, stopped_by = span[0], Hindrance(kind, index)
        return length, stopped_by

    def settle(self, point: Point, within: float) -> Point | None:
        """The nearest place where the base can stand, if there is one within that distance."""
        if self.hindrance(point) is None:
            return point
        (x, y), (left, top, _, _) = point, self.walls.box
        within = min(within, abs(x - left) + abs(y - top) + self.walls.span)
        tried = 0.0
        while tried < within:
            tried = min(within, max(1.0, 2 * tried))
            far = tried + self.radius + EPSILON
            edges = self.walls.bare.edges_near(x - far, y - far, x + far, y + far)
            rims = [(edge, self.radius) for edge in edges]
            for margin, _, _ in self.things:
                left, top, right, bottom = margin.box
                if left - far < x < right + far and top - far < y < bottom + far:
                    rims += [(edge, margin.radius) for edge in margin.edges]
            for place in resting_places(point, rims, tried):
                if self.hindrance(place) is None:
                    return place
        return None

    def solids_near(self, start: Point, length: float) -> list[Thing]:
        """The added walls, barriers and hurdles that a move of this length might meet.

        One that the base overlaps at the start is given a narrower margin.
        """
        x, y = start
        west, north, east, south = x - length, y - length, x + length, y + length
        near = []
        for thing in self._solid:
            left, top, right, bottom = thing[0].box
            if left <= east and west <= right and top <= south and north <= bottom:
                if left < x < right and top < y < bottom and thing[0].holds(x, y):
                    near += [(margin, *thing[1:]) for margin in _eased(thing[0], start)]
                else:
                    near.append(thing)
        return near


def _eased(margin: Margin, start: Point) -> list[Margin]:
    """What is left of a margin for a base that starts inside it."""
    shape = margin.shape
    width = clearance(start[0], start[1], shape)
    if isinstance(shape, Disc):
        return [Margin(shape, width)] if shape.radius + width > _LEAST_RADIUS else []
    return [Margin(shape, width) if width > _LEAST_RADIUS else Escape(shape, margin.width, start)]

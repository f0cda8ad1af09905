"""Finding the legal place that a pointer most likely means. Only the rules say what is legal."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from wartable.geometry.course import Course
from wartable.geometry.plane import Disc, Point, Shape, ahead, bearing, bounds, contains, distance
from wartable.underhive.battle import Battle

PULL = 2.5
"""The farthest, in inches, that a ghost strays from the pointer."""
_RINGS = (0.4, 0.9, 1.5, 2.4)
_WAYS = range(0, 360, 30)
_MOST_ASKED = 10
_HALVINGS = 3
_HAIR = 1e-4


class Snapper:
    """`zone` is a rough guide to where a thing may go, and `radius` a rough one to its size."""

    def __init__(
        self, battle: Battle, radius: float, zone: Sequence[Shape], ignoring: str = ""
    ) -> None:
        field = battle.field
        taken = [shape for _, shape in (*field.obstacles, *field.low)]
        taken += [battle.base(each) for each in battle.on_table() if each.id != ignoring]
        self._course = Course(field.walls, radius + _HAIR, occupied=[*taken, *field.pitfalls])
        self._radius, self._zone = radius, zone

    def nearest(self, at: Point, legal: Callable[[Point], bool], known: Sequence[Point]) -> Point:
        """`at` itself if it is legal, or if nothing near it is. `known` places are legal."""
        if legal(at):
            return at
        close = (each for each in self._candidates(at) if distance(at, each) <= PULL)
        found = next(filter(legal, islice(close, _MOST_ASKED)), None)
        if found is None:
            found = min(known, key=lambda each: distance(at, each), default=at)
            if distance(at, found) > PULL:
                return at
        refused = at
        for _ in range(_HALVINGS):
            between = Point((found.x + refused.x) / 2, (found.y + refused.y) / 2)
            found, refused = (between, refused) if legal(between) else (found, between)
        return found

    def _candidates(self, at: Point) -> Iterator[Point]:
        inside = [self._within(shape, at) for shape in self._zone]
        start = min(inside, key=lambda each: distance(at, each), default=at)
        if distance(at, start) > PULL:
            return
        for origin in dict.fromkeys((start, at)):
            if (settled := self._course.settle(origin, PULL)) and settled != at:
                yield settled
        for number, length in enumerate(_RINGS):
            ring = [ahead(start, way + 15 * number, length) for way in _WAYS]
            clear = [each for each in ring if self._is_likely(each)]
            yield from clear[:: 1 + len(clear) // 4]

    def _is_likely(self, at: Point) -> bool:
        in_zone = not self._zone or any(contains(shape, at) for shape in self._zone)
        return in_zone and self._course.hindrance(at) is None

    def _within(self, shape: Shape, at: Point) -> Point:
        """The nearest place at which the thing is wholly inside the shape, or the box round it."""
        if isinstance(shape, Disc):
            length = min(distance(shape.centre, at), max(0, shape.radius - self._radius))
            return ahead(shape.centre, bearing(shape.centre, at), length)
        left, top, right, bottom = bounds(shape)
        across, down = (min(self._radius, side / 2) for side in (right - left, bottom - top))
        return Point(
            min(max(at.x, left + across), right - across), min(max(at.y, top + down), bottom - down)
        )

"""Where a base can get to with an allowance of movement, and by which way."""

from collections.abc import Sequence
from functools import cached_property
from math import hypot, inf

from wartable.geometry.course import Course
from wartable.geometry.fans import region, spread
from wartable.geometry.obstacles import Obstacles
from wartable.geometry.plane import EPSILON, Point, Polygon, distance
from wartable.geometry.route import Bend, Crossing, Piece, Route, Straight
from wartable.geometry.tangents import Pivot, tangents
from wartable.geometry.wayfinding import Arrival, cheapest, explore

__all__ = ["Crossing", "Reach", "Route"]


class Reach:
    def __init__(self, course: Course, start: Point, allowance: float) -> None:
        self.course, self.start, self.allowance = course, start, max(allowance, 0.0)
        self._spots: dict[int, list[Point]] = {}

    def route(self, to: Point, via: Sequence[Point] = ()) -> Route | None:
        """The cheapest route through the waypoints that is within the allowance.

        It crosses a risky hurdle only if no other route fits. Staying put is always possible.
        """
        if to == self.start and not via:
            return Route(to, to, ())
        if distance(self.start, to) > self.allowance + EPSILON or self.course.hindrance(to):
            return None
        route = self._through(self._safe, (*via, to))
        if route is None and self._safe.shuns_risk:
            return self._through(self._bold, (*via, to))
        return route

    def toward(self, goal: Point) -> Point:
        """The farthest standing place within the allowance on the cheapest safe way to the goal.

        The way ends where it meets whatever covers the goal. If the goal is cut off, the way
        leads as near to it as it can.
        """
        course = self.course
        covering: list[tuple[str, int]] = [
            (kind, index)
            for margin, kind, index in course.things
            if kind in ("barrier", "hurdle") and margin.holds(*goal)
        ]
        obstacles = Obstacles(course, self.start, inf, ignored=covering)
        goal = Course(course.walls, course.radius).settle(goal, inf) or goal
        target, arrivals = Pivot(*goal), []
        for arrival in explore(obstacles, self.start, inf, target):
            if arrival.leg.target is target:
                return self._farthest(_route(obstacles, goal, arrival.pieces()), covering)
            arrivals.append(arrival)
        return self._farthest(_nearest_approach(obstacles, arrivals, target), covering)

    def spots(self, count: int) -> list[Point]:
        """About this many standing places that are safe to reach, spread over the region."""
        if count not in self._spots:
            self._spots[count] = spread(self.course, self._safe, self.allowance, count)
        return list(self._spots[count])

    def outline(self) -> list[tuple[Polygon, tuple[Polygon, ...]]]:
        """The shells and holes of the region where the centre can end up, for drawing only."""
        return list(self._region)

    @cached_property
    def _safe(self) -> Obstacles:
        return Obstacles(self.course, self.start, self.allowance)

    @cached_property
    def _bold(self) -> Obstacles:
        return Obstacles(self.course, self.start, self.allowance, bold=True)

    @cached_property
    def _region(self) -> list[tuple[Polygon, tuple[Polygon, ...]]]:
        return region(self.course, self._bold, self.allowance)

    def _through(self, obstacles: Obstacles, points: Sequence[Point]) -> Route | None:
        here, left = self.start, self.allowance
        pieces: list[Piece] = []
        for point in points:
            arrival = cheapest(obstacles, here, point, left)
            if arrival is None:
                return None
            pieces += arrival.pieces()
            here, left = point, left - arrival.cost
        return _route(obstacles, here, pieces)

    def _farthest(self, way: Route, covering: list[tuple[str, int]]) -> Point:
        """The last standing place on the way before the allowance ends or the goal is met."""
        course, left = self.course, self.allowance
        limit = way.length
        for margin, kind, index in course.solids_near(self.start, left):
            if (kind, index) in covering and (overlaps := way.spans(margin, -EPSILON)):
                touches = [at for at, _ in way.spans(margin, 0.0) if at <= overlaps[0][0]]
                limit = min(limit, max(touches, default=0.0))
        for hurdle, enters, _ in way.crossings:
            toll = course.hurdles[hurdle].toll
            if enters + toll > left:
                limit = min(limit, enters)
                break
            left -= toll
        limit = min(limit, left)
        while limit > 0 and (hindrance := course.hindrance(way.at(limit))):
            margins = [margin for margin, *what in course.things if tuple(what) == hindrance]
            entries = (at for margin in margins for at, _ in way.spans(margin, 0.0))
            limit = max((at for at in entries if at < limit), default=0.0)
        return way.at(limit)


def _route(obstacles: Obstacles, end: Point, pieces: Sequence[Piece]) -> Route:
    hurdles = [(index, margin, hurdle.toll) for index, margin, hurdle in obstacles.hurdles]
    return Route(obstacles.start, end, pieces, hurdles)


def _nearest_approach(obstacles: Obstacles, arrivals: list[Arrival], goal: Pivot) -> Route:
    """Of the ways that end by heading straight for the goal, the one that gets nearest."""
    best: tuple[float, Arrival, float, Straight] | None = None
    for arrival in arrivals:
        pivot = arrival.leg.target
        for leg in tangents(pivot, (goal,)):
            sweep = pivot.sweep(arrival.leg.heading, leg.heading)
            if sweep <= arrival.room:
                run = Straight(leg.ray, min(leg.length, obstacles.run(leg.ray, inf)))
                x, y = run.at(run.length)
                short = hypot(goal.x - x, goal.y - y)
                if best is None or short < best[0] - EPSILON:
                    best = short, arrival, sweep, run
    if best is None:
        return _route(obstacles, obstacles.start, ())
    _, arrival, sweep, run = best
    bend = Bend(arrival.leg.target, arrival.leg.heading, sweep * arrival.leg.target.radius)
    return _route(obstacles, run.at(run.length), [*arrival.pieces(), bend, run])

"""Measures the shortest open line round the corners of walls."""

from functools import cached_property
from heapq import heapify, heappop, heappush
from math import atan2, cos, hypot, inf, pi, sin, tau
from typing import TYPE_CHECKING, NamedTuple

from wartable.geometry.edges import any_within, circle_cuts, edge_cuts, edges_of, jutting
from wartable.geometry.plane import (
    EPSILON,
    Disc,
    Point,
    Shape,
    ahead,
    bearing,
    bounds,
    clearance,
    distance,
    nearest,
    nearest_on_segment,
    sides,
)

if TYPE_CHECKING:
    from wartable.geometry.walls import Walls

_Line = tuple[Point, ...]
_ARRIVED = -1


class Corner(NamedTuple):
    """A corner that juts into open ground, and the directions of the two faces that leave it."""

    point: Point
    ux: float
    uy: float
    vx: float
    vy: float


def _grazes(corner: Corner, x: float, y: float) -> bool:
    """Whether a line from the point can bend round the corner."""
    (cx, cy), ux, uy, vx, vy = corner
    first, second = (cx - x) * uy - (cy - y) * ux, (cx - x) * vy - (cy - y) * vx
    return first * second > 0 or abs(first) <= EPSILON or abs(second) <= EPSILON


class Tape:
    def __init__(self, walls: "Walls") -> None:
        self._walls = walls
        self._links: dict[int, list[tuple[int, float]]] = {}

    @cached_property
    def corners(self) -> list[Corner]:
        points = dict.fromkeys(
            Point(out[0], out[1]) for loop in self._walls.loops for _, out in jutting(loop)
        )
        return [corner for point in points if (corner := self._corner_at(point))]

    def distance(self, a: Disc, b: Shape, limit: float) -> float:
        found = self._shortest(a.centre, b, limit + a.radius + EPSILON)
        return inf if found is None else max(0.0, found[0] - a.radius)

    def measure(self, a: Disc, b: Shape) -> _Line | None:
        found = self._shortest(a.centre, b, inf)
        if found is None:
            return None
        centre, after, *rest = found[1]
        edge = ahead(centre, bearing(centre, after), min(a.radius, distance(centre, after)))
        return (edge, after, *rest)

    def _corner_at(self, point: Point) -> Corner | None:
        """The corner that all the edges meeting at the point make, if it juts."""
        x, y = point
        angles = []
        for edge in self._walls.edges_near(x - EPSILON, y - EPSILON, x + EPSILON, y + EPSILON):
            if any_within((edge,), x, y, EPSILON):
                for end_x, end_y in (edge[:2], edge[2:4]):
                    if hypot(end_x - x, end_y - y) > 2 * EPSILON:
                        angles.append(atan2(end_y - y, end_x - x))
        angles.sort()
        for start, stop in zip(angles, [*angles[1:], *angles[:1]], strict=True):
            width = (stop - start) % tau
            if width > pi + EPSILON:
                middle, step = start + width / 2, 10 * EPSILON
                if self._walls.is_open(x + cos(middle) * step, y + sin(middle) * step):
                    return Corner(point, cos(start), sin(start), cos(stop), sin(stop))
        return None

    def _links_from(self, index: int) -> list[tuple[int, float]]:
        links = self._links.get(index)
        if links is None:
            here = self.corners[index]
            x, y = here.point
            links = self._links[index] = [
                (other, distance(here.point, there.point))
                for other, there in enumerate(self.corners)
                if other != index
                and _grazes(there, x, y)
                and _grazes(here, *there.point)
                and self._walls.clear(here.point, there.point)
            ]
        return links

    def _shortest(self, start: Point, target: Shape, limit: float) -> tuple[float, _Line] | None:
        straight = clearance(start[0], start[1], target)
        if straight > limit:
            return None
        end = nearest(start, target) if straight > 0 else start
        if straight <= 0 or self._walls.clear(start, end):
            return max(straight, 0.0), (start, end)
        return self._round_corners(start, target, limit)

    def _round_corners(
        self, start: Point, target: Shape, limit: float
    ) -> tuple[float, _Line] | None:
        """A* over the corners. The first and last lines are only tested when their turn comes."""
        corners, clear = self.corners, self._walls.clear
        (goal_x, goal_y), size = target if isinstance(target, Disc) else _circle_round(target)
        buried = self._where_walls_cut(target)
        queue: list[tuple[float, float, int, _Line]] = []

        def finish(length: float, line: _Line) -> None:
            for end in (*_feet(line[-1], target), *buried):
                total = length + distance(line[-1], end)
                if total <= limit:
                    heappush(queue, (total, total, _ARRIVED, (*line, end)))

        x, y = start
        for index, ((cx, cy), ux, uy, vx, vy) in enumerate(corners):
            dx, dy = cx - x, cy - y
            if (dx * uy - dy * ux) * (dx * vy - dy * vx) > -1e-4:
                length = hypot(dx, dy)
                least = length + hypot(goal_x - cx, goal_y - cy) - size
                if least <= limit:
                    queue.append((least, length, index, (start,)))
        heapify(queue)
        finish(0.0, (start,))
        done: set[int] = set()
        while queue:
            _, length, index, line = heappop(queue)
            if index == _ARRIVED:
                if clear(line[-2], line[-1]):
                    return length, line
                continue
            point = corners[index].point
            if index in done or (len(line) == 1 and not clear(start, point)):
                continue
            done.add(index)
            line = (*line, point)
            finish(length, line)
            for other, step in self._links_from(index):
                if other not in done:
                    cx, cy = corners[other].point
                    least = length + step + hypot(goal_x - cx, goal_y - cy) - size
                    if least <= limit:
                        heappush(queue, (least, length + step, other, line))
        return None

    def _where_walls_cut(self, target: Shape) -> list[Point]:
        """The nearest open part of a target that is partly in a wall may be one of these."""
        edges = self._walls.edges_near(*bounds(target))
        if isinstance(target, Disc):
            (x, y), radius = target
            if not any_within(edges, x, y, radius - EPSILON):
                return []
            return [cut for edge in edges for cut in circle_cuts(edge, x, y, radius)]
        cuts = (cut for side in edges_of(target) for edge in edges for cut in edge_cuts(side, edge))
        return [cut for cut in cuts if all(distance(cut, corner) > EPSILON for corner in target)]


def _feet(point: Point, target: Shape) -> list[Point]:
    """The points of the target at which a shortest line from the point might end."""
    if clearance(point[0], point[1], target) <= 0:
        return [point]
    if isinstance(target, Disc):
        return [nearest(point, target)]
    return [nearest_on_segment(point, a, b) for a, b in sides(target)]


def _circle_round(shape: Shape) -> Disc:
    left, top, right, bottom = bounds(shape)
    centre = Point((left + right) / 2, (top + bottom) / 2)
    return Disc(centre, hypot(right - left, bottom - top) / 2)

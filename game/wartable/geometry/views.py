"""What can be seen from a point on an open table."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, hypot, inf, radians, sin, tau

from wartable.geometry.edges import Edge, edges_of, edges_round
from wartable.geometry.plane import (
    EPSILON,
    Arc,
    Box,
    Disc,
    Point,
    Polygon,
    Shape,
    ahead,
    bounds,
    clearance,
    distance,
    in_arc,
    nearest_on_segment,
    segment_gap,
)
from wartable.geometry.shadows import Window
from wartable.geometry.walls import Walls

_CLOUD_SIDES = 60


def sees(
    walls: Walls, eye: Point, target: Shape, clouds: Sequence[Disc] = (), arc: Arc | None = None
) -> bool:
    """Whether any one part of the target is both in the arc and unblocked.

    The target may be one of the solids. A cloud blocks lines into, out of and through it.
    """
    x, y = eye
    if clearance(x, y, target) <= EPSILON:
        return all(clearance(x, y, cloud) >= -EPSILON for cloud in clouds)
    if not isinstance(target, Disc):
        edges = walls.edges_near(*_box_round(eye, target))
        return any(
            _shows(Window(eye, side), edges, clouds, arc)
            for side in edges_round(target)
            if (y - side[1]) * side[4] - (x - side[0]) * side[5] > EPSILON
        )
    if target.radius <= 10 * EPSILON:
        return (
            (arc is None or in_arc(eye, arc, target))
            and walls.clear(eye, target.centre)
            and all(segment_gap(eye, target.centre, cloud) >= -EPSILON for cloud in clouds)
        )
    return _shows(Window(eye, target), walls.edges_near(*_box_round(eye, target)), clouds, arc)


def clear_share(walls: Walls, eye: Point, target: Disc, screens: Sequence[Shape] = ()) -> float:
    """The share of the target's apparent width that has no wall or screen in front of it."""
    if clearance(eye[0], eye[1], target) <= EPSILON:
        return 1.0
    window = Window(eye, Disc(target.centre, max(target.radius, 100 * EPSILON)))
    left, top, right, bottom = _box_round(eye, target)
    if window.shade_edges(walls.edges_near(left, top, right, bottom)):
        return 0.0
    for screen in screens:
        x0, y0, x1, y1 = bounds(screen)
        if x0 <= right and left <= x1 and y0 <= bottom and top <= y1:
            if isinstance(screen, Disc):
                window.shade_disc(screen)
            else:
                window.shade_edges(edges_of(screen))
    return window.clear_share()


def visible_area(
    walls: Walls, eye: Point, arc: Arc | None = None, clouds: Sequence[Disc] = ()
) -> Polygon:
    """All that the eye sees, for drawing. From inside a cloud that is only the eye's own place."""
    x, y = eye
    if any(clearance(x, y, cloud) < 0 for cloud in clouds):
        return (eye, eye, eye)
    edges = [edge for loop in walls.loops for edge in loop]
    for centre, radius in clouds:
        turns = (360 * step / _CLOUD_SIDES for step in range(_CLOUD_SIDES))
        edges += edges_round(tuple(ahead(centre, turn, radius) for turn in turns))
    first, width, outline = 0.0, tau, []
    if arc is not None and arc.half_angle < 180:
        first, width = radians(arc.facing - arc.half_angle), radians(2 * arc.half_angle)
        outline.append(eye)
    for point in _sweep(eye, edges, first, width):
        if len(outline) > 1 and _on_the_way(outline[-2], outline[-1], point):
            outline.pop()
        outline.append(point)
    return (*outline, *[eye] * (3 - len(outline)))


def _box_round(eye: Point, target: Shape) -> Box:
    (x, y), (left, top, right, bottom) = eye, bounds(target)
    return (
        x if x < left else left,
        y if y < top else top,
        x if x > right else right,
        y if y > bottom else bottom,
    )


def _shows(window: Window, edges: list[Edge], clouds: Sequence[Disc], arc: Arc | None) -> bool:
    if window.shade_edges(edges):
        return False
    if arc is not None:
        window.shade_outside(arc)
    for cloud in clouds:
        window.shade_disc(cloud)
    return window.clear_share() > 0


def _sweep(eye: Point, edges: list[Edge], first: float, width: float) -> list[Point]:
    """The nearest edge at both sides of each wedge between the directions of the edges' ends."""
    x, y = eye
    faces = []
    for ax, ay, bx, by, dx, dy in edges:
        depth = (y - ay) * dx - (x - ax) * dy
        if depth > 0 or (depth > -EPSILON and _beside(x, y, ax, ay, bx, by)):
            start, stop = ((atan2(v - y, u - x) - first) % tau for u, v in ((ax, ay), (bx, by)))
            if depth > EPSILON or (stop - start) % tau < 4:  # rounding can turn an edge-on face
                faces.append((start, stop, max(depth, 0.0), dx, dy))
    turns = sorted({0.0, width, *(turn for face in faces for turn in face[:2] if turn < width)})
    rays = [(cos(first + turn), sin(first + turn)) for turn in turns]
    wedges = len(turns) - 1
    opening, closing = [inf] * wedges, [inf] * wedges
    for start, stop, depth, dx, dy in faces:
        for low, high in [(start, stop)] if start <= stop else [(start, tau), (0.0, stop)]:
            begin = bisect_left(turns, low)
            ranges = [
                depth / max(ux * dy - uy * dx, 1e-12)
                for ux, uy in rays[begin : bisect_right(turns, high)]
            ]
            for wedge, (near, far) in enumerate(pairwise(ranges), begin):
                opening[wedge] = min(opening[wedge], near)
                closing[wedge] = min(closing[wedge], far)
    return [
        Point(x + ux * length, y + uy * length) if length < inf else eye
        for wedge in range(wedges)
        if turns[wedge + 1] - turns[wedge] > 1e-9
        for (ux, uy), length in ((rays[wedge], opening[wedge]), (rays[wedge + 1], closing[wedge]))
    ]


def _beside(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> bool:
    return max(hypot(x - ax, y - ay), hypot(x - bx, y - by)) < hypot(bx - ax, by - ay)


def _on_the_way(a: Point, point: Point, b: Point) -> bool:
    return distance(point, nearest_on_segment(point, a, b)) < EPSILON

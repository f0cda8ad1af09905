"""Which directions from an eye to a target are hidden."""

from collections.abc import Iterable
from itertools import pairwise
from math import asin, atan, atan2, cos, hypot, pi, radians, sin, sqrt, tan, tau

from wartable.geometry.edges import Edge, circle_cuts, circles_cut
from wartable.geometry.plane import EPSILON, Arc, Disc, Point


class Window:
    """The directions in which an eye looks at a disc, or at one side of a polygon.

    It works in a frame with the eye at the origin and the side (for a disc, the chord between its
    tangents) square across the x axis, `depth` away. Directions are radians from that axis.
    """

    __slots__ = ("_apart", "_depth", "_eye", "_facing", "_high", "_low", "_radius", "_shadows")

    def __init__(self, eye: Point, target: Disc | Edge) -> None:
        self._eye = x, y = eye
        self._shadows: list[tuple[float, float]] = []
        if isinstance(target, Disc):
            (cx, cy), radius = target
            apart = hypot(cx - x, cy - y)
            self._facing = (cx - x) / apart, (cy - y) / apart
            self._apart, self._radius = apart, radius
            self._depth = apart - radius * radius / apart
            self._high = asin(radius / apart)
            self._low = -self._high
        else:
            ax, ay, bx, by, dx, dy = target
            self._facing = dy, -dx
            self._apart = self._depth = (ax - x) * dy - (ay - y) * dx
            self._radius = 0.0
            self._low = atan2((ax - x) * dx + (ay - y) * dy, self._depth)
            self._high = atan2((bx - x) * dx + (by - y) * dy, self._depth)

    def shade_edges(self, edges: Iterable[Edge]) -> bool:
        """Adds the edges' shadows. True means that one alone hides everything."""
        (x, y), (fx, fy) = self._eye, self._facing
        low, high = tan(self._low), tan(self._high)
        depth, front = self._depth - EPSILON, self._apart - self._radius
        # How far a point is beyond either side of the wedge is linear in its place.
        low_x, low_y, high_x, high_y = -fy - low * fx, fx - low * fy, high * fx + fy, high * fy - fx
        low_level, high_level = x * low_x + y * low_y, x * high_x + y * high_y
        for ax, ay, bx, by, dx, dy in edges:
            a_low, b_low = ax * low_x + ay * low_y, bx * low_x + by * low_y
            if a_low <= low_level and b_low <= low_level:
                continue
            a_high, b_high = ax * high_x + ay * high_y, bx * high_x + by * high_y
            if a_high <= high_level and b_high <= high_level:
                continue
            if -EPSILON <= (y - ay) * dx - (x - ax) * dy <= EPSILON:
                continue
            ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
            a_deep, b_deep = ax * fx + ay * fy, bx * fx + by * fy
            start, stop = 0.0, 1.0
            for a_in, b_in in (
                (a_low - low_level, b_low - low_level),
                (a_high - high_level, b_high - high_level),
                (depth - a_deep, depth - b_deep),
            ):
                if a_in < 0:
                    share = a_in / (a_in - b_in) if b_in > 0 else 1.0
                    if share > start:
                        start = share
                elif b_in < 0 and (share := a_in / (a_in - b_in)) < stop:
                    stop = share
            if start >= stop:
                continue
            a_side, b_side = ay * fx - ax * fy, by * fx - bx * fy
            px, py = a_deep + (b_deep - a_deep) * start, a_side + (b_side - a_side) * start
            qx, qy = a_deep + (b_deep - a_deep) * stop, a_side + (b_side - a_side) * stop
            if px > front or qx > front:
                self._shade_outside_target(px, py, qx, qy)
                continue
            first, last = atan(py / px), atan(qy / qx)
            if first > last:
                first, last = last, first
            self._shadows.append((first, last))
            if last - first >= self._high - self._low - 1e-12:
                return True
        return False

    def shade_disc(self, disc: Disc) -> None:
        (cx, cy), radius = disc
        (x, y), (fx, fy) = self._eye, self._facing
        deep, side = (cx - x) * fx + (cy - y) * fy, (cy - y) * fx - (cx - x) * fy
        apart = hypot(deep, side)
        if apart < radius - EPSILON:
            self._shadows.append((self._low, self._high))
            return
        if radius <= 0 or deep - radius >= self._depth:
            return
        middle, half = atan2(side, deep), asin(radius / max(apart, radius))
        first, last = max(middle - half, self._low), min(middle + half, self._high)
        if first >= last:
            return
        if self._radius:
            cuts = circles_cut(self._apart, 0, self._radius, deep, side, radius)
        else:
            across = (self._depth, side - radius, self._depth, side + radius, 0.0, 1.0)
            cuts = circle_cuts(across, deep, side, radius)
        turns = sorted(turn for u, v in cuts if first < (turn := atan2(v, u)) < last)
        for start, stop in pairwise((first, *turns, last)):
            turn = (start + stop) / 2
            if _entry(apart, radius, turn - middle) < self._range(turn):
                self._shadows.append((start, stop))

    def shade_outside(self, arc: Arc) -> None:
        fx, fy = self._facing
        behind = (radians(arc.facing) - atan2(fy, fx)) % tau - pi
        half = pi - radians(arc.half_angle) - 2 * self._sliver()
        if half > 0:
            for middle in (behind - tau, behind, behind + tau):
                if middle - half < self._high and middle + half > self._low:
                    self._shadows.append((middle - half, middle + half))

    def clear_share(self) -> float:
        if not self._shadows:
            return 1.0
        sliver, reached, clear = self._sliver(), self._low, 0.0
        for first, last in (*sorted(self._shadows), (self._high, self._high)):
            if first - reached > sliver:
                clear += first - reached
            if last > reached:
                reached = last
        width = self._high - self._low
        if clear and width - clear <= 2 * sliver:
            return 1.0
        return clear / width if clear else 0.0

    def _sliver(self) -> float:
        """An angle too narrow to hide anything, or to see through."""
        return EPSILON / max(self._apart, 1.0)

    def _range(self, turn: float) -> float:
        """How far off the target is in a direction."""
        return _entry(self._apart, self._radius, turn) if self._radius else self._depth / cos(turn)

    def _shade_outside_target(self, px: float, py: float, qx: float, qy: float) -> None:
        """A part of an edge that is inside the disc looked at hides nothing."""
        length = hypot(qx - px, qy - py)
        if not length:
            return
        edge = (px, py, qx, qy, (qx - px) / length, (qy - py) / length)
        cuts = circle_cuts(edge, self._apart, 0, self._radius)
        for (ax, ay), (bx, by) in pairwise((Point(px, py), *cuts, Point(qx, qy))):
            if hypot((ax + bx) / 2 - self._apart, (ay + by) / 2) > self._radius:
                first, last = atan2(ay, ax), atan2(by, bx)
                self._shadows.append((min(first, last), max(first, last)))


def _entry(apart: float, radius: float, turn: float) -> float:
    """How far a line goes before it enters a disc whose centre is `turn` to one side."""
    return apart * cos(turn) - sqrt(max(0.0, radius * radius - (apart * sin(turn)) ** 2))

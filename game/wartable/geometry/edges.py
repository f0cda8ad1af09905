"""Directed edges, and an index that finds those near a box."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import hypot, sqrt
from operator import or_

from wartable.geometry.plane import EPSILON, Point, Polygon, sides

Edge = tuple[float, float, float, float, float, float]
"""Start x and y, end x and y, and the unit direction. Open ground lies towards (-dy, dx)."""


def edges_of(ring: Sequence[Point]) -> list[Edge]:
    return [
        (ax, ay, bx, by, (bx - ax) / length, (by - ay) / length)
        for (ax, ay), (bx, by) in sides(ring)
        if (length := hypot(bx - ax, by - ay))
    ]


def edges_round(solid: Polygon) -> list[Edge]:
    """The polygon's edges, directed so that the open ground is outside it."""
    area = sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides(solid))
    return edges_of(solid[::-1] if area > 0 else solid)


def jutting(edges: Sequence[Edge]) -> list[tuple[Edge, Edge]]:
    """The edges into and out of each corner of a ring that juts into the open."""
    pairs = zip((*edges[-1:], *edges[:-1]), edges, strict=True)
    return [(into, out) for into, out in pairs if into[4] * out[5] - into[5] * out[4] < -1e-9]


def any_within(edges: Sequence[Edge], x: float, y: float, radius: float) -> bool:
    for ax, ay, bx, by, dx, dy in edges:
        if -radius < (y - ay) * dx - (x - ax) * dy < radius:
            if (x - ax) * dx + (y - ay) * dy < 0:
                if hypot(x - ax, y - ay) < radius:
                    return True
            elif (x - bx) * dx + (y - by) * dy <= 0 or hypot(x - bx, y - by) < radius:
                return True
    return False


def circle_cuts(edge: Edge, x: float, y: float, radius: float) -> list[Point]:
    """Where the edge meets a circle."""
    ax, ay, bx, by, dx, dy = edge
    aside = (y - ay) * dx - (x - ax) * dy
    if abs(aside) > radius:
        return []
    foot, half = (x - ax) * dx + (y - ay) * dy, sqrt(radius * radius - aside * aside)
    length = (bx - ax) * dx + (by - ay) * dy
    return [
        Point(ax + dx * along, ay + dy * along)
        for along in (foot - half, foot + half)
        if -EPSILON <= along <= length + EPSILON
    ]


def circles_cut(
    x: float, y: float, radius: float, other_x: float, other_y: float, other_radius: float
) -> list[Point]:
    """Where two circles meet."""
    dx, dy = other_x - x, other_y - y
    apart = hypot(dx, dy)
    if not abs(radius - other_radius) < apart <= radius + other_radius:
        return []
    dx, dy = dx / apart, dy / apart
    along = (apart * apart + radius * radius - other_radius * other_radius) / (2 * apart)
    half = sqrt(max(0.0, radius * radius - along * along))
    x, y = x + dx * along, y + dy * along
    return [Point(x - dy * half, y + dx * half), Point(x + dy * half, y - dx * half)]


def edge_cuts(first: Edge, second: Edge) -> list[Point]:
    """Where two edges meet, unless they are parallel."""
    ax, ay, bx, by, dx, dy = first
    cx, cy, ex, ey, ux, uy = second
    near, far = (cy - ay) * dx - (cx - ax) * dy, (ey - ay) * dx - (ex - ax) * dy
    if abs(dx * uy - dy * ux) < 1e-9 or min(near, far) > EPSILON or max(near, far) < -EPSILON:
        return []
    share = near / (near - far)
    x, y = cx + (ex - cx) * share, cy + (ey - cy) * share
    if (x - ax) * dx + (y - ay) * dy < -EPSILON or (x - bx) * dx + (y - by) * dy > EPSILON:
        return []
    return [Point(x, y)]


class EdgeIndex:
    """Each side of a box rules out a set of edges, kept as the bits of an integer."""

    def __init__(self, edges: Sequence[Edge]) -> None:
        self._lefts, self._left_of = _ranked([min(e[0], e[2]) for e in edges])
        self._tops, self._above = _ranked([min(e[1], e[3]) for e in edges])
        self._rights, self._wholly_left_of = _ranked([max(e[0], e[2]) for e in edges])
        self._bottoms, self._wholly_above = _ranked([max(e[1], e[3]) for e in edges])
        self._subsets: list[list[tuple[Edge, ...]]] = []
        for first in range(0, len(edges), 8):
            subsets: list[tuple[Edge, ...]] = [()]
            for edge in edges[first : first + 8]:
                subsets += [(*subset, edge) for subset in subsets]
            self._subsets.append(subsets)

    def near(self, left: float, top: float, right: float, bottom: float) -> list[Edge]:
        """The edges whose own boxes meet this one, always in the same order."""
        bits = (
            self._left_of[bisect_right(self._lefts, right)]
            & self._above[bisect_right(self._tops, bottom)]
            & ~self._wholly_left_of[bisect_left(self._rights, left)]
            & ~self._wholly_above[bisect_left(self._bottoms, top)]
        )
        found: list[Edge] = []
        while bits:
            group = (bits.bit_length() - 1) >> 3
            byte = bits >> (group << 3)
            found += self._subsets[group][byte]
            bits ^= byte << (group << 3)
        return found


def _ranked(values: list[float]) -> tuple[list[float], list[int]]:
    """The values in order, and for each count the bits of that many of the least."""
    order = sorted(range(len(values)), key=values.__getitem__)
    return sorted(values), list(accumulate((1 << index for index in order), or_, initial=0))

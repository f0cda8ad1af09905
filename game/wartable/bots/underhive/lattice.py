"""Four standing places in every square of the floor, and how far it is to walk to each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.geometry.edges import Edge, edges_round
from wartable.geometry.plane import Disc, Point, Shape, ahead
from wartable.underhive.field import Field
from wartable.underhive.floor import OPEN, Floor
from wartable.underhive.strides import OBSTACLE_TOLL
from wartable.underhive.terrain import SQUARE

Array: TypeAlias = NDArray[Any]

INSET = 0.64
"""From the sides of its square, so that a big base fits."""
_GIRTH = 0.45
"""How far the middle of a walker keeps from whatever is in its way."""
_BARRICADE_DEPTH = 1.0
"""For about how far the best way over one is tested as being on it."""
_STEPS = [each for each in product(range(-2, 3), repeat=2) if any(each)]
_ALONG = np.linspace(0.25, 1, 4)
"""Where each step is tested."""
_FIRST_STEP = 2.2


def array_of(points: Iterable[Point]) -> Array:
    """Points are complex numbers here."""
    return np.array([complex(*each) for each in points], dtype=complex)


def point_of(place: complex) -> Point:
    return Point(float(place.real), float(place.imag))


def outline(shape: Shape) -> list[Edge]:
    if isinstance(shape, Disc):
        shape = tuple([ahead(shape.centre, way, shape.radius) for way in range(0, 360, 30)])
    return edges_round(shape)


class _Mesh:
    """The places of a floor, each with the steps to its neighbours."""

    def __init__(self, floor: Floor) -> None:
        squares = sorted([at for at, mark in floor.squares.items() if mark == OPEN])
        cells = [(2 * c + i, 2 * r + j) for c, r in squares for i in (0, 1) for j in (0, 1)]
        index = {cell: number for number, cell in enumerate(cells)}
        halves = np.array(cells)
        inches = halves // 2 * SQUARE + np.where(halves % 2, SQUARE - INSET, INSET)
        self.places = inches[:, 0] + 1j * inches[:, 1]
        self.onward = np.array(
            [[index.get((c + i, r + j), index[c, r]) for i, j in _STEPS] for c, r in cells]
        )
        spans = self.places[self.onward] - self.places[:, None]
        self.lengths = np.abs(spans)
        self.samples = self.places[:, None, None] + spans[..., None] * _ALONG
        self.walls = [edge for loop in floor.walls.loops for edge in loop]
        self.walls += [edge for pit in floor.pitfalls for edge in outline(pit)]
        self.walled = self.brushing(self.walls).any(axis=2)

    def brushing(self, edges: Sequence[Edge]) -> Array:
        """For each test of each step."""
        found = np.zeros(self.samples.shape, dtype=bool)
        for edge in edges:
            near = _near(self.places, [edge], self.lengths.max() + _GIRTH)
            found[near] |= _near(self.samples[near], [edge], _GIRTH)
        return found


def _near(places: Array, edges: Sequence[Edge], limit: float) -> Array:
    if not edges:
        return np.zeros(places.shape, dtype=bool)
    ax, ay, bx, by, dx, dy = np.array(edges).T
    turned = (places[..., None] - (ax + 1j * ay)) * (dx - 1j * dy)
    along = np.clip(turned.real, 0, np.hypot(bx - ax, by - ay))
    return np.asarray((np.abs(turned - along) < limit).any(axis=-1))


class Lattice:
    """Fighters are not in anyone's way here, and nobody leaps."""

    def __init__(self, mesh: _Mesh, barriers: Sequence[Shape], hurdles: Sequence[Shape]) -> None:
        self.places, self._onward = mesh.places, mesh.onward
        barring = [edge for each in barriers for edge in outline(each)]
        self._walls = [*mesh.walls, *barring]
        self._hurdles = [edge for each in hurdles for edge in outline(each)]
        barred = mesh.walled | mesh.brushing(barring).any(axis=2)
        over = mesh.brushing(self._hurdles).mean(axis=2) * mesh.lengths
        self._walking = np.where(barred, np.inf, mesh.lengths + _toll(over))
        self._charging = np.where(barred | (over > 0), np.inf, mesh.lengths)
        self.free = ~_near(self.places, [*self._walls, *self._hurdles], _GIRTH)
        """Where a base has room."""

    @lru_cache(maxsize=256)  # noqa: B019
    def walk(self, start: Point, limit: float, charging: bool = False) -> Array:
        """To each place: infinite where there is no room, and perhaps beyond the limit."""
        here = complex(*start)
        near = np.flatnonzero(np.abs(self.places - here) <= limit + SQUARE)
        spans = self.places[near] - here
        first, spans = near[np.abs(spans) <= _FIRST_STEP], spans[np.abs(spans) <= _FIRST_STEP]
        samples = here + spans[:, None] * _ALONG
        over = _near(samples, self._hurdles, _GIRTH).mean(axis=1) * np.abs(spans)
        barred = _near(samples, self._walls, _GIRTH).any(axis=1) | (charging & (over > 0))
        costs = np.full(len(self.places), np.inf)
        costs[first] = np.where(barred, np.inf, np.abs(spans) + _toll(over))
        onward, steps = self._onward[near], (self._charging if charging else self._walking)[near]
        for _ in range(ceil(limit / SQUARE) + 1):
            costs[near] = np.minimum(costs[near], (costs[onward] + steps).min(axis=1))
        return np.where(self.free, costs, np.inf)

    def nearest(self, places: Array) -> Array:
        """The number of the nearest place with room, for each."""
        return np.asarray(np.where(self.free, abs(places[:, None] - self.places), np.inf).argmin(1))

    def best_within(self, values: Array, stride: float) -> Array:
        """For each place, the best of the values within about a stride of it."""
        count = max(1, round(stride / (SQUARE + 0.3)))
        within = self._walking <= stride / count + 0.1
        for _ in range(count):
            values = np.maximum(values, np.where(within, values[self._onward], 0).max(axis=1))
        return values


def _toll(inches_over: Array) -> Array:
    return OBSTACLE_TOLL * inches_over / _BARRICADE_DEPTH


def lattice_for(field: Field) -> Lattice:
    barriers = *field.walls.added, *field.pitfalls[len(field.floor.pitfalls) :]
    return _lattice(field.floor, barriers, tuple([shape for _, shape in field.obstacles]))


@lru_cache(maxsize=16)
def _lattice(floor: Floor, barriers: tuple[Shape, ...], hurdles: tuple[Shape, ...]) -> Lattice:
    return Lattice(_mesh(floor), barriers, hurdles)


_mesh = lru_cache(maxsize=2)(_Mesh)

"""Sight and cover between many places at once, from how far each eye can see in each direction."""

from collections.abc import Sequence
from functools import lru_cache
from math import tau

import numpy as np

from wartable.bots.underhive.lattice import Array, outline, point_of
from wartable.geometry.edges import Edge
from wartable.geometry.plane import Shape, farthest
from wartable.underhive.field import Field
from wartable.underhive.floor import Floor
from wartable.underhive.sight import CLOSE_OBSTACLE, Cover

UNSEEN = Cover.FULL + 1
_RAYS = 512
_ANGLES = np.arange(_RAYS) * tau / _RAYS
_ACROSS, _DOWN = np.cos(_ANGLES).astype(np.float32), np.sin(_ANGLES).astype(np.float32)
_FLANK = 0.85
"""How far out on a base its two side lines are aimed."""
_BY_CLEAR_LINES = np.array([Cover.FULL, Cover.FULL, Cover.PARTIAL, Cover.OPEN])
_USUAL_RADIUS = 0.55
_ENDLESS = np.float32(1000)


class _Blinds:
    """Some things that stop sight. It remembers each eye's view."""

    def __init__(self, edges: Sequence[Edge] = (), screens: Sequence[Shape] = ()) -> None:
        """`screens` are seen over from close by."""
        self._screens = screens
        owners = [-1] * len(edges) + [n for n, each in enumerate(screens) for _ in outline(each)]
        edges = [*edges, *(edge for each in screens for edge in outline(each))]
        self._owners = np.array(owners, dtype=int)
        self._edges = np.array(edges, dtype=np.float32).reshape(-1, 6)
        self._views: dict[complex, Array] = {}

    def depths(self, eyes: Array) -> Array:
        views = self._views
        return np.array([views[e] if e in views else self._view(e) for e in eyes.tolist()])

    def _view(self, eye: complex) -> Array:
        ax, ay, bx, by = (self._edges[:, :4] - np.array([eye.real, eye.imag] * 2, "f4")).T
        turn = ax * by - ay * bx
        close = CLOSE_OBSTACLE + _USUAL_RADIUS
        counts = np.array([*(farthest(point_of(eye), e) > close for e in self._screens), True])
        facing = (turn > 0) & counts[self._owners]
        ax, ay, bx, by, turn = (each[facing, None] for each in (ax, ay, bx, by, turn))
        after, before = ax * _DOWN - ay * _ACROSS, _ACROSS * by - _DOWN * bx
        nearness = ((after >= 0) & (before >= 0)) * (after + before) / turn
        self._views[eye] = view = 1 / nearness.max(axis=0, initial=1 / _ENDLESS)
        return np.asarray(view)


class Sightlines:
    """Fighters give no cover here, and nobody sees into smoke."""

    def __init__(self, walls: _Blinds, doors: _Blinds, screens: _Blinds) -> None:
        self._walls, self._doors, self._screens = walls, doors, screens

    def from_(self, eyes: Array) -> "View":
        depths = np.minimum(self._walls.depths(eyes), self._doors.depths(eyes))
        return View(eyes, depths, np.minimum(depths, self._screens.depths(eyes)))


class View:
    """Each answer has a row for each eye and a column for each target."""

    def __init__(self, eyes: Array, depths: Array, unscreened: Array) -> None:
        self._eyes = eyes[:, None]
        self._depths, self._unscreened = depths.ravel(), unscreened.ravel()
        self._rows = np.arange(len(eyes))[:, None] * _RAYS

    def sees(self, points: Array) -> Array:
        spans = points - self._eyes
        return np.asarray(self._depths[self._rays(np.angle(spans))] > np.abs(spans))

    def room(self, ways: Array) -> Array:
        """How far it is to a wall, by the angle in radians."""
        return np.asarray(self._depths[self._rays(ways)])

    def cover(self, targets: Array, radii: Array | float) -> Array:
        """`UNSEEN`, where there is no line of sight."""
        spans = targets - self._eyes
        apart, way = np.maximum(np.abs(spans), radii), np.angle(spans)
        aside = _FLANK * radii / apart
        rays, front = self._rays(np.array([way - aside, way, way + aside])), apart - radii / 2
        covers = _BY_CLEAR_LINES[(self._unscreened[rays] > front).sum(axis=0)]
        return np.where((self._depths[rays] > front).any(axis=0), covers, UNSEEN)

    def _rays(self, ways: Array) -> Array:
        return np.asarray(self._rows + np.rint(ways * (_RAYS / tau)).astype(int) % _RAYS)


def sightlines_for(field: Field) -> Sightlines:
    screens = tuple([shape for _, shape in field.obstacles])
    return _sightlines(field.floor, (*field.walls.added, *field.clouds), screens)


@lru_cache(maxsize=16)
def _sightlines(floor: Floor, shut: tuple[Shape, ...], screens: tuple[Shape, ...]) -> Sightlines:
    doors = _Blinds([edge for each in shut for edge in outline(each)])
    return Sightlines(_walls(floor), doors, _screens(screens))


@lru_cache(maxsize=2)
def _walls(floor: Floor) -> _Blinds:
    return _Blinds([edge for loop in floor.walls.loops for edge in loop])


@lru_cache(maxsize=2)
def _screens(shapes: tuple[Shape, ...]) -> _Blinds:
    return _Blinds(screens=shapes)

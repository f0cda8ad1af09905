"""A rectangular table with solid obstacles on it."""

from functools import lru_cache

import numpy as np

from wartable.geometry.massed.bases import (
    Flags,
    Numbers,
    Places,
    left_of,
    norms,
    places_of,
    segment_distances,
)
from wartable.geometry.plane import Polygon, sides


class Field:
    """Its top left corner is the origin."""

    def __init__(self, width: float, height: float, solids: tuple[Polygon, ...]) -> None:
        self.width, self.height = width, height
        self.solids = tuple(map(_clockwise, solids))
        edges = [(a, b) for each in self.solids for a, b in sides(each) if a != b]
        self.tails = places_of(a for a, _ in edges)
        self.heads = places_of(b for _, b in edges)
        along = self.heads - self.tails
        self.outward: Places = left_of(along) / norms(along)[:, None]
        owners = [n for n, each in enumerate(self.solids) for a, b in sides(each) if a != b]
        self._owners = np.array(owners, dtype=np.intp)
        spans = [(*places_of(e).min(axis=0), *places_of(e).max(axis=0)) for e in self.solids]
        self._boxes = np.array(spans).reshape(-1, 2, 2)

    def around(self, places: Places, reach: float) -> "Field":
        """The same table, without the obstacles that are plainly out of reach of some places."""
        low, high = places.min(axis=0) - reach, places.max(axis=0) + reach
        near = ((self._boxes[:, 0] <= high) & (self._boxes[:, 1] >= low)).all(axis=1)
        return self if near.all() else _part(self, tuple(np.nonzero(near)[0].tolist()))

    def to_edge(self, places: Places) -> Numbers:
        """From each place to the nearest table edge; negative off the table."""
        x, y = places[:, 0], places[:, 1]
        return np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y))

    def to_solids(self, places: Places) -> Numbers:
        """From each place to the nearest obstacle; 0 inside one."""
        if not self.solids:
            return np.full(len(places), np.inf)
        return _distances(places, self.tails, self.heads)

    def overlaps(self, places: Places, radii: Numbers) -> Flags:
        """Whether each of some discs is on an obstacle."""
        found = np.zeros(len(places), dtype=bool)
        if not self.solids:
            return found
        (left, top), (right, bottom) = self._boxes.transpose(1, 2, 0)
        x, y, reach = places[:, :1], places[:, 1:], radii[:, None]
        near = (x + reach > left) & (x - reach < right) & (y + reach > top) & (y - reach < bottom)
        if (close := near.any(axis=1)).any():
            edges = near.any(axis=0)[self._owners]
            away = _distances(places[close], self.tails[edges], self.heads[edges])
            found[close] = away < radii[close]
        return found


def _distances(places: Places, tails: Places, heads: Places) -> Numbers:
    """What is inside is found by winding number, so that obstacles may overlap."""
    least = segment_distances(places, tails, heads).min(axis=0, initial=np.inf)
    x, y = places[:, 0, None], places[:, 1, None]
    (ax, ay), (bx, by) = tails.T, heads.T
    side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    down, up = (ay <= y) & (y < by) & (side > 0), (by <= y) & (y < ay) & (side < 0)
    return np.where(down.sum(axis=1) != up.sum(axis=1), 0.0, least)


@lru_cache(maxsize=16)
def field_of(width: float, height: float, solids: tuple[Polygon, ...]) -> Field:
    return Field(width, height, solids)


@lru_cache(maxsize=256)
def _part(field: Field, solids: tuple[int, ...]) -> Field:
    return Field(field.width, field.height, tuple([field.solids[each] for each in solids]))


def _clockwise(polygon: Polygon) -> Polygon:
    area = sum(a.x * b.y - b.x * a.y for a, b in sides(polygon))
    return polygon if area > 0 else polygon[::-1]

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
        least = segment_distances(places, self.tails, self.heads).min(axis=0, initial=np.inf)
        return np.where(self._inside(places), 0.0, least)

    def _inside(self, places: Places) -> Flags:
        """By winding number, so that obstacles may overlap."""
        x, y = places[:, 0, None], places[:, 1, None]
        (ax, ay), (bx, by) = self.tails.T, self.heads.T
        side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        down, up = (ay <= y) & (y < by) & (side > 0), (by <= y) & (y < ay) & (side < 0)
        inside: Flags = down.sum(axis=1) != up.sum(axis=1)
        return inside


@lru_cache(maxsize=16)
def field_of(width: float, height: float, solids: tuple[Polygon, ...]) -> Field:
    return Field(width, height, solids)


@lru_cache(maxsize=256)
def _part(field: Field, solids: tuple[int, ...]) -> Field:
    return Field(field.width, field.height, tuple([field.solids[each] for each in solids]))


def _clockwise(polygon: Polygon) -> Polygon:
    area = sum(a.x * b.y - b.x * a.y for a, b in sides(polygon))
    return polygon if area > 0 else polygon[::-1]

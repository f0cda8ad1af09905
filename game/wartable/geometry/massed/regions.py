"""Polygons that bases may be in, or near."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wartable.geometry.massed.bases import Numbers, Places, places_of, segment_distances
from wartable.geometry.plane import Polygon, sides


class Regions:
    """Several polygons, with all their sides in one list."""

    def __init__(self, polygons: Sequence[Polygon]) -> None:
        edges = [side for each in polygons for side in sides(each)]
        sizes = np.array([len(each) for each in polygons], dtype=np.intp)
        self.count = len(polygons)
        self.tails, self.heads = places_of(a for a, _ in edges), places_of(b for _, b in edges)
        self.owners = np.repeat(np.arange(self.count), sizes)
        """The polygon of each side."""
        self._firsts = np.cumsum(sizes) - sizes

    def clearances(self, places: Places) -> Numbers:
        """A row for each place, with its distance from each outline: negative inside it."""
        if not self.count:
            return np.empty((len(places), 0))
        away = segment_distances(places, self.tails, self.heads)
        least = np.minimum.reduceat(away, self._firsts)
        x, y = places[:, 0], places[:, 1]
        (ax, ay), (bx, by) = self.tails.T[..., None], self.heads.T[..., None]
        left = ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) == (by > ay)
        inside = np.logical_xor.reduceat(((ay > y) != (by > y)) & left, self._firsts)
        return np.where(inside, -least, least).T


@lru_cache(maxsize=256)
def _region(polygon: Polygon) -> Regions:
    return Regions([polygon])


def clearances(polygon: Polygon, places: Places) -> Numbers:
    """From each place to the outline: negative inside it."""
    return _region(polygon).clearances(places)[:, 0]

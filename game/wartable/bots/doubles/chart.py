"""A layout in outline: a point in every square inch, and roughly what each can see."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wartable.doubles.ground.terrain import Terrain
from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.geometry.massed.bases import Indexes, Numbers, Places, bases_at, compass, crossings
from wartable.geometry.massed.regions import clearances
from wartable.geometry.plane import Polygon

POINTS: Places = np.mgrid[0.5:WIDTH, 0.5:HEIGHT].reshape(2, -1).T
PAST_A_WALL = 0.5
"""How much of a unit is taken to see round a wall that stands between the two middles."""
_TOE = 0.8
"""A unit whose middle is this near to an area has a model in it."""
_STEPS = compass(4)


def cells(places: Places) -> Indexes:
    """The nearest of `POINTS` to each."""
    x, y = np.clip(places, 0, (WIDTH - 0.5, HEIGHT - 0.5)).astype(np.intp).T
    found: Indexes = x * int(HEIGHT) + y
    return found


class Chart:
    """Arrays have a row for each of `POINTS`."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, points = terrain, bases_at(POINTS, 0.0)
        self.area_gaps = terrain.area_gaps(points)
        self.objective_gaps = terrain.objective_gaps(points, self.area_gaps)
        self.room = np.minimum(
            terrain.walls.clearances(POINTS).min(axis=1, initial=np.inf),
            terrain.footing.to_edge(POINTS),
        )
        """The radius of the largest base that could stand there."""
        self._views: dict[int, NDArray[np.float16]] = {}

    def view(self, place: Places) -> Numbers:
        """How well a unit there and a unit at each point see each other, from 0 to 1."""
        cell = int(cells(place[None])[0])
        if cell not in self._views:
            self._views[cell] = self._view(cell).astype(np.float16)
        return self._views[cell].astype(float)

    def view_after(self, place: Places, move: float) -> Numbers:
        """The same, for a unit that may move first."""
        ends = np.round((place + move * _STEPS) / 3) * 3
        moved: Numbers = np.mean([self.view(each) for each in ends], axis=0)
        return np.maximum(self.view(place), np.minimum(1.0, 1.6 * moved))

    def _view(self, cell: int) -> Numbers:
        terrain, eyes = self.terrain, np.broadcast_to(POINTS[cell], POINTS.shape)
        outlines, walls = terrain.outlines, terrain.walls
        areas = terrain.outline_areas[outlines.owners]
        counted = terrain.obscuring[areas] & (self.area_gaps[cell, areas] > _TOE)
        cut = crossings(eyes, POINTS, outlines.tails[counted], outlines.heads[counted])
        seen = ~(cut & (self.area_gaps[:, areas[counted]] > _TOE)).any(axis=1)
        view, solid = seen.astype(float), terrain.solid[walls.owners]
        walled = crossings(eyes[seen], POINTS[seen], walls.tails[solid], walls.heads[solid])
        view[seen] = np.where(walled.any(axis=1), PAST_A_WALL, 1.0)
        return view


chart_of = lru_cache(maxsize=4)(Chart)


@lru_cache(maxsize=16)
def outside(region: Polygon) -> Numbers:
    """How far outside a zone or a territory each point is: negative inside it."""
    return clearances(region, POINTS)

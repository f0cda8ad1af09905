"""Roughly how far it is to somewhere round the obstacles, from anywhere. It is for planning."""

from functools import lru_cache
from math import ceil, hypot

import numpy as np

from wartable.geometry.massed.bases import Numbers, Places, norms
from wartable.geometry.massed.field import Field

_STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
_BARRED = 12.0
"""The cost of an inch where there is no room: high, but it leaves some way from everywhere."""


def distances(field: Field, radius: float, goal: Places, places: Places) -> Numbers:
    if not field.solids:
        return norms(places - goal)
    size = np.array(_grid(field).shape[:2])
    x, y = np.clip(np.round(goal).astype(int), 0, size - 1).tolist()
    flood = _flood(field, ceil(radius * 4) / 4, x, y)
    cells = np.clip(np.floor(places).astype(int)[:, None] + _CORNERS, 0, size - 1)
    found: Numbers = (flood[cells[..., 0], cells[..., 1]] + norms(cells - places[:, None])).min(
        axis=1
    )
    return found


@lru_cache(maxsize=16)
def _grid(field: Field) -> Places:
    """A point at every inch."""
    return np.mgrid[: field.width + 1, : field.height + 1].transpose(1, 2, 0).astype(float)


@lru_cache(maxsize=64)
def _going(field: Field, radius: float) -> Numbers:
    places = _grid(field).reshape(-1, 2)
    barred = field.overlaps(places, np.full(len(places), radius)) | (field.to_edge(places) < radius)
    return np.where(barred, _BARRED, 1.0).reshape(_grid(field).shape[:2])


@lru_cache(maxsize=256)
def _flood(field: Field, radius: float, x: int, y: int) -> Numbers:
    going = _going(field, radius)
    width, height = going.shape
    padded = np.full((width + 2, height + 2), np.inf)
    flood = padded[1:-1, 1:-1]
    flood[x, y] = 0
    ways = [
        (padded[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + height], going * hypot(dx, dy))
        for dx, dy in _STEPS
    ]
    while True:
        before = flood.copy()
        for neighbours, costs in ways:
            np.minimum(flood, neighbours + costs, out=flood)
        if np.array_equal(before, flood):
            return before

"""The ground that a unit's bases could cover, worked out on a grid. It is for drawing only."""

from itertools import product
from math import ceil, gcd, hypot, inf

import numpy as np

from wartable.geometry.massed.bases import (
    NO_BASES,
    Numbers,
    Places,
    apart,
    bases_at,
    joined,
    least_gaps,
)
from wartable.geometry.massed.march import March

_FINEST = 0.25
_MOST_CELLS = 90
_STRIDES = [(x, y) for x, y in product(range(-2, 3), repeat=2) if gcd(x, y) == 1]
_GRID_ERROR = 1.03
"""How much longer than a straight line a way along `_STRIDES` can be."""

_Edge = tuple[tuple[int, int], tuple[int, int]]


def reach_of(march: March) -> list[Places]:
    """Outlines, of which those that lie inside another are holes."""
    radius, starts = float(march.radii.min()), march.starts
    margin = march.allowance + radius + 1
    low, high = starts.min(axis=0) - margin, starts.max(axis=0) + margin
    cell = max(_FINEST, float((high - low).max()) / _MOST_CELLS)
    grid = np.mgrid[low[0] : high[0] + cell : cell, low[1] : high[1] + cell : cell]
    places, size = grid.reshape(2, -1).T, grid.shape[1:]
    straight = apart(places, starts).min(axis=1).reshape(size)
    near, room = straight <= march.allowance + cell, np.full(size, -inf)
    room[near] = _room(march, places[near.ravel()], radius)
    walked = _walked(straight, np.where(room >= -cell / 2, 0, inf), cell)
    walked = np.where(walked <= straight * _GRID_ERROR + cell / 2, straight, walked)
    room[near] = np.minimum(room[near], _footing(march, places[near.ravel()], radius))
    outside = np.maximum(walked - march.allowance, -room)
    covered = _spread(np.where(outside <= cell / 2, outside, inf), radius + 1.5 * cell, cell)
    return [low + each * cell for each in _contours(np.minimum(covered - radius, 2 * cell))]


def ground_of(march: March) -> list[Places]:
    """Likewise for a unit that is being set up: its region, less what is too near the enemy."""
    radius, cell, field = float(march.radii.min()), _FINEST, march.field
    grid = np.mgrid[0 : field.width + cell : cell, 0 : field.height + cell : cell]
    places = grid.reshape(2, -1).T
    open_ = field.to_edge(places) >= radius - cell / 2
    if march.region:
        open_[open_] = march.region(bases_at(places[open_], max(0, radius - cell / 2)))
    open_[open_] = least_gaps(bases_at(places[open_], radius), march.shunned) > march.berth
    middles = np.where(open_, 0, inf).reshape(grid.shape[1:])
    covered = _spread(middles, radius + 1.5 * cell, cell)
    return [each * cell for each in _contours(np.minimum(covered - radius, 2 * cell))]


def _footing(march: March, places: Places, radius: float) -> Numbers:
    """How clear a base would be of what it may cross but not end on, and of barred ground."""
    bases, room = bases_at(places, radius), np.full(len(places), inf)
    if march.crowd is not None:
        near = least_gaps(march.crowd, march.bases) <= march.allowance + 1
        room = least_gaps(bases, march.crowd[near])
    if march.footing:
        walls = march.footing.around(march.starts, march.allowance + radius + 1)
        room = np.minimum(room, walls.to_solids(places) - radius)
    return np.where(march.region(bases), room, -inf) if march.region else room


def _room(march: March, places: Places, radius: float) -> Numbers:
    """How clear of everything a base would be at each place."""
    things = joined([march.barriers, NO_BASES if march.gates is None else march.gates])
    things = things[least_gaps(things, march.bases) <= march.allowance + 1]
    ground = np.minimum(march.field.to_edge(places), march.field.to_solids(places)) - radius
    return np.minimum(ground, least_gaps(bases_at(places, radius), things))


def _walked(straight: Numbers, barred: Numbers, cell: float) -> Numbers:
    walked = np.where(straight <= 1.5 * cell, straight, inf)
    while True:
        further = np.minimum(walked, _stepped(walked, _STRIDES, cell) + barred)
        if np.array_equal(further, walked):
            return walked
        walked = further


def _spread(field: Numbers, distance: float, cell: float) -> Numbers:
    most = ceil(distance / cell)
    steps = product(range(-most, most + 1), range(-most, most + 1))
    return _stepped(field, [each for each in steps if hypot(*each) * cell <= distance], cell)


def _stepped(field: Numbers, steps: list[tuple[int, int]], cell: float) -> Numbers:
    """For each cell, the least of a neighbour's value and the length of the step from it."""
    most, (width, height) = max(x for x, _ in steps), field.shape
    padded, least = np.pad(field, most, constant_values=inf), np.full(field.shape, inf)
    for x, y in steps:
        there = padded[most + x : most + x + width, most + y : most + y + height]
        np.minimum(least, there + hypot(x, y) * cell, out=least)
    return least


def _contours(field: Numbers) -> list[Places]:
    """The closed lines along which it is 0, in cells, by marching squares."""
    field = np.pad(field, 1, constant_values=1)
    inside = (field < 0).astype(int)
    corners_in = inside[:-1, :-1] + inside[1:, :-1] + inside[1:, 1:] + inside[:-1, 1:]
    following: dict[_Edge, _Edge] = {}
    for x, y in np.argwhere(corners_in % 4 > 0).tolist():
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        sides = zip(corners, (*corners[1:], corners[0]), strict=True)
        crossed = [(a, b) for a, b in sides if inside[a] != inside[b]]
        for (a, b), (c, d) in zip(crossed, (*crossed[1:], crossed[0]), strict=True):
            if inside[a]:
                following[a, b] = d, c
    rings = []
    while following:
        edge, ring = next(iter(following)), []
        while edge in following:
            a, b = edge
            share = field[a] / (field[a] - field[b])
            ring.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
            edge = following.pop(edge)
        line = np.array(ring) - 1
        rings.append((np.roll(line, 1, axis=0) + 2 * line + np.roll(line, -1, axis=0)) / 4)
    return rings

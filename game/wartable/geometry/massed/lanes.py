"""Shortest paths for bases of one size, round obstacles and other bases.

A path bends at the corners of a 16-sided figure drawn round whatever it avoids. So it is never
too short, and a bend is at most 2% too long. A base in contact may slide round to the next corner.
"""

from functools import cached_property
from heapq import heapify, heappop, heappush
from math import cos, inf, pi, sin
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    apart,
    bases_at,
    compass,
    crossings,
    joined,
    norms,
    segment_distances,
)
from wartable.geometry.massed.field import Field

_SIDES = 16
_DIRECTIONS = compass(_SIDES)
_GRAZE = sin(pi / _SIDES) + 1e-3
_AS_GOOD = 1.02
_CHORD = 0.988
"""How far in a step cuts that runs between a corner and a place in contact beside it."""


class _Corners(NamedTuple):
    places: Places
    outward: Places
    sides: Numbers
    """The length of the figure's sides at each."""


class _Spread(NamedTuple):
    """How far each corner is from one start, and the corner before it (-1 for none)."""

    lengths: Numbers
    before: list[int]


class Lanes:
    """It knows only what lies within `reach` of a start."""

    def __init__(
        self, field: Field, radius: float, barriers: Bases, starts: Places, reach: float
    ) -> None:
        within = reach + radius + SLACK
        field = field.around(starts, within)
        self._field, self._radius, self._starts, self._reach = field, radius, starts, reach
        to_edges = segment_distances(starts, field.tails, field.heads)
        near = to_edges.min(axis=1, initial=inf) <= within
        shift = field.outward[near] * (radius - 2 * SLACK)
        self._tails, self._heads = field.tails[near] + shift, field.heads[near] + shift
        discs = joined([barriers, bases_at(field.tails[near], 0.0)])
        self._discs = discs[apart(discs, starts).min(axis=1) - discs[:, 2] <= within]
        self._keep = self._discs[:, 2] + radius - 2 * SLACK
        self._spreads: dict[int, _Spread] = {}

    def lengths(self, movers: Indexes, ends: Places, limit: float | None = None) -> Numbers:
        """From each mover's start to its end: infinite where no path is as short as `limit`."""
        return self._paths(movers, ends, self._reach if limit is None else limit)[0]

    def path(self, mover: int, end: Places, limit: float | None = None) -> Places | None:
        """The start, each bend and the end."""
        limit = self._reach if limit is None else limit
        lengths, last = self._paths(np.array([mover]), end[None], limit)
        if lengths[0] == inf:
            return None
        points, corner = [end], int(last[0])
        while corner >= 0:
            points.append(self._corners.places[corner])
            corner = self._spreads[mover].before[corner]
        return np.array([self._starts[mover], *points[::-1]])

    def beeline(self, mover: int, goals: Places) -> Places | None:
        """A goal that lies straight ahead, if no way to another could be much shorter."""
        lengths = norms(goals - self._starts[mover])
        (near,) = np.nonzero(lengths <= lengths.min(initial=inf) * _AS_GOOD)
        near = near[self._clear(np.tile(self._starts[mover], (len(near), 1)), goals[near])]
        return goals[near[lengths[near].argmin()]] if len(near) else None

    def _paths(self, movers: Indexes, ends: Places, limit: float) -> tuple[Numbers, Indexes]:
        starts, limit = self._starts[movers], limit + SLACK
        lengths, last = norms(ends - starts), np.full(len(ends), -1)
        lengths[lengths > limit] = inf
        (near,) = np.nonzero(lengths < inf)
        bent = near[~self._clear(starts[near], ends[near])]
        lengths[bent] = inf
        if len(bent) and len(self._corners.places):
            so_far = np.array([self._spread(each).lengths for each in movers[bent].tolist()])
            legs, grazing = self._legs(ends[bent])
            totals = so_far + legs
            rows, corners = np.nonzero(grazing & (totals <= limit) & (totals < inf))
            clear = self._joins(corners, ends[bent[rows]])
            usable = np.full(totals.shape, inf)
            usable[rows[clear], corners[clear]] = totals[rows[clear], corners[clear]]
            lengths[bent], last[bent] = usable.min(axis=1), usable.argmin(axis=1)
        return lengths, last

    def _joins(self, corners: Indexes, places: Places) -> Flags:
        """Whether there is a clear leg between each corner and a start or an end."""
        bends = self._corners.places[corners]
        sliding = norms(bends - places) <= self._corners.sides[corners]
        return self._clear(bends, places, sliding)

    def _clear(self, starts: Places, ends: Places, sliding: Flags | None = None) -> Flags:
        discs, step = self._discs, ends - starts
        length = norms(step)
        ahead = np.where(length[:, None] > 0, step, (1, 0)) / np.where(length, length, 1)[:, None]
        aside = np.multiply.outer(ahead[:, 1], discs[:, 0])
        aside -= np.multiply.outer(ahead[:, 0], discs[:, 1])
        aside -= (ahead[:, 1] * starts[:, 0] - ahead[:, 0] * starts[:, 1])[:, None]
        # Only a disc that the endless line runs through needs a closer look.
        legs, met = np.nonzero(np.abs(aside, out=aside) < self._keep)
        along = ((discs[met, :2] - starts[legs]) * ahead[legs]).sum(axis=1)
        beyond = along - along.clip(0, length[legs])
        keep = self._keep[met]
        if sliding is not None:
            on_end = norms(discs[met, :2] - ends[legs]) < keep
            keep = np.where(sliding[legs] & ~on_end, keep * _CHORD, keep)
        clear = np.ones(len(starts), dtype=bool)
        clear[legs[aside[legs, met] ** 2 + beyond**2 < keep**2]] = False
        if len(self._tails):
            walls = crossings(starts[clear], ends[clear], self._tails, self._heads)
            clear[clear.copy()] = ~walls.any(axis=1)
        return clear

    def _legs(self, places: Places) -> tuple[Numbers, Flags]:
        """From each place to each corner, and whether a shortest path could run that way."""
        corners = self._corners
        dx = corners.places[:, 0] - places[:, 0, None]
        dy = corners.places[:, 1] - places[:, 1, None]
        lengths = np.sqrt(dx * dx + dy * dy)
        slant = np.abs(dx * corners.outward[:, 0] + dy * corners.outward[:, 1])
        return lengths, (slant <= _GRAZE * lengths) | (lengths <= corners.sides)

    @cached_property
    def _corners(self) -> _Corners:
        discs, radius = self._discs, self._radius
        spans = np.repeat((discs[:, 2] + radius) / cos(pi / _SIDES), _SIDES)
        outward = np.tile(_DIRECTIONS, (len(discs), 1))
        places = np.repeat(discs[:, :2], _SIDES, axis=0) + outward * spans[:, None]
        # Most corners in a block of models lie in a neighbour, so only neighbours are tried.
        ones, twos = np.nonzero(apart(discs, discs) < spans[::_SIDES, None] + self._keep)
        offsets = places.reshape(-1, _SIDES, 2)[ones] - discs[twos, None, :2]
        pairs, sides = np.nonzero(norms(offsets) < self._keep[twos, None])
        free = np.ones(len(places), dtype=bool)
        free[ones[pairs] * _SIDES + sides] = False
        (kept,) = np.nonzero(free)
        kept = kept[apart(places[kept], self._starts).min(axis=1) <= self._reach]
        room = np.minimum(self._field.to_edge(places[kept]), self._field.to_solids(places[kept]))
        kept = kept[room >= radius - SLACK]
        return _Corners(places[kept], outward[kept], spans[kept] * 2 * _GRAZE)

    @cached_property
    def _links(self) -> list[list[tuple[int, float]]]:
        places = self._corners.places
        lengths, grazing = self._legs(places)
        ones, twos = np.nonzero(np.triu(grazing & grazing.T & (lengths <= self._reach), 1))
        clear = self._clear(places[ones], places[twos])
        ones, twos = ones[clear], twos[clear]
        links: list[list[tuple[int, float]]] = [[] for _ in places]
        found = zip(ones.tolist(), twos.tolist(), lengths[ones, twos].tolist(), strict=True)
        for one, two, length in found:
            links[one].append((two, length))
            links[two].append((one, length))
        return links

    def _spread(self, mover: int) -> _Spread:
        if mover in self._spreads:
            return self._spreads[mover]
        places, links, start = self._corners.places, self._links, self._starts[mover][None]
        legs, grazing = self._legs(start)
        (first,) = np.nonzero(grazing[0] & (legs[0] <= self._reach))
        first = first[self._joins(first, np.repeat(start, len(first), axis=0))]
        lengths, before = [inf] * len(places), [-1] * len(places)
        queue = [(float(legs[0, each]), each, -1) for each in first.tolist()]
        heapify(queue)
        while queue:
            length, corner, parent = heappop(queue)
            if lengths[corner] == inf:
                lengths[corner], before[corner] = length, parent
                for other, step in links[corner]:
                    if lengths[other] == inf and length + step <= self._reach:
                        heappush(queue, (length + step, other, corner))
        self._spreads[mover] = _Spread(np.array(lengths), before)
        return self._spreads[mover]


def along(path: Places, distance: float) -> Places:
    """The place so far down a path, or its end."""
    marks = np.concatenate([[0.0], np.cumsum(norms(np.diff(path, axis=0)))])
    return np.array([np.interp(distance, marks, path[:, axis]) for axis in (0, 1)])

"""Sight between bases, from above: any one clear line from base to base will do."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import (
    Bases,
    Flags,
    Indexes,
    Places,
    apart,
    bases_at,
    compass,
    crossings,
    joined,
    left_of,
    norms,
    places_of,
    rings,
)
from wartable.geometry.plane import Polygon

_AROUND = compass(32)
_HAIR = 1e-4
"""How widely a line must miss a corner. It closes the seams between things that touch."""


class Screen(NamedTuple):
    """Something that blocks sight."""

    corners: Places
    convex: bool


class _Sides(NamedTuple):
    tails: Places
    heads: Places
    lasts: Places
    """The corner before each tail."""


def screen_of(polygon: Polygon) -> Screen:
    corners = places_of(polygon)
    return Screen(corners, len(_hull(corners)) == len(corners))


def outline(bases: Bases) -> Screen:
    """The convex outline of a unit, to within half a percent of a base's radius."""
    reach = bases[:, :2] @ _AROUND.T + bases[:, 2, None]
    outer = bases[np.unique(reach.argmax(axis=0))]
    return Screen(_hull(rings(outer, 0.0, _AROUND)), True)


def who_sees(eyes: Bases, targets: Bases, wanted: Flags, screens: Sequence[Screen]) -> Flags:
    """Whether each eye sees a target of those that its row of `wanted` marks."""
    seeing = np.zeros(len(eyes), dtype=bool)
    rows, columns = np.nonzero(wanted)
    screens = _between(eyes, targets, screens) if len(rows) and screens else []
    if not screens:
        seeing[rows] = True
        return seeing
    tails = np.concatenate([each.corners for each in screens])
    firsts, sizes = _firsts(screens), [len(each.corners) for each in screens]
    first, size = np.repeat(firsts, sizes), np.repeat(sizes, sizes)
    around = np.arange(len(tails)) - first
    sides = _Sides(tails, tails[first + (around + 1) % size], tails[first + (around - 1) % size])
    # Most eyes see the target that is nearest, and then need try no other.
    nearest = np.where(wanted, apart(eyes, targets), np.inf).argmin(axis=1)[rows] == columns
    for batch in (nearest, ~nearest):
        (pairs,) = np.nonzero(batch & ~seeing[rows])
        if not len(pairs):
            continue
        ones, twos = eyes[rows[pairs]], targets[columns[pairs]]
        seen, hidden = _by_flanks(ones, twos, screens, sides)
        seeing[rows[pairs[seen]]] = True
        for pair in np.nonzero(~seen & ~hidden)[0].tolist():
            eye = rows[pairs[pair]]
            seeing[eye] = seeing[eye] or _glimpses(ones[pair], twos[pair], sides)
    return seeing


def _by_flanks(
    ones: Bases, twos: Bases, screens: Sequence[Screen], sides: _Sides
) -> tuple[Flags, Flags]:
    """Which pairs have a clear outer tangent, and which have one convex screen across both."""
    firsts = _firsts(screens)
    ahead = twos[:, :2] - ones[:, :2]
    length = np.maximum(norms(ahead), 1e-9)[:, None]
    ahead, lean = ahead / length, np.clip((ones[:, 2:] - twos[:, 2:]) / length, -1, 1)
    seen = np.zeros(len(ones), dtype=bool)
    hidden = np.tile([each.convex for each in screens], (len(ones), 1))
    for side in (-1, 1):
        aside = ahead * lean + left_of(ahead) * side * np.sqrt(1 - lean**2)
        starts, ends = ones[:, :2] + aside * ones[:, 2:], twos[:, :2] + aside * twos[:, 2:]
        met = np.logical_or.reduceat(crossings(starts, ends, *sides[:2]), firsts, axis=1)
        seen |= ~met.any(axis=1)
        hidden &= met
    return seen, np.logical_or.reduce(hidden, axis=1)


def _between(eyes: Bases, targets: Bases, screens: Sequence[Screen]) -> list[Screen]:
    """Those that might be in the way."""
    both = joined([eyes, targets])
    ahead = targets[:, :2].mean(axis=0) - eyes[:, :2].mean(axis=0) + 1e-9
    axes = np.stack([ahead, left_of(ahead)], axis=1) / norms(ahead)
    spans = both[:, :2] @ axes
    low, high = (spans - both[:, 2:]).min(axis=0), (spans + both[:, 2:]).max(axis=0)
    corners, firsts = np.concatenate([each.corners for each in screens]) @ axes, _firsts(screens)
    least, most = np.minimum.reduceat(corners, firsts), np.maximum.reduceat(corners, firsts)
    return [*compress(screens, ((least <= high) & (most >= low)).all(axis=1).tolist())]


def _firsts(screens: Sequence[Screen]) -> Indexes:
    """Where each one's corners begin, when all are listed together."""
    return np.cumsum([0, *(len(each.corners) for each in screens[:-1])])


def _glimpses(eye: Bases, target: Bases, sides: _Sides) -> bool:
    """If any line is clear, so is one that just touches two of the bases and corners."""
    tails, heads, corners = _in_corridor(eye, target, sides)
    pegs = joined([eye[None], target[None], bases_at(corners, _HAIR)])
    pegs[:2, 2] -= _HAIR
    one, two = np.triu_indices(len(pegs), 1)
    span = pegs[two, :2] - pegs[one, :2]
    length = np.maximum(norms(span), 1e-9)
    ahead, starts, ends = span / length[:, None], [], []
    for across in (1, -1):
        lean = ((pegs[one, 2] - across * pegs[two, 2]) / length)[:, None]
        for side in (1, -1):
            normal = ahead * lean + left_of(ahead) * side * np.sqrt(np.maximum(1 - lean**2, 0))
            level = (normal * pegs[one, :2]).sum(axis=1) + pegs[one, 2]
            off_eye, off_target = level - normal @ eye[:2], level - normal @ target[:2]
            usable = (np.abs(off_eye) <= eye[2]) & (np.abs(off_target) <= target[2])
            usable &= np.abs(lean[:, 0]) <= 1
            starts.append((eye[:2] + normal * off_eye[:, None])[usable])
            ends.append((target[:2] + normal * off_target[:, None])[usable])
    met = crossings(np.concatenate(starts), np.concatenate(ends), tails, heads)
    return not met.any(axis=1).all()


def _in_corridor(eye: Bases, target: Bases, sides: _Sides) -> tuple[Places, Places, Places]:
    """The sides that a line between two bases might meet, and the corners that it might graze."""
    ahead, width = target[:2] - eye[:2] + 1e-9, max(eye[2], target[2]) + _HAIR
    length = float(norms(ahead))
    axes = np.stack([ahead, left_of(ahead)], axis=1) / length
    tails, heads, lasts = (np.array(sides) - eye[:2]) @ axes
    low, high = np.minimum(tails, heads), np.maximum(tails, heads)
    inside = ((low <= (length + width, width)) & (high >= -width)).all(axis=1)
    # A line cannot graze a corner whose two sides both run across it the same way.
    legs, slant = np.array([tails - lasts, heads - tails]), (eye[2] + target[2]) / length
    across = np.sign(legs[..., 1]) * (np.abs(legs[..., 1]) > slant * norms(legs))
    grazed = inside & (across[0] * across[1] <= 0) & (np.abs(tails[:, 1]) <= width)
    return sides.tails[inside], sides.heads[inside], sides.tails[grazed]


def _hull(places: Places) -> Places:
    """By Andrew's monotone chain."""
    points, halves = sorted(map(tuple, places.tolist())), []
    for run in (points, points[::-1]):
        half: list[tuple[float, ...]] = []
        for x, y in run:
            while len(half) > 1:
                (ax, ay), (bx, by) = half[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-9:
                    break
                half.pop()
            half.append((x, y))
        halves += half[:-1]
    return places_of(halves)

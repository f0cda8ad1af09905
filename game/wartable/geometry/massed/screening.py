"""Sight between bases, from above: any one clear line from base to base will do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import (
    Bases,
    Flags,
    Places,
    bases_at,
    compass,
    crossings,
    joined,
    left_of,
    norms,
    places_of,
    rings,
    segment_distances,
)
from wartable.geometry.plane import Polygon

_AROUND = compass(32)
_HAIR = 1e-4
"""How widely a line must miss a corner. It closes the seams between things that touch."""


class Screen(NamedTuple):
    """Something that blocks sight."""

    corners: Places
    convex: bool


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
    screens = _between(eyes, targets, screens) if len(rows) else []
    if not screens:
        seeing[rows] = True
        return seeing
    tails = np.concatenate([each.corners for each in screens])
    heads = np.concatenate([np.roll(each.corners, -1, axis=0) for each in screens])
    firsts = np.cumsum([0, *(len(each.corners) for each in screens[:-1])])
    ones, twos = eyes[rows], targets[columns]
    ahead = twos[:, :2] - ones[:, :2]
    length = np.maximum(norms(ahead), 1e-9)[:, None]
    ahead, lean = ahead / length, np.clip((ones[:, 2:] - twos[:, 2:]) / length, -1, 1)
    hidden = np.tile([each.convex for each in screens], (len(rows), 1))
    for side in (-1, 1):
        aside = ahead * lean + left_of(ahead) * side * np.sqrt(np.maximum(1 - lean**2, 0))
        starts, ends = ones[:, :2] + aside * ones[:, 2:], twos[:, :2] + aside * twos[:, 2:]
        met = np.logical_or.reduceat(crossings(starts, ends, tails, heads), firsts, axis=1)
        seeing[rows[~met.any(axis=1)]] = True
        hidden &= met
    for pair in np.nonzero(~hidden.any(axis=1))[0].tolist():
        if not seeing[rows[pair]]:
            seeing[rows[pair]] = _glimpses(ones[pair], twos[pair], tails, heads)
    return seeing


def _between(eyes: Bases, targets: Bases, screens: Sequence[Screen]) -> list[Screen]:
    """Those that might be in the way."""
    both = joined([eyes, targets])
    ahead = targets[:, :2].mean(axis=0) - eyes[:, :2].mean(axis=0) + 1e-9
    axes = np.stack([ahead, left_of(ahead)], axis=1) / norms(ahead)
    spans = both[:, :2] @ axes
    low, high = (spans - both[:, 2:]).min(axis=0), (spans + both[:, 2:]).max(axis=0)

    def overlaps(screen: Screen) -> bool:
        span = screen.corners @ axes
        return bool(((span.min(axis=0) <= high) & (span.max(axis=0) >= low)).all())

    return [*filter(overlaps, screens)]


def _glimpses(eye: Bases, target: Bases, tails: Places, heads: Places) -> bool:
    """If any line is clear, so is one that just touches two of the bases and corners."""
    middle = segment_distances(tails, eye[None, :2], target[None, :2])[0]
    pegs = joined(
        [eye[None], target[None], bases_at(tails[middle <= max(eye[2], target[2])], _HAIR)]
    )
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

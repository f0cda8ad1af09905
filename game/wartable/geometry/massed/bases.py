"""Many bases at once. `Places` has a row of x and y for each; `Bases` adds the radius."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.geometry.plane import Point

Numbers: TypeAlias = NDArray[np.float64]
Places: TypeAlias = Numbers
Bases: TypeAlias = Numbers
Flags: TypeAlias = NDArray[np.bool_]
Indexes: TypeAlias = NDArray[np.intp]

DECIMALS = 3
"""Places are kept to a thousandth of an inch, so that they survive a file unchanged."""
SLACK = 0.002
"""What a measurement is forgiven, to allow for that rounding."""
SNUG = 0.004
"""The gap left between bases that are put in contact."""
TOUCH = 0.02
"""Bases this close are in contact."""
CARDINALS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
NO_BASES: Bases = np.empty((0, 3))


def places_of(points: Iterable[Sequence[float]]) -> Places:
    return np.array([*points], dtype=float).reshape(-1, 2)


def points_of(places: Places) -> tuple[Point, ...]:
    return tuple([Point(x, y) for x, y in rounded(places).tolist()])


def rounded(places: Places) -> Places:
    return np.round(places, DECIMALS) + 0.0


def bases_at(places: Places, radii: float | Numbers) -> Bases:
    bases = np.empty((len(places), 3))
    bases[:, :2], bases[:, 2] = places, radii
    return bases


def joined(several: Iterable[Bases]) -> Bases:
    return np.concatenate([NO_BASES, *several])


def norms(vectors: Numbers) -> Numbers:
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


def apart(these: Numbers, those: Numbers) -> Numbers:
    """Centre to centre: a row for each of `these`."""
    dx, dy = these[:, 0, None] - those[:, 0], these[:, 1, None] - those[:, 1]
    distances: Numbers = np.sqrt(dx * dx + dy * dy)
    return distances


def gaps(these: Bases, those: Bases) -> Numbers:
    """Edge to edge: a row for each of `these`."""
    return apart(these, those) - these[:, 2, None] - those[:, 2]


def least_gaps(these: Bases, those: Bases) -> Numbers:
    """From each of `these` to the nearest of `those`."""
    least: Numbers = gaps(these, those).min(axis=1, initial=np.inf)
    return least


def gap_between(these: Bases, those: Bases) -> float:
    return float(gaps(these, those).min(initial=np.inf))


def groups(bases: Bases, link: float) -> list[list[int]]:
    """Those joined by chains of gaps of at most `link`, the largest group first."""
    near = np.packbits(gaps(bases, bases) <= link + SLACK, axis=1, bitorder="little")
    neighbours = [int.from_bytes(row.tobytes(), "little") for row in near]
    found, unseen = [], (1 << len(bases)) - 1
    while unseen:
        group, waiting = [], unseen & -unseen
        while waiting:
            one = waiting & -waiting
            unseen ^= one
            group.append(one.bit_length() - 1)
            waiting = (waiting | neighbours[group[-1]]) & unseen
        found.append(sorted(group))
    return sorted(found, key=len, reverse=True)


def strays(bases: Bases, link: float, span: float) -> Flags:
    """Those with none within `link`, outside the largest group, or with any beyond `span`."""
    between = gaps(bases, bases)
    lonely = (between <= link + SLACK).sum(axis=1) < min(2, len(bases))
    out: Flags = lonely | (between > span + SLACK).any(axis=1)
    for group in groups(bases, link)[1:]:
        out[group] = True
    return out


def posts(bases: Bases, link: float, width: float) -> Bases:
    """Points across each gap of at most `link`, so that nothing `width` wide fits through."""
    between, narrowest = gaps(bases, bases), width - 5 * SLACK
    one, two = np.nonzero(np.triu((between >= narrowest) & (between <= link + SLACK), 1))
    parts = int((link + SLACK) / narrowest) + 1
    ahead = bases[two, :2] - bases[one, :2]
    ahead /= norms(ahead)[:, None]
    along = bases[one, 2, None] + between[one, two, None] * np.arange(1, parts) / parts
    return bases_at((bases[one, None, :2] + ahead[:, None] * along[..., None]).reshape(-1, 2), 0.0)


def compass(count: int) -> Places:
    """Unit vectors at even steps, rounded so that every machine has the same."""
    angles = np.arange(count) * (2 * np.pi / count)
    return np.round(np.stack([np.cos(angles), np.sin(angles)], axis=1), 9)


def rings(bases: Bases, distance: float, directions: Places) -> Places:
    """The places `distance` beyond the edge of each base."""
    offsets = (bases[:, 2, None, None] + distance) * directions
    return (bases[:, None, :2] + offsets).reshape(-1, 2)


def nooks(bases: Bases, distance: float) -> Places:
    """The places `distance` beyond the edges of two bases at once."""
    reach, between = bases[:, 2] + distance, apart(bases, bases)
    meet = (between < reach[:, None] + reach) & (between > np.abs(reach[:, None] - reach))
    one, two = np.nonzero(meet)
    span = between[one, two]
    along = (span**2 + reach[one] ** 2 - reach[two] ** 2) / (2 * span)
    aside = np.sqrt(np.maximum(reach[one] ** 2 - along**2, 0))
    ahead = (bases[two, :2] - bases[one, :2]) / span[:, None]
    places: Places = bases[one, :2] + ahead * along[:, None] + left_of(ahead) * aside[:, None]
    return places


def left_of(vectors: Places) -> Places:
    """Each turned a quarter anticlockwise, as seen on the screen."""
    return np.stack([vectors[..., 1], -vectors[..., 0]], axis=-1)


def segment_distances(points: Numbers, starts: Places, ends: Places) -> Numbers:
    """A row for each segment, and a column for each point."""
    dx, dy = (ends[:, 0] - starts[:, 0])[:, None], (ends[:, 1] - starts[:, 1])[:, None]
    px, py = points[:, 0] - starts[:, 0, None], points[:, 1] - starts[:, 1, None]
    share = np.clip((px * dx + py * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
    px, py = px - share * dx, py - share * dy
    distances: Numbers = np.sqrt(px * px + py * py)
    return distances


def crossings(starts: Places, ends: Places, tails: Places, heads: Places) -> Flags:
    """Whether segments meet: a row for each of the first lot, and a column for each other."""
    dx, dy = (ends[:, 0] - starts[:, 0])[:, None], (ends[:, 1] - starts[:, 1])[:, None]
    ex, ey = heads[:, 0] - tails[:, 0], heads[:, 1] - tails[:, 1]
    px, py = tails[:, 0] - starts[:, 0, None], tails[:, 1] - starts[:, 1, None]
    turn = dx * ey - dy * ex
    sign, size = np.sign(turn), np.abs(turn)
    first, second = (px * ey - py * ex) * sign, (px * dy - py * dx) * sign
    met: Flags = (size > 0) & (first >= 0) & (first <= size) & (second >= 0) & (second <= size)
    return met


def middle(points: Iterable[Point]) -> Point:
    return points_of(places_of(points).mean(axis=0)[None])[0]

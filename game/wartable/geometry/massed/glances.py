"""Sight between pairs of bases, by a bundle of lines between points across each of them.

A set of lines is a 64-bit number: a byte for each point of the target, and a bit for each of the
eye. The flanks are among them, so a look round a corner is exact; a slit that is narrower than a
seventh of the bases may be missed.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.geometry.massed.bases import Bases, Flags, Indexes, Numbers, norms

Lines: TypeAlias = NDArray[np.uint64]

_POINTS = 8
_EYE = np.tile(np.linspace(-1, 1, _POINTS), _POINTS)
_TARGET = np.repeat(np.linspace(-1, 1, _POINTS), _POINTS)
_INSET = 0.01
"""Keeps a line's ends out of whatever touches a base."""
_ALL = ~np.uint64(0)


class Bundles:
    """One for each eye with each target. Results have a row for each eye."""

    def __init__(self, eyes: Bases, targets: Bases) -> None:
        self._shape = len(eyes), len(targets)
        ones, twos = np.repeat(eyes, len(targets), axis=0), np.tile(targets, (len(eyes), 1))
        step = twos[:, :2] - ones[:, :2]
        self._from, self._length = ones[:, :2], np.maximum(norms(step), 1e-9)
        self._ahead = step / self._length[:, None]
        self._near, self._far = ones[:, 2] - _INSET, twos[:, 2] - _INSET
        self._width = np.maximum(ones[:, 2], twos[:, 2])[:, None]
        both = np.concatenate([eyes, targets])
        self.low: Numbers = (both[:, :2] - both[:, 2:]).min(axis=0)
        self.high: Numbers = (both[:, :2] + both[:, 2:]).max(axis=0)

    def near(self, tails: Numbers, heads: Numbers) -> Indexes:
        """The segments that are not plainly out of the way."""
        low, high = np.minimum(tails, heads), np.maximum(tails, heads)
        return np.nonzero(((low <= self.high) & (high >= self.low)).all(axis=1))[0]

    def cut(self, tails: Numbers, heads: Numbers, counted: Flags | None = None) -> Lines:
        """The lines that cross a segment. `counted` has a flag for each eye, target and segment."""
        (x1, y1), (x2, y2) = self._framed(tails), self._framed(heads)
        length, width = self._length[:, None], self._width
        met = (np.minimum(y1, y2) <= width) & (np.maximum(y1, y2) >= -width)
        met &= (np.minimum(x1, x2) <= length) & (np.maximum(x1, x2) >= 0)
        if counted is not None:
            met &= counted.reshape(met.shape)
        pairs, _ = found = np.nonzero(met)
        x1, y1, x2, y2 = x1[found], y1[found], x2[found], y2[found]
        slope = (y2 - y1) / np.where(x1 == x2, 1, x2 - x1)
        sides = []
        for x, y in ((x1, y1), (x2, y2)):
            clipped = x.clip(0, self._length[pairs])
            sides.append((y + slope * (clipped - x))[:, None] > self._offsets(pairs, clipped))
        return self._gathered(pairs, sides[0] != sides[1])

    def stopped(self, bases: Bases, thickness: float = 0.0) -> Lines:
        """The lines, of that thickness, that meet one of some other bases."""
        (x, y), radii = self._framed(bases), bases[:, 2] + thickness / 2
        met = (np.abs(y) <= self._width + radii) & (x > 0) & (x < self._length[:, None])
        pairs, which = found = np.nonzero(met)
        aside = np.abs(y[found][:, None] - self._offsets(pairs, x[found]))
        return self._gathered(pairs, aside < radii[which, None])

    def _framed(self, places: Numbers) -> tuple[Numbers, Numbers]:
        """How far along each bundle the places are, and how far to its side."""
        dx, dy = places[:, 0] - self._from[:, :1], places[:, 1] - self._from[:, 1:]
        ax, ay = self._ahead[:, :1], self._ahead[:, 1:]
        return dx * ax + dy * ay, dy * ax - dx * ay

    def _offsets(self, pairs: Indexes, along: Numbers) -> Numbers:
        share = along / self._length[pairs]
        near, far = self._near[pairs] * (1 - share), self._far[pairs] * share
        offsets: Numbers = near[:, None] * _EYE + far[:, None] * _TARGET
        return offsets

    def _gathered(self, pairs: Indexes, blocked: Flags) -> Lines:
        lines = np.zeros(len(self._length), dtype=np.uint64)
        np.bitwise_or.at(lines, pairs, np.packbits(blocked.ravel()).view(np.uint64))
        return lines.reshape(self._shape)


def any_part(blocked: Lines) -> Flags:
    """Whether some part of the target is seen."""
    seen: Flags = blocked != _ALL
    return seen


def every_part(blocked: Lines) -> Flags:
    """Whether each part of the target is seen from some part of the eye."""
    seen: Flags = (blocked[..., None].view(np.uint8) != 0xFF).all(axis=-1)
    return seen

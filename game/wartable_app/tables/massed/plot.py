"""A stretch of the table as fields, and the patterns that earth, rock and masonry are made from."""

import itertools
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from wartable_app.art import paint
from wartable_app.art.paint import Field
from wartable_app.art.surveying import noises, sampled

_CHANCES = 64
"""Patterns repeat after this many cells."""


@cache
def _chances() -> Field:
    return np.random.default_rng(5).random((3, _CHANCES, _CHANCES), np.float32)


def chance(column: Field, row: Field) -> Field:
    """A number from 0 to 1 for each pair of whole numbers."""
    field: Field = _chances()[0][column.astype(np.intp) % _CHANCES, row.astype(np.intp) % _CHANCES]
    return field


class Cells(NamedTuple):
    """A crazy paving, measured in cells."""

    dx: Field
    dy: Field
    """From the heart of the nearest cell."""
    edge: Field
    """0 where two cells meet."""
    lot: Field
    """A number from 0 to 1 for each cell."""


class Plot:
    """A column of `x` and a row of `y`, in inches, at `inch` pixels to the inch."""

    def __init__(self, x: Field, y: Field, inch: float) -> None:
        self.x, self.y, self.inch = x, y, inch

    def noise(self, kind: int, across: float, down: float = 0) -> Field:
        """One of `noises`, at so many of its cells to the inch."""
        return sampled(noises()[kind], self.x * across, self.y * (down or across))

    @cached_property
    def middling(self) -> Field:
        return self.noise(1, 9)

    @cached_property
    def fine(self) -> Field:
        return self.noise(2, 21)

    def inside(self, depth: Field) -> Field:
        """A mask with an edge that is one pixel soft."""
        mask: Field = np.clip(depth * self.inch + 0.5, 0, 1)
        return mask

    def lit(self, height: Field) -> Field:
        return 0.28 + 0.72 * paint.relief(height * self.inch)

    def near(self, low: tuple[float, float], high: tuple[float, float]) -> tuple[slice, slice]:
        """The part of it between two corners, and two pixels more."""
        spare = 2 / self.inch
        across, down = (
            slice(*np.searchsorted(places.ravel(), (start - spare, end + spare)).tolist())
            for places, start, end in zip((self.x, self.y), low, high, strict=True)
        )
        return across, down

    def cells(self, size: float) -> Cells:
        x, y = self.x / size, self.y / size
        column, row = np.floor(x), np.floor(y)
        first, second, dx, dy, lot = np.full((5, x.size, y.size), 9, np.float32)
        for right, below in itertools.product((-1, 0, 1), repeat=2):
            drawn = _chances().take((column + right).astype(np.intp).ravel(), 1, mode="wrap")
            drawn = drawn.take((row + below).astype(np.intp).ravel(), 2, mode="wrap")
            u, v = x - column - right - drawn[1], y - row - below - drawn[2]
            apart = u * u + v * v
            nearer = apart < first
            second = np.minimum(second, np.maximum(first, apart))
            for kept, new in ((first, apart), (dx, u), (dy, v), (lot, drawn[0])):
                np.copyto(kept, new, where=nearer)
        return Cells(dx, dy, np.sqrt(second) - np.sqrt(first), lot)

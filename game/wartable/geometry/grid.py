"""A finite hex grid, with sets of hexes held as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from wartable.geometry.hexes import DIRECTIONS, Hex, across, neighbour
from wartable.geometry.sight import line_to

HexSet: TypeAlias = int
"""Combine with `|`, `&` and `~`; test a hex with `& grid.bit[hex]`."""


class HexGrid:
    """Any shape of grid. Distance and sight stay within it; both are worked out on demand."""

    def __init__(self, hexes: Iterable[Hex], opaque: Iterable[Hex] = ()) -> None:
        self.hexes = tuple(sorted(hexes, key=lambda hex_: (hex_.row, hex_.col)))
        # Rows are skewed so that each direction is one shift, and padded so that none wraps.
        skewed = [hex_.col - (hex_.row >> 1) for hex_ in self.hexes]
        left, top = min(skewed), self.hexes[0].row
        self._stride = max(skewed) - left + 2
        self._index = {
            hex_: (hex_.row - top) * self._stride + col - left
            for hex_, col in zip(self.hexes, skewed, strict=True)
        }
        self._hex_at = {index + 1: hex_ for hex_, index in self._index.items()}
        self.bit: dict[Hex, HexSet] = {hex_: 1 << index for hex_, index in self._index.items()}
        self.all: HexSet = sum(self.bit.values())
        self.opaque = self.set_of(opaque)
        self._discs: dict[Hex, list[HexSet]] = {}
        self._sight: dict[tuple[Hex, Hex], bool] = {}

    def set_of(self, hexes: Iterable[Hex]) -> HexSet:
        found = 0
        for hex_ in hexes:
            found |= self.bit[hex_]
        return found

    def each(self, hexes: HexSet) -> Iterator[Hex]:
        """Row by row."""
        hex_at = self._hex_at
        while hexes:
            lowest = hexes & -hexes
            yield hex_at[lowest.bit_length()]
            hexes ^= lowest

    def beside(self, hexes: HexSet) -> HexSet:
        """Every hex that is adjacent to one of these."""
        stride = self._stride
        right, left = hexes << 1, hexes >> 1
        return (right | left | (hexes | left) << stride | (hexes | right) >> stride) & self.all

    def rim(self) -> HexSet:
        """The hexes with fewer than six neighbours."""
        inner = self.all
        for shift in (1, self._stride - 1, self._stride):
            inner &= self.all << shift & self.all >> shift
        return self.all & ~inner

    def neighbours(self, hex_: Hex) -> list[Hex]:
        return [each for each in _around(hex_) if each in self.bit]

    def within(self, hex_: Hex, steps: int) -> HexSet:
        discs = self._discs.get(hex_)
        if discs is None:
            discs = self._discs[hex_] = [self.bit[hex_]]
        while steps >= len(discs) and (ring := self.beside(discs[-1]) & ~discs[-1]):
            discs.append(discs[-1] | ring)
        return discs[steps] if steps < len(discs) else discs[-1]

    def distance(self, start: Hex, end: Hex) -> int:
        rows, halves = abs(start.row - end.row), abs(across(start) - across(end))
        target = self.bit[end]
        for steps in range(max(rows, (rows + halves) // 2), len(self.hexes)):
            if self.within(start, steps) & target:
                return steps
        raise ValueError(f"{start} and {end} are not connected")

    def sees(self, start: Hex, end: Hex) -> bool:
        """Whether the line between the centres stays on the grid and touches nothing opaque."""
        seen = self._sight.get((start, end))
        if seen is None:
            seen = self._sight[start, end] = self._sight[end, start] = self._trace(start, end)
        return seen

    def _trace(self, start: Hex, end: Hex) -> bool:
        if (self.bit[start] | self.bit[end]) & self.opaque:
            return False
        line = line_to(across(end) - across(start), end.row - start.row)
        origin, row = across(start), start.row

        def bit(offset: tuple[int, int]) -> HexSet:
            return self.bit.get(Hex((origin + offset[0]) >> 1, row + offset[1]), 0)

        return (
            not any(bit(offset) & self.opaque for offset in line.touched)
            and all(map(bit, line.through))
            and all(bit(one) or bit(other) for one, other in line.along)
        )


@cache
def _around(hex_: Hex) -> tuple[Hex, ...]:
    return tuple(neighbour(hex_, direction) for direction in DIRECTIONS)

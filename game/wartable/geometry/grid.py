"""A finite hex grid, with sets of hexes held as the bits of an integer."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from wartable.geometry.hexes import Hex, across, shifted
from wartable.geometry.sight import line_to

HexSet: TypeAlias = int
"""Combine with `|`, `&` and `~`; test a hex with `& grid.bit[hex]`."""

_OFF_GRID = -1


class HexGrid:
    """Any shape of grid. Distance and sight stay within it; both are worked out on demand."""

    def __init__(self, hexes: Iterable[Hex], opaque: Iterable[Hex] = ()) -> None:
        self.hexes = tuple(sorted(hexes, key=lambda hex_: (hex_.row, hex_.col)))
        # Rows are skewed so that each direction is one shift, and padded so that none wraps.
        skewed = [hex_.col - (hex_.row >> 1) for hex_ in self.hexes]
        left, top = min(skewed), self.hexes[0].row
        self._stride = max(skewed) - left + 2
        self.bit: dict[Hex, HexSet] = {
            hex_: 1 << (hex_.row - top) * self._stride + col - left
            for hex_, col in zip(self.hexes, skewed, strict=True)
        }
        self.all: HexSet = sum(self.bit.values())
        self.opaque = self.set_of(opaque)
        self._hex_at = {bit.bit_length(): hex_ for hex_, bit in self.bit.items()}
        # These depend on the shape alone, so copies with other opaque hexes may share them.
        self._discs: dict[Hex, list[HexSet]] = {}
        self._lines: dict[Hex, dict[Hex, HexSet]] = {hex_: {} for hex_ in self.hexes}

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

    def first(self, hexes: HexSet) -> Hex:
        return self._hex_at[(hexes & -hexes).bit_length()]

    def beside(self, hexes: HexSet) -> HexSet:
        """Every hex that is adjacent to one of these."""
        stride = self._stride
        right, left = hexes << 1, hexes >> 1
        return (right | left | (hexes | left) << stride | (hexes | right) >> stride) & self.all

    def flood(self, hexes: HexSet, through: HexSet, steps: int) -> HexSet:
        """Where up to `steps` steps from these lead, if `through` holds them and all on the way."""
        stride = self._stride
        for _ in range(steps):
            with_right, with_left = hexes | hexes << 1, hexes | hexes >> 1
            hexes = (with_right | with_left | with_left << stride | with_right >> stride) & through
        return hexes

    def rim(self) -> HexSet:
        """The hexes with fewer than six neighbours."""
        inner = self.all
        for shift in (1, self._stride - 1, self._stride):
            inner &= self.all << shift & self.all >> shift
        return self.all & ~inner

    def within(self, hex_: Hex, steps: int) -> HexSet:
        try:
            return self._discs[hex_][steps]
        except KeyError:
            discs = [self.bit[hex_]]
            while ring := self.beside(discs[-1]) & ~discs[-1]:
                discs.append(discs[-1] | ring)
            self._discs[hex_] = discs
            return self.within(hex_, steps)
        except IndexError:
            return self._discs[hex_][-1]

    def distance(self, start: Hex, end: Hex) -> int:
        rows, halves = abs(start.row - end.row), abs(across(start) - across(end))
        target = self.bit[end]
        for steps in range(max(rows, (rows + halves) // 2), len(self.hexes)):
            if self.within(start, steps) & target:
                return steps
        raise ValueError(f"{start} and {end} are not connected")

    def sees(self, start: Hex, end: Hex) -> bool:
        """Whether the line between the centres stays on the grid and touches nothing opaque."""
        touched = self._lines[start].get(end)
        if touched is None:
            touched = self._lines[start][end] = self._lines[end][start] = self._trace(start, end)
        return touched != _OFF_GRID and not touched & self.opaque

    def _trace(self, start: Hex, end: Hex) -> HexSet:
        def bit(offset: tuple[int, int]) -> HexSet:
            return self.bit.get(shifted(start, *offset), 0)

        line = line_to(across(end) - across(start), end.row - start.row)
        if not all(map(bit, line.through)) or not all(any(map(bit, two)) for two in line.along):
            return _OFF_GRID
        return self.bit[start] | self.bit[end] | sum(map(bit, line.touched))

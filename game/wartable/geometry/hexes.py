"""Pointy-top hexes in rows, odd rows half a hex to the right (Tiled's stagger Y, odd)."""

from functools import cache
from string import ascii_uppercase
from typing import NamedTuple


class Hex(NamedTuple):
    col: int
    row: int

    def __str__(self) -> str:
        """The row as a letter and the column from 1, such as "C4"."""
        if 0 <= self.row < len(ascii_uppercase) and self.col >= 0:
            return f"{ascii_uppercase[self.row]}{self.col + 1}"
        return f"({self.col}, {self.row})"


DIRECTIONS = range(6)
"""Clockwise from east, with rows running down the page."""

_STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def across(hex_: Hex) -> int:
    """How far right the hex's centre lies, in half hexes."""
    return 2 * hex_.col + (hex_.row & 1)


def shifted(hex_: Hex, halves: int, rows: int) -> Hex:
    """The hex that lies `halves` half hexes to the right and `rows` rows down."""
    return Hex((across(hex_) + halves) >> 1, hex_.row + rows)


def neighbour(hex_: Hex, direction: int) -> Hex:
    return shifted(hex_, *_STEPS[direction % 6])


@cache
def hexes_around(hex_: Hex) -> frozenset[Hex]:
    """The six neighbours, on a grid or off it."""
    return frozenset(neighbour(hex_, direction) for direction in DIRECTIONS)


def direction_to(start: Hex, adjacent: Hex) -> int:
    return _STEPS.index((across(adjacent) - across(start), adjacent.row - start.row))


def centre(hex_: Hex) -> tuple[float, float]:
    """Where to draw a hex whose corners are 1 from its centre."""
    return across(hex_) * 3**0.5 / 2, hex_.row * 1.5

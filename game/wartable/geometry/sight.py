"""Which hexes a line between two centres meets, in exact integer arithmetic.

Stretch the grid so that a centre is (half hexes across, 3 × row): every corner is then a whole
point, and stretching changes nothing about what touches what.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

Offset: TypeAlias = tuple[int, int]
"""Half hexes to the right, and rows down."""

_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


class Line(NamedTuple):
    """The hexes between the two ends, as offsets from the start."""

    through: tuple[Offset, ...]
    """Those whose inside it crosses."""
    along: tuple[tuple[Offset, Offset], ...]
    """The pairs whose shared side it runs along."""
    touched: tuple[Offset, ...]
    """All that it meets, even at one corner."""


@cache
def line_to(halves: int, rows: int) -> Line:
    end_x, end_y = halves, 3 * rows
    length = end_x * end_x + 3 * rows * rows  # in the true metric, where y counts for a third
    through, touched = [], []
    sides: dict[tuple[Offset, ...], list[Offset]] = {}
    for row in range(min(0, rows) - 1, max(0, rows) + 2):
        for x in range(min(0, halves) - 2, max(0, halves) + 3):
            # A hex that meets the endless line lies between the ends just when its centre does.
            if (x + row) % 2 or not 0 < x * end_x + 3 * row * rows < length:
                continue
            corners = [(x + right, 3 * row + down) for right, down in _CORNERS]
            turns = [end_x * corner_y - end_y * corner_x for corner_x, corner_y in corners]
            if min(turns) > 0 or max(turns) < 0:
                continue
            touched.append((x, row))
            if min(turns) < 0 < max(turns):
                through.append((x, row))
            elif turns.count(0) == 2:
                side = sorted(each for each, turn in zip(corners, turns, strict=True) if not turn)
                sides.setdefault(tuple(side), []).append((x, row))
    along = tuple((one, other) for one, other in sides.values())
    return Line(tuple(through), along, tuple(touched))

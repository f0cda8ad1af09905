"""One face of a game board."""

from dataclasses import dataclass

from wartable.geometry.hexes import Hex

ROWS = 5
COLUMNS = 8
STARTING_HEXES = 7

BOARD_HEXES = tuple(Hex(col, row) for row in range(ROWS) for col in range(COLUMNS - row % 2))
"""The 38 whole hexes of every board: rows of 8, 7, 8, 7 and 8."""


@dataclass(frozen=True, slots=True)
class Board:
    id: str
    name: str
    starting: tuple[Hex, ...]
    blocked: tuple[Hex, ...] = ()
    lethal: tuple[Hex, ...] = ()
    collection: str = ""
    """The box that the board came in."""
    approximate: bool = False
    """Whether the layout may differ from the printed board."""

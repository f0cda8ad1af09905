"""Boards joined into a battlefield."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from wartable.geometry.grid import HexGrid, HexSet
from wartable.geometry.hexes import Hex
from wartable.underworlds.boards import BOARD_HEXES, COLUMNS, ROWS, Board
from wartable.underworlds.options import Join
from wartable.underworlds.state import Placement

LONG, SHORT = "long", "short"
FEWEST_COMPLETED = {LONG: 3, SHORT: 2}

_HALF_HEXES = (
    *(Hex(col, row) for row in (-1, ROWS) for col in range(COLUMNS - 1)),
    *(Hex(col, row) for row in range(1, ROWS, 2) for col in (-1, COLUMNS - 1)),
)


class Battlefield(HexGrid):
    """What is printed on the boards. Tokens are in the state."""

    def __init__(self, laid: tuple[tuple[Board, Placement], ...]) -> None:
        whole = [_laid(BOARD_HEXES, place._replace(turned=False)) for _, place in laid]
        joined = completed_hexes(place for _, place in laid)
        blocked = [hex_ for board, place in laid for hex_ in _laid(board.blocked, place)]
        super().__init__([*joined, *(hex_ for hexes in whole for hex_ in hexes)], blocked)
        self.blocked: HexSet = self.opaque
        self.edge: HexSet = self.rim()
        self.territory: list[HexSet] = [self.set_of(hexes) for hexes in whole]
        """By seat."""
        self.no_ones: HexSet = self.set_of(joined)
        self.starting: HexSet = 0
        self.lethal: HexSet = 0
        for board, place in laid:
            self.starting |= self.set_of(_laid(board.starting, place))
            self.lethal |= self.set_of(_laid(board.lethal, place))

    def enemy_territory(self, seat: int) -> HexSet:
        return self.all & ~self.no_ones & ~self.territory[seat]


def battlefield(boards: Mapping[str, Board], placements: Iterable[Placement]) -> Battlefield:
    return _built(tuple((boards[place.board], place) for place in placements))


_built = lru_cache(maxsize=128)(Battlefield)


def place_boards(boards: Iterable[str], join: Join) -> tuple[Placement, ...]:
    """Seat 0's board has the first rows, or the first columns."""
    if join.edge == LONG:
        corners = Hex(max(0, -join.slide), 0), Hex(max(0, join.slide), ROWS + 1)
    else:
        corners = Hex(0, 0), Hex(COLUMNS, 0)
    return tuple(map(Placement, boards, join.turned, corners))


def completed_hexes(placements: Iterable[Placement]) -> list[Hex]:
    halves = Counter(
        hex_ for place in placements for hex_ in _laid(_HALF_HEXES, place._replace(turned=False))
    )
    return [hex_ for hex_, boards in halves.items() if boards == 2]


def _laid(hexes: Iterable[Hex], place: Placement) -> list[Hex]:
    left, top = place.corner
    if place.turned:
        hexes = [Hex(COLUMNS - 1 - row % 2 - col, ROWS - 1 - row) for col, row in hexes]
    return [Hex(left + col, top + row) for col, row in hexes]

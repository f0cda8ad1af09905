"""Where the next board may go, when three or four are laid one at a time."""

from collections.abc import Mapping, Sequence
from math import atan2, hypot, tau
from statistics import fmean
from typing import TypeAlias

from wartable.engine.options import Option
from wartable.engine.requests import Ask
from wartable.errors import IllegalChoice
from wartable.geometry.hexes import Hex, centre
from wartable.underworlds.battle import Battle
from wartable.underworlds.battlefield import FEWEST_COMPLETED, LONG, SHORT
from wartable.underworlds.boards import COLUMNS, ROWS
from wartable.underworlds.options import LayBoard
from wartable.underworlds.state import Placement

RULE = "underworlds.multiplayer.boards"

Laid: TypeAlias = Mapping[int, Placement]
"""The boards on the table so far, by seat, in the order in which they were laid."""

_DEPTH = ROWS + 1
"""Rows from a board's corner to that of a board on its long edge."""
_FURTHEST_SLIDE = COLUMNS - 1 - FEWEST_COMPLETED[LONG]

AUTOMATIC_CORNERS = {
    3: (Hex(0, 0), Hex(COLUMNS, 0), Hex(COLUMNS // 2, _DEPTH)),
    4: (Hex(0, 0), Hex(COLUMNS, 0), Hex(COLUMNS, _DEPTH), Hex(0, _DEPTH)),
}
"""Clockwise round `MIDDLE`."""
MIDDLE = Hex(COLUMNS - 1, ROWS)
"""The hex that every board of an automatic set-up helps to complete."""


def with_board(laid: Laid, seat: int, board: str, lay: LayBoard) -> dict[int, Placement]:
    """The boards once this one is down too, all moved so that rows and columns count from 0."""
    places = {**laid, seat: Placement(board, lay.turned, lay.corner)}
    left = min(each.corner.col for each in places.values())
    top = min(each.corner.row for each in places.values())
    return {
        owner: each._replace(corner=Hex(each.corner.col - left, each.corner.row - top))
        for owner, each in places.items()
    }


def overlap(one: Hex, other: Hex) -> bool:
    """Of two boards, by their corners."""
    return abs(one.col - other.col) < COLUMNS and abs(one.row - other.row) < _DEPTH


def joined(one: Hex, other: Hex) -> bool:
    """Whether two boards, by their corners, meet in one of the book's joins."""
    cols, rows = abs(one.col - other.col), abs(one.row - other.row)
    return (rows == _DEPTH and cols <= _FURTHEST_SLIDE) or (cols, rows) == (COLUMNS, 0)


def free_corners(taken: Sequence[Hex]) -> list[Hex]:
    """Clockwise round the boards, from the place that keeps the battlefield most compact."""
    near = {
        Hex(col + cols, row + rows)
        for col, row in taken
        for rows in (-_DEPTH, 0, _DEPTH)
        for cols in range(-COLUMNS, COLUMNS + 1)
    }
    free = [
        corner
        for corner in sorted(near, reverse=True)
        if any(joined(corner, each) for each in taken)
        and not any(overlap(corner, each) for each in taken)
    ]
    middle_x, middle_y = map(fmean, zip(*map(centre, taken), strict=True))

    def bearing(corner: Hex) -> float:
        x, y = centre(corner)
        return round(atan2(y - middle_y, x - middle_x) % tau, 6)

    def spread(corner: Hex) -> float:
        x, y = centre(corner)
        return round(max(hypot(x - far_x, y - far_y) for far_x, far_y in map(centre, taken)), 6)

    free.sort(key=bearing)
    start = free.index(min(free, key=spread))
    return free[start:] + free[:start]


def ask_where(battle: Battle, seat: int, laid: Laid) -> Ask:
    """Each place is offered twice in a row: as printed, and turned round."""
    board, taken = battle.players[seat].board, [each.corner for each in laid.values()]

    def offer() -> list[Option]:
        return [
            LayBoard(corner, turned, label=_where(battle, laid, corner) + ", turned round" * turned)
            for corner in free_corners(taken)
            for turned in (False, True)
        ]

    def refuse(answer: Option) -> None:
        if isinstance(answer, LayBoard):
            if any(overlap(answer.corner, each) for each in taken):
                raise IllegalChoice(RULE, "Boards cannot overlap.")
            raise IllegalChoice(
                RULE,
                f"It must complete {FEWEST_COMPLETED[LONG]} hexes or more with one board’s long "
                f"edge, or {FEWEST_COMPLETED[SHORT]} with a short edge.",
            )

    prompt = "Join your board to those on the table."
    about = {"board": board, "laid": laid}
    return Ask(seat, "lay-board", prompt, RULE, offer, refuse, about=about)


def _where(battle: Battle, laid: Laid, corner: Hex) -> str:
    """By the board that it shares most hexes with."""
    seat = min(
        (seat for seat, each in laid.items() if joined(corner, each.corner)),
        key=lambda seat: abs(corner.col - laid[seat].corner.col),
    )
    name, (col, row) = battle.players[seat].name, laid[seat].corner
    if corner.row == row:
        return f"{'Left' if corner.col < col else 'Right'} of {name}"
    way = "left" if corner.col < col else "right"
    slide = f", {abs(corner.col - col)} to the {way}" if corner.col != col else ""
    return f"{'Above' if corner.row < row else 'Below'} {name}{slide}"

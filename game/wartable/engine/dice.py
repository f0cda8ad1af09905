"""Numbered dice, the odds of two, and the roll-off."""

from collections.abc import Callable
from math import ceil

from wartable.engine.events import Dice
from wartable.engine.requests import Die, Flow, Roll

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D3 = Die("d3", (1, 1, 2, 2, 3, 3))
_COMPASS = (
    *((270, "North"), (0, "East"), (90, "South"), (180, "West")),
    *((315, "North-east"), (45, "South-east"), (135, "South-west"), (225, "North-west")),
)


def bearing_die(called: str) -> Die:
    """Any whole number of degrees. North is the top of the table."""
    return Die("bearing", tuple(range(360)), _COMPASS, called)


def two_dice(least: float) -> float:
    """The chance that 2D6 come to at least this."""
    return sum(6 - abs(7 - total) for total in range(max(2, ceil(min(least, 13))), 13)) / 36


def roll_off(
    title: str, rule: str, tell: Callable[[int | None, Dice], None], seats: tuple[int, int] = (0, 1)
) -> Flow[int]:
    """The winner's place among `seats`. `tell` hears of each try, with None for a tie."""
    while True:
        (first,) = yield Roll(seats[0], D6, 1, None, title, rule)
        (second,) = yield Roll(seats[1], D6, 1, None, f"{title}, against a {first}", rule)
        winner = None if first == second else int(second > first)
        tell(winner, Dice(D6.name, (first, second), (first > second, second > first)))
        if winner is not None:
            return winner

"""Files that people write count the sides from 1. The rules count their seats from 0."""

from collections.abc import Sequence

from wartable.engine.ruleset import Side


def pairing(sides: Sequence[Side]) -> str:
    """A short name for a game, such as "Purifiers v Pageant" or "Severin and 5 others"."""
    teams = {side.team: side.name for side in sides}
    if len(teams) == 2 and all(side.name == teams[side.team] for side in sides):
        return " v ".join(teams.values())
    if len(sides) > 3:
        return f"{sides[0].name} and {len(sides) - 1} others"
    return " v ".join(side.name for side in sides)


def seat_of(side: object, sides: int) -> int:
    """Raises ValueError."""
    if type(side) is not int or not 1 <= side <= sides:
        raise ValueError(f"there is no side {side!s:.20}; they are numbered from 1 to {sides}")
    return side - 1

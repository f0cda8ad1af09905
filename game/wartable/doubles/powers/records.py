"""Looking up and dropping the boons in a state."""

from wartable.doubles.battle import Battle
from wartable.doubles.powers.boons import Boon
from wartable.doubles.state import Unit

USED = "used"
"""The detail of the record that an ability with a limit has been used."""


def find(
    battle: Battle, source: str, unit: Unit | None = None, detail: str | None = None
) -> list[Boon]:
    """Those from one ability; if given, on that unit and with that detail."""
    return [
        each
        for each in battle.state.boons
        if each.source == source
        and (unit is None or each.unit == unit.id)
        and detail in (None, each.detail)
    ]


def drop(battle: Battle, boons: list[Boon]) -> None:
    battle.state.boons = tuple(each for each in battle.state.boons if each not in boons)

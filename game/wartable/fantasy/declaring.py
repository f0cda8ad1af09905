"""Picking targets, for shooting and for melee."""

from collections.abc import Sequence

from wartable.engine.options import Option
from wartable.errors import IllegalChoice
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Weapon
from wartable.fantasy.options import Aim, Attack
from wartable.fantasy.pools import eligible, weapons_of
from wartable.fantasy.state import Unit
from wartable.fantasy.words import refusal

MOST_TARGETS = 2
_SPLIT = "attack.split"


def attacks_open(battle: Battle, unit: Unit, how: str, targets: Sequence[Unit]) -> list[Option]:
    """For each target that it can attack, everything that bears on it."""
    found: list[Option] = []
    weapons, verb = weapons_of(battle, unit, how), "shoot" if how == "ranged" else "fight"
    for target in targets:
        aims = [Aim(each.id, target.id) for each in weapons if eligible(battle, unit, each, target)]
        if aims:
            found.append(Attack(unit.id, tuple(aims), label=f"{unit.name}: {verb} {target.name}"))
    return found


def check_aims(battle: Battle, unit: Unit, how: str, aims: Sequence[Aim]) -> None:
    weapons = {each.id: each for each in weapons_of(battle, unit, how)}
    if not aims or len({each.weapon for each in aims}) < len(aims):
        raise refusal(_SPLIT, "Give one target to each weapon that attacks.")
    if len({each.target for each in aims}) > MOST_TARGETS:
        raise refusal(_SPLIT, "A unit may attack two different targets at most.")
    for aim in aims:
        if aim.weapon not in weapons:
            raise refusal("weapon.kinds", f"That is not a {how} weapon of {unit.name}.")
        target = battle.named(aim.target, 1 - unit.seat, "shooting.valid-target")
        if reason := why_not_at(battle, unit, weapons[aim.weapon], target):
            raise reason


def why_not_at(battle: Battle, unit: Unit, weapon: Weapon, target: Unit) -> IllegalChoice | None:
    if eligible(battle, unit, weapon, target):
        return None
    if not weapon.range:
        return refusal("combat.who-fights", f"No model with {weapon.name} can reach {target.name}.")
    if not battle.layout.within(unit.id, target.id, weapon.range):
        return refusal("shooting.valid-target", f"{weapon.name} cannot reach {target.name}.")
    return refusal("sight.blocked", f"No model with {weapon.name} sees {target.name} within range.")

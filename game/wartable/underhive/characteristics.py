"""A fighter's characteristics as they stand now. They are worked out, never stored."""

from collections.abc import Iterable

from wartable.geometry.plane import EPSILON, gap
from wartable.underhive.battle import Battle
from wartable.underhive.state import Boon, Fighter, Player, Until


def bonus(boons: Iterable[Boon], what: str) -> int:
    return sum([each.amount for each in boons if each.what == what]) if boons else 0


def move(battle: Battle, fighter: Fighter) -> int:
    return battle.card(fighter).profile.move + bonus(fighter.boons, "move")


def strength(battle: Battle, fighter: Fighter) -> int:
    return battle.card(fighter).profile.strength + bonus(fighter.boons, "strength")


def attacks(battle: Battle, fighter: Fighter) -> int:
    return battle.card(fighter).profile.attacks + bonus(fighter.boons, "attacks")


def lasting_toughness(battle: Battle, fighter: Fighter) -> int:
    """What Flesh Wounds have left of it. At 0 the fighter goes Out of Action."""
    printed = battle.card(fighter).profile.toughness
    return printed + bonus(fighter.boons, "toughness") - fighter.flesh_wounds


def toughness(battle: Battle, fighter: Fighter) -> int:
    return max(1, lasting_toughness(battle, fighter) - in_sludge(battle, fighter))


def in_sludge(battle: Battle, fighter: Fighter) -> bool:
    base = battle.base(fighter)
    return any(gap(base, pool) < -EPSILON for pool in battle.field.floor.sludge)


def expire(battle: Battle, until: Until) -> None:
    holders: list[Fighter | Player] = [*battle.fighters, *battle.players]
    for holder in holders:
        if holder.boons:
            holder.boons = tuple([each for each in holder.boons if each.until is not until])

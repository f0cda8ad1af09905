"""The chances of single rolls: checks, hit rolls, Firepower dice and Ammo checks."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod

from wartable.underhive import checks
from wartable.underhive.ammunition import MUNITIONEER_RANGE
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.dice import AMMO, FIREPOWER, bullets
from wartable.underhive.hit_roll import IMPROBABLE
from wartable.underhive.hooks import Aim
from wartable.underhive.measuring import within
from wartable.underhive.state import Fighter
from wartable.underhive.words import Modifier

SIXTH = 1 / 6
AMMO_FACE = FIREPOWER.faces.count(AMMO) / len(FIREPOWER.faces)


@cache
def at_least(need: int, count: int = 1) -> float:
    """The chance that so many D6 add up to `need` or more."""
    totals = [sum(faces) for faces in product(range(1, 7), repeat=count)]
    return sum([total >= need for total in totals]) / len(totals)


def check_chance(
    battle: Battle, fighter: Fighter, stat: str, modifiers: Sequence[Modifier] = ()
) -> float:
    """The chance of passing a check, with a relic's help and an Inspirational friend's."""
    need = checks.needed(battle, fighter, stat, modifiers)
    failure = 1 - at_least(need, 2 if stat in checks.MENTAL else 1)
    if stat == "cool":
        for friend in _skilled(battle, fighter, "skill.inspirational", checks.INSPIRING_RANGE):
            failure *= 1 - check_chance(battle, friend, "leadership")
    return 1 - failure


def leap_risks(battle: Battle, fighter: Fighter) -> tuple[float, float]:
    """The chances of baulking at a gap, and of falling. A Mighty Leap's −1 is left out."""
    baulks = 1 - at_least(2)
    return baulks, baulks * (1 - check_chance(battle, fighter, "initiative"))


def _skilled(battle: Battle, fighter: Fighter, skill: str, limit: float) -> list[Fighter]:
    friends = battle.friends(fighter)
    return [e for e in friends if battle.has(e, skill) and within(battle, e, fighter, limit)]


def naturals(aim: Aim) -> dict[int, float]:
    """The chance of hitting with each natural roll."""
    if not aim.in_range:
        return {}
    if aim.need >= IMPROBABLE:
        return dict.fromkeys(range(max(2, aim.skill), 7), SIXTH * SIXTH)
    return dict.fromkeys(range(aim.need, 7), SIXTH)


def firepower_dice(weapon: Wielded) -> int:
    """As many as it may roll."""
    return 0 if weapon.has("grenade") or not weapon.mode.ammo else max(1, weapon.mode.rapid_fire)


def shots(weapon: Wielded) -> dict[int, float]:
    """The chance of each number of hits that a successful roll scores."""
    count = firepower_dice(weapon)
    return _bullets(count) if count and weapon.has("rapid-fire") else {1: 1.0}


@cache
def _bullets(count: int) -> dict[int, float]:
    rolls = product([bullets(str(face)) for face in FIREPOWER.faces], repeat=count)
    totals = Counter(map(sum, rolls))
    return {total: ways / totals.total() for total, ways in totals.items()}


def ammo_chance(battle: Battle, fighter: Fighter, weapon: Wielded) -> float:
    """The chance of passing an Ammo check, without ransacking a cache."""
    dice = 2 if weapon.has("combi") else 1
    passing = prod([at_least(weapon.mode.ammo)] * dice)
    skill = "skill.munitioneer"
    if battle.has(fighter, skill) or _skilled(battle, fighter, skill, MUNITIONEER_RANGE):
        return 1 - (1 - passing) ** 2
    if jacks := battle.backing(fighter.seat).ammo_jacks:
        rolled_again = 1 - prod([at_least(min(jacks + 1, weapon.mode.ammo))] * dice)
        return passing + rolled_again * passing
    return passing


def dry_chance(battle: Battle, fighter: Fighter, weapon: Wielded) -> float:
    """The chance that one attack leaves it Out of Ammo."""
    failure = 1 - ammo_chance(battle, fighter, weapon)
    if weapon.has("grenade"):
        return failure
    return 1 - (1 - AMMO_FACE * failure) ** firepower_dice(weapon)


def overload_chance(weapon: Wielded) -> float:
    """The chance that one attack takes its own wielder Out of Action."""
    return (1 - (1 - AMMO_FACE) ** firepower_dice(weapon)) / 2 if weapon.has("unstable") else 0.0

"""The average outcome of each step of a batch of attacks, against the first model to suffer."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.combat import guards, pools
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.terms import Blow, Guard, Pool, Test
from wartable.doubles.forces import Amount

Spread = tuple[tuple[int, float], ...]
"""Values, and the chance of each."""


class Means(NamedTuple):
    hit: Test
    wound: Test
    """For a middling roll, if the Strength is random."""
    save: Test
    attacks: float
    hits: float
    wounds: float
    unsaved: float
    """Devastating wounds among them."""
    damage: float
    """After Feel No Pain, and before any is wasted."""
    worth: float
    """After what is wasted, on a unit with no end of such models."""


def of_pool(battle: Battle, pool: Pool) -> Means:
    target = pool.attack.target
    ledger = Ledger(battle, target)
    first = ledger.groups()[0][0]
    toughness = pools.toughness_of(battle, pool.attack, target.models)
    guard, whole = guards.guard_of(battle, pool, first), battle.kind(target, first).stats.wounds
    alone = len(target.models) == 1
    return _means(pool.blow, pool.mean, toughness, guard, whole - first.damage * alone, alone)


def keeps_lethal(blow: Blow, wound: Test, save: Test) -> bool:
    """Whether wounding automatically does more than a try for a devastating wound."""
    return blow.lethal and 1 - save.chance >= _unsaved(blow, wound, save)


@lru_cache(maxsize=512)
def spread(amount: Amount, reroll: int = 0) -> Spread:
    """Dice that are below average are re-rolled, as far as `reroll` reaches."""
    sides, again = amount.sides, min(reroll, amount.sides // 2)
    odds = {amount.plus: 1.0}
    for _ in range(amount.dice):
        after = defaultdict[int, float](float)
        for total, chance in odds.items():
            for face in range(1, sides + 1):
                after[total + face] += chance * ((face > again) + again / sides) / sides
        odds = after
    return tuple(odds.items())


@lru_cache(maxsize=1024)
def losses(damage: Amount, reroll: int, taken: int, feel_no_pain: int) -> Spread:
    """The wounds that one unsaved attack would take from a model with no end of them."""
    felt, odds = (feel_no_pain - 1) / 6 if feel_no_pain else 1.0, defaultdict[int, float](float)
    for rolled, chance in spread(damage, reroll):
        count = max(1, rolled + taken)
        for lost in range(count + 1):
            odds[lost] += chance * comb(count, lost) * felt**lost * (1 - felt) ** (count - lost)
    return tuple([(lost, chance) for lost, chance in odds.items() if chance])


@lru_cache(maxsize=4096)
def _means(blow: Blow, count: float, toughness: int, guard: Guard, left: int, alone: bool) -> Means:
    criticals = count * blow.hit.critical_chance
    hits = count * blow.hit.chance + criticals * blow.sustained.mean
    wounds = unsaved = 0.0
    for strength, chance in spread(blow.strength):
        test = pools.wound_test(blow, strength, toughness)
        sure = criticals * keeps_lethal(blow, test, guard.save)
        wounds += chance * (sure + (hits - sure) * test.chance)
        unsaved += chance * sure * (1 - guard.save.chance)
        unsaved += chance * (hits - sure) * _unsaved(blow, test, guard.save)
    each = losses(blow.damage, blow.reroll_damage, guard.taken, guard.feel_no_pain)
    damage = unsaved * sum([lost * chance for lost, chance in each])
    rate = sum([min(n, left) * p for n, p in each]) if alone else left / _blows_to_slay(each, left)
    tests = blow.hit, pools.wound_test(blow, int(blow.strength.mean), toughness), guard.save
    return Means(*tests, count, hits, wounds, unsaved, damage, unsaved * rate)


def _unsaved(blow: Blow, wound: Test, save: Test) -> float:
    mortal = wound.critical_chance * blow.devastating
    return mortal + (wound.chance - mortal) * (1 - save.chance)


def _blows_to_slay(each: Spread, wounds: int) -> float:
    needed, hurts = [0.0], sum([chance for lost, chance in each if lost])
    for left in range(1, wounds + 1):
        rest = sum([chance * needed[max(0, left - lost)] for lost, chance in each if lost])
        needed.append((1 + rest) / hurts if hurts else float("inf"))
    return needed[wounds]

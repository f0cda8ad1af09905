"""Quick odds for rolls and attacks. The rules say what is rolled; only the sums are done here."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from wartable.engine.requests import Die
from wartable.underworlds import characteristics as traits
from wartable.underworlds import combat
from wartable.underworlds.battle import Battle
from wartable.underworlds.dice import ATTACK_DIE, CRITICAL, DEFENCE_DIE, MAGIC_DIE
from wartable.underworlds.moments import Attack, Moment, Outcome
from wartable.underworlds.state import Fighter

SIDES = len(ATTACK_DIE.faces)


class Pool(NamedTuple):
    """Dice still to be rolled, and the symbols that already stand."""

    dice: int
    good: int
    """How many faces succeed, the critical aside."""
    rerolls: int = 0
    """How many failures may be rolled again for nothing."""
    criticals: int = 0
    successes: int = 0
    """Criticals included."""


class Odds(NamedTuple):
    hit: float
    """Not critical."""
    critical: float
    draw: float


class Blow(NamedTuple):
    attack: Pool
    defence: Pool
    damage: int
    critical_damage: int
    """Both as the target would take them."""


@lru_cache(maxsize=4096)
def falls(pool: Pool) -> dict[tuple[int, int], float]:
    """The chance of each count of criticals and successes."""
    if not pool.dice:
        return {(pool.criticals, pool.successes): 1}
    rest, bad = pool._replace(dice=pool.dice - 1), SIDES - 1 - pool.good
    ways = [(rest, 1, 1, 1 / SIDES), (rest, 0, 1, pool.good / SIDES)]
    if pool.rerolls:
        rest = rest._replace(rerolls=pool.rerolls - 1)
        for (critical, success), chance in falls(Pool(1, pool.good)).items():
            ways.append((rest, critical, success, chance * bad / SIDES))
    else:
        ways.append((rest, 0, 0, bad / SIDES))
    found: defaultdict[tuple[int, int], float] = defaultdict(float)
    for others, critical, success, share in ways:
        for (criticals, successes), chance in falls(others).items():
            found[criticals + critical, successes + success] += chance * share
    return dict(found)


@lru_cache(maxsize=4096)
def odds(attack: Pool, defence: Pool) -> Odds:
    hit = critical = draw = 0.0
    for (criticals, successes), one in falls(attack).items():
        for (parried, saves), other in falls(defence).items():
            if (criticals, successes) > (parried, saves):
                critical += one * other * bool(criticals)
                hit += one * other * (not criticals)
            elif (criticals, successes) == (parried, saves) and successes:
                draw += one * other
    return Odds(hit, critical, draw)


def gauge(battle: Battle, attack: Attack) -> Blow:
    """With supports and modifiers as the fighters stand, but no reactions or counters spent."""
    attacker, target, moment = attack.attacker, attack.target, attack.moment()
    die = MAGIC_DIE if attack.weapon.spell else ATTACK_DIE
    dice, _ = traits.attack_dice(battle, attacker, moment)
    saves, _ = traits.defence(battle, target, moment)
    return Blow(
        pool_of(battle, attacker, die, dice, combat.attack_successes(battle, attack), moment),
        pool_of(
            battle, target, DEFENCE_DIE, saves, combat.defence_successes(battle, attack), moment
        ),
        _damage(battle, attack, Outcome.HIT),
        _damage(battle, attack, Outcome.CRITICAL_HIT),
    )


def pool_of(
    battle: Battle, fighter: Fighter, die: Die, dice: int, good: Collection[str], moment: Moment
) -> Pool:
    allowances = [change.value for change, _ in traits.changes(battle, fighter, "re-roll", moment)]
    free = [each for each in allowances if not each.cost and each.die in (die.name, None)]
    innate = [change.value for change, _ in traits.changes(battle, fighter, "innate", moment)]
    return Pool(
        dice,
        sum([face in good and face != CRITICAL for face in die.faces]),
        min(dice, sum([each.most or dice for each in free])),
        successes=int(any(symbol in good and symbol in die.faces for symbol in innate)),
    )


def _damage(battle: Battle, attack: Attack, outcome: Outcome) -> int:
    moment = Attack(attack.attacker, attack.target, attack.weapon, attack.charge, outcome).moment()
    amount = traits.attack_damage(battle, attack.attacker, moment)
    return max(0, traits.damage_taken(battle, attack.target, amount, moment))

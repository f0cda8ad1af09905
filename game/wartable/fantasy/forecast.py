"""The chances of things, worked out from the same pools and tests that are rolled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, comb
from typing import NamedTuple

from wartable.fantasy.battle import Battle
from wartable.fantasy.pools import Pool, Test, block_test
from wartable.fantasy.state import Unit

DISPELS = (1 - 146 / 1296) / 2
"""2D6 beating 2D6: half of what is left after the 146 ties in 1,296."""


class Toll(NamedTuple):
    """What some attacks do to one unit."""

    slain: tuple[float, ...]
    """The chance of each number of dead models, from none."""
    damage: float
    """The mean that counts, without what is wasted."""

    @property
    def mean(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.slain))


def chance_of(test: Test) -> float:
    return _after_reroll(test, range(test.need, 7))


def chance_of_mishap(test: Test) -> float:
    return _after_reroll(test, range(1, test.mishap + 1))


def two_dice(least: float) -> float:
    """The chance that 2D6 come to at least this."""
    return sum(6 - abs(7 - total) for total in range(max(2, ceil(min(least, 13))), 13)) / 36


def gets_through(battle: Battle, pool: Pool, victim: Unit) -> float:
    """The chance that one attack, without a template, does damage to the target or the friend."""
    hits = chance_of(pool.test) if victim.id == pool.target else 0.0
    hits += chance_of_mishap(pool.test) if victim.id == pool.friend else 0.0
    return hits * (1 - chance_of(block_test(battle, pool, victim))) if hits else 0.0


def toll(battle: Battle, pools: Iterable[Pool], victim: Unit) -> Toll:
    """Of attacks without templates, if the wounded fall first and then the rank and file."""
    models = sorted(victim.models, key=lambda each: (not each.damage, -each.kind))
    healths = [battle.kind(victim, each).health - each.damage for each in models]
    volleys = [(pool.attacks, gets_through(battle, pool, victim), pool.damage) for pool in pools]
    return toll_on(healths, volleys)


def toll_on(healths: Sequence[int], volleys: Iterable[tuple[int, float, int]]) -> Toll:
    """Each volley is a number of attacks, the chance that one gets through, and its Damage."""
    states: dict[tuple[int, int], float] = {(0, 0): 1.0}
    for attacks, chance, damage in volleys:
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        odds = [
            comb(attacks, n) * chance**n * (1 - chance) ** (attacks - n) for n in range(attacks + 1)
        ]
        for (dead, hurt), so_far in states.items():
            for share in odds:
                after[dead, hurt] += so_far * share
                if dead < len(healths):
                    killed = hurt + damage >= healths[dead]
                    dead, hurt = (dead + 1, 0) if killed else (dead, hurt + damage)
        states = after
    slain = [0.0] * (len(healths) + 1)
    for (dead, _), share in states.items():
        slain[dead] += share
    done = sum((sum(healths[:dead]) + hurt) * share for (dead, hurt), share in states.items())
    return Toll(tuple(slain), done)


def _after_reroll(test: Test, faces: range) -> float:
    again = max(0, min(test.reroll, test.need - 1))
    return (sum(face > again for face in faces) + again * len(faces) / 6) / 6

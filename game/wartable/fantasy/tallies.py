"""The arithmetic behind the forecasts: uncertain numbers of blows, and what they kill."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from wartable.fantasy import throws
from wartable.fantasy.throws import Throw
from wartable.geometry.massed.bases import Numbers

_MOST_AT_ONCE = 1000
"""The ways to choose among more tries than this are too many for a float."""
_NEGLIGIBLE = 1e-15

_States: TypeAlias = dict[tuple[int, int], float]
"""The chance of each number of dead, with the damage on the next model."""
Odds: TypeAlias = Numbers
"""The chance of each number, from none."""


class Toll(NamedTuple):
    """What some attacks do to one unit."""

    slain: tuple[float, ...]
    """The chance of each number of dead models, from none."""
    damage: float
    """The mean that counts, without what is wasted."""

    @property
    def mean(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.slain))


def total_of(count: Odds, each: Odds) -> Odds:
    """The sum of an uncertain number of uncertain numbers."""
    total = count[-1:]
    for share in count[-2::-1].tolist():
        total = np.convolve(total, each)
        total[0] += share
    return total


def thinned(odds: Odds, chance: float, tries: int = 1) -> Odds:
    """If each of an uncertain number has so many tries, each with a chance to count."""
    kept = np.zeros((len(odds) - 1) * tries + 1)
    for number in np.nonzero(odds)[0].tolist():
        kept[: number * tries + 1] += odds[number] * binomial(number * tries, chance)
    return kept


def binomial(count: int, chance: float) -> Odds:
    if count > _MOST_AT_ONCE:
        return np.convolve(binomial(_MOST_AT_ONCE, chance), binomial(count - _MOST_AT_ONCE, chance))
    fails = 1 - chance
    return np.array([comb(count, n) * chance**n * fails ** (count - n) for n in range(count + 1)])


def toll_of(healths: Sequence[int], volleys: Iterable[tuple[Odds, int | Throw]]) -> Toll:
    """Each volley is the odds of its number of blows, and their Damage."""
    states: _States = {(0, 0): 1.0}
    for odds, damage in volleys:
        if isinstance(damage, Throw):
            states = _after_rolled(healths, states, odds, damage)
            continue
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        shares = odds.tolist()
        for (dead, hurt), so_far in states.items():
            for share in shares:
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


def _after_rolled(healths: Sequence[int], states: _States, blows: Odds, damage: Throw) -> _States:
    results = [each for each in enumerate(throws.odds(damage, 1).tolist()) if each[1]]
    after: _States = defaultdict(float)
    for share in blows.tolist():
        struck: _States = defaultdict(float)
        for (dead, hurt), so_far in states.items():
            after[dead, hurt] += so_far * share
            if dead == len(healths):
                struck[dead, hurt] += so_far
            elif so_far > _NEGLIGIBLE:
                for amount, chance in results:
                    killed = hurt + amount >= healths[dead]
                    struck[(dead + 1, 0) if killed else (dead, hurt + amount)] += so_far * chance
        states = struck
    return after

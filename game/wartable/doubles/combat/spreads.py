"""The exact odds of what batches of attacks do to a line of models, as pure arithmetic.

A state is the wounds lost along the line, with those of a marked character counted apart.
"""

from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

import numpy as np

from wartable.doubles.combat import means, pools
from wartable.doubles.combat.terms import Blow, Guard, Test
from wartable.doubles.forces import Amount
from wartable.geometry.massed.bases import Numbers

_NEGLIGIBLE = 1e-12


class Volley(NamedTuple):
    attacks: tuple[Amount, ...]
    blow: Blow
    guards: tuple[Guard, ...]
    """For each model of the line."""
    toughness: tuple[int, int]
    """While the bodyguard lives, and after."""
    precise: bool = False
    """Whether its wounds begin with the marked character."""


class Line(NamedTuple):
    """A unit's models, in the order in which they suffer."""

    wounds: tuple[int, ...]
    bodyguard: int
    """How many must die before the rest use their own Toughness."""
    marked: bool = False
    """Whether the last is a character that Precision picks."""


class Toll(NamedTuple):
    """What some attacks do to one unit."""

    slain: tuple[float, ...]
    """The chance of each number of dead models, from none."""
    damage: float
    """The mean of the wounds lost, without what is wasted."""

    @property
    def mean(self) -> float:
        return sum([number * chance for number, chance in enumerate(self.slain)])

    @property
    def destroyed(self) -> float:
        return self.slain[-1]


class _States:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.own = line.wounds[-1] * line.marked
        self.ends = [*accumulate(line.wounds[: len(line.wounds) - line.marked])]
        along = [n for n in range(len(self.ends)) for _ in range(line.wounds[n])] + [len(self.ends)]
        self.length, self.size = len(along), len(along) * (self.own + 1)
        self.passed = np.tile(along, self.own + 1)
        """The models of the line that are dead."""
        on_mark, on_line = np.divmod(np.arange(self.size), self.length)
        self.lost = on_mark + on_line
        self.dead = self.passed + (on_mark == self.own) * line.marked

    def victim(self, state: int, precise: bool) -> tuple[int, int, int] | None:
        """Its place, the wounds that it has left, and the step between states for one."""
        on_mark, on_line = divmod(state, self.length)
        place = int(self.passed[state])
        if on_mark < self.own and (precise or place == len(self.ends)):
            return len(self.ends), self.own - on_mark, self.length
        return (place, self.ends[place] - on_line, 1) if place < len(self.ends) else None


_states = lru_cache(maxsize=256)(_States)


@lru_cache(maxsize=8192)
def toll(line: Line, volleys: tuple[Volley, ...]) -> Toll:
    states, odds = _states(line), _after(line, volleys)
    slain = np.bincount(states.dead, odds, len(line.wounds) + 1)
    return Toll(tuple(slain.tolist()), float(odds @ states.lost))


def _after(line: Line, volleys: tuple[Volley, ...]) -> Numbers:
    states = _states(line)
    odds = np.zeros(states.size)
    odds[0] = 1.0
    for volley in volleys:
        guarded, bare = volley.toughness
        parts = [(guarded, odds)]
        if guarded != bare:
            living = states.passed < line.bodyguard
            parts = [(guarded, odds * living), (bare, odds * ~living)]
        odds = np.zeros(states.size)
        for toughness, part in parts:
            for strength, chance in means.spread(volley.blow.strength):
                wound = pools.wound_test(volley.blow, strength, toughness)
                odds += chance * _volley(line, volley, wound, part)
    return odds


def _volley(line: Line, volley: Volley, wound: Test, before: Numbers) -> Numbers:
    blow, save = volley.blow, volley.guards[-1 if volley.precise else 0].save
    counts = _wounds(volley.attacks, blow, wound, means.keeps_lethal(blow, wound, save))
    by_mortals = counts.T @ _saved(line, volley, save, before, len(counts))
    odds: Numbers = by_mortals[-1]
    if len(by_mortals) > 1:
        step = _step(line, blow.damage, blow.reroll_damage, volley.guards, 0, volley.precise)
        for fewer in by_mortals[-2::-1]:
            odds = odds @ step + fewer
    return odds


def _saved(line: Line, volley: Volley, save: Test, before: Numbers, rows: int) -> Numbers:
    """A row of states for each number of saves. Faces that no model tells apart are one band."""
    blow, again = volley.blow, max(0, min(save.reroll, save.need - 1)) * (save.need <= 6)
    needs = {each for guard in volley.guards for each in (guard.save.need, guard.worn)}
    starts = sorted({1, *needs} - {7})
    odds, so_far = np.zeros((rows, len(before))), 0.0
    odds[0] = before
    for low, high in zip(starts, [*starts[1:], 7], strict=True):
        band = sum([((face > again) + again / 6) / 6 for face in range(low, high)])
        step = _step(line, blow.damage, blow.reroll_damage, volley.guards, low, volley.precise)
        so_far += band
        if low == 1:
            for count in range(1, rows):
                odds[count] = odds[count - 1] @ step
        elif low == max(needs):
            odds = _binomials(rows, 1 - band / so_far) @ odds
        else:
            weights, stepped, odds = _binomials(rows, band / so_far), odds, np.zeros(odds.shape)
            for count in range(rows):
                odds[count:] += weights[count:, count, None] * stepped
                stepped = stepped[:-1] @ step
    return odds


@lru_cache(maxsize=256)
def _binomials(rows: int, chance: float) -> Numbers:
    """A row for each number of tries, and a column for each number of successes."""
    table = np.zeros((rows, rows))
    for n in range(rows):
        table[n, : n + 1] = [comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(n + 1)]
    return table


@lru_cache(maxsize=512)
def _step(
    line: Line, damage: Amount, reroll: int, guards: tuple[Guard, ...], face: int, precise: bool
) -> Numbers:
    """From state to state, for one save with that face; or with 0, one devastating wound."""
    states = _states(line)
    step = np.zeros((states.size, states.size))
    for state in range(states.size):
        outcomes: means.Spread = ((0, 1.0),)
        place, left, stride = states.victim(state, precise) or (0, 0, 0)
        guard = guards[place]
        if left and face < (guard.save.need if left == line.wounds[place] else guard.worn):
            outcomes = means.losses(damage, reroll, guard.taken, guard.feel_no_pain)
        for lost, chance in outcomes:
            step[state, state + min(lost, left) * stride] += chance
    return step


@lru_cache(maxsize=2048)
def _wounds(attacks: tuple[Amount, ...], blow: Blow, wound: Test, lethal: bool) -> Numbers:
    """A row for each number of wounds to save, and a column for each of devastating wounds.

    One attack is a polynomial in those two numbers, and many are its power: that is worked out at
    the roots of unity, and transformed back.
    """
    extra = means.spread(blow.sustained)
    most = sum([each.plus + each.dice * each.sides for each in attacks]) * (1 + max(extra)[0])
    shape = most + 1, most * blow.devastating + 1
    normal, mortal = (np.exp(-2j * np.pi * np.arange(each) / each) for each in shape)
    normal, severe = normal[:, None], wound.critical_chance * blow.devastating
    hit = 1 - wound.chance + (wound.chance - severe) * normal + severe * mortal
    critical = (normal if lethal else hit) * sum([chance * hit**more for more, chance in extra])
    hits, criticals = blow.hit.chance, blow.hit.critical_chance
    one, every = 1 - hits + (hits - criticals) * hit + criticals * critical, np.ones(shape, complex)
    for amount in attacks:
        every *= sum([chance * one**count for count, chance in means.spread(amount)])
    odds: Numbers = np.fft.ifft2(every).real.clip(0)
    rows, columns = np.nonzero(odds > _NEGLIGIBLE)
    return odds[: rows.max() + 1, : columns.max() + 1].copy()

"""What a side's objectives promise in each game, and so what each fact is worth to it."""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import Fact, Term
from wartable.bots.underworlds.playouts.habits import Habits
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.underworlds.state import ACTIVATIONS

_WIDEST = 6
"""A margin that is any wider counts as this."""
_BLOODY = 0.08
"""The chance, for each activation, of the kill that a Surge waits for."""
_AT_WILL = Fact.HOLDS, Fact.ACROSS, Fact.HOLDS_ACROSS, Fact.HOME, Fact.GUARDS, Fact.MOVED


class Hopes:
    def __init__(self, tables: Tables, seat: int, habits: Habits, left: Array) -> None:
        """With `left` more activations of its own to come in the round."""
        setting, aims = tables.setting, tables.setting.aims
        self.chance = np.zeros(tables.held.shape, np.float32)
        """By card: of scoring it this round."""
        self.rise = np.zeros(tables.facts.shape, np.float32)
        self.fall = np.zeros(tables.facts.shape, np.float32)
        """By fact and fighter: what it gains if that becomes true, and loses if false."""
        own, first = setting.sides[seat], _WIDEST + left * (2 * _WIDEST + 1)
        margins = np.clip(tables.margins, -_WIDEST, _WIDEST)
        for number, tests in aims.aims[seat]:
            card, held = aims.cards[number], tables.held[number]
            if not held.any():
                continue
            worth = held * np.float32(card.glory + habits.fresh * card.surge)
            secure = 1.0 if card.surge else habits.secure
            looks = [
                _curves(_ease(aims.terms[e], own, habits), secure).take(first + margins[e], 1)
                for e in tests
            ]
            whole = prod([each[0] for each in looks])
            np.maximum(self.chance[number], whole, out=self.chance[number])
            for test, look in zip(tests, looks, strict=True):
                others = prod([each[0] for each in looks if each is not look], start=worth)
                self._share(aims.terms[test], others * look[1], others * look[2])
        self.chance[setting.bloody[seat]] += _BLOODY * left

    def _share(self, terms: Sequence[Term], gain: Array, loss: Array) -> None:
        for fact, fighters, weight in terms:
            run = fighters[-1] - fighters[0] == len(fighters) - 1
            whom = slice(fighters[0], fighters[-1] + 1) if run else list(fighters)
            self.rise[fact, whom] += gain if weight > 0 else -loss
            self.fall[fact, whom] += loss if weight > 0 else -gain


def at_will(terms: Sequence[Term], own: slice) -> bool:
    """Whether one action, with no roll, is a step towards it."""
    return any(
        weight > 0 and fact in _AT_WILL and own.start <= fighters[0] < own.stop
        for fact, fighters, weight in terms
    )


def _ease(terms: Sequence[Term], own: slice, habits: Habits) -> float:
    return habits.ease if at_will(terms, own) else habits.strain * bool(terms)


@cache
def _curves(ease: float, secure: float) -> Array:
    """A test's chance, what a step adds and what a slip takes: by activations left and margin."""

    def chance(left: int, margin: int) -> float:
        if margin >= 0:
            return 1 - (1 - secure) * bool(ease) * (left + 1) / ACTIVATIONS / (1 + 2 * margin)
        return float(ease**-margin) * (left >= -margin)

    rows = [
        (now := chance(left, at), chance(left, at + 1) - now, now - chance(left, at - 1))
        for left in range(ACTIVATIONS + 1)
        for at in range(-_WIDEST, _WIDEST + 1)
    ]
    return np.array(rows, np.float32).T.copy()

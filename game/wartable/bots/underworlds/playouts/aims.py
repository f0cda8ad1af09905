"""Objectives and Inspire conditions as sums of simple facts about the fighters.

No card is read. Each condition is tried by the real rules in a few hundred made-up positions, and
the sum that gives its progress in all of them is solved for. A condition that no sum fits is taken
to stay as it is.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.bots.underworlds.playouts import LARGEST, Array
from wartable.bots.underworlds.profiles import Same, alone
from wartable.bots.underworlds.what_if import mark_moved
from wartable.engine.chance import Stream
from wartable.underworlds.battle import Battle
from wartable.underworlds.clauses import Goal
from wartable.underworlds.content import Card
from wartable.underworlds.moments import When
from wartable.underworlds.parts.grammar import Condition
from wartable.underworlds.parts.scope import Scope, Source
from wartable.underworlds.state import CHARGE, GUARD, MOVE, ROUNDS, Feature, Fighter

_SPARE_TRIALS = 60


class Fact(IntEnum):
    """None is true of a fallen fighter."""

    ALIVE = 0
    HOLDS = 1
    ACROSS = 2
    """In enemy territory."""
    HOLDS_ACROSS = 3
    HOME = 4
    MOBBED = 5
    """Next to two or more enemies."""
    GUARDS = 6
    MOVED = 7
    """Or has charged."""
    CHARGED = 8
    WOUNDED = 9
    WOUNDS = 10
    INSPIRED = 11
    COUNTER = 12


class Term(NamedTuple):
    fact: int
    fighters: tuple[int, ...]
    weight: int


class Test(NamedTuple):
    """A condition. Its margin is what it has less what it needs."""

    source: Source
    condition: Condition

    def margin(self, battle: Battle) -> int:
        scope = Scope(battle, self.source)
        if not self.condition.progress:
            return self.condition.holds(scope) - 1
        have, need = self.condition.progress(scope)
        return max(-LARGEST, min(LARGEST, have - need))


class Aim(NamedTuple):
    """One way to score a card by how things stand: every one of these tests."""

    card: int
    tests: tuple[int, ...]


Roster = tuple[tuple[str, str, int], ...]


class Aims:
    def __init__(self, key: Same, roster: Roster, pools: tuple[tuple[str, ...], ...]) -> None:
        self._content, self._roster = key.content, roster
        owned = [(seat, card) for seat, pool in enumerate(pools) for card in sorted(pool)]
        self.number = {each: number for number, each in enumerate(owned)}
        """By seat and id."""
        self.cards: list[Card] = [key.content.cards[card] for _, card in owned]
        self.of_seat = slice(0, len(pools[0])), slice(len(pools[0]), len(owned))
        self.glory = np.array([each.glory for each in self.cards], np.float32)[:, None]
        self.surge = np.array([each.surge for each in self.cards])[:, None]
        self.tests: list[Test] = []
        self._numbered: dict[tuple[int, str], int] = {}
        self.aims: tuple[list[Aim], list[Aim]] = [], []
        for number, ((seat, _), card) in enumerate(zip(owned, self.cards, strict=True)):
            for goal in card.goals:
                if goal.on in (None, When.AFTER_ACTIVATION):
                    tests = self._add(Source(seat, card.id, card.name), goal)
                    self.aims[seat].append(Aim(number, tests))
        self.inspiring: dict[tuple[int, ...], list[int]] = {}
        """The fighters that these tests Inspire."""
        for number, (_, name, seat) in enumerate(roster):
            for goal in key.content.fighters[name].inspire[:1]:
                if goal.conditions and all(each.progress for each in goal.conditions):
                    tests = self._add(Source(seat, name, name), goal)
                    self.inspiring.setdefault(tests, []).append(number)
        self.terms, self.per_round = self._solve()

    def _add(self, source: Source, goal: Goal) -> tuple[int, ...]:
        for text, condition in zip(goal.when, goal.conditions, strict=True):
            if (source.seat, text) not in self._numbered:
                self._numbered[source.seat, text] = len(self.tests)
                self.tests.append(Test(source, condition))
        return tuple(self._numbered[source.seat, text] for text in goal.when)

    def _solve(self) -> tuple[list[list[Term]], Array]:
        count, stream = len(self._roster), Stream(0)
        trials = [self._made_up(stream) for _ in range(len(Fact) * count * 2 + _SPARE_TRIALS)]
        given = np.array([[*facts_of(each).ravel(), each.state.round, 1] for each in trials])
        margins = np.array([[test.margin(each) for test in self.tests] for each in trials])
        weights = _solved(given, margins)
        weights *= (np.einsum("tg,gm->tm", given, weights) == margins).all(0)
        terms = []
        for table in weights[:-2].T.reshape(len(self.tests), len(Fact), count).tolist():
            terms.append(
                [
                    Term(fact, tuple(at for at in range(count) if row[at] == weight), weight)
                    for fact, row in enumerate(table)
                    for weight in sorted(set(row) - {0})
                ]
            )
        return terms, weights[-2].astype(np.int8)[:, None]

    def _made_up(self, stream: Stream) -> Battle:
        """The fighters are crowded round the middle, and one of each side is sure to survive."""
        fighters = [Fighter(*each, "") for each in self._roster]
        battle = alone(self._content, fighters, (), 2)
        field = battle.field
        border = list(field.each(field.no_ones))
        middle = field.within(border[len(border) // 2], 2 + len(fighters) // 12)
        places = stream.sample(list(field.each(middle)), len(fighters))
        spared = [
            stream.sample([each.id for each in fighters if each.seat == seat], 1)[0]
            for seat in (0, 1)
        ]
        battle.state.round = 1 + stream.below(ROUNDS)
        for fighter, at in zip(fighters, places, strict=True):
            if fighter.id not in spared and not stream.below(5):
                fighter.out = True
                continue
            fighter.at, fighter.wounds = at, stream.below(3)
            fighter.inspired = bool(stream.below(2))
            fighter.counters = self._content.fighters[fighter.card].counters * stream.below(2)
            if action := ("", MOVE, CHARGE)[stream.below(3)]:
                mark_moved(battle, fighter, action)
            fighter.tokens += (GUARD,) * stream.below(2)
            if stream.below(2):
                battle.state.features += (Feature(at, 1 + stream.below(5)),)
        return battle

    def sums(self, facts: Array) -> Array:
        """By test: the part of its margin that the facts make up."""
        sums = np.zeros((len(self.tests), facts.shape[-1]), np.int8)
        for total, terms in zip(sums, self.terms, strict=True):
            for fact, fighters, weight in terms:
                for fighter in fighters:
                    total += facts[fact, fighter] if weight == 1 else facts[fact, fighter] * weight
        return sums


def _solved(given: Array, margins: Array) -> Array:
    """The nearest whole numbers to the least-squares weights, by Gauss-Jordan elimination."""
    size = given.shape[1]
    rows = np.einsum("tg,tm->gm", given, np.hstack([given, margins])).astype(float)
    rows[:, :size] += 1e-6 * np.eye(size)
    for at in range(size):
        pivot = rows[at] / rows[at, at]
        rows -= rows[:, at, None] * pivot
        rows[at] = pivot
    whole: Array = np.rint(rows[:, size:]).astype(int)
    return whole


def facts_of(battle: Battle) -> Array:
    """By fact and fighter."""
    field, facts = battle.field, np.zeros((len(Fact), len(battle.fighters)), np.int8)
    for number, fighter in enumerate(battle.fighters):
        if fighter.at:
            bit, tokens = field.bit[fighter.at], fighter.tokens
            holds = battle.objective_at(fighter.at) is not None
            across = bool(bit & field.enemy_territory(fighter.seat))
            facts[:, number] = (
                *(True, holds, across, holds and across),
                bool(bit & field.territory[fighter.seat]),
                sum([each.seat != fighter.seat for each in battle.beside(fighter)]) > 1,
                *(GUARD in tokens, MOVE in tokens or CHARGE in tokens, CHARGE in tokens),
                *(fighter.wounds > 0, fighter.wounds, fighter.inspired, bool(fighter.counters)),
            )
    return facts


def aims_of(battle: Battle) -> Aims:
    roster = tuple((each.id, each.card, each.seat) for each in battle.fighters)
    return _aims(Same(battle.content), roster, tuple(battle.pool(at).objectives for at in (0, 1)))


_aims = lru_cache(maxsize=1)(Aims)

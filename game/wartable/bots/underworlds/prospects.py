"""How likely an objective card is to be scored, read from the progress of its conditions."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from wartable.bots.underworlds.what_if import copy_of, mark_moved
from wartable.geometry.grid import HexSet
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import wielding
from wartable.underworlds.clauses import Goal
from wartable.underworlds.content import Card
from wartable.underworlds.moments import When
from wartable.underworlds.objectives import scope_of
from wartable.underworlds.parts.grammar import Condition
from wartable.underworlds.parts.scope import Scope
from wartable.underworlds.state import CHARGE, GUARD, MOVE, ROUNDS

ERRAND = 0.66
"""The chance that a fighter who could get to a hex, or take a token, this round will do so."""
UPSET = 0.03
"""The chance that an enemy activation undoes a condition."""
HAPPENS = 0.07
"""The chance, for each activation, of the event that a Surge waits for, or a step of progress."""
NEXT_ROUND = 0.55
"""What a card that must wait for the next round is worth, against one that scores in this."""
WAIT = 0.3
"""The same again, if it must wait for the round after."""

_FATES = (True, False), (False, True)
_OF_THE_KILLER = ("killer is", "the attack is a spell")


class Prospect(NamedTuple):
    now: float
    """The chance of scoring this round."""
    later: float
    """The chance of scoring in the next, if it is kept."""


class Outlook(NamedTuple):
    """By fighter."""

    reach: Mapping[str, HexSet]
    """Where each that may still move can get to."""
    exposure: Mapping[str, float]
    """The chance that each on an objective is forced off it this round."""


class _Errand(NamedTuple):
    """What the seat's fighters can do for a condition, each with one action."""

    hexes: dict[str, HexSet]
    """Where each counts towards it."""
    tokens: frozenset[str]
    timed: bool
    """Whether it is only the passing of rounds that meets it."""
    frail: bool
    """Whether fighters spoil it by falling or being Inspired, which is seldom undone."""


class Prospects:
    """For one seat, while the feature tokens stay where they are."""

    def __init__(self, battle: Battle, seat: int) -> None:
        self._battle, self.seat = battle, seat
        self._errands: dict[int, _Errand] = {}
        self._killers: dict[int, list[str] | None] = {}

    def of(self, battle: Battle, card: Card, outlook: Outlook) -> Prospect:
        if card.id in battle.players[self.seat].surges_met:
            return Prospect(1, 0)
        scope = scope_of(battle, self.seat, card)
        fails_now = fails_later = 1.0
        for goal in card.goals:
            now, later = self._goal(scope, card, goal, outlook)
            fails_now *= 1 - now
            fails_later *= 1 - later
        return Prospect(1 - fails_now, (1 - fails_later) * (battle.state.round < ROUNDS))

    def _goal(self, scope: Scope, card: Card, goal: Goal, outlook: Outlook) -> Prospect:
        players = scope.battle.players
        own = players[self.seat].activations
        others = sum([player.activations for player in players]) - own
        standing = goal.on in (None, When.AFTER_ACTIVATION)
        now, later = (1.0, NEXT_ROUND) if standing else (HAPPENS * own, 4 * HAPPENS * NEXT_ROUND)
        if goal.on is When.GOING_OUT and not self._has_a_killer(scope.battle, card, goal):
            return Prospect(0, 0)
        if card.surge and not own + others:
            now = 0
        timed = spoilt = False
        for condition in goal.conditions:
            if not condition.progress:
                if standing and not condition.holds(scope):
                    now, later = now * HAPPENS * own, later * 4 * HAPPENS
                continue
            have, need = condition.progress(scope)
            errand = self._errands.get(id(condition)) or self._probe(card, condition)
            timed, spoilt = timed or errand.timed, spoilt or (errand.frail and have < need)
            if errand.timed:
                now, later = now * (have >= need), later * (1 if have + 1 >= need else WAIT)
                continue
            if have <= need and errand.hexes:
                now *= _holds_on(scope.battle, errand, outlook)
            if have >= need:
                now *= 1 - UPSET * (min(1, others) if card.surge else others)
                later *= 0.85
            else:
                chance = self._shortfall(scope.battle, errand, need - have, outlook.reach)
                now, later = now * chance.now, later * chance.later
        return Prospect(0, 0) if timed and spoilt else Prospect(now, later)

    def _has_a_killer(self, battle: Battle, card: Card, goal: Goal) -> bool:
        """Whether a survivor could make the kind of kill that it asks for, if it asks for one."""
        if id(goal) not in self._killers:
            self._killers[id(goal)] = _killers(self._battle, self.seat, card, goal)
        killers = self._killers[id(goal)]
        return killers is None or any(battle.fighter[each].at for each in killers)

    def _shortfall(
        self, battle: Battle, errand: _Errand, short: int, reach: Mapping[str, HexSet]
    ) -> Prospect:
        own, friends = battle.players[self.seat].activations, battle.survivors(self.seat)
        hurry = 0 if short > own else 0.9 if short == own else 1
        if errand.tokens:
            idle = [each for each in friends if errand.tokens.isdisjoint(each.tokens)]
            able = sum([CHARGE not in each.tokens for each in idle])
            # Spending activations on Guard tokens is dear; fighters move in any case.
            ease = ERRAND if MOVE in errand.tokens else ERRAND - 0.1
            return Prospect(hurry * ease**short * (able >= short), ease ** len(friends))
        if not errand.hexes:
            return Prospect((HAPPENS * own) ** short, (5 * HAPPENS) ** short)
        field, free = battle.field, battle.empty_hexes()
        taken = field.set_of([each.at for each in friends if each.at])
        ways, distances = [], []
        for fighter in friends:
            hexes = errand.hexes.get(fighter.id, 0)
            if fighter.at and hexes & ~taken and not hexes & field.bit[fighter.at]:
                ways.append(reach.get(fighter.id, 0) & hexes & free)
                steps = 1
                while steps < 10 and not field.within(fighter.at, steps) & hexes & ~taken:
                    steps += 1
                distances.append(steps)
        if len(distances) < short:
            return Prospect(0, 0)
        later = 1.0
        for steps in sorted(distances)[:short]:
            later *= 0.8 - 0.06 * max(steps, 2)
        return Prospect(hurry * ERRAND**short * (_most_arrivals(ways) >= short), later)

    def _probe(self, card: Card, condition: Condition) -> _Errand:
        """Try each fighter alone in each kind of hex, and with each token."""
        assert condition.progress
        battle = copy_of(self._battle)
        scope, friends = scope_of(battle, self.seat, card), battle.survivors(self.seat)
        for fighter in battle.fighters:
            fighter.at, fighter.tokens = None, ()
        battle.state.deeds = ()
        hexes, tokens = {}, set()
        for fighter in friends:
            counts = {}
            for kind in self._kinds_of_hex:
                fighter.at = battle.field.first(kind)
                counts[kind] = plain = condition.progress(scope)[0]
            if helpful := sum(kind for kind in counts if counts[kind] > min(counts.values())):
                hexes[fighter.id] = helpful
            for token in (MOVE, CHARGE, GUARD):
                fighter.tokens, battle.state.deeds = (token,) * (token == GUARD), ()
                if token != GUARD:
                    mark_moved(battle, fighter, token)
                if condition.progress(scope)[0] > plain:
                    tokens.add(token)
            fighter.at, fighter.tokens, battle.state.deeds = None, (), ()
        before = condition.progress(scope)
        battle.state.round += 1
        timed = condition.progress(scope) != before
        frail = any(
            self._short(card, condition, *each) > self._short(card, condition) for each in _FATES
        )
        errand = self._errands[id(condition)] = _Errand(hexes, frozenset(tokens), timed, frail)
        return errand

    def _short(
        self, card: Card, condition: Condition, out: bool = False, inspired: bool = False
    ) -> int:
        """By how much it would fall short with the whole warband so."""
        assert condition.progress
        battle = copy_of(self._battle)
        for fighter in battle.fighters:
            if fighter.seat == self.seat:
                fighter.at = None if out else fighter.at or battle.field.first(battle.field.all)
                fighter.out, fighter.inspired = out, inspired
        have, need = condition.progress(scope_of(battle, self.seat, card))
        return need - have

    @cached_property
    def _kinds_of_hex(self) -> list[HexSet]:
        field, features = self._battle.field, self._battle.state.features
        kinds = [field.all]
        objectives = field.set_of([each.at for each in features if not each.flipped])
        for hexes in (objectives, field.edge, *field.territory):
            kinds = [part for kind in kinds for part in (kind & hexes, kind & ~hexes) if part]
        return kinds


def _killers(battle: Battle, seat: int, card: Card, goal: Goal) -> list[str] | None:
    """The fighters that fit what the goal says of the killer and its weapon. None if all do."""
    asked = [
        condition
        for text, condition in zip(goal.when, goal.conditions, strict=True)
        if text.casefold().startswith(_OF_THE_KILLER)
    ]
    own, able = [each for each in battle.fighters if each.seat == seat], []
    for fighter in own:
        for weapon in battle.abilities.weapons[fighter.id]:
            moment = wielding(fighter, weapon)
            moment.roles["killer"] = fighter
            if scope_of(battle, seat, card, moment).meets(asked):
                able.append(fighter.id)
                break
    return None if len(able) == len(own) else able


def _holds_on(battle: Battle, errand: _Errand, outlook: Outlook) -> float:
    """The chance that those who count towards a condition are left where they are."""
    chance = 1.0
    for fighter, exposure in outlook.exposure.items():
        at = battle.fighter[fighter].at
        if at and errand.hexes.get(fighter, 0) & battle.field.bit[at]:
            chance *= 1 - exposure
    return chance


def _most_arrivals(ways: list[HexSet]) -> int:
    """How many fighters can each have a hex of their own, those with least choice going first."""
    taken = 0
    for hexes in sorted(ways, key=int.bit_count):
        left = hexes & ~taken
        taken |= left & -left
    return taken.bit_count()

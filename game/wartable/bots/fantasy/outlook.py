"""The chance of each face-up quest, and so what a piece of ground or a deed is worth.

A side scores one card in a round, so what counts is the best that it can expect to have met.
Conditions are taken to be independent.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import prod
from typing import TypeAlias

from wartable.bots.fantasy import hopes, zones
from wartable.bots.fantasy.sparring import at_least
from wartable.bots.fantasy.survey import Survey
from wartable.bots.fantasy.zones import HALF, MARKERS, MIDDLE, QUARTERS, ZONE
from wartable.fantasy.content import Condition
from wartable.fantasy.quest_tests import CENTRE, progress
from wartable.fantasy.state import SEATS, Unit

MARKER = 0.3
"""What holding one is worth for cards not yet drawn, in each of the next two rounds."""
KEPT = 0.2
"""The share of a card's points that its ground is worth for later rounds."""
FOOTHOLD = 0.06
"""What each unit in the enemy's half is worth for cards not yet drawn."""

_GROUND = frozenset({"markers", "marker-lead", "invaders", "unbreached", "quarters", "centre"})
_Crowd: TypeAlias = list[list[tuple[float, ...]]]
"""By seat and zone, the chance of each unit that may be there."""


class Outlook:
    """`denial` is how much the enemy's quests count against a side's own, from 0 to 1.

    With none, a side also has eyes only for its richest card.
    """

    def __init__(self, survey: Survey, denial: float = 1.0) -> None:
        self.survey, self._battle, self._denial = survey, survey.battle, denial
        quests = survey.battle.content.quests
        self._cards = [[quests[e].conditions for e in p.hand] for p in survey.battle.players]
        if not denial:
            self._cards = [sorted(hand, key=_most_points)[-1:] for hand in self._cards]
        self._prices: dict[tuple[object, ...], float] = {}
        self._hopes: dict[int, dict[tuple[str, str], float]] = {}
        self._deed_chances: dict[tuple[int, Condition, int], float] = {}

    def lead(self, seat: int) -> float:
        """How many more points than the enemy it can expect from its quests and its ground."""
        return self._lead(seat, self._crowd)

    def chance(self, seat: int, condition: Condition) -> float:
        """That it is met when the round ends."""
        return self._chance(seat, condition, self._crowd, self._holds(self._crowd))

    def prospect(self, seat: int, quest: str) -> float:
        """The points to expect of a card, if it were the only one."""
        conditions = self._battle.content.quests[quest].conditions
        return _best_of([(each.points, self.chance(seat, each)) for each in conditions])

    def price(self, unit: Unit, zone: int) -> float:
        """What its side gains if the unit ends the round in a zone, rather than outside it."""
        if zone not in self._wanted:
            return FOOTHOLD * (zone == HALF and self.survey.rounds_left > 0)
        friends = (e.id for e in self.survey.sides[unit.seat] if e is not unit)
        others = tuple([chance for e in friends if (chance := self._presence[e][zone])])
        key = unit.seat, zone, others
        if key not in self._prices:
            crowd, leads = [[*each] for each in self._crowd], []
            for there in (others, (*others, 1.0)):
                crowd[unit.seat][zone] = there
                leads.append(self._lead(unit.seat, crowd))
            self._prices[key] = leads[1] - leads[0]
        return self._prices[key]

    def gain(self, seat: int, kind: str, details: tuple[str, ...], count: int = 1) -> float:
        """What a deed adds. `details` are how it is done, and the keywords of its unit."""
        if kind not in self._deeds[seat]:
            return 0.0
        key = seat, kind, details, count
        if key not in self._prices:
            helped = [each for each in self._deeds[seat][kind] if each.detail in ("", *details)]
            odds = self._odds[seat]
            more = [(e, self._deed(seat, e, count) if e in helped else p) for e, p in odds]
            before, after = (_best_of([(e.points, p) for e, p in each]) for each in (odds, more))
            self._prices[key] = after - before
        return self._prices[key]

    def expect(self, unit: Unit, presence: list[float]) -> None:
        """Count on a unit to be in each zone with these chances."""
        self._presence[unit.id] = presence
        self._prices.clear()
        for name in ("_crowd", "_odds"):
            vars(self).pop(name, None)

    @cached_property
    def _presence(self) -> dict[str, list[float]]:
        survey = self.survey
        return {each.id: hopes.presence(survey, each) for side in survey.sides for each in side}

    @cached_property
    def _crowd(self) -> _Crowd:
        every = range(MARKERS + len(self._battle.battlefield.markers))
        rows = ([self._presence[each.id] for each in side] for side in self.survey.sides)
        return [[tuple([e[zone] for e in side if e[zone]]) for zone in every] for side in rows]

    @cached_property
    def _wanted(self) -> set[int]:
        """The zones that a card on either side has a use for, and the markers."""
        wanted = {*range(MARKERS, MARKERS + len(self._battle.battlefield.markers))}
        for each in (condition for hand in self._cards for card in hand for condition in card):
            if each.test in ("invaders", "unbreached"):
                wanted.add(ZONE if each.detail == "zone" else HALF)
            wanted.update({"quarters": QUARTERS, "centre": [MIDDLE]}.get(each.test, ()))
        return wanted

    @cached_property
    def _deeds(self) -> list[dict[str, list[Condition]]]:
        found: list[dict[str, list[Condition]]] = [{}, {}]
        for seat in SEATS:
            for each in (condition for card in self._cards[seat] for condition in card):
                found[seat].setdefault(each.test, []).append(each)
        return found

    @cached_property
    def _odds(self) -> list[list[tuple[Condition, float]]]:
        crowd, holds = self._crowd, self._holds(self._crowd)
        return [
            [(e, self._chance(seat, e, crowd, holds)) for card in self._cards[seat] for e in card]
            for seat in SEATS
        ]

    def _lead(self, seat: int, crowd: _Crowd) -> float:
        holds = self._holds(crowd)
        theirs = self._standing(1 - seat, crowd, holds)
        return self._standing(seat, crowd, holds) - self._denial * theirs

    def _standing(self, seat: int, crowd: _Crowd, holds: list[list[float]]) -> float:
        odds, kept = [], 0.0
        for each in (condition for card in self._cards[seat] for condition in card):
            odds.append((each.points, chance := self._chance(seat, each, crowd, holds)))
            kept += KEPT * each.points * chance * (each.test in _GROUND)
        if not (left := self.survey.rounds_left):
            return _best_of(odds)
        ground = MARKER * min(left, 2) * sum(holds[seat]) + FOOTHOLD * sum(crowd[seat][HALF])
        return _best_of(odds) + kept + ground

    def _holds(self, crowd: _Crowd) -> list[list[float]]:
        """By seat, the chance of holding each marker."""
        found: list[list[float]] = [[], []]
        for zone, holder in enumerate(self._battle.state.control, MARKERS):
            one, other = _nobody(crowd[0][zone]), _nobody(crowd[1][zone])
            found[0].append(other if holder == 0 else other * (1 - one))
            found[1].append(one if holder == 1 else one * (1 - other))
        return found

    def _chance(self, seat: int, term: Condition, crowd: _Crowd, holds: list[list[float]]) -> float:
        own, theirs, count = crowd[seat], crowd[1 - seat], term.count
        match term.test:
            case "markers":
                named = self._markers(seat, term.detail)
                return _enough(tuple([holds[seat][each] for each in named]), count)
            case "marker-lead":
                return _leads(tuple(holds[seat]), tuple(holds[1 - seat]), count)
            case "invaders":
                return _enough(own[ZONE if term.detail == "zone" else HALF], count)
            case "unbreached":
                return _nobody(theirs[ZONE if term.detail == "zone" else HALF])
            case "quarters":
                return _enough(tuple([1 - _nobody(own[each]) for each in zones.QUARTERS]), count)
            case "centre":
                alone = _nobody(theirs[MIDDLE]) if term.detail == "alone" else 1
                return (1 - _nobody(own[MIDDLE])) * alone
        return self._deed(seat, term, 0)

    def _markers(self, seat: int, detail: str) -> Iterable[int]:
        markers = enumerate(self._battle.battlefield.markers)
        if detail not in ("own", "enemy"):
            return [number for number, _ in markers if detail in ("", str(number + 1))]
        sign = 1 if (self._battle.players[seat].edge == "north") == (detail == "enemy") else -1
        return [number for number, at in markers if (at.y - CENTRE.y) * sign > 0]

    def _deed(self, seat: int, term: Condition, extra: int) -> float:
        """Hopes never make it sure, or each unit would leave the deed to the others."""
        key = seat, term, extra
        if key not in self._deed_chances:
            if seat not in self._hopes:
                self._hopes[seat] = hopes.deeds(self.survey, seat)
            need = term.count - (0 if self.survey.ahead else progress(self._battle, seat, term))
            hope = min(need, self._hopes[seat].get((term.test, term.detail), 0.0))
            self._deed_chances[key] = at_least(need - extra, hope) if need > extra else 1.0
        return self._deed_chances[key]


def _most_points(card: Iterable[Condition]) -> int:
    return max(each.points for each in card)


def _best_of(odds: list[tuple[int, float]]) -> float:
    mean, unmet = 0.0, 1.0
    for points, chance in sorted(odds, reverse=True):
        mean += unmet * chance * points
        unmet *= 1 - chance
    return mean


@lru_cache(maxsize=1024)
def _nobody(chances: tuple[float, ...]) -> float:
    return prod([1 - each for each in chances], start=1.0)


@lru_cache(maxsize=1024)
def _enough(chances: tuple[float, ...], count: int) -> float:
    odds = [1.0]
    for each in filter(None, chances):
        odds = [a * (1 - each) + b * each for a, b in zip([*odds, 0], [0, *odds], strict=True)]
    return sum(odds[count:])


@lru_cache(maxsize=1024)
def _leads(own: tuple[float, ...], theirs: tuple[float, ...], count: int) -> float:
    odds = [1.0]
    for won, lost in zip(own, theirs, strict=True):
        steps = zip([*odds, 0, 0], [0, *odds, 0], [0, 0, *odds], strict=True)
        odds = [a * lost + b * (1 - won - lost) + c * won for a, b, c in steps]
    return sum(odds[len(own) + count :])

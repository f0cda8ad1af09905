"""What objectives, kills and actions would pay, found by reading the cards on supposed facts."""

from collections.abc import Mapping
from functools import cached_property

from wartable.doubles.battle import Battle
from wartable.doubles.mission import judging, score, table_facts, tally, tasks
from wartable.doubles.mission.cards import Card, Line, Timing
from wartable.doubles.mission.facts import HOLDER, Fact
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.record import NOBODY, Task
from wartable.doubles.mission.regions import regions
from wartable.doubles.state import Unit

LATER = 0.3
"""What a line counts for that is not scored before the round after next."""
LASTING = 0.6
"""What a marker counts for in each round to come."""
SWEEP = 1.0
"""A step towards leaving just one marker."""
DENIAL = 0.7
"""What it is worth to keep a point from the enemy."""
FOOTHOLD = 0.8
"""The worth of any objective, for the cards that are still to be drawn."""
CONSECRATION = 1.5


class Hopes:
    def __init__(self, battle: Battle, team: int) -> None:
        self.battle, self.team, state = battle, team, battle.state
        self.plan, self.round = state.mission.plans[team], max(1, state.round)
        self.rounds_left = state.last_round - self.round
        self.cards = [battle.content.deck.card(e) for e in (self.plan.primary, *self.plan.hand)]
        self.tests = {line.test for card in self.cards for line in card.lines}
        self._weights = [self._weighed(card) for card in self.cards]
        self._gains: dict[tuple[tuple[str, int], ...], float] = {}
        self._deeds: dict[tuple[str, str], float] = {}

    def pay(
        self,
        facts: Mapping[str, int] | None = None,
        holders: Mapping[int, int] | None = None,
        battle: Battle | None = None,
    ) -> float:
        """What its cards would bring in over the next round. Facts that are not given are 0."""
        said, held = facts or {}, self.battle.state.mission.holders if holders is None else holders

        def answer(fact: Fact) -> int:
            return held.get(fact.of, NOBODY) if fact.name == HOLDER else said.get(fact.name, 0)

        total = 0.0
        for card, weights in zip(self.cards, self._weights, strict=True):
            reading = judging.read_lines(battle or self.battle, self.team, card, weights, answer)
            total += sum([each.vp * weights[each.line] for each in reading.verdicts])
        return total

    def gain(self, **facts: int) -> float:
        """What those facts would add. An underscore stands for a hyphen."""
        key = tuple([(name.replace("_", "-"), value) for name, value in facts.items() if value])
        if key not in self._gains:
            self._gains[key] = self.pay(dict(key)) - self._as_it_is
        return self._gains[key]

    @cached_property
    def objectives(self) -> list[float]:
        """What each adds: to those that it holds now, and to the nearer half of the table."""
        where, now = regions(self.battle, self.team), self.battle.state.mission.holders
        half = {e: self.team ^ (e in where.deep and e not in where.central) for e in where.away}
        half |= dict.fromkeys(where.home, self.team)
        return [
            sum(
                self.pay(holders=held | {each: self.team}) - self.pay(holders=held | {each: NOBODY})
                for held in (now, half)
            )
            / 2
            for each in where.objectives
        ]

    def bounty(self, enemy: Unit) -> float:
        """For destroying it in this turn."""
        battle, mission = self.battle, self.battle.state.mission
        footing = next((each for each in mission.footings if each.unit == enemy.id), None)
        areas, objectives = (footing.areas, footing.objectives) if footing else ((), ())
        kinds = [battle.kind(enemy, each) for each in enemy.models]
        heroes = [each.stats.wounds for each in kinds if each.character]
        traps = {each.area for each in mission.markers if each.team == self.team}
        return CONSECRATION * (self.cards[0].special == "consecrate") + self.gain(
            kills=1,
            kills_on_objective=bool(objectives),
            kills_on_central=any(e in regions(battle, self.team).central for e in objectives),
            kills_in_area=bool(areas),
            kills_in_trap=not traps.isdisjoint(areas),
            kills_big=enemy.strength >= table_facts.BIG_UNIT,
            characters=len(heroes),
            tough_characters=sum(each >= table_facts.TOUGH for each in heroes),
            giants=sum(each.stats.wounds >= table_facts.GIANT for each in kinds),
            condemned_left=enemy.id in self.plan.condemned,
        )

    def deed(self, action: str, place: str) -> float:
        """For completing an action there, besides those that are under way."""
        if (action, place) not in self._deeds:
            trial, terms = tally.scratch(self.battle), self.battle.content.deck.actions[action]
            holders = dict(trial.state.mission.holders)
            objective = regions(trial, self.team).spot(place)[0]
            holders |= {} if objective is None else {objective: self.team}
            for task in trial.state.mission.tasks:
                if task.stage == "under-way":
                    tasks.complete(trial, task)
            watched = any(e.action == action for e in trial.state.mission.tasks)
            before = self.pay({"surveilled": watched}, holders, trial)
            tasks.complete(trial, Task(self.team, "", action, place))
            watching = {"surveilled": watched or terms.where == "enemy"}
            now = self.pay(watching, holders, trial) - before
            trial.state.mission.tasks = ()
            kept = self.pay({}, holders, trial) - self.pay({}, holders) if terms.marker else 0.0
            later = LASTING * min(now, kept) * self.rounds_left + SWEEP * terms.sweeps
            self._deeds[action, place] = now + later
        return self._deeds[action, place]

    @cached_property
    def _as_it_is(self) -> float:
        return self.pay()

    def _weighed(self, card: Card) -> dict[int, float]:
        primary = card.id == self.plan.primary
        room = score.room(self.battle.state, self.team, "primary" if primary else "secondary", 0)
        lines = judging.lines(card, self.plan.fixed)
        return {each: self._weight(card.lines[each]) * bool(room[0]) for each in lines}

    def _weight(self, line: Line) -> float:
        state = self.battle.state
        if line.when is Timing.BATTLE:
            return 1 / (1 + self.rounds_left)
        gone = state.round and state.turn != state.first and self.team == state.first
        coming = state.turn != self.team and not gone
        now, next_ = (
            judging.occasions(state, self.team, line, each) if each <= state.last_round else ()
            for each in (self.round, self.round + 1)
        )
        if now and not gone and (coming or now != (Occasion.COMMAND,)):
            return 1.0
        if next_ and (gone or line.when in (Timing.COMMAND, Timing.COMMAND_OR_TURN)):
            return 1.0
        return LATER * (self.round < min(line.rounds[1], state.last_round))

"""What units are worth, in victory points, and what it is worth to harm them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.bots.doubles.chart import Chart, chart_of
from wartable.bots.doubles.hopes import DENIAL, FOOTHOLD, Hopes
from wartable.bots.doubles.sparring import Might, sparring
from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.combat import forecast
from wartable.doubles.ground.survey import radii_of, survey
from wartable.doubles.mission import control, score
from wartable.doubles.moves import movement
from wartable.doubles.state import TEAMS, Place, Unit
from wartable.geometry.massed.bases import Numbers, Places

FORCE = 110.0
"""What a whole team's units are worth as the battle begins."""
LAST_GASP = 0.12
"""The share of that which is left as it ends."""
FINISHING = 0.25
"""The share of a unit's worth that goes only with its last model."""
EVICTION = 0.5
"""The share of an objective's worth that goes with the unit that holds it."""
FRONTAGE = 8
"""About how many models get into a melee."""
COMMAND_POINT = 0.9


class Build(NamedTuple):
    """A unit in outline."""

    points: float
    """Of its living models."""
    share: float
    """Those, out of its points at full strength."""
    wounds: int
    control: int
    speed: int
    spread: float
    """The radius of the circle that it fills, in close ranks."""
    on_foot: bool


class Stakes:
    """Good until the battle changes. `caution` is how much the enemy's next turn counts."""

    def __init__(self, battle: Battle, caution: float = 1.0, *, keen: bool = False) -> None:
        self.battle, self.caution, self.keen, state = battle, caution, keen, battle.state
        self.turns_left = 2 * state.last_round - 1 - max(0, state.turn_number)
        """After this one, of both teams."""
        self._builds: dict[str, Build] = {}
        self._prizes: dict[str, float] = {}

    @cached_property
    def hopes(self) -> list[Hopes]:
        return [Hopes(self.battle, team) for team in TEAMS]

    @cached_property
    def chart(self) -> Chart:
        return chart_of(survey(self.battle).terrain)

    @cached_property
    def levels(self) -> list[list[int]]:
        return control.levels(self.battle)

    @cached_property
    def per_point(self) -> float:
        points = sum(self.battle.army(seat).points for seat in range(len(self.battle.players)))
        left = LAST_GASP + (1 - LAST_GASP) * self.turns_left / 9
        return FORCE * left / max(500.0, points / 2)

    def objective(self, team: int, number: int) -> float:
        """Of holding it for a round, with the enemy kept from it."""
        ours, theirs = (self.hopes[each].objectives[number] for each in (team, 1 - team))
        return ours + DENIAL * theirs * self._wanted(1 - team, number) + FOOTHOLD

    def build(self, unit: Unit) -> Build:
        if unit.id not in self._builds:
            battle, squads = self.battle, self.battle.army(unit.seat).squads
            each = {
                e: squads[e].points / sum(k.count for k in squads[e].models) for e in unit.squads
            }
            points = sum([each[model.squad] for model in unit.models])
            radii = np.array(radii_of(battle, unit))
            self._builds[unit.id] = Build(
                points,
                points / max(1, sum(squads[e].points for e in unit.squads)),
                max(1, forecast.wounds_left(battle, unit)),
                sum([control.of_model(battle, unit, model) for model in unit.models]),
                movement.speed(battle, unit) if unit.models else 0,
                float(np.sqrt((radii**2).sum())) * (1.2 if len(radii) > 1 else 1.0),
                keywords.all_have(battle, unit, "infantry/beast/swarm"),
            )
        return self._builds[unit.id]

    def middle(self, unit: Unit) -> Places:
        """Of its transport, if it is in one."""
        middle: Places = survey(self.battle).of(unit.transport or unit)[:, :2].mean(axis=0)
        return middle

    def worth(self, unit: Unit) -> float:
        return self.per_point * self.build(unit).points

    def might(self, unit: Unit, target: Unit) -> Might:
        """With the models that it has left."""
        whole, share = sparring(self.battle).might(unit, target), self.build(unit).share
        guns = tuple([(reach, wounds * share) for reach, wounds in whole.guns])
        return Might(guns, whole.melee * share * min(1.0, FRONTAGE / max(1, len(unit.models))))

    def harm(self, unit: Unit, wounds: Numbers | float) -> Numbers:
        """Of attacks that would take so many wounds on average, were there no end of them."""
        left = self.build(unit).wounds
        doubt = 0.2 + 0.6 * np.sqrt(wounds * (1 + left / max(1, len(unit.models))) / 2)
        over = (wounds - left + 0.5) / doubt
        dies = np.minimum(wounds / left, 1 / (1 + np.exp(-np.clip(over, -30, 30))))
        return np.asarray(self.toll(unit, np.minimum(wounds, left * (0.85 + 0.15 * dies)), dies))

    def toll(self, unit: Unit, wounds: Numbers | float, dies: Numbers | float) -> Numbers | float:
        """Of taking so many wounds from it, with that chance of taking the last."""
        worth, prize = self.worth(unit), self.prize(unit)
        share = wounds / self.build(unit).wounds
        steady = (1 - FINISHING) * worth + FINISHING * prize
        return share * steady + dies * (FINISHING * worth + (1 - FINISHING) * prize)

    def prize(self, unit: Unit) -> float:
        """What its enemy gains by its end, besides being rid of it."""
        if unit.id not in self._prizes:
            prize = self.hopes[1 - unit.team].bounty(unit)
            prize += 0.2 * sum(map(self.worth, self.battle.passengers(unit)))
            for each in survey(self.battle).objectives(unit):
                share = control.of_unit(self.battle, unit, each) / max(1, sum(self.levels[each]))
                prize += EVICTION * share * self.objective(1 - unit.team, each)
            self._prizes[unit.id] = prize
        return self._prizes[unit.id]

    def melee(self, unit: Unit, target: Unit) -> float:
        """Of charging it: the blows dealt, less the survivors' and what is lost by being tied."""
        dealt = self.might(unit, target).melee
        survivors = max(0.1, 1 - dealt / self.build(target).wounds)
        taken = self.might(target, unit).melee * (survivors**0.7) * (1 + 0.5 * self.caution)
        busy = 0.5 if survey(self.battle).engaged(target) else 1.0
        return float(self.harm(target, dealt) - busy * self.harm(unit, taken))

    def command_point(self, team: int) -> float:
        """The last ones are dear, and none is worth keeping at the end."""
        stock = max(1, self.battle.teams[team].cp)
        return COMMAND_POINT * min(1.0, self.turns_left / 4) * min(1.0, 2 / stock) + 0.01

    def lead(self, team: int) -> float:
        """How far ahead it is: in points, in units, and in the ground that it holds."""
        battle, state = self.battle, self.battle.state
        lead = float(score.total(state, team) - score.total(state, 1 - team))
        if not state.layout:
            return lead
        for unit in state.units:
            if unit.place is not Place.DESTROYED:
                lead += self.worth(unit) * (1 if unit.team == team else -1)
        for number, holder in state.mission.holders.items() if self.turns_left else ():
            lead += self.hopes[holder].objectives[number] * (1 if holder == team else -1)
        return lead + 0.5 * COMMAND_POINT * (battle.teams[team].cp - battle.teams[1 - team].cp)

    def _wanted(self, team: int, number: int) -> float:
        """Whether the team is there, or could be soon."""
        return 1.0 if self.levels[number][team] or self.coming[team][number] else 0.2

    @cached_property
    def coming(self) -> list[Numbers]:
        """For each team and objective, the OC that could get there in one move."""
        ground = survey(self.battle)
        totals = [np.zeros(len(self.levels)) for _ in TEAMS]
        for unit in self.battle.units():
            gaps, build = ground.bodies[unit.id].objective_gaps.min(axis=0), self.build(unit)
            aboard = sum(self.build(each).control for each in self.battle.passengers(unit))
            near = np.clip((build.speed + 4 - gaps) / 6, 0, 1) * (gaps >= 0)
            totals[unit.team] += (build.control + aboard) * near
        return totals

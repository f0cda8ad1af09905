"""What the mission would pay a unit for standing somewhere: objectives, actions and regions."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.bots.doubles.chart import POINTS, outside
from wartable.bots.doubles.worth import Stakes
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH
from wartable.doubles.mission import control, markers, tasks
from wartable.doubles.mission.regions import regions
from wartable.doubles.state import Unit
from wartable.geometry.massed.bases import Numbers, norms

RAID = 0.35
"""How much of the enemy OC that could reach an objective is expected there."""
SOFTENING = 0.7
"""How much of the enemy OC on an objective is expected to outlast the turn."""
ON_THE_WAY = 0.4
"""How much a friend that is nearer to an objective counts as being there."""
THIN = 0.35
"""The OC that stands for the risk of being shot off an objective."""
_MARGIN = 0.3
_FROM_CENTRE = norms(POINTS - CENTRE)


class Errand(NamedTuple):
    reason: str
    vp: float
    gaps: Numbers
    """How far the unit's middle is from doing it, at each of the chart's points."""


def grip(ours: Numbers | float, theirs: float, coming: float, secured: bool) -> Numbers:
    """The chance of holding an objective when it counts, less that of the enemy's holding it."""
    ours = np.maximum(ours, 0.9 * secured)
    rivals = SOFTENING * theirs + RAID * coming
    return np.asarray(ours**1.5 / (ours**1.5 + rivals**1.5 + THIN))


class Errands:
    def __init__(self, stakes: Stakes, unit: Unit) -> None:
        self.stakes, self.unit, self.battle = stakes, unit, stakes.battle
        self.hopes, self.build = stakes.hopes[unit.team], stakes.build(unit)
        self.where, self.ground = regions(self.battle, unit.team), survey(self.battle)
        self.friends = [each for each in self.battle.units(unit.team) if each is not unit]

    def holding(self, number: int, present: Numbers | float, more: float = 0.0) -> Numbers:
        """What so much of its OC adds at an objective, with `more` from friends yet to come."""
        stakes, team, mission = self.stakes, self.unit.team, self.battle.state.mission
        friends, level = self._garrisons[number] + more, stakes.levels[number][1 - team]
        coming = float(stakes.coming[1 - team][number]) * bool(stakes.turns_left)
        secured = number in mission.secured and mission.holders.get(number) == team
        with_, without = (grip(friends + e, level, coming, secured) for e in (present, 0.0))
        guarding = (number, self.unit.id) in self.hopes.plan.guards
        worth = stakes.objective(team, number) * (with_ - without)
        return np.asarray(worth + guarding * self.hopes.gain(guarded=1) * with_ * (present != 0))

    @cached_property
    def goals(self) -> list[float]:
        """What it would add at each objective later on, when nearer friends have arrived."""
        ground, stakes, goals = self.ground, self.stakes, []
        aboard = sum(stakes.build(each).control for each in self.battle.passengers(self.unit))
        for number in self.where.objectives:
            more = 0.0
            for each in self.friends:
                gaps = ground.bodies[each.id].objective_gaps.min(axis=0)
                placed = each.acted or not self.battle.state.round
                if placed and self._heading(gaps) == number:
                    more += ON_THE_WAY * stakes.build(each).control
            goals.append(float(self.holding(number, max(1, self.build.control) + aboard, more)))
        return goals

    @cached_property
    def deeds(self) -> list[Errand]:
        """The actions that no friend is already placed to do."""
        battle, team, found = self.battle, self.unit.team, []
        for action in tasks.given(battle, team) if self.build.control else ():
            if battle.state.round and tasks.why_closed(battle, team, action):
                continue
            spots = {e: self.where.spot(e) for e in tasks.open_sites(battle, team, action)}
            free = {e: spot for e, spot in spots.items() if not self._manned(*spot)}
            for place, (objective, area) in ({} if action.once and free != spots else free).items():
                chart, vp = self.stakes.chart, self.hopes.deed(action.id, place)
                if objective is not None and action.completes != "at-once":
                    ours = self.build.control + self._garrisons[objective]
                    vp *= 1.0 if ours > self.stakes.levels[objective][1 - team] else 0.3
                gaps = (
                    chart.objective_gaps[:, objective] if area is None else chart.area_gaps[:, area]
                )
                reason = f"for {action.name} at {self.where.name(place)}"
                found.append(Errand(reason, vp, gaps - 0.6 * self.build.spread + _MARGIN))
        return found

    @cached_property
    def posts(self) -> list[Errand]:
        """The parts of the table that its cards ask for."""
        return [each for each in self._posts() if each.vp > 0] if not self.unit.shocked else []

    @cached_property
    def _garrisons(self) -> list[int]:
        levels, battle, unit = self.stakes.levels, self.battle, self.unit
        return [e[unit.team] - control.of_unit(battle, unit, n) for n, e in enumerate(levels)]

    def _heading(self, gaps: Numbers) -> int | None:
        """The objective that a friend so far from each is taken to be making for."""
        away = [each for each in self.where.away if gaps.min() >= 0]
        return min(away, key=gaps.__getitem__, default=None)

    def _manned(self, objective: int | None, area: int | None) -> bool:
        ground = self.ground
        return any(
            each.acted
            and {"advance", "fall-back"}.isdisjoint(each.did)
            and self.stakes.build(each).control
            and (objective in ground.objectives(each) or area in ground.areas(each))
            for each in self.friends
        )

    def _posts(self) -> Iterator[Errand]:
        hopes, ground, where, friends = self.hopes, self.ground, self.where, self.friends
        tests, spread = hopes.tests, self.build.spread + _MARGIN
        abroad = spread - outside(where.territory)
        if "centre" in tests and all(ground.to_point(e, CENTRE) > 3 for e in friends):
            enemies = ground.against(self.unit.team)
            near = min((ground.to_point(each, CENTRE) for each in enemies), default=WIDTH)
            vp = hopes.gain(centre=1 + (near > 6)) * (1.0 if near > 3 else 0.4)
            yield Errand("to take the centre", vp, _FROM_CENTRE - 2 - 0.7 * spread)
        if "behind-lines" in tests:
            there = sum(ground.inside(each, where.enemy_zone) for each in friends)
            vp = hopes.gain(behind_lines=there + 1) - hopes.gain(behind_lines=there)
            yield Errand("to get behind their lines", vp, outside(where.enemy_zone) + spread)
        if "outnumbering" in tests:
            gaps = spread - np.minimum(outside(where.zone), outside(where.enemy_zone))
            ours, theirs = (
                sum(not any(ground.touches(e, z) for z in where.layout.zones) for e in units)
                for units in (friends, self.battle.units(1 - self.unit.team))
            )
            vp = hopes.gain(outnumbering=1) / (4 + abs(theirs + 1 - ours)) * (ours < theirs + 3)
            yield Errand("to fill No Man’s Land", vp, gaps)
        if hopes.plan.beacon in (self.unit.id, *(e.id for e in self.battle.passengers(self.unit))):
            yield Errand("as the beacon", hopes.gain(beacon=1), spread - outside(where.zone))
            yield Errand("as the beacon", hopes.gain(beacon=2) - hopes.gain(beacon=1), abroad)
        if "flanks" in tests and not any(
            ground.to_edge(e) <= 6 and not ground.touches(e, where.territory) for e in friends
        ):
            edge = np.minimum(POINTS, (WIDTH, HEIGHT) - POINTS).min(axis=1) - 5 - 0.7 * spread
            yield Errand("to outflank", hopes.gain(flanks=1), np.maximum(edge, abroad))
        if not tests.isdisjoint(("quarters", "presence")):
            yield from self._quarters(hopes.gain(quarters=4, presence=4) / 2.5, spread)
        for test, team in (("last-own-marker", 0), ("last-enemy-marker", 1)):
            left = [e for e in self.battle.state.mission.markers if e.team == team ^ self.unit.team]
            if test in tests and len(left) == 1 and (area := left[0].area) is not None:
                vp = hopes.gain(alone_with_own_marker=1, alone_with_enemy_marker=1)
                vp *= all(area not in ground.areas(each) for each in friends)
                yield Errand("for the last marker", vp, self.stakes.chart.area_gaps[:, area])
        for number in markers.clearable(self.battle, self.unit.team):
            yield Errand("to clear a marker", 3.0, self.stakes.chart.objective_gaps[:, number])

    def _quarters(self, vp: float, spread: float) -> Iterator[Errand]:
        taken = set()
        for each in self.friends:
            signs = {tuple(e) for e in np.sign(self.ground.of(each)[:, :2] - CENTRE).tolist()}
            taken |= signs if len(signs) == 1 and self.ground.to_point(each, CENTRE) > 6 else set()
        for quarter in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            if quarter not in taken:
                depth = ((POINTS - CENTRE) * quarter).min(axis=1)
                gaps = spread - np.minimum(depth, _FROM_CENTRE - 6)
                yield Errand("to reach another quarter", vp, gaps)

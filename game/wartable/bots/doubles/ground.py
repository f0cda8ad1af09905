"""What it is worth to a unit to stand somewhere, for many places at once."""

from functools import cached_property

import numpy as np

from wartable.bots.doubles.appraisals import Appraisal, Freedom, Stands, Term, term
from wartable.bots.doubles.chart import POINTS, cells
from wartable.bots.doubles.errands import Errand, Errands
from wartable.bots.doubles.sparring import sparring, two_dice
from wartable.bots.doubles.worth import Stakes
from wartable.doubles import keywords
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import body_of, survey
from wartable.doubles.mission import control
from wartable.doubles.moves import moving
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place, Unit
from wartable.geometry.massed import floods
from wartable.geometry.massed.bases import (
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    apart,
    compass,
    norms,
    points_of,
)

NEXT_TURN = 0.6
"""What something counts for that the unit could do in its next turn."""
FARTHER = 0.55
"""And again, for each move beyond."""
FEAR = 0.5
"""How much the attacks that it may suffer count, against those that it makes."""
IN_COVER = 0.75
"""What is left of shots at a unit in cover."""
CROWDING = 0.12
SPRAWL = 0.06
"""For each inch by which its farthest model is outside close ranks."""
_CROSS = np.concatenate([[(0, 0)], compass(4)])
_AFTER = {
    "advance": (Stat.SHOOT_AFTER_ADVANCE, Stat.CHARGE_AFTER_ADVANCE),
    "fall-back": (Stat.SHOOT_AFTER_FALL_BACK, Stat.CHARGE_AFTER_FALL_BACK),
}


class Ground:
    def __init__(self, stakes: Stakes, unit: Unit) -> None:
        self.stakes, self.unit, self.battle = stakes, unit, stakes.battle
        self.build, self.errands = stakes.build(unit), Errands(stakes, unit)
        self.enemies, self.chart = self.battle.units(1 - unit.team), stakes.chart
        self.survey = survey(self.battle)
        self.walled = not keywords.all_have(self.battle, unit, "infantry/beast/swarm/mobile")

    def freedom(self, *did: str) -> Freedom:
        """Once it has done those things too."""
        battle, unit, done = self.battle, self.unit, {*did, *self.unit.did}
        if not battle.state.round or battle.state.turn != unit.team:
            return Freedom(0, 0, 0, bool(battle.state.round))
        shoot, charge, act = "no-shooting" not in done, "no-charge" not in done, not unit.shocked
        found = Freedom(shoot, charge, act)
        for move in done & _AFTER.keys():
            shoots, charges = (bool(effects.on(battle, unit, each)) for each in _AFTER[move])
            kept = sparring(battle).hurried(unit) * (move == "advance")
            acts = move == "advance" and bool(effects.on(battle, unit, Stat.ACT_AFTER_ADVANCE))
            found = Freedom(shoot * max(shoots, kept), charge * charges, act * acts)
        return found

    def at_points(self, points: Indexes, freedom: Freedom) -> Appraisal:
        """With its middle at each of those on the chart."""
        spread, alone = self.build.spread, len(self.unit.models) == 1
        gaps = self.chart.objective_gaps[points]
        inside = gaps < spread - 0.4 if alone else np.clip(0.7 - gaps / (2 * spread), 0, 1)
        present = np.where(gaps < 0.7 * spread, inside, 0) * self.build.control
        away = np.empty((len(self.enemies), len(points)))
        for row, enemy in enumerate(self.enemies):
            bases = self.survey.of(enemy)
            away[row] = (apart(POINTS[points], bases) - bases[:, 2]).min(axis=1)
        cover = np.asarray((self.chart.area_gaps[points] < -0.4 * spread).any(axis=1))
        around = POINTS[points] + (0.8 * spread * _CROSS)[:, None]
        away -= spread * (1 if alone else 0.8)
        return self._appraise(Stands(_cells(around), away, present, cover), freedom)

    def in_places(self, ends: list[Places], freedom: Freedom) -> Appraisal:
        """With its models just so, in each of several formations."""
        battle, unit = self.battle, self.unit
        bodies = [body_of(battle, unit, points_of(each)) for each in ends]
        each_has = np.array([control.of_model(battle, unit, each) for each in unit.models])
        present = np.array([each_has @ (each.objective_gaps < 0) for each in bodies], dtype=float)
        away = np.empty((len(self.enemies), len(ends)))
        for row, enemy in enumerate(self.enemies):
            theirs = self.survey.of(enemy)
            for column, body in enumerate(bodies):
                between = apart(body.bases, theirs) - theirs[:, 2] - body.bases[:, 2:]
                away[row, column] = between.min()
        cover = np.array([each.in_areas.any(axis=1).all() for each in bodies])
        around = np.stack([_outline(each.bases) for each in bodies], axis=1)
        found = self._appraise(Stands(_cells(around), away, present, cover), freedom)
        widths = np.array([norms(each - each.mean(axis=0)).max() for each in ends])
        sprawl = SPRAWL * np.maximum(0, widths - self.build.spread)
        return found._replace(total=found.total - sprawl)

    @cached_property
    def melees(self) -> list[float]:
        return [self.stakes.melee(self.unit, each) for each in self.enemies]

    def _appraise(self, stands: Stands, free: Freedom) -> Appraisal:
        points, gaps, present = stands.points[0], stands.gaps, stands.present
        errands, objectives = self.errands, self.battle.layout.objectives
        holding = term(
            len(points),
            [
                (f"to hold {each.name}", free.score * errands.holding(number, present[:, number]))
                for number, each in enumerate(objectives)
            ],
        )
        posts = self._errands(errands.posts, points, free.score)
        deeds = self._errands(errands.deeds, points, free.act)
        shots, charges = self._shots(stands, free.shoot), self._charges(gaps, free.charge)
        later = self._later(points, gaps)
        danger = self._danger(stands, shots.best <= deeds.best)
        total = holding.values.sum(axis=0) + posts.values.sum(axis=0) - danger
        total -= CROWDING * self._crowd(points)
        total += np.maximum(deeds.best, shots.best + charges.best)
        total += sum(each.best for each in later)
        return Appraisal(total, (holding, posts, deeds, shots, charges, *later), shots.best, danger)

    def _crowd(self, points: Indexes) -> Numbers:
        """How many friends it would be jammed against."""
        stakes, crowd = self.stakes, np.zeros(len(points))
        for each in self.errands.friends:
            gap = norms(POINTS[points] - stakes.middle(each)) - stakes.build(each).spread
            crowd += np.clip(1 - (gap - self.build.spread) / 3, 0, 1)
        return crowd

    def _errands(self, errands: list[Errand], points: Indexes, share: float) -> Term:
        rows = [(e.reason, share * e.vp * (e.gaps[points] < 0)) for e in errands if share]
        return term(len(points), rows)

    def _shots(self, stands: Stands, share: float) -> Term:
        points, gaps = stands.points, stands.gaps
        stakes, battle, rows = self.stakes, self.battle, []
        gunners = [self.unit]
        if effects.trait(battle, self.unit, "firing-deck"):
            gunners += battle.passengers(self.unit)
        for enemy, gap in zip(self.enemies, gaps, strict=True) if share else ():
            build = stakes.build(enemy)
            if self.survey.engaged(enemy) and build.on_foot:
                continue
            wounds = sum(stakes.might(each, enemy).shots(gap) for each in gunners)
            hidden = sight.hidden(battle, enemy).all()
            limit = min(sight.lone_range(battle, enemy), sight.DETECTION - 1 if hidden else np.inf)
            seen = self.chart.view(stakes.middle(enemy))[points].mean(axis=0) * (gap < limit)
            covered = IN_COVER if build.on_foot and self.survey.areas(enemy) else 1.0
            harm = stakes.harm(enemy, share * covered * wounds * seen)
            rows.append((f"to shoot {enemy.name}", harm))
        return term(gaps.shape[1], rows)

    def _charges(self, gaps: Numbers, share: float) -> Term:
        rows = [
            (f"to charge {enemy.name}", gain * two_dice(gap + 0.5))
            for enemy, gap, gain in zip(self.enemies, gaps, self.melees, strict=True)
            if share and gain > 0
        ]
        return term(gaps.shape[1], rows)

    def _later(self, points: Indexes, gaps: Numbers) -> tuple[Term, Term]:
        """The mission and the enemy, as they draw it on."""
        stakes, battle, errands = self.stakes, self.battle, self.errands
        turns = (stakes.turns_left + (battle.state.turn != self.unit.team)) // 2
        stride, ahead, hunts = self.build.speed + 1.0, [], []

        def pull(worth: float, way: Numbers) -> Numbers:
            moves = np.maximum(way, 0) / stride
            eased = np.where(moves < 1, 0.4 * moves, moves - 0.6)
            return np.asarray(NEXT_TURN * worth * FARTHER**eased * (moves < 1.4 * turns))

        for number, each in enumerate(battle.layout.objectives):
            worth = errands.goals[number] * min(1.5, 0.5 + turns / 2)
            ahead.append((f"to make for {each.name}", pull(worth, self._ways[number][points])))
        for errand in (*errands.deeds, *errands.posts):
            ahead.append((errand.reason, pull(0.7 * errand.vp, errand.gaps[points])))
        aboard = battle.passengers(self.unit)
        for enemy, gap, gain in zip(self.enemies, gaps, self.melees, strict=True):
            gain = max([gain, *(stakes.melee(each, enemy) for each in aboard)])
            best = pull(0.7 * gain, gap - 4)
            if guns := stakes.might(self.unit, enemy).guns:
                reach = max(guns, key=lambda each: each[1])[0]
                harm = float(stakes.harm(enemy, sum(wounds for _, wounds in guns)))
                best = np.maximum(best, pull(0.5 * harm, gap - min(reach, 18) + 4))
            hunts.append((f"to close on {enemy.name}", best))
        return term(len(points), ahead), term(len(points), hunts)

    @cached_property
    def _ways(self) -> list[Numbers]:
        """From each of the chart's points to each objective, round the walls if it must."""
        ways = list(self.chart.objective_gaps.T - 0.5 * self.build.spread)
        if self.walled and not moving.can_fly(self.battle, self.unit):
            for number, each in enumerate(self.battle.layout.objectives):
                goal = np.array(each.at)
                around = floods.distances(self.chart.terrain.barring, self.radius, goal, POINTS)
                extra = around - 1.08 * apart(POINTS, goal[None])[:, 0]
                near = self.chart.objective_gaps[:, number] < 3
                extra -= np.median(extra[near]) if near.any() else 0
                ways[number] = ways[number] + np.clip(extra, 0, 12) * (ways[number] > 0)
        return ways

    @cached_property
    def radius(self) -> float:
        return max(self.battle.kind(self.unit, each).base for each in self.unit.models) / 2

    def _danger(self, stands: Stands, quiet: Flags) -> Numbers:
        """Each enemy has other units to go for, and so brings only a share of its attacks."""
        stakes, unit, wounds = self.stakes, self.unit, np.zeros(len(quiet))
        points, gaps, _, cover = stands
        if not (stakes.caution and stakes.turns_left):
            return wounds
        sheltered = cover & self.build.on_foot
        hidden = (
            sheltered & quiet & (max(0, self.battle.state.turn_number) + 1 - unit.last_shot >= 2)
        )
        for enemy, gap in zip(self.enemies, gaps, strict=True):
            tied = 0.4 if self.survey.engaged(enemy) else 1.0
            speed, might = stakes.build(enemy).speed, stakes.might(enemy, unit)
            shots = might.shots(gap - 0.7 * speed) * np.where(sheltered, IN_COVER, 1.0)
            shots *= ~hidden | (gap - speed < sight.DETECTION)
            if shots.any():
                seen = self.chart.view_after(stakes.middle(enemy), 0.8 * speed)[points]
                shots *= (seen.mean(axis=0) + seen.max(axis=0)) / 2
            riders = (stakes.might(each, unit).melee for each in self.battle.passengers(enemy))
            wounds += tied * (shots + max([might.melee, *riders]) * two_dice(gap - speed + 0.5))
        friends = len(self.battle.units(unit.team)) + len(
            self.battle.units(unit.team, Place.WAITING)
        )
        return stakes.caution * FEAR * stakes.harm(unit, wounds / max(1, friends) ** 0.6)


def _outline(bases: Bases) -> Places:
    """Its middle, and its farthest part in each of four directions."""
    farthest = bases[(bases[:, :2] @ _CROSS[1:].T).argmax(axis=0)]
    edges = farthest[:, :2] + 0.8 * farthest[:, 2:] * _CROSS[1:]
    return np.concatenate([[bases[:, :2].mean(axis=0)], edges])


def _cells(places: Places) -> Indexes:
    return cells(places.reshape(-1, 2)).reshape(places.shape[:2])

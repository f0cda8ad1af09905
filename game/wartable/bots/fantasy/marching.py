"""Which order to give a unit, and where to put it."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

import numpy as np

from wartable.bots.fantasy import drill, zones
from wartable.bots.fantasy.ground import Ground
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.fantasy import move_phase
from wartable.fantasy.movers import Mover
from wartable.fantasy.options import Formation, Order
from wartable.fantasy.quest_tests import CENTRE
from wartable.fantasy.state import Unit
from wartable.geometry.massed import closing
from wartable.geometry.massed.bases import (
    Numbers,
    Places,
    apart,
    bases_at,
    compass,
    crossings,
    least_gaps,
    norms,
    places_of,
    segment_distances,
)

TIDY, DRILLED = 0.15, 0.06
"""What standing in ranks is worth: so much for its looks, and that share of the unit's worth."""
FACING = 0.03
EFFORT = 0.002
"""For each inch moved, so that a unit with nothing to gain stays where it is."""
WAY_ROUND = 5.0
"""The inches added to a move if the whole of the unit's front has something in its way."""
STAND_OFF = 1.0
IDLE = 0.7
"""An engaged unit with less than this share of its models fighting moves to bring more in."""
_ROLLS = range(1, 7)
_APART = 1.5
"""Goals that are nearer together than this are not both tried."""


def next_to_move(stakes: Stakes, units: Sequence[Unit]) -> Unit:
    """Those in front go first and make room. Supporters go last, when they know whom to follow."""
    battle, layout = stakes.battle, stakes.survey.layout

    def place(unit: Unit) -> tuple[bool, float]:
        gaps = (layout.gap(unit.id, each) for each in layout.enemies(unit.id))
        return battle.type(unit).caster is not None, min(gaps, default=0.0)

    return min(units, key=place)


class Marcher:
    """It weighs rough outlines at many places, and then draws the unit up at the best few."""

    def __init__(self, stakes: Stakes, unit: Unit, directions: int = 16, tries: int = 3) -> None:
        self.ground, self.unit = Ground(stakes, unit), unit
        self._battle, self._survey = stakes.battle, stakes.survey
        self._compass, self._tries = compass(directions), tries
        self._middle, self._radius = stakes.survey.middles[unit.id], stakes.battle.radius(unit)
        self._neatness = TIDY + DRILLED * stakes.remaining(unit)
        self._engaged = bool(stakes.survey.layout.foes(unit.id))

    def orders(self) -> Verdicts:
        """Each against holding."""
        return {order: verdict for order, (verdict, _) in self._plans.items()}

    def presence(self) -> list[float]:
        """The zones that its best order would take it to."""
        _, shape = max(self._plans.values(), key=lambda each: each[0].value)
        return [float(e <= 0) for e in zones.shortfalls(self._battle, self.unit, shape[None])[0]]

    def formations(self, mover: Mover, offered: Sequence[Formation] = ()) -> Verdicts:
        """Its own ideas and those offered, each against staying put."""
        kind, ideas = mover.move.kind, [*offered]
        if self._engaged and kind == "move":
            foes = self._survey.layout.bases_of_all(mover.may_touch())
            ends = closing.press(mover.march, foes, mover.march.starts, foes)
            ideas += [] if mover.faults(ends) else [mover.formation(ends, "", self.unit.facing)]
            return self.rate(ideas, kind)
        for goal in self._best_goals(mover.move.allowance, float(kind == "move")):
            for ends, facing in drill.marches(mover, goal, self._facing_at(goal)):
                ideas.append(mover.formation(ends, f"Move {self.unit.name}", facing))
        return self.rate(ideas, kind)

    def rate(self, formations: Sequence[Formation], kind: str) -> Verdicts:
        """Any formations for one kind of move, against staying put."""
        if self._engaged and kind == "move":
            gains = {each: self._fighters(each) - self._fighters(None) for each in formations}
            return {each: Verdict(gain, "to bring more models in") for each, gain in gains.items()}
        shapes = np.array([self.ground.here[0], *(places_of(each.places) for each in formations)])
        terms = self.ground.terms(shapes, float(kind == "move"))
        values = sum(each.total for each in terms) - EFFORT * norms(shapes - shapes[0]).mean(axis=1)
        values[0] += self._style(shapes[0], self.unit.facing)
        rated = zip(formations, shapes[1:], values[1:], Ground.reasons(terms)[1:], strict=True)
        return {
            each: Verdict(float(value + self._style(shape, each.facing) - values[0]), reason)
            for each, shape, value, reason in rated
        }

    @cached_property
    def _plans(self) -> dict[Order, tuple[Verdict, Places]]:
        unit, speed = self.unit, self.ground.profile.speed
        walks, walked = self._goals(speed, (speed, speed / 2))
        runs, run = self._goals(speed + 6, (speed + 1, speed + 3, speed + 5))
        if self._engaged:
            runs, run = runs[:0], run[:0]
        goals, lengths = np.concatenate([walks, runs]), np.concatenate([walked, run])
        if not len(goals):
            goals, lengths = self._middle[None], np.zeros(1)
        shapes = goals[:, None] + self._outline
        eager = (np.arange(len(goals)) < len(walks) * (not self._engaged)).astype(float)
        terms, stay = self.ground.terms(shapes, eager), self.ground.terms(self.ground.here, 1.0)
        values = sum(e.total for e in terms) - sum(e.total[0] for e in stay) - EFFORT * lengths
        values += self._neatness * (not (self._engaged or self._tidy))
        reasons, found = Ground.reasons(terms, stay), {}
        found["hold"] = Verdict(0.0, Ground.reasons(stay, [])[0]), self.ground.here[0]
        if len(walks):
            top = int(values[: len(walks)].argmax())
            order = "retreat" if self._engaged else "move"
            found[order] = Verdict(float(values[top]), reasons[top]), shapes[top]
        if len(runs):
            ahead = values[len(walks) :]
            each = [ahead[run <= speed + roll].max(initial=ahead.min()) for roll in _ROLLS]
            top = len(walks) + int(np.where(run <= speed + 3, ahead, -inf).argmax())
            found["advance"] = Verdict(float(np.mean(each)) - EFFORT, reasons[top]), shapes[top]
        if self._engaged or not len(walks):
            idle = self._engaged and self._fighters(None) < IDLE
            worth = 0.01 if idle and self._survey.may_fight(unit) else -0.01
            found["move"] = Verdict(worth, "to bring more models in"), self.ground.here[0]
        legal = (each for each in found if not move_phase.why_not(self._battle, unit, each))
        return {Order(unit.id, each): found[each] for each in legal}

    def _best_goals(self, allowance: float, eager: float) -> list[Places]:
        goals, lengths = self._goals(allowance, (allowance, allowance * 0.7, allowance * 0.35))
        if not len(goals):
            return []
        values = self.ground.value(goals[:, None] + self._outline, eager) - EFFORT * lengths
        kept: list[Places] = []
        for goal in goals[np.argsort(-values, kind="stable")]:
            if all(norms(goal - each) >= _APART for each in kept):
                kept.append(goal)
            if len(kept) == self._tries:
                break
        return kept

    def _goals(self, allowance: float, rings: Sequence[float]) -> tuple[Places, Numbers]:
        """Places for its middle that seem to have room and to be within reach, and how far off."""
        middle, layout = self._middle, self._survey.layout
        sights = places_of([*self._battle.battlefield.markers, CENTRE]) - middle
        stops = [norms(sights) - each for each in (0, 2.5)]
        enemies = [e.id for e in self.ground.enemies if layout.within(self.unit.id, e.id, 18)]
        prey = self._survey.middles_of(enemies) - middle
        ways = np.concatenate([sights, sights, prey])
        gaps = [layout.gap(self.unit.id, each) - STAND_OFF for each in enemies]
        far = np.concatenate([*stops, gaps]).clip(0, allowance)
        steps = ways * (far / np.maximum(norms(ways), 1e-6))[:, None]
        steps = np.concatenate([[(0, 0)], steps, *(self._compass * each for each in rings)])
        lengths = self._lengths(steps)
        able = lengths <= allowance + 1e-6
        return middle + steps[able], lengths[able]

    def _lengths(self, steps: Places) -> Numbers:
        layout, field, count = self._survey.layout, self._battle.field, len(self._outline)
        starts = np.tile(self._middle + self._outline, (len(steps), 1))
        ends, lengths = starts + np.repeat(steps, count, axis=0), norms(steps)
        others = layout.bases_of_all(layout.others(self.unit.id))
        reach = lengths.max() + norms(self._outline).max() + self._radius
        others = others[apart(others, self._middle[None])[:, 0] - others[:, 2] < reach]
        cramped = np.minimum(field.to_edge(ends), field.to_solids(ends)) < self._radius
        cramped |= least_gaps(bases_at(ends, self._radius), others) < 0.1
        ahead = starts + (ends - starts) * 0.3
        barred = (segment_distances(others, ahead, ends) < others[:, 2] + self._radius).any(axis=1)
        barred |= crossings(starts, ends, field.tails, field.heads).any(axis=1)
        lengths += WAY_ROUND * barred.reshape(-1, count).mean(axis=1)
        return np.where(cramped.reshape(-1, count).any(axis=1), inf, lengths)

    @cached_property
    def _outline(self) -> Places:
        return drill.outline(len(self.unit.models), self._radius, self.unit.facing)

    @property
    def _tidy(self) -> bool:
        return drill.in_ranks(self.ground.here[0], self._radius, self.unit.facing)

    def _style(self, shape: Places, facing: float) -> float:
        faces = self._facing_at(shape.mean(axis=0)) == facing
        return self._neatness * drill.in_ranks(shape, self._radius, facing) + FACING * faces

    def _facing_at(self, place: Places) -> float:
        """Towards the enemy, the nearest counting most."""
        steps = self._survey.middles_of(each.id for each in self.ground.enemies) - place
        weights = np.maximum(norms(steps), 1.0) ** -4
        mean = weights @ steps / weights.sum() if len(steps) else np.zeros(2)
        return drill.facing_for(self.unit.facing, mean)

    def _fighters(self, formation: Formation | None) -> float:
        places = self.ground.here[0] if formation is None else places_of(formation.places)
        return drill.fighting(self._survey.layout, self.unit.id, places) / len(places)

"""What each place is worth to the hard bot, by a survey of every one within reach."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import dist

import numpy as np

from wartable.bots.underhive import morale
from wartable.bots.underhive.ground import WARINESS, Ground, Opening
from wartable.bots.underhive.lanes import scatter_chances, thrift
from wartable.bots.underhive.lattice import Array, Lattice, point_of
from wartable.bots.underhive.sparring import hit_fate
from wartable.bots.underhive.survey import Survey, survey_for
from wartable.bots.underhive.walks import HASTY
from wartable.bots.underhive.ways import Way
from wartable.bots.underhive.worth import harm
from wartable.geometry.plane import Point, ahead
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import Fate
from wartable.underhive.knockback import is_blocked
from wartable.underhive.state import Fighter, Gun, Posture
from wartable.underhive.strides import Mover
from wartable.underhive.targeting import attack_bar

IN_WAIT, LURKING, IMPATIENCE = 14.0, 0.35, 0.3
"""Within this of the enemy an inch is worth only this share, and this more for each quiet round."""
PATIENCE, PATIENCE_AHEAD = 1, 3
"""The quiet rounds that it sits out before it takes more risk, and with a lead in points."""
DARING = 0.5
"""How much danger counts to one with a prize to seize, or a way out to reach."""
NEXT_TIME = 0.35
"""How much the attack that it could make in its next activation counts."""
EXAMPLE = 0.7
"""How much it counts to keep a friend from fleeing, who may be lost in other ways."""
LYING_DOWN = 0.8
JOSTLING = 0.55
"""For each friend near enough to share a blast, whether or not anyone could throw one yet."""
SLIPPING_AWAY = 0.3
"""How much of its present danger is left, if it can move after its attack."""
_NUDGE, _FARTHEST = 0.9, 6.5
_KEPT, _TRIED, _MARKS = 3, 12, 3


class WaryGround(Ground):
    """A place that the survey does not reach is judged as usual."""

    slack = 0.6
    overlooked = 0.8
    blow_back = 1.0
    locked_in = 0.8
    shuts_doors = True

    def __init__(self, battle: Battle, fighter: Fighter, caution: float) -> None:
        super().__init__(battle, fighter, caution)
        errand = self.errand
        daring = DARING if errand.prizes or errand.cargo or errand.leaving else 1.0
        daring *= morale.care(battle, fighter.seat) if errand.hunting else 1.0
        lead = battle.players[fighter.seat].points - battle.players[1 - fighter.seat].points
        patience = errand.hunting * (PATIENCE_AHEAD if lead > 0 else PATIENCE)
        self._restless = max(0, battle.state.quiet_rounds - patience)
        self.caution = daring * caution / (1 + self._restless / 2)
        self._sentries = [each for each in self.enemies if each.sentry]
        self._caught: dict[tuple[Gun, str, bool], float] = {}

    @cached_property
    def survey(self) -> Survey:
        return survey_for(self.battle, self.fighter)

    def upset(self, enemy: Fighter, fate: Fate) -> float:
        """The attack that it would have made next, and its friends' Nerve."""
        pinning, felling = (each[0, self.survey.column[enemy.id]] for each in self._stakes)
        return float(max(0.0, fate.pinned - fate.down) * pinning + fate.down * felling)

    @cached_property
    def _stakes(self) -> tuple[Array, Array]:
        activation = self.battle.state.activation
        mobile = activation and activation.left > 1 and self.fighter.posture is Posture.UPRIGHT
        return self.survey.stakes(self.survey.heed, SLIPPING_AWAY if mobile else 1.0)

    def exposure(self, place: Point, prone: bool = False, but: Sequence[Fighter] = ()) -> float:
        survey = self.survey
        if (index := survey.index(place)) is None:
            return super().exposure(place, prone, but)
        perils = survey.prone_peril if prone else survey.peril
        if but:
            heed = survey.heed.copy()
            heed[[survey.column[each.id] for each in but]] = 0
            perils = survey.peril_with(heed)
        found = float(perils[index] + JOSTLING * survey.crowding[index]) / WARINESS
        if self._sentries:
            found += super().exposure(place, prone, [e for e in self.enemies if not e.sentry])
        return found

    def opening(self, place: Point, *, moved: bool = True) -> Opening:
        if (index := self.survey.index(place)) is None:
            return super().opening(place, moved=moved)
        worth, mark = (each[index] for each in self.survey.fire)
        return Opening(self.errand.zeal * float(worth), point_of(mark) if worth else None)

    def progress(self, place: Point) -> float:
        if not self._waits:
            return super().progress(place)
        return float(self._approach(np.array(self.way.cost(place))))

    @cached_property
    def _waits(self) -> bool:
        """Whether it is out to fight, and can."""
        return self.errand.hunting and self.fighter.posture is not Posture.INJURED

    def _approach(self, left: Array) -> Array:
        """It hurries to the fight, but once near it lets the enemy come, for a round or two."""
        eager = min(1.0, LURKING + IMPATIENCE * self._restless)
        return np.asarray(-self.errand.pull * (left - (1 - eager) * np.minimum(left, IN_WAIT)))

    def prospect(self, place: Point, prone: bool) -> float:
        if (index := self.survey.index(place)) is None:
            return super().prospect(place, prone)
        return float(self._prospects(prone)[index])

    def _prospects(self, prone: bool) -> Array:
        """Next time's charges are slow to forecast, and matter little to who should act."""
        survey = self.survey
        if prone:
            return NEXT_TIME * self.errand.zeal * survey.standing_shots - LYING_DOWN + self._example
        attacks = survey.next_attacks if self.battle.state.activation else survey.next_shots
        return np.asarray(NEXT_TIME * self.errand.zeal * attacks + self._example)

    @cached_property
    def _example(self) -> Array:
        gains = morale.example(self.battle, self.fighter, self.survey.places)
        return np.asarray(EXAMPLE * (gains - gains[0]))

    def thrift(self, weapon: Wielded) -> float:
        return thrift(self.battle, self.fighter, weapon)

    def marks(self, weapon: Wielded) -> list[Point]:
        """For a blast, round about the best too: Knockback and scatter depend on the spot."""
        marks = self.survey.marks(weapon.gun, _MARKS)
        if marks and weapon.lobbed:
            marks += [ahead(marks[0], way, _NUDGE) for way in range(0, 360, 45)]
        return marks

    def area_worth(self, weapon: Wielded, target: Fighter, origin: Point) -> float:
        battle, fighter = self.battle, self.fighter
        if target.seat == fighter.seat:
            return super().area_worth(weapon, target, origin)
        aimed = weapon.has("knockback") and origin != target.at
        key = weapon.gun, target.id, aimed and is_blocked(battle, target, origin)
        if key not in self._caught:
            fate = hit_fate(battle, fighter, weapon.gun, target, cornered=key[2])
            self._caught[key] = harm(battle, target, fate) + self.upset(target, fate)
        return self._caught[key]

    def scatter_worth(self, weapon: Wielded, point: Point) -> float:
        battle, width = self.battle, weapon.mode.blast
        near = [e for e in battle.on_table() if dist(e.at, point) <= _FARTHEST + width / 2]
        if not near:
            return 0.0
        chances = scatter_chances(battle, point, width, near)
        return float(chances @ [self.area_worth(weapon, each, each.at) for each in near])

    def door_gain(self, worked: Ground, place: Point) -> float:
        return worked.standing(place) - self.standing(place)

    def spots(self, mover: Mover) -> list[Point]:
        """The best few to stand at, to shoot from or to lie down at."""
        survey, stride = self.survey, mover.stride
        usual = self._sentries or not self.errand.hunting or attack_bar(self.fighter)
        found = super().spots(mover) if usual or self.hazard(self.fighter.at) else []
        prone = stride.rule in ("action.take-cover", "action.crawl")
        aims = [self.standings(survey.prone_peril if prone else survey.peril, prone=prone)]
        if stride.allowance == survey.stride and survey.fire.worths.any():
            aims.append(aims[0] + HASTY * self.errand.zeal * survey.fire.worths)
        within = np.flatnonzero(survey.within(stride.allowance))
        for values in aims:
            found += self._legal(mover, within[np.argsort(-values[within], kind="stable")])
        return found

    def _legal(self, mover: Mover, ranked: Array) -> Iterator[Point]:
        safe = tried = 0
        for place in map(point_of, self.survey.places[ranked]):
            if mover.course().hindrance(place):
                continue
            route, tried = mover.way(place), tried + 1
            hurdles = mover.course().hurdles
            leaps = route and any(hurdles[each.hurdle].risky for each in route.crossings)
            if route and not leaps and not mover.objection(route):
                safe += not self.hazard(place)
                yield place
            if safe == _KEPT or tried == _TRIED:
                return

    def standings(self, perils: Array, *, prone: bool = False) -> Array:
        """Roughly, at every place of the survey."""
        survey, errand = self.survey, self.errand
        left = _way_costs(self.way, survey.lattice)[survey.numbers]
        left = np.maximum(errand.near, np.concatenate([[self.way.cost(self.fighter.at)], left]))
        progress = self._approach(left) if self._waits else -errand.pull * left
        danger = self.caution * (perils + JOSTLING * survey.crowding)
        return np.asarray(progress + self._prospects(prone) - danger)


@lru_cache(maxsize=16)
def _way_costs(way: Way, lattice: Lattice) -> Array:
    return np.array([way.cost(point_of(each)) for each in lattice.places.tolist()])

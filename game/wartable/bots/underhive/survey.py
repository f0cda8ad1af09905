"""For one fighter, the danger and the best attack at every place that it could soon be."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from wartable.bots.underhive.dangers import Dangers, arrives, charge_worth, is_free, panic
from wartable.bots.underhive.lanes import Lanes
from wartable.bots.underhive.lattice import Array, array_of, lattice_for, point_of
from wartable.bots.underhive.menace import brawl_worth
from wartable.bots.underhive.worth import worth
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.measuring import active_friends
from wartable.underhive.nerve import NERVE_RANGE
from wartable.underhive.state import Fighter, Gun, Posture
from wartable.underhive.targeting import attack_bar

READY, SPENT = 0.9, 0.5
"""How much an enemy's next attack counts, if it is due in this round or in the next."""
DISTRACTED = 0.25
"""And if it is Engaged, or is a sentry."""
SLACK = 0.2
"""How much longer than the true way the lattice's may be."""
MOST_LOST = 1.2
"""The most that a fighter can have at risk, as a share of its worth."""
SHIELDING = 0.75
"""How much it counts to stop an attack on a friend, who may face others too."""
_SNAP, _OVERLAP = 1.0, 0.75
_CONDITION = attrgetter(
    *("place", "at", "wounds", "flesh_wounds", "broken", "burning", "blinded", "sentry"),
    *("empty", "lost", "boons", "equipment_set"),
)


class Fire(NamedTuple):
    """The best attack from each place."""

    worths: Array
    marks: Array


class Survey:
    """Place 0 is where it stands. Unless it is Seriously Injured, it is taken to be on its feet."""

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        self._battle, self._fighter = battle, fighter
        self._most = MOST_LOST * worth(battle, fighter)
        self.lattice = lattice = lattice_for(battle.field)
        self.stride = stride = move(battle, fighter)
        costs = lattice.walk(fighter.at, 3 * stride)
        others = array_of([each.at for each in battle.on_table() if each is not fighter])
        room = np.abs(lattice.places[:, None] - others).min(axis=1, initial=np.inf)
        self.numbers = np.flatnonzero((costs <= 3 * stride) & (room > 2 * battle.radius(fighter)))
        self.places = np.concatenate([array_of([fighter.at]), lattice.places[self.numbers]])
        self.costs = np.concatenate([[0.0], costs[self.numbers]])
        lanes, dangers = Lanes(battle, fighter, self.places), Dangers(battle, fighter, self.numbers)
        self.crowding = dangers.crowding
        self.lanes = [] if attack_bar(fighter) else [*lanes.all()]
        self.column = {each.id: number for number, each in enumerate(lanes.others)}
        self.heed, self._panics = np.zeros((2, len(lanes.others)))
        self._upright, self._prone, self._pinned = np.zeros((3, len(self.places), len(self.heed)))
        self._otherwise = np.zeros((2, len(self.heed)))
        for number, enemy in enumerate(battle.enemies(fighter)):
            if enemy.posture is not Posture.INJURED:
                near = active_friends(battle, enemy, NERVE_RANGE)
                self._panics[number] = sum([panic(battle, each) for each in near])
            if not attack_bar(enemy):
                heed = READY if enemy.ready else SPENT
                self.heed[number] = heed * (1 if is_free(battle, enemy) else DISTRACTED)
                free, pinned = dangers.from_(enemy)
                self._upright[:, number], self._prone[:, number] = free.upright, free.prone
                self._pinned[:, number] = pinned.upright
                self._otherwise[:, number] = free.otherwise, pinned.otherwise
        self.fire = self.fire_with(self.heed)
        self.peril, self.prone_peril = (
            self.peril_with(self.heed),
            self._felt(self._prone @ self.heed),
        )
        self._nearest = np.concatenate([lattice.nearest(self.places[:1]), self.numbers])

    def index(self, place: Point) -> int | None:
        """Of the nearest place, if any is near."""
        apart = np.abs(self.places - complex(*place))
        found = int(apart.argmin())
        return found if apart[found] <= _SNAP else None

    def within(self, allowance: float) -> Array:
        straight = np.abs(self.places - self.places[0]) <= allowance
        return np.asarray(straight & (self.costs <= allowance + SLACK))

    def peril_with(self, heed: Array) -> Array:
        return self._felt(self._upright @ heed)

    def _felt(self, total: Array) -> Array:
        """A fighter can be lost only once."""
        return np.asarray(self._most * (1 - np.exp(-total / self._most)))

    def stakes(self, heed: Array, staying: float = 1.0) -> tuple[Array, Array]:
        """At each place, what it prevents by Pinning each fighter, and by felling each.

        `staying` is how much its own danger there counts. Where many threaten it, stopping one
        does little for it.
        """
        own = staying * np.exp(-_OVERLAP * (self._upright @ heed) / self._most)[:, None]
        free = heed * (SHIELDING * self._otherwise[0] + own * self._upright)
        pinned = heed * (SHIELDING * self._otherwise[1] + own * self._pinned)
        return np.maximum(0, free - pinned), free + self._panics

    def fire_with(self, heed: Array, *, staying: float = 1.0, moved: bool = True) -> Fire:
        stakes = self.stakes(heed, staying)
        fire = Fire(np.zeros(len(self.places)), self.places.copy())
        for lane in self.lanes:
            worths = lane.worths(*stakes)
            each, best = np.arange(len(lane.rows)), worths.argmax(axis=1)
            better = worths[each, best] > fire.worths[lane.rows]
            if moved and lane.weapon.has("unwieldy"):
                better &= lane.rows == 0
            fire.worths[lane.rows[better]] = worths[each, best][better]
            fire.marks[lane.rows[better]] = lane.marks[each, best][better]
        return fire

    def marks(self, gun: Gun, count: int) -> list[Point]:
        """The best points to aim a weapon at, from where it stands."""
        for lane in self.lanes:
            if lane.weapon.gun == gun and lane.rows[0] == 0:
                worths = lane.worths(*self.stakes(self.heed))[0]
                best = np.argsort(-worths, kind="stable")[:count]
                return [point_of(lane.marks[0, each]) for each in best if worths[each] > 0]
        return []

    @cached_property
    def standing_shots(self) -> Array:
        """The best from each place in its next activation, without moving."""
        return self.fire_with(np.minimum(self.heed, SPENT), staying=0, moved=False).worths

    @cached_property
    def next_shots(self) -> Array:
        """The same, with a move first if that is better."""
        shots = np.zeros(len(self.lattice.places))
        shots[self.numbers] = self.standing_shots[1:]
        moved = self.lattice.best_within(shots, self.stride)[self._nearest]
        return np.asarray(np.maximum(self.standing_shots, moved))

    @cached_property
    def next_attacks(self) -> Array:
        """The same, with a charge if that is better."""
        battle, fighter, best = self._battle, self._fighter, self.next_shots
        for enemy in () if attack_bar(fighter) else battle.enemies(fighter):
            costs = self.lattice.walk(enemy.at, self.stride + 5, True)[self._nearest]
            chance = arrives(self.stride, costs - battle.radius(fighter) - battle.radius(enemy))
            if chance[self.costs <= 2 * self.stride].any():
                blow = charge_worth(battle, fighter, enemy)
                if enemy.posture is not Posture.INJURED:
                    blow -= brawl_worth(battle, enemy, fighter, charging=False) / 2
                best = np.maximum(best, blow * chance)
        return best


@dataclass(frozen=True, slots=True)
class _Position:
    facts: tuple[object, ...]
    """All that a survey depends on."""
    battle: Battle = field(compare=False)


def survey_for(battle: Battle, fighter: Fighter) -> Survey:
    """One serves for each decision, until something changes."""
    own = fighter.posture is Posture.INJURED
    fighters = [
        (_CONDITION(e), worth(battle, e), own if e is fighter else (e.posture, e.ready))
        for e in battle.on_table()
    ]
    markers = [(e.kind, e.at, e.owner, e.defiled) for e in battle.state.terrain.markers]
    gangs = [(each.gang, each.boons) for each in battle.players]
    ids = [each.id for each in battle.on_table()]
    table = battle.content, battle.state.scenario, battle.defender, lattice_for(battle.field)
    facts = *table, *gangs, *markers, *ids, *fighters
    return _survey(_Position(facts, battle), fighter.id)


@lru_cache(maxsize=16)
def _survey(position: _Position, id_: str) -> Survey:
    battle = scratch(position.battle)
    battle.state.activation, fighter = None, battle.fighter[id_]
    if fighter.posture is Posture.PINNED:
        fighter.posture = Posture.UPRIGHT
    return Survey(battle, fighter)

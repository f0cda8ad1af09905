"""What each enemy could do in its next activation to a fighter, at each of many places."""

from dataclasses import replace
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np

from wartable.bots.underhive.deeds import FINISHING
from wartable.bots.underhive.lattice import Array, Lattice, array_of, lattice_for
from wartable.bots.underhive.menace import brawl_worth, firing_cost
from wartable.bots.underhive.sightlines import UNSEEN, Sightlines, View, sightlines_for
from wartable.bots.underhive.sparring import brawl_fate, likely_fate
from wartable.bots.underhive.worth import BREAKING, harm, worth
from wartable.geometry.plane import Point
from wartable.underhive.actions.attacks import AIM
from wartable.underhive.actions.kit import STIMM_BONUS, STIMMS
from wartable.underhive.areas import FLAME_LENGTH
from wartable.underhive.armoury import Wielded, long_range, usable
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.doors import ARMS_LENGTH, has_codes
from wartable.underhive.field import Field, field_of
from wartable.underhive.forecast import chances
from wartable.underhive.nerve import NERVE_RANGE
from wartable.underhive.sight import Cover
from wartable.underhive.state import Fighter, Gun, Posture
from wartable.underhive.status import foes, is_active
from wartable.underhive.targeting import attack_bar
from wartable.underhive.terrain import Door

HIT_CHANCE = np.array([5, 5, 5, 4, 3, 2, 1, 0.5, 0.5, 0.5, 0.5, 0.5]) / 6
"""By the roll needed."""
SCATTERS_BACK = 0.35
"""The chance that a blast that misses catches its target even so."""
TEMPO = 0.4
"""What being Pinned takes from a fighter's next attack."""
ROUND_A_CORNER = 0.5
"""How much a blast counts that can only be thrown beside its target."""
CHARGING = 1.2
"""How much a charge counts against a shot of the same worth, as it is more often made."""
RUSHED = 0.9
"""How much an attack counts that needs the right move first."""
MOVING_ON = 0.45
"""How much of a target a friend is, who has yet to act."""
SPLASH, SPLASH_RANGE = 0.5, 5.0
"""The share of the friends nearby that one blast or template can catch too."""
AJAR = 0.5
"""How much an attack counts that needs a door to be opened first."""
GETTING_UP = 0.35
"""How much the attack counts that a Readied, Pinned enemy could stand up to make next round."""
CLOSING_IN = 0.3
"""How much the charge or template counts that a Readied enemy could come up to make next round."""
_BEHIND_A_DOOR = 9.0
_COVERS = np.arange(UNSEEN)[:, None]
_USUAL_RADIUS, _BLAST_RADIUS = 0.55, 1.7
_STRETCH = 0.4
"""How much farther a real move gets than one between places of the lattice."""


class Danger(NamedTuple):
    """What one enemy's next attack gains by the fighter being at each place."""

    upright: Array
    prone: Array
    """With the fighter lying down."""
    otherwise: float
    """The worth of its best attack on anyone else."""


class Dangers:
    def __init__(self, battle: Battle, fighter: Fighter, numbers: Array) -> None:
        """The places are where it stands, and then those of the lattice with these numbers."""
        self._battle, self._fighter, self._numbers = battle, fighter, numbers
        self._lattice = lattice_for(battle.field)
        self._doors = [each for each in battle.state.terrain.doors if self._may_open(each)]
        terrain = battle.state.terrain
        for door in self._doors:
            terrain = terrain.changed(replace(door, open=True))
        self._ajar = field_of(battle.content.tiles, terrain)
        self._hits: dict[tuple[str, Gun], Array] = {}
        self._friends = friends = battle.friends(fighter)
        self._targets = [*friends, fighter]
        self._standing = array_of([each.at for each in self._targets])
        self._places = np.concatenate([self._standing, self._lattice.places[numbers]])
        self._nearest = np.concatenate([self._lattice.nearest(self._standing), numbers])
        self._who = np.minimum(np.arange(len(self._places)), len(friends))
        self._prone = np.zeros((2, len(self._places)), dtype=bool)
        self._prone[:, : len(friends)] = [e.posture is not Posture.UPRIGHT for e in friends]
        self._prone[1, len(friends) :] = True
        apart = np.abs(self._places[:, None] - self._standing[:-1])
        apart[np.arange(len(friends)), np.arange(len(friends))] = np.inf
        self._beside = np.clip((SPLASH_RANGE - apart) / 1.5, 0, 1)
        self._panic = (apart <= NERVE_RANGE + 1) @ np.array([panic(battle, e) for e in friends])
        self._fixed = np.array([MOVING_ON if each.ready else 1.0 for each in friends])
        self.crowding = self._beside.sum(axis=1)[len(friends) :]
        """About how many friends would share a blast with it."""

    def from_(self, enemy: Fighter) -> tuple[Danger, Danger]:
        """As the enemy is, and as it would be if it were Pinned."""
        attacks = self._attacks(enemy, self._battle.field)
        if any(dist(each.at, enemy.at) <= _BEHIND_A_DOOR for each in self._doors):
            attacks += AJAR * np.maximum(0, self._attacks(enemy, self._ajar) - attacks)
        free, pinned = attacks
        if enemy.ready:
            pinned = np.maximum(np.maximum(pinned, GETTING_UP * free), self._closing_in(enemy, 1))
            free = np.maximum(free, self._closing_in(enemy, 2))
        upright = enemy.posture is Posture.UPRIGHT
        return self._danger(free if upright else pinned), self._danger(pinned)

    def _closing_in(self, enemy: Fighter, moves: int) -> Array:
        """It moves after the fighter in this round, and may strike before it in the next."""
        battle, fighter, stride = self._battle, self._fighter, move(self._battle, enemy)
        costs = self._lattice.walk(enemy.at, 3 * stride + 4)[self._nearest]
        chance = np.clip(((moves + 1) * stride + 4 - costs) / (stride + 2), 0, 1)
        if not chance.any():
            return np.asarray(chance)
        # Melee forecasts are slow, so one serves for all of a rank.
        rank = battle.card(fighter).rank
        peers = [e for e in battle.friends(fighter) if e.posture is not Posture.INJURED]
        peers = [fighter, *(each for each in peers if battle.card(each).rank is rank)]
        fate = brawl_fate(battle, enemy, min(peers, key=lambda each: each.card), charging=True)
        blow = harm(battle, fighter, fate, finishing=True)
        for weapon in usable(battle, enemy):
            if weapon.has("template"):
                blow = max(blow, harm(battle, fighter, likely_fate(battle, enemy, weapon, fighter)))
        return np.asarray(CLOSING_IN * blow * chance)

    def _may_open(self, door: Door) -> bool:
        """Whether it is shut, and an enemy could open it in one activation."""
        battle = self._battle
        return not door.open and any(
            has_codes(battle, each, door)
            and not attack_bar(each)
            and dist(each.at, door.at) <= move(battle, each) + door.length / 2 + ARMS_LENGTH
            for each in battle.enemies(self._fighter)
        )

    def _attacks(self, enemy: Fighter, field: Field) -> Array:
        """The worth of its best on each target: from its feet, and if it must first get up."""
        battle, stride = self._battle, move(self._battle, enemy)
        still, moved = self._ranges(enemy, stride, field)
        free = pinned = np.zeros(self._prone.shape)
        for weapon in usable(battle, enemy):
            longest = reach_of(battle, enemy, weapon)
            if not weapon.shoots or weapon.has("smoke") or moved[-1].min() > longest:
                continue
            if (key := (enemy.id, weapon.gun)) not in self._hits:
                self._hits[key] = self._hit(enemy, weapon)
            hit, cost = self._hits[key], firing_cost(battle, enemy, weapon)
            shot = self._chance(enemy, weapon, still, 0) * hit - cost
            if not weapon.has("unwieldy"):
                pinned = np.maximum(pinned, shot)
                aimed = self._chance(enemy, weapon, still, AIM)
                walked = RUSHED * self._chance(enemy, weapon, moved, 0)
                shot = np.maximum(aimed, walked) * hit - cost
            free = np.maximum(free, shot)
        return np.array([np.maximum(free, self._charge(enemy, stride, field)), pinned])

    def _danger(self, attacks: Array) -> Danger:
        """The more tempting the others are, the less one more target adds."""
        count = len(self._friends)
        others = attacks[0, :count] * self._fixed
        rest = float(others @ others)
        upright, prone = np.sqrt(attacks[:, count:] ** 2 + rest) - rest**0.5
        return Danger(upright, prone, float(others.max(initial=0)))

    def _ranges(self, enemy: Fighter, stride: int, field: Field) -> tuple[Array, Array]:
        view, eyes, *known = _outlook(lattice_for(field), sightlines_for(field), enemy.at, stride)
        found = _shortest(view, eyes, self._standing)
        span = self._battle.radius(enemy) + _USUAL_RADIUS
        still, moved = (
            np.concatenate([one, other[:, self._numbers]], axis=1) - span
            for one, other in zip(found, known, strict=True)
        )
        return still, moved

    def _hit(self, enemy: Fighter, weapon: Wielded) -> Array:
        battle = self._battle
        fates = [likely_fate(battle, enemy, weapon, each) for each in self._targets]
        harms = np.array(
            [
                harm(battle, each, fate) + TEMPO * fate.pinned * (each.posture is Posture.UPRIGHT)
                for each, fate in zip(self._targets, fates, strict=True)
            ]
        )
        hit = harms[self._who] + np.array([e.down for e in fates])[self._who] * self._panic
        return np.asarray(hit + weapon.area * SPLASH * self._beside @ (self._fixed * harms[:-1]))

    def _chance(self, enemy: Fighter, weapon: Wielded, ranges: Array, aim: int) -> Array:
        """On the upright and on the Prone."""
        battle = self._battle
        if weapon.has("template"):
            return np.asarray(ranges[Cover.FULL] <= FLAME_LENGTH)
        within = ranges <= reach_of(battle, enemy, weapon)
        need = roll_needed(battle, enemy, weapon, ranges) - aim
        if weapon.lobbed:
            lands = HIT_CHANCE[np.maximum(0, need[Cover.FULL :])]
            seen, beside = within[Cover.FULL :] * (lands + (1 - lands) * SCATTERS_BACK)
            return np.asarray(np.maximum(seen, ROUND_A_CORNER * beside))
        within, need = within[:UNSEEN], np.maximum(0, need[:UNSEEN] + _COVERS)
        upright = (within * HIT_CHANCE[need]).max(axis=0)
        far = ranges[Cover.OPEN] > weapon.mode.short
        prone = within[Cover.OPEN] * HIT_CHANCE[need[Cover.OPEN] + far]
        return np.asarray(np.where(self._prone, prone, upright))

    def _charge(self, enemy: Fighter, stride: int, field: Field) -> Array:
        battle, lattice = self._battle, lattice_for(field)
        longest = stride + _STRETCH + STIMM_BONUS * battle.has(enemy, STIMMS)
        at, costs = complex(*enemy.at), lattice.walk(enemy.at, longest + 5, True)[self._nearest]
        costs = costs + abs(self._places - at) - abs(lattice.places[self._nearest] - at)
        chance = arrives(longest, costs - battle.radius(enemy) - _USUAL_RADIUS)
        blows = np.zeros(len(self._targets))
        for number in np.unique(self._who[chance > 0]):
            blows[number] = charge_worth(battle, enemy, self._targets[number])
        return np.asarray(chance * (CHARGING * blows[self._who] + self._panic / 2))


def charge_worth(battle: Battle, attacker: Fighter, target: Fighter) -> float:
    if target.posture is Posture.INJURED:
        return FINISHING * worth(battle, target)
    return brawl_worth(battle, attacker, target, charging=True)


def arrives(stride: float, distance: Array) -> Array:
    """The chance that a charge gets so far."""
    return np.asarray(np.clip((stride + 3.7 - distance) / 3, 0, 1))


def panic(battle: Battle, fighter: Fighter) -> float:
    """What it costs its side when a friend falls beside it."""
    if not is_active(battle, fighter):
        return 0.0
    return (1 - chances.check_chance(battle, fighter, "cool")) * BREAKING * worth(battle, fighter)


def is_free(battle: Battle, fighter: Fighter) -> bool:
    """Whether it could choose whom to attack."""
    return not (fighter.sentry or foes(battle, fighter))


def reach_of(battle: Battle, fighter: Fighter, weapon: Wielded) -> float:
    if weapon.has("template"):
        return FLAME_LENGTH
    return long_range(battle, fighter, weapon) + weapon.mode.blast / 2


def roll_needed(battle: Battle, fighter: Fighter, weapon: Wielded, ranges: Array) -> Array:
    mode, skill = weapon.mode, battle.card(fighter).profile.ballistic_skill
    short = (ranges <= mode.short) & (mode.short > 0)
    return np.where(short, skill - mode.accuracy_short, skill - mode.accuracy_long)


@lru_cache(maxsize=64)
def _outlook(
    lattice: Lattice, sight: Sightlines, at: Point, stride: int
) -> tuple[View, Array, Array, Array]:
    """From where a fighter stands, and from every place that one move could bring it to."""
    reached = lattice.walk(at, stride) <= stride + _STRETCH
    eyes = np.concatenate([array_of([at]), lattice.places[reached]])
    view = sight.from_(eyes)
    return view, eyes, *_shortest(view, eyes, lattice.places)


def _shortest(view: View, eyes: Array, targets: Array) -> tuple[Array, Array]:
    """To each target in each cover or less: the range from the first eye, and from the nearest.

    The last row is for one that cannot be seen perhaps, but has ground in sight beside it.
    """
    covers, apart = view.cover(targets, _USUAL_RADIUS), np.abs(targets - eyes[:, None])
    beside = view.cover(targets, _BLAST_RADIUS) < UNSEEN
    seen = covers <= _COVERS[:, None]
    ranges = np.where(np.concatenate([seen, [beside | seen[-1]]]), apart, np.inf)
    return ranges[:, 0].copy(), ranges.min(axis=1)

"""Every attack that a fighter could make from each of many places, and whom each would hit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wartable.bots.underhive.dangers import HIT_CHANCE, reach_of, roll_needed
from wartable.bots.underhive.lattice import Array, array_of, lattice_for
from wartable.bots.underhive.menace import FRIENDLY_FIRE, firing_cost
from wartable.bots.underhive.sightlines import UNSEEN, sightlines_for
from wartable.bots.underhive.sparring import likely_fate
from wartable.bots.underhive.worth import harm
from wartable.geometry.plane import Point
from wartable.underhive.aiming import STRAY_RANGE
from wartable.underhive.areas import FLAME_BULB, FLAME_LENGTH, FLAME_TIP
from wartable.underhive.armoury import Wielded, long_range, usable
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import chances
from wartable.underhive.sight import Cover
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import foes

STRAYS = 0.5
"""The chance that a miss hits the next one who is near its line."""
SCATTER_NEAR, SCATTER_FADES = 0.38, 0.05
"""The chance that a blast scatters onto one at its aiming point, and how much less by the inch."""
SAVING = 0.15
"""What keeping a grenade for a crowd is worth, for each enemy beyond the second."""
_MARKS_EACH = 3
"""The likeliest points for a blast that are tried from each place."""
_SWINGS = np.exp(1j * np.array([-0.14, 0, 0.14]))
"""A template is tried straight at each enemy, and to either side."""
_ARROWS, _SCATTERS = (np.arange(24) + 0.5) * np.pi / 12, np.arange(1, 7)[:, None]
_MARGIN = 0.1


class Lane(NamedTuple):
    """One weapon's attacks."""

    weapon: Wielded
    rows: Array
    """The places from which it has any."""
    marks: Array
    """By place and attack, the point aimed at."""
    hits: Array
    """By place, attack and fighter, the chance of a hit."""
    harms: Array
    """This and the next two are for a hit on each fighter."""
    pins: Array
    fells: Array
    cost: float

    def worths(self, pinning: Array, felling: Array) -> Array:
        """By place and attack, given what else it gains at each place to Pin or fell each."""
        gains = self.harms + self.pins * pinning[self.rows] + self.fells * felling[self.rows]
        return np.asarray((self.hits @ gains[..., None])[..., 0] - self.cost)


def thrift(battle: Battle, fighter: Fighter, weapon: Wielded) -> float:
    if not (weapon.lobbed and weapon.has("grenade")):
        return 0.0
    crowd = max(0, len(battle.enemies(fighter)) - 2)
    return SAVING * crowd * chances.dry_chance(battle, fighter, weapon)


def scatter_chances(battle: Battle, point: Point, width: float, near: list[Fighter]) -> Array:
    """That a blast which misses the point catches each. Walls stop it, and so hem it in."""
    sight, mark, at = sightlines_for(battle.field), array_of([point]), array_of(e.at for e in near)
    lengths = np.minimum(_SCATTERS, sight.from_(mark).room(_ARROWS) - _MARGIN)
    landings = (mark + lengths * np.exp(1j * _ARROWS)).ravel()
    reach = width / 2 + np.array([battle.radius(each) for each in near])
    caught = (np.abs(landings - at[:, None]) <= reach[:, None]) & sight.from_(at).sees(landings)
    return np.asarray(caught.mean(axis=1))


class Lanes:
    def __init__(self, battle: Battle, fighter: Fighter, places: Array) -> None:
        self._battle, self._fighter, self._places = battle, fighter, places
        enemies = battle.enemies(fighter)
        self.others = others = [*enemies, *battle.friends(fighter)]
        self._count, self._radius = len(enemies), battle.radius(fighter)
        self._at = array_of([each.at for each in others])
        self._radii = np.array([battle.radius(each) for each in others])
        self._upright = np.array([each.posture is Posture.UPRIGHT for each in others], dtype=bool)
        self._sight = sightlines_for(battle.field)
        self._view = self._sight.from_(places)
        self._spans = self._at - places[:, None]
        self._gaps = np.abs(self._spans) - self._radii - self._radius
        self._covers = self._view.cover(self._at, self._radii)

    def all(self) -> Iterator[Lane]:
        battle, fighter = self._battle, self._fighter
        nearest = self._gaps[:, : self._count].min(initial=np.inf)
        for weapon in usable(battle, fighter):
            if not weapon.shoots or weapon.has("smoke"):
                continue
            if nearest > reach_of(battle, fighter, weapon):
                continue
            fates = [likely_fate(battle, fighter, weapon, each) for each in self.others]
            harms = np.array([harm(battle, *pair) for pair in zip(self.others, fates, strict=True)])
            harms[self._count :] *= -FRIENDLY_FIRE
            if weapon.lobbed:
                rows, marks, hits = self._blasts(weapon, harms)
            else:
                rows, marks, hits = self._templates() if weapon.area else self._shots(weapon)
            if hits.size:
                pins = np.array([max(0.0, each.pinned - each.down) for each in fates])
                fells = np.array([each.down for each in fates])
                cost = firing_cost(battle, fighter, weapon) + thrift(battle, fighter, weapon)
                yield Lane(weapon, rows, marks, hits, harms, pins, fells, cost)

    def _in_sight(self, longest: float) -> tuple[Array, Array]:
        """The places with an enemy in range, and the enemies in range of any place."""
        able = ((self._covers < UNSEEN) & (self._gaps <= longest))[:, : self._count]
        return np.flatnonzero(able.any(axis=1)), np.flatnonzero(able.any(axis=0))

    def _shots(self, weapon: Wielded) -> tuple[Array, Array, Array]:
        battle, fighter = self._battle, self._fighter
        longest = long_range(battle, fighter, weapon)
        rows, aimed = self._in_sight(longest)
        spans, gaps = self._spans[rows][:, aimed], self._gaps[rows][:, aimed]
        covers, prone = self._covers[rows][:, aimed], ~self._upright[aimed]
        lines = self._spans[rows, None] * (np.abs(spans) / spans)[..., None]
        between = (lines.real > 0) & (lines.real < np.abs(spans)[..., None])
        targets = aimed[:, None] == np.arange(len(self.others))
        aside = np.where(between & ~targets, np.abs(lines.imag), np.inf)
        shading = np.where(self._upright, aside / self._radii, np.inf).min(axis=2, initial=np.inf)
        covers = np.maximum(covers, (shading < 1.5).astype(int) + (shading < 1))
        able = (covers < UNSEEN) & (gaps <= longest) & ~(prone & (covers > Cover.OPEN))
        need = roll_needed(battle, fighter, weapon, gaps) + covers
        need += prone & (gaps > weapon.mode.short)
        need += np.array([bool(foes(battle, self.others[each])) for each in aimed], dtype=int)
        chance = HIT_CHANCE[np.clip(need, 0, len(HIT_CHANCE) - 1)][..., None]
        passing = np.abs(lines - np.clip(lines.real, 0, np.abs(spans)[..., None])) - self._radii
        at_risk = ((passing <= STRAY_RANGE) & ~targets).astype(float)
        sooner = at_risk @ (self._gaps[rows, :, None] < self._gaps[rows, None]).astype(float)
        hits = chance * targets + (1 - chance) * at_risk * STRAYS * (1 - STRAYS) ** sooner
        closest = gaps <= np.where(able, gaps, np.inf).min(axis=1, initial=np.inf, keepdims=True)
        heeded = np.where(closest, 1, (1 + chances.check_chance(battle, fighter, "cool")) / 2)
        return rows, self._places[rows, None] + spans, hits * (able * heeded)[..., None]

    def _templates(self) -> tuple[Array, Array, Array]:
        rows, aimed = self._in_sight(FLAME_LENGTH)
        spans = self._spans[rows]
        ways = np.concatenate([spans[:, aimed] / np.abs(spans[:, aimed]) * e for e in _SWINGS], 1)
        lines = spans[:, None] / ways[..., None] - self._radius
        bulb = FLAME_LENGTH - FLAME_BULB / 2
        along = np.clip(lines.real, FLAME_TIP / 2, bulb)
        width = (FLAME_TIP + (FLAME_BULB - FLAME_TIP) * along / bulb) / 2
        touched = np.abs(lines - along) <= width + self._radii - _MARGIN
        hits = touched & (self._covers[rows, None] < UNSEEN)
        return rows, self._places[rows, None] + ways * bulb, hits.astype(float)

    def _blasts(self, weapon: Wielded, harms: Array) -> tuple[Array, Array, Array]:
        battle, fighter, places = self._battle, self._fighter, self._places
        longest, spread = long_range(battle, fighter, weapon), weapon.mode.blast / 2
        enemies = self._at[: self._count]
        one, other = np.triu_indices(self._count)
        between = (enemies[one] + enemies[other]) / 2
        marks = np.concatenate([between, lattice_for(battle.field).places])
        marks = marks[np.abs(marks[:, None] - enemies).min(axis=1) <= spread + self._radii.max()]
        ranges = np.abs(marks - places[:, None]) - self._radius
        able = self._view.sees(marks) & (ranges <= longest) & (ranges > spread + _MARGIN)
        tried = np.flatnonzero(able.any(axis=0))
        if not len(tried):
            return tried, marks, np.zeros(0)
        gaps = np.abs(self._at - marks[tried, None]) - self._radii
        exposed = self._sight.from_(marks[tried]).cover(self._at, self._radii) < UNSEEN
        caught = exposed & (gaps <= spread - _MARGIN)
        scattered = exposed * np.maximum(0, SCATTER_NEAR - SCATTER_FADES * gaps)
        promise = np.where(able[:, tried], (caught + scattered) @ harms, -np.inf)
        best = np.unique(np.argsort(-promise, kind="stable")[:, :_MARKS_EACH])
        tried, caught, scattered = tried[best], caught[best], scattered[best]
        rows = np.flatnonzero(able[:, tried].any(axis=1))
        need = roll_needed(battle, fighter, weapon, ranges[rows][:, tried])
        lands = HIT_CHANCE[np.maximum(0, need)][..., None]
        hits = (lands * caught + (1 - lands) * scattered) * able[rows][:, tried, None]
        return rows, np.broadcast_to(marks[tried], need.shape), hits

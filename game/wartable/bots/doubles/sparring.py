"""What one unit can expect to do to another, worked out once for each pair at full strength."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.doubles import mustering
from wartable.doubles.battle import Battle
from wartable.doubles.combat import forecast, means
from wartable.doubles.combat.terms import Pool
from wartable.doubles.content import Catalogue
from wartable.doubles.mission.record import Mission
from wartable.doubles.state import Player, State, Team, Unit
from wartable.geometry.massed.bases import Numbers

CLOSE = 2.5
AT_FULL_RANGE = 0.6
"""What is left of a Rapid Fire or Melta weapon beyond half its range."""
_TWO_DICE = np.array([36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0]) / 36


class Might(NamedTuple):
    guns: tuple[tuple[float, float], ...]
    """Ranges, and the wounds that each adds within it."""
    melee: float
    """On the charge, if every model strikes."""

    def shots(self, gaps: Numbers) -> Numbers:
        """A range fades over its last two inches, since the rear models are farther off."""
        total = np.zeros(np.shape(gaps))
        for reach, wounds in self.guns:
            total += wounds * np.clip((reach - gaps) / 2, 0, 1)
        return total


class Sparring:
    """The armies as they mustered, with no ability in use."""

    def __init__(self, content: Catalogue, armies: tuple[str, ...], layout: str) -> None:
        units = mustering.units_of([content.armies[each] for each in armies])
        teams = [Team("", 0, 0), Team("", 2, 2)]
        state = State([Player(each, "") for each in armies], teams, units, Mission([]), layout)
        self._battle = Battle(state, content, [])
        self._units = {(each.seat, each.squads): each for each in units}
        self._mights: dict[tuple[str, str], Might] = {}
        self._hurried: dict[str, float] = {}

    def might(self, unit: Unit, target: Unit) -> Might:
        key = unit.id, target.id
        if key not in self._mights:
            battle, unit, target = self._battle, self._whole(unit), self._whole(target)
            guns: dict[float, float] = {}
            for pool in forecast.supposing(battle, unit, target, CLOSE, travelled=6):
                assert pool.attack.profile
                reach, wounds = pool.attack.profile.range, wounds_of(battle, [pool])
                fades = any(e.name in ("rapid-fire", "melta") for e in pool.attack.profile.traits)
                far = AT_FULL_RANGE if fades else 1.0
                guns[reach] = guns.get(reach, 0.0) + wounds * far
                guns[reach / 2] = guns.get(reach / 2, 0.0) + wounds * (1 - far)
            blows = forecast.supposing(battle, unit, target, 0, melee=True, did=("charge",))
            ranged = tuple(each for each in guns.items() if each[1])
            self._mights[key] = Might(ranged, wounds_of(battle, blows))
        return self._mights[key]

    def hurried(self, unit: Unit) -> float:
        """The share of its shots that it keeps when it advances."""
        if unit.id not in self._hurried:
            battle, unit = self._battle, self._whole(unit)
            target = next((e for e in battle.state.units if e.team != unit.team), unit)
            walking, running = (
                sum(each.mean for each in forecast.supposing(battle, unit, target, CLOSE, did=did))
                for did in ((), ("advance",))
            )
            self._hurried[unit.id] = min(1.0, running / walking) if walking else 0.0
        return self._hurried[unit.id]

    def _whole(self, unit: Unit) -> Unit:
        return self._units[unit.seat, unit.squads]


_sparring = lru_cache(maxsize=4)(Sparring)


def sparring(battle: Battle) -> Sparring:
    return _sparring(battle.content, tuple([e.army for e in battle.players]), battle.state.layout)


def wounds_of(battle: Battle, pools: Sequence[Pool]) -> float:
    """As if the target had no end of models."""
    return sum([means.of_pool(battle, each).worth for each in pools])


def two_dice(need: Numbers | float) -> Numbers:
    """The chance of rolling so much, smoothed between whole numbers."""
    return np.asarray(np.interp(need, np.arange(len(_TWO_DICE)), _TWO_DICE))

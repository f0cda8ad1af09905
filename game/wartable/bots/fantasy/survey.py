"""The table at one decision: what each unit is, and what it has yet to do in this round."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from wartable.bots.fantasy.sparring import Profile, profile_of
from wartable.engine.dice import two_dice
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Phase, Unit
from wartable.geometry.massed.bases import Numbers, Places

_PHASES = {phase: number for number, phase in enumerate(Phase)}
_ROLLS = np.array([two_dice(each) for each in range(14)])


class Survey:
    """With `ahead`, it takes the next round to be about to begin."""

    def __init__(self, battle: Battle, *, ahead: bool = False) -> None:
        self.battle, self.state, self.layout = battle, battle.state, battle.layout
        self.ahead = ahead
        self.sides = battle.on_table(0), battle.on_table(1)
        self.rounds_left = max(0, self.state.last_round - self.state.round - ahead)
        """After this one."""
        moods = tuple(
            [(each.type, each.size, each.routed, each.shaken) for each in self.state.units]
        )
        key = Profile, battle.content, self.state.spells, moods
        self._profiles: dict[str, Profile] = self.layout.remembered(key, dict)

    def profile(self, unit: Unit) -> Profile:
        if unit.id not in self._profiles:
            self._profiles[unit.id] = profile_of(self.battle, unit)
        return self._profiles[unit.id]

    @cached_property
    def middles(self) -> dict[str, Places]:
        return {id_: each[:, :2].sum(axis=0) / len(each) for id_, each in self.layout.bases.items()}

    def middles_of(self, units: Iterable[str]) -> Places:
        return np.array([self.middles[each] for each in units]).reshape(-1, 2)

    def to_come(self, seat: int, phase: Phase) -> bool:
        """Whether that phase of the seat's turn in this round is still to end."""
        state = self.state
        if self.ahead:
            return True
        if seat == state.turn:
            return _PHASES[state.phase] <= _PHASES[phase]
        return seat != state.first and _PHASES[state.phase] <= _PHASES[Phase.MORALE]

    def to_move(self, unit: Unit) -> bool:
        moved = unit.order and unit.seat == self.state.turn and not self.ahead
        return self.to_come(unit.seat, Phase.MOVE) and not (moved or unit.routed)

    def stride(self, unit: Unit, profile: Profile) -> int:
        """How far it may move before it next attacks."""
        later = not self.to_come(unit.seat, Phase.COMBAT)
        return profile.speed if later or self.to_move(unit) else 0

    def spent(self, unit: Unit) -> bool:
        """Whether it has advanced or retreated in the turn that is under way."""
        now = unit.seat == self.state.turn and not self.ahead
        return now and unit.order in ("advance", "retreat")

    def may_fight(self, unit: Unit, *, later: bool = False) -> bool:
        return later or self.ahead or not (unit.fought or unit.routed)


def charge_chances(gaps: Numbers, bonus: Numbers | int) -> Numbers:
    """In a straight line."""
    needs = np.ceil(gaps - bonus).clip(0, 13).astype(np.intp)
    return np.where(gaps <= 12, _ROLLS[needs], 0.0)


def charge_chance(gap: float, bonus: int) -> float:
    return float(_ROLLS[min(13, max(0, int(gap - bonus + 0.999)))]) if gap <= 12 else 0.0

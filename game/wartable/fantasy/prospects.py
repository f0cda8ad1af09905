"""What a unit could do from a place that it has not yet moved to."""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from wartable.fantasy import charges, moving, objectives, pools, shooting, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Formation
from wartable.fantasy.state import Place, Unit
from wartable.geometry.massed.bases import SLACK, gap_between, least_gaps


class Claim(NamedTuple):
    marker: int
    """Its number."""
    contested: bool


class Prospect:
    """The battle as it would be after a legal move. `order` is the one that the move is made by."""

    def __init__(self, battle: Battle, formation: Formation, order: str = "") -> None:
        self.battle = Battle(battle.state.copy(), battle.content, [])
        self.unit = unit = self.battle.unit[formation.unit]
        moving.put(unit, formation)
        unit.place, unit.order, unit.acted = Place.TABLE, order or unit.order, False

    def charges(self, *, roughly: bool = False) -> dict[str, int]:
        """The roll needed for each enemy that it could charge; `roughly`, as the crow flies."""
        battle, unit = self.battle, self.unit
        targets = [each for each in self._enemies() if not charges.why_not(battle, unit, each)]
        if roughly and targets:
            bonus = stats.charge_bonus(battle, unit).value
            gaps = {each.id: battle.layout.gap(unit.id, each.id) for each in targets}
            return {id_: max(2, ceil(gap - SLACK) - bonus) for id_, gap in gaps.items()}
        needs = {each.id: charges.roll_needed(battle, unit, each) for each in targets}
        return {id_: int(need) for id_, need in needs.items() if need < inf}

    @property
    def range(self) -> float:
        """That of its longest weapon, or 0 if it may not shoot."""
        if shooting.why_not(self.battle, self.unit):
            return 0
        return max(each.range for each in pools.weapons_of(self.battle, self.unit, "ranged"))

    def shots(self, *, roughly: bool = False) -> dict[str, int]:
        """How many of its models could shoot each enemy; `roughly`, whatever is in the way."""
        battle, unit, reach = self.battle, self.unit, self.range
        near = [e for e in self._enemies() if reach and battle.layout.within(unit.id, e.id, reach)]
        counts = {each.id: self._shooters(each, roughly) for each in near}
        return {id_: count for id_, count in counts.items() if count}

    def markers(self) -> list[Claim]:
        """Those that it would be near enough to hold."""
        battle, bases = self.battle, self.battle.layout.bases[self.unit.id]
        return [
            Claim(number, len(objectives.near(battle, at)) > 1)
            for number, at in enumerate(battle.battlefield.markers, 1)
            if gap_between(bases, stats.point(at)) <= objectives.HOLDING_RANGE + SLACK
            and not self.unit.routed
        ]

    def fighters(self) -> list[int]:
        """The places, among its models, of those that could fight."""
        layout, unit = self.battle.layout, self.unit.id
        able = [layout.fighting(unit, each) for each in layout.foes(unit)]
        found: list[int] = np.nonzero(np.any(able, axis=0))[0].tolist() if able else []
        return found

    def _enemies(self) -> list[Unit]:
        return self.battle.on_table(1 - self.unit.seat)

    def _shooters(self, target: Unit, roughly: bool) -> int:
        battle, unit = self.battle, self.unit
        weapons = pools.weapons_of(battle, unit, "ranged")
        if not roughly:
            return len({e.id for w in weapons for e in pools.eligible(battle, unit, w, target)})
        bases = battle.layout.bases
        away = least_gaps(bases[unit.id], bases[target.id]).tolist()
        return sum(
            any(
                w.id in battle.kind(unit, model).weapons and gap <= w.range + SLACK for w in weapons
            )
            for model, gap in zip(unit.models, away, strict=True)
        )

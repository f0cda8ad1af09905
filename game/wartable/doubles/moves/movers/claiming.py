"""A consolidation towards an objective."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wartable.doubles.moves.movers.mover import Mover
from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    bases_at,
    norms,
)
from wartable.geometry.massed.mover import Fault
from wartable.geometry.massed.nearing import Nearing


class Claiming(Mover):
    """Its objective is any that is within the allowance."""

    rule = "fight.consolidate"

    @cached_property
    def objectives(self) -> list[int]:
        """The nearest first."""
        away = self._before.min(axis=0)
        order = np.argsort(away, kind="stable").tolist()
        return [each for each in order if away[each] < self.move.allowance]

    @property
    def _before(self) -> Numbers:
        return self.ground.bodies[self.move.unit].objective_gaps

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        for number in self.objectives:
            if (self._before[:, number] >= 0).any():
                ends = self._onto(number)
                name = self.ground.terrain.layout.objectives[number].name
                yield f"Onto {name}", ends if self.moved(ends).any() else None

    def _onto(self, number: int) -> Places:
        march, terrain = self.march, self.ground.terrain

        def away(bases: Bases) -> Numbers:
            return terrain.objective_gaps(bases)[:, number]

        def suits(movers: Indexes, bases: Bases) -> Flags:
            stays = norms(bases[:, :2] - march.starts[movers]) <= SLACK
            nearer: Flags = away(bases) < np.maximum(self._before[movers, number] - SLACK, 0)
            return stays | nearer

        goals = np.tile(terrain.layout.objectives[number].at, (len(march.starts), 1))
        nearing = Nearing(march, away, (-2 * SLACK,), suits, goals, lambda _: np.empty((0, 2)))
        ends = nearing.grown(may_stay=True)
        return nearing.crept() if ends is None else ends

    def _own_faults(self, ends: Places) -> list[Fault]:
        after = self.ground.terrain.objective_gaps(bases_at(ends, self.march.radii))
        astray = self.moved(ends)[:, None] & (after >= np.maximum(self._before - SLACK, 0))
        reached = [each for each in self.objectives if after[:, each].min() < 0]
        if not reached:
            return [Fault(None, self.rule, "It must end in range of an objective within 3″.")]
        best = min(reached, key=lambda each: astray[:, each].sum())
        reason = "A model that moves must end in range of the objective, or closer to it."
        return self._each(astray[:, best], self.rule, reason)

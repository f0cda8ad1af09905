"""A routed unit's flight towards a table edge."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

import numpy as np

from wartable.fantasy.layout import Layout
from wartable.fantasy.movers.mover import Fault, Mover
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable.geometry.massed import heading
from wartable.geometry.massed.bases import NO_BASES, SLACK, Numbers, Places, bases_at, norms
from wartable.geometry.massed.lanes import along
from wartable.geometry.massed.settling import best_spot

EDGES = {"north": (1, 0.0), "east": (0, WIDTH), "south": (1, HEIGHT), "west": (0, 0.0)}
"""Each edge's axis, and where on that axis it lies."""
_FAIR_PACE = 0.75
"""The share of its Speed below which a unit breaks ranks to get round something."""
_LEEWAY = 0.5
"""How much less ground than in the proposal a player's own flight may make."""


def nearest_edges(layout: Layout, unit: str) -> list[str]:
    bases = layout.bases[unit]
    away = {edge: float(_distances(bases, edge).min()) for edge in EDGES}
    return [edge for edge in EDGES if away[edge] <= min(away.values()) + SLACK]


class Fleeing(Mover):
    too_close = "ruling.flight-path", "It must get clear of the enemy."

    @cached_property
    def exit(self) -> Places | None:
        """The path by which a base crosses the edge, if one can."""
        march = self.march
        left = self._left(march.starts) - march.radii
        for model in np.argsort(left, kind="stable")[: (left < self.move.allowance).sum()].tolist():
            goals = self._goals(model)
            lengths = march.lengths(np.full(len(goals), model), goals)
            if lengths.min(initial=inf) < self.move.allowance - SLACK:
                return march.path(model, goals[lengths.argmin()])
        return None

    @property
    def boxed_in(self) -> bool:
        return self._best is None or not self.moved(self._best).any()

    def faults(self, ends: Places) -> list[Fault]:
        """A model that cannot get clear may stay where it is, in contact."""
        moved = self.moved(ends)
        excused = [
            Fault(e, self._cite(self.too_close[0]), self.too_close[1])
            for e in self._trapped
            if not moved[e]
        ]
        return [each for each in super().faults(ends) if each not in excused]

    @cached_property
    def _trapped(self) -> list[int]:
        if self._together is not None:
            return []
        march = self.march
        return [
            model
            for model, start in enumerate(march.starts)
            if all(
                best_spot(march, model, e, NO_BASES, []) is None
                for e in (start, start + self._stride)
            )
        ]

    @property
    def _stride(self) -> Places:
        (axis, level), step = EDGES[self.move.target], np.zeros(2)
        step[axis] = self.move.allowance if level else -self.move.allowance
        return step

    @cached_property
    def _best(self) -> Places | None:
        return self._tethered() if self._trapped else self._together

    def _tethered(self) -> Places | None:
        """The rest as far on as they can get while they keep in coherency with the trapped."""
        march, placed = self.march, [*self._trapped]
        ends, waiting = (
            march.starts.copy(),
            [e for e in range(len(march.starts)) if e not in placed],
        )
        waiting.sort(key=self.away(march.starts, march.bases[placed]).tolist().__getitem__)
        for model in waiting:
            friends, goal = bases_at(ends[placed], march.radii[placed]), ends[model] + self._stride
            spot = best_spot(march, model, goal, friends, [friends], loose=True)
            if spot is None:
                spot = best_spot(march, model, ends[placed[-1]], friends, [])
            if spot is None:
                return None
            ends[model] = spot
            placed.append(model)
        return ends

    def _most_groups(self) -> int:
        tethered = self._best if self._trapped else None
        return max(
            super()._most_groups(), 0 if tethered is None else len(self.march.groups(tethered))
        )

    @cached_property
    def _together(self) -> Places | None:
        """The flight in which every model gets clear, if there is one."""
        march, step = self.march, self._stride
        lead = int(self._left(march.starts).argmin())
        if way := march.way(lead, self._goals(lead)):
            step = along(way[0], self.move.allowance) - march.starts[lead]
        ranked = heading.onward(march, step, super()._most_groups())
        if not way or self._gone(ranked) > _FAIR_PACE * self.move.allowance:
            return ranked
        filed = heading.in_file(march, along(way[0], self.move.allowance))
        return filed if self._gone(filed) > self._gone(ranked) else ranked

    def _gone(self, ends: Places | None) -> float:
        return 0.0 if ends is None else float(norms(ends - self.march.starts).mean())

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        yield f"Flee {self.move.target}", self._best

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        best = self._best
        if best is None:
            return
        far_enough = self._left(ends).mean() <= self._left(best).mean() + _LEEWAY
        if not far_enough or self._gone(ends) < self._gone(best) - _LEEWAY:
            reason = f"It must flee at full Speed towards the {self.move.target} edge."
            yield Fault(None, "rout.flee", reason)

    def _goals(self, model: int) -> Places:
        """Places where its base meets the edge."""
        march, (axis, level) = self.march, EDGES[self.move.target]
        radius = march.radii[model]
        sideways = np.arange(-24, 24.1, 0.5)
        goals = np.empty((len(sideways), 2))
        goals[:, axis] = level - radius if level else radius
        goals[:, 1 - axis] = march.starts[model, 1 - axis] + sideways
        goals = goals[march.field.to_edge(goals) >= radius - SLACK]
        free: Places = goals[march.field.to_solids(goals) >= radius - SLACK]
        return free

    def _left(self, ends: Places) -> Numbers:
        return _distances(ends, self.move.target)


def _distances(places: Numbers, edge: str) -> Numbers:
    axis, level = EDGES[edge]
    return np.abs(places[:, axis] - level)

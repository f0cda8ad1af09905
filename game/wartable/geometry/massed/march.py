"""One move of one unit: where its models may end, and why not elsewhere."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from math import inf

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    bases_at,
    gaps,
    groups,
    joined,
    least_gaps,
    norms,
    strays,
)
from wartable.geometry.massed.field import Field
from wartable.geometry.massed.lanes import Lanes
from wartable.geometry.plane import Box

HORIZON = 14.0
"""How far beyond its allowance a unit looks for the way round."""


class Snag(StrEnum):
    OFF_TABLE = "off-table"
    OUT_OF_ZONE = "out-of-zone"
    ON_OBSTACLE = "on-obstacle"
    ON_BASE = "on-base"
    TOO_CLOSE = "too-close"
    TOO_FAR = "too-far"
    NO_WAY = "no-way"
    ADRIFT = "adrift"


@dataclass(eq=False)
class March:
    """The unit's own models ignore each other on the way."""

    field: Field
    bases: Bases
    allowance: float
    """Infinite for a unit that is being placed, which needs no path."""
    link: float
    """The widest gap that keeps two of its models together."""
    barriers: Bases
    """What it can neither cross nor end on."""
    shunned: Bases
    berth: float = 0.0
    """It must end more than this from those `shunned`."""
    zone: Box | None = None
    gates: Bases | None = None
    """What it cannot cross, besides. Any that it begins on are ignored."""
    crowd: Bases | None = None
    """What it may cross, but not end on."""
    footing: Field | None = None
    """Every obstacle that it may not end on, where there are more than it must go round."""
    span: float = inf
    """If finite, each model needs only one neighbour, but must be this near to all the rest."""
    region: Callable[[Bases], Flags] | None = None
    """Which of some bases are where it may end."""

    def __post_init__(self) -> None:
        self.starts: Places = self.bases[:, :2]
        self.radii: Numbers = self.bases[:, 2]
        self.everyone: Indexes = np.arange(len(self.bases))
        self._lanes: dict[tuple[float, float], Lanes] = {}
        self._in_the_way = self.barriers
        if self.gates is not None and len(self.gates):
            ahead = self.gates[least_gaps(self.gates, self.bases) >= -SLACK]
            self._in_the_way = joined([self.barriers, ahead])
        self._ground = self.footing or self.field
        self._around = self.barriers if self.crowd is None else joined([self.barriers, self.crowd])
        if self.allowance < inf:
            near = self.allowance + self.berth + 1
            self._ground = self._ground.around(self.starts, near + float(self.radii.max()))
            self._around = self._around[least_gaps(self._around, self.bases) <= near]
            self.shunned = self.shunned[least_gaps(self.shunned, self.bases) <= near]

    def shunning(self, shunned: Bases) -> "March":
        """The same move, clear of other bases. The two share the paths that they find."""
        twin = copy(self)
        twin.shunned = shunned
        return twin

    def lanes(self, radius: float, beyond: float = 0.0) -> Lanes:
        key = radius, self.allowance + beyond
        if key not in self._lanes:
            self._lanes[key] = Lanes(self.field, radius, self._in_the_way, self.starts, key[1])
        return self._lanes[key]

    def lengths(self, movers: Indexes, ends: Places) -> Numbers:
        """How far each would travel: infinite beyond the allowance."""
        lengths = np.zeros(len(ends))
        if self.allowance < inf:
            for radius in dict.fromkeys(self.radii[movers].tolist()):
                alike = self.radii[movers] == radius
                lengths[alike] = self.lanes(radius).lengths(movers[alike], ends[alike])
        return lengths

    def path(self, mover: int, end: Places) -> Places | None:
        """The start, each bend and the end, if the allowance covers it."""
        if self.allowance == inf:
            return np.array([self.starts[mover], end])
        return self.lanes(float(self.radii[mover])).path(mover, end)

    def way(self, mover: int, goals: Places) -> tuple[Places, float] | None:
        """The shortest path to any of some far places, and its length."""
        lanes = self.lanes(float(self.radii[mover]), HORIZON)
        if (straight := lanes.beeline(mover, goals)) is not None:
            return np.array([self.starts[mover], straight]), float(
                norms(straight - self.starts[mover])
            )
        lengths = lanes.lengths(np.full(len(goals), mover), goals, inf)
        if not len(goals) or lengths.min() == inf:
            return None
        path = lanes.path(mover, goals[lengths.argmin()], inf)
        return None if path is None else (path, float(lengths.min()))

    def stands(self, movers: Indexes, ends: Places) -> Flags:
        """Whether each has room at its end, its own unit aside."""
        barred: Flags = np.logical_or.reduce([*self._bars(movers, ends).values()])
        return ~barred

    def allows(self, movers: Indexes, ends: Places) -> Flags:
        """Whether each has room at its end, and can get there."""
        allowed = self.stands(movers, ends)
        if allowed.any():
            allowed[allowed] = self.lengths(movers[allowed], ends[allowed]) < inf
        return allowed

    def groups(self, ends: Places) -> list[list[int]]:
        return groups(bases_at(ends, self.radii), self.link)

    def snags(self, ends: Places, most_groups: int = 1) -> dict[int, Snag]:
        """The first thing wrong with each model that is out of place."""
        bases, found = bases_at(ends, self.radii), dict[int, Snag]()
        bars = self._bars(self.everyone, ends)
        bars[Snag.ON_BASE] |= (gaps(bases, bases) < -SLACK).sum(axis=1) > 1
        bars[Snag.TOO_FAR] = norms(ends - self.starts) > self.allowance + SLACK
        sound = ~np.logical_or.reduce([*bars.values()])
        bars[Snag.NO_WAY] = np.zeros(len(ends), dtype=bool)
        bars[Snag.NO_WAY][sound] = self.lengths(self.everyone[sound], ends[sound]) == inf
        for snag, flags in bars.items():
            for model in np.nonzero(flags)[0].tolist():
                found.setdefault(model, snag)
        for model in self.adrift(ends, most_groups):
            found.setdefault(model, Snag.ADRIFT)
        return dict(sorted(found.items()))

    def adrift(self, ends: Places, most_groups: int = 1) -> list[int]:
        if self.span == inf:
            return [model for group in self.groups(ends)[most_groups:] for model in group]
        out = strays(bases_at(ends, self.radii), self.link, self.span)
        return [model for model, each in enumerate(out.tolist()) if each]

    def _bars(self, movers: Indexes, ends: Places) -> dict[Snag, Flags]:
        radii = self.radii[movers]
        bases, needed = bases_at(ends, radii), radii - SLACK
        bars = {Snag.OFF_TABLE: self.field.to_edge(ends) < needed}
        if self.zone:
            inside = np.minimum(ends - self.zone[:2], np.array(self.zone[2:]) - ends)
            bars[Snag.OUT_OF_ZONE] = inside.min(axis=1) < needed
        if self.region:
            bars[Snag.OUT_OF_ZONE] = bars.get(Snag.OUT_OF_ZONE, False) | ~self.region(bases)
        bars[Snag.ON_OBSTACLE] = self._ground.overlaps(ends, needed)
        bars[Snag.ON_BASE] = least_gaps(bases, self._around) < -SLACK
        bars[Snag.TOO_CLOSE] = least_gaps(bases, self.shunned) <= self.berth
        return bars

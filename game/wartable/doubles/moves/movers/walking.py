"""Moves that go wherever the player likes, and end clear of the enemy."""

from collections.abc import Iterator

import numpy as np

from wartable.doubles.ground.survey import ENGAGEMENT
from wartable.doubles.moves.movers.mover import DISTANT, Mover
from wartable.geometry.massed import floods, heading, packing
from wartable.geometry.massed.bases import CARDINALS, SLACK, Places, compass, gaps, norms, rounded
from wartable.geometry.massed.settling import settle

_SPREAD = np.concatenate([compass(24) * each for each in (1.0, 0.8, 0.6, 0.4, 0.2)])
_MARGIN = 0.1
_OBJECTIVES_PROPOSED = 2
_BATCH = 12


class Walking(Mover):
    """A normal move, an advance, or one that an ability allows."""

    def toward(self, goal: Places) -> Places | None:
        """With its middle as near to a place as it can get, by the way that leads there."""
        march = self.march
        middle = march.starts.mean(axis=0)
        lead = int(norms(march.starts - middle).argmin())
        steps = np.concatenate([[goal - middle], _SPREAD * (march.allowance - SLACK)])
        steps = steps[norms(steps) <= march.allowance]
        left = floods.distances(march.field, float(march.radii.max()), goal, middle + steps)
        steps = steps[np.argsort(left, kind="stable")]
        for batch in np.split(steps, [_BATCH]):
            spots = rounded(march.starts[lead] + batch)
            if (allowed := march.allows(np.full(len(batch), lead), spots)).any():
                return settle(march, march.starts + batch[allowed.argmax()])
        return None

    def _barring(self) -> list[str]:
        if self.traveller.large and self.move.kind in ("normal", "advance", "scout"):
            return [each for each in self.enemies if self.ground.bodies[each].stature]
        return self.enemies

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        march, ground, unit = self.march, self.ground, self.move.unit
        yield "Stay put", march.starts
        if march.adrift(march.starts):
            yield "Close ranks", settle(march, march.starts)
        objectives = ground.terrain.layout.objectives
        away = ground.bodies[unit].objective_gaps.min(axis=0)
        coming = [each for each in np.argsort(away, kind="stable").tolist() if away[each] >= 0]
        for each in coming[:_OBJECTIVES_PROPOSED]:
            yield f"Towards {objectives[each].name}", self.toward(np.array(objectives[each].at))
        if self.enemies:
            nearest = ground.bases[min(self.enemies, key=lambda each: ground.gap(unit, each))]
            yield "Towards the nearest enemy", self.toward(self._short_of(nearest))
        yield from self._by_compass()

    def _short_of(self, bases: Places) -> Places:
        """Where its middle would be if it went straight up to them."""
        march = self.march
        away = gaps(march.bases, bases)
        ours, theirs = divmod(int(away.argmin()), len(bases))
        way = bases[theirs, :2] - march.starts[ours]
        way *= (away.min() - self.berth - _MARGIN) / max(float(norms(way)), 1e-9)
        goal: Places = march.starts.mean(axis=0) + way
        return goal

    def _by_compass(self) -> Iterator[tuple[str, Places | None]]:
        for name, way in CARDINALS.items():
            yield f"Go {name}", heading.shifted(self.march, np.array(way) * self.move.allowance)


class Scouting(Walking):
    rule, berth = "move.scouts", DISTANT
    too_close = "It must end more than 8″ from every enemy."


class Shifting(Walking):
    """A move applied by hand, which may end in engagement range."""

    def may_engage(self) -> tuple[str, ...]:
        return tuple(self.enemies)


class FallingBack(Walking):
    rule = "move.fall-back"

    def _barring(self) -> list[str]:
        return [] if self.move.kind == "escape" else self.enemies

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        march, ground, unit = self.march, self.ground, self.move.unit
        foes = ground.foes(unit)
        if not foes:
            yield from super()._ideas()
            return
        middle = march.starts.mean(axis=0)
        back = middle - ground.bases_of_all(foes)[:, :2].mean(axis=0)
        back /= max(float(norms(back)), 1e-6)
        ends = self.toward(middle + back * (self.move.allowance - SLACK))
        yield "Fall back", packing.rallied(march) if ends is None or march.snags(ends) else ends
        short = ENGAGEMENT + _MARGIN - min(ground.gap(unit, each) for each in foes)
        yield "Step back", settle(march, march.starts + back * min(short, self.move.allowance))
        yield from self._by_compass()

"""Moves that go wherever the player likes: a move, an advance, a retreat and a consolidation."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from wartable.fantasy.movers.mover import Fault, Mover
from wartable.geometry.massed import heading
from wartable.geometry.massed.bases import TOUCH, Places, norms
from wartable.geometry.massed.ranks import drawn_up
from wartable.geometry.massed.settling import settle

_WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_STAND_OFF = 1.0


class Walking(Mover):
    """An engaged unit may only shuffle."""

    def may_touch(self) -> list[str]:
        return self.layout.foes(self.move.unit)

    def _own_faults(self, ends: Places) -> Iterable[Fault]:
        foes = self.layout.bases_of_all(self.may_touch())
        if len(foes) and self.away(ends, foes).min() > TOUCH:
            yield Fault(
                None, "move.in-combat", "It must stay in combat. To leave, it must retreat."
            )

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        march, layout, unit = self.march, self.layout, self.move.unit
        yield "Stay where it is", march.starts
        if self._mended is not None:
            yield "Close ranks", self._mended
        if self.may_touch():
            return
        if enemies := layout.enemies(unit):
            nearest = min(enemies, key=lambda each: layout.gap(unit, each))
            ends = heading.approach(march, layout.bases[nearest], _STAND_OFF)
            yield "Towards the nearest enemy", ends
        yield from self._by_compass()

    def _by_compass(self) -> Iterator[tuple[str, Places | None]]:
        for name, way in _WAYS.items():
            yield f"Go {name}", heading.shifted(self.march, np.array(way) * self.move.allowance)

    def _most_groups(self) -> int:
        return super()._most_groups() if self._mended is None else 1

    @cached_property
    def _mended(self) -> Places | None:
        """The unit back in coherency, if it is out of it and can get back."""
        march = self.march
        parts = march.groups(march.starts)
        if len(parts) == 1:
            return None
        frontage = round(len(march.starts) ** 0.5)
        middles = [
            march.starts[part].mean(axis=0) for part in (march.everyone.tolist(), *parts[:2])
        ]
        blocks = [drawn_up(march.bases, each, self.move.facing, frontage) for each in middles]
        for wishes in (march.starts, *blocks):
            ends = settle(march, wishes)
            if ends is not None and not march.snags(ends) and not [*self._own_faults(ends)]:
                return ends
        return None


class Consolidating(Walking):
    """Unlike a move, it need not mend coherency."""

    def _most_groups(self) -> int:
        return self.layout.groups(self.move.unit)


class Retreating(Walking):
    too_close = "move.retreat", "It must end clear of every enemy."

    def may_touch(self) -> list[str]:
        return []

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        march, layout = self.march, self.layout
        foes = layout.bases_of_all(layout.foes(self.move.unit))
        back = march.starts.mean(axis=0) - foes[:, :2].mean(axis=0)
        back = back / max(float(norms(back)), 1e-6)
        for label, distance in (("Fall back", self.move.allowance), ("Step back", _STAND_OFF)):
            yield label, settle(march, march.starts + back * min(distance, self.move.allowance))
        yield "Close ranks", self._mended
        yield from self._by_compass()

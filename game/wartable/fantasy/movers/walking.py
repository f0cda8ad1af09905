"""Moves that go wherever the player likes: a move, an advance, a retreat and a consolidation."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from wartable.fantasy.movers.mover import Fault, Mover
from wartable.geometry.massed import heading
from wartable.geometry.massed.bases import CARDINALS, TOUCH, Bases, Places, bases_at, gaps, norms
from wartable.geometry.massed.ranks import drawn_up
from wartable.geometry.massed.settling import settle, straggle

_STAND_OFF = 1.0
_LEEWAY = 0.25
"""How much farther apart than in the proposal a unit may end, when it cannot be made whole."""


class Walking(Mover):
    """An engaged unit may only shuffle, and one out of coherency must mend it if it can."""

    def _own_faults(self, ends: Places) -> Iterable[Fault]:
        yield from self._leaving(ends)
        nearest = self._gathered
        if nearest is not None and self._rift(ends) > self._rift(nearest) + _LEEWAY:
            yield Fault(None, "coherency.restore", "Its models must get as close as they can.")

    def may_touch(self) -> list[str]:
        return self.layout.foes(self.move.unit)

    def _leaving(self, ends: Places) -> Iterable[Fault]:
        foes = self.layout.bases_of_all(self.may_touch())
        if len(foes) and self.away(ends, foes).min() > TOUCH:
            reason = "It must stay in combat. To leave, it must retreat."
            yield Fault(None, "move.in-combat", reason)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        yield "Stay put", self.march.starts
        yield "Close ranks", self._gathered if self._mended is None else self._mended
        if not self.may_touch():
            yield from self._onward()

    def _onward(self) -> Iterator[tuple[str, Places | None]]:
        march, layout, unit = self.march, self.layout, self.move.unit
        if enemies := layout.enemies(unit):
            nearest = min(enemies, key=lambda each: layout.gap(unit, each))
            ends = heading.approach(march, layout.bases[nearest], _STAND_OFF)
            yield "Towards the nearest enemy", ends
        yield from self._by_compass()

    def _by_compass(self) -> Iterator[tuple[str, Places | None]]:
        for name, way in CARDINALS.items():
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
            if ends is not None and not march.snags(ends) and not [*self._leaving(ends)]:
                return ends
        return None

    @cached_property
    def _gathered(self) -> Places | None:
        """Its strays as near to the rest as they can get, if it cannot be made whole."""
        march = self.march
        main, *strays = march.groups(march.starts)
        if not strays or self._mended is not None:
            return None
        wishes = march.starts[main][gaps(march.bases, march.bases[main]).argmin(axis=1)]
        pinned = self.away(march.starts, self.layout.bases_of_all(self.may_touch())) <= TOUCH
        ends = straggle(march, np.where(pinned[:, None], march.starts, wishes))
        return None if march.snags(ends, 1 + len(strays)) else ends

    def _rift(self, ends: Places) -> float:
        """The widest gap between its largest group and another."""
        bases, (main, *strays) = bases_at(ends, self.march.radii), self.march.groups(ends)
        return max((float(gaps(bases[e], bases[main]).min()) for e in strays), default=0.0)


class Consolidating(Walking):
    """Unlike a move, it need not mend coherency."""

    _mended = _gathered = None

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        return self._onward()


class Retreating(Walking):
    too_close = "move.retreat", "It must end clear of every enemy."
    _gathered = None

    def may_touch(self) -> list[str]:
        return []

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        march, layout = self.march, self.layout
        foes = layout.bases_of_all(layout.foes(self.move.unit))
        back = march.starts.mean(axis=0) - foes[:, :2].mean(axis=0)
        back = back / max(float(norms(back)), 1e-6)
        yield "Fall back", settle(march, march.starts + back * self.move.allowance)
        step = settle(march, march.starts + back * min(_STAND_OFF, self.move.allowance))
        yield "Step back", self._unstuck(foes) if step is None else step
        yield "Close ranks", self._mended
        yield from self._by_compass()

    def _unstuck(self, foes: Bases) -> Places:
        """Each model a little way back from its own nearest foe, as when it is beset all round."""
        march = self.march
        back = march.starts - foes[gaps(march.bases, foes).argmin(axis=1), :2]
        return straggle(march, march.starts + back / norms(back)[:, None] * 2 * TOUCH)

"""Moves towards the enemy: a charge, a surge, a pile-in and a consolidation.

The targets that a player chooses are those of `Move.targets` that the unit ends engaged with.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wartable.doubles.ground.survey import ENGAGEMENT, Survey
from wartable.doubles.moves.movers.mover import Move, Mover, Traveller
from wartable.geometry.massed import packing
from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Bases,
    Flags,
    Indexes,
    Numbers,
    Places,
    bases_at,
    compass,
    gaps,
    least_gaps,
    nooks,
    norms,
    rings,
)
from wartable.geometry.massed.march import March
from wartable.geometry.massed.mover import Fault
from wartable.geometry.massed.nearing import Nearing
from wartable.geometry.massed.settling import settle

CLOSE = 1.0
"""A charging model ends this near if it can."""
_ENGAGED = ENGAGEMENT + SLACK
_COARSELY = (SNUG, CLOSE - SNUG, ENGAGEMENT - SNUG), compass(18)
_FINELY = (*_COARSELY[0], 0.5, 1.5), compass(72)
_FEW = 12
"""With no more pairs of a model and a target than this, places are tried finely."""
_LEEWAY = 0.5
"""How much farther off than in the proposal a surging model may end, on average."""
_MOST_PROPOSED = 4
_Ids = tuple[str, ...]


class Closing(Mover):
    marks: tuple[float, ...] = (CLOSE, ENGAGEMENT)

    def __init__(self, ground: Survey, move: Move, traveller: Traveller) -> None:
        super().__init__(ground, move, traveller)
        self._nearings: dict[_Ids, Nearing] = {}

    @property
    def targets(self) -> Bases:
        return self.ground.bases_of_all(self.move.targets)

    def chosen(self, ends: Places) -> _Ids:
        """The targets that it would be engaged with."""
        near = (self.away(ends, self.ground.bases[each]).min() for each in self.move.targets)
        return tuple([e for e, gap in zip(self.move.targets, near, strict=True) if gap <= _ENGAGED])

    def _nearest_first(self) -> list[str]:
        return sorted(self.move.targets, key=lambda each: self.ground.gap(self.move.unit, each))

    def _nearing(self, targets: _Ids) -> Nearing:
        if targets not in self._nearings:
            march, aim = self._march_on(targets), self.ground.bases_of_all(targets)
            nearest = aim[gaps(march.bases, aim).argmin(axis=1)]
            back = march.starts - nearest[:, :2]
            back *= ((nearest[:, 2] + march.radii + SNUG) / np.maximum(norms(back), 1e-9))[:, None]
            within = aim[least_gaps(aim, march.bases) <= march.allowance + ENGAGEMENT]

            def common(radius: float) -> Places:
                beyond, around = _FINELY if len(within) * len(march.radii) <= _FEW else _COARSELY
                spots = [rings(within, radius + each, around) for each in beyond]
                return np.concatenate([*spots, nooks(within, radius + SNUG)])

            self._nearings[targets] = Nearing(
                march,
                lambda bases: least_gaps(bases, aim),
                self.marks,
                lambda movers, bases: self._suits(targets, movers, bases),
                nearest[:, :2] + back,
                common,
            )
        return self._nearings[targets]

    def _march_on(self, targets: _Ids) -> March:
        return self.march

    def _suits(self, targets: _Ids, movers: Indexes, bases: Bases) -> Flags:
        raise NotImplementedError

    def _to_each(self, bases: Bases, units: _Ids) -> Numbers:
        """A row for each base, and a column for each unit."""
        rows = [least_gaps(bases, self.ground.bases[each]) for each in units]
        return np.array(rows).reshape(len(units), len(bases)).T

    def _facing(self, ends: Places) -> float:
        chosen = self.ground.bases_of_all(self.chosen(ends))
        return self._facing_to(ends, chosen) if len(chosen) else super()._facing(ends)


class Charging(Closing):
    rule = "charge.move"
    too_close = "It may end engaged only with units that are within both 12″ and its roll."

    def against(self, targets: _Ids) -> Places | None:
        """A good charge at just those, or the nearest that it can get. It may not be legal."""
        nearing, aim = self._nearing(targets), self.ground.bases_of_all(targets)
        ends = nearing.grown(may_stay=False)
        if ends is None or (nearing.arrives and not self.chosen(ends)):
            ends = packing.rallied(
                self._march_on(targets),
                lambda movers, bases: self._suits(targets, movers, bases),
                (lambda bases: least_gaps(bases, aim) <= _ENGAGED) if nearing.arrives else None,
            )
        if ends is None or (nearing.arrives and not self.chosen(ends)):
            march = self._march_on(targets)
            away = gaps(march.bases, aim)
            ours, theirs = divmod(int(away.argmin()), len(aim))
            way = aim[theirs, :2] - march.starts[ours]
            way *= min(away.min() - CLOSE + SNUG, march.allowance - SLACK) / norms(way)
            ends = settle(march, march.starts + way)
        return None if ends is None else nearing.improved(ends)

    def mended(self, ends: Places) -> Places:
        """With every model that must go nearer put there."""
        chosen = self.chosen(ends)
        return self._nearing(chosen).improved(ends) if chosen else ends

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        nearest, found = self._nearest_first()[:_MOST_PROPOSED], False
        for each in nearest:
            ends = self.against((each,))
            found |= ends is not None and not self.faults(ends)
            yield "Charge", ends
        if len(nearest) > 1:
            ends = self.against(self.move.targets if not found else tuple(sorted(nearest[:2])))
            yield "Charge", None if ends is None else self.mended(ends)

    def _march_on(self, targets: _Ids) -> March:
        return self.march.shunning(
            self.ground.bases_of_all(each for each in self.rivals if each not in targets)
        )

    def _suits(self, targets: _Ids, movers: Indexes, bases: Bases) -> Flags:
        before = self._to_each(self.march.bases, targets)[movers]
        return np.asarray((self._to_each(bases, targets) < before - SLACK).any(axis=1))

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        if chosen := self.chosen(ends):
            yield from self._lagging(ends, chosen)
        else:
            yield Fault(None, self.rule, "It must end within 2″ of a unit that it can charge.")

    def _lagging(self, ends: Places, chosen: _Ids) -> Iterator[Fault]:
        march = self.march
        closer = self._suits(chosen, march.everyone, bases_at(ends, march.radii))
        yield from self._each(~closer, self.rule, "Every model must end closer to a target.")
        for model, tier in self._nearing(chosen).laggards(ends).items():
            if closer[model]:
                reason = f"A model that can end within {self.marks[tier]:g}″ of a target must."
                yield Fault(model, self.rule, reason)


class Surging(Charging):
    """Its one target is the closest enemy."""

    rule = "move.surge"
    too_close = "It may end engaged only with the closest enemy unit."

    @cached_property
    def _best(self) -> Places | None:
        return self.against(self.move.targets)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        yield "Surge", self._best

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        yield from self._lagging(ends, self.move.targets)
        if self._best is not None and not self.chosen(ends):
            ours, best = (self.away(each, self.targets).mean() for each in (ends, self._best))
            if self.chosen(self._best) or ours > best + _LEEWAY:
                yield Fault(None, self.rule, "It must get as close to that enemy as it can.")


class PilingIn(Closing):
    """Also an overrun, and a consolidation that is Ongoing or Engaging."""

    marks = (TOUCH, ENGAGEMENT)

    @property
    def rule(self) -> str:  # type: ignore[override]
        return "fight.pile-in" if self.move.kind == "pile-in" else "fight.consolidate"

    def may_engage(self) -> _Ids:
        return tuple(self.enemies)

    @cached_property
    def pinned(self) -> Flags:
        """The models in base contact with an enemy."""
        return self.away(self.march.starts, self.ground.bases_of_all(self._foes)) <= TOUCH

    @cached_property
    def _foes(self) -> _Ids:
        return tuple(self.ground.foes(self.move.unit))

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        label = "Pile in" if self.move.kind == "pile-in" else "Consolidate"
        lone = [(each,) for each in self._nearest_first()[:_MOST_PROPOSED]]
        for targets in [self._foes] if self._foes else lone:
            nearing = self._nearing(targets)
            ends = nearing.grown(may_stay=True)
            ends = nearing.crept() if ends is None else ends
            yield label, ends if self.moved(ends).any() else None

    def _suits(self, targets: _Ids, movers: Indexes, bases: Bases) -> Flags:
        stays = norms(bases[:, :2] - self.march.starts[movers]) <= SLACK
        free = ~self.pinned[movers] & self._keeps(movers, bases)
        return stays | (free & self._nearer(targets, movers, bases))

    def _nearer(self, targets: _Ids, movers: Indexes, bases: Bases) -> Flags:
        """To the target that was closest to that model."""
        before = self._to_each(self.march.bases, targets)[movers]
        closest = before <= before.min(axis=1, keepdims=True) + SLACK
        nearer: Flags = (closest & (self._to_each(bases, targets) < before - SLACK)).any(axis=1)
        return nearer

    def _keeps(self, movers: Indexes, bases: Bases) -> Flags:
        engaged = self._to_each(self.march.bases, self._foes)[movers] <= _ENGAGED
        return np.asarray((~engaged | (self._to_each(bases, self._foes) <= _ENGAGED)).all(axis=1))

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        everyone, bases = self.march.everyone, bases_at(ends, self.march.radii)
        moved, targets = self.moved(ends), self._foes or self.chosen(ends)
        yield from self._each(moved & self.pinned, self.rule, "A model in base contact must stay.")
        moved = moved & ~self.pinned
        if not targets:
            yield Fault(None, self.rule, "It must end engaged.")
            return
        nearer, keeps = self._nearer(targets, everyone, bases), self._keeps(everyone, bases)
        reason = "A model that moves must end closer to the nearest target."
        yield from self._each(moved & ~nearer, self.rule, reason)
        reason = "A model must stay engaged with every unit that it is engaged with."
        yield from self._each(moved & nearer & ~keeps, self.rule, reason)

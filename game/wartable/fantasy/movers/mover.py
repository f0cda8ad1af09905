"""What every kind of move has in common."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.engine.words import inches
from wartable.fantasy.layout import COHERENCY, Layout
from wartable.fantasy.options import Formation
from wartable.fantasy.words import cite, refusal
from wartable.geometry.massed.bases import (
    SLACK,
    TOUCH,
    Bases,
    Flags,
    Numbers,
    Places,
    bases_at,
    least_gaps,
    norms,
    places_of,
    points_of,
)
from wartable.geometry.massed.march import March, Snag
from wartable.geometry.plane import Point, bearing

_LARGEST = 1e4


class Move(NamedTuple):
    unit: str
    kind: str
    allowance: float
    facing: float = 0.0
    """The way that the unit faces as it begins."""
    target: str = ""
    """A unit, or the table edge of a flight or a deployment."""


class Fault(NamedTuple):
    model: int | None
    """Its place among the unit's models, or None for a fault of the whole unit."""
    rule: str
    reason: str


class Mover:
    too_close = "ruling.entering-combat", "Only a charge may bring it into contact with an enemy."

    def __init__(self, layout: Layout, move: Move) -> None:
        self.layout, self.move = layout, move

    @cached_property
    def march(self) -> March:
        layout, unit = self.layout, self.move.unit
        barriers = layout.bases_of_all(layout.others(unit))
        shunned = layout.bases_of_all(e for e in layout.enemies(unit) if e not in self.may_touch())
        terms = self.move.allowance, COHERENCY, barriers, shunned, TOUCH
        return March(layout.field, layout.bases[unit], *terms, gates=layout.gates(unit))

    @cached_property
    def proposals(self) -> list[Formation]:
        """Good legal answers, the best first. There may be none."""
        found = (self.formation(ends, label) for label, ends in self._ideas() if ends is not None)
        return [each for each in dict.fromkeys(found) if not self.faults(places_of(each.places))]

    def may_touch(self) -> list[str]:
        """The enemy units that it may end in contact with."""
        return []

    def faults(self, ends: Places) -> list[Fault]:
        """All that is wrong with ending there: none if it is legal."""
        snags = self.march.snags(ends, self._most_groups())
        faults = [Fault(model, *self._explain(snag)) for model, snag in snags.items()]
        faults += [each for each in self._own_faults(ends) if each.model not in snags]
        return [each._replace(rule=cite(each.rule)) for each in faults]

    def check(self, answer: Formation) -> None:
        """Raises IllegalChoice."""
        count = len(self.march.starts)
        if answer.unit != self.move.unit or len(answer.places) != count:
            raise refusal("measure.movement", f"Give a place for each of its {count} models.")
        numbers = [answer.facing, *(each for place in answer.places for each in place)]
        if not all(abs(each) < _LARGEST for each in numbers):
            raise refusal("ruling.terrain", "That answer has a number that is out of range.")
        if faults := self.faults(places_of(answer.places)):
            raise refusal(faults[0].rule, faults[0].reason)

    def formation(self, ends: Places, label: str = "", facing: float | None = None) -> Formation:
        facing = self._facing(ends) if facing is None else facing
        return Formation(self.move.unit, points_of(ends), round(facing, 1), label=label)

    def moved(self, ends: Places) -> Flags:
        return norms(ends - self.march.starts) > SLACK

    def away(self, ends: Places, bases: Bases) -> Numbers:
        """Each model's distance from the nearest of some bases."""
        return least_gaps(bases_at(ends, self.march.radii), bases)

    def _ideas(self) -> Iterable[tuple[str, Places | None]]:
        raise NotImplementedError

    def _own_faults(self, ends: Places) -> Iterable[Fault]:
        return ()

    def _most_groups(self) -> int:
        """More than 1 only where the unit cannot be brought together."""
        return self.layout.groups(self.move.unit)

    def _facing(self, ends: Places) -> float:
        step = (ends - self.march.starts).mean(axis=0)
        return self._bearing(step) if norms(step) > 1 else self.move.facing

    def _facing_to(self, ends: Places, bases: Bases) -> float:
        return self._bearing(bases[:, :2].mean(axis=0) - ends.mean(axis=0))

    @staticmethod
    def _bearing(step: Places) -> float:
        return bearing(Point(0, 0), Point(*step.tolist()))

    @staticmethod
    def _each(flags: Flags, rule: str, reason: str) -> list[Fault]:
        return [Fault(model, rule, reason) for model in np.nonzero(flags)[0].tolist()]

    def _explain(self, snag: Snag) -> tuple[str, str]:
        allowance, through = inches(self.move.allowance), "move.no-passing-through"
        return {
            Snag.OFF_TABLE: ("ruling.terrain", "A base would be off the table."),
            Snag.OUT_OF_ZONE: ("ruling.deployment", "A base would be outside its zone."),
            Snag.ON_OBSTACLE: ("ruling.terrain", "A base would be on an obstacle."),
            Snag.ON_BASE: ("ruling.own-models", "A base would overlap another."),
            Snag.TOO_CLOSE: self.too_close,
            Snag.TOO_FAR: ("measure.movement", f"A model would move more than {allowance}."),
            Snag.NO_WAY: (through, f"A model has no way round within {allowance}."),
            Snag.ADRIFT: ("coherency.keep", "A model would be more than 1″ from the rest."),
        }[snag]

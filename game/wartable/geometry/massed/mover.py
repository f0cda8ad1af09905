"""A mover says where one unit may go in one kind of move, and why not, and changes nothing."""

from collections.abc import Iterable
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from wartable.errors import IllegalChoice
from wartable.geometry.massed.bases import (
    SLACK,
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


class Answer(Protocol):
    @property
    def unit(self) -> str: ...

    @property
    def places(self) -> tuple[Point, ...]: ...

    @property
    def facing(self) -> float: ...


A = TypeVar("A", bound=Answer)


class Fault(NamedTuple):
    model: int | None
    """Its place among the unit's models, or None for a fault of the whole unit."""
    rule: str
    reason: str


class BaseMover(Generic[A]):
    measuring: str
    """The rule cited against an answer of the wrong form."""

    def __init__(self, unit: str, facing: float) -> None:
        self._unit, self._first_facing = unit, facing

    @cached_property
    def march(self) -> March:
        raise NotImplementedError

    @cached_property
    def proposals(self) -> list[A]:
        """Good legal answers, the best first. There may be none."""
        found = (self.formation(ends, label) for label, ends in self._ideas() if ends is not None)
        return [each for each in dict.fromkeys(found) if not self.faults(places_of(each.places))]

    def faults(self, ends: Places) -> list[Fault]:
        """All that is wrong with ending there: none if it is legal."""
        snags = self.march.snags(ends, self._most_groups())
        faults = [Fault(model, *self._explain(snag)) for model, snag in snags.items()]
        faults += [each for each in self._own_faults(ends) if each.model not in snags]
        return [each._replace(rule=self._cite(each.rule)) for each in faults]

    def check(self, answer: A) -> None:
        """Raises IllegalChoice."""
        count, rule = len(self.march.starts), self._cite(self.measuring)
        if answer.unit != self._unit or len(answer.places) != count:
            raise IllegalChoice(rule, f"Give a place for each of its {count} models.")
        numbers = [answer.facing, *(each for place in answer.places for each in place)]
        if not all(abs(each) < _LARGEST for each in numbers):
            rule = self._cite(self._explain(Snag.OFF_TABLE)[0])
            raise IllegalChoice(rule, "That answer has a number that is out of range.")
        if faults := self.faults(places_of(answer.places)):
            raise IllegalChoice(faults[0].rule, faults[0].reason)

    def formation(self, ends: Places, label: str = "", facing: float | None = None) -> A:
        facing = self._facing(ends) if facing is None else facing
        return self._answer(points_of(ends), round(facing, 1), label)

    def moved(self, ends: Places) -> Flags:
        return norms(ends - self.march.starts) > SLACK

    def away(self, ends: Places, bases: Bases) -> Numbers:
        """Each model's distance from the nearest of some bases."""
        return least_gaps(bases_at(ends, self.march.radii), bases)

    def _answer(self, places: tuple[Point, ...], facing: float, label: str) -> A:
        raise NotImplementedError

    def _cite(self, rule: str) -> str:
        raise NotImplementedError

    def _explain(self, snag: Snag) -> tuple[str, str]:
        raise NotImplementedError

    def _ideas(self) -> Iterable[tuple[str, Places | None]]:
        raise NotImplementedError

    def _own_faults(self, ends: Places) -> Iterable[Fault]:
        return ()

    def _most_groups(self) -> int:
        return 1

    def _facing(self, ends: Places) -> float:
        step = (ends - self.march.starts).mean(axis=0)
        return self._bearing(step) if norms(step) > 1 else self._first_facing

    def _facing_to(self, ends: Places, bases: Bases) -> float:
        return self._bearing(bases[:, :2].mean(axis=0) - ends.mean(axis=0))

    @staticmethod
    def _bearing(step: Places) -> float:
        return bearing(Point(0, 0), Point(*step.tolist()))

    @staticmethod
    def _each(flags: Flags, rule: str, reason: str) -> list[Fault]:
        return [Fault(model, rule, reason) for model in np.nonzero(flags)[0].tolist()]

"""Where every base stands, as geometry. Copies of a state share one, and what it has worked out."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wartable.fantasy.content import Battlefield
from wartable.fantasy.state import HEIGHT, WIDTH, Model
from wartable.geometry.massed.bases import (
    NO_BASES,
    SLACK,
    TOUCH,
    Bases,
    Flags,
    bases_at,
    gaps,
    groups,
    joined,
    least_gaps,
    places_of,
    posts,
)
from wartable.geometry.massed.field import Field, field_of
from wartable.geometry.massed.screening import Screen, outline, screen_of, who_sees

T = TypeVar("T")
COHERENCY = 1.0


class Body(NamedTuple):
    """A unit on the table."""

    id: str
    seat: int
    radius: float
    models: tuple[Model, ...]


class Layout:
    """Units are named by id, and must be on the table."""

    def __init__(self, field: Field, bodies: tuple[Body, ...]) -> None:
        self.field = field
        self.bodies = {each.id: each for each in bodies}
        self.bases = {each.id: bases_of(each.radius, each.models) for each in bodies}
        self._memo: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what depends only on the key and on where the bases stand."""
        if key not in self._memo:
            self._memo[key] = work_out()
        known: T = self._memo[key]
        return known

    def bases_of_all(self, units: Iterable[str]) -> Bases:
        return joined(self.bases[each] for each in units)

    def others(self, *units: str) -> list[str]:
        return [each for each in self.bodies if each not in units]

    def enemies(self, unit: str) -> list[str]:
        seat = self.bodies[unit].seat
        return [each.id for each in self.bodies.values() if each.seat != seat]

    def gap(self, one: str, other: str) -> float:
        """Between the nearest bases."""
        return max(0.0, self._gaps[one][other])

    def within(self, one: str, other: str, distance: float) -> bool:
        return self._gaps[one][other] <= distance + SLACK

    def foes(self, unit: str) -> list[str]:
        """The enemy units that it is in combat with."""
        return self._foes[unit]

    def groups(self, unit: str) -> int:
        """1 if it is in coherency."""
        return self.remembered(("groups", unit), lambda: len(groups(self.bases[unit], COHERENCY)))

    def gates(self, unit: str) -> Bases:
        """Points that bar its way between the linked models of any other unit."""
        radius = self.bodies[unit].radius
        if 2 * radius > COHERENCY + 5 * SLACK:
            return NO_BASES
        others = (self.bodies[each] for each in self.others(unit))
        return joined(_gates(each.radius, each.models, radius) for each in others)

    def reaching(self, unit: str, target: str, distance: float) -> Flags:
        """Which of its models see one of the target's that is within the distance."""
        key = "reaching", unit, target, distance
        return self.remembered(key, lambda: self.seeing(unit, self.bases[target], distance, target))

    def seeing(self, unit: str, things: Bases, distance: float, *owners: str) -> Flags:
        """As `reaching`, for any bases or points. The units in `owners` hide nothing."""
        near = gaps(self.bases[unit], things) <= distance + SLACK
        if not near.any():
            return np.zeros(len(near), dtype=bool)
        third = (self.bodies[each] for each in self.others(unit, *owners))
        outlines = [_outline(each.radius, each.models) for each in third]
        return who_sees(self.bases[unit], things, near, [*_solids(self.field), *outlines])

    def fighting(self, unit: str, target: str) -> Flags:
        """Which of its models touch the target, or a unit-mate that does."""
        own = self.bases[unit]
        front = least_gaps(own, self.bases[target]) <= TOUCH
        return least_gaps(own, own[front]) <= TOUCH

    @cached_property
    def _gaps(self) -> dict[str, dict[str, float]]:
        if not self.bases:
            return {}
        every = joined(self.bases.values())
        firsts = np.cumsum([0, *map(len, self.bases.values())])[:-1]
        least = np.minimum.reduceat(np.minimum.reduceat(gaps(every, every), firsts), firsts, axis=1)
        rows = (dict(zip(self.bases, row, strict=True)) for row in least.tolist())
        return dict(zip(self.bases, rows, strict=True))

    @cached_property
    def _foes(self) -> dict[str, list[str]]:
        return {
            unit: [each for each in self.enemies(unit) if row[each] <= TOUCH]
            for unit, row in self._gaps.items()
        }


@lru_cache(maxsize=48)
def layout_of(field: Field, bodies: tuple[Body, ...]) -> Layout:
    return Layout(field, bodies)


def field_for(battlefield: Battlefield) -> Field:
    return field_of(WIDTH, HEIGHT, tuple(each.outline for each in battlefield.obstacles))


@lru_cache(maxsize=512)
def bases_of(radius: float, models: tuple[Model, ...]) -> Bases:
    bases = bases_at(places_of(each.at for each in models), radius)
    bases.flags.writeable = False
    return bases


@lru_cache(maxsize=256)
def _gates(radius: float, models: tuple[Model, ...], mover: float) -> Bases:
    return posts(bases_of(radius, models), COHERENCY, 2 * mover)


@lru_cache(maxsize=256)
def _outline(radius: float, models: tuple[Model, ...]) -> Screen:
    return outline(bases_of(radius, models))


@lru_cache(maxsize=16)
def _solids(field: Field) -> list[Screen]:
    return [*map(screen_of, field.solids)]

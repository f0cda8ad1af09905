"""Where every base stands, as geometry. Copies of a state share one, and what it has worked out."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache
from math import inf
from typing import Any, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground.terrain import Terrain, terrain_of
from wartable.doubles.state import Model, Place, Unit
from wartable.geometry.massed.bases import (
    NO_BASES,
    SLACK,
    Bases,
    Flags,
    Numbers,
    joined,
    least_gaps,
    norms,
    strays,
)
from wartable.geometry.massed.regions import clearances
from wartable.geometry.plane import Point, Polygon

T = TypeVar("T")
Which: TypeAlias = Unit | str
"""A unit, or its id."""

ENGAGEMENT = 2.0
COHERENCY = 2.0
SPAN = 9.0
"""The farthest that a model may be from any other in its unit."""


class Body:
    """A unit on the table. Equal ones are mostly the same object, which makes a quick key."""

    def __init__(
        self,
        terrain: Terrain,
        id_: str,
        team: int,
        stature: int,
        discs: tuple[float, ...],
        height: int,
    ) -> None:
        self.terrain, self.id, self.team = terrain, id_, team
        self.stature = stature
        """1 for a MONSTER or VEHICLE, 2 if it is TITANIC or TOWERING, and otherwise 0."""
        self.height = height
        """2 for an AIRCRAFT, 1 for any other that can FLY, and otherwise 0."""
        self.bases: Bases = np.array(discs).reshape(-1, 3)
        self.bases.flags.writeable = False

    @cached_property
    def area_gaps(self) -> Numbers:
        return self.terrain.area_gaps(self.bases)

    @cached_property
    def in_areas(self) -> Flags:
        """A row for each model, and a column for each area."""
        return self.area_gaps < 0

    @cached_property
    def objective_gaps(self) -> Numbers:
        return self.terrain.objective_gaps(self.bases, self.area_gaps)

    @cached_property
    def areas(self) -> tuple[int, ...]:
        return tuple(np.nonzero(self.in_areas.any(axis=0))[0].tolist())

    @cached_property
    def objectives(self) -> tuple[int, ...]:
        return tuple(np.nonzero((self.objective_gaps < 0).any(axis=0))[0].tolist())

    @cached_property
    def coherent(self) -> bool:
        return is_coherent(self.bases)


def is_coherent(bases: Bases) -> bool:
    return not strays(bases, COHERENCY, SPAN).any()


class Survey:
    """A unit that is off the table is near nothing but itself, and within nothing.

    Arrays have an entry for each of a unit's models, in their order.
    """

    def __init__(self, terrain: Terrain, bodies: tuple[Body, ...]) -> None:
        self.terrain = terrain
        self.bodies = {each.id: each for each in bodies}
        self.bases = {each.id: each.bases for each in bodies}
        self._memo: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what depends only on the key and on where the bases stand."""
        if key not in self._memo:
            self._memo[key] = work_out()
        known: T = self._memo[key]
        return known

    def body(self, unit: Which) -> Body | None:
        return self.bodies.get(_id(unit))

    def of(self, unit: Which) -> Bases:
        return self.bases.get(_id(unit), NO_BASES)

    def bases_of_all(self, units: Iterable[Which]) -> Bases:
        return joined(map(self.of, units))

    def others(self, *units: str) -> list[str]:
        return [each for each in self.bodies if each not in units]

    def against(self, team: int) -> list[str]:
        return [each.id for each in self.bodies.values() if each.team != team]

    def enemies(self, unit: Which) -> list[str]:
        body = self.body(unit)
        return self.against(body.team) if body else []

    def gap(self, one: Which, other: Which) -> float:
        """Between the nearest bases."""
        one, other = _id(one), _id(other)
        return 0.0 if one == other else max(0.0, self._row(one).get(other, inf))

    def within(self, one: Which, other: Which, distance: float) -> bool:
        return self.gap(one, other) <= distance + SLACK

    def model_gaps(self, unit: Which, other: Which) -> Numbers:
        """From each of its models to the other unit."""
        return least_gaps(self.of(unit), self.of(other))

    def wholly_within(self, unit: Which, other: Which, distance: float) -> bool:
        """Whether all of every base is within the distance of the other unit."""
        bases = self.of(unit)
        far = self.model_gaps(unit, other) + 2 * bases[:, 2]
        return bool(len(bases) and far.max() <= distance + SLACK)

    def enemies_within(self, unit: Which, distance: float) -> list[str]:
        row = self._row(_id(unit))
        return [each for each in self.enemies(unit) if row[each] <= distance + SLACK]

    def foes(self, unit: Which) -> list[str]:
        """The enemy units that it is engaged with."""
        return self.remembered(("foes", _id(unit)), lambda: self.rivals_within(unit, ENGAGEMENT))

    def can_meet(self, one: Which, other: Which) -> bool:
        """Whether they could be engaged: only FLY can meet an AIRCRAFT."""
        ours, theirs = self.body(one), self.body(other)
        return not (ours and theirs) or abs(ours.height - theirs.height) < 2

    def rivals_within(self, unit: Which, distance: float) -> list[str]:
        return [each for each in self.enemies_within(unit, distance) if self.can_meet(unit, each)]

    def engaged(self, unit: Which) -> bool:
        return bool(self.foes(unit))

    def fighting(self, unit: Which, target: Which) -> Flags:
        """Which of its models are engaged with the target."""
        return (self.model_gaps(unit, target) <= ENGAGEMENT + SLACK) & self.can_meet(unit, target)

    def coherent(self, unit: Which) -> bool:
        body = self.body(unit)
        return body is None or body.coherent

    def areas(self, unit: Which) -> tuple[int, ...]:
        """The terrain areas that any part of it is within."""
        return body.areas if (body := self.body(unit)) else ()

    def objectives(self, unit: Which) -> tuple[int, ...]:
        """Those that it is in range of."""
        return body.objectives if (body := self.body(unit)) else ()

    def in_range(self, unit: Which, objective: int) -> Flags:
        return body.objective_gaps[:, objective] < 0 if (body := self.body(unit)) else _NOBODY

    def to_region(self, unit: Which, region: Polygon) -> float:
        """From its nearest base; below 0 if it is within the region."""
        return _span(body, region)[0] if (body := self.body(unit)) else inf

    def touches(self, unit: Which, region: Polygon) -> bool:
        """Whether any part of it is within the region."""
        return self.to_region(unit, region) < -SLACK

    def inside(self, unit: Which, region: Polygon) -> bool:
        """Whether it is wholly within the region."""
        body = self.body(unit)
        return body is not None and _span(body, region)[1] <= SLACK

    def to_point(self, unit: Which, point: Point) -> float:
        bases = self.of(unit)
        return max(0.0, float((norms(bases[:, :2] - point) - bases[:, 2]).min(initial=inf)))

    def to_edge(self, unit: Which) -> float:
        """From its nearest base to the nearest table edge."""
        bases = self.of(unit)
        return float((self.terrain.footing.to_edge(bases) - bases[:, 2]).min(initial=inf))

    def _row(self, unit: str) -> dict[str, float]:
        return self.remembered(unit, lambda: self._measured(unit))

    def _measured(self, unit: str) -> dict[str, float]:
        if unit not in self.bases:
            return {}
        every, firsts = self._every
        least = np.minimum.reduceat(least_gaps(every, self.bases[unit]), firsts)
        return dict(zip(self.bases, least.tolist(), strict=True))

    @cached_property
    def _every(self) -> tuple[Bases, list[int]]:
        firsts = np.cumsum([0, *map(len, self.bases.values())])[:-1]
        return joined(self.bases.values()), firsts.tolist()


_NOBODY: Flags = np.zeros(0, dtype=bool)
_Standing: TypeAlias = list[tuple[Model, ...]]
_last: WeakKeyDictionary[Battle, tuple[_Standing, str, Survey]] = WeakKeyDictionary()
_body = lru_cache(maxsize=2048)(Body)
_survey = lru_cache(maxsize=64)(Survey)


def survey(battle: Battle) -> Survey:
    state, table = battle.state, Place.TABLE
    standing = [each.models if each.place is table else () for each in state.units]
    before, layout, known = _last.get(battle) or ([], "", None)
    if known is None or layout != state.layout or len(before) != len(standing):
        # Until the layout has been drawn nobody stands on the table, so any will do.
        ground = battle.layout if state.layout else next(iter(battle.content.layouts.values()))
        before, known = [()] * len(standing), Survey(terrain_of(ground), ())
    elif before == standing:
        return known
    bodies = [
        known.bodies[unit.id] if now is then else body_of(battle, unit)
        for unit, now, then in zip(state.units, standing, before, strict=True)
        if now
    ]
    known = _survey(known.terrain, tuple(bodies))
    _last[battle] = standing, state.layout, known
    return known


def body_of(battle: Battle, unit: Unit, places: Iterable[Point] | None = None) -> Body:
    """As it stands, or as it would at those places."""
    at = (each.at for each in unit.models) if places is None else places
    placed = zip(at, radii_of(battle, unit), strict=True)
    discs = tuple([number for place, radius in placed for number in (*place, radius)])
    stature = int(keywords.has(battle, unit, "monster/vehicle"))
    stature += stature and keywords.has(battle, unit, "titanic/towering")
    height = 2 if keywords.has(battle, unit, "aircraft") else int(keywords.has(battle, unit, "fly"))
    return _body(terrain_of(battle.layout), unit.id, unit.team, stature, discs, height)


def supposing(battle: Battle, unit: Unit, places: Iterable[Point]) -> Survey:
    """The table as it would be with one unit moved, or set up."""
    now = survey(battle)
    bodies = {**now.bodies, unit.id: body_of(battle, unit, places)}
    return Survey(now.terrain, tuple(bodies.values()))


def radii_of(battle: Battle, unit: Unit) -> tuple[float, ...]:
    squads = battle.army(unit.seat).squads
    return tuple([squads[each.squad].models[each.kind].base / 2 for each in unit.models])


def _id(unit: Which) -> str:
    return unit if isinstance(unit, str) else unit.id


@lru_cache(maxsize=2048)
def _span(body: Body, region: Polygon) -> tuple[float, float]:
    """How far outside the region the nearest and the farthest parts of a unit are."""
    middles, radii = clearances(region, body.bases[:, :2]), body.bases[:, 2]
    return float((middles - radii).min()), float((middles + radii).max())

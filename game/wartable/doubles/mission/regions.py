"""Where a layout's objectives and terrain areas lie. "Within" a region means any part."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import Layout
from wartable.geometry import plane
from wartable.geometry.plane import Disc, Point, Polygon, Shape

MARKER_RADIUS = 20 / 25.4
_SLIVER = 0.01
"""Outlines are traced, so one that is drawn along a line may stray this far over it."""
_MOST_KEPT = 64


def objective_place(objective: int) -> str:
    return f"objective:{objective}"


def area_place(area: int) -> str:
    return f"area:{area}"


class Regions:
    """A layout as one team sees it."""

    def __init__(self, layout: Layout, side: int) -> None:
        self.layout, self._side = layout, side
        self.zone, self.enemy_zone = layout.zones[side], layout.zones[1 - side]
        self.territory = layout.territories[side]
        self.enemy_territory = layout.territories[1 - side]
        self.objectives = tuple(range(len(layout.objectives)))
        self.areas = tuple(range(len(layout.areas)))
        self.central, self.expansion = self._of_kind("central"), self._of_kind("expansion")
        self.homes = self._of_kind("home")
        self.home = tuple(e for e in self.homes if layout.objectives[e].side == side)
        self.enemy_home = tuple(e for e in self.homes if e not in self.home)
        self.away = tuple(e for e in self.objectives if e not in self.home)

    @cached_property
    def deep(self) -> tuple[int, ...]:
        """The objectives in enemy territory."""
        return tuple(e for e in self.objectives if _meets(self._ground(e), self.enemy_territory))

    @cached_property
    def no_mans_land(self) -> tuple[int, ...]:
        """The objectives that have some part outside both zones."""
        zones = self.layout.zones
        return tuple(
            each
            for each in self.objectives
            if not any(all(_inside(part, zone) for part in self._ground(each)) for zone in zones)
        )

    @cached_property
    def areas_outside_zone(self) -> tuple[int, ...]:
        return tuple(e for e in self.areas if not self._area_meets(e, self.zone))

    @cached_property
    def areas_outside_territory(self) -> tuple[int, ...]:
        return tuple(e for e in self.areas if not self._area_meets(e, self.territory))

    @cached_property
    def deep_areas(self) -> tuple[int, ...]:
        return tuple(e for e in self.areas if self._area_meets(e, self.enemy_territory))

    def spot(self, place: str) -> tuple[int | None, int | None]:
        """The objective and the area that a place is, as far as it is either."""
        kind, _, number = place.partition(":")
        objectives = self.layout.objectives
        if kind == "objective":
            return int(number), objectives[int(number)].area
        if kind == "area":
            there = (e for e in self.objectives if objectives[e].area == int(number))
            return next(there, None), int(number)
        return None, None

    def name(self, place: str) -> str:
        objective, area = self.spot(place)
        if objective is not None:
            return self.layout.objectives[objective].name
        return place if area is None else self.layout.areas[area].name

    def _of_kind(self, kind: str) -> tuple[int, ...]:
        return tuple(e for e in self.objectives if self.layout.objectives[e].kind == kind)

    def _area_meets(self, area: int, region: Polygon) -> bool:
        return _meets(self.layout.areas[area].outlines, region)

    def _ground(self, number: int) -> tuple[Shape, ...]:
        objective = self.layout.objectives[number]
        if objective.area is None:
            return (Disc(objective.at, MARKER_RADIUS),)
        return self.layout.areas[objective.area].outlines


_known: dict[tuple[int, int], Regions] = {}


def regions(battle: Battle, team: int) -> Regions:
    layout, side = battle.layout, battle.side(team)
    key = id(layout), side  # hashing a layout is slow; the entry keeps it alive
    if key not in _known:
        if len(_known) >= _MOST_KEPT:
            _known.clear()
        _known[key] = Regions(layout, side)
    return _known[key]


def _meets(shapes: Iterable[Shape], region: Polygon) -> bool:
    return any(min(_depths(each, region)) < -_SLIVER for each in shapes)


def _inside(shape: Shape, region: Polygon) -> bool:
    return max(_depths(shape, region)) <= _SLIVER


def _depths(shape: Shape, region: Polygon) -> list[float]:
    """How far outside the region each stretch of a shape's outline is; negative inside it."""
    if isinstance(shape, Disc):
        middle = plane.clearance(*shape.centre, region)
        return [middle - shape.radius, middle + shape.radius]
    points = list(shape)
    for a, b in plane.sides(shape):
        shares = [sum(each) / 2 for each in pairwise([0, *plane.cuts_along(a, b, region), 1])]
        points += [Point(a.x + (b.x - a.x) * s, a.y + (b.y - a.y) * s) for s in shares]
    return [plane.clearance(*each, region) for each in points]

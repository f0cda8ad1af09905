"""A position's ground, and standing units on it outside play."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import numpy as np

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import radii_of, survey
from wartable.doubles.layouts import HEIGHT, WIDTH, Area, Feature, Layout, Objective
from wartable.doubles.state import Place, Unit
from wartable.engine.faults import require, require_within
from wartable.geometry.massed import standing
from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Places,
    gap_between,
    gaps,
    joined,
    places_of,
    points_of,
)
from wartable.geometry.plane import Point, Polygon
from wartable.storage.doubles.position_format import AreaEntry, ObjectiveEntry, Outline
from wartable.storage.position_words import COMPASS, given

FORWARD = COMPASS["north"], COMPASS["south"]
"""For each team."""
_ZONE = 12.0


def _shape(corners: Outline) -> Polygon:
    """Two corners stand for a rectangle."""
    if len(corners) == 2:
        (left, top), (right, bottom) = corners
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple(Point(float(x), float(y)) for x, y in corners)


def _band(top: float, bottom: float) -> Polygon:
    return _shape(((0, top), (WIDTH, bottom)))


OPEN_TABLE = Layout(
    *("open-table", "Open table", ("take-and-hold", "take-and-hold"), "A", "Dawn of War"),
    zones=(_band(HEIGHT - _ZONE, HEIGHT), _band(0, _ZONE)),
    territories=(_band(HEIGHT / 2, HEIGHT), _band(0, HEIGHT / 2)),
    areas=(),
    objectives=(),
)
"""A position's own areas and objectives are put on this. The Attacker has the south."""


def drawn(areas: Sequence[AreaEntry], objectives: Sequence[ObjectiveEntry]) -> Layout:
    ground, points = [], []
    for number, area in enumerate(areas, 1):
        features = [Feature("Ruin", True, e, (e,)) for e in map(_shape, area.walls)]
        features += [Feature("Barrier", False, e, (e,)) for e in map(_shape, area.barriers)]
        ground.append(Area(f"Area {number}", (_shape(area.outline),), tuple(features)))
    for number, each in enumerate(objectives, 1):
        require(on_table(each.at), f"objective {number} is off the table")
        require_within("area", each.area, 1, len(areas))
        side = int(each.at[1] < HEIGHT / 2) if each.kind == "home" else None
        place = each.area - 1 if each.area else None
        points.append(Objective(f"Objective {number}", each.kind, Point(*each.at), place, side))
    return replace(OPEN_TABLE, areas=tuple(ground), objectives=tuple(points))


def layout_keys(layout: Layout) -> dict[str, Any]:
    if layout.id != OPEN_TABLE.id:
        return {"layout": layout.id}
    areas = [
        {
            "outline": each.outlines[0],
            "walls": [e.outline for e in each.features if e.dense],
            "barriers": [e.outline for e in each.features if not e.dense],
        }
        for each in layout.areas
    ]
    points = [
        {"at": e.at, "kind": e.kind, "area": None if e.area is None else e.area + 1}
        for e in layout.objectives
    ]
    return {
        "areas": [given(each, AreaEntry(())) for each in areas],
        "objectives": [given(each, ObjectiveEntry((-1, -1))) for each in points],
    }


def on_table(at: Sequence[float]) -> bool:
    return 0 <= at[0] <= WIDTH and 0 <= at[1] <= HEIGHT


def usual_frontage(count: int) -> int:
    """Wider than deep, and compact enough for coherency."""
    return min(count, ceil((1.2 * count) ** 0.5))


def in_ranks(battle: Battle, unit: Unit, at: Places, frontage: int = 0) -> Places:
    count, radius = len(unit.models), max(radii_of(battle, unit))
    return standing.in_ranks(count, radius, at, unit.facing, frontage or usual_frontage(count))


def places_in(unit: Unit) -> Places:
    return places_of(each.at for each in unit.models)


def middle_of(unit: Unit) -> Places:
    middle: Places = places_in(unit).mean(axis=0)
    return middle


def bases_of(battle: Battle, unit: Unit, places: Places) -> Bases:
    return np.column_stack((places, radii_of(battle, unit)))


def stand(unit: Unit, places: Places) -> None:
    spots = zip(unit.models, points_of(places), strict=True)
    unit.models = tuple([each._replace(at=at) for each, at in spots])
    unit.place, unit.transport, unit.has_arrived = Place.TABLE, "", True


def fault_at(battle: Battle, unit: Unit, places: Places) -> str:
    """Why its models cannot stand there, if they cannot."""
    ground, bases = survey(battle), bases_of(battle, unit, places)
    field, room = ground.terrain.footing, bases[:, 2] - 2 * SLACK
    if (field.to_edge(places) < room).any():
        return "a base is off the table"
    if (field.to_solids(places) < room).any():
        return "a base is on a wall"
    if (gaps(bases, bases) < -2 * SLACK).sum() > len(bases):
        return "two of its bases overlap"
    for id_ in ground.others(unit.id):
        if gap_between(bases, ground.bases[id_]) < -2 * SLACK:
            return f"a base overlaps one of {battle.unit[id_].name}"
    return ""


def nudged(battle: Battle, unit: Unit, places: Places, reach: float) -> Places | None:
    """The same shape, shifted a little; or else with each model stepping aside by itself."""
    ground, bases = survey(battle), bases_of(battle, unit, places)
    field, others = ground.terrain.footing, ground.bases_of_all(ground.others(unit.id))
    if (whole := standing.shifted_clear(field, others, bases, reach / 2)) is not None:
        return whole
    for number in range(len(bases)):
        taken = joined([others, bases[:number]])
        spot = standing.shifted_clear(field, taken, bases[number : number + 1], reach)
        if spot is None:
            return None
        bases[number, :2] = spot[0]
    return bases[:, :2]

"""Standing units on the table outside play: in ranks, clear of all else, or in contact."""

import numpy as np

from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Place, Unit
from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Places,
    bases_at,
    gap_between,
    gaps,
    norms,
    places_of,
    points_of,
    rounded,
)
from wartable.geometry.massed.ranks import frontage_of
from wartable.geometry.massed.standing import in_ranks, shifted_clear
from wartable.geometry.plane import direction

__all__ = ["in_ranks"]


def places_in(unit: Unit) -> Places:
    return places_of(each.at for each in unit.models)


def middle_of(unit: Unit) -> Places:
    middle: Places = places_in(unit).mean(axis=0)
    return middle


def files_of(battle: Battle, unit: Unit) -> int:
    return frontage_of(bases_at(places_in(unit), battle.radius(unit)), unit.facing)


def stand(unit: Unit, places: Places) -> None:
    spots = zip(unit.models, points_of(places), strict=True)
    unit.models, unit.place = tuple([each._replace(at=at) for each, at in spots]), Place.TABLE


def fault_at(battle: Battle, unit: Unit, places: Places) -> str:
    """Why its models cannot stand there, if they cannot."""
    radius, layout = battle.radius(unit), battle.layout
    if (battle.field.to_edge(places) < radius - SLACK).any():
        return "a base is off the table"
    if (battle.field.to_solids(places) < radius - SLACK).any():
        return "a base is on an obstacle"
    bases = bases_at(places, radius)
    if (gaps(bases, bases) < -2 * SLACK).sum() > len(bases):
        return "two of its bases overlap"
    for id_ in layout.others(unit.id):
        if gap_between(bases, layout.bases[id_]) < -2 * SLACK:
            return f"a base overlaps one of {battle.unit[id_].name}"
    return ""


def nudged(battle: Battle, unit: Unit, places: Places, reach: float) -> Places | None:
    """The same shape, shifted as little as makes room."""
    others = battle.layout.bases_of_all(battle.layout.others(unit.id))
    return shifted_clear(battle.field, others, bases_at(places, battle.radius(unit)), reach)


def pressed(battle: Battle, unit: Unit, places: Places, other: Unit) -> Places | None:
    """Moved straight ahead until it touches the other. None if it would pass it by."""
    ahead, radius = np.array(direction(unit.facing)), battle.radius(unit)
    theirs = battle.layout.bases[other.id]
    if gap_between(bases_at(places, radius), theirs) <= TOUCH:
        return places
    offsets = theirs[:, :2] - places[:, None]
    along = offsets @ ahead
    room = (radius + theirs[:, 2] + SNUG) ** 2 - (norms(offsets) ** 2 - along**2)
    if not (meets := (room >= 0) & (along > 0)).any():
        return None
    return rounded(places + ahead * (along[meets] - np.sqrt(room[meets])).min())

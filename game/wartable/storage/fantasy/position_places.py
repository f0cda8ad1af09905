"""Standing units on the table outside play: in ranks, clear of all else, or in contact."""

from collections.abc import Callable

import numpy as np

from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Place, Unit
from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Flags,
    Places,
    bases_at,
    compass,
    gap_between,
    gaps,
    least_gaps,
    norms,
    places_of,
    points_of,
    rounded,
)
from wartable.geometry.massed.ranks import frontage_of, slots
from wartable.geometry.plane import direction

_AROUND = compass(16)
_STRIDE = 0.25
_HALVINGS = 11


def in_ranks(count: int, radius: float, at: Places, facing: float, frontage: int) -> Places:
    """Centred on `at`. The first models, which lead the unit, are in the middle of the front."""
    places = slots(count, 2 * radius + SNUG, at, facing, frontage)
    files = min(frontage, count)
    ranks, across = np.divmod(np.arange(count), files)
    return rounded(places[np.lexsort((np.abs(2 * across - files + 1), ranks))])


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
    """The same shape, shifted as little as makes room, so that it ends against what it was on."""
    fits = _fitting(battle, unit, places, reach)
    if fits(np.zeros((1, 2)))[0]:
        return rounded(places)
    for distance in np.arange(_STRIDE, reach + SLACK, _STRIDE).tolist():
        ways = _AROUND[fits(distance * _AROUND)]
        if len(ways):
            near, far = np.zeros(len(ways)), np.full(len(ways), distance)
            for _ in range(_HALVINGS):
                between = (near + far) / 2
                clear = fits(between[:, None] * ways)
                near, far = np.where(clear, near, between), np.where(clear, between, far)
            return rounded(places + (far[:, None] * ways)[far.argmin()])
    return None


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


def _fitting(battle: Battle, unit: Unit, places: Places, reach: float) -> Callable[[Places], Flags]:
    """For each of some shifts, whether the whole unit has room."""
    radius, layout = battle.radius(unit), battle.layout
    field = battle.field.around(places, reach + radius)
    others = layout.bases_of_all(layout.others(unit.id))
    others = others[least_gaps(others, bases_at(places, radius)) <= reach + TOUCH]

    def fits(shifts: Places) -> Flags:
        tried = (places + shifts[:, None]).reshape(-1, 2)
        room = np.minimum(field.to_edge(tried), field.to_solids(tried)) - radius
        room = np.minimum(room, least_gaps(bases_at(tried, radius), others))
        clear: Flags = room.reshape(len(shifts), -1).min(axis=1) >= 0
        return clear

    return fits

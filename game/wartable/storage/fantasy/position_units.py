"""A position's units, to and from their keys."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wartable.engine.faults import require, require_within
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Catalogue, UnitType
from wartable.fantasy.movers.deploying import FORWARD, usual_frontage
from wartable.fantasy.mustering import models_of
from wartable.fantasy.soundness import LARGEST_UNIT
from wartable.fantasy.state import HEIGHT, WIDTH, Model, Place, Unit
from wartable.geometry.massed.bases import DECIMALS, Places, places_of, rounded
from wartable.storage.fantasy import position_places as standing
from wartable.storage.fantasy.position_format import FLAGS, UnitEntry
from wartable.storage.files import FilePath
from wartable.storage.position_words import (
    COMPASS,
    bearing_of,
    blamed,
    by_id_or_name,
    free_name,
    given,
    named,
)


def unit_named(battle: Battle, word: str) -> Unit:
    return named(word, {each.name: each for each in battle.state.units}, "unit called")


def mustered(entries: Sequence[UnitEntry], content: Catalogue, path: FilePath) -> list[Unit]:
    """In the order of the entries. None is on the table yet."""
    units: list[Unit] = []
    own_names = [each.name for each in entries if each.name]
    for number, entry in enumerate(entries):
        with blamed(path, _place(number, entry)):
            type_: UnitType = by_id_or_name(entry.type, content.units, "kind of unit")
            seat, names = entry.side - 1, [each.name for each in units]
            name = entry.name or free_name(type_.name, [*names, *own_names])
            require(name == free_name(name, names), "another unit has this name")
            size = _size(entry, type_)
            id_ = f"{seat}:{sum(each.seat == seat for each in units)}"
            unit = Unit(id_, seat, type_.id, name, size, _models(entry, type_, size))
            for key in (*FLAGS, "order"):
                setattr(unit, key, getattr(entry, key))
            units.append(unit)
    return units


def set_out(battle: Battle, entries: Sequence[UnitEntry], path: FilePath) -> None:
    """Those that touch another are placed after the rest, in the order given."""
    listed = list(enumerate(zip(entries, battle.state.units, strict=True)))
    for number, (entry, unit) in sorted(listed, key=lambda each: bool(each[1][0].touching)):
        with blamed(path, _place(number, entry)):
            unit.facing = bearing_of(entry.facing, FORWARD[battle.players[unit.seat].edge])
            if not unit.models:
                unit.place = Place.DESTROYED
                continue
            places = _places(battle, unit, entry)
            fault = standing.fault_at(battle, unit, places)
            require(not fault, fault)
            standing.stand(unit, places)


def _place(number: int, entry: UnitEntry) -> str:
    return f'unit "{entry.name}"' if entry.name else f"unit {number + 1} ({entry.type})"


def _size(entry: UnitEntry, type_: UnitType) -> int:
    size = entry.size
    if size is None:
        size = max(type_.least, (entry.models or len(entry.places)) + len(entry.lost))
    require_within("size", size, 1, LARGEST_UNIT)
    return size


def _models(entry: UnitEntry, type_: UnitType, size: int) -> tuple[Model, ...]:
    for number in entry.lost:
        require_within("lost", number, 1, size)
    models = [each for each in models_of(type_, size) if each.id + 1 not in entry.lost]
    alive = len(entry.places) or len(models) if entry.models is None else entry.models
    require_within("models", alive, 0, len(models))
    damage = entry.damage
    if isinstance(damage, int):
        damage = (*[0] * (alive - 1), damage)[:alive]
    require(len(damage) == alive, f'"damage" needs a number for each of its {alive} models')
    for model, taken in zip(models, damage, strict=False):
        require_within("damage", taken, 0, type_.models[model.kind].health - 1)
    return tuple(e._replace(damage=taken) for e, taken in zip(models, damage, strict=False))


def _places(battle: Battle, unit: Unit, entry: UnitEntry) -> Places:
    require(bool(entry.at) != bool(entry.places), 'give either "at" or "places"')
    spots = [entry.at] if entry.at else entry.places
    require(all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in spots), "it is off the table")
    alive, radius = len(unit.models), battle.radius(unit)
    if entry.at:
        require_within("frontage", entry.frontage, 1, LARGEST_UNIT)
        frontage = entry.frontage or usual_frontage(alive, radius)
        places = standing.in_ranks(alive, radius, np.array(entry.at), unit.facing, frontage)
    else:
        require(entry.frontage is None, '"frontage" goes with "at", not with "places"')
        require(len(spots) == alive, f'"places" needs one for each of its {alive} models')
        places = rounded(places_of(spots))
    if not entry.touching:
        return places
    other = unit_named(battle, entry.touching)
    require(other.place is Place.TABLE, f"{other.name} must be on the table before it is touched")
    ends = standing.pressed(battle, unit, places, other)
    if ends is None:
        raise ValueError(f"{other.name} is not straight ahead of it")
    return ends


def unit_keys(battle: Battle, unit: Unit) -> dict[str, Any]:
    type_, ids = battle.type(unit), [each.id for each in unit.models]
    in_order = ids == [*range(len(ids))]
    damage = [each.damage for each in unit.models]
    turned = unit.facing != FORWARD[battle.players[unit.seat].edge]
    compass = {bearing: name for name, bearing in COMPASS.items()}
    keys = {
        "name": None if unit.name == type_.name else unit.name,
        "size": None if unit.size == type_.least else unit.size,
        "models": len(ids) if in_order and len(ids) < unit.size else None,
        "lost": None if in_order else [n + 1 for n in range(unit.size) if n not in ids],
        "damage": damage if any(damage[:-1]) else sum(damage),
        **(_place_keys(battle, unit) if unit.models else {}),
        "facing": compass.get(unit.facing, unit.facing) if turned else None,
        **{key: getattr(unit, key) for key in ("order", *FLAGS)},
    }
    return {"type": unit.type, "side": unit.seat + 1} | given(keys, UnitEntry("", 1))


def _place_keys(battle: Battle, unit: Unit) -> dict[str, Any]:
    """As a block, where that gives the very same places."""
    places, radius = standing.places_in(unit), battle.radius(unit)
    files = standing.files_of(battle, unit)
    for decimals in (1, DECIMALS):
        at = np.round(standing.middle_of(unit), decimals)
        if (standing.in_ranks(len(places), radius, at, unit.facing, files) == places).all():
            usual = files == usual_frontage(len(places), radius)
            return {"at": at.tolist(), "frontage": None if usual else files}
    return {"places": places.tolist()}

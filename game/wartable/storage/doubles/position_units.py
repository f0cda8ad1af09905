"""A position's units, to and from their keys."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from wartable.doubles.battle import Battle
from wartable.doubles.forces import Army
from wartable.doubles.moves import transports
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.faults import require, require_within
from wartable.geometry.massed.bases import Places, places_of, rounded
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles.position_forces import Barracks, Troop
from wartable.storage.doubles.position_format import DEEDS, UnitEntry
from wartable.storage.files import FilePath
from wartable.storage.position_words import bearing_of, blamed, free_name, given, named
from wartable.storage.validation import require_known

NEVER_SHOT = -2
_LARGEST = 100


def unit_named(battle: Battle, word: str) -> Unit:
    """Or with that id."""
    return named(word, {each.name: each for each in battle.state.units} | battle.unit, "unit")


def free_id(seat: int, units: Sequence[Unit]) -> str:
    taken = {each.id for each in units}
    return next(id_ for number in count() if (id_ := f"{seat}:{number}") not in taken)


def mustered(
    entries: Sequence[UnitEntry], armies: Sequence[Army], barracks: Barracks, path: FilePath
) -> tuple[list[Unit], dict[str, Troop]]:
    """In the order of the entries. None is on the table yet."""
    units, troops = list[Unit](), dict[str, Troop]()
    own_names = [each.name for each in entries if each.name]
    for number, entry in enumerate(entries):
        with blamed(path, _place(number, entry)):
            seat, names = entry.side - 1, [each.name for each in units]
            troop = _troop(entry, armies[seat], barracks)
            name = entry.name or free_name(forces.name_of(troop), [*names, *own_names])
            require(name == free_name(name, names), "another unit has this name")
            unit = forces.recruited(entry.id or free_id(seat, units), seat, name, troop)
            require(unit.id not in troops, "another unit has this id")
            _suffer(unit, entry, troop)
            for deed in entry.did:
                require_known(deed, DEEDS, 'word for "did"')
            require_within("travelled", entry.travelled, 0, _LARGEST)
            require_within("last_shot", entry.last_shot, 1, 10)
            unit.shocked, unit.acted, unit.did = entry.shocked, entry.acted, entry.did
            unit.travelled, unit.facing = (
                entry.travelled,
                bearing_of(entry.facing, standing.FORWARD[unit.team]),
            )
            unit.last_shot = entry.last_shot - 1 if entry.last_shot else NEVER_SHOT
            units.append(unit)
            troops[unit.id] = troop
    return units, troops


def set_out(battle: Battle, entries: Sequence[UnitEntry], path: FilePath) -> None:
    """Passengers come after the rest."""
    listed = enumerate(zip(entries, battle.state.units, strict=True))
    for number, (entry, unit) in sorted(listed, key=lambda each: bool(each[1][0].aboard)):
        with blamed(path, _place(number, entry)):
            ways = sum(map(bool, (entry.at, entry.places, entry.aboard, entry.reserves)))
            if not unit.models:
                unit.place, unit.has_arrived = Place.DESTROYED, True
            elif ways != 1:
                raise ValueError('give one of "at", "places", "aboard" and "reserves"')
            elif entry.reserves:
                unit.place = Place.RESERVES
            elif entry.aboard:
                board(battle, unit, unit_named(battle, entry.aboard))
            else:
                places = _places(battle, unit, entry)
                fault = standing.fault_at(battle, unit, places)
                require(not fault, fault)
                standing.stand(unit, places)
            if entry.arrived is not None:
                unit.has_arrived = entry.arrived
            if entry.warlord:
                battle.teams[unit.team].warlord = f"{unit.seat}:{unit.squads[-1]}"


def board(battle: Battle, unit: Unit, transport: Unit) -> None:
    """Raises ValueError."""
    there = transport is not unit and transport.place in (Place.TABLE, Place.RESERVES)
    require(there, f"{transport.name} must be on the table or in reserves")
    aboard = [each for each in battle.passengers(transport) if each is not unit]
    if why := transports.why_not_embark(battle, unit, transport, aboard):
        raise ValueError(why[1].rstrip("."))
    unit.place, unit.transport = Place.EMBARKED, transport.id
    unit.has_arrived = transport.has_arrived


def _place(number: int, entry: UnitEntry) -> str:
    if entry.name:
        return f'unit "{entry.name}"'
    return f"unit {number + 1}" + f" ({entry.type})" * bool(entry.type)


def _troop(entry: UnitEntry, army: Army, barracks: Barracks) -> Troop:
    require(bool(entry.type) != (entry.squad is not None), 'give either "type" or "squad"')
    if entry.squad is None:
        require(len(entry.leaders) <= 2, "a unit has at most two leaders")
        return barracks.troop(army, entry.type, entry.size, entry.leaders)
    require(entry.size is None and not entry.leaders, '"size" and "leaders" go with "type"')
    troops = forces.troops_of(army)
    known = ", ".join(f"{index + 1} ({each[0].name})" for index, each in troops.items())
    require(entry.squad - 1 in troops, f'"squad" must be one of its army’s: {known or "none"}')
    return troops[entry.squad - 1]


def surviving(models: Sequence[Model], alive: int) -> list[Model]:
    """The bodyguard dies first, from its last model."""
    kept = sorted(models, key=lambda each: (each.squad == models[0].squad, each.id))[:alive]
    return sorted(kept)


def next_to_suffer(models: Sequence[Model]) -> Model:
    return [each for each in models if each.squad == models[0].squad][-1]


def _suffer(unit: Unit, entry: UnitEntry, troop: Troop) -> None:
    every = unit.models
    for number in (*entry.lost, *(each for each, _ in entry.spent)):
        require(1 <= number <= len(every), f"it has no model number {number}")
    left = [each for each in every if each.id + 1 not in entry.lost]
    alive = len(left) if entry.models is None else entry.models
    require_within("models", alive, 0, len(left))
    left, damage = surviving(left, alive), entry.damage
    if isinstance(damage, int):
        damage = tuple(damage * (each is next_to_suffer(left)) for each in left)
    require(len(damage) == alive, f'"damage" needs a number for each of its {alive} models')
    unit.fallen, unit.models = tuple(each for each in every if each not in left), ()
    for model, taken in zip(left, damage, strict=True):
        kind = troop[model.squad].models[model.kind]
        require_within("damage", taken, 0, kind.stats.wounds - 1)
        spent = tuple(weapon for number, weapon in entry.spent if number == model.id + 1)
        unit.models += (model._replace(damage=taken, spent=spent),)


def _places(battle: Battle, unit: Unit, entry: UnitEntry) -> Places:
    spots, alive = [entry.at] if entry.at else entry.places, len(unit.models)
    require(all(map(standing.on_table, spots)), "it is off the table")
    if entry.at:
        require_within("frontage", entry.frontage, 1, _LARGEST)
        return standing.in_ranks(battle, unit, np.array(entry.at), entry.frontage or 0)
    require(entry.frontage is None, '"frontage" goes with "at", not with "places"')
    require(len(spots) == alive, f'"places" needs one for each of its {alive} models')
    return rounded(places_of(spots))


def unit_keys(battle: Battle, unit: Unit) -> dict[str, Any]:
    """All but those that say what it is."""
    ids, damage = {each.id for each in unit.models}, [each.damage for each in unit.models]
    transport, units = battle.unit.get(unit.transport), battle.state.units
    aboard = transport if unit.place is Place.EMBARKED else None
    arrived = aboard.has_arrived if aboard else unit.place is not Place.RESERVES
    warlords = {f"{unit.seat}:{each}" for each in unit.squads}
    keys = {
        "name": unit.name,
        "id": None if unit.id == free_id(unit.seat, units[: units.index(unit)]) else unit.id,
        "warlord": battle.teams[unit.team].warlord in warlords,
        "lost": [number + 1 for number in range(unit.strength) if number not in ids],
        "damage": damage if any(damage) and len(damage) > 1 else sum(damage),
        "spent": [(model.id + 1, each) for model in unit.models for each in model.spent],
        **(_place_keys(battle, unit) if unit.place is Place.TABLE else {}),
        "facing": None if unit.facing == standing.FORWARD[unit.team] else unit.facing % 360,
        "aboard": aboard and aboard.name,
        "reserves": unit.place is Place.RESERVES,
        "arrived": None if unit.has_arrived == arrived else unit.has_arrived,
        "did": [each for each in unit.did if each in DEEDS],
        "last_shot": unit.last_shot + 1 if unit.last_shot >= 0 else None,
        **{key: getattr(unit, key) for key in ("shocked", "acted", "travelled")},
    }
    return given(keys, UnitEntry(1))


def _place_keys(battle: Battle, unit: Unit) -> dict[str, Any]:
    """As a block, where that gives the very same places."""
    places, at = standing.places_in(unit), np.round(standing.middle_of(unit), 1)
    if (standing.in_ranks(battle, unit, at) == places).all():
        return {"at": at.tolist()}
    return {"places": places.tolist()}

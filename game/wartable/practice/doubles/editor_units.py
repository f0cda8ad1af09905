"""What the sandbox can set for a unit, and how each is set."""

from contextlib import suppress
from typing import Any

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.lists import outfits
from wartable.doubles.moves import transports
from wartable.doubles.state import Model, Place, Unit
from wartable.geometry.massed.ranks import frontage_of
from wartable.practice.doubles.editor_draft import Draft
from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles.position_format import DEEDS
from wartable.storage.doubles.position_teams import take_stock
from wartable.storage.doubles.position_units import NEVER_SHOT, board, next_to_suffer

cite = Battle.cite
_TABLE, _RESERVES = "table", "reserves"
_FARTHEST = 30


def unit_fields(draft: Draft, unit: Unit) -> list[Group]:
    battle, alive, hurt = draft.battle, len(unit.models), _first_to_suffer(unit)
    wounds = battle.kind(unit, hurt).stats.wounds
    numbers = (
        Number("facing", "Facing", round(unit.facing) % 360, -15, 360, 15, "°"),
        Number("frontage", "Frontage", _files(battle, unit), 1, alive),
        Number("models", "Models left", alive, 1, unit.strength, rule=cite("core.half-strength")),
        Number("damage", "Wounds lost", hurt.damage, 0, wounds - 1),
    )
    places = {_TABLE: "On the table", _RESERVES: "In reserves"} | {
        each.id: f"Aboard {each.name}"
        for each in battle.units(unit.team)
        if each is not unit and not transports.why_not_embark(battle, unit, each)
    }
    did, moved = tuple(each for each in DEEDS if each in unit.did), round(unit.travelled)
    shot = unit.last_shot >= max(0, battle.state.turn_number - 1)
    state = (
        OneOf("place", "Where", _TABLE, places),
        Switch("shocked", "Battle-shocked", unit.shocked, cite("core.battle-shock-effects")),
        Switch("acted", "Has acted in this phase", unit.acted),
        Switch("shot", "Shot this turn or last", shot, cite("core.hidden")),
        SomeOf("did", "This turn", did, DEEDS),
        Number("travelled", "Distance moved", moved, 0, max(moved, _FARTHEST), 1, "″"),
    )
    groups = (
        Group(unit.name, tuple(each for each in numbers if each.low < each.high)),
        Group("State", state),
        Group("Make it afresh", tuple(_make_up(draft, unit))),
    )
    return [each for each in groups if each.fields]


def _make_up(draft: Draft, unit: Unit) -> list[Field]:
    (guard, *leaders), found = draft.troops[unit.id], list[Field]()
    with suppress(ValueError):  # A unit from a file may have no datasheet.
        codex, size = forces.codex_of(draft.armies[unit.seat]), forces.size_of(guard)
        sizes = sorted({size, *outfits.sizes(forces.datasheet(codex, guard.sheet))})
        if len(sizes) > 1:
            found.append(Number("size", "Starting size", size, sizes[0], sizes[-1]))
        known = {each.id: each.name for each in forces.leaders_for(codex, guard)}
        known |= {each.sheet: each.name for each in leaders}
        if known:
            led = tuple(each.sheet for each in leaders)
            found.append(SomeOf("leaders", "Led by", led, known, cite("muster.attachments")))
    return found


def _files(battle: Battle, unit: Unit) -> int:
    return frontage_of(survey(battle).of(unit), unit.facing)


def _first_to_suffer(unit: Unit) -> Model:
    return next((each for each in unit.models if each.damage), next_to_suffer(unit.models))


def set_unit(draft: Draft, unit: Unit, key: str, value: Any) -> None:
    """Raises ValueError."""
    battle, army, (guard, *leaders) = draft.battle, draft.armies[unit.seat], draft.troops[unit.id]
    if key in ("facing", "frontage"):
        files = value if key == "frontage" else _files(battle, unit)
        unit.facing = float(value % 360) if key == "facing" else unit.facing
        draft.form_up(unit, standing.middle_of(unit), files)
    elif key == "size":
        draft.refit(unit, (draft.barracks.squad(army, guard.sheet, value), *leaders))
    elif key == "leaders":
        if len(value) > 2:
            raise ValueError("a unit has at most two leaders")
        had = {each.sheet: each for each in leaders}
        draft.refit(unit, (guard, *(had.get(e) or draft.barracks.squad(army, e) for e in value)))
    elif key == "models":
        draft.set_models(unit, value)
    elif key == "damage":
        hurt = _first_to_suffer(unit)
        unit.models = tuple(e._replace(damage=value) if e is hurt else e for e in unit.models)
    elif key == "shot":
        unit.last_shot = max(0, battle.state.turn_number) if value else NEVER_SHOT
    elif key == "place" and value == _RESERVES:
        for each in (unit, *battle.passengers(unit)):
            each.has_arrived = False
        unit.place = Place.RESERVES
    elif key == "place":
        board(battle, unit, battle.unit[value])
    else:
        setattr(unit, key, float(value) if key == "travelled" else value)
    if key in ("place", "shocked"):
        take_stock(battle)

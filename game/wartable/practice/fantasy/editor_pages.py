"""What the sandbox can set for a unit, a side and the battle, and how each is set."""

from dataclasses import replace
from typing import Any

import numpy as np

from wartable.fantasy import lists
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.dispersal import on_table
from wartable.fantasy.state import ROUNDS, SEATS, Enchantment, Phase, Unit
from wartable.fantasy.words import cite
from wartable.geometry.plane import ahead
from wartable.practice.fantasy.editor_draft import Draft
from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch
from wartable.storage.fantasy import position_places as standing
from wartable.storage.fantasy.positions import OPEN_FIELD, deal, head_start

_FLAGS = {
    "routed": ("Routed", "ruling.routed-units"),
    "shaken": ("Owes a morale test", "morale.trigger"),
    "charged": ("Charged this turn", "charge.initiative"),
    "acted": ("Has acted in this phase", "game.phases"),
    "shot": ("Shot this round", "charge.overwatch"),
    "forfeits_shooting": ("Fired overwatch", "charge.overwatch-cost"),
    "fought": ("Fought this round", "ruling.fight-once"),
    "struck_back": ("Struck back this round", "attack.struck-back"),
}
_ORDERS = {
    "": "Not yet moved",
    "hold": "Held",
    "move": "Moved",
    "advance": "Advanced",
    "retreat": "Retreated",
}
_PHASES = {
    Phase.ROUND: "Start of the round",
    Phase.TURN: "Start of the turn",
    Phase.MOVE: "Move",
    Phase.UPKEEP: "Magic: lasting spells",
    Phase.MAGIC: "Magic: casting",
    Phase.SHOOTING: "Shooting",
    Phase.CHARGE: "Charge",
    Phase.COMBAT: "Combat",
    Phase.MORALE: "Morale",
    Phase.RALLY: "Round’s end: rallying",
    Phase.SCORING: "Round’s end: scoring",
}
_SPELL, _ON_THE_GROUND = "spell ", "ground"
_MOST_POINTS = 99
_AHEAD = 5.0
"""How far in front of its caster a spell's marker is first put."""


def lasting(battle: Battle, unit: Unit) -> list[Spell]:
    spells = (battle.content.spells[each] for each in battle.type(unit).spells)
    return [each for each in spells if each.lasts]


def recipients(battle: Battle, caster: Unit, spell: Spell) -> list[Unit]:
    """At any range, since either may have moved since the cast."""
    if spell.target == "self":
        return [caster]
    return battle.on_table(caster.seat if spell.target == "friend" else 1 - caster.seat)


# A unit


def unit_fields(draft: Draft, unit: Unit) -> list[Group]:
    battle, alive = draft.battle, len(unit.models)
    sizes, hurt = lists.sizes(battle.type(unit)), _first_to_suffer(unit)
    health = battle.kind(unit, unit.models[hurt]).health
    least, most = min(sizes[0], unit.size), max(sizes[-1], unit.size)
    numbers = (
        Number("facing", "Facing", round(unit.facing) % 360, -15, 360, 15, "°"),
        Number("frontage", "Frontage", standing.files_of(battle, unit), 1, alive),
        Number("size", "Starting size", unit.size, least, most),
        Number("models", "Models left", alive, 1, unit.size, rule=cite("morale.demoralized")),
        Number("damage", "Damage taken", unit.models[hurt].damage, 0, health - 1),
    )
    state: list[Field] = [OneOf("order", "This turn", unit.order, _ORDERS, cite("move.one-choice"))]
    state += [
        Switch(key, title, getattr(unit, key), cite(rule)) for key, (title, rule) in _FLAGS.items()
    ]
    groups = (
        Group(unit.name, tuple(each for each in numbers if each.low < each.high)),
        Group("Its spells in play", tuple(_spell(battle, unit, e) for e in lasting(battle, unit))),
        Group("State", tuple(state)),
    )
    return [each for each in groups if each.fields]


def _spell(battle: Battle, caster: Unit, spell: Spell) -> OneOf:
    cast = next((each for each in battle.state.spells if each[:2] == (spell.id, caster.id)), None)
    choices = {_ON_THE_GROUND: "On the table"}
    if spell.target != "point":
        choices = {each.id: f"On {each.name}" for each in recipients(battle, caster, spell)}
        if cast:
            choices.setdefault(cast.target, f"On {battle.unit[cast.target].name}")
    now = (cast.target or _ON_THE_GROUND) if cast else ""
    return OneOf(_SPELL + spell.id, spell.name, now, {"": "Not in play"} | choices)


def _first_to_suffer(unit: Unit) -> int:
    return next((n for n, each in enumerate(unit.models) if each.damage), len(unit.models) - 1)


def set_unit(draft: Draft, unit: Unit, key: str, value: Any) -> None:
    if key in ("facing", "frontage"):
        files = value if key == "frontage" else standing.files_of(draft.battle, unit)
        unit.facing = float(value % 360) if key == "facing" else unit.facing
        draft.form_up(unit, np.round(standing.middle_of(unit), 1), files)
    elif key == "size":
        draft.reform(unit, value, max(1, len(unit.models) + value - unit.size))
    elif key == "models":
        draft.reform(unit, unit.size, value)
    elif key == "damage":
        hurt = unit.models[_first_to_suffer(unit)]
        unit.models = tuple(e._replace(damage=value) if e is hurt else e for e in unit.models)
    elif key.startswith(_SPELL):
        spell = key.removeprefix(_SPELL)
        draft.enchant(unit, spell, _cast(unit, spell, value) if value else None)
    else:
        setattr(unit, key, value)


def _cast(caster: Unit, spell: str, where: str) -> Enchantment:
    if where != _ON_THE_GROUND:
        return Enchantment(spell, caster.id, where)
    here = caster.models[0].at
    there = ahead(here, caster.facing, _AHEAD)
    return Enchantment(spell, caster.id, at=there if on_table(there) else here)


# A side


def side_fields(draft: Draft, seat: int) -> list[Group]:
    battle, catalogue = draft.battle, draft.catalogue
    player, control = battle.players[seat], battle.state.control
    quests = {each.id: each.name for each in battle.content.quests.values()}
    markers = {str(number): f"Marker {number}" for number in range(1, len(control) + 1)}
    held = tuple(key for key, holder in zip(markers, control, strict=True) if holder == seat)
    armies = {"": "As on the table"} | {e.id: e.name for e in catalogue.armies.values()}
    factions = {each.id: each.name for each in catalogue.factions.values()}
    found = (
        Number("points", "Victory points", player.points, 0, max(_MOST_POINTS, player.points)),
        SomeOf("hand", "Quests in hand", player.hand, quests, cite("quest.draw")),
        SomeOf("holds", "Markers held", held, markers, cite("objective.control")),
        OneOf("army", "Army", "", armies),
        OneOf("faction", "Faction to add from", draft.factions[seat], factions),
    )
    return [Group(player.name, tuple(each for each in found if each.key != "holds" or markers))]


def set_side(draft: Draft, seat: int, key: str, value: Any) -> None:
    state, player = draft.state, draft.state.players[seat]
    if key == "army":
        draft.change_army(seat, draft.catalogue.armies[value])
    elif key == "faction":
        draft.factions[seat] = value
        draft.enlist()
    elif key == "holds":
        state.control = tuple(
            seat if str(number) in value else None if holder == seat else holder
            for number, holder in enumerate(state.control, 1)
        )
    elif key == "points":
        player.scores = head_start(value)
    else:
        player.hand = value
        player.discarded = tuple(each for each in player.discarded if each not in value)
    deal(draft.battle.content, player)


# The battle


def game_fields(draft: Draft) -> list[Group]:
    state = draft.state
    sides = {str(seat): state.players[seat].name for seat in SEATS}
    fields = {e.id: e.name for e in (*draft.catalogue.battlefields.values(), OPEN_FIELD)}
    round_ = state.round + (state.phase is Phase.ROUND)
    phases = {each.value: name for each, name in _PHASES.items()}
    found = (
        Number("round", "Round", round_, 1, ROUNDS, rule=cite("game.length")),
        Number("last_round", "Last round", state.last_round, round_, ROUNDS),
        OneOf("phase", "Phase", state.phase.value, phases, cite("game.phases")),
        OneOf("turn", "Whose turn", str(state.turn), sides),
        OneOf("first", "First in each round", str(state.first), sides, cite("game.first-turn")),
        OneOf("battlefield", "Battlefield", state.battlefield, fields),
    )
    return [Group("The battle", found)]


def set_game(draft: Draft, key: str, value: Any) -> None:
    """Another phase, or another side's turn, is one in which nothing has been done yet."""
    state, old = draft.state, draft.state.phase
    round_ = value if key == "round" else state.round + (old is Phase.ROUND)
    if key == "battlefield":
        bare = replace(OPEN_FIELD, markers=draft.battle.battlefield.markers)
        draft.change_field(bare if value == bare.id else draft.catalogue.battlefields[value])
    elif key == "last_round":
        state.last_round = value
    elif key == "first":
        state.first = int(value)
    elif key != "round":
        state.turn = int(value) if key == "turn" else state.turn
        state.phase, state.attempted = (
            draft.battle.begin(Phase(value) if key == "phase" else old),
            (),
        )
        if key == "turn" or state.phase is Phase.MOVE:
            for unit in state.units:
                unit.order, unit.charged = "", False
    state.round = round_ - (state.phase is Phase.ROUND)
    state.last_round = max(state.last_round, round_)

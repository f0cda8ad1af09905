"""Whether a state and content from a file make a playable game."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from wartable.engine.faults import about, require, require_among, require_within
from wartable.fantasy import lists, soundness
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Army, Catalogue
from wartable.fantasy.movers.deploying import ZONES
from wartable.fantasy.mustering import models_of
from wartable.fantasy.state import ROUNDS, SEATS, Enchantment, Phase, Place, Player, State, Unit
from wartable.geometry.massed.bases import SLACK, gaps, joined

MOST_UNITS, MOST_MODELS = 2 * lists.MOST_UNITS, 2 * lists.MOST_MODELS
"""For one side. An army that is handed to `new_game` need not keep to the house rules."""

_LARGEST = 100_000
_ORDERS = ("", "hold", "move", "advance", "retreat")
_DEEDS = ("slay", "destroy", "rout", "rally", "cast", "dispel", "charge")
_WAYS = ("", "melee", "ranged", "spell", "flight", "mishap")
_SETTING_UP = (Phase.SIDES, Phase.DEPLOYMENT)


def check_army(army: Army, content: Catalogue) -> None:
    require(army.units, f"{army.name} has no units")
    for id_, size in army.units:
        require(id_ in content.units, f'{army.name} has a unit "{id_}" that is not known')
        type_ = content.units[id_]
        require(size in lists.sizes(type_), f"{type_.name} cannot have {size} models")
    _check_numbers_of(army.name, [size for _, size in army.units])


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError, naming what is wrong."""
    _check_content(content)
    require(len(state.players) == len(SEATS), "a battle has two armies")
    require_among(state.battlefield, content.battlefields, "battlefield")
    ids = [each.id for each in state.units]
    require(all(ids) and _distinct(ids), "each unit needs an id of its own")
    battle = Battle(state, content, [])
    _check_numbers(battle)
    for unit in state.units:
        with about(f'unit "{unit.name}"'):
            _check_unit(unit, content)
    for seat, player in enumerate(state.players):
        _check_numbers_of(player.name, [each.size for each in state.units if each.seat == seat])
        with about(f'army "{player.name}"'):
            _check_player(battle, player)
    for spell in state.spells:
        with about(f'spell "{spell.spell}"'):
            _check_spell(battle, spell)
    require(_distinct(each[:2] for each in state.spells), "a caster has a spell in play twice")
    _check_bases(battle)
    _check_edges(state)
    # A player can concede with any phase half done.
    if state.result is None:
        with about(f'in the phase "{state.phase}"'):
            _check_phase(state)


@lru_cache(maxsize=1)
def _check_content(content: Catalogue) -> None:
    shelves: list[tuple[str, Mapping[str, Any], Callable[[Any], None]]] = [
        ("faction", content.factions, lambda _: None),
        ("weapon", content.weapons, soundness.check_weapon),
        ("ability", content.abilities, soundness.check_ability),
        ("spell", content.spells, lambda each: soundness.check_spell(each, content)),
        ("unit", content.units, lambda each: soundness.check_unit(each, content)),
        ("quest", content.quests, soundness.check_quest),
        ("battlefield", content.battlefields, soundness.check_battlefield),
        ("army", content.armies, lambda each: _check_listed_army(each, content)),
    ]
    for kind, shelf, check_one in shelves:
        for id_, each in shelf.items():
            with about(f'{kind} "{id_}"'):
                require(each.id == id_, f'its id is given as "{each.id}"')
                check_one(each)


def _check_listed_army(army: Army, content: Catalogue) -> None:
    """A position may hold any units, at any strength, and even none."""
    require_within("limit", army.limit, 0, _LARGEST)
    for id_, size in army.units:
        require_among(id_, content.units, "unit")
        require_within("size", size, 1, soundness.LARGEST_UNIT)
    if army.units:
        require_among(army.faction, content.factions, "faction")


def _check_numbers_of(name: str, sizes: list[int]) -> None:
    require(len(sizes) <= MOST_UNITS, f"{name} has more than {MOST_UNITS} units")
    require(sum(sizes) <= MOST_MODELS, f"{name} has more than {MOST_MODELS} models")


def _check_numbers(battle: Battle) -> None:
    state = battle.state
    winners = state.result.winners if state.result else ()
    holders = (each for each in state.control if each is not None)
    for seat in (state.turn, state.first, state.roll_off_winner, *winners, *holders):
        require(seat in SEATS, f"there is no seat {seat}")
    require_within("last_round", state.last_round, 1, ROUNDS)
    require_within("round", state.round, 0, state.last_round)
    fits = len(state.control) == len(battle.battlefield.markers)
    require(fits, '"control" needs one entry for each marker')


def _check_unit(unit: Unit, content: Catalogue) -> None:
    require(unit.seat in SEATS, f"there is no seat {unit.seat}")
    require_among(unit.type, content.units, "kind of unit")
    require_among(unit.order, _ORDERS, "order")
    require_within("size", unit.size, 1, soundness.LARGEST_UNIT)
    require_within("facing", unit.facing, -_LARGEST, _LARGEST)
    type_ = content.units[unit.type]
    kinds = {each.id: each.kind for each in models_of(type_, unit.size)}
    require(_distinct(each.id for each in unit.models), "each model needs an id of its own")
    for model in unit.models:
        require(kinds.get(model.id) == model.kind, f"it has no such model as number {model.id}")
        require_within("damage", model.damage, 0, type_.models[model.kind].health - 1)
        require(all(abs(each) <= _LARGEST for each in model.at), "a model is nowhere")
    if unit.place is Place.DESTROYED:
        require(not unit.models, "it is destroyed, but has models")
    else:
        require(unit.models, "it has no models, but is not destroyed")
    if unit.place is Place.WAITING:
        require(len(unit.models) == unit.size, "it has lost models before being deployed")


def _check_player(battle: Battle, player: Player) -> None:
    require_among(player.army, battle.content.armies, "army")
    cards = [*player.deck, *player.hand, *player.discarded]
    for card in (*cards, *(each.quest for each in player.scores if each.quest)):
        require_among(card, battle.content.quests, "quest")
    require(_distinct(cards), "it has a quest twice")
    require_within("owed", player.owed, 0, _LARGEST)
    for score in player.scores:
        require_within("points", score.points, 0, _LARGEST)
        require_within("round", score.round, 0, ROUNDS)
    for deed in player.deeds:
        require_among(deed.kind, _DEEDS, "deed")
        require_among(deed.how, _WAYS, "way to do a deed called")
        require_among(deed.unit, battle.unit, "unit")
        require_within("number", deed.number, 1, _LARGEST)


def _check_spell(battle: Battle, cast: Enchantment) -> None:
    require_among(cast.spell, battle.content.spells, "spell")
    require_among(cast.caster, battle.unit, "unit")
    spell = battle.content.spells[cast.spell]
    require(spell.lasts, "it is not a spell that lasts")
    require(battle.unit[cast.caster].place is not Place.WAITING, "its caster is not deployed")
    if spell.target == "point":
        require(cast.at and not cast.target, "it must be at a point, not on a unit")
        require(cast.at and soundness.is_on_table(cast.at), "it is off the table")
    else:
        require(cast.at is None, "it must be on a unit, not at a point")
        require_among(cast.target, battle.unit, "unit")
        require(battle.unit[cast.target].place is Place.TABLE, "its target is not on the table")


def _check_bases(battle: Battle) -> None:
    bases = joined(battle.layout.bases.values())
    require((gaps(bases, bases) < -2 * SLACK).sum() <= len(bases), "two bases overlap")
    for room in (battle.field.to_edge(bases), battle.field.to_solids(bases)):
        clear = (room >= bases[:, 2] - 2 * SLACK).all()
        require(clear, "a base is off the table or on an obstacle")


def _check_edges(state: State) -> None:
    edges = sorted(each.edge for each in state.players)
    unchosen = state.phase is Phase.SIDES and not any(edges)
    require(unchosen or edges == sorted(ZONES), "the armies need the north and the south edge")


def _check_phase(state: State) -> None:
    """That the earlier phases have left what this one starts from, and no more."""
    places = {each.place for each in state.units}
    if state.phase in _SETTING_UP:
        require(not state.round, "the first round cannot have begun")
        require(
            state.phase is not Phase.SIDES or places <= {Place.WAITING}, "no unit is set up yet"
        )
        return
    require(Place.WAITING not in places, "every unit has been deployed")
    if state.phase is not Phase.ROUND:
        require(state.round, "the first round has begun")
    else:
        require(state.round < state.last_round, "there is no round left to begin")


def _distinct(things: Iterable[object]) -> bool:
    listed = [*things]
    return len({*listed}) == len(listed)

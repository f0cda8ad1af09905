"""What setting each of the sandbox's fields does to an Underhive battle."""

from dataclasses import replace
from typing import Any

from wartable.errors import IllegalChoice
from wartable.practice import marks
from wartable.practice.underhive import editor_fields as forms
from wartable.practice.underhive import editor_pieces as pieces
from wartable.storage.underhive.position_gangs import card_of, hire_of
from wartable.storage.underhive.position_terrain import faces_of
from wartable.storage.underhive.positions import complete_mission, head_start
from wartable.underhive import RULESET
from wartable.underhive.armoury import carried
from wartable.underhive.battle import Battle
from wartable.underhive.building import doors
from wartable.underhive.campaigning.skirmish import as_skirmish
from wartable.underhive.content import Arm, Catalogue, Gang
from wartable.underhive.lists.roster import shelf_of
from wartable.underhive.mission import FIGHTER_LISTS, Mission
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.state import SEATS, Fighter, Phase, Posture, State
from wartable.underhive.terrain import Door, Marker


def normal(state: State, content: Catalogue) -> Battle:
    """With nothing left of how the battlefield was built."""
    state.battlefield, state.tile_count, state.done_building = "map", len(state.terrain.tiles), ()
    return as_skirmish(Battle(state, replace(content, tiles=faces_of(state.terrain, content)), []))


def end_turn(state: State, next_seat: int) -> None:
    state.activation, state.group, state.drill, state.turn = None, (), None, next_seat
    if state.phase is Phase.ACTIVATION:
        state.phase = Phase.TURN


def set_piece(battle: Battle, piece: Door | Marker, key: str, value: Any) -> Door | Marker:
    if isinstance(piece, Door):
        return doors.hung(piece, value) if key == "terminals" else replace(piece, **{key: value})
    if key == "bearing":
        return pieces.settled(battle, replace(piece, bearing=float(value)))
    return replace(piece, wounds=value)


def set_fighter(battle: Battle, fighter: Fighter, key: str, value: Any) -> Battle:
    if key in ("weapons", "wargear", "skills"):
        return _equip(battle, fighter, key, value)
    if key == "empty":
        guns = [each.gun for each in carried(battle, fighter)]
        value = tuple(gun for gun in guns if forms.gun_key(gun) in value)
    elif key == "posture":
        value = Posture(value)
        fighter.wounds *= value is not Posture.INJURED
    setattr(fighter, key, float(value) if key == "facing" else value)
    return battle


def _equip(battle: Battle, fighter: Fighter, key: str, chosen: tuple[str, ...]) -> Battle:
    catalogue, gang = forms.whole_catalogue(battle.content), battle.gang(fighter.seat)
    old = battle.card(fighter)
    hire, skills = hire_of(old, gang.house, catalogue)
    if key == "weapons":
        kept = [arm for arm in hire.arms if arm.weapon in chosen]
        new = [Arm(each) for each in chosen if each not in {arm.weapon for arm in kept}]
        hire = replace(hire, arms=(*kept, *new))
    elif key == "wargear":
        armours = [each for each in chosen if shelf_of(catalogue, each) == "armour"]
        worn = [each for each in armours if each not in hire.wargear][-1:] or armours
        hire = replace(hire, wargear=tuple(w for w in chosen if w in worn or w not in armours))
    made = card_of(hire, chosen if key == "skills" else skills, gang.house, catalogue)
    card = replace(old, arms=made.arms, perks=made.perks, cost=made.cost)
    if card.arms != old.arms:
        fighter.empty = fighter.lost = ()
    cards = (*gang.fighters[: fighter.card], card, *gang.fighters[fighter.card + 1 :])
    return _with_gang(battle, fighter.seat, replace(gang, fighters=cards))


def _with_gang(battle: Battle, seat: int, gang: Gang) -> Battle:
    """A gang with a new id comes with fresh fighters, none of them on the table."""
    gangs = [gang if each == seat else battle.gang(each) for each in SEATS]
    catalogue = forms.whole_catalogue(battle.content)
    mustered, content = RULESET.start(catalogue, gangs=gangs, scenario=battle.state.scenario)
    state = battle.state
    if gang.id != battle.gang(seat).id:
        fighters = [each for each in state.fighters if each.seat != seat]
        fighters += [each for each in mustered.fighters if each.seat == seat]
        state.fighters = sorted(fighters, key=lambda each: each.seat)
        state.players[seat] = mustered.players[seat]
    for player, fresh in zip(state.players, mustered.players, strict=True):
        player.gang, player.name = fresh.gang, fresh.name
    for fighter, named in zip(state.fighters, mustered.fighters, strict=True):
        fighter.name = named.name
    return Battle(state, replace(content, tiles=battle.content.tiles), [])


def set_seat(battle: Battle, seat: int, key: str, value: Any) -> Battle:
    player = battle.players[seat]
    if key == "gang":
        return _change_gang(battle, seat, forms.whole_catalogue(battle.content).gangs[value])
    if key == "points":
        player.scores = head_start(value)
    else:
        setattr(player, key, value)
        player.played = tuple(each for each in player.played if each not in player.hand)
    return battle


def _change_gang(battle: Battle, seat: int, gang: Gang) -> Battle:
    """The new gang's first fighters take the places of the old one's."""
    places, state = [(each.at, each.facing) for each in battle.on_table(seat)], battle.state
    end_turn(state, state.turn)
    state.mission.quarry = state.mission.wrecker = ""
    for key in (*FIGHTER_LISTS, "cells"):
        setattr(state.mission, key, ())
    for each in state.fighters:
        each.taken_by = ""
    holders: list[Any] = [*state.fighters, *state.players]
    for holder in holders:
        holder.boons = tuple(each for each in holder.boons if not each.about)
    battle = _with_gang(battle, seat, gang)
    newcomers = [each for each in battle.fighters if each.seat == seat]
    for fighter, (at, facing) in zip(newcomers, places, strict=False):
        _stand_if_room(battle, fighter, at, facing)
    rules_of(battle).adopt(battle)
    return battle


def _stand_if_room(battle: Battle, fighter: Fighter, at: marks.Place, facing: float) -> None:
    try:
        pieces.stand(battle, fighter, pieces.point_on(battle, at))
        fighter.facing = facing
    except IllegalChoice:
        pieces.send_home(battle, fighter)


def set_game(battle: Battle, key: str, value: Any) -> Battle:
    state = battle.state
    round_ = value if key == "round" else state.round + (state.phase is Phase.PRIORITY)
    if key == "battlefield":
        return _change_map(battle, value)
    if key == "scenario":
        return _change_scenario(battle, value)
    if key == "attacker":
        state.attacker = int(value)
        return _change_scenario(battle, state.scenario)
    if key == "priority":
        state.priority = int(value)
    elif key != "round":
        end_turn(state, int(value) if key == "turn" else state.turn)
        state.phase, state.cut_short = Phase(value) if key == "phase" else state.phase, False
    state.round = round_ - (state.phase is Phase.PRIORITY)
    return battle


def _change_scenario(battle: Battle, id_: str) -> Battle:
    """The table stays as it is. What the old scenario had settled is forgotten."""
    state = battle.state
    state.scenario, state.mission = id_, Mission()
    for fighter in state.fighters:
        fighter.sentry = False
    battle = _with_gang(battle, 0, battle.gang(0))
    state.attacker = (state.attacker or 0) if battle.scenario.has_attacker else None
    complete_mission(battle)
    rules_of(battle).adopt(battle)
    return battle


def _change_map(battle: Battle, id_: str) -> Battle:
    """Fighters stay where there is room for them."""
    catalogue, state = forms.whole_catalogue(battle.content), battle.state
    if id_ == forms.BARE:
        state.terrain, faces = forms.bare_floor()
    else:
        state.terrain, faces = catalogue.maps[id_].terrain, catalogue.tiles
    state.mission.homes = ()
    state.mission.caskets = state.mission.duds = ()
    battle = normal(state, replace(battle.content, tiles=faces))
    complete_mission(battle)
    for fighter in battle.on_table():
        _stand_if_room(battle, fighter, fighter.at, fighter.facing)
    rules_of(battle).adopt(battle)
    return battle

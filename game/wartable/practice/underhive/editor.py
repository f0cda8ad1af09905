"""The sandbox's edits to an Underhive battle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from wartable.engine.game import Game
from wartable.errors import IllegalChoice
from wartable.geometry.plane import distance
from wartable.practice import marks
from wartable.practice.editing import Editor, Layout, Stock
from wartable.practice.fields import Group, Value, changes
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
from wartable.underhive.room import fighter_fault, marker_fault
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.state import SEATS, Fighter, Phase, Place, Posture, State
from wartable.underhive.terrain import Door, Ductway, Marker, Piece
from wartable.underhive.words import cite, refusal

Table: TypeAlias = Layout[State, Catalogue]


class UnderhiveEditor(Editor[State, Catalogue]):
    def layout_of(self, game: Game) -> tuple[Table, str] | None:
        live, start = game.state, game.chapters[-1].checkpoint
        if not live.round and live.phase is not Phase.PRIORITY:
            return None
        state, note = live.copy(), ""
        if live.result:
            state.result, state.phase, state.quiet_rounds = None, Phase.PRIORITY, 0
            state.last_round, note = 0, "The battle was over. It goes on with a new round."
            _end_turn(state, state.turn)
        elif live.activation and live.activation.taken and not _is_between_actions(game):
            name = game.battle.fighter[live.activation.fighter].name
            state, note = start.copy(), f"Rewound to the start of {name}’s activation."
        elif live.activation and live.activation.taken:
            name = game.battle.fighter[live.activation.fighter].name
            state.activation, note = None, f"{name}’s activation ends here."
            state.group = tuple(id_ for id_ in state.group if game.battle.fighter[id_].ready)
            if not state.group:
                _end_turn(state, 1 - state.turn)
        elif live.activation or live.phase is not Phase.TURN:
            state = start.copy()
            note = "Rewound to the start of the phase." * (live.activation is None)
        try:
            return _finished(_normal(state, game.content)), note
        except IllegalChoice:
            note = "Rewound to before what was under way."
            return _finished(_normal(start.copy(), game.content), strict=False), note

    def stock(self, layout: Table) -> Sequence[Stock]:
        state = layout.state
        fighters = [each for each in state.fighters if each.place is not Place.TABLE]
        return [
            *(Stock(f.id, f.name, state.players[f.seat].name, f.seat) for f in fighters),
            *(Stock(id_, name.capitalize(), "Terrain") for id_, name in pieces.TERRAIN.items()),
        ]

    def put(self, layout: Table, stock: str, place: marks.Place) -> tuple[Table, str]:
        battle = _draft(layout)
        at = pieces.point_on(battle, place)
        if stock in pieces.TERRAIN:
            stock = pieces.add_piece(battle, stock, at)
            rules_of(battle).adopt(battle)
        elif stock in battle.fighter:
            pieces.bring_on(battle, battle.fighter[stock], at)
        else:
            raise refusal(pieces.ROOM, "There is no such thing to put down.")
        return _finished(battle), stock

    def move(self, layout: Table, piece: str, place: marks.Place) -> tuple[Table, str]:
        battle = _draft(layout)
        thing, at = _thing(battle, piece), pieces.point_on(battle, place)
        if isinstance(thing, Fighter):
            pieces.stand(battle, thing, at)
        else:
            piece = pieces.move_piece(battle, thing, at)
        return _finished(battle), piece

    def remove(self, layout: Table, piece: str) -> Table:
        battle = _draft(layout)
        if isinstance(thing := _thing(battle, piece), Fighter):
            pieces.send_home(battle, thing)
        else:
            battle.state.terrain = battle.state.terrain.without(piece)
        return _finished(battle)

    def name(self, layout: Table, piece: str) -> str | None:
        try:
            return _name(_thing(_draft(layout), piece))
        except IllegalChoice:
            return None

    def fighters(self, layout: Table) -> list[str]:
        return [each.id for each in layout.state.fighters if each.place is Place.TABLE]

    def beneath(self, layout: Table, piece: str) -> str | None:
        """Of the markers whose middle the base covers, the nearest."""
        battle = Battle(layout.state, layout.content, [])
        if (fighter := battle.fighter.get(piece)) is None:
            return None
        gaps = {each.id: distance(each.at, fighter.at) for each in layout.state.terrain.markers}
        covered = [id_ for id_, gap in gaps.items() if gap < battle.radius(fighter)]
        return min(covered, key=gaps.__getitem__, default=None)

    def fields(self, layout: Table, about: str | int | None) -> Sequence[Group]:
        battle = _draft(layout)
        if about is None:
            return [Group("The battle", forms.game_fields(battle))]
        if isinstance(about, int):
            return [Group(battle.players[about].name, forms.seat_fields(battle, about))]
        if isinstance(thing := _thing(battle, about), Fighter):
            return forms.fighter_fields(battle, thing)
        found = tuple(forms.piece_fields(thing))
        return [Group(_name(thing), found)] if found else []

    def set(self, layout: Table, about: str | int | None, key: str, value: Value) -> Table:
        if not changes(self.fields(layout, about), key, value, cite(pieces.ROOM)):
            return layout
        battle = _draft(layout)
        if about is None:
            battle = _set_game(battle, key, value)
        elif isinstance(about, int):
            battle = _set_seat(battle, about, key, value)
        elif isinstance(thing := _thing(battle, about), Fighter):
            battle = _set_fighter(battle, thing, key, value)
        elif not isinstance(thing, Ductway):
            battle.state.terrain = battle.state.terrain.changed(_set(battle, thing, key, value))
        return _finished(battle)


def _is_between_actions(game: Game) -> bool:
    """At any other decision, part of an action may still be unresolved."""
    return game.decision is not None and game.decision.kind == "action"


def _draft(layout: Table) -> Battle:
    return Battle(layout.state.copy(), layout.content, [])


def _normal(state: State, content: Catalogue) -> Battle:
    """With nothing left of how the battlefield was built."""
    state.battlefield, state.tile_count, state.done_building = "map", len(state.terrain.tiles), ()
    return as_skirmish(Battle(state, replace(content, tiles=faces_of(state.terrain, content)), []))


def _finished(battle: Battle, strict: bool = True) -> Table:
    state = battle.state
    if state.phase is Phase.ACTIVATION and not state.group:
        _end_turn(state, state.turn)
    faults = [(each.name, fighter_fault(battle, each)) for each in battle.on_table()]
    faults += [(f"the {m.name}", marker_fault(battle.field, m)) for m in state.terrain.markers]
    for name, fault in faults:
        if fault and strict:
            raise refusal(pieces.ROOM, f"That leaves no room for {name}: {fault}.")
    return Layout(state, battle.content)


def _end_turn(state: State, next_seat: int) -> None:
    state.activation, state.group, state.drill, state.turn = None, (), None, next_seat
    if state.phase is Phase.ACTIVATION:
        state.phase = Phase.TURN


def _thing(battle: Battle, id_: str) -> Fighter | Piece:
    on_table = {each.id: each for each in battle.on_table()}
    if thing := on_table.get(id_) or battle.state.terrain.piece(id_):
        return thing
    raise refusal(pieces.ROOM, "That is not on the table.")


def _name(thing: Fighter | Piece) -> str:
    if isinstance(thing, Fighter):
        return thing.name
    return thing.name.capitalize() if isinstance(thing, Marker) else type(thing).__name__


def _set(battle: Battle, piece: Door | Marker, key: str, value: Any) -> Door | Marker:
    if isinstance(piece, Door):
        return doors.hung(piece, value) if key == "terminals" else replace(piece, **{key: value})
    if key == "bearing":
        return pieces.settled(battle, replace(piece, bearing=float(value)))
    return replace(piece, wounds=value)


def _set_fighter(battle: Battle, fighter: Fighter, key: str, value: Any) -> Battle:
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


def _set_seat(battle: Battle, seat: int, key: str, value: Any) -> Battle:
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
    _end_turn(state, state.turn)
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


def _set_game(battle: Battle, key: str, value: Any) -> Battle:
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
        _end_turn(state, int(value) if key == "turn" else state.turn)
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
    battle = _normal(state, replace(battle.content, tiles=faces))
    complete_mission(battle)
    for fighter in battle.on_table():
        _stand_if_room(battle, fighter, fighter.at, fighter.facing)
    rules_of(battle).adopt(battle)
    return battle


EDITOR = UnderhiveEditor()

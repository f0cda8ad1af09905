"""The sandbox's edits to an Underhive battle."""

from collections.abc import Sequence
from typing import TypeAlias

from wartable.engine.game import Game
from wartable.errors import IllegalChoice
from wartable.geometry.plane import distance
from wartable.practice import marks
from wartable.practice.editing import Editor, Layout, Stock
from wartable.practice.fields import Group, Value, changes
from wartable.practice.underhive import editor_fields as forms
from wartable.practice.underhive import editor_pieces as pieces
from wartable.practice.underhive.editor_changes import (
    end_turn,
    normal,
    set_fighter,
    set_game,
    set_piece,
    set_seat,
)
from wartable.underhive.battle import Battle
from wartable.underhive.content import Catalogue
from wartable.underhive.room import fighter_fault, marker_fault
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.state import Fighter, Phase, Place, State
from wartable.underhive.terrain import Ductway, Marker, Piece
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
            end_turn(state, state.turn)
        elif live.activation and live.activation.taken and not _is_between_actions(game):
            name = game.battle.fighter[live.activation.fighter].name
            state, note = start.copy(), f"Rewound to the start of {name}’s activation."
        elif live.activation and live.activation.taken:
            name = game.battle.fighter[live.activation.fighter].name
            state.activation, note = None, f"{name}’s activation ends here."
            state.group = tuple(id_ for id_ in state.group if game.battle.fighter[id_].ready)
            if not state.group:
                end_turn(state, 1 - state.turn)
        elif live.activation or live.phase is not Phase.TURN:
            state = start.copy()
            note = "Rewound to the start of the phase." * (live.activation is None)
        try:
            return _finished(normal(state, game.content)), note
        except IllegalChoice:
            note = "Rewound to before what was under way."
            return _finished(normal(start.copy(), game.content), strict=False), note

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
            battle = set_game(battle, key, value)
        elif isinstance(about, int):
            battle = set_seat(battle, about, key, value)
        elif isinstance(thing := _thing(battle, about), Fighter):
            battle = set_fighter(battle, thing, key, value)
        elif not isinstance(thing, Ductway):
            battle.state.terrain = battle.state.terrain.changed(
                set_piece(battle, thing, key, value)
            )
        return _finished(battle)


def _is_between_actions(game: Game) -> bool:
    """At any other decision, part of an action may still be unresolved."""
    return game.decision is not None and game.decision.kind == "action"


def _draft(layout: Table) -> Battle:
    return Battle(layout.state.copy(), layout.content, [])


def _finished(battle: Battle, strict: bool = True) -> Table:
    state = battle.state
    if state.phase is Phase.ACTIVATION and not state.group:
        end_turn(state, state.turn)
    faults = [(each.name, fighter_fault(battle, each)) for each in battle.on_table()]
    faults += [(f"the {m.name}", marker_fault(battle.field, m)) for m in state.terrain.markers]
    for name, fault in faults:
        if fault and strict:
            raise refusal(pieces.ROOM, f"That leaves no room for {name}: {fault}.")
    return Layout(state, battle.content)


def _thing(battle: Battle, id_: str) -> Fighter | Piece:
    on_table = {each.id: each for each in battle.on_table()}
    if thing := on_table.get(id_) or battle.state.terrain.piece(id_):
        return thing
    raise refusal(pieces.ROOM, "That is not on the table.")


def _name(thing: Fighter | Piece) -> str:
    if isinstance(thing, Fighter):
        return thing.name
    return thing.name.capitalize() if isinstance(thing, Marker) else type(thing).__name__


EDITOR = UnderhiveEditor()

"""The sandbox's edits to a Doubles battle. A piece is a whole unit."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.content import Catalogue
from wartable.doubles.lists import building
from wartable.doubles.state import SEATS, Phase, Place, State
from wartable.engine.game import Game
from wartable.engine.record import How
from wartable.geometry.massed.bases import Places
from wartable.practice import marks
from wartable.practice.doubles import editor_game, editor_units
from wartable.practice.doubles.editor_draft import ROOM, Draft, Table, refusing
from wartable.practice.editing import Layout, Stock
from wartable.practice.fields import Group, Value
from wartable.practice.massed.editor import UnitEditor
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles.position_teams import take_stock
from wartable.storage.doubles.positions import usual_army

_SETTING_UP = [*Phase][: [*Phase].index(Phase.TURN)]
_ELSEWHERE = {Place.RESERVES: "In reserves", Place.EMBARKED: "Aboard", Place.DESTROYED: "Destroyed"}


class DoublesEditor(UnitEditor[State, Catalogue, Draft]):
    shelves, room = "units", Battle.cite(ROOM)

    def draft(self, layout: Table) -> Draft:
        return Draft(layout)

    def layout_of(self, game: Game) -> tuple[Table, str] | None:
        chapter = [each for each in game.chapters if not each.checkpoint.result][-1]
        state, note = chapter.checkpoint.copy(), ""
        if state.phase in _SETTING_UP:
            return None
        if state.phase is Phase.BATTLE_END:
            note = "The battle was over. Its last round begins again."
            state.phase, state.turn, state.round = Phase.TURN, state.first, state.last_round - 1
        elif any(each.how not in (How.CONCEDE, How.REMARK) for each in chapter.tail):
            note = "Rewound to before what was under way."
        if state.keeping_score:
            return _with_armies(Layout(state, game.content)), "A scorekeeper’s table has no units."
        return Layout(state, game.content), note

    def stock(self, layout: Table) -> Sequence[Stock]:
        draft = Draft(layout)
        found = [
            Stock(each.id, each.name, shelf, each.seat)
            for place, shelf in _ELSEWHERE.items()
            for each in draft.battle.units(place=place)
        ]
        for seat, player in enumerate(draft.state.players):
            with suppress(ValueError):  # An army from a file may be of a faction that is not known.
                sheets = building.datasheets(forces.codex_of(draft.armies[seat]))
                own = (each for each in sheets if "/" not in each.id)
                found += [Stock(f"new {seat} {e.id}", e.name, player.name, seat) for e in own]
        return found

    def put(self, layout: Table, stock: str, place: marks.Place) -> tuple[Table, str]:
        draft, at = Draft(layout), self.point(place)
        match stock.split(" ", 2):
            case "new", "0" | "1" | "2" | "3" as seat, sheet:
                with refusing("muster.units"):
                    squad = draft.barracks.squad(draft.armies[int(seat)], sheet)
                unit = draft.muster(int(seat), (squad,))
            case _ if stock in draft.battle.unit and draft.battle.unit[stock].place in _ELSEWHERE:
                unit = draft.battle.unit[stock]
                if not unit.models:
                    draft.keep_alive(unit, unit.strength)
            case _:
                raise refusal(ROOM, "There is no such thing to put down.")
        draft.form_up(unit, at)
        return draft.layout, unit.id

    def remove(self, layout: Table, piece: str) -> Table:
        draft = Draft(layout)
        draft.disband(draft.unit(piece))
        take_stock(draft.battle)
        return draft.layout

    def point(self, place: marks.Place) -> Places:
        if not standing.on_table(place):
            raise refusal(ROOM, "That is off the table.")
        return np.round(np.array(place, dtype=float), 1)

    def names(self, state: State) -> dict[str, str]:
        return {each.id: each.name for each in state.units if each.place is Place.TABLE}

    def fields(self, layout: Table, about: str | int | None) -> Sequence[Group]:
        draft = Draft(layout)
        if about is None:
            return editor_game.game_fields(draft)
        if isinstance(about, int):
            return editor_game.side_fields(draft, about)
        return editor_units.unit_fields(draft, draft.unit(about))

    def change(self, draft: Draft, about: str | int | None, key: str, value: Value) -> None:
        with refusing("muster.units"):
            if about is None:
                editor_game.set_game(draft, key, value)
            elif isinstance(about, int):
                editor_game.set_side(draft, about, key, value)
            else:
                editor_units.set_unit(draft, draft.unit(about), key, value)


def _with_armies(layout: Table) -> Table:
    """A scorekeeper's game, as one to which units can be added."""
    draft = Draft(layout)
    state, mission = draft.state, draft.state.mission
    state.keeping_score = mission.real_cards = False
    mission.tasks, mission.told = (), {}
    draft.armies = [usual_army(seat, draft.catalogue) for seat in SEATS]
    draft.enlist()
    return draft.layout


EDITOR = DoublesEditor()

"""The sandbox's edits to a fantasy battle. A piece is a whole unit."""

from collections.abc import Sequence

import numpy as np

from wartable.engine.game import Game
from wartable.engine.record import How
from wartable.fantasy import stats
from wartable.fantasy.content import Catalogue
from wartable.fantasy.dispersal import on_table
from wartable.fantasy.mustering import models_of
from wartable.fantasy.state import Enchantment, Phase, Place, State
from wartable.fantasy.words import cite, refusal
from wartable.geometry.massed.bases import Places, gap_between
from wartable.geometry.plane import Point
from wartable.practice import marks
from wartable.practice.editing import Layout, Stock
from wartable.practice.fantasy import editor_pages as pages
from wartable.practice.fantasy.editor_draft import ROOM, Draft, Table
from wartable.practice.fields import Group, Value
from wartable.practice.massed.editor import UnitEditor

_SETTING_UP = (Phase.SIDES, Phase.DEPLOYMENT)
_NEAR_ENOUGH = 1.0
"""How far from a unit a spell may be dropped on it."""


class FantasyEditor(UnitEditor[State, Catalogue, Draft]):
    shelves, room = "units and lasting spells", cite(ROOM)

    def draft(self, layout: Table) -> Draft:
        return Draft(layout)

    def layout_of(self, game: Game) -> tuple[Table, str] | None:
        chapter = [each for each in game.chapters if not each.checkpoint.result][-1]
        state, note = chapter.checkpoint.copy(), ""
        if state.phase in _SETTING_UP:
            return None
        if game.over and state.phase is Phase.SCORING and state.round == state.last_round:
            state, note = game.state.copy(), "The battle was over. It goes on for one more round."
            state.result, state.phase, state.round = None, Phase.ROUND, state.last_round - 1
        elif any(each.how not in (How.CONCEDE, How.REMARK) for each in chapter.tail):
            note = "Rewound to before what was under way."
        return Layout(state, game.content), note

    def stock(self, layout: Table) -> Sequence[Stock]:
        draft, found = Draft(layout), list[Stock]()
        battle, types = draft.battle, draft.catalogue.units.values()
        for seat, player in enumerate(battle.players):
            own = [each for each in types if each.faction == draft.factions[seat]]
            found += [Stock(f"new {seat} {e.id}", e.name, player.name, seat) for e in own]
        for unit in battle.on_table():
            found += [
                Stock(f"spell {unit.id} {each.id}", each.name, f"Spells of {unit.name}", unit.seat)
                for each in pages.lasting(battle, unit)
            ]
        fallen = [each for each in layout.state.units if each.place is Place.DESTROYED]
        return [*found, *(Stock(each.id, each.name, "Destroyed", each.seat) for each in fallen)]

    def put(self, layout: Table, stock: str, place: marks.Place) -> tuple[Table, str]:
        if all(each.id != stock for each in self.stock(layout)):
            raise refusal(ROOM, "There is no such thing to put down.")
        draft, at = Draft(layout), _point(place)
        match stock.split(" ", 2):
            case "spell", caster, spell:
                _enchant(draft, caster, spell, at)
                return draft.layout, caster
            case "new", seat, type_id:
                unit = draft.muster(int(seat), type_id)
            case _:
                unit = draft.battle.unit[stock]
                unit.models = models_of(draft.battle.type(unit), unit.size)
        draft.form_up(unit, np.array(at))
        return draft.layout, unit.id

    def remove(self, layout: Table, piece: str) -> Table:
        draft = Draft(layout)
        draft.disband(draft.unit(piece))
        return draft.layout

    def point(self, place: marks.Place) -> Places:
        return np.array(_point(place))

    def names(self, state: State) -> dict[str, str]:
        return {each.id: each.name for each in state.units if each.place is Place.TABLE}

    def fields(self, layout: Table, about: str | int | None) -> Sequence[Group]:
        draft = Draft(layout)
        if about is None:
            return pages.game_fields(draft)
        if isinstance(about, int):
            return pages.side_fields(draft, about)
        return pages.unit_fields(draft, draft.unit(about))

    def change(self, draft: Draft, about: str | int | None, key: str, value: Value) -> None:
        if about is None:
            pages.set_game(draft, key, value)
        elif isinstance(about, int):
            pages.set_side(draft, about, key, value)
        else:
            pages.set_unit(draft, draft.unit(about), key, value)


def _point(place: marks.Place) -> Point:
    at = Point(round(place[0], 1), round(place[1], 1))
    if not on_table(at):
        raise refusal(ROOM, "That is off the table.")
    return at


def _enchant(draft: Draft, caster_id: str, spell_id: str, at: Point) -> None:
    """One that is already in play moves."""
    battle, caster = draft.battle, draft.unit(caster_id)
    spell, cast = battle.content.spells[spell_id], Enchantment(spell_id, caster_id, at=at)
    if spell.target != "point":
        spot, units = stats.point(at), pages.recipients(battle, caster, spell)
        away = {each.id: gap_between(spot, battle.layout.bases[each.id]) for each in units}
        if min(away.values(), default=np.inf) > _NEAR_ENOUGH:
            whom = {"self": "its caster", "friend": "a friendly unit", "enemy": "an enemy unit"}
            raise refusal("magic.casters", f"{spell.name} goes on {whom[spell.target]}.")
        cast = Enchantment(spell_id, caster_id, min(away, key=away.__getitem__))
    draft.enchant(caster, spell_id, cast)


EDITOR = FantasyEditor()

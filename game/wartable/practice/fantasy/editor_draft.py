"""A copy of a sandbox's battle, and the changes that its edits are made of."""

from dataclasses import fields, replace
from typing import TypeAlias

import numpy as np

from wartable.errors import BadFile, IllegalChoice
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Army, Battlefield, Catalogue
from wartable.fantasy.integrity import MOST_MODELS, MOST_UNITS
from wartable.fantasy.movers.deploying import FORWARD, usual_frontage
from wartable.fantasy.mustering import models_of
from wartable.fantasy.setting_up import deployer
from wartable.fantasy.state import SEATS, WIDTH, Enchantment, Place, State, Unit
from wartable.fantasy.words import refusal
from wartable.geometry.massed.bases import Places
from wartable.practice.editing import Layout
from wartable.practice.massed.editor import UnitDraft
from wartable.storage.fantasy import load_content
from wartable.storage.fantasy import position_places as standing
from wartable.storage.fantasy.position_format import OwnContent
from wartable.storage.fantasy.positions import enlisted, widened
from wartable.storage.position_words import free_name

Table: TypeAlias = Layout[State, Catalogue]

ROOM = "ruling.terrain"
_NUDGE, _SHOVE = 2.0, 12.0
"""How far a unit may be shifted to make room: when it is dropped, and when the ground changes."""


class Draft(UnitDraft[State, Catalogue, Unit]):
    def __init__(self, layout: Table) -> None:
        self.state = layout.state.copy()
        self.battle = Battle(self.state, layout.content, [])
        self.factions = [layout.content.armies[each.army].faction for each in self.state.players]

    @property
    def layout(self) -> Table:
        return Layout(self.state, self.battle.content)

    @property
    def catalogue(self) -> Catalogue:
        """All that can be chosen from. What the battle already uses stays as it is."""
        try:
            whole = load_content()
        except BadFile:
            whole = load_content(False)
        content = self.battle.content
        used = {each.name: getattr(content, each.name).values() for each in fields(OwnContent)}
        return replace(widened(whole, used), quests=content.quests)

    def enlist(self, catalogue: Catalogue | None = None) -> None:
        """After any change to which units there are, or how large."""
        for seat in SEATS:
            sizes = [each.size for each in self.state.units if each.seat == seat]
            if len(sizes) > MOST_UNITS or sum(sizes) > MOST_MODELS:
                reason = f"A side has at most {MOST_UNITS} units and {MOST_MODELS} models."
                raise refusal("ruling.profiles", reason)
        content = enlisted(self.state, catalogue or self.catalogue, self.factions)
        self.battle = Battle(self.state, content, [])

    def unit(self, id_: str) -> Unit:
        unit = self.battle.unit.get(id_)
        if unit is None or unit.place is not Place.TABLE:
            raise refusal(ROOM, "That is not on the table.")
        return unit

    # Units

    def muster(self, seat: int, type_id: str, size: int = 0) -> Unit:
        """A new unit, which is not yet on the table."""
        catalogue, units = self.catalogue, self.state.units
        type_ = catalogue.units[type_id]
        ids = (f"{seat}:{number}" for number in range(len(units) + 1))
        id_ = next(each for each in ids if each not in self.battle.unit)
        name, size = free_name(type_.name, [each.name for each in units]), size or type_.least
        unit = Unit(id_, seat, type_id, name, size, models_of(type_, size))
        unit.facing = FORWARD[self.state.players[seat].edge]
        units.append(unit)
        self.enlist(catalogue)
        return unit

    def disband(self, unit: Unit) -> None:
        """Its spells, the spells on it, and the deeds that name it go too."""
        state = self.state
        state.units.remove(unit)
        state.spells = tuple(e for e in state.spells if unit.id not in (e.caster, e.target))
        for player in state.players:
            player.deeds = tuple(each for each in player.deeds if each.unit != unit.id)
        self.enlist()
        known = {each.name for each in self.battle.content.spells.values()}
        state.attempted = tuple(each for each in state.attempted if each in known)

    def settle(self, unit: Unit, places: Places, reach: float = _NUDGE) -> None:
        ends = standing.nudged(self.battle, unit, places, reach)
        if ends is None:
            fault = standing.fault_at(self.battle, unit, places)
            raise refusal(ROOM, f"There is no room for {unit.name}: {fault or 'it is too tight'}.")
        standing.stand(unit, ends)

    def form_up(self, unit: Unit, at: Places, frontage: int = 0) -> None:
        count, radius = len(unit.models), self.battle.radius(unit)
        frontage = frontage or usual_frontage(count, radius)
        self.settle(unit, standing.in_ranks(count, radius, at, unit.facing, frontage))

    def reform(self, unit: Unit, size: int, alive: int) -> None:
        """With its leaders, and as many of the rank and file as make up the number."""
        at, files = np.round(standing.middle_of(unit), 1), standing.files_of(self.battle, unit)
        if len(unit.models) == 1:
            files = 0
        unit.size, unit.models = size, models_of(self.battle.type(unit), size)[:alive]
        unit.place = Place.WAITING
        self.enlist()
        self.form_up(unit, at, files)

    def enchant(self, caster: Unit, spell: str, cast: Enchantment | None) -> None:
        others = [each for each in self.state.spells if each[:2] != (spell, caster.id)]
        self.state.spells = tuple(filter(None, (*others, cast)))

    # Whole sides, and the ground

    def change_army(self, seat: int, army: Army) -> None:
        """It is drawn up in its deployment zone, as far as there is room."""
        for unit in [each for each in self.state.units if each.seat == seat]:
            self.disband(unit)
        self.factions[seat] = army.faction
        self.state.players[seat].name = free_name(army.name, [self.state.players[1 - seat].name])
        for number, (type_id, size) in enumerate(army.units, 1):
            unit = self.muster(seat, type_id, size)
            places = deployer(self.battle, unit).near(WIDTH * number / (len(army.units) + 1))
            if places is None:
                raise refusal("ruling.deployment", f"There is no room to deploy {unit.name}.")
            standing.stand(unit, places)

    def change_field(self, field: Battlefield) -> None:
        """A unit that an obstacle falls on steps aside."""
        catalogue = widened(self.catalogue, {"battlefields": [field]})
        self.state.battlefield, self.state.control = field.id, (None,) * len(field.markers)
        self.enlist(catalogue)
        for unit in self.battle.on_table():
            places = standing.places_in(unit)
            if standing.fault_at(self.battle, unit, places):
                try:
                    self.settle(unit, places, _SHOVE)
                except IllegalChoice as error:
                    raise refusal(ROOM, f"{error.reason} Move it first.") from None

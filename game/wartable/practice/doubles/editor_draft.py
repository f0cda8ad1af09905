"""A copy of a sandbox's battle, and the changes that its edits are made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeAlias

import numpy as np

from wartable.doubles import layouts
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.moves import deployment
from wartable.doubles.state import SEATS, Place, State, Unit
from wartable.errors import BadFile, IllegalChoice
from wartable.geometry.massed.bases import Places, places_of
from wartable.practice.editing import Layout
from wartable.practice.massed.editor import UnitDraft
from wartable.storage.doubles import load_content
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles import position_places as standing
from wartable.storage.doubles.position_forces import Barracks, Troop
from wartable.storage.doubles.position_teams import take_stock
from wartable.storage.doubles.position_units import free_id, surviving
from wartable.storage.position_words import free_name

Table: TypeAlias = Layout[State, Catalogue]

ROOM = "move.passing"
_NUDGE, _SHOVE = 3.0, 12.0
"""How far a model may be shifted to make room: when it is dropped, and when the ground changes."""


@contextmanager
def refusing(rule: str) -> Iterator[None]:
    """Turns a ValueError into an IllegalChoice."""
    try:
        yield
    except IllegalChoice:
        raise
    except ValueError as fault:
        words = str(fault)
        raise refusal(rule, f"{words[:1].upper()}{words[1:].rstrip('.')}.") from None


class Draft(UnitDraft[State, Catalogue, Unit]):
    def __init__(self, layout: Table) -> None:
        self.state = layout.state.copy()
        self.battle = battle = Battle(self.state, layout.content, [])
        self.armies = [battle.army(seat) for seat in SEATS]
        self.troops = {each.id: forces.troop_of(battle, each) for each in self.state.units}

    @property
    def layout(self) -> Table:
        return Layout(self.state, self.battle.content)

    @cached_property
    def catalogue(self) -> Catalogue:
        """All that can be chosen from."""
        try:
            return load_content()
        except BadFile:
            return load_content(False)

    @cached_property
    def barracks(self) -> Barracks:
        return Barracks(self.catalogue, self.battle.content)

    def enlist(self, ground: layouts.Layout | None = None) -> None:
        """After any change to which units there are."""
        with refusing("muster.units"):
            ground = ground or self.battle.layout
            self.battle = self.barracks.enlisted(self.state, self.armies, self.troops, ground)

    def unit(self, id_: str) -> Unit:
        unit = self.battle.unit.get(id_)
        if unit is None or unit.place is not Place.TABLE:
            raise refusal(ROOM, "That is not on the table.")
        return unit

    # Units

    def muster(self, seat: int, troop: Troop) -> Unit:
        """A new unit, which is not yet on the table."""
        units = self.state.units
        name = free_name(forces.name_of(troop), [each.name for each in units])
        unit = forces.recruited(free_id(seat, units), seat, name, troop)
        unit.facing, self.troops[unit.id] = standing.FORWARD[unit.team], troop
        units.append(unit)
        self.enlist()
        return unit

    def disband(self, unit: Unit) -> None:
        """Its passengers go into reserves, and every record that names it goes too."""
        state, mission, id_ = self.state, self.state.mission, unit.id
        for passenger in self.battle.passengers(unit):
            passenger.place, passenger.transport = Place.RESERVES, ""
        state.units.remove(unit)
        state.boons = tuple(each for each in state.boons if id_ not in (each.unit, each.detail))
        for key in ("tasks", "footings", "losses", "earlier_losses"):
            setattr(mission, key, tuple(e for e in getattr(mission, key) if id_ not in e))
        mission.departed = tuple(each for each in mission.departed if each != id_)
        for plan in mission.plans:
            plan.beacon = "" if plan.beacon == id_ else plan.beacon
            plan.guards = tuple(each for each in plan.guards if id_ not in each)
            plan.condemned = tuple(each for each in plan.condemned if each != id_)
            plan.consecrators = tuple(each for each in plan.consecrators if each != id_)
        self.enlist()

    def settle(self, unit: Unit, places: Places, reach: float = _NUDGE) -> None:
        ends = standing.nudged(self.battle, unit, places, reach)
        if ends is None:
            fault = standing.fault_at(self.battle, unit, places)
            raise refusal(ROOM, f"There is no room for {unit.name}: {fault or 'it is too tight'}.")
        standing.stand(unit, ends)
        take_stock(self.battle)

    def form_up(self, unit: Unit, at: Places, frontage: int = 0) -> None:
        self.settle(unit, standing.in_ranks(self.battle, unit, np.round(at, 1), frontage))

    def keep_alive(self, unit: Unit, alive: int) -> None:
        """Its leaders, and as many of the bodyguard as make up the number."""
        every = sorted((*unit.models, *(each._replace(damage=0) for each in unit.fallen)))
        unit.models = tuple(surviving(every, alive))
        unit.fallen = tuple(each for each in every if each not in unit.models)

    def set_models(self, unit: Unit, alive: int) -> None:
        at, before = standing.middle_of(unit), {each.id for each in unit.models}
        self.keep_alive(unit, alive)
        if any(each.id not in before for each in unit.models):
            unit.place = Place.WAITING
            self.form_up(unit, at)
        take_stock(self.battle)

    def refit(self, unit: Unit, troop: Troop) -> None:
        """It is made afresh where it stands, at full strength."""
        at, others = standing.middle_of(unit), [e.name for e in self.state.units if e is not unit]
        fresh = forces.recruited(unit.id, unit.seat, "", troop)
        if forces.name_of(troop) != forces.name_of(self.troops[unit.id]):
            unit.name = free_name(forces.name_of(troop), others)
        unit.squads, unit.models, unit.strength = fresh.squads, fresh.models, fresh.strength
        unit.fallen, unit.place, self.troops[unit.id] = (), Place.WAITING, troop
        self.enlist()
        self.form_up(unit, at)

    # Whole sides, and the ground

    def change_army(self, seat: int, army: Army) -> None:
        """It is deployed in its zone. What has no room there waits in reserves."""
        for unit in [each for each in self.state.units if each.seat == seat]:
            self.disband(unit)
        self.armies[seat], players = army, self.state.players
        others = [each.name for each in players if each is not players[seat]]
        players[seat].name, players[seat].pain = free_name(army.name, others), 0
        self.state.boons = tuple(each for each in self.state.boons if each.seat != seat)
        self.enlist()
        for unit in [self.muster(seat, each) for each in forces.troops_of(army).values()]:
            unit.place = Place.RESERVES
            if formation := deployment.suggested(self.battle, unit):
                standing.stand(unit, places_of(formation.places))
                unit.facing = formation.facing
        take_stock(self.battle)

    def change_ground(self, ground: layouts.Layout) -> None:
        """A unit that a wall falls on steps aside. Whatever names a place is cleared."""
        mission = self.state.mission
        mission.holders, mission.secured, mission.markers, mission.tasks = {}, (), (), ()
        for plan in mission.plans:
            plan.tempting, plan.guards = None, ()
        self.enlist(ground)
        for unit in self.battle.units():
            places = standing.places_in(unit)
            if standing.fault_at(self.battle, unit, places):
                self.settle(unit, places, _SHOVE)
        take_stock(self.battle)

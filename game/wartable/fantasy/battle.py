"""A state together with its content and log: what every rule is handed."""

from functools import cached_property
from operator import is_

from wartable.engine import dice as numbered
from wartable.engine.clerk import Clerk
from wartable.engine.events import Dice, Event
from wartable.engine.requests import Flow
from wartable.fantasy.content import Catalogue, ModelType, UnitType
from wartable.fantasy.layout import Body, Layout, field_for, layout_of
from wartable.fantasy.options import OPTION_TYPES
from wartable.fantasy.state import Deed, Model, Phase, Place, State, Unit
from wartable.fantasy.words import cite, refusal
from wartable.geometry.massed.field import Field


class Battle(Clerk):
    book = "fantasy"
    option_types = OPTION_TYPES

    def __init__(self, state: State, content: Catalogue, events: list[Event]) -> None:
        self.state = state
        self.content = content
        self.events = events
        self.players = state.players
        self.unit = {each.id: each for each in state.units}
        self.battlefield = content.battlefields[state.battlefield]
        self._laid: tuple[list[tuple[Model, ...]], Layout] | None = None

    @cached_property
    def field(self) -> Field:
        return field_for(self.battlefield)

    @property
    def layout(self) -> Layout:
        units = self.on_table()
        models, laid = [each.models for each in units], self._laid
        if laid is None or len(laid[0]) != len(models) or not all(map(is_, laid[0], models)):
            bodies = [Body(each.id, each.seat, self.radius(each), each.models) for each in units]
            laid = self._laid = models, layout_of(self.field, tuple(bodies))
        return laid[1]

    def type(self, unit: Unit) -> UnitType:
        return self.content.units[unit.type]

    def kind(self, unit: Unit, model: Model) -> ModelType:
        return self.content.units[unit.type].models[model.kind]

    def radius(self, unit: Unit) -> float:
        return self.content.units[unit.type].base / 2

    def has(self, unit: Unit, keyword: str) -> bool:
        return keyword in self.content.units[unit.type].keywords

    def on_table(self, seat: int | None = None) -> list[Unit]:
        here = [each for each in self.state.units if each.place is Place.TABLE]
        return here if seat is None else [each for each in here if each.seat == seat]

    def foes(self, unit: Unit) -> list[Unit]:
        """The enemy units that it is in combat with."""
        if unit.place is not Place.TABLE:
            return []
        return [self.unit[each] for each in self.layout.foes(unit.id)]

    def named(self, id_: str, seat: int, rule: str) -> Unit:
        """The unit that an answer names, which must be this seat's and on the table."""
        unit = self.unit.get(id_)
        if unit is None or unit.seat != seat or unit.place is not Place.TABLE:
            raise refusal(rule, f"That is not a unit of {self.players[seat].name} on the table.")
        return unit

    @property
    def in_order(self) -> tuple[int, int]:
        """The seats, the one that goes first in each round first."""
        return self.state.first, 1 - self.state.first

    def begin(self, phase: Phase) -> Phase:
        """A phase in which no unit has acted yet."""
        for unit in self.state.units:
            unit.acted = False
        return phase

    def credit(self, seat: int, kind: str, unit: Unit, how: str = "", count: int = 1) -> None:
        self.players[seat].deeds += (Deed(kind, unit.id, how, count),)

    def roll_off(self, title: str) -> Flow[int]:
        def tell(winner: int | None, dice: Dice) -> None:
            tie = winner is None
            note = "A tie: both roll again." if tie else f"{self.players[winner or 0].name} won it."
            self.note("roll-off", "dice.roll-off", winner, title, note, dice=dice)

        return numbered.roll_off(title, cite("dice.roll-off"), tell)

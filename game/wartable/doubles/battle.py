"""A state together with its content and log: what every rule is handed."""

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army, ModelType, Squad
from wartable.doubles.layouts import Layout
from wartable.doubles.options import OPTION_TYPES
from wartable.doubles.state import Model, Place, State, Unit, seats_of, team_of
from wartable.engine.clerk import Clerk
from wartable.engine.events import Event
from wartable.errors import IllegalChoice


class Battle(Clerk):
    book = "doubles"
    option_types = OPTION_TYPES

    def __init__(self, state: State, content: Catalogue, events: list[Event]) -> None:
        self.state = state
        self.content = content
        self.events = events
        self.players = state.players
        self.teams = state.teams
        self.unit = {each.id: each for each in state.units}
        self.dying = frozenset[tuple[str, int]]()
        """The slain models, by unit and id, that stay until their deaths have had effect."""

    @property
    def layout(self) -> Layout:
        return self.content.layouts[self.state.layout]

    def side(self, team: int) -> int:
        """Its place among a layout's zones and territories."""
        return int(team != self.state.attacker)

    def army(self, seat: int) -> Army:
        return self.content.armies[self.players[seat].army]

    def squad(self, unit: Unit, model: Model) -> Squad:
        return self.army(unit.seat).squads[model.squad]

    def kind(self, unit: Unit, model: Model) -> ModelType:
        return self.squad(unit, model).models[model.kind]

    def squads(self, unit: Unit) -> list[Squad]:
        """Those with a living model; or, once it is destroyed, all that it had."""
        living = dict.fromkeys(each.squad for each in unit.models) or unit.squads
        return [self.army(unit.seat).squads[each] for each in living]

    def units(self, team: int | None = None, place: Place = Place.TABLE) -> list[Unit]:
        there = [each for each in self.state.units if each.place is place]
        return there if team is None else [each for each in there if each.team == team]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [e for e in self.units(place=Place.EMBARKED) if e.transport == transport.id]

    def unified(self, team: int) -> bool:
        one, other = (set(self.army(seat).faction_keywords) for seat in seats_of(team))
        return one == other

    def friendly(self, seat: int, unit: Unit) -> bool:
        """For abilities, stratagems and transports. A teammate's unit may be neither."""
        return seat == unit.seat or (team_of(seat) == unit.team and self.unified(unit.team))

    def captain(self, team: int) -> int:
        return self.teams[team].captain

    def named(self, id_: str, seat: int, rule: str) -> Unit:
        """The unit that an answer names, which must be this seat's."""
        unit = self.unit.get(id_)
        if unit is None or unit.seat != seat or unit.place is Place.DESTROYED:
            raise refusal(rule, f"That is not a unit of {self.players[seat].name}.")
        return unit


def refusal(rule: str, reason: str) -> IllegalChoice:
    return IllegalChoice(Battle.cite(rule), reason)

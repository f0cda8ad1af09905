"""A state together with its content and log: what every rule is handed."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from wartable.engine.clerk import Recorder
from wartable.engine.dice import roll_off
from wartable.engine.events import Dice, Event
from wartable.engine.options import PASS
from wartable.engine.requests import Die, Flow
from wartable.geometry.plane import Disc
from wartable.underhive.content import Backing, Catalogue, FighterCard, Gang, Scenario
from wartable.underhive.dice import D6, roll_of
from wartable.underhive.field import Field, field_of
from wartable.underhive.options import OPTION_TYPES, Pick
from wartable.underhive.scenarios.base import ScenarioRules, rules_named
from wartable.underhive.state import Fighter, Place, State
from wartable.underhive.words import cite

T = TypeVar("T")
_UNBACKED = Backing()


class Shock(NamedTuple):
    """A casualty that its friends have still to test their nerve for."""

    fighter: Fighter
    base: Disc
    grisly: bool = False
    """Whether it shakes those who see it from afar."""


class Battle(Recorder):
    book = "underhive"
    option_types = OPTION_TYPES
    cite = staticmethod(cite)
    """It also knows the campaign's ids."""

    def __init__(self, state: State, content: Catalogue, events: list[Event]) -> None:
        self.state = state
        self.content = content
        self.events = events
        self.players = state.players
        self.fighters = state.fighters
        self.fighter = {each.id: each for each in state.fighters}
        self.scenario: Scenario = content.scenarios[state.scenario]
        self.rules: ScenarioRules = rules_named(self.scenario.rules)
        gangs = [content.gangs[player.gang].fighters for player in state.players]
        self._cards = {each.id: gangs[each.seat][each.card] for each in state.fighters}
        self._field: Field | None = None
        self.campaign = self.gang(0).backing is not None
        """Whether this is a campaign battle."""
        if self.campaign:
            for each in state.fighters:
                self.equip(each, each.equipment_set)

        # What is under way. All of it is back to these values whenever a phase ends.
        self.shocks: list[Shock] = []
        self.just_pinned: list[str] = []
        """The fighters that were on their feet until the hits now being resolved."""
        self.dying: list[str] = []
        """The fighters that are making a last attack."""
        self.struck: list[str] = []
        """The fighters whose hits are being resolved."""
        self.instigator: Fighter | None = None
        """The fighter whose action is doing harm by other means than its own hits."""

    @property
    def field(self) -> Field:
        """The terrain as geometry."""
        field = self._field
        if field is None or field.terrain is not self.state.terrain:
            field = self._field = field_of(self.content.tiles, self.state.terrain)
        return field

    def gang(self, seat: int) -> Gang:
        return self.content.gangs[self.players[seat].gang]

    def backing(self, seat: int) -> Backing:
        """In a skirmish, one that gives nothing."""
        return self.gang(seat).backing or _UNBACKED

    def equip(self, fighter: Fighter, equipment_set: int) -> None:
        fighter.equipment_set = equipment_set
        first = self.gang(fighter.seat).fighters[fighter.card]
        self._cards[fighter.id] = first.with_set(equipment_set)

    def card(self, fighter: Fighter) -> FighterCard:
        return self._cards[fighter.id]

    def has(self, fighter: Fighter, perk: str) -> bool:
        return perk in self._cards[fighter.id].perks

    def radius(self, fighter: Fighter) -> float:
        return self._cards[fighter.id].base / 2

    def base(self, fighter: Fighter) -> Disc:
        return Disc(fighter.at, self._cards[fighter.id].base / 2)

    def on_table(self, seat: int | None = None) -> list[Fighter]:
        table = Place.TABLE
        if seat is None:
            return [each for each in self.fighters if each.place is table]
        return [each for each in self.fighters if each.place is table and each.seat == seat]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.on_table(fighter.seat) if each is not fighter]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return self.on_table(1 - fighter.seat)

    @property
    def in_order(self) -> tuple[int, int]:
        """The seats, the one with Priority first."""
        first = self.state.priority or 0
        return first, 1 - first

    @property
    def defender(self) -> int | None:
        return None if self.state.attacker is None else 1 - self.state.attacker

    def roll(
        self, seat: int | None, rule: str, title: str, count: int = 1, die: Die = D6
    ) -> Flow[int]:
        """Roll numbered dice, log them and give their total."""
        faces: tuple[int, ...] = yield roll_of(seat, die, count, title, rule)
        self.note("roll", rule, seat, title, dice=Dice(die.name, faces))
        return sum(faces)

    def roll_off(self, title: str, rule: str = "general.roll-off") -> Flow[int]:
        """The winning seat."""

        def tell(winner: int | None, dice: Dice) -> None:
            note = "A tie: both roll again."
            if winner is not None:
                note = f"{self.players[winner].name} win it."
            self.note("roll-off", rule, winner, title, note, dice=dice)

        return roll_off(title, cite(rule), tell)

    def may_pick(
        self,
        seat: int,
        kind: str,
        rule: str,
        prompt: str,
        choices: Mapping[str, str],
        **about: Any,
    ) -> Flow[str | None]:
        """As `pick`, but None if the seat declines."""
        options = [*(Pick(key, label=label) for key, label in choices.items()), PASS]
        answer = yield self.ask(
            seat, kind, rule, prompt, lambda: options, about=about, decline=PASS
        )
        return answer.what if isinstance(answer, Pick) else None

    def wants(self, fighter: Fighter, kind: str, rule: str, prompt: str, label: str) -> Flow[bool]:
        """Whether its owner takes up something that the fighter may do."""
        choices = {"yes": label}
        answer = yield from self.may_pick(
            fighter.seat, kind, rule, prompt, choices, fighter=fighter.id
        )
        return answer is not None

    def next_of(
        self, seat: int, kind: str, rule: str, prompt: str, queue: list[Fighter]
    ) -> Flow[Fighter]:
        """Take from the queue the fighter that `seat` wants to deal with next."""
        index = 0
        if len(queue) > 1:
            names = {each.id: each.name for each in queue}
            index = [*names].index((yield from self.pick(seat, kind, rule, prompt, names)))
        return queue.pop(index)

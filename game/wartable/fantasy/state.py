"""A battle's state: plain data that refers to content by id. None of it is secret."""

from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from wartable.engine.ruleset import Result
from wartable.geometry.plane import Point

SEATS = (0, 1)
ROUNDS = 4
WIDTH, HEIGHT = 72.0, 48.0


class Phase(StrEnum):
    SIDES = "sides"
    DEPLOYMENT = "deployment"
    ROUND = "round"
    TURN = "turn"
    MOVE = "move"
    UPKEEP = "upkeep"
    """The start of the Magic phase, when lasting spells end or act."""
    MAGIC = "magic"
    SHOOTING = "shooting"
    CHARGE = "charge"
    COMBAT = "combat"
    MORALE = "morale"
    RALLY = "rally"
    SCORING = "scoring"


class Place(StrEnum):
    WAITING = "waiting"
    TABLE = "table"
    DESTROYED = "destroyed"


class Model(NamedTuple):
    id: int
    """Its place in the unit at full strength."""
    kind: int
    """Its place among the unit type's `models`."""
    at: Point
    damage: int = 0


@dataclass(slots=True)
class Unit:
    id: str
    seat: int
    type: str
    name: str
    size: int
    """How many models it began with."""
    models: tuple[Model, ...]
    place: Place = Place.WAITING
    facing: float = 0.0
    """Only for drawing it and forming ranks: no rule looks at it."""
    routed: bool = False
    shaken: bool = False
    """Whether it owes a morale test."""
    forfeits_shooting: bool = False
    acted: bool = False
    """In this phase."""
    order: str = ""
    """This turn's hold, move, advance or retreat."""
    charged: bool = False
    """In this turn."""
    shot: bool = False
    """In this round, like the two below."""
    fought: bool = False
    struck_back: bool = False


class Enchantment(NamedTuple):
    """A spell on the table."""

    spell: str
    caster: str
    target: str = ""
    at: Point | None = None
    challenged: bool = False
    """In this round."""


class Deed(NamedTuple):
    """Something that a quest may ask for."""

    kind: str
    """One of slay, destroy, rout, rally, cast, dispel and charge."""
    unit: str
    """The unit that it was done to, or else the one that did it."""
    how: str = ""
    """For slay and destroy: melee, ranged, spell, flight or mishap."""
    number: int = 1


class Score(NamedTuple):
    points: int
    quest: str
    condition: str
    round: int


@dataclass(slots=True)
class Player:
    army: str
    name: str
    deck: tuple[str, ...]
    """An unordered pile."""
    hand: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    owed: int = 0
    """How many cards it has scored or discarded, and has yet to replace."""
    deeds: tuple[Deed, ...] = ()
    """In this round."""
    edge: str = ""
    """North or south."""
    automatic: bool = True
    """Whether its units are deployed for it."""

    @property
    def points(self) -> int:
        return sum([each.points for each in self.scores])


@dataclass(slots=True)
class State:
    players: list[Player]
    units: list[Unit]
    battlefield: str
    control: tuple[int | None, ...] = ()
    """Who holds each objective marker."""
    phase: Phase = Phase.SIDES
    round: int = 0
    last_round: int = ROUNDS
    roll_off_winner: int = 0
    first: int = 0
    turn: int = 0
    spells: tuple[Enchantment, ...] = ()
    attempted: tuple[str, ...] = ()
    """The names of the spells tried in this turn."""
    result: Result | None = None

    def copy(self) -> "State":
        twin = State(*_STATE(self))
        twin.players = [Player(*_PLAYER(each)) for each in self.players]
        twin.units = [Unit(*_UNIT(each)) for each in self.units]
        return twin


_UNIT, _PLAYER, _STATE = (attrgetter(*each.__match_args__) for each in (Unit, Player, State))

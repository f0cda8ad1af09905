"""A battle's state: plain data that refers to content by id.

Seats 0 and 1 are team 0, and seats 2 and 3 are team 1.
"""

from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from wartable.doubles.mission.record import Mission
from wartable.doubles.powers.boons import Boon
from wartable.engine.ruleset import Result
from wartable.geometry.plane import Point

SEATS, TEAMS = (0, 1, 2, 3), (0, 1)
ROUNDS = 5


def team_of(seat: int) -> int:
    return seat // 2


def seats_of(team: int) -> tuple[int, int]:
    return 2 * team, 2 * team + 1


class Phase(StrEnum):
    MISSION = "mission"
    """The mission, the layout, and who attacks."""
    SECONDARIES = "secondaries"
    FORMATIONS = "formations"
    DEPLOYMENT = "deployment"
    REDEPLOYMENT = "redeployment"
    FIRST_TURN = "first-turn"
    PRE_BATTLE = "pre-battle"
    TURN = "turn"
    COMMAND = "command"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    CHARGE = "charge"
    PILE_IN = "pile-in"
    FIGHT = "fight"
    CONSOLIDATE = "consolidate"
    BETWEEN = "between"
    """The end of `State.ending`, and the start of what follows it."""
    TURN_END = "turn-end"
    BATTLE_END = "battle-end"


class Place(StrEnum):
    WAITING = "waiting"
    TABLE = "table"
    EMBARKED = "embarked"
    RESERVES = "reserves"
    DESTROYED = "destroyed"


class Model(NamedTuple):
    id: int
    """Its place in the unit at full strength."""
    squad: int
    """Its squad's place in the army."""
    kind: int
    """Its place among that squad's `models`."""
    at: Point = Point(0.0, 0.0)
    damage: int = 0
    spent: tuple[str, ...] = ()
    """The One Shot weapons that it has used."""


@dataclass(slots=True)
class Unit:
    """A squad with any that are attached to it: one unit for the whole battle."""

    id: str
    seat: int
    name: str
    squads: tuple[int, ...]
    """The bodyguard first."""
    models: tuple[Model, ...]
    strength: int
    """Its starting strength."""
    fallen: tuple[Model, ...] = ()
    place: Place = Place.WAITING
    transport: str = ""
    facing: float = 0.0
    """Only for drawing it and forming ranks."""
    shocked: bool = False
    has_arrived: bool = False
    """Whether it has been on the table, or in a transport that has."""
    last_shot: int = -2
    """The `State.turn_number` of its last ranged attack."""
    acted: bool = False
    """In this phase, or this step of the Fight phase."""
    did: tuple[str, ...] = ()
    """In this turn: normal, advance, fall-back, set-up, ingress, disembark, embark, shoot,
    action, charge and fight; and no-shooting or no-charge where something has barred one."""
    travelled: float = 0.0
    """The farthest that any of its models has moved in this turn's Movement phase."""

    @property
    def team(self) -> int:
        return self.seat // 2


@dataclass(slots=True)
class Player:
    army: str
    name: str
    automatic: bool = True
    """Whether its formations and deployment are settled for it."""
    done: bool = False
    """Whether it has said that it has no more to do in this phase."""
    pain: int = 0
    """A unified force keeps its tokens with its first seat."""
    embarking: tuple[tuple[str, str], ...] = ()
    """Passengers and their transports, until both teams show them. Secret, like `reserving`."""
    reserving: tuple[str, ...] = ()


@dataclass(slots=True)
class Team:
    name: str
    captain: int
    """The seat that makes the team's decisions."""
    lead: int
    """The seat that is choosing its units now."""
    deferred: bool = False
    """Whether the lead has been handed over with nothing done since."""
    warlord: str = ""
    cp: int = 0
    extra_cp_round: int = 0
    """The last round in which it gained an extra CP."""
    skips: int = 0
    """How many placements it must miss, for TITANIC units."""


@dataclass(slots=True)
class State:
    players: list[Player]
    teams: list[Team]
    units: list[Unit]
    mission: Mission
    layout: str = ""
    attacker: int = 0
    """A team, like `first`, `turn` and `picking`."""
    phase: Phase = Phase.MISSION
    ending: Phase = Phase.TURN
    round: int = 0
    last_round: int = ROUNDS
    first: int = 0
    turn: int = 0
    picking: int = 0
    """Who is next, where the teams alternate."""
    boons: tuple[Boon, ...] = ()
    keeping_score: bool = False
    """Whether the battle is fought with miniatures, and only the mission is played here."""
    result: Result | None = None

    @property
    def turn_number(self) -> int:
        """From 0, for the first turn of the battle."""
        return 2 * (self.round - 1) + (self.turn != self.first)

    def copy(self) -> "State":
        twin = State(*_STATE(self))
        twin.players = [Player(*_PLAYER(each)) for each in self.players]
        twin.teams = [Team(*_TEAM(each)) for each in self.teams]
        twin.units = [Unit(*_UNIT(each)) for each in self.units]
        twin.mission = self.mission.copy()
        return twin


_UNIT, _PLAYER, _TEAM, _STATE = (
    attrgetter(*each.__match_args__) for each in (Unit, Player, Team, State)
)

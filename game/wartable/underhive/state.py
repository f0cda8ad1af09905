"""A battle's state: plain data that refers to content by id."""

from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from wartable.engine.ruleset import Result
from wartable.geometry.plane import Point
from wartable.underhive.mission import Mission
from wartable.underhive.terrain import Terrain

SEATS = (0, 1)
HIDDEN = "?"


class Phase(StrEnum):
    ROLES = "roles"
    TILES = "tiles"
    DOORS = "doors"
    BARRICADES = "barricades"
    DUCTWAYS = "ductways"
    SCATTER = "scatter"
    CASKETS = "caskets"
    TACTICS = "tactics"
    CREWS = "crews"
    DEPLOYMENT = "deployment"
    PRIORITY = "priority"
    TURN = "turn"
    ACTIVATION = "activation"
    END = "end"
    ROUND_END = "round-end"
    ROUT = "rout"
    """A campaign gang's player has given up, and its fighters are getting away."""


class Place(StrEnum):
    HOME = "home"
    """Not in the crew, though it may yet come as a reinforcement."""
    WAITING = "waiting"
    """In the crew, and still to be set up."""
    TABLE = "table"
    OUT = "out"
    FLED = "fled"
    LEFT = "left"
    """Gone by an edge, where the scenario allows it."""


class Posture(StrEnum):
    UPRIGHT = "upright"
    PINNED = "pinned"
    INJURED = "injured"


class Until(StrEnum):
    ACTION = "action"
    ROUND = "round"
    BATTLE = "battle"


class Boon(NamedTuple):
    """A lasting effect on a fighter or a whole gang."""

    what: str
    """A characteristic, such as "strength", or the name of a hook."""
    amount: int
    until: Until
    source: str
    """What to call it."""
    rule: str
    about: str = ""
    """The enemy that it concerns."""


class Gun(NamedTuple):
    """One profile of one of a fighter's weapons, close combat weapons included."""

    arm: int
    """Its place among the card's `arms`."""
    mode: str


class Deed(NamedTuple):
    """Experience earned in a campaign battle."""

    xp: int
    cause: str
    rule: str


@dataclass(slots=True)
class Fighter:
    id: str
    seat: int
    card: int
    """Its place in its gang."""
    name: str
    wounds: int
    """How many it has left."""
    place: Place = Place.HOME
    at: Point = Point(0.0, 0.0)  # noqa: RUF009
    facing: float = 0.0
    posture: Posture = Posture.UPRIGHT
    ready: bool = False
    flesh_wounds: int = 0
    broken: bool = False
    burning: bool = False
    blinded: bool = False
    dazed: bool = False
    """Whether it misses its next Ready marker."""
    sentry: bool = False
    empty: tuple[Gun, ...] = ()
    """The profiles that are Out of Ammo."""
    lost: tuple[Gun, ...] = ()
    """The profiles that are gone for the battle."""
    boons: tuple[Boon, ...] = ()
    traps: tuple[str, ...] = ()
    """The kinds of trap that it has still to set."""
    spent: tuple[str, ...] = ()
    """The wargear that has had its one use, and a campaign's Limited ammunition that is gone."""
    drew_blood: bool = False
    """Whether it has Seriously Injured an enemy."""
    taken_by: str = ""
    """The enemy that took it Out of Action."""

    # Only a campaign battle changes the rest.
    equipment_set: int = 0
    tunnelling: bool = False
    """Whether it waits in a Tunnel Network."""
    deeds: tuple[Deed, ...] = ()
    skulls: int = 0
    """How many Lasting Injury rolls it is owed."""
    lasting: tuple[int, ...] = ()
    """The results of those that have been made."""


class Score(NamedTuple):
    points: int
    title: str
    rule: str


@dataclass(slots=True)
class Player:
    gang: str
    name: str
    hand: tuple[str, ...] = ()
    """Tactics cards. Secret."""
    played: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    """The fighters chosen for the crew, until both crews are shown. Secret."""
    boons: tuple[Boon, ...] = ()
    scores: tuple[Score, ...] = ()
    bottled: bool = False
    steadied: bool = False
    """Whether it has made this round's checks to stay, having bottled out."""

    # Only a campaign battle changes the rest.
    picked_sets: tuple[int, ...] = ()
    """The equipment set of each of `picked`, for a crew that is chosen. Secret."""
    caches: int = 0
    """How many ammo caches it has set up from its Stash."""
    bottled_by_choice: bool = False
    fled: bool = False
    """Whether the whole gang has quit the battlefield."""

    @property
    def conceded(self) -> bool:
        return self.bottled_by_choice and self.fled

    @property
    def points(self) -> int:
        return sum([each.points for each in self.scores])


@dataclass(slots=True)
class Activation:
    fighter: str
    left: int = 2
    taken: tuple[str, ...] = ()
    """The actions so far, by name."""
    may_turn: bool = True
    turned: bool = False
    aim: int = 0
    """What aiming adds to a Shoot action, before sights."""
    poisoned: bool = False
    risked: tuple[str, ...] = ()
    """The traps and lairs that it has already rolled for."""
    ordered: bool = False


@dataclass(slots=True)
class State:
    players: list[Player]
    fighters: list[Fighter]
    scenario: str
    mission: Mission = field(default_factory=Mission)
    terrain: Terrain = field(default_factory=Terrain)
    battlefield: str = "random"
    """How it is made: "random", "book", or "map" when `terrain` was given."""
    tile_count: int = 6
    """How many tiles a random battlefield has."""
    automatic: bool = True
    """Whether roles, cards, crews and deployment are settled without asking."""
    open_measuring: bool = True
    last_round: int = 0
    """The round after which the battle ends in any case, or 0."""
    attacker: int | None = None
    phase: Phase = Phase.ROLES
    round: int = 0
    priority: int | None = None
    turn: int = 0
    group: tuple[str, ...] = ()
    """The fighters named for this turn that have still to activate."""
    drill: tuple[str, ...] | None = None
    """For a group that must act alike: the first member's actions, once it has acted."""
    activation: Activation | None = None
    cut_short: bool = False
    """Whether the Action phase has been called to an early end."""
    toll: tuple[int, ...] = ()
    """A summary of the harm done and the goals met, as of the last End phase."""
    quiet_rounds: int = 0
    result: Result | None = None
    done_building: tuple[int, ...] = ()
    """The seats that have left the rest of the battlefield to be laid for them."""

    def copy(self) -> "State":
        twin = State(*_STATE(self))
        twin.players = [Player(*_PLAYER(each)) for each in self.players]
        twin.fighters = [Fighter(*_FIGHTER(each)) for each in self.fighters]
        twin.mission = self.mission.copy()
        if self.activation:
            twin.activation = Activation(*_ACTIVATION(self.activation))
        return twin


_FIGHTER, _PLAYER, _ACTIVATION, _STATE = (
    attrgetter(*each.__match_args__) for each in (Fighter, Player, Activation, State)
)

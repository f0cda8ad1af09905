"""The mission's share of a battle's state. Objectives and areas go by their place in the layout."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

NOBODY = -1
Source = Literal["primary", "secondary", "paint"]
Cap = Literal["", "round", "battle", "card"]


class Marker(NamedTuple):
    """An operation marker. On an objective's terrain area it has both places."""

    team: int
    status: str
    objective: int | None
    area: int | None


class Task(NamedTuple):
    """An action that was started in this turn. A scorekeeper's has no unit."""

    team: int
    unit: str
    action: str
    place: str
    """Such as "objective:2" or "area:11", or an enemy unit's id."""
    stage: Literal["under-way", "done", "failed"] = "under-way"


class Footing(NamedTuple):
    """Where a unit stood as the turn began."""

    unit: str
    areas: tuple[int, ...]
    objectives: tuple[int, ...]


class Loss(NamedTuple):
    """A destroyed unit."""

    unit: str
    killer: str = ""
    from_objective: bool = False
    """Whether the killer was in range of an objective."""


class Fallen(NamedTuple):
    """A destroyed model."""

    team: int
    character: bool
    wounds: int


class Paid(NamedTuple):
    """One line's part in an award."""

    line: int
    vp: int
    why: str


class Award(NamedTuple):
    """What one card scored at one moment."""

    team: int
    round: int
    """0 at the end of the battle."""
    source: Source
    card: str
    earned: int
    vp: int
    """What the caps left of it."""
    cap: Cap = ""
    lines: tuple[Paid, ...] = ()


@dataclass(slots=True)
class Plan:
    """One team's cards."""

    disposition: str
    primary: str
    deck: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    """Its active secondaries."""
    achieved: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    fixed: bool = False
    noted: str = ""
    """Its secret choice until both teams show theirs: "tactical", or two ids joined by "+"."""
    swapped: bool = False
    beacon: str = ""
    tempting: int | None = None
    guards: tuple[tuple[int, str], ...] = ()
    """Objectives, each with its unit."""
    condemned: tuple[str, ...] = ()
    consecrators: tuple[str, ...] = ()


@dataclass(slots=True)
class Mission:
    plans: list[Plan]
    holders: dict[int, int] = field(default_factory=dict)
    """The team that controls each objective that anybody does."""
    held_before: dict[int, int] = field(default_factory=dict)
    """The same, as the turn began."""
    secured: tuple[int, ...] = ()
    markers: tuple[Marker, ...] = ()
    awards: tuple[Award, ...] = ()
    tasks: tuple[Task, ...] = ()
    footings: tuple[Footing, ...] = ()
    losses: tuple[Loss, ...] = ()
    """In this turn, like `fallen` and `departed`."""
    earlier_losses: tuple[Loss, ...] = ()
    """In the turn before."""
    fallen: tuple[Fallen, ...] = ()
    departed: tuple[str, ...] = ()
    """The units that have left the table."""
    told: dict[str, int] = field(default_factory=dict)
    """What the players have told a scorekeeper about this turn."""
    real_cards: bool = False
    """Whether the players draw from their own decks, and say what they drew."""

    def copy(self) -> "Mission":
        twin = Mission(*_MISSION(self))
        twin.plans = [Plan(*_PLAN(each)) for each in self.plans]
        twin.holders, twin.held_before = self.holders.copy(), self.held_before.copy()
        twin.told = self.told.copy()
        return twin


_PLAN, _MISSION = (attrgetter(*each.__match_args__) for each in (Plan, Mission))

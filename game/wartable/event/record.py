"""An event as plain, frozen data. Each change makes a new one, so undo is keeping the old."""

from dataclasses import dataclass
from typing import Literal

MOST_TEAMS = 512
MOST_ROUNDS = 20
MOST_VP = 100
LONGEST_NAME = 40
USUAL_POINTS = 1000

Letter = Literal["A", "B", "C"]
LETTERS: tuple[Letter, ...] = ("A", "B", "C")
LayoutPlan = Literal["rotation", "random", "A", "B", "C"]
Source = Literal["typed", "scorekeeper", "played"]
WIN, DRAW, LOSS = "W", "D", "L"


@dataclass(frozen=True, slots=True)
class ArmyList:
    id: str
    """Names the event's own copy of the list."""
    name: str


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    players: tuple[str, str] = ("", "")
    factions: tuple[str, str] = ("", "")
    disposition: str = ""
    """Empty until the team has said."""
    armies: tuple[ArmyList, ...] = ()
    """Both players' lists, or none."""
    warlord: tuple[int, int] | None = None
    """An army, and a squad's place in it."""
    dropped: bool = False
    id: int = 0
    """Given on entry, from 1."""


@dataclass(frozen=True, slots=True)
class Result:
    vp: tuple[int, int]
    conceded: Literal[0, 1] | None = None
    """The side that conceded."""
    source: Source = "typed"

    @property
    def winner(self) -> int | None:
        if self.conceded is not None:
            return 1 - self.conceded
        return None if self.vp[0] == self.vp[1] else int(self.vp[1] > self.vp[0])

    def outcome(self, side: int) -> str:
        return DRAW if self.winner is None else WIN if self.winner == side else LOSS


@dataclass(frozen=True, slots=True)
class Table:
    teams: tuple[int, int]
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class Round:
    layout: Letter
    tables: tuple[Table, ...]
    bye: int | None = None

    @property
    def teams(self) -> list[int]:
        seated = [each for table in self.tables for each in table.teams]
        return seated if self.bye is None else [*seated, self.bye]

    @property
    def waiting(self) -> int:
        """How many tables have no result."""
        return sum(each.result is None for each in self.tables)

    @property
    def untouched(self) -> bool:
        return self.waiting == len(self.tables)


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    seed: int
    points: int = USUAL_POINTS
    """For each player."""
    length: int | None = None
    """The number of rounds, if the organiser has set it."""
    layouts: LayoutPlan = "rotation"
    teams: tuple[Team, ...] = ()
    rounds: tuple[Round, ...] = ()
    draws: int = 0
    """How many pairings have been drawn, so that pairing a round again draws afresh."""

    def team(self, id_: int) -> Team:
        return next(each for each in self.teams if each.id == id_)

    @property
    def playing(self) -> list[Team]:
        return [each for each in self.teams if not each.dropped]

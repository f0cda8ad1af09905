"""The contract between the engine and a ruleset."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.options import Option
from wartable.engine.requests import Flow


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    """Every seat of the winning team; empty for a draw."""
    reason: str
    rule: str
    drawn: tuple[int, ...] = ()
    """In a draw that only some seats share, those seats. The others have lost."""


class Side(NamedTuple):
    """The public standing of one seat."""

    name: str
    team: int
    score: int


class GameState(Protocol):
    """Plain dataclasses that refer to content by id."""

    phase: Any
    result: Result | None

    def copy(self) -> Self: ...


StateT = TypeVar("StateT", bound=GameState)
ContentT = TypeVar("ContentT")
BattleT = TypeVar("BattleT")


class Ruleset(ABC, Generic[StateT, ContentT, BattleT]):
    """A state machine. Its handlers work on a battle: a state, its content and a log."""

    name: str
    title: str
    state_type: type[StateT]
    content_type: type[ContentT]
    option_types: tuple[type[Option], ...]
    handlers: Mapping[Any, Callable[[BattleT], Flow[Any]]]
    """For each phase, the generator that plays it and returns the next phase."""
    seat_counts = range(2, 3)
    """How many seats a game may have."""
    has_secrets = True
    """Whether one seat can know what another does not."""

    @abstractmethod
    def start(self, content: ContentT, **keywords: Any) -> tuple[StateT, ContentT]:
        """The first state, and the part of the content that the game can use."""

    @abstractmethod
    def rotations(self, content: ContentT, seats: int | None = None) -> list[dict[str, Any]]:
        """Keywords for `start` that between them give each seat each ready-made force.

        `seats` is one of `seat_counts`, and by default the usual number.
        """

    @abstractmethod
    def battle(self, state: StateT, content: ContentT, events: list[Event]) -> BattleT:
        """Wrap a state that handlers may change. They append what happens to `events`."""

    @abstractmethod
    def check(self, state: StateT, content: ContentT) -> None:
        """Raise ValueError if a state and content from a file do not make a playable game."""

    @abstractmethod
    def sides(self, state: StateT, content: ContentT) -> tuple[Side, ...]:
        """One for each seat."""

    @abstractmethod
    def stage(self, state: StateT) -> str:
        """How far the game has come, such as "round 2 of 3"."""

    def sets_itself_up(self, state: StateT) -> bool:
        """Whether an automatic set-up is under way. Nobody is asked to pick its dice."""
        return False

    @abstractmethod
    def mask(self, state: StateT, seats: Collection[int]) -> StateT:
        """A copy without what none of `seats` may know."""

    @abstractmethod
    def redeal(self, battle: BattleT, seat: int, stream: Stream) -> None:
        """Deal afresh, from public facts alone, all that `seat` cannot know."""

    @abstractmethod
    def concede(self, battle: BattleT, seat: int) -> None:
        """Take a seat out. The phase under way is dropped: set the result or the next phase."""


def line_ups(forces: Sequence[str], seats: int) -> list[tuple[str, ...]]:
    """Each force takes each seat once. None meets itself, unless there are too few."""
    count = len(forces)
    return [tuple(forces[(lap + seat) % count] for seat in range(seats)) for lap in range(count)]


def one_of(what: str, given: object, known: Collection[str]) -> str:
    """The known word that a keyword's value stands for, whatever its case. Raises ValueError."""
    spellings = {_folded(each): each for each in known}
    if (key := _folded(str(given))) not in spellings:
        raise ValueError(f'{what} is one of {", ".join(known)}; not "{given}"')
    return spellings[key]


def _folded(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().casefold())

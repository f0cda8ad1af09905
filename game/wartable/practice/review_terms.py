"""What a ruleset tells the review. Its share is the module `practice.<ruleset>.review`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, cast

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.practice.parts import part


class Standing(NamedTuple):
    values: Sequence[float]
    """What each seat has and can hope for. Only the differences matter."""
    clear_lead: float
    """The difference that makes a side clearly ahead at this point of the game."""


class Swing(NamedTuple):
    """An event that is big enough for the graph."""

    seat: int
    casualty: bool
    """Whether the seat lost a fighter, rather than scored."""
    words: str


class Regret(NamedTuple):
    better: Option
    loss: float
    """Below 0 where the player found something better than the bot did."""


class Count(NamedTuple):
    """One line of a side's luck."""

    title: str
    got: float
    expected: float
    tries: int = 0
    """0 for an amount, such as damage."""


class Trial(NamedTuple):
    """Dice that mattered to a seat."""

    seat: int
    counts: tuple[Count, ...]
    gain: float
    """What they gave, less what they promised: 0 on average. A hit is worth 1."""
    variance: float
    chance: float
    """Of doing at least this well or, if they fell short, this badly."""
    words: str


class Share(Protocol):
    UNIT: str
    """Of a loss, as in "0.6 glory"."""
    MISTAKE: float
    """The least loss that is worth telling of: an inaccuracy."""
    JUDGED: frozenset[str]
    """The kinds of decision that `regret` can weigh."""
    OPENING: frozenset[str]
    """The kinds of decision that begin a move. Any other goes on with the one before it."""
    LUCK: Mapping[str, str]
    """The title of each `Count`, in order, and what it means."""

    def under_way(self, state: Any) -> bool:
        """Whether the set-up is over."""

    def standing(self, state: Any, content: Any) -> Standing: ...

    def swings(self, events: Sequence[Event]) -> Iterator[Swing]: ...

    def regret(self, game: Game, chosen: Option, later: Sequence[Option]) -> Regret | None:
        """Given the best play afterwards, on what the seat could know. None if it cannot tell.

        `later` is what the seat went on to choose in this phase, so that doing the same things
        in another order is no loss.
        """

    def trials(self, game: Game, chapter: int) -> Iterator[Trial]: ...


def share_of(game: Game) -> Share:
    return cast(Share, part(game.ruleset.name, "review"))


def swings_of(events: Sequence[Event], casualty: str, *scores: str) -> Iterator[Swing]:
    """Given the kinds of event that tell of a casualty and of scoring."""
    for event in events:
        if event.kind in (casualty, *scores) and event.seat is not None:
            yield Swing(event.seat, event.kind == casualty, event.title)


def trial_of(seat: int, title: str, chance: float, passes: Sequence[bool], words: str) -> Trial:
    """For dice that each succeed with the same chance."""
    tries, got = len(passes), sum(passes)
    spread = [1.0]
    for _ in passes:
        pairs = zip([*spread, 0], [0, *spread], strict=True)
        spread = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    gain = got - tries * chance
    rarity = sum(spread[got:] if gain > 0 else spread[: got + 1])
    count = Count(title, got, tries * chance, tries)
    return Trial(seat, (count,), gain, tries * chance * (1 - chance), rarity, words)

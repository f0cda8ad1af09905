"""What the judgements of the massed battles share: each option is weighed in victory points."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.verdicts import Verdict, Verdicts, best
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision

B = TypeVar("B")
"""A ruleset's battle."""
T = TypeVar("T")
VICTORY = 100.0


def among(decision: Decision, class_: type[T]) -> list[T]:
    return [each for each in decision.options if isinstance(each, class_)]


class MassedJudge(ABC, Generic[B]):
    """It rates every decision unaided: forking would find every path again."""

    scale: ClassVar[float]
    """From victory points to the search's ratings."""
    settled_at: ClassVar[tuple[str, ...]]
    """The kinds of decision at which nothing is under way."""

    def __init__(self, game: Game, seat: int, caution: float) -> None:
        self.seat, self.caution = seat, caution

    @abstractmethod
    def verdicts(self, battle: B, decision: Decision) -> Verdicts:
        """With reasons. Where any of several units could act, it may rate only the next one's."""

    @abstractmethod
    def verdict(self, battle: B, decision: Decision, option: Option) -> Verdict | None:
        """As `verdicts`, for any one legal answer, such as a player's own formation."""

    @abstractmethod
    def lead(self, battle: B) -> float:
        """How far ahead the seat's side is, in victory points."""

    def rate(self, game: Game) -> Ratings | None:
        verdicts = self.verdicts(game.battle, waiting(game))
        return {option: self.scale * each.value for option, each in verdicts.items()}

    def replies(self, game: Game) -> Sequence[Option]:
        """What it would do itself in that seat."""
        return [best(self.verdicts(game.battle, waiting(game)))]

    def settled(self, game: Game) -> bool:
        return waiting(game).kind in self.settled_at

    def value(self, game: Game) -> float:
        if result := game.result:
            return VICTORY * (2 * (self.seat in result.winners) - 1) * bool(result.winners)
        return self.scale * self.lead(game.battle)


class MassedForesight(ABC, Generic[B]):
    """It corrects the first ratings' estimates with exact forecasts, so the dice do not matter."""

    doubt, trust = 0.0, 1.0

    def __init__(self, game: Game, ratings: Ratings) -> None:
        self._battle: B = game.battle
        self._decision, self._ratings = waiting(game), ratings
        self._seen: dict[Option, float] = {}

    @abstractmethod
    def correction(self, option: Option) -> float:
        """What to add to its first rating."""

    def foresee(self, deal: Game, option: Option) -> float | None:
        """Another deal would show nothing new, so on a second it answers only for the best."""
        seen = self._seen
        if option in seen:
            return seen[option] if option == max(seen, key=seen.__getitem__) else None
        seen[option] = self._ratings[option] + self.correction(option)
        return seen[option]

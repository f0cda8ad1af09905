"""Any answer beside its alternatives, in victory points, by the standard bot's measure.

The bot rates its own few ideas, for whichever unit it would use next. A person may take the units
in any order, so here an answer is compared with the others for the same unit.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from wartable.bots.bot import waiting
from wartable.bots.massed import MassedJudge, among
from wartable.bots.search import STANDARD
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.game import Game
from wartable.engine.options import Done, Option
from wartable.practice.review_terms import Regret

J = TypeVar("J", bound=MassedJudge[Any])


class Weighing(ABC, Generic[J]):
    """Of the answers to the decision that a game waits for."""

    judge_type: type[J]

    def __init__(self, game: Game) -> None:
        self.battle, self.decision = game.battle, waiting(game)
        self.judge = self.judge_type(game, self.decision.seat, STANDARD.caution)

    @abstractmethod
    def rivals(self, chosen: Option) -> Verdicts:
        """The answers that `chosen` rules out, and perhaps itself."""

    def verdict(self, option: Option) -> Verdict | None:
        return self.judge.verdict(self.battle, self.decision, option)

    def stopping(self) -> Verdicts:
        """Ending the phase, if that is on offer."""
        return {each: Verdict(0.0) for each in among(self.decision, Done)}

    def around(self, chosen: Option) -> Verdicts:
        """It lacks `chosen` if the bot has no measure for that."""
        found = self.rivals(chosen)
        if chosen not in found and (own := self.verdict(chosen)):
            found[chosen] = own
        return found

    def regret(self, chosen: Option, forgiven: float = 0.0) -> Regret | None:
        verdicts = self.around(chosen)
        if chosen not in verdicts:
            return None
        better = max(verdicts, key=lambda each: (verdicts[each].value, each == chosen))
        return Regret(better, max(0.0, verdicts[better].value - verdicts[chosen].value - forgiven))

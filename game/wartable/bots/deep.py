"""The hard bot: it tries its likeliest options on many deals of the unseen cards and the dice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, inf
from time import monotonic
from typing import Protocol, runtime_checkable

from wartable import registry
from wartable.bots.bot import needs_no_thought, stream_for, waiting
from wartable.bots.search import SEEDS, STANDARD, Ratings, rate_options
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.options import Option

KEEN = STANDARD._replace(judge="KeenJudge")
USUAL_SECONDS = 2.0
"""With less than this, the first ratings are made with fewer forks."""


class Foresight(Protocol):
    """How a ruleset looks ahead. `wartable.bots.<ruleset>.Foresight` makes one for a decision.

    Every game that it is given is an imagined one, which it must leave as it was.
    """

    iterations: int
    """The usual budget, which fits within `USUAL_SECONDS`."""
    contenders: int
    """The most options that are tried."""
    margin: float
    """An option that is rated this much below the best is not tried."""
    doubt: float
    """How many deals the first ratings count for."""
    trust: float
    """The most that any number of deals counts for, against the first ratings, from 0 to 1."""

    @property
    def applies(self) -> bool:
        """Whether looking ahead can help with this decision."""

    def foresee(self, deal: Game, option: Option) -> float | None:
        """What would come of it, on the scale of the ratings; None if it cannot tell."""


@runtime_checkable
class Heats(Protocol):
    """A race that a ruleset runs for itself, where it is quicker to try every option at once.

    `Foresight` may make one in place of a `Foresight`.
    """

    iterations: int
    """The usual budget."""
    heat: int
    """How many iterations are best spent at a time."""

    @property
    def leader(self) -> Option: ...

    @property
    def decided(self) -> bool: ...

    def run(self, seed: int, iterations: int) -> None:
        """One heat, with that much work."""


@dataclass(frozen=True, slots=True)
class DeepBot:
    """An iteration tries one option on one deal. It stops at whichever budget runs out."""

    seed: int
    seconds: float | None = None
    iterations: int | None = None
    clock: Callable[[], float] = field(default=monotonic, compare=False)

    def choose(self, game: Game) -> Option:
        started, decision = self.clock(), waiting(game)
        if needs_no_thought(decision):
            return decision.options[0]
        stream = stream_for(self.seed, game)
        share = min(1.0, (self.seconds or USUAL_SECONDS) / USUAL_SECONDS)
        ratings = rate_options(game, KEEN._replace(forks=ceil(share * KEEN.forks)), stream)
        package = registry.part("wartable.bots", game.ruleset.name)
        foresight: Foresight | Heats = package.Foresight(game.imagine(stream.below(SEEDS)), ratings)
        if isinstance(foresight, Heats):
            self._run_heats(foresight, stream, started)
            return foresight.leader
        race = _Race(ratings, foresight)
        if len(race.running) > 1 and foresight.applies:
            self._run(race, game, foresight, stream, started)
        return race.leader

    def _run_heats(self, heats: Heats, stream: Stream, started: float) -> None:
        left = self.iterations or (inf if self.seconds else heats.iterations)
        longest = 0.0
        while left and not heats.decided:
            before, work = self.clock(), int(min(left, heats.heat))
            if self.seconds is not None and before + longest - started > self.seconds:
                return
            heats.run(stream.below(SEEDS), work)
            left, longest = left - work, max(longest, self.clock() - before)

    def _run(
        self, race: "_Race", game: Game, foresight: Foresight, stream: Stream, started: float
    ) -> None:
        most = self.iterations or (None if self.seconds else foresight.iterations)
        done, longest = 0, 0.0
        while len(race.running) > 1:
            deal = game.imagine(stream.below(SEEDS))
            results: dict[Option, float | None] = {}
            for option in race.running:
                before = self.clock()
                late = self.seconds is not None and before + longest - started > self.seconds
                if late or done == most:
                    race.record(results, whole=False)
                    return
                results[option] = foresight.foresee(deal, option)
                done, longest = done + 1, max(longest, self.clock() - before)
            race.record(results, whole=True)


class _Race:
    """Every contender is tried on the same deals, so that luck favours none."""

    def __init__(self, ratings: Ratings, foresight: Foresight) -> None:
        ranked = sorted(ratings, key=lambda each: -ratings[each])[: foresight.contenders]
        self.running = [e for e in ranked if ratings[e] >= ratings[ranked[0]] - foresight.margin]
        self._ratings, self._foresight = ratings, foresight
        self._totals = dict.fromkeys(self.running, 0.0)
        self._deals = 0

    @property
    def leader(self) -> Option:
        return max(self.running, key=self._standing)

    def _standing(self, option: Option) -> float:
        rating, deals = self._ratings[option], self._deals
        if not deals:
            return rating
        share = self._foresight.trust * deals / (deals + self._foresight.doubt)
        return rating + share * (self._totals[option] / deals - rating)

    def record(self, results: dict[Option, float | None], *, whole: bool) -> None:
        """A deal that was cut short counts only if it is the first, and then for those tried."""
        if not whole and (self._deals or len(results) < 2):
            return
        known = {option: value for option, value in results.items() if value is not None}
        if self.running[0] not in known and not self._deals:
            self.running = self.running[:1]
            return
        self.running = list(known)
        self._deals += 1
        for option, value in known.items():
            self._totals[option] += value
        # The more deals there have been, the smaller the gap that rules an option out.
        least = self._standing(self.leader) - self._foresight.margin / (1 + self._deals)
        self.running = [each for each in self.running if self._standing(each) >= least]

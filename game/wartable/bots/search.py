"""A short expectimax search on an imagined game, guided by a ruleset's judgement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf
from statistics import fmean, median_high
from typing import NamedTuple, Protocol, TypeAlias

from wartable import registry
from wartable.bots.bot import needs_no_thought, stream_for, waiting
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.record import How

Ratings: TypeAlias = Mapping[Option, float]
"""Higher is better, on a scale where a strong action is worth two or three.

Options that are left out are never taken. At a free decision, any legal answer may be rated.
"""

SEEDS = 1 << 48
_LONGEST_LINE = 40
"""Decisions in a row, after which a line is valued as it stands."""
_TIE = 1e-4
_FEW_OPTIONS = 8


class Judgement(Protocol):
    """What a ruleset knows about playing well, for one seat at one decision.

    `wartable.bots.<ruleset>.Judge(game, seat, caution)` makes one. Every game that it is given is
    an imagined one, which it must leave as it was.
    """

    def rate(self, game: Game) -> Ratings | None:
        """The seat's options, where it can weigh them unaided; None to have them searched."""

    def replies(self, game: Game) -> Sequence[Option]:
        """The answers to expect from another seat. The worst of them is assumed."""

    def settled(self, game: Game) -> bool:
        """Whether nothing is under way, so that `value` can be trusted."""

    def value(self, game: Game) -> float:
        """How well the seat stands, on the scale of its ratings."""


class Skill(NamedTuple):
    forks: int
    """About how many forks a decision may take."""
    samples: int
    """How many ways the dice are tried, where an option leads to a roll."""
    caution: float
    """How much the threats to its own side count, from 0 to 1."""
    blur: float
    """The most by which it misjudges an option."""
    judge: str = "Judge"
    """The class of the ruleset's package that it goes by."""


EASY = Skill(forks=60, samples=3, caution=0, blur=3)
STANDARD = Skill(forks=120, samples=20, caution=1, blur=0)


@dataclass(frozen=True, slots=True)
class SearchBot:
    skill: Skill
    seed: int

    def choose(self, game: Game) -> Option:
        decision, stream = waiting(game), stream_for(self.seed, game)
        if needs_no_thought(decision):
            return decision.options[0]
        ratings = rate_options(game, self.skill, stream)
        # The best of many blurred ratings would be mere luck, so long lists are blurred less.
        blur = _TIE + self.skill.blur * min(1, _FEW_OPTIONS / len(ratings))
        # It may miss the best option, but never takes one that is plainly bad.
        least = ratings.get(decision.decline) if decision.decline else None
        least = median_high(ratings.values()) if least is None else least
        answers = dict.fromkeys([*decision.options, *(ratings if decision.free else ())])
        rated = [each for each in answers if ratings.get(each, -inf) >= least]
        return max(rated, key=lambda each: ratings[each] + blur * stream.below(SEEDS) / SEEDS)


def rate_options(game: Game, skill: Skill, stream: Stream) -> Ratings:
    """What the deciding seat should make of its options, knowing only what it may know."""
    decision = waiting(game)
    imagined = game.imagine(stream.below(SEEDS))
    # Stopping at every window keeps a line from running on past the point where it is settled.
    imagined.bluff_safe = frozenset(range(len(game.sides)))
    package = registry.part("wartable.bots", game.ruleset.name)
    judge_type = getattr(package, skill.judge)
    judge: Judgement = judge_type(imagined, decision.seat, skill.caution)
    if ratings := judge.rate(imagined):
        return ratings
    search = _Search(judge, decision.seat, [stream.below(SEEDS) for _ in range(skill.samples)])
    share = skill.forks * getattr(package, "EFFORT", 1) / len(decision.options)
    return {
        option: search.expect(imagined, option, share, 0) + 2 * _TIE * (option == decision.decline)
        for option in decision.options
    }


class _Search(NamedTuple):
    judge: Judgement
    seat: int
    seeds: Sequence[int]
    """Every option is tried on the same ones, so that luck favours none. Empty within one."""

    def expect(self, game: Game, option: Option, forks: float, depth: int) -> float:
        """The mean over the ways that chance may fall after this option."""
        first = _after(game, option, game.seed if depth else self.seeds[0])
        count = min(len(self.seeds), int(forks))
        if count < 2 or chances_answered(first) == chances_answered(game):
            return self.follow(first, forks - 1, depth + 1)
        futures = [first, *(_after(game, option, seed) for seed in self.seeds[1:count])]
        within = self._replace(seeds=())
        return fmean(within.follow(future, forks / count, depth + 1) for future in futures)

    def follow(self, game: Game, forks: float, depth: int) -> float:
        """Play on to a settled position, branching only while there are forks to spend.

        `game` is used up.
        """
        decision = game.decision
        if decision is None or depth >= _LONGEST_LINE or self.judge.settled(game):
            return self.judge.value(game)
        options: Sequence[Option]
        if decision.seat != self.seat:
            options = self.judge.replies(game)
        elif (decision.free or len(decision.options) > 1) and (ratings := self.judge.rate(game)):
            options = [max(ratings, key=ratings.__getitem__)]
        elif decision.window and decision.decline:
            options = [decision.decline]
        else:
            options = decision.options
        options = options[:: ceil(len(options) / max(1, 2 * ceil(forks)))]
        if len(options) == 1 and forks < 2:
            game.choose(options[0])
            return self.follow(game, forks, depth + 1)
        values = [self.expect(game, each, forks / len(options), depth) for each in options]
        return max(values) if decision.seat == self.seat else min(values)


def _after(game: Game, option: Option, seed: int) -> Game:
    fork = game.fork(history=False)
    fork.seed = seed
    fork.choose(option)
    return fork


def chances_answered(game: Game) -> int:
    """How many requests for chance have been answered."""
    chapter = game.chapters[-1]
    return chapter.chances + sum([entry.how is How.CHANCE for entry in chapter.tail])

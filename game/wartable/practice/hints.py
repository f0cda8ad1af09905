"""The standard bot's best few moves, each with its reasons.

All thinking is done on an imagined game, so a hint knows only what the deciding seat knows.
A ruleset's `advice` module has `goes_on(steps, decision)`, which says whether a decision is part
of the same move, and `advise(line)`, which puts a move into words and marks.
It may have `is_prelude(decision)`, for one whose decline is better told with the move that follows.
Where it finds no reason, the hint gives the rule.
"""

from collections.abc import Hashable, Sequence
from math import inf
from typing import NamedTuple

from wartable.bots import STANDARD
from wartable.bots.bot import needs_no_thought, waiting
from wartable.bots.search import Ratings, chances_answered, rate_options
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Roll
from wartable.practice.hint_terms import Advice, Line, Step, gist_of_rule
from wartable.practice.marks import Mark
from wartable.practice.parts import part

_MOST_TRIED = 12
_LONGEST_MOVE = 12
_MOST_REASONS = 4


class Hint(NamedTuple):
    option: Option
    title: str
    reason: str
    marks: tuple[Mark, ...]
    rating: float
    """Higher is better, and a strong action is worth two or three. `-inf` if it was not weighed."""
    then: tuple[Option, ...] = ()
    """The rest of the move, up to the first roll."""


def hints(game: Game, count: int = 3, seed: int = 0) -> list[Hint]:
    """At most `count` moves that differ in substance, the best first.

    There are none at a roll, or once the game is over.
    """
    if game.over or waiting(game).kind == Roll.kind:
        return []
    imagined = game.imagine(seed)
    ratings, decline = _ratings(imagined, seed), waiting(game).decline
    worth_a_look = ratings.get(decline, -inf) if decline else -inf
    found: dict[Hashable, Hint] = {}
    for option in sorted(ratings, key=lambda each: -ratings[each])[: max(count, _MOST_TRIED)]:
        if len(found) >= count or ratings[option] < worth_a_look:
            break
        gist, hint = _hint(imagined, option, ratings[option], seed)
        if option == decline and (sequels := _sequels(imagined, hint, count - len(found), seed)):
            return [*found.values(), *sequels]
        found.setdefault(gist, hint)
    return list(found.values())


def _sequels(imagined: Game, declining: Hint, count: int, seed: int) -> list[Hint]:
    is_prelude = getattr(part(imagined.ruleset.name, "advice"), "is_prelude", None)
    if not (is_prelude and is_prelude(waiting(imagined))):
        return []
    after = imagined.fork(history=False)
    after.choose(declining.option)
    if not after.decision or after.decision.seat != waiting(imagined).seat:
        return []
    found = hints(after, count, seed)
    return [
        each._replace(
            option=declining.option,
            title=f"{declining.title}. {each.title}",
            rating=declining.rating + each.rating - found[0].rating,
            then=(each.option, *each.then),
        )
        for each in found
    ]


def explain(game: Game, option: Option) -> Hint:
    """Any legal answer, carried on as well as it can be. Raises IllegalChoice."""
    option, imagined = game.legal(option), game.imagine(0)
    return _hint(imagined, option, _ratings(imagined, 0).get(option, -inf), 0)[1]


def describe(game: Game, way: Sequence[Option]) -> Advice:
    """These answers in a row, as far as a roll or another seat. Raises IllegalChoice."""
    game, steps = game.imagine(0), []
    seat, chances = waiting(game).seat, chances_answered(game)
    for option in way:
        steps.append(Step(game, waiting(game), game.legal(option)))
        game = game.fork(history=False)
        game.choose(option)
        if chances_answered(game) != chances or not game.decision or game.decision.seat != seat:
            break
    advice: Advice = part(game.ruleset.name, "advice").advise(Line(steps, None))
    return advice


def _ratings(game: Game, seed: int) -> Ratings:
    decision = waiting(game)
    if needs_no_thought(decision):
        return {decision.options[0]: 0.0}
    return rate_options(game, STANDARD, Stream(seed))


def _hint(imagined: Game, option: Option, rating: float, seed: int) -> tuple[Hashable, Hint]:
    option = imagined.legal(option)
    then: tuple[Option, ...] = ()
    if waiting(imagined).kind == Roll.kind:
        advice = Advice(str(option), ["Only rolled dice show how a move would really fare."])
    else:
        line = _follow(imagined, option, seed)
        advice = part(imagined.ruleset.name, "advice").advise(line)
        then = tuple(step.option for step in line.steps[1:])
    reason = " ".join(advice.reasons[:_MOST_REASONS]) or gist_of_rule(waiting(imagined).rule)
    hint = Hint(option, advice.title, reason, tuple(advice.marks), rating, then)
    return advice.gist or advice.title, hint


def _follow(game: Game, option: Option, seed: int) -> Line:
    goes_on = part(game.ruleset.name, "advice").goes_on
    seat, chances = waiting(game).seat, chances_answered(game)
    steps: list[Step] = []
    while True:
        steps.append(Step(game, waiting(game), option))
        game = game.fork(history=False)
        game.choose(option)
        while (asked := game.decision) and asked.decline and asked.window:
            if not goes_on(steps, asked):
                break
            game.choose(asked.decline)
        if chances_answered(game) != chances:
            return Line(steps, None)
        if not (asked and asked.seat == seat and goes_on(steps, asked)) or steps[_LONGEST_MOVE:]:
            return Line(steps, game)
        ratings = _ratings(game, seed)
        option = game.legal(max(ratings, key=ratings.__getitem__))

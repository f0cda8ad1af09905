"""One game of a massed battle between bots, timed, and checked after every decision."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from time import process_time
from typing import Any

from wartable.bots import Bot
from wartable.bots.simulate import MOST_DECISIONS
from wartable.engine.game import Game


def play_checked(
    game: Game, bots: Sequence[Bot], timed: Callable[[Any], object], check: Callable[[Any], None]
) -> tuple[list[list[float]], str]:
    """By team, its CPU time in each round; and what went wrong, if anything did.

    `timed` says of a state whether its decision counts. `check` is given the battle.
    """
    teams = [each.team for each in game.sides]
    seconds, failure = {team: defaultdict(float) for team in teams}, ""
    try:
        for _ in range(MOST_DECISIONS):
            if not (decision := game.decision):
                break
            start = process_time()
            answer = bots[decision.seat].choose(game)
            if timed(game.state):
                seconds[teams[decision.seat]][game.state.round] += process_time() - start
            game.choose(answer)
            check(game.battle)
        assert game.over, "it stalls"
        for chapter in game.chapters[::20]:
            game.ruleset.check(chapter.checkpoint, game.content)
    except Exception as error:
        failure = repr(error)
    return [[round(each, 3) for each in own.values()] for own in seconds.values()], failure

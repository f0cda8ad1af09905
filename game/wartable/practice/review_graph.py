"""Who was ahead, from a game's stored checkpoints. No rule is run again."""

from collections.abc import Sequence
from math import tanh
from statistics import fmean
from typing import NamedTuple

from wartable.engine.game import Game
from wartable.engine.ruleset import Result, Side
from wartable.practice.review_terms import Standing, Swing, share_of

UNDECIDED = 0.95
"""The greatest lead in a game that is not over."""
_LEVEL, _CLEAR, _FAR = 0.1, 0.4, 0.75


class Moment(NamedTuple):
    """The start of a chapter in which something happened, or the end of the game."""

    chapter: int
    stage: str
    leads: tuple[float, ...] = ()
    """For each of `teams`, from −1 (lost) to 1 (won). It is not a chance of winning."""
    swings: tuple[Swing, ...] = ()
    """What has happened since the moment before."""


def teams(sides: Sequence[Side]) -> list[tuple[int, ...]]:
    """The seats of each."""
    numbers = dict.fromkeys([side.team for side in sides])
    return [tuple(seat for seat, side in enumerate(sides) if side.team == n) for n in numbers]


def moments(game: Game) -> tuple[Moment, ...]:
    """From the end of the set-up. This is quick, as it leaves out the leads."""
    share, chapters = share_of(game), game.chapters
    found: list[Moment] = []
    swings: tuple[Swing, ...] = ()
    for number, (state, _, _, events) in enumerate(chapters):
        if number == len(chapters) - 1 or (events and share.under_way(state)):
            found.append(Moment(number, game.ruleset.stage(state), swings=swings))
            swings = tuple(share.swings(events))
    return tuple(found)


def weighed(game: Game, moment: Moment) -> Moment:
    state, groups = game.chapters[moment.chapter].checkpoint, teams(game.sides)
    share = share_of(game)
    if state.result:
        leads = [_final_lead(state.result, group[0]) for group in groups]
    elif share.under_way(state):
        leads = leads_of(share.standing(state, game.content), groups)
    else:
        leads = [0.0] * len(groups)
    return moment._replace(leads=tuple(leads))


def _final_lead(result: Result, seat: int) -> float:
    if result.winners:
        return 1.0 if seat in result.winners else -1.0
    return -1.0 if result.drawn and seat not in result.drawn else 0.0


def leads_of(standing: Standing, groups: Sequence[Sequence[int]]) -> list[float]:
    """Each team against its strongest rival."""
    values = [fmean(standing.values[seat] for seat in group) for group in groups]
    margins = [
        value - max(values[:place] + values[place + 1 :], default=value)
        for place, value in enumerate(values)
    ]
    return [UNDECIDED * tanh(margin / standing.clear_lead / 2) for margin in margins]


def lead_in_words(moment: Moment, sides: Sequence[Side]) -> str:
    lead, group = max(zip(moment.leads, teams(sides), strict=True))
    names = " and ".join(sides[seat].name for seat in group)
    if lead < _LEVEL:
        return "Nobody ahead"
    if lead > UNDECIDED:
        return f"{names} win"
    return f"{names} {'a little' if lead < _CLEAR else 'clearly' if lead < _FAR else 'far'} ahead"

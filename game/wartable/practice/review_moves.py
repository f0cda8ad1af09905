"""A move that was played, and the better one, as the hints would put them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from wartable.bots.bot import waiting
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.record import CHANCES
from wartable.errors import IllegalChoice
from wartable.practice.hint_terms import Advice, Line, Step
from wartable.practice.hints import Hint, explain, hints
from wartable.practice.marks import Mark, Spot
from wartable.practice.parts import part
from wartable.practice.review_terms import share_of

_MOST_PARTS = 3
_MOST_REASONS = 3


class Told(NamedTuple):
    words: str
    reason: str
    marks: tuple[Mark, ...]


def played(answers: Sequence[tuple[Game, Option]]) -> Told:
    """Each answer comes with the game as it stood before it.

    `explain` would carry the first of them on as the bot does, so this asks for the advice itself.
    """
    advice = part(answers[0][0].ruleset.name, "advice")
    parts: list[list[Step]] = []
    for game, option in answers:
        step = Step(game, waiting(game), option)
        if not (parts and advice.goes_on(parts[-1], step.decision)):
            parts.append([])
        parts[-1].append(step)
    said: list[Advice] = [advice.advise(Line(steps, None)) for steps in parts]
    told = [Told(e.title, " ".join(e.reasons[:_MOST_REASONS]), (*e.marks,)) for e in said]
    return _joined(told, [option for _, option in answers])


def better(game: Game, option: Option) -> Told:
    """With the rest of the move as the bot would make it, blind to the real dice and hands."""
    share, seat = share_of(game), waiting(game).seat
    found, now = [explain(game, option)], game.imagine(0)
    while len(found) < _MOST_PARTS and _carry_out(now, found[-1]):
        decision = now.decision
        if not decision or decision.seat != seat:
            break
        if decision.kind not in share.JUDGED - share.OPENING:
            break
        found += hints(now, 1)
    told = [Told(each.title, each.reason, each.marks) for each in found]
    return _joined(told, [answer for each in found for answer in (each.option, *each.then)])


def _carry_out(game: Game, hint: Hint) -> bool:
    """Whether it stayed within the phase, with nothing left to chance."""
    was = game.chapters[-1]
    try:
        for option in (hint.option, *hint.then):
            game.choose(option)
    except IllegalChoice:  # Somebody may react in between.
        return False
    now = game.chapters[-1]
    since = now.tail[len(was.tail) :]
    return now.checkpoint is was.checkpoint and not any(each.how in CHANCES for each in since)


def _joined(parts: Sequence[Told], answers: Sequence[Option]) -> Told:
    """The last part gives the reason, as it is what the others lead to.

    The table stands as it did before the first, so an arrow starts where its piece has got to.
    """
    destinations = [getattr(each, "to", None) for each in answers]
    marks: list[Mark] = []
    moved: dict[Spot, Spot] = {}
    for each in parts:
        for mark in each.marks:
            piece, *rest = mark.spots
            marks.append(mark._replace(spots=(moved.get(piece, piece), *rest)))
            if rest and not mark.strikes and rest[-1] in destinations:
                moved[piece] = rest[-1]
    runs = [(words, len([*run])) for words, run in groupby(each.words for each in parts)]
    said = ". ".join(words + f" ×{count}" * (count > 1) for words, count in runs)
    return Told(said, parts[-1].reason, tuple(marks))

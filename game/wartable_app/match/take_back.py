"""How far an undo goes, and who must agree to it."""

from collections.abc import Collection
from typing import NamedTuple

from wartable.engine.game import Game
from wartable.engine.record import ASKED_ROLLS, Chapter, How, seat_to_roll
from wartable.engine.undo import Undo, find_undo
from wartable_app.match.arrangement import Arrangement
from wartable_app.match.positions import Position

NOTHING = "There is nothing to undo."
BOT_REFUSES = (
    "Dice have been rolled or a secret seen since your last choice. "
    "The computer agrees to undo that only in a practice game."
)


class TakeBack(NamedTuple):
    seat: int = 0
    to: Position = (0, 0)
    informed: bool = False
    """Whether it goes back beyond a roll or a reveal."""
    ask: tuple[int, ...] = ()
    """The people who must agree."""
    refusal: str = ""
    """Why it cannot be done, or "" if it can."""


def take_back(
    game: Game, arrangement: Arrangement, seat: int | None, automatic: Collection[Position]
) -> TakeBack:
    """Back to the last choice that `seat`, or else any person, made by hand.

    While dice are picked, a roll of anybody's that came later is gone back to first.
    """
    chapters = _without(game, automatic)
    seats = arrangement.people if seat is None else (seat,)
    found = [(undo, each) for each in seats if (undo := find_undo(chapters, each))]
    if game.picks_dice and (roll := _last_roll(chapters)):
        found.append(roll)
    if not found:
        return TakeBack(refusal=NOTHING)
    undo, seat = max(found, key=lambda pair: pair[0][:2])
    back = TakeBack(seat, (undo.chapter, undo.entry), undo.informed)
    if arrangement.practice or arrangement.scorekeeper:
        return back
    others = tuple(each for each in arrangement.people if each != seat)
    if not undo.informed:
        return back._replace(ask=tuple(each for each in others if each in undo.overrules))
    out = set(game.conceded) - undo.overrules
    others = tuple(each for each in others if each not in out)
    teams = [side.team for side in game.sides]
    if any(each.bot and teams[n] != teams[seat] for n, each in enumerate(arrangement.seats)):
        return back._replace(refusal=BOT_REFUSES)
    return back._replace(ask=others)


def _last_roll(chapters: list[Chapter]) -> tuple[Undo, int] | None:
    """The latest that was asked, and the seat that it was asked of."""
    for number in reversed(range(len(chapters))):
        tail = chapters[number].tail
        for index in reversed(range(len(tail))):
            if tail[index].how in ASKED_ROLLS:
                seat = seat_to_roll(tail[index].seat, tail[:index])
                return Undo(number, index, True, frozenset()), seat
    return None


def _without(game: Game, automatic: Collection[Position]) -> list[Chapter]:
    """The record, with the answers that were given for a player counted as forced."""
    chapters = list(game.chapters)
    for number, index in automatic:
        tail = list(chapters[number].tail)
        tail[index] = tail[index]._replace(how=How.FORCED)
        chapters[number] = chapters[number]._replace(tail=tuple(tail))
    return chapters

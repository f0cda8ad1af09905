"""The review of a game: who was ahead, each side's luck, and the moves that cost most."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wartable.engine.game import Game
from wartable.practice.review_costs import Diverged, Grade, Mistake, Move, is_choice, mistake, moves
from wartable.practice.review_graph import Moment, moments, weighed
from wartable.practice.review_luck import Luck, luck
from wartable.practice.review_terms import share_of

MOST_MISTAKES = 3
"""For each seat."""
_GRAPH_SHARE = 0.15
"""About how much of the work the graph is."""
_MOMENTS_AT_A_TIME = 16


class Review(NamedTuple):
    """As far as it has come."""

    moments: tuple[Moment, ...]
    luck: tuple[Luck, ...] = ()
    """For each seat."""
    mistakes: tuple[Mistake, ...] = ()
    """The costliest first."""
    grades: tuple[tuple[int, Grade], ...] = ()
    """Of every move that was weighed, with its seat."""
    judged: int = 0
    """How many of the moments have had their decisions weighed."""
    skipped: int = 0
    """How many of those had to be left out, because the rules have since been corrected."""

    @property
    def drawn(self) -> int:
        """How many of the moments have their leads."""
        return sum(bool(each.leads) for each in self.moments)

    @property
    def finished(self) -> bool:
        return self.judged == len(self.moments)

    @property
    def progress(self) -> float:
        return (_GRAPH_SHARE * self.drawn + (1 - _GRAPH_SHARE) * self.judged) / len(self.moments)

    def moment_of(self, chapter: int) -> int:
        """The moment at which the table stood as it did at the start of this chapter."""
        later = (n for n, each in enumerate(self.moments) if each.chapter >= chapter)
        return next(later, len(self.moments) - 1)


def outline(game: Game) -> Review:
    """The moments alone, which take no time."""
    return Review(moments(game))


def review(
    game: Game, so_far: Review | None = None, report: Callable[[Review], object] | None = None
) -> Review:
    """The same game always gets the same review. Any that was reported can be carried on."""
    found, game = so_far or outline(game), game.fork()
    game.picks_dice = False
    while not found.finished:
        found = _advance(game, found)
        if report:
            report(found)
    return found


def _advance(game: Game, found: Review) -> Review:
    """A little more of an unfinished review: the graph first, then luck, then the decisions."""
    start, points = found.drawn, list(found.moments)
    if start < len(points):
        end = start + _MOMENTS_AT_A_TIME
        points[start:end] = [weighed(game, each) for each in points[start:end]]
        return found._replace(moments=tuple(points))
    return _judge_next(game, found) if found.luck else found._replace(luck=luck(game))


def _judge_next(game: Game, found: Review) -> Review:
    """A moment's chapter, and the quiet ones that lead to it, as where both players pass."""
    share, last = share_of(game), found.moments[found.judged].chapter
    first = found.moments[found.judged - 1].chapter + 1 if found.judged else 0
    mistakes, grades, skipped = found.mistakes, found.grades, found.skipped
    for chapter in range(first, last + 1):
        if not share.under_way(game.chapters[chapter].checkpoint):
            continue
        try:
            for move in moves(game, chapter):
                grades += ((move.seat, move.grade),)
                if move.grade is not Grade.SOUND:
                    mistakes = _with(mistakes, move)
        except Diverged:
            skipped += 1
    return found._replace(
        mistakes=mistakes, grades=grades, judged=found.judged + 1, skipped=skipped
    )


def _with(mistakes: Sequence[Mistake], move: Move) -> tuple[Mistake, ...]:
    """A chance that was missed again and again, such as a card left unplayed, counts once."""
    own = [each for each in mistakes if each.seat == move.seat]
    if len(own) == MOST_MISTAKES and move.loss <= own[-1].loss:
        return tuple(mistakes)
    kinds: dict[tuple[str, str], Mistake] = {}
    for each in sorted([*own, mistake(move)], key=_saving):
        kinds.setdefault((each.played.words, each.better.words), each)
    others = [each for each in mistakes if each.seat != move.seat]
    return tuple(sorted([*others, *[*kinds.values()][:MOST_MISTAKES]], key=_saving))


def _saving(mistake: Mistake) -> float:
    return -mistake.loss


def retry(game: Game, chapter: int, entry: int, seed: int) -> Game | None:
    """A separate game from just before that entry, whose dice fall afresh.

    A game that asked for its rolls still does. After the last decision, it is from just before
    that. None if there was nothing to decide.
    """
    choices = [
        (number, place)
        for number, each in enumerate(game.chapters)
        for place, made in enumerate(each.tail)
        if is_choice(made)
    ]
    twin = game.fork()
    twin.seed = seed
    for start in [(chapter, entry), *choices[-1:], (0, 0)]:
        if not (again := twin.wound_back(*start)).over:
            return again
    return None

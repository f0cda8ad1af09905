"""Plays a meeting's battle with a bot in each seat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable import bots
from wartable.campaign.books import Books, Meeting
from wartable.campaign.content import Lists
from wartable.campaign.fighting.line_up import begin_battle
from wartable.engine.game import Game
from wartable.underhive.state import SEATS, Place, Posture

ROUNDS = 20
"""The limit that bots agree on. Most battles take under ten."""
STAND_IN = "standard"
"""The bot that fights for a person's gang."""

_MOST_DECISIONS = 10_000


class Progress(NamedTuple):
    """The pairs are by seat."""

    round: int
    rounds: int
    standing: tuple[int, ...]
    crews: tuple[int, ...]
    points: tuple[int, ...]
    over: bool = False

    @property
    def share(self) -> float:
        """A guess at how much is done, from 0 to 1."""
        losses = [1 - up / crew for up, crew in zip(self.standing, self.crews, strict=True) if crew]
        return 1.0 if self.over else min(0.95, max([self.round / self.rounds, *losses]))


def begin(lists: Lists, books: Books, meeting: Meeting, seed: int) -> Game:
    return begin_battle(lists, books, meeting, seed, rounds=ROUNDS)


def players(books: Books, meeting: Meeting, game: Game) -> list[bots.Bot]:
    names = [books.gangs[each].bot or STAND_IN for each in meeting.gangs]
    return [bots.make(name, game.seed + 1 + seat) for seat, name in enumerate(names)]


def play_on(game: Game, seated: Sequence[bots.Bot], *, strict: bool = False) -> Iterator[Progress]:
    """To the end, pausing after each decision.

    A bot that fails has a legal move made for it, and if the battle will not end then the side
    that is behind concedes. With `strict`, both are errors instead.
    """
    last_round = game.state.last_round or game.state.round + ROUNDS
    for _ in range(_MOST_DECISIONS):
        if (decision := game.decision) is None or game.state.round > last_round:
            break
        try:
            option = game.legal(seated[decision.seat].choose(game))
        except Exception as error:
            if strict:
                raise
            fault = f"failed ({type(error).__name__})"
            game.remark(f"The computer {fault}, so a legal move was made for it", decision.seat)
            option = decision.decline or decision.options[0]
        game.choose(option)
        yield progress(game, last_round)
    if not game.over:
        if strict:
            raise RuntimeError(f"The battle has stalled in round {game.state.round}.")
        now = progress(game, last_round)
        game.remark("The battle has gone on too long, so the gang that is behind withdraws")
        game.concede(min(SEATS, key=lambda seat: (now.points[seat], now.standing[seat])))
        yield progress(game, last_round)


def progress(game: Game, rounds: int) -> Progress:
    state = game.state
    crews = [
        [each for each in state.fighters if each.seat == seat and each.place is not Place.HOME]
        for seat in SEATS
    ]
    standing = tuple(
        sum(
            each.place not in (Place.OUT, Place.FLED) and each.posture is not Posture.INJURED
            for each in crew
        )
        for crew in crews
    )
    points = tuple(side.score for side in game.sides)
    return Progress(state.round, rounds, standing, tuple(map(len, crews)), points, game.over)

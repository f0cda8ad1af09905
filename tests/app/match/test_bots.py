"""Bots' turns: stale answers are dropped, and a failure costs one move."""

import pytest

from tests.app.match.seating import asked, play_bots, seated, toy_match
from tests.engine.toy import REST, THROW, Cancel, toy_game
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.match.bot_turn import TIME_LIMIT, BotTurn
from wartable_app.match.match import Match


class Doing:
    def __init__(self, choose):
        self.choose = choose


def against(choose):
    game = seated(toy_game(teams=(0, 1), chance=[1, 2, 6]), bots=(0,))
    return Match(game, make_bot=lambda name, seed: Doing(choose))


@pytest.mark.parametrize(
    ("choose", "remark"),
    [
        (lambda game: 1 / 0, "failed (ZeroDivisionError)"),
        (lambda game: Cancel(3), "chose an illegal move"),
        (lambda game: None, "chose an illegal move"),
    ],
)
def test_a_failing_bot_is_replaced_by_a_legal_move_and_logged(choose, remark):
    match = against(choose)
    play_bots(match)
    assert asked(match) == (1, "turn")
    (logged,) = [event for event in match.view().log if event.kind == "remark"]
    assert remark in logged.title
    assert logged.seat == 0


def test_a_bot_that_overruns_is_not_waited_for():
    game, now = toy_game(), [0.0]
    turn = BotTurn(game, Doing(lambda game: REST), clock=lambda: now[0])
    assert not turn.ready
    now[0] = TIME_LIMIT + 1
    assert turn.ready
    assert turn.verdict(game) == (THROW, "took too long")


def test_a_bot_cannot_touch_the_real_game():
    def meddle(game):
        game.choose(THROW)
        return REST

    match = against(meddle)
    play_bots(match)
    assert match.game.state.scores == [0, 0]


def test_an_answer_from_before_an_undo_is_dropped():
    match = toy_match(teams=(0, 1), chance=[1, 2], bots=(1,))
    match.choose(REST)
    stale = match.start_bot()
    match.undo()
    match.choose(REST)
    stale.think()
    assert not match.finish_bot()
    assert match.start_bot() is not stale


def test_bots_alone_play_to_the_end_and_an_unknown_bot_is_stood_in_for():
    game = toy_game(teams=(0, 1, 0))
    Arrangement(
        (Seat("A", "random"), Seat("B", "from-a-later-release"), Seat("C", "random"))
    ).keep_in(game)
    match = Match(game, make_bot=lambda name, seed: Doing(lambda game: game.decision.options[0]))
    play_bots(match)
    assert game.over
    assert "remark" not in [event.kind for event in game.view().log]

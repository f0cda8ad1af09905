"""A game that began from a position, from its result to its replay, review and rematch."""

from types import SimpleNamespace
from unittest import mock

import pytest

import wartable
from tests.app.practice.test_sandbox_screen import window
from wartable.engine.ruleset import Result
from wartable.practice.sandbox import Sandbox
from wartable.registry import RULESETS
from wartable_app.practice.guide import open_guide
from wartable_app.practice.review.screen import ReviewScreen
from wartable_app.practice.sandbox.playing import Terms
from wartable_app.screens import launch
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.result import ResultScreen, grounds
from wartable_app.tables.kit import kit_for

SCORE = 4


def late_and_level(ruleset):
    """Two fighters are left in a late round, and the scores are level."""
    sandbox = Sandbox.at(wartable.new_game(ruleset, 3), ())
    sandbox.seed = 1

    def fields(about):
        return {each.key: each for group in sandbox.fields(about) for each in group.fields}

    for piece in sandbox.fighters[1:-1]:
        if piece in sandbox.fighters:
            sandbox.take(sandbox.removing(piece))
    sandbox.take(sandbox.setting(None, "round", min(8, fields(None)["round"].high)))
    for seat in range(len(sandbox.view().sides)):
        for key in fields(seat).keys() & {"points", "spent"}:
            sandbox.take(sandbox.setting(seat, key, SCORE))
    return sandbox


def at_once(work, arguments, done, **_):
    done(work(*arguments))
    return SimpleNamespace(cancel=lambda: None)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_position_is_played_to_its_result_replay_review_and_rematch(ruleset):
    game, bot = late_and_level(ruleset).play(from_decision=False), wartable.bot("random", 1)
    Terms(picks_dice=False).arrangement(len(game.sides)).keep_in(game)
    game.choose(bot.choose(game))
    conceded(game)
    for seat, side in enumerate(game.sides):
        lines = kit_for(ruleset).score_lines(game.view(seat), seat)
        assert sum(each.points for each in lines) == side.score >= SCORE

    with window() as ui, ui.unseen(), mock.patch.object(ui.app, "in_process", at_once):
        launch.sit_down(ui.app, game)
        ui.wait(1.5)
        assert isinstance(ui.screen, ResultScreen)
        for button, kind in (("Replay", ReplayScreen), ("Review", ReviewScreen)):
            ui.click(button)
            assert isinstance(ui.screen, kind)
            ui.press("Home")
            assert ui.screen.view.sides[0].score == SCORE
            ui.press("End")
            assert ui.screen.view.result == game.result
            assert kind is ReplayScreen or ui.screen.review.finished
            ui.press("Esc")
        ui.click("Rematch")
        again = ui.screen.game
        assert (again.over, again.sides[0].score) == (False, SCORE)


def conceded(game):
    while not game.over:
        game.concede(len(game.conceded))
    return game


def test_a_rematch_of_a_guided_game_is_the_same_fight_against_the_tutors():
    with window() as ui, ui.unseen():
        open_guide(ui.app, "arena")
        guided = ui.screen.game
        sides = guided.sides
        conceded(guided)
        ui.screen.show_result()
        ui.step()
        ui.click("Rematch")
        assert (ui.screen.game.sides, ui.screen.game.over) == (sides, False)
        assert [each.bot for each in ui.screen.arrangement.seats] == [None, "easy", "easy"]


def test_a_rematch_keeps_the_number_of_seats_of_a_game_made_by_the_library():
    game = conceded(wartable.new_game("arena", 1, fighters=["severin", "garrek", "ailenn"]))
    with window() as ui, ui.unseen():
        launch.rematch(ui.app, game)
        assert len(ui.screen.game.sides) == 3


@pytest.mark.parametrize(
    ("headline", "reason", "shown"),
    [
        ("Ash Widows win", "Ash Widows win by 6 points to 1.", "By 6 points to 1."),
        ("Ash Widows win", "Ash Widows win: the target still stands.", "The target still stands."),
        ("Raiders win", "Raiders won by 4 victory points to 2.", "By 4 victory points to 2."),
        ("Victory for Team 1", "Team 1 won by 14VP to 10.", "By 14VP to 10."),
        ("A draw", "A draw, with 4 points each.", "With 4 points each."),
        ("Ash Widows win", "Slag Kings concede.", "Slag Kings concede."),
        ("A draw", "A drawn battle.", "A drawn battle."),
    ],
)
def test_the_reason_does_not_repeat_the_headline(headline, reason, shown):
    assert grounds(headline, Result((), reason, "")) == shown

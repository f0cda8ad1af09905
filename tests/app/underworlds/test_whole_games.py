"""Whole games through the real screens, with posted mouse and key events."""

from tests.app.underworlds.clicker import Clicker, arranged, sit_down
from wartable_app.screens.result import ResultScreen
from wartable_app.tables.underworlds import KIT


def assert_score_lines_add_up(game):
    view = game.view(0)
    for seat, side in enumerate(view.sides):
        assert sum(line.points for line in KIT.score_lines(view, seat)) == side.score


def test_a_game_against_a_bot_reaches_the_result():
    game = arranged("random").start("underworlds", 3)
    with sit_down(game, (1280, 680)) as ui:
        clicker = Clicker(ui, seed=1)
        clicker.play_to_the_end()
        assert isinstance(ui.screen, ResultScreen)
    assert clicker.answered["activation"] == 3 * 4
    assert_score_lines_add_up(game)


def test_a_game_for_three_reaches_the_result():
    warbands = ["sepulchral-guard", "eyes-of-the-nine", "hrothgorns-mantrappers"]
    game = arranged("random", warbands=warbands).start("underworlds", 3)
    with sit_down(game, (1280, 680)) as ui:
        clicker = Clicker(ui, seed=1)
        clicker.play_to_the_end()
        assert isinstance(ui.screen, ResultScreen)
        assert ui.audit() == []
    assert clicker.answered["activation"] == 3 * 4
    assert_score_lines_add_up(game)


def test_a_hot_seat_game_with_the_full_set_up_reaches_the_result():
    game = arranged(setup="full").start("underworlds", 5)
    with sit_down(game, (1280, 680)) as ui:
        clicker = Clicker(ui, seed=2)
        while clicker.wait() and clicker.answered["activation"] < 2:
            clicker.answer(clicker.fancy())
        with ui.unseen():
            clicker.play_to_the_end()
        assert isinstance(ui.screen, ResultScreen)
    answered = clicker.answered
    assert (answered["board"], answered["join"], answered["feature"]) == (2, 1, 5)
    assert (answered["do-over"], answered["deploy"], answered["activation"]) == (2, 8, 2 * 3 * 4)

"""Whole games with key events only."""

from tests.app.arena.seated import arranged as arranged_arena
from tests.app.underworlds.clicker import arranged, sit_down
from tests.app.underworlds.typist import Typist
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.result import ResultScreen


def played(game, seed=1, then=lambda ui: None):
    with sit_down(game, (1280, 680)) as ui, ui.unseen():
        typist = Typist(ui, seed)
        typist.play_to_the_end()
        assert isinstance(ui.screen, ResultScreen)
        then(ui)
    return typist


def test_a_quick_game_against_a_bot_and_its_replay():
    def replay(ui):
        assert ui.audit_keys() == []
        ui.reach("Replay")
        ui.press("Enter", "Right", "End")
        assert isinstance(ui.screen, ReplayScreen)
        assert ui.screen.view.state.round == 3

    typist = played(arranged("random").start("underworlds", 3), then=replay)
    assert typist.answered["activation"] == 3 * 4


def test_a_hot_seat_game_with_the_books_set_up():
    answered = played(arranged(setup="full").start("underworlds", 5), seed=2).answered
    assert (answered["board"], answered["join"], answered["feature"]) == (2, 1, 5)
    assert (answered["do-over"], answered["deploy"], answered["activation"]) == (2, 8, 2 * 3 * 4)


def test_three_people_lay_their_boards_and_play_a_round():
    game = arranged(warbands=["steelhearts-champions"] * 3, setup="full").start("underworlds", 1)
    with sit_down(game, (1280, 680)) as ui, ui.unseen():
        typist = Typist(ui)
        while typist.wait() and typist.answered["activation"] < 3:
            typist.answer(typist.fancy())
    assert (typist.answered["board"], typist.answered["lay-board"]) == (3, 2)


def test_an_arena_game():
    game = arranged_arena(3, people=1, fighters=["garrek"] * 3, setup="full").start("arena", 1)
    answered = played(game).answered
    assert (answered["place-fighter"], answered["activation"]) == (1, 9)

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


def begun(game, activations):
    with sit_down(game, (1280, 680)) as ui, ui.unseen():
        typist = Typist(ui)
        while typist.answered["activation"] < activations:
            assert typist.wait()
            typist.answer(typist.fancy())
    return typist.answered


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
    answered = played(
        arranged(warbands=["steelhearts-champions"] * 2, setup="full").start("underworlds", 5),
        seed=2,
    ).answered
    assert (answered["board"], answered["join"], answered["feature"]) == (2, 1, 5)
    assert (answered["do-over"], answered["deploy"], answered["activation"]) == (2, 6, 2 * 3 * 4)


def test_three_people_lay_their_boards_and_take_a_turn_each():
    game = arranged(warbands=["steelhearts-champions"] * 3, setup="full").start("underworlds", 1)
    answered = begun(game, activations=3)
    assert (answered["board"], answered["lay-board"], answered["deploy"]) == (3, 2, 9)


def test_an_arena_fighter_is_placed_and_takes_its_turns():
    game = arranged_arena(3, people=1, fighters=["garrek"] * 3, setup="full").start("arena", 1)
    assert begun(game, activations=2)["place-fighter"] == 1

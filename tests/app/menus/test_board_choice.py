import pytest

import wartable
from tests.app.driver import Driver
from tests.app.menus.visiting import FRIENDS, game_of, menu
from wartable.underworlds.options import Join, PickBoard
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens import launch
from wartable_app.tables.underworlds.board_choice import board_choice
from wartable_app.tables.underworlds.thumbnail import thumbnail
from wartable_app.widgets import RuleLink, Screen, Stack


def showing(*boards):
    """The board area of the smallest window, once these boards are chosen; and the answers."""
    game, answers = wartable.new_game("underworlds", 1, setup="full"), []
    game.choose(game.decision.options[0])
    for board in boards:
        game.choose(PickBoard(board))

    class Area(Screen):
        def build(self):
            view = game.view(game.decision.seat)
            choice = board_choice(self.app, view, lambda option: answers.append(game.legal(option)))
            return Stack(Stack(choice, width=950, height=537, anchor="centre"))

    return Driver(Area, size=(1280, 680)), answers


def test_a_board_is_looked_at_and_then_chosen_knowing_the_opponents():
    driver, answers = showing("wyrmgrave")
    with driver as ui:
        assert ui.sees("chose Wyrmgrave")
        ui.click("Molten Shardpit")
        assert ui.sees("1 blocked")
        assert ui.sees("3 lethal")
        assert not ui.sees("Approximate")
        ui.click("Ambertrap Nest")
        assert ui.sees("Approximate")
        assert answers == []
        assert ui.audit_every_size() == []
        ui.press("Enter")
        assert answers == [PickBoard("ambertrap-nest")]


@pytest.mark.parametrize(
    ("keys", "join", "completed"),
    [
        ((), Join("long"), 7),
        (("Q", "Up", "Up"), Join("long", 2, (True, False)), 5),
        (("W", "Down", "Q", "Q"), Join("long", -1, (False, True)), 6),
        (("Up", "W", "J"), Join("short", 0, (False, True)), 2),
    ],
)
def test_boards_turn_slide_and_meet_at_either_edge(keys, join, completed):
    driver, answers = showing("wyrmgrave", "living-rock")
    with driver as ui:
        ui.press(*keys)
        assert ui.sees(f"{completed} completed hexes")
        assert ui.audit() == []
        ui.click("Join the boards")
        assert answers == [join]


def test_a_slide_stops_at_three_completed_hexes_and_says_why():
    driver, answers = showing("wyrmgrave", "living-rock")
    with driver as ui:
        assert ui.audit_every_size() == []
        ui.press(*["Up"] * 5)
        toast = list(ui.app.toasts.walk())
        assert any("at least 3 hexes" in widget.wording for widget in toast)
        links = {widget.rule for widget in toast if isinstance(widget, RuleLink)}
        assert links == {"underworlds.setup.board-join"}
        ui.press("Enter")
        assert answers == [Join("long", 4)]


def test_the_keys_work_at_the_real_table():
    full = Arrangement(FRIENDS.seats, open_hands=True, keywords={"setup": "full"})
    with menu() as ui:
        launch.start_game(ui.app, "underworlds", full, 1)
        game = ui.screen.game
        ui.wait(0.3)
        ui.screen.choose(game.decision.options[0])
        for keys in (["Enter"], ["Enter"], ["Q", "Up", "Enter"]):
            ui.wait(0.3)
            assert ui.audit() == []
            ui.press(*keys)
        assert [(each.turned, each.corner.col) for each in game.state.placements] == [
            (True, 0),
            (False, 1),
        ]


@pytest.mark.parametrize("size", [(1, 1), (128, 74), (384, 221), (300, 600)])
def test_a_thumbnail_has_the_size_asked_for(size):
    assert thumbnail(game_of().view(), size).size == size

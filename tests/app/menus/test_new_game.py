import pytest

from tests.app.menus.visiting import FRIENDS, menu, pick
from wartable.storage.underworlds import own_folder
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens import launch
from wartable_app.screens.new_game import NewGameScreen


@pytest.fixture
def ui():
    with menu() as ui:
        ui.press("1")
        yield ui


def started(ui):
    ui.press("Enter")
    return ui.app.screens[0].game


def write_own(words):
    own_folder().mkdir(parents=True, exist_ok=True)
    (own_folder() / "mine.toml").write_text(words, encoding="utf-8")


def test_every_choice_reaches_the_game(ui):
    pick(ui, "seat 0", "Easy")
    pick(ui, "seat 1", "Person")
    ui.click("name 1")
    ui.type("  Zoë  ")
    ui.click("warband 0")
    ui.click("The Dread Pageant")
    assert ui.sees("Pageant II")
    ui.click("boards I pick")
    ui.click("board 1")
    ui.click("Wyrmgrave")
    ui.click("Practice game")
    ui.click("seed")
    ui.type("42")
    game = started(ui)
    arrangement = Arrangement.of(game)
    assert arrangement.seats == (Seat("Easy bot", "easy"), Seat("Zoë"))
    assert arrangement.practice
    assert game.seed == 42
    assert [player.warband for player in game.state.players] == ["dread-pageant"] * 2
    assert game.state.players[1].board == "wyrmgrave"


def test_the_books_set_up_starts_before_there_are_boards(ui):
    pick(ui, "seat 1", "Person")
    ui.click("By the book")
    assert started(ui).decision.kind == "first-board"


@pytest.mark.parametrize(
    ("hands", "only_when_able", "bluffing"),
    [("Hidden hands", False, {0, 1}), ("Hidden hands", True, set()), ("Open hands", False, set())],
)
def test_hidden_hands_are_bluff_safe_unless_the_setting_says_not(
    ui, hands, only_when_able, bluffing
):
    ui.app.change_settings(react_only_when_able=only_when_able)
    pick(ui, "seat 1", "Person")
    ui.click(hands)
    assert started(ui).bluff_safe == bluffing


def test_a_seed_that_is_no_number_stops_the_start_and_says_why(ui):
    ui.click("seed")
    ui.type("4²x")
    ui.press("Enter")
    assert isinstance(ui.screen, NewGameScreen)
    assert ui.sees("The seed must be a whole number.")


def test_choices_are_remembered_while_the_app_is_open(ui):
    pick(ui, "seat 1", "Easy")
    ui.click("By the book")
    before = ui.screen.arrangement
    ui.app.go_home()
    ui.press("1")
    assert ui.screen.arrangement == before
    assert (before.seats[1].bot, before.keywords["setup"]) == ("easy", "full")


def test_a_warband_can_be_read_before_it_is_chosen(ui):
    ui.click("read 1")
    assert ui.sees("Vasillac the Gifted")
    assert ui.audit_every_size() == []
    ui.click("Objectives (12)")
    assert ui.sees("Endless Revel")
    ui.click("Power cards (20)")
    assert ui.sees("Shared Pain")
    assert ui.audit() == []
    ui.click("Why?")
    assert ui.screen.entry.id == "underworlds.warband.approximate"


def test_a_faulty_content_file_is_named_and_left_out(ui):
    faulty = 'format = 1\n[[fighter]]\nid = "hadzu"\nmove = \n'
    write_own(faulty)
    ui.press("Esc", "1")
    assert ui.sees("mine.toml: line 4")
    assert ui.audit_every_size() == []
    ui.click("Start")
    assert ui.sees("mine.toml has a fault, and is left out")
    assert ui.screen.game.state.round == 1
    assert (own_folder() / "mine.toml").read_text() == faulty


def test_a_mended_content_file_is_read_again(ui):
    write_own("format = ")
    ui.press("Esc", "1")
    write_own('format = 1\n[[fighter]]\nid = "hadzu"\nname = "Hadzu Mended"\n')
    ui.click("Read them again")
    assert ui.sees("Hadzu Mended")
    assert not ui.sees("mine.toml")


def test_a_warband_that_has_gone_is_named(ui):
    gone = Arrangement(FRIENDS.seats, keywords={"warbands": ["dread-pageant", "lost-legion"]})
    launch.start_game(ui.app, "underworlds", gone)
    assert ui.sees('"lost-legion" is not one of the warbands')


def test_the_form_and_its_boards_fit_every_window(ui):
    pick(ui, "seat 1", "Person")
    ui.click("name 0")
    ui.type("W" * 24)
    ui.click("boards I pick")
    assert ui.audit_every_size() == []
    ui.click("board 0")
    assert ui.audit_every_size() == []

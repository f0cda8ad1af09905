"""The practice tools on the Doubles table, with the mouse and keys."""

import pytest

from tests.app.doubles.clicker import arranged, bare_ground
from tests.app.driver import Driver, screen_of
from wartable.geometry.plane import Point
from wartable.practice.drill_shelf import find_drills
from wartable.practice.lessons import first_game
from wartable.storage.positions import read_position
from wartable_app.practice.drills import open_drill_file
from wartable_app.practice.guide import open_guide
from wartable_app.practice.sandbox import open_position
from wartable_app.screens.table import TableScreen

IMMORTALS, DESTROYERS, KABALITES = "0:0", "0:1", "2:0"
GESTURES = {
    "Two against two": ["Enter"],
    "The Command phase": ["Enter"],
    "Move a unit": ["Keep my cards", (IMMORTALS, (23.5, 24.4)), "Enter"],
    "Take an objective": ["P"],
    "Shoot": [KABALITES],
    "Charging": ["Enter"],
    "Use a stratagem": [DESTROYERS, "Enter", "Re-roll both dice (1CP)"],
    "Charge home": ["Enter"],
    "Fight": ["P", "Enter", KABALITES],
    "Score": ["Score them all: 7VP"],
}


@pytest.fixture
def ui():
    with bare_ground(), Driver(screen_of(), size=(1280, 680)) as driver:
        driver.app.uses_processes = False
        driver.app.change_settings(animation_speed="instant")
        yield driver


def at(ui, where):
    """The pixel of a point, or of a unit's first model."""
    table = ui.screen.table
    if isinstance(where, str):
        where = table.mode.battle.unit[where].models[0].at
    return table.board.lens.pixel(Point(*where))


def settle(ui):
    """Until the others have answered, and a second press would be taken as meant."""
    ui.finish_jobs()
    ui.step(0.5)
    while ui.app.jobs:
        ui.finish_jobs()
        ui.step(0.5)
    ui.step(0.5)


def make(ui, gesture):
    if isinstance(gesture, tuple):
        ui.drag(*(at(ui, each) for each in gesture))
    elif " " in gesture:
        ui.click(gesture)
    elif ":" in gesture:
        ui.click(at(ui, gesture))
    else:
        ui.press(gesture)
    settle(ui)


def open_drill(ui, name):
    open_drill_file(ui.app, next(e.path for e in find_drills().drills if e.name == name))
    settle(ui)


def test_the_guided_game_is_won_by_doing_what_its_cards_say(ui):
    open_guide(ui.app, "doubles")
    settle(ui)
    guide = ui.screen.guide
    for title, gestures in GESTURES.items():
        assert guide.steps[guide.follow()].title == title
        for gesture in gestures:
            make(ui, gesture)
            assert not guide.off_script, title
            if gesture == GESTURES["Move a unit"][1]:
                assert ui.audit() == []
    assert ui.sees("Those are the basics")
    ours, theirs = 20 + 13 + 2 + 5 + 10, 37 + 10
    assert [each.score for each in guide.game.sides] == [ours, ours, theirs, theirs]


def test_a_question_is_answered_by_clicking_units_of_both_teammates(ui):
    open_drill(ui, "doubles/first-blood")
    for piece in ("0:0", "1:0"):
        ui.click(at(ui, piece))
    ui.press("Enter")
    assert ui.screen.report.right
    assert ui.audit() == []


def test_a_goal_is_met_by_a_drag_of_the_players_own(ui):
    open_drill(ui, "doubles/out-of-sight")
    make(ui, ("0:0", (27.4, 25.8)))
    make(ui, "Enter")
    assert ui.screen.report.right


def test_in_the_sandbox_a_unit_is_dragged_another_added_and_play_goes_on(ui):
    open_position(ui.app, read_position(first_game("doubles"), False)._replace(tables={}))
    ui.step()
    ui.drag(at(ui, IMMORTALS), at(ui, (12, 12)))
    ui.click("Add")
    ui.click("stock new 0 imotekh-the-stormlord")
    ui.click(at(ui, (50, 36)))
    ui.press("P", "Enter")
    assert isinstance(ui.screen, TableScreen)
    units = ui.screen.game.battle.unit
    assert units[IMMORTALS].models[0].at == pytest.approx((12, 12), abs=0.7)
    assert units["0:2"].name == "Imotekh the Stormlord"


def test_a_question_on_cover_does_not_show_its_answer_until_the_verdict(ui):
    open_drill(ui, "doubles/one-left-outside")

    def statuses():
        mode = ui.screen.table.mode
        return [each[0] for each in mode.figures.statuses(mode.battle.unit["3:0"])]

    assert statuses() == []
    make(ui, "None of them")
    assert statuses() == ["In cover"]


def test_any_of_four_people_may_take_a_hint_without_a_hand_over(ui):
    path = next(e.path for e in find_drills().drills if e.name == "doubles/after-you-sir")
    game = read_position(path, False).begin(1)
    arranged().keep_in(game)
    ui.app.push(TableScreen(ui.app, game, kept=False))
    settle(ui)
    make(ui, "H")
    assert any("Shoot Bodyguard with Immortals" in each for each in ui.texts())

"""The practice tools on the fantasy table, with the mouse and keys."""

import pytest

from tests.app.driver import Driver, screen_of
from tests.app.fantasy.clicker import _BareGround
from tests.fantasy.table import BOW, arrange, attack, unit
from wartable.geometry.plane import Point
from wartable.practice.drill_shelf import find_drills
from wartable.practice.lessons import first_game
from wartable.storage.positions import Position, read_position
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.practice.drills import open_drill_file
from wartable_app.practice.guide import open_guide
from wartable_app.practice.sandbox import open_position
from wartable_app.screens.table import TableScreen
from wartable_app.tables.fantasy import scene

SPEARS, KNIGHTS, ORCS = "0:0", "0:2", "1:0"


@pytest.fixture
def ui(monkeypatch):
    monkeypatch.setattr(scene, "Ground", _BareGround)
    with Driver(screen_of(), size=(1280, 680)) as driver:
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
    """Until the other side has answered, and a second press would be taken as meant."""
    for _ in range(4):
        ui.finish_jobs()
        ui.step(0.5)


def open_drill(ui, name):
    open_drill_file(ui.app, next(e.path for e in find_drills().drills if e.name == name))
    settle(ui)


def test_the_guided_game_is_won_by_doing_what_its_cards_say(ui):
    open_guide(ui.app, "fantasy")
    settle(ui)
    guide = ui.screen.guide
    steps = {
        "How to win": ["Enter"],
        "Six phases": ["Enter"],
        "Move a unit": [(SPEARS, (25.6, 24)), "Enter"],
        "Cast a spell": ["P", "1"],
        "Dispelling": ["Enter"],
        "Shoot": ["P", ORCS],
        "Charge": [KNIGHTS, ORCS, "Enter"],
        "Fight": ["P", ORCS],
        "Take the blows": ["Enter"],
        "Morale": ["Enter"],
        "The round ends": ["P"],
        "Score a quest": ["Enter"],
    }
    for title, gestures in steps.items():
        assert guide.steps[guide.follow()].title == title
        for gesture in gestures:
            if isinstance(gesture, tuple):
                ui.drag(*(at(ui, each) for each in gesture))
            elif ":" in gesture:
                ui.click(at(ui, gesture))
            else:
                ui.press(gesture)
            settle(ui)
            assert not guide.off_script, title
    assert ui.sees("Those are the basics")
    assert [each.score for each in guide.game.sides] == [9, 8]


def test_a_question_is_answered_by_clicking_units_on_a_table_zoomed_to_them(ui):
    open_drill(ui, "fantasy/bodyguards")
    assert ui.screen.table.board.lens.zoomed
    for piece in ("1:0", "1:1", "1:3"):
        ui.click(at(ui, piece))
    ui.press("Enter")
    assert ui.screen.report.right
    assert ui.audit() == []


def test_a_goal_is_met_by_a_drag_of_the_players_own(ui):
    open_drill(ui, "fantasy/single-him-out")
    ui.drag(at(ui, "0:0"), at(ui, (41, 29)))
    ui.press("Enter")
    settle(ui)
    assert ui.screen.report.right


def test_in_the_sandbox_a_unit_is_dragged_another_added_and_play_goes_on(ui):
    open_position(ui.app, read_position(first_game("fantasy"), False)._replace(tables={}))
    ui.step()
    ui.drag(at(ui, SPEARS), at(ui, (12, 12)))
    ui.click("Add")
    ui.click("stock new 0 marshal")
    ui.click(at(ui, (60, 36)))
    assert ui.sees("Take every unit off")
    ui.press("P", "Enter")
    assert isinstance(ui.screen, TableScreen)
    units = ui.screen.game.battle.unit
    assert units[SPEARS].models[0].at == pytest.approx((12, 11.5), abs=0.2)
    assert units["0:4"].name == "Marshal"


def test_forty_dice_are_picked_by_their_counts(ui):
    units = unit("Archers", (10, 30), 40, BOW, files=20), unit("foes", (20, 20), 5)
    game = Position("fantasy", *arrange(*units, phase="shooting")).begin(picks_dice=True)
    Arrangement((Seat("Ann"), Seat("Bob")), practice=True, pick_dice=True).keep_in(game)
    game.choose(attack("Archers", bow="foes"))
    ui.app.push(TableScreen(ui.app, game, kept=False))
    settle(ui)
    assert ui.audit() == []
    for target in ("face 6", "face 5", "count 1"):
        ui.click(target)
    ui.press("Enter")
    assert game.view().log[-1].dice.faces == (6, 5, *[1] * 38)

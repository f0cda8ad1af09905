"""The fantasy battle's part of the new-game screen."""

from dataclasses import replace

import pytest

import wartable
from tests.app.driver import Driver, screen_of
from wartable.storage.fantasy import armies, load_content
from wartable.storage.fantasy.content import own_folder
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.tables.kit import kit_for

CONTENT = load_content(own=False)


def form(app):
    return NewGameScreen(app, "fantasy")


@pytest.fixture
def ui():
    with Driver(form, size=(1280, 680)) as driver:
        yield driver


def chosen(ui):
    return ui.screen.arrangement.keywords


def test_the_defaults_are_a_small_even_game_that_needs_no_setting_up(ui):
    assert [CONTENT.armies[each].limit for each in chosen(ui)["armies"]] == [1000, 1000]
    assert (chosen(ui)["setup"], chosen(ui)["rounds"]) == ("automatic", 4)
    assert ui.sees("are our own design")
    assert not ui.sees("unequal")
    assert not ui.sees("Hidden hands")


def test_unequal_armies_are_pointed_out_and_a_size_evens_them(ui):
    ui.click("army 1")
    ui.click("Risen Court")
    small, large = (CONTENT.points(CONTENT.armies[each]) for each in chosen(ui)["armies"])
    assert ui.sees(f"Risen Court has {large - small:,} more points")
    ui.click("Small")
    assert chosen(ui)["armies"] == ["aldermark-vanguard", "fen-procession"]
    assert not ui.sees("unequal")


def test_the_choices_reach_the_game(ui):
    ui.click("battlefield kings-ruin")
    assert ui.find("battlefield picture").field.id == "kings-ruin"
    ui.click("Full")
    ui.click("rounds")
    ui.click("2 rounds")
    assert ui.sees("House rule")
    game = wartable.new_game("fantasy", seed=1, **chosen(ui))
    state = game.view(0).state
    assert (state.battlefield, state.last_round, game.decision.kind) == ("kings-ruin", 2, "edge")


def test_an_army_is_read_and_another_is_fetched_from_the_builder(ui):
    ui.click("read 0")
    ui.click("unit 1")
    second = CONTENT.units[CONTENT.armies["aldermark-vanguard"].units[1].unit]
    assert ui.find("unit name").wording == second.name
    assert ui.audit() == []
    ui.press("Esc")
    ui.click("build 1")
    ui.click("copy fen-procession")
    ui.press("Enter")
    assert chosen(ui)["armies"] == ["aldermark-vanguard", "fen-procession-2"]


def test_an_army_from_the_menus_builder_meets_another_faction_of_its_size():
    with Driver(screen_of(), size=(1280, 680)) as ui:
        kit_for("fantasy").open_builder(ui.app)
        ui.step()
        ui.click("army cinderfang-horde")
        ui.press("Enter")
        assert chosen(ui)["armies"] == ["cinderfang-horde", "host-of-aldermark"]


def test_every_warning_at_once_fits_every_window():
    vanguard = CONTENT.armies["aldermark-vanguard"]
    armies.save_army(replace(vanguard, name="Unled", units=vanguard.units[-1:]))
    own_folder().mkdir(parents=True)
    (own_folder() / "torn.toml").write_text("[[units")
    with Driver(form, size=(1280, 680)) as ui:
        ui.click("army 1")
        ui.click("Cinderfang Horde")
        assert ui.sees("A faulty file of yours is left out")
        assert ui.sees("1 saved army cannot be played yet")
        assert ui.audit_every_size() == []

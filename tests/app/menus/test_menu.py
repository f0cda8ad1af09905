import subprocess
import sys
from datetime import date, datetime
from itertools import count

import pygame
import pytest

import wartable
from tests.app.menus.visiting import (
    SOLO,
    aged,
    autosaved,
    game_of,
    menu,
    named,
    open_elsewhere,
    pick,
)
from wartable import api
from wartable.storage import shelf
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens import launch
from wartable_app.screens.save_summary import when
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import playable


def run_python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert not done.stderr
    return done.stdout.strip()


def test_a_newcomer_makes_a_first_move_in_three_clicks(monkeypatch):
    first = next(s for s in count() if wartable.new_game("underworlds", s).decision.seat == 0)
    monkeypatch.setattr(api.secrets, "randbits", lambda bits: first)
    with menu() as ui:
        ui.click("Underworlds")
        ui.click("Start")
        ui.wait(0.5)
        game, table = ui.screen.game, ui.screen.table
        assert [seat.bot for seat in Arrangement.of(game).seats] == [None, "standard"]
        field, taken = game.battle.field, {fighter.at for fighter in game.state.fighters}
        mover = game.battle.fighter[table.mode.selected]
        beside = field.beside(field.bit[mover.at]) & ~field.blocked & ~field.lethal
        goal = next(each for each in field.each(beside) if each not in taken)
        ui.click(table.board.camera.pixel(goal))
        assert game.battle.fighter[mover.id].at == goal


def test_in_a_quick_game_the_person_goes_first(monkeypatch):
    def seed_opened_by(seat):
        return next(s for s in count() if wartable.new_game("underworlds", s).decision.seat == seat)

    seeds = iter([seed_opened_by(1)] * 4 + [seed_opened_by(0)])
    monkeypatch.setattr(api.secrets, "randbits", lambda bits: next(seeds, 0))
    with menu() as ui:
        ui.click("Play now")
        decision = ui.screen.game.decision
        assert (decision.seat, decision.kind) == (0, "activation")


def test_with_nothing_to_continue_enter_starts_a_quick_game():
    with menu() as ui:
        assert not ui.sees("Continue")
        assert ui.sees("unofficial fan project")
        ui.press("Enter")
        assert [seat.bot for seat in Arrangement.of(ui.screen.game).seats] == [None, "standard"]


def test_continue_is_the_newest_unfinished_game_that_no_other_window_has():
    autosaved(game_of(seed=1), hours_ago=9)
    wanted = game_of(seed=2)
    autosaved(wanted, hours_ago=5)
    autosaved(game_of(seed=3, over=True), hours_ago=2).with_name("x.wartable").write_text("junk")
    with open_elsewhere(game_of(seed=4)), menu() as ui:
        assert ui.sees("Underworlds, round 1 of 3")
        assert ui.sees(f"{('Zoë', 'Bo')[wanted.decision.seat]} to play")
        ui.step()
        ui.finish_jobs()
        assert ui.find("thumbnail").rect
        ui.press("Enter")
        assert ui.screen.game.seed == 2
        assert ui.app.screens == [ui.screen]


def test_continue_resumes_the_very_decision_after_a_kill():
    asked = run_python("""
import os
from wartable_app.app import App
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens import launch
from wartable_app.screens.menu import MenuScreen
app = App(MenuScreen, size=(1280, 680), catch_errors=False)
app.change_settings(animation_speed="instant")
launch.start_game(app, "underworlds", Arrangement((Seat("A"), Seat("B")), open_hands=True), 5)
for _ in range(5):
    app.step(0.5), app.step(0.5)
    app.top.choose(app.top.game.decision.options[0])
game = app.top.game
print(len(game.view().log), game.decision.prompt, flush=True)
os._exit(9)
""")
    with menu() as ui:
        ui.click("Continue")
        game = ui.screen.game
        assert f"{len(game.view().log)} {game.decision.prompt}" == asked
        assert len(game.view().log) > len(game_of(seed=5).view().log)
    assert len(shelf.list_saves()) == 1


def test_the_first_frame_waits_for_no_rules_content_or_pydantic():
    autosaved(game_of())
    loaded = run_python("""
import sys
from wartable_app.app import App
from wartable_app.screens.menu import MenuScreen
app = App(MenuScreen, size=(1280, 680), catch_errors=False)
heavy = ("pydantic", "pytmx", "wh40kdc", "wartable.underworlds", "wartable.storage.underworlds")
print(app.step(0), app.jobs, [name for name in heavy if name in sys.modules])
app.close()
""")
    assert loaded == "True [] []"


def test_leaving_a_game_offers_to_continue_it():
    with menu() as ui:
        launch.quick_game(ui.app, "underworlds", None, 7)
        ui.app.go_home()
        ui.click("Continue")
        assert ui.app.screens[0].game.seed == 7


@pytest.mark.parametrize(
    ("key", "title"),
    [("1", "New game"), ("L", "Saved games"), ("F1", "Rule reference"), ("S", "Settings")],
)
def test_each_key_opens_its_screen_and_esc_comes_back(key, title):
    with menu() as ui:
        ui.press(key)
        assert len(ui.app.screens) == 2
        assert ui.sees(title)
        ui.press("Esc")
        assert len(ui.app.screens) == 1


def test_quit_closes_the_window():
    with menu() as ui:
        ui.click("Quit")
        assert not ui.app.running


def test_a_dropped_save_opens_and_any_other_file_is_explained(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy dice.")
    with menu() as ui:
        ui.post(pygame.DROPFILE, file=str(tmp_path / "notes.txt"))
        ui.step()
        assert ui.sees("notes.txt")
        assert ui.sees("not a Wartable file")
        ui.press("Enter")
        ui.post(pygame.DROPFILE, file=str(named(game_of(seed=8), "Dropped")))
        ui.step()
        assert isinstance(ui.screen, TableScreen)
        assert ui.screen.game.seed == 8


@pytest.mark.parametrize("setup", [None, "automatic", "full"])
def test_the_menu_fits_every_window(setup):
    if setup:
        autosaved(game_of(Arrangement(SOLO.seats, keywords={"setup": setup})))
    with menu() as ui:
        ui.step()
        ui.finish_jobs()
        assert ui.audit_every_size() == []


def test_five_rulesets_stand_in_a_row():
    names = playable()
    assert len(names) == 5
    with menu() as ui:
        cards = [ui.find(f"menu.{name}").rect for name in names]
        assert len({card.top for card in cards}) == 1
        assert all(card.height > card.width for card in cards)
        assert ui.audit_every_size() == []


@pytest.mark.parametrize(
    ("day", "words"),
    [
        (10, "today at 09:05"),
        (9, "yesterday at 09:05"),
        (4, "Monday at 09:05"),
        (3, "3 March 2024"),
    ],
)
def test_recent_saves_are_dated_by_the_day(day, words):
    assert when(datetime(2024, 3, day, 9, 5), date(2024, 3, 10)) == words


@pytest.mark.parametrize("earlier", [False, True])
def test_a_damaged_newest_autosave_is_pointed_out(earlier):
    if earlier:
        autosaved(game_of(seed=1), hours_ago=5)
    autosaved(game_of(seed=2), hours_ago=1).write_text("junk")
    with menu() as ui:
        assert ui.sees("cannot be opened")
        assert ui.sees("Continue resumes an earlier game") == earlier
        assert ui.audit_every_size() == []
        ui.click("See why")
        assert ui.sees("not a Wartable save")


def test_damage_older_than_the_game_to_continue_is_left_to_the_load_screen():
    autosaved(game_of(seed=1)).write_text("junk")
    aged(shelf.list_saves()[0].path, 5)
    autosaved(game_of(seed=2))
    with menu() as ui:
        assert not ui.sees("cannot be opened")


def test_names_and_seats_are_there_after_a_restart():
    with menu() as ui:
        ui.press("1")
        pick(ui, "seat 1", "Person")
        ui.click("name 1")
        ui.type("Zoë")
        seats = ui.screen.arrangement.seats
        ui.click("Start")
    with menu() as ui:
        ui.press("1")
        assert ui.screen.arrangement.seats == seats
        assert (seats[1].name, seats[1].bot) == ("Zoë", None)


@pytest.mark.parametrize("seats", [7, [None, {"name": "A", "bot": ["x"]}], [{"name": 1}]])
def test_remembered_seats_that_make_no_sense_are_as_usual(seats):
    with menu() as ui:
        stored = {"seats": seats, "open_hands": False, "practice": False}
        ui.app.remember("new_game.underworlds", stored)
        ui.press("1")
        assert [seat.bot for seat in ui.screen.arrangement.seats] == [None, "standard"]

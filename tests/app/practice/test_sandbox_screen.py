import random
import secrets
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest

import wartable
from tests.app.driver import Driver, screen_of
from tests.app.underhive.clicker import _done
from tests.app.underworlds.clicker import arranged
from wartable.errors import IllegalChoice
from wartable.practice.fields import Group, Number, OneOf, SomeOf
from wartable.practice.sandbox import Sandbox
from wartable.storage import folders, positions
from wartable_app import cli
from wartable_app.art import bakery
from wartable_app.practice.drills.screen import DrillScreen
from wartable_app.practice.form import FieldForm
from wartable_app.practice.sandbox import open_moment, open_sandbox
from wartable_app.practice.sandbox.screen import SandboxScreen
from wartable_app.screens import launch
from wartable_app.screens.load import LoadScreen
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.table import TableScreen
from wartable_app.widgets import Scroll

both = pytest.mark.parametrize("ruleset", ["underworlds", "underhive"])
TERRAIN = {"underworlds": "lethal", "underhive": "barricade"}


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)


@contextmanager
def window():
    """The ground is left blank, as painting it takes seconds."""
    with (
        mock.patch.object(bakery, "_bake", lambda recipe, _: pygame.Surface(recipe.size, 0, 32)),
        mock.patch.object(bakery, "_oven", lambda: SimpleNamespace(submit=_done)),
        Driver(screen_of(), (1280, 680)) as ui,
    ):
        ui.app.change_settings(animation_speed="instant")
        yield ui


@contextmanager
def sandbox_of(ruleset):
    with window() as ui:
        open_moment(ui.app, wartable.new_game(ruleset, 3), (0, 1))
        ui.step()
        yield ui, ui.screen


@pytest.mark.parametrize(("ruleset", "sides"), [("underworlds", 2), ("arena", 4)])
def test_a_side_joins_on_a_new_table_and_undo_sends_it_away(ruleset, sides):
    with sandbox_of(ruleset) as (ui, screen):
        screen.inspector.turn_to("game")
        screen.edit(lambda: screen.sandbox.setting(None, "sides", sides + 1))
        ui.step()
        assert (len(ui.screen.view.sides), ui.screen.inspector.page) == (sides + 1, "game")
        assert ui.audit() == []
        ui.press("Z")
        assert len(ui.screen.view.sides) == sides


def fighters(screen):
    return [each.id for each in screen.view.state.fighters if screen.sandbox.name(each.id)]


def pixel(screen, spot):
    return screen.table.locate(spot).centre


def room_for(screen, step):
    """A pixel near the middle of the board at which the rules allow a step."""
    x, y = screen.table.prompt_area().center
    for offset in range(0, 200, 12):
        at = screen.table.pointed_at((x + offset, y - offset // 2))
        try:
            if at and not at.piece and step(at.place):
                return x + offset, y - offset // 2
        except IllegalChoice:
            continue
    raise AssertionError("There is no room")


def save_as(ui, name):
    ui.press("Ctrl+S")
    ui.type(name)
    ui.press("Enter")


@both
def test_pieces_are_moved_removed_put_down_and_changed(ruleset):
    with sandbox_of(ruleset) as (ui, screen):
        sandbox, piece = screen.sandbox, fighters(screen)[0]
        start, home = sandbox.layout, pixel(screen, piece)
        goal = room_for(screen, lambda place: sandbox.moving(piece, place))
        ui.post(pygame.MOUSEBUTTONDOWN, pos=ui.hover(home), button=1)
        ui.step()
        ui.hover(goal)
        landing = pixel(screen, piece)
        assert [mark.tone for mark in screen.table.marker.marks] == ["good"]
        assert sandbox.layout == start
        ui.post(pygame.MOUSEBUTTONUP, pos=goal, button=1)
        ui.step()
        assert pixel(screen, piece) == landing != home

        ui.press("Delete")
        assert piece not in fighters(screen)
        ui.press("Z", "Z")
        assert pixel(screen, piece) == home
        ui.press("Y", "Y")
        ui.click("Add")
        ui.drag(f"stock {piece}", goal)
        assert piece in fighters(screen)

        stock = TERRAIN[ruleset]
        goal = room_for(screen, lambda place: sandbox.putting(stock, place))
        ui.click(f"stock {stock}")
        ui.click(goal)
        assert sandbox.name(screen.selected).lower().startswith(stock)

        ui.click("Sides")
        ui.click("side 1")
        assert screen.seat == 1
        assert ui.audit() == []
        ui.click("Game")
        ui.click("round up")
        assert ui.find("round").wording == "2"


def test_a_refusal_says_why_and_links_its_rule_and_esc_lets_go():
    with sandbox_of("underworlds") as (ui, screen):
        piece, other, *_ = fighters(screen)
        ui.drag(pixel(screen, piece), pixel(screen, other))
        assert ui.sees(f"{screen.sandbox.name(other)} is in that hex.")
        links = [each.rule for each in ui.app.toasts.walk() if hasattr(each, "rule")]
        assert "underworlds.hex.occupied-and-empty" in links
        goal = room_for(screen, lambda place: screen.sandbox.moving(piece, place))
        ui.post(pygame.MOUSEBUTTONDOWN, pos=ui.hover(pixel(screen, piece)), button=1)
        ui.step()
        ui.hover(goal)
        ui.press("Esc")
        ui.post(pygame.MOUSEBUTTONUP, pos=goal, button=1)
        ui.step()
        assert not screen.sandbox.can_undo
        assert screen.view.state == screen.sandbox.layout.state


@both
def test_a_position_is_saved_guarded_and_opened_again(ruleset):
    with sandbox_of(ruleset) as (ui, screen):
        piece, other, *_ = fighters(screen)
        ui.click(pixel(screen, piece))
        ui.press("Delete")
        save_as(ui, "Trap: é")
        assert ui.sees(str(positions.path_for("Trap: é")))
        ui.click(pixel(screen, other))
        ui.press("Delete")
        save_as(ui, "Trap: é")
        assert ui.sees("Replace it?")
        ui.press("Esc")
        ui.app.quit()
        assert ui.app.running
        ui.press("Esc", "Ctrl+O", "Enter")
        assert ui.sees("Save the position first?")
        ui.click("Discard")
        assert ui.app.screens[1:] == [ui.screen]
        assert ui.screen.sandbox.title == "Trap: é"
        assert (piece in fighters(ui.screen), other in fighters(ui.screen)) == (False, True)


def test_a_failed_save_keeps_the_edits_and_an_error_rescues_them():
    with sandbox_of("underworlds") as (ui, screen):
        ui.click(pixel(screen, fighters(screen)[0]))
        ui.press("Delete")
        folders.home().mkdir(parents=True, exist_ok=True)
        folders.positions().write_text("in the way")
        save_as(ui, "Mine")
        assert ui.sees("could not be saved")
        assert screen.sandbox.unsaved
        folders.positions().unlink()
        assert positions.read_position(screen.rescue()).state == screen.sandbox.layout.state


@both
def test_playing_on_going_back_and_a_rematch_after_a_reload(ruleset):
    with sandbox_of(ruleset) as (ui, screen):
        ui.click(pixel(screen, fighters(screen)[0]))
        ui.press("Delete", "P")
        state = screen.sandbox.layout.state
        ui.click("Pick the dice")
        ui.press("Enter")
        table = ui.screen
        terms = table.arrangement
        assert (terms.people, terms.open_hands, terms.practice) == ((0, 1), True, True)
        assert table.game.picks_dice
        ui.click("menu")
        ui.click("Back to the position")
        assert ui.screen is screen

        (autosave,) = folders.autosaves().glob("[!.]*.wartable")
        ui.app.go_home()
        launch.open_file(ui.app, autosave)
        ui.screen.concede(0)
        ui.wait(0.5)
        ui.click("Rematch")
        assert not ui.screen.game.over
        assert ui.screen.game.chapters[0].checkpoint == state
        ui.wait(0.5)
        ui.click("menu")
        ui.click("Back to the position")
        assert ui.screen.sandbox.layout.state == state


@both
def test_a_game_opens_in_the_sandbox_and_is_there_on_leaving(ruleset):
    game = arranged().start(ruleset, 3)
    with window() as ui:
        ui.app.push(table := TableScreen(ui.app, game))
        while ui.screen is not table:
            ui.app.pop()
        (autosave,) = folders.autosaves().glob("[!.]*.wartable")
        before = game.chapters, autosave.read_bytes()
        ui.click("menu")
        ui.click("Open in the sandbox")
        assert ui.sees(f"{game.sides[0].name} and {game.sides[1].name} have been dealt afresh")
        ui.click(pixel(ui.screen, fighters(ui.screen)[0]))
        ui.press("Delete", "P")
        ui.click("seat 1")
        ui.click("Random bot")
        ui.press("Enter")
        assert ui.screen.arrangement.seats[1].bot == "random"
        played = ui.screen.game
        launch.rematch(ui.app, played)
        assert ui.screen.game is not played
        assert ui.screen.game.chapters[0].checkpoint == played.chapters[0].checkpoint
        ui.click("menu")
        ui.click("Back to the position")
        ui.press("Esc")
        ui.click("Leave the sandbox")
        ui.click("Discard")
        assert ui.screen is table
        assert (game.chapters, autosave.read_bytes()) == before


def test_a_replay_opens_the_step_that_it_shows():
    game, bot = wartable.new_game("underworlds", 3), wartable.bot("random", 1)
    for _ in range(20):
        game.choose(bot.choose(game))
    game.concede(0)
    with window() as ui:
        ui.app.push(replay := ReplayScreen(ui.app, game))
        ui.press("Right", "Right", "Right")
        ui.click("Open in the sandbox")
        assert ui.screen.view.state.fighters == replay.view.state.fighters != game.state.fighters
        assert not ui.sees("dealt afresh")


def test_new_starts_again_and_another_warband_takes_the_top_bar():
    with window() as ui:
        open_sandbox(ui.app, "underworlds")
        screen = ui.screen
        was = screen.view.sides[0].name
        ui.click("Sides")
        ui.click("side 0")
        ui.find("warband").choose(screen.view.state.players[1].warband)
        ui.step()
        assert was not in [each.wording for each in screen.top_bar.walk()]
        ui.click("New")
        ui.click("Discard")
        assert ui.screen.view.sides[0].name == was


def test_files_are_listed_opened_and_checked(tmp_path, capsys):
    path, broken = positions.path_for("Duel"), tmp_path / "broken.toml"
    Sandbox.fresh("underworlds").save(path, "Duel")
    broken.write_text('ruleset = "underworlds"\nround = = 2\n')
    drill = min((folders.ASSETS / "lessons" / "underworlds" / "drills").iterdir())
    assert cli.main(["check", str(path), str(drill), str(broken)]) != 0
    said = capsys.readouterr()
    assert "a position of Underworlds" in said.out
    assert "with the drill" in said.out
    assert "line 2" in said.err
    with window() as ui:
        ui.app.push(LoadScreen(ui.app))
        ui.post(pygame.DROPFILE, file=str(broken))
        ui.step()
        assert ui.sees("This position cannot be opened")
        assert ui.sees("line 2")
        ui.press("Esc")
        ui.click("Positions")
        ui.click("open Duel.toml")
        assert isinstance(ui.screen, SandboxScreen)
        ui.post(pygame.DROPFILE, file=str(drill))
        ui.step()
        assert isinstance(ui.screen, DrillScreen)


def test_the_form_searches_and_keeps_its_place_and_focus():
    values = {"pick": "0", "some": ()}
    choices = {str(number): f"Épée {number}" for number in range(30)}

    def groups():
        numbers = (Number(f"n{each}", "A number", 0, 0, 5) for each in range(30))
        pick = OneOf("pick", "Pick", values["pick"], choices)
        return [Group("All", (*numbers, pick, SomeOf("some", "Some", values["some"], choices)))]

    def change(key, value):
        values[key] = value
        form.show(groups())

    form = FieldForm(groups(), change)
    scroll = Scroll(form, width=276, height=300, anchor="centre")
    with Driver(screen_of(scroll)) as ui:
        ui.screen.focus.set(ui.find("pick"))
        ui.step()
        offset = scroll.offset
        ui.press("Enter")
        ui.type("epee 27")
        ui.press("Enter")
        assert (values["pick"], ui.screen.focus.widget.name) == ("27", "pick")
        assert scroll.offset == offset > 0
        ui.press("Tab", "Enter", "Enter", "Tab")
        assert values["some"] == ("0",)
        ui.press("Enter")
        assert (values["some"], ui.screen.focus.widget.name) == ((), "some")


def test_a_token_under_a_fighter_is_reached_and_dragged_out():
    with sandbox_of("underworlds") as (ui, screen):
        sandbox, enemy = screen.sandbox, fighters(screen)[-1]
        token = sandbox.layout.state.features[0]
        screen.edit(lambda: sandbox.moving(enemy, token.at))
        ui.hover("Play from here")
        assert ui.sees(screen.table.board.sheets[enemy].weapons[0].name)
        stands = pixel(screen, enemy)
        assert ui.sees(f"Under it: Objective {token.number}")
        ui.click(stands)
        assert screen.selected == str(token.at)
        ui.drag(stands, room_for(screen, lambda place: sandbox.moving(str(token.at), place)))
        assert pixel(screen, enemy) == stands
        assert sandbox.beneath(enemy) is None


def test_playing_on_keeps_picked_dice_and_offers_the_hard_bots_thinking_time():
    with window() as ui:
        open_moment(ui.app, wartable.new_game("underworlds", 3, pick_dice=True), (0, 1))
        ui.step()
        ui.press("P")
        assert not ui.sees("Hard bot’s thinking time")
        ui.click("seat 1")
        ui.click("Hard bot")
        assert ui.sees("Hard bot’s thinking time")
        ui.click("Play")
        assert ui.screen.game.picks_dice


def test_an_emptied_table_stays_put_and_its_game_leads_back_to_it():
    with sandbox_of("underhive") as (ui, screen):
        corner = pixel(screen, (1, 1))
        ui.click("Add")
        ui.click("Take every fighter off")
        assert not fighters(screen)
        assert pixel(screen, (1, 1)) == corner
        ui.press("P", "Enter")
        ui.click("Sandbox")
        assert ui.screen is screen


def test_a_long_list_of_things_to_add_is_searched():
    with window() as ui, ui.unseen():
        open_sandbox(ui.app, "fantasy")
        ui.step()
        ui.click("Add")
        ui.click("search stock")
        ui.type("trebu")
        (found,) = [each for each in ui.widgets() if each.name.startswith("stock ")]
        ui.click(found)
        assert ui.screen.handling.stock.name == "Trebuchet"
        ui.click("Game")
        assert "search stock" not in [each.name for each in ui.widgets()]

"""Rebinding keys."""

import json
import re
from types import SimpleNamespace

import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.storage.folders import ASSETS
from wartable_app import rebinding
from wartable_app.actions import Keymap, key_of
from wartable_app.screens.keys import KeyCapture, KeysScreen
from wartable_app.tables.kit import playable
from wartable_app.widgets import Button, Row


def keys_page(search, pressed=None):
    undo = Button("Undo", lambda: pressed.append("undo"), action="undo", anchor="centre")
    ui = Driver(screen_of(undo), (1280, 680))
    ui.app.push(KeysScreen(ui.app))
    ui.step()
    ui.type(search)
    return ui


def give(ui, place, *keys):
    ui.reach(place)
    ui.press("Enter", *keys)


def test_a_new_key_works_at_once_is_shown_and_is_there_next_time(home):
    pressed = []
    with keys_page("undo everywhere", pressed) as ui:
        narrow = ui.app.screens[0].front.children[0].children[0].rect.width
        give(ui, "undo key 1", "Left Shift", "Ctrl+F9")
        assert ui.audit() == []
        ui.press("Esc", "Z", "Ctrl+F9", "Ctrl+Z")
        assert pressed == ["undo"] * 2 and ui.find("Undo").rect.width > narrow
    stored = json.loads((home / "settings.json").read_text(encoding="utf-8"))
    assert stored["keys"] == {"undo": ["Ctrl+F9", "Ctrl+Z"]}
    with keys_page("undo everywhere") as ui:
        assert ui.app.keymap.spell("Press {key:undo}.") == "Press Ctrl+F9."
        ui.click("undo reset")
        assert ui.app.keymap["undo"].keys == ("Z", "Ctrl+Z") and ui.app.recall("keys") == {}


def test_a_second_key_is_added_and_removed_but_the_last_stays():
    with keys_page("go on guard") as ui, ui.unseen():
        give(ui, "underworlds.guard key 2", "F9")
        assert ui.app.keymap["underworlds.guard"].keys == ("G", "F9")
        give(ui, "underworlds.guard key 1", "Tab", "Enter")
        assert ui.app.keymap["underworlds.guard"].keys == ("F9",)
        give(ui, "underworlds.guard key 1")
        assert isinstance(ui.screen, KeyCapture) and not ui.sees("Remove")


def test_a_clash_is_swapped_or_kept_and_flagged_until_all_is_reset():
    with keys_page("go on guard") as ui, ui.unseen():
        keymap = ui.app.keymap
        give(ui, "underworlds.guard key 1", "M")
        assert ui.sees("“Move” (Underworlds and Arena Mortis)") and not ui.sees("Underhive")
        ui.press("Enter")
        assert [keymap.key_for(f"underworlds.{each}") for each in ("guard", "move")] == ["M", "G"]
        assert ui.sees("2 actions changed")
        give(ui, "underworlds.guard key 1", "H")
        ui.click("Keep both")
        assert ui.sees("H is also the key for “Show a hint")
        ui.click("Reset all")
        ui.click("Reset")
        assert all(each.keys == each.defaults for each in keymap)


def test_the_keys_for_getting_about_can_be_neither_lost_nor_taken():
    keymap = Keymap()
    assert rebinding.objection(keymap["undo"], "Tab") and rebinding.objection(keymap["undo"], "Esc")
    assert rebinding.displaced(keymap["activate"], "Enter", "K") == ()
    with keys_page("back or cancel") as ui, ui.unseen():
        give(ui, "back key 1")
        assert ui.sees("Esc always does this") and isinstance(ui.screen, KeysScreen)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"undo": ["Banana"]}, "'undo' has 'Banana', which is not a key"),
        ({"undo": []}, "'undo' should have from 1 to 3 keys"),
        ({"undo": [7]}, "'undo' should be a list of keys"),
        ({"undo": ["Tab"]}, "Tab is kept for getting about"),
        ({"back": ["Q"]}, "'back' must keep Esc as its first key"),
        ({"cut": ["X"]}, "X would be typed"),
        ({"fly": ["F"]}, "'fly' is not an action"),
    ],
)
def test_a_bad_entry_is_named_and_kept_and_the_rest_are_used(home, entry, fault):
    home.mkdir()
    keys = {**entry, "rules": " shift + CTRL+pgup "}
    stored = {"format": "wartable-settings", "version": 1, "keys": keys}
    (home / "settings.json").write_text(json.dumps(stored), encoding="utf-8")
    with Driver(screen_of(), (1280, 680)) as ui:
        assert ui.sees(fault) and ui.sees("settings.json")
        assert [each.keys for each in ui.app.keymap if each.keys != each.defaults] == [
            ("Ctrl+Shift+PgUp",)
        ]
        ui.app.rebind("search", ["F9"])
        assert entry.items() <= ui.app.recall("keys").items()


def test_every_ruleset_and_every_key_that_a_lesson_or_a_screen_names_is_listed():
    keymap = Keymap()
    assert all(
        f"{at}.{name}" in keymap for at in ("menu", "learn", "workshop") for name in playable()
    )
    files = [*ASSETS.glob("lessons/**/*.toml"), *ASSETS.parent.glob("game/wartable_app/**/*.py")]
    words = {each: each.read_text(encoding="utf-8") for each in files}
    named = {name for text in words.values() for name in re.findall(r"{key:([\w.-]+)}", text)}
    assert len(named) > 5 and all(name in keymap for name in named)
    spelt_out = re.compile(r"\b[Pp]ress ([A-Z]|Enter|Space|Esc)\b")
    assert [each.name for each, text in words.items() if spelt_out.search(text)] == []


def test_a_mac_shows_and_reads_cmd_and_option(monkeypatch):
    with keys_page("undo everywhere") as ui, ui.unseen():
        monkeypatch.setattr("wartable_app.actions.sys", SimpleNamespace(platform="darwin"))
        keymap = ui.app.keymap
        assert rebinding.restore(keymap, {"undo": "option + cmd + u"}) == ""
        assert keymap["undo"].keys == ("Ctrl+Alt+U",)
        assert keymap.spell("{key:undo}, {key:search}") == "Cmd+Option+U, Cmd+F"
        ui.screen.on_resume()
        ui.step()
        give(ui, "undo key 1")
        assert ui.sees("instead of Cmd+Option+U") and ui.sees("Hold Cmd, Option or Shift")


def test_a_long_key_that_has_no_room_on_its_button_goes_to_the_tooltip():
    undo, hint = Button("Undo", print, action="undo"), Button("Hint", print, action="table.hint")
    with Driver(screen_of(Row(undo, hint, width=220, anchor="centre"))) as ui, ui.unseen():
        ui.app.rebind("undo", ["Ctrl+Shift+Backspace"])
        ui.hover("Undo")
        ui.wait(0.5)
        assert ui.audit() == [] and ui.sees("Undo (Ctrl+Shift+Backspace).")


@pytest.mark.parametrize(
    ("sign", "typed", "key", "action"),
    [
        ("/", "/", "Shift+/", "explain"),
        ("=", "=", "Shift+=", "board.zoom-in"),
        ("=", "+", "+", "board.zoom-in"),
        ("1", "1", "1", "menu.underworlds"),
    ],
)
def test_shift_counts_although_sdl_types_the_plain_sign_outside_a_text_box(
    sign, typed, key, action
):
    event = pygame.Event(pygame.KEYDOWN, key=ord(sign), mod=pygame.KMOD_LSHIFT, unicode=typed)
    assert key_of(event) == key and key in Keymap()[action].keys


def test_every_key_that_can_be_given_is_read_again_at_the_next_start():
    with Driver(screen_of(), (1280, 680)) as ui:
        keymap = ui.app.keymap
        for letter in "ßéñ§/[;a7":
            for mod in (0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL):
                typed = letter * letter.isascii()
                key = key_of(pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=mod, unicode=typed))
                assert rebinding.restore(keymap, {"undo": [key]}) == ""
                assert keymap["undo"].keys == (key,)

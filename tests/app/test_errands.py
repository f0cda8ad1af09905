"""The rules' modules are never loaded by two threads at once."""

from threading import Event, Thread
from unittest import mock

import pytest

from tests.app.driver import Driver, screen_of
from wartable_app import errands
from wartable_app.practice.odds import screen as odds
from wartable_app.screens import menu
from wartable_app.screens.settings import SettingsScreen


class Loading:
    """Work that lasts until somebody waits for it."""

    def __init__(self):
        self.awaited, self.ended = Event(), 0

    def __call__(self, *_):
        self.awaited.wait(10)
        self.ended += 1


@pytest.fixture
def loading(monkeypatch):
    work, join = Loading(), Thread.join

    def release_and_join(thread, timeout=None):
        if thread.is_alive():
            work.awaited.set()
        join(thread, timeout)

    monkeypatch.setattr(Thread, "join", release_and_join)
    yield work
    work.awaited.set()


def test_the_rule_reference_waits_for_an_errand(loading):
    with Driver(screen_of(), (1280, 680)) as ui, ui.unseen():
        errands.start(ui.app, loading, lambda _: None)
        ui.press("F1")
        assert loading.ended == 1 and ui.sees("Search rules")


def test_a_file_dropped_on_the_settings_waits_for_the_menus_reading(loading, tmp_path):
    with mock.patch.object(menu, "_warm_up", loading), Driver(menu.MenuScreen, (1280, 680)) as ui:
        ui.step()
        ui.app.push(SettingsScreen(ui.app))
        ui.screen.on_drop(tmp_path / "photo.jpg")
        assert loading.ended == 1


def test_the_odds_calculator_is_not_left_while_it_loads(loading):
    with mock.patch.object(odds, "_calculator", loading), Driver(screen_of(), (1280, 680)) as ui:
        ui.app.push(odds.OddsScreen(ui.app, "arena"))
        ui.screen.close()
        assert loading.ended == 1

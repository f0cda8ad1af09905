import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.storage.settings import Settings
from wartable_app.screens.settings import SettingsScreen
from wartable_app.window import first_size


def opened():
    ui = Driver(screen_of())
    ui.app.push(SettingsScreen(ui.app))
    ui.step()
    return ui


def test_changes_apply_at_once_and_are_there_next_time():
    with opened() as ui:
        ui.click("Instant")
        ui.click("confirm_before_rolling")
        ui.drag("volume", (0, 0))
        ui.drag("interface_scale", (0, 0))
        assert (ui.app.sounds.volume, ui.app.settings.pace, ui.screen.scale) == (0, 0, 0.8)
    with opened() as ui:
        assert ui.app.settings == Settings(0.8, False, 0, "instant", True, False)
        ui.click("Restore defaults")
        assert ui.app.settings == Settings()
        assert ui.sees("70%")


def test_the_switch_follows_the_full_screen_key():
    with opened() as ui:
        ui.perform("fullscreen")
        assert ui.find("full_screen").value is True
        ui.perform("fullscreen")
        assert ui.find("full_screen").value is False


def test_a_damaged_file_is_reported_at_the_start(home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    with Driver(screen_of()) as ui:
        assert ui.sees("the defaults are in use")


def test_it_fits_every_window():
    with opened() as ui:
        assert ui.audit_every_size() == []


def test_the_window_opens_at_its_last_size(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    with Driver(screen_of()) as ui:
        ui.resize((1400, 777))
    with Driver(screen_of(), size=None) as ui:
        assert ui.app.window.native.size == (1400, 777)


@pytest.mark.parametrize("last", [[4000, 900], ["a", 1], 7, [1400]])
def test_a_last_size_that_will_not_do_is_ignored(last):
    assert first_size((1920, 1080), last) == first_size((1920, 1080))

from threading import Event
from unittest import mock

from tests.app.driver import Driver
from wartable.practice.fantasy import odds as fantasy
from wartable.storage.underworlds.content import own_folder
from wartable_app.practice.odds import OddsScreen


def opened(ruleset):
    def screen(app):
        app.uses_processes = False
        return OddsScreen(app, ruleset)

    ui = Driver(screen, size=(1280, 680))
    settle(ui)
    return ui


def settle(ui):
    while ui.app.jobs:
        ui.finish_jobs()


def test_changing_swapping_and_copying():
    with opened("underhive") as ui:
        ui.click("aiming")
        settle(ui)
        assert ui.sees("yes in A, no in B")
        assert ui.sees("is better for: hit")
        assert ui.audit() == []
        ui.click("Swap A and B")
        settle(ui)
        assert ui.sees("no in A, yes in B")
        ui.click("Copy B")
        settle(ui)
        assert ui.sees("A and B are alike")


def test_a_forbidden_attack_gives_its_reason_beside_the_other():
    with opened("underworlds") as ui:
        ui.screen.change(1, "range", 5)
        settle(ui)
        assert ui.sees("Staff can’t reach 5 hexes")
        assert ui.sees("Myari attacks")
        assert ui.audit() == []


def test_a_broken_content_file_is_left_out():
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.toml").write_text("[[fighter")
    with opened("underworlds") as ui:
        settle(ui)
        assert ui.sees("mine.toml")
        assert ui.sees("Myari attacks")


def test_the_window_answers_while_a_games_content_is_being_read():
    gate, read = Event(), fantasy.load_content
    slowly = mock.patch.object(fantasy, "load_content", lambda own: gate.wait(30) and read(own))
    with opened("underworlds") as ui, slowly:
        ui.click("Fantasy Battle")
        ui.click("Swap A and B")
        assert ui.sees("Working it out") and not ui.sees("Myari")
        gate.set()
        settle(ui)
        assert ui.sees("A and B are alike")


def test_a_roll_to_beat_has_its_plus_and_a_long_list_opens_at_its_choice():
    with opened("underhive") as ui, ui.unseen():
        assert (ui.find("ballistic-skill").wording, ui.find("strength").wording) == ("4+", "3")
        ui.click("weapon")
        assert ui.screen.popover.rect.contains(ui.find("Lasgun").rect)

import threading

import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable.storage import folders
from wartable_app.widgets import Button, Column, Overlay, Screen, Widget
from wartable_app.window import first_size


class Home(Screen):
    def build(self):
        return Column(Button("Play", lambda: self.app.push(Table(self.app))), align="start")


class Table(Screen):
    def build(self):
        return Column(Button("Break", lambda: 1 / 0, action="confirm"), align="start")

    def rescue(self):
        return folders.autosaves() / "rescued.json"


def test_an_idle_window_draws_nothing():
    with Driver(Home) as ui:
        ui.hover("Play")
        assert not any(ui.step() for _ in range(60))


def test_screens_hear_of_the_stack_and_can_keep_the_window_open():
    heard = []

    class Listener(Home):
        def on_enter(self):
            heard.append("enter")

        def on_resume(self):
            heard.append("resume")

        def on_leave(self):
            heard.append("leave")

        def on_closing(self):
            heard.append("closing")
            return False

    with Driver(Home) as ui:
        ui.app.push(Listener(ui.app))
        ui.press("F1", "F1")
        ui.post(pygame.QUIT)
        ui.step()
        assert ui.app.running
        ui.app.replace(Table(ui.app))
        assert heard == ["enter", "resume", "closing", "leave"]
        assert [type(screen) for screen in ui.app.screens] == [Home, Table]
        ui.post(pygame.QUIT)
        ui.step()
        assert not ui.app.running


def test_background_results_arrive_on_the_interface_thread_unless_cancelled():
    seen = []
    with Driver(Home) as ui:
        ui.app.background(
            threading.get_ident, lambda worker: seen.append(worker != threading.get_ident())
        )
        ui.app.background(lambda: "unwanted", seen.append).cancel()
        ui.app.background(lambda: 1 / 0, seen.append, lambda error: seen.append(type(error)))
        ui.finish_jobs()
        assert seen == [True, ZeroDivisionError]


def test_an_error_saves_the_game_writes_a_report_and_returns_to_the_first_screen():
    with Driver(Home, catch_errors=True) as ui:
        ui.click("Play")
        ui.press("Enter")
        ui.step()
        (report,) = folders.reports().iterdir()
        assert ui.sees(str(report))
        assert ui.sees("rescued.json")
        assert "ZeroDivisionError" in report.read_text()
        assert pygame.version.ver in report.read_text()
        ui.press("Enter")
        assert [type(screen) for screen in ui.app.screens] == [Home]


def test_the_player_is_told_when_neither_game_nor_report_can_be_written(home, capsys):
    home.write_text("a file where the folder should be")
    with Driver(Home, catch_errors=True) as ui:
        ui.screen.rescue = lambda: (home / "game.json").write_text("")
        ui.app.background(lambda: 1 / 0, print)
        ui.finish_jobs()
        assert ui.sees("YOUR GAME COULD NOT BE SAVED")
        assert ui.sees("THE REPORT COULD NOT BE WRITTEN")
        assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_first_screen_that_cannot_be_drawn_waits_for_the_player():
    class Broken(Home):
        def draw(self, surface):
            raise RuntimeError("no paint")

    with Driver(Broken, catch_errors=True) as ui:
        ui.wait(2)
        ui.click("Carry on")
        ui.wait(2)
        assert len(list(folders.reports().iterdir())) == 2
        ui.click("Quit")
        assert not ui.app.running


@pytest.mark.parametrize(
    ("desktop", "size"), [((1366, 768), (1280, 680)), ((1920, 1080), (1651, 929))]
)
def test_the_first_window_fits_the_desktop(desktop, size):
    assert first_size(desktop) == size


def test_an_action_must_be_named_before_it_is_bound():
    with Driver(Home) as ui, pytest.raises(KeyError, match="charge"):
        ui.screen.bind("charge", print)


def test_the_second_half_of_a_double_click_does_not_reach_the_next_screen():
    clicks = []
    with Driver(screen_of(Button("Beneath", lambda: clicks.append(1)))) as ui:
        ui.app.push(screen_of(Button("Leave", ui.app.pop))(ui.app))
        ui.step()
        place = ui.locate("Leave")
        ui.click(place)
        ui.click(place)
        assert (len(ui.app.screens), clicks) == (1, [])
        ui.wait(0.5)
        ui.click(place)
        assert clicks == [1]


def test_under_an_overlay_only_what_awaits_a_picture_ticks_on():
    class Ticking(Widget):
        ticks = 0

        def tick(self, dt):
            self.ticks += 1
            return True

    class Cover(Overlay):
        def build(self):
            return Widget()

    ground, piece = Ticking(), Ticking()
    ground.ticks_beneath = True
    with Driver(screen_of(ground, piece)) as ui, ui.unseen():
        ground.animate()
        piece.animate()
        ui.app.push(Cover(ui.app))
        ui.step()
        assert (ground.ticks, piece.ticks) == (1, 0)
        ui.screen.close()
        ui.step()
        assert (ground.ticks, piece.ticks) == (2, 1)

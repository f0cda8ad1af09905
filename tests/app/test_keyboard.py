"""Getting about by keyboard: the focus, long lists, and the audit over the menus."""

from random import Random

import pytest

from benchmarks.monkey_starts import STARTS
from tests.app.driver import Driver, screen_of
from wartable_app.practice.learn.screen import LearnScreen
from wartable_app.practice.odds import open_odds
from wartable_app.screens.keys import KeysScreen
from wartable_app.screens.load import LoadScreen
from wartable_app.screens.menu import MenuScreen
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.settings import SettingsScreen
from wartable_app.tables.kit import kit_for, playable
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Dropdown,
    Label,
    Row,
    Screen,
    VirtualList,
    Widget,
)

MENUS = {
    "learn": lambda app: app.push(LearnScreen(app)),
    "load": lambda app: app.push(LoadScreen(app)),
    "settings": lambda app: app.push(SettingsScreen(app)),
    "campaigns": lambda app: kit_for("underhive").campaigns.browse(app),
    **{name: lambda app, name=name: app.push(NewGameScreen(app, name)) for name in playable()},
    "keys": lambda app: app.push(KeysScreen(app)),
    "rules": lambda app: app.open_rule(),
    "odds": lambda app: open_odds(app, "underworlds"),
    "decks": lambda app: kit_for("underworlds").open_builder(app),
}
ELSEWHERE = (
    *(f"{ruleset}-builder" for ruleset in ("underhive", "fantasy", "doubles")),
    *("campaign-hub", "event", "doubles-scorekeeper", "scorekeeping"),
)


@pytest.mark.parametrize("name", MENUS)
def test_all_of_a_menu_is_reached_by_keys_and_esc_leaves_it(name):
    with Driver(screen_of(), (1280, 680)) as ui, ui.unseen():
        ui.app.uses_processes = False
        home = ui.screen
        MENUS[name](ui.app)
        ui.step()
        assert ui.screen is not home and ui.audit_keys() == []
        ui.press("Esc")
        assert ui.screen is home


@pytest.mark.parametrize("name", ELSEWHERE)
def test_all_of_a_builder_or_an_organiser_is_reached_by_keys(name):
    with Driver(screen_of(), (1280, 680)) as ui, ui.unseen():
        ui.app.uses_processes = False
        STARTS[name](ui.app, Random(1))
        ui.finish_jobs()
        ui.step()
        assert ui.audit_keys() == []


def test_all_of_the_main_menu_is_reached_by_keys():
    with Driver(screen_of(), (1280, 680)) as ui, ui.unseen():
        ui.app.push(MenuScreen(ui.app))
        assert ui.audit_keys() == []


def test_the_audit_finds_what_only_the_mouse_can_use_and_a_trap():
    class Pad(Widget):
        def on_press(self, pos, button):
            return True

    class Trap(Button):
        def on_action(self, action):
            return True

    with Driver(screen_of(Column(Pad(), Trap("In", print), Button("Out", print)))) as ui:
        first, second = ui.audit_keys()
        assert "Pad" in first and "only to the mouse" in first
        assert "Tab never comes to Button 'Out'" in second


def test_arrows_go_down_a_long_list_and_tab_leaves_it():
    def row(index):
        buttons = (Button(f"{verb} {index}", print) for verb in ("Open", "Drop"))
        return Row(*buttons) if index % 50 < 3 else Label("Nothing to press")

    with Driver(screen_of(Column(VirtualList(501, row), Button("After", print)))) as ui:
        ui.press("Tab", "Tab", "Down", "Down", "Down")
        assert ui.screen.focus.widget.text == "Drop 50"
        ui.press("End")
        assert ui.screen.rect.contains(ui.find("Drop 500").rect) and ui.find("Drop 500").focused
        ui.press("Tab")
        assert ui.find("After").focused


def test_the_focus_stays_on_a_dropdown_whose_choice_rebuilds_the_screen():
    class Form(Screen):
        values = ("a", "a")

        def build(self):
            def pick(value):
                self.values = "a", value
                self.rebuild()

            return Column(*(Dropdown({"a": "A", "b": "B"}, each, pick) for each in self.values))

    with Driver(Form) as ui:
        ui.press("Tab", "Tab", "Enter", "Down", "Enter")
        assert ui.screen.focus.widget is ui.widgets(Dropdown)[1]
        assert ui.screen.values == ("a", "b")


def test_one_key_explains_what_tab_passes_over():
    badges = (Badge(each, tooltip=f"About {each}") for each in ("one", "two"))
    with Driver(screen_of(Row(*badges, Button("Go", print, disabled="Not yet")))) as ui:
        for keys, words in (("F5", "About one"), ("Shift+/", "About two"), ("Tab", "Not yet")):
            ui.press(keys)
            ui.wait(0.5)
            assert ui.sees(words)


def test_a_tooltip_for_the_focus_does_not_ask_for_a_click():
    with Driver(screen_of(Row(Button("Go", print, tooltip="Click to go.")))) as ui, ui.unseen():
        ui.press("Tab")
        ui.wait(0.5)
        assert ui.sees("Press Enter to go.")


def test_a_log_that_grows_or_shrinks_keeps_the_focus_in_view():
    log = VirtualList(40, lambda index: Button(f"Rule {index}", print), follow=True)
    column = Column(log)
    with Driver(screen_of(column)) as ui, ui.unseen():
        ui.press("Tab")
        log.focus_row(39, -1)
        link = ui.screen.focus.widget
        log.set_count(80)
        ui.step()
        assert link.focused and log.rect.contains(link.rect)
        column.set(log, Button("Tall", print, height=400))
        ui.step()
        assert link.focused and log.rect.contains(link.rect)

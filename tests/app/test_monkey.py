"""A few gestures of `python -m benchmarks.monkey`."""

import pytest

from benchmarks.monkey import bout
from wartable_app.widgets import Widget


@pytest.mark.parametrize(
    ("start", "screen"),
    [("settings", "screens.settings.SettingsScreen"), ("underworlds-solo", "tables.frame.Frame")],
)
def test_random_input_breaks_nothing(start, screen):
    done = bout((start, 1, 25))
    assert done.fault == ""
    assert done.screens[screen] > 0 and done.screens["widgets.screen.Screen"] == 25


def test_a_crash_is_told_with_the_command_that_repeats_it(monkeypatch, capsys):
    monkeypatch.setattr(Widget, "press", lambda widget: 1 / 0)
    assert "ZeroDivisionError" in bout(("menu", 1, 25)).fault
    assert "benchmarks.monkey menu --seeds 1:2 --gestures 25" in capsys.readouterr().err

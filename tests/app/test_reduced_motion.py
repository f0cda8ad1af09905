"""With reduced motion, an animation is a row of still pictures, and takes as long as ever."""

from concurrent.futures import Future
from itertools import pairwise
from unittest import mock

import pytest

import wartable
from tests.app.driver import Driver, screen_of
from wartable.storage.folders import ASSETS
from wartable_app.art import bakery
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import playable
from wartable_app.widgets import TextEntry, Toggle

EXAMPLES = ASSETS.parent / "saves" / "format-1"
STEP = 0.16


@pytest.fixture(autouse=True)
def _nothing_is_baked(monkeypatch):
    monkeypatch.setattr(bakery, "_oven", lambda: mock.Mock(submit=lambda *_: Future()))


def picture(ui):
    return hash(ui.app.window.surface.get_buffer().raw)


def scenes(game):
    """The view before, the events and the view after, for a move and then a roll."""
    bot, found = wartable.bot("random", seed=1), {"move": [], "dice": []}
    while game.decision and not all(found.values()):
        before = game.view()
        game.choose(bot.choose(game))
        after = game.view()
        events = after.log[len(before.log) :]
        if any(each.dice for each in events):
            found["dice"].append((before, events[:4], after))
        elif any("move" in each.kind for each in events):
            found["move"].append((before, events[:4], after))
    assert all(found.values())
    return [each[0] for each in found.values()]


def film(ui, before, events, after):
    """Each frame's step of the animation, and its picture."""
    screen, frames = ui.screen, []
    screen.decision = None
    screen.show(before, 0)
    screen.play(events, after)
    while screen.table.busy:
        ui.step(STEP)
        if animation := screen.table._animation:
            frames.append((animation._beat, picture(ui)))
    return frames


def moves(frames):
    return any(one is other and was != now for (one, was), (other, now) in pairwise(frames))


@pytest.mark.parametrize("ruleset", playable())
def test_nothing_moves_within_a_step_and_results_stay_up_as_long(ruleset):
    game = wartable.load(EXAMPLES / f"{ruleset}-mid-game.wartable")
    played = scenes(game.fork())
    Arrangement(tuple(Seat(side.name, None) for side in game.sides), True).keep_in(game)
    with Driver(lambda app: TableScreen(app, game, kept=False), (1280, 680)) as ui:
        usual = film(ui, *played[-1])
        ui.app.change_settings(reduced_motion=True)
        reduced = [film(ui, *scene) for scene in played]
    assert moves(usual) and not any(map(moves, reduced))
    assert len(reduced[-1]) >= len(usual) > 2


def test_a_switch_does_not_slide_and_the_caret_does_not_blink():
    entry, switch = TextEntry(anchor="top"), Toggle("Sound", False, print, anchor="bottom")
    with Driver(screen_of(entry, switch), (1280, 680)) as ui:
        ui.app.change_settings(reduced_motion=True)
        for target in (switch, entry):
            ui.click(target)
            first = picture(ui)
            ui.wait(0.7)
            assert picture(ui) == first

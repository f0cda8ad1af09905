"""Saved games to find in the menus, and a way in."""

import os
from contextlib import contextmanager

from tests.app.driver import Driver
from wartable.storage import saves
from wartable.storage.autosave import Autosave
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.menu import MenuScreen

SOLO = Arrangement((Seat("Ana"), Seat("Easy bot", "easy")))
FRIENDS = Arrangement((Seat("Zoë"), Seat("Bo")), open_hands=True)


@contextmanager
def menu():
    with Driver(MenuScreen, size=(1280, 680)) as ui:
        ui.app.change_settings(animation_speed="instant")
        yield ui


def game_of(arrangement=FRIENDS, seed=1, over=False):
    game = arrangement.start("underworlds", seed)
    if over:
        game.concede(1)
    return game


def aged(path, hours):
    moment = path.stat().st_mtime - hours * 3600
    os.utime(path, (moment, moment))
    return path


def autosaved(game, hours_ago=0):
    autosave = Autosave(game)
    autosave.write(game)
    autosave.close()
    return aged(autosave.path, hours_ago)


def named(game, name, hours_ago=0):
    saves.save(game, saves.path_for(name), name)
    return aged(saves.path_for(name), hours_ago)


@contextmanager
def open_elsewhere(game):
    autosave = Autosave(game)
    autosave.write(game)
    try:
        yield autosave.path
    finally:
        autosave.close()


def pick(ui, control, words):
    """Click one segment of a named control."""
    ui.click(next(each for each in ui.find(control).walk() if each.wording == words))

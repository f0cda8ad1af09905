"""Drives the workshop as a player would."""

from contextlib import contextmanager

import pygame

from tests.app.driver import Driver
from wartable.storage import folders
from wartable_app.screens.menu import MenuScreen
from wartable_app.workshop.screen import WorkshopScreen

SMALL = 1280, 680


def settle(ui):
    """Until the background work is done, and the workshop has caught up with the files."""
    ui.step()
    while ui.app.jobs or (isinstance(ui.screen, WorkshopScreen) and not ui.screen.watch.settled):
        ui.finish_jobs()


def wait_for_the_watch(ui):
    ui.step(1.1)
    settle(ui)


def press(ui, *keys):
    for key in keys:
        ui.press(key)
        settle(ui)


def drop(ui, path):
    ui.post(pygame.DROPFILE, file=str(path))
    settle(ui)


@contextmanager
def workshop():
    with Driver(MenuScreen, size=SMALL) as ui:
        press(ui, "W")
        yield ui


def new_from(ui, search, name):
    press(ui, "N")
    ui.type(search)
    press(ui, "Enter")
    ui.type(name)
    press(ui, "Enter")


def write(name, text, ruleset="underworlds"):
    path = folders.content() / ruleset / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path

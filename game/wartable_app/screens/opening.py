"""A file dropped on the window, or named on the command line, opens over whatever is showing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.workshop import sorting
from wartable_app import errands
from wartable_app.screens import launch
from wartable_app.widgets import Confirm

if TYPE_CHECKING:
    from wartable_app.app import App

_TAKE_THE_WINDOW = ("game", "campaign", "event")


def open_dropped(app: App, path: Path) -> None:
    """Most files open on top, but not over unsaved work: any of them can lead to a new game."""
    errands.wait()
    sort = sorting.sort_of(path).sort
    asks = _work_in_hand(app) if sort in _TAKE_THE_WINDOW else _at_risk(app)
    if not asks:
        launch.open_file(app, path)
        return
    noun = sort if sort in (*_TAKE_THE_WINDOW, "position", "deck") else "file"
    try:
        sorting.verify(path, sort)
    except BadFile as fault:
        launch.cannot_open(app, noun, fault)
    else:
        once_left(app, f"Open this {noun}", partial(launch.open_file, app, path))


def opens_elsewhere(app: App, path: Path, *sorts: str) -> bool:
    """For a screen that takes these sorts of file, and unknown ones: open it if it is neither."""
    if sorting.sort_of(path).sort in (*sorts, "other"):
        return False
    open_dropped(app, path)
    return True


def once_left(app: App, deed: str, then: Callable[[], object]) -> None:
    """Close any game, campaign, event or editor, but not without asking."""

    def leave() -> None:
        app.go_home()
        then()

    if not _work_in_hand(app):
        then()
    elif _at_risk(app):
        words = "What you have open has changes that are not saved, and they would be lost."
        app.push(Confirm(app, f"{deed}?", words, leave, yes="Lose them", no="Stay", dangerous=True))
    else:
        words = "What you have open is saved, and will be closed. You can go back to it later."
        app.push(Confirm(app, f"{deed}?", words, leave, yes=deed, no="Stay"))


def _work_in_hand(app: App) -> bool:
    return any(each.unsaved is not None for each in app.screens)


def _at_risk(app: App) -> bool:
    return any(each.unsaved for each in app.screens)

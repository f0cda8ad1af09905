"""A file dropped on the window, or named on the command line, opens over whatever is showing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.workshop import sorting
from wartable_app.screens import launch
from wartable_app.widgets import Confirm
from wartable_app.workshop import errands

if TYPE_CHECKING:
    from wartable_app.app import App

_TAKE_THE_WINDOW = ("game", "campaign", "event")


def open_dropped(app: App, path: Path) -> None:
    """Most files open on top. Those that need the window to themselves ask for it first."""
    errands.wait()
    sort = sorting.sort_of(path).sort
    if sort not in _TAKE_THE_WINDOW or not _work_in_hand(app):
        launch.open_file(app, path)
        return
    try:
        sorting.verify(path, sort)
    except BadFile as fault:
        launch.cannot_open(app, sort, fault)
    else:
        once_left(app, f"Open this {sort}", partial(launch.open_file, app, path))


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
    elif any(getattr(each, "unsaved", False) for each in app.screens):
        words = "What you have open has changes that are not saved, and they would be lost."
        app.push(Confirm(app, f"{deed}?", words, leave, yes="Lose them", no="Stay", dangerous=True))
    else:
        words = "What you have open is saved, and will be closed. You can go back to it later."
        app.push(Confirm(app, f"{deed}?", words, leave, yes=deed, no="Stay"))


def _work_in_hand(app: App) -> bool:
    """A screen that holds a player's work has `unsaved`: whether leaving would lose any."""
    return any(hasattr(type(each), "unsaved") for each in app.screens)

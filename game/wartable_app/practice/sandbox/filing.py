"""Saving a position, and starting a new one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.practice.sandbox import Sandbox
from wartable.storage import positions
from wartable.storage.sides import pairing
from wartable_app.match.keeper import cause_of
from wartable_app.screens.launch import warn_of_faulty_files
from wartable_app.widgets import Answer, Confirm, Dialog, Prompt

if TYPE_CHECKING:
    from wartable_app.app import App


def fresh(app: App, ruleset: str) -> Sandbox:
    """A faulty content file of the player's is left out, with a word of warning."""
    warn_of_faulty_files(app, ruleset)
    return Sandbox.fresh(ruleset)


def before_losing(app: App, sandbox: Sandbox, then: Callable[[], object]) -> None:
    """Go on at once if no edit would be lost; else offer to save first."""
    if not sandbox.unsaved:
        then()
        return
    answers = (
        Answer("Cancel", action="back"),
        Answer("Discard", then, kind="danger"),
        Answer("Save…", partial(save, app, sandbox, then), "confirm", "primary"),
    )
    words = "This position has edits that have not been saved."
    app.push(Dialog(app, "Save the position first?", words, answers))


def save(app: App, sandbox: Sandbox, then: Callable[[], object]) -> None:
    """Ask for a name. `then` follows only once the file is written."""

    def write(path: Path, name: str) -> None:
        try:
            sandbox.save(path, name)
        except OSError as error:
            not_saved(path, error)
        else:
            app.toast(f"Saved as {path}")
            then()

    def not_saved(path: Path, error: OSError) -> None:
        cause = f"{path.parent}: {cause_of(error).rstrip('.')}."
        words = f"{cause} The position is still here, and any earlier file is as it was."
        app.push(Dialog(app, "The position could not be saved", words))

    def named(name: str) -> None:
        path = positions.path_for(name)
        try:
            taken = path.exists()
        except OSError as error:
            not_saved(path, error)
            return
        if taken:
            words = f"There is already a position called “{name}”."
            replace = partial(write, path, name)
            app.push(Confirm(app, "Replace it?", words, replace, yes="Replace", dangerous=True))
        else:
            write(path, name)

    view = sandbox.view()
    name = sandbox.title or f"{pairing(view.sides)}, {view.stage}"
    app.push(Prompt(app, "Save the position as", named, text=name, yes="Save"))


def rescue(sandbox: Sandbox) -> Path:
    """After an error, keep the edits under a name that is free. Raises OSError."""
    name, number = "Rescued position", 1
    while positions.path_for(name).exists():
        number += 1
        name = f"Rescued position {number}"
    sandbox.save(positions.path_for(name), name)
    return positions.path_for(name)

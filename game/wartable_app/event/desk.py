"""An event that is open in the app. Every change to it goes through here, and is saved."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import IllegalChoice
from wartable.event.record import Event
from wartable.storage.event.files import EventFile
from wartable_app.match.keeper import cause_of

if TYPE_CHECKING:
    from wartable_app.app import App


class Desk:
    def __init__(self, app: App, file: EventFile) -> None:
        self.app, self.file = app, file
        self.on_change: Callable[[], object] = lambda: None
        self._error: OSError | None = None

    @property
    def event(self) -> Event:
        return self.file.event

    def change(self, what: str, make: Callable[[Event], Event]) -> bool:
        """`what` is for Undo to say. False, once the organiser has been told why it is refused."""
        try:
            self.file.change(what, make(self.event))
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)
            return False
        self._changed()
        return True

    def undo(self) -> None:
        self._step("Undone", self.file.undo())

    def redo(self) -> None:
        self._step("Redone", self.file.redo())

    def _step(self, verb: str, what: str) -> None:
        self.app.toasts.clear()
        self.app.toast(f"{verb}: {what}.")
        self._changed()

    def _changed(self) -> None:
        self.write()
        self.on_change()

    def write(self) -> None:
        failed_before = self._error is not None
        try:
            self.file.write()
        except OSError as error:
            self._error = error
            if not failed_before:
                self.app.toast(self.problem, "problem")
        else:
            self._error = None

    @property
    def problem(self) -> str:
        """What to tell the organiser while the file lags behind the event."""
        if self._error is None:
            return ""
        return (
            f"The event could not be saved: {cause_of(self._error)}. "
            "Carry on: it is saved as soon as it can be."
        )

    def rescue(self) -> Path:
        """Raises OSError."""
        try:
            self.file.write()
            return self.file.path
        finally:
            self.file.close()

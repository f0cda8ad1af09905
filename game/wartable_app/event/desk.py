"""An event that is open in the app. Every change to it goes through here, and is saved."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import IllegalChoice
from wartable.event.record import Event
from wartable.storage.event.files import EventFile
from wartable_app.open_file import OpenFile

if TYPE_CHECKING:
    from wartable_app.app import App


class Desk(OpenFile[EventFile]):
    noun, advice = "event", "Carry on"

    def __init__(self, app: App, file: EventFile) -> None:
        super().__init__(app, file)
        self.on_change: Callable[[], object] = lambda: None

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

    def rescue(self) -> Path:
        """Raises OSError."""
        try:
            self.file.write()
            return self.file.path
        finally:
            self.file.close()

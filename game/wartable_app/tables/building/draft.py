"""The roster that is being edited. Every change is saved as it is made, and can be undone."""

from pathlib import Path
from typing import Generic

from wartable.errors import BadFile
from wartable.storage.entries import Stamp, stamp
from wartable.storage.filing import R
from wartable_app.tables.building.shelf import Shelf


class Draft(Generic[R]):
    """A ready-made roster is never changed: the first edit makes a copy of it."""

    def __init__(
        self, shelf: Shelf[R], roster: R, path: Path | None, ready_made: bool = False
    ) -> None:
        self.shelf = shelf
        self.roster = roster
        self.path = path
        self.ready_made = ready_made
        self.selected = 0
        self.unsaved = ""
        """Why the last change is not on disk, if it is not."""
        self._history: list[tuple[R, int]] = []
        self._last_edit = ""
        self._on_disk = self._stamp()

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def change(self, roster: R, select: int | None = None, edit: str = "") -> None:
        """Changes in a row that have the same `edit`, as in typing, are undone together."""
        before = self.roster
        if self.ready_made:
            shelf = self.shelf
            name = shelf.free_name(roster.name) if roster.name == before.name else roster.name
            before, roster = shelf.titled(before, name, ""), shelf.titled(roster, name, "")
            self.ready_made, self.path = False, None
        if not edit or edit != self._last_edit:
            self._history.append((before, self.selected))
        self._last_edit = edit
        self._become(roster, self.selected if select is None else select)

    def rename(self, name: str) -> None:
        self.change(self.shelf.titled(self.roster, name, self.roster.blurb))

    def undo(self) -> None:
        self._last_edit = ""
        self._become(*self._history.pop())

    def save(self, renamed: bool = False) -> None:
        """A file that something else has changed meanwhile is kept, and a new one is made."""
        if self._stamp() not in (None, self._on_disk):
            self.path = None
        try:
            self.path = self.shelf.save(self.roster, self.path)
            if renamed:
                self.path = self.shelf.refile(self.path, self.roster.name)
        except OSError as error:
            self.unsaved = error.strerror or str(error)
        else:
            self.unsaved = ""
        self._on_disk = self._stamp()

    def _become(self, roster: R, selected: int) -> None:
        renamed, self.roster = roster.name != self.roster.name, roster
        self.selected = max(0, min(selected, self.shelf.length(roster) - 1))
        self.save(renamed)

    def _stamp(self) -> Stamp | None:
        try:
            return stamp(self.path) if self.path else None
        except BadFile:
            return None

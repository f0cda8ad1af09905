"""The roster that is being edited. Every change is saved as it is made, and can be undone."""

from dataclasses import replace
from pathlib import Path

from wartable.errors import BadFile
from wartable.storage.entries import Stamp, stamp
from wartable.storage.underhive import rosters
from wartable.underhive.content import Catalogue
from wartable.underhive.lists import Hire, Roster
from wartable.underhive.lists.roster import LONGEST_NAME


def copy_name(catalogue: Catalogue, name: str) -> str:
    """Like `name`, but not that of any gang."""
    taken = {each.roster.name for each in rosters.filed(catalogue) if each.roster}
    endings = (f" {number}" for number in range(2, len(taken) + 3))
    names = (name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if each not in taken)


class Draft:
    """A ready-made gang is never changed: the first edit makes a copy of it."""

    def __init__(
        self, catalogue: Catalogue, roster: Roster, path: Path | None, ready_made: bool = False
    ) -> None:
        self.catalogue = catalogue
        self.roster = roster
        self.path = path
        self.ready_made = ready_made
        self.selected = 0
        self.unsaved = ""
        """Why the last change is not on disk, if it is not."""
        self._history: list[tuple[Roster, int]] = []
        self._last_edit = ""
        self._on_disk = self._stamp()

    @property
    def fighter(self) -> Hire | None:
        fighters = self.roster.fighters
        return fighters[self.selected] if fighters else None

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def change(self, roster: Roster, select: int | None = None, edit: str = "") -> None:
        """Changes in a row that have the same `edit`, as in typing, are undone together."""
        before = self.roster
        if self.ready_made:
            if roster.name == before.name:
                roster = replace(roster, name=copy_name(self.catalogue, roster.name))
            before, roster = replace(before, name=roster.name, blurb=""), replace(roster, blurb="")
            self.ready_made, self.path = False, None
        if not edit or edit != self._last_edit:
            self._history.append((before, self.selected))
        self._last_edit = edit
        self._become(roster, self.selected if select is None else select)

    def undo(self) -> None:
        self._last_edit = ""
        self._become(*self._history.pop())

    def save(self, renamed: bool = False) -> None:
        """A file that something else has changed meanwhile is kept, and a new one is made."""
        if self._stamp() not in (None, self._on_disk):
            self.path = None
        try:
            self.path = rosters.save_roster(self.roster, self.catalogue, self.path)
            if renamed:
                self.path = rosters.refile(self.path, self.roster.name)
        except OSError as error:
            self.unsaved = error.strerror or str(error)
        else:
            self.unsaved = ""
        self._on_disk = self._stamp()

    def _become(self, roster: Roster, selected: int) -> None:
        renamed, self.roster = roster.name != self.roster.name, roster
        self.selected = max(0, min(selected, len(roster.fighters) - 1))
        self.save(renamed)

    def _stamp(self) -> Stamp | None:
        try:
            return stamp(self.path) if self.path else None
        except BadFile:
            return None

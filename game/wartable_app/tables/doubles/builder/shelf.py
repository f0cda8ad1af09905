"""The armies on disk."""

from dataclasses import replace
from pathlib import Path

from wartable.doubles.lists.rosters import LONGEST_NAME, Roster
from wartable.storage.doubles import armies
from wartable.storage.doubles.army_files import read_roster
from wartable.storage.filing import Filed
from wartable_app.tables.building.shelf import Shelf


class Armies(Shelf[Roster]):
    noun, plural = "army", "armies"
    longest_name = LONGEST_NAME

    def folder(self) -> Path:
        return armies.army_folder()

    def filed(self) -> list[Filed[Roster]]:
        return armies.filed()

    def read(self, path: Path) -> Roster:
        return read_roster(path)

    def save(self, roster: Roster, path: Path | None) -> Path:
        return armies.save_roster(roster, path)

    def refile(self, path: Path, name: str) -> Path:
        return armies.refile(path, name)

    def titled(self, roster: Roster, name: str, blurb: str) -> Roster:
        return replace(roster, name=name, blurb=blurb)

    def length(self, roster: Roster) -> int:
        return len(roster.entries)

"""The armies on disk."""

from dataclasses import replace
from pathlib import Path

from wartable.fantasy.content import Army, Catalogue
from wartable.fantasy.lists import LONGEST_NAME
from wartable.storage.fantasy import armies
from wartable.storage.filing import Filed
from wartable_app.tables.building.shelf import Shelf


class Armies(Shelf[Army]):
    noun, plural = "army", "armies"
    longest_name = LONGEST_NAME

    def __init__(self, content: Catalogue) -> None:
        self.content = content

    def folder(self) -> Path:
        return armies.army_folder()

    def filed(self) -> list[Filed[Army]]:
        return armies.filed(self.content)

    def read(self, path: Path) -> Army:
        return armies.read_army(path, self.content)

    def save(self, roster: Army, path: Path | None) -> Path:
        return armies.save_army(roster, path)

    def refile(self, path: Path, name: str) -> Path:
        return armies.refile(path, name)

    def titled(self, roster: Army, name: str, blurb: str) -> Army:
        return replace(roster, name=name, blurb=blurb)

    def length(self, roster: Army) -> int:
        return len(roster.units)

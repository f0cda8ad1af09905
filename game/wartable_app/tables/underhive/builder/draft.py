"""The gangs on disk, and the one that is being edited."""

from dataclasses import replace
from pathlib import Path

from wartable.storage.filing import Filed
from wartable.storage.underhive import rosters
from wartable.storage.underhive.roster_format import read_roster
from wartable.underhive.content import Catalogue
from wartable.underhive.lists import Hire, Roster
from wartable.underhive.lists.roster import LONGEST_NAME
from wartable_app.tables.building import draft
from wartable_app.tables.building.shelf import Shelf


class Gangs(Shelf[Roster]):
    noun, plural = "gang", "gangs"
    longest_name = LONGEST_NAME

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    def folder(self) -> Path:
        return rosters.roster_folder()

    def filed(self) -> list[Filed[Roster]]:
        return rosters.filed(self.catalogue)

    def read(self, path: Path) -> Roster:
        return read_roster(path, self.catalogue)

    def save(self, roster: Roster, path: Path | None) -> Path:
        return rosters.save_roster(roster, self.catalogue, path)

    def refile(self, path: Path, name: str) -> Path:
        return rosters.refile(path, name)

    def titled(self, roster: Roster, name: str, blurb: str) -> Roster:
        return replace(roster, name=name, blurb=blurb)

    def length(self, roster: Roster) -> int:
        return len(roster.fighters)


class Draft(draft.Draft[Roster]):
    def __init__(
        self, catalogue: Catalogue, roster: Roster, path: Path | None, ready_made: bool = False
    ) -> None:
        super().__init__(Gangs(catalogue), roster, path, ready_made)
        self.catalogue = catalogue

    @property
    def fighter(self) -> Hire | None:
        fighters = self.roster.fighters
        return fighters[self.selected] if fighters else None

"""The ready-made armies, and the folder of the player's own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wartable.doubles.lists.rosters import Roster
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.doubles.army_files import read_roster, roster_text
from wartable.storage.doubles.texts import SHIPPED
from wartable.storage.entries import as_id
from wartable.storage.files import files_in, write_atomically
from wartable.storage.save_names import free_path, numbered

SUFFIX = ".toml"

_READY_MADE = SHIPPED / "armies"


@dataclass(frozen=True, slots=True)
class Filed:
    """An army's file, with what it holds or why it cannot be read."""

    path: Path
    id: str
    roster: Roster | None
    """It may still break the limits."""
    fault: BadFile | None = None

    @property
    def ready_made(self) -> bool:
        return self.path.parent == _READY_MADE


def army_folder() -> Path:
    return folders.rosters() / "doubles"


def saved_files() -> list[Path]:
    try:
        return files_in(army_folder(), SUFFIX)
    except BadFile:
        return []


def filed(own: bool = True) -> list[Filed]:
    """The ready-made armies, the smallest first, then the player's."""
    found = {each.id: each for each in _ready_made()}
    for path in saved_files() if own else ():
        roster, fault = None, None
        try:
            roster = read_roster(path)
        except BadFile as error:
            fault = error
        word = as_id(roster.name if roster else path.stem) or "army"
        id_ = next(each for each in numbered(word, "-") if each not in found)
        found[id_] = Filed(path, id_, roster, fault)
    return list(found.values())


def save_roster(roster: Roster, path: Path | None = None) -> Path:
    """Write it, finished or not, over `path` or to a new file named after it. Raises OSError."""
    path = path or free_path(army_folder(), roster.name, SUFFIX)
    write_atomically(path, roster_text(roster))
    return path


def refile(path: Path, name: str) -> Path:
    """Rename an army's file after it. Raises OSError."""
    return path.replace(free_path(army_folder(), name, SUFFIX, path))


@cache
def _ready_made() -> list[Filed]:
    rosters = {path: read_roster(path) for path in files_in(_READY_MADE, SUFFIX)}
    paths = sorted(rosters, key=lambda path: rosters[path].limit)
    return [Filed(path, path.stem, rosters[path]) for path in paths]

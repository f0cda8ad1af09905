"""The ready-made armies, and the folder of the player's own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wartable.doubles.lists.rosters import Roster
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.doubles.army_files import read_roster, roster_text
from wartable.storage.doubles.texts import SHIPPED
from wartable.storage.files import files_in, write_atomically
from wartable.storage.filing import own_files, read_each
from wartable.storage.save_names import free_path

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
    return own_files(army_folder(), SUFFIX)


def filed(own: bool = True) -> list[Filed]:
    """The ready-made armies, the smallest first, then the player's."""
    ready, paths = _ready_made(), saved_files() if own else ()
    found = read_each(paths, read_roster, "army", taken=[each.id for each in ready])
    return [*ready, *(Filed(*each) for each in found)]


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

"""The ready-made armies, and the folder of the player's own."""

from functools import cache
from pathlib import Path

from wartable.doubles.lists.rosters import Roster
from wartable.storage import folders
from wartable.storage.doubles.army_files import read_roster, roster_text
from wartable.storage.doubles.texts import SHIPPED
from wartable.storage.files import files_in, write_atomically
from wartable.storage.filing import Filed, own_files, read_each
from wartable.storage.save_names import free_path

SUFFIX = ".toml"

_READY_MADE = SHIPPED / "armies"


def army_folder() -> Path:
    return folders.rosters() / "doubles"


def saved_files() -> list[Path]:
    return own_files(army_folder(), SUFFIX)


def filed(own: bool = True) -> list[Filed[Roster]]:
    """The ready-made armies, the smallest first, then the player's."""
    ready, paths = _ready_made(), saved_files() if own else ()
    found = read_each(paths, read_roster, "army", _READY_MADE, taken=[each.id for each in ready])
    return [*ready, *found]


def save_roster(roster: Roster, path: Path | None = None) -> Path:
    """Write it, finished or not, over `path` or to a new file named after it. Raises OSError."""
    path = path or free_path(army_folder(), roster.name, SUFFIX)
    write_atomically(path, roster_text(roster))
    return path


def refile(path: Path, name: str) -> Path:
    """Rename an army's file after it. Raises OSError."""
    return path.replace(free_path(army_folder(), name, SUFFIX, path))


@cache
def _ready_made() -> list[Filed[Roster]]:
    rosters = {path: read_roster(path) for path in files_in(_READY_MADE, SUFFIX)}
    paths = sorted(rosters, key=lambda path: rosters[path].limit)
    return [Filed(path, path.stem, rosters[path], None, True) for path in paths]

"""The ready-made rosters, and the folder of the player's own."""

from pathlib import Path

from wartable.storage import folders
from wartable.storage.files import files_in, write_atomically
from wartable.storage.filing import Filed, own_files, read_each
from wartable.storage.save_names import free_path
from wartable.storage.underhive.layers import SHIPPED
from wartable.storage.underhive.roster_format import read_roster, roster_text
from wartable.underhive.content import Catalogue, Gang
from wartable.underhive.lists import Roster, faults, gang_of

SUFFIX = ".toml"
_READY_MADE = SHIPPED / "gangs"


def roster_folder() -> Path:
    return folders.rosters() / "underhive"


def saved_files() -> list[Path]:
    return own_files(roster_folder(), SUFFIX)


def filed(catalogue: Catalogue, own: bool = True) -> list[Filed[Roster]]:
    """The ready-made rosters, then the player's."""
    paths = (*files_in(_READY_MADE, SUFFIX), *(saved_files() if own else ()))
    return [*read_each(paths, lambda path: read_roster(path, catalogue), "gang", _READY_MADE)]


def playable_gangs(catalogue: Catalogue, own: bool) -> dict[str, Gang]:
    """Those that are legal. The ready-made ones stay, whatever the player's prices make of them."""
    return {
        each.id: gang_of(catalogue, each.roster, each.id)
        for each in filed(catalogue, own)
        if each.roster and (each.ready_made or not faults(catalogue, each.roster))
    }


def save_roster(roster: Roster, catalogue: Catalogue, path: Path | None = None) -> Path:
    """Write it over `path`, or to a new file named after it. Raises OSError."""
    path = path or _free_path(roster.name)
    write_atomically(path, roster_text(roster, catalogue))
    return path


def refile(path: Path, name: str) -> Path:
    """Rename a roster's file after its gang. Raises OSError."""
    return path.replace(_free_path(name, mine=path))


def _free_path(name: str, mine: Path | None = None) -> Path:
    return free_path(roster_folder(), name.strip().lstrip("~") or "Gang", SUFFIX, mine)

"""The ready-made armies, and the folder of the player's own."""

from dataclasses import dataclass, replace
from pathlib import Path

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.fantasy.content import Army, Catalogue, Muster
from wartable.fantasy.lists import LONGEST_NAME, faults
from wartable.storage import folders
from wartable.storage.entries import FORMAT, Dialect, as_id, read_sections
from wartable.storage.fantasy.dialect import LONGEST_TEXT
from wartable.storage.fantasy.layers import SHIPPED
from wartable.storage.files import files_in, write_atomically
from wartable.storage.filing import Filed, own_files, quoted, read_each
from wartable.storage.save_names import free_path
from wartable.storage.validation import require_known, validate

SUFFIX = ".toml"
MAX_BYTES = 50_000

_READY_MADE = SHIPPED / "armies"
_WORDS = Dialect({}, "", {"name": LONGEST_NAME, "blurb": LONGEST_TEXT}, (), LONGEST_TEXT)


@dataclass(frozen=True)
class _Troop:
    unit: str
    size: int | None = None


@dataclass(frozen=True)
class _ArmyFile:
    name: str
    faction: str
    limit: int
    troops: tuple[_Troop, ...] = ()
    blurb: str = ""


def army_folder() -> Path:
    return folders.rosters() / "fantasy"


def saved_files() -> list[Path]:
    return own_files(army_folder(), SUFFIX)


def filed(content: Catalogue, own: bool = True) -> list[Filed[Army]]:
    """The ready-made armies, then the player's."""
    paths = (*files_in(_READY_MADE, SUFFIX), *(saved_files() if own else ()))
    found = read_each(paths, lambda path: read_army(path, content), "army", _READY_MADE)
    return [
        each._replace(roster=each.roster and replace(each.roster, id=each.id)) for each in found
    ]


def playable_armies(content: Catalogue, own: bool) -> dict[str, Army]:
    """Those that are legal. The ready-made ones stay, whatever the player's prices make of them."""
    return {
        each.id: _fitted(each.roster, content)
        for each in filed(content, own)
        if each.roster and (each.ready_made or not faults(content, each.roster))
    }


def read_army(path: Path, content: Catalogue) -> Army:
    """Raises BadFile, but not for an army that only breaks the limits."""
    data: dict[str, object] = {}
    for key, part in read_sections(path, MAX_BYTES):
        try:
            require(key not in data, "it is given twice")
            data[key] = _WORDS.tidied(part, key)
        except ValueError as fault:
            raise BadFile(path, str(fault), key[:LONGEST_NAME]) from None
    written = validate(_ArmyFile, data, path)
    faction, units, place = as_id(written.faction), [], "name"
    try:
        require(written.name, "it is empty")
        place = "faction"
        require_known(faction, content.factions, "faction")
        for index, troop in enumerate(written.troops):
            place, id_ = f"troops[{index}]", troop.unit
            id_ = id_ if id_ in content.units else as_id(id_)
            require_known(id_, content.units, "unit")
            units.append(
                Muster(id_, content.units[id_].least if troop.size is None else troop.size)
            )
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None
    id_ = as_id(written.name) or "army"
    return Army(id_, written.name, faction, tuple(units), written.limit, written.blurb)


def army_text(army: Army) -> str:
    lines = [
        f"format = {FORMAT}",
        f"name = {quoted(army.name, LONGEST_NAME, 'Army')}",
        f"faction = {quoted(army.faction, LONGEST_TEXT)}",
        f"limit = {army.limit}",
        *([f"blurb = {quoted(army.blurb, LONGEST_TEXT)}"] if army.blurb else []),
        "troops = [",
        *(
            f"    {{ unit = {quoted(id_, LONGEST_TEXT)}, size = {size} }},"
            for id_, size in army.units
        ),
        "]",
    ]
    return "\n".join(lines) + "\n"


def save_army(army: Army, path: Path | None = None) -> Path:
    """Write it, finished or not, over `path` or to a new file named after it. Raises OSError."""
    path = path or free_path(army_folder(), army.name, SUFFIX)
    write_atomically(path, army_text(army))
    return path


def refile(path: Path, name: str) -> Path:
    """Rename an army's file after it. Raises OSError."""
    return path.replace(free_path(army_folder(), name, SUFFIX, path))


def _fitted(army: Army, content: Catalogue) -> Army:
    """The player's files may have changed the sizes that a ready-made army's units can be."""
    types = ((content.units[id_], size) for id_, size in army.units)
    units = (Muster(each.id, max(each.least, min(size, each.most))) for each, size in types)
    return replace(army, units=tuple(units))

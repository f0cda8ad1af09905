"""Finds the shipped drills and the player's own."""

import re
from pathlib import Path
from typing import NamedTuple

from wartable import registry
from wartable.errors import BadFile
from wartable.practice.drill_terms import Drill
from wartable.storage import folders
from wartable.storage.files import stem_of
from wartable.storage.filing import own_files
from wartable.storage.positions import read_parts
from wartable.storage.validation import validate


class Shelved(NamedTuple):
    name: str
    """What progress is kept under. It leaves out the number that orders a shipped file."""
    ruleset: str
    path: Path
    drill: Drill
    own: bool


class Shelf(NamedTuple):
    drills: list[Shelved]
    """Topic by topic, in the order of their files' names, with the player's own last."""
    faults: list[BadFile]

    def of(self, ruleset: str) -> list[Shelved]:
        return [each for each in self.drills if each.ruleset == ruleset]


def own_folder() -> Path:
    return folders.home() / "drills"


def shipped_files(ruleset: str) -> list[Path]:
    return _files(folders.ASSETS / "lessons" / ruleset / "drills")


def find_drills() -> Shelf:
    """It reads each `[drill]` table, and leaves the position until the drill is opened."""
    files = [(path, False) for ruleset in registry.RULESETS for path in shipped_files(ruleset)]
    files += [(path, True) for path in _files(own_folder())]
    topics: dict[tuple[str, str], list[Shelved]] = {}
    faults = []
    for path, own in files:
        try:
            found = _read(path, own)
        except BadFile as fault:
            faults.append(fault)
        else:
            topic = found.ruleset, found.drill.topic.strip().casefold()
            topics.setdefault(topic, []).append(found)
    return Shelf([each for drills in topics.values() for each in drills], faults)


def _files(folder: Path) -> list[Path]:
    inner = (each for each in folder.rglob("*") if each.is_dir())
    shown = (each for each in inner if not each.relative_to(folder).as_posix().startswith("."))
    return sorted(path for each in (folder, *shown) for path in own_files(each, ".toml"))


def _read(path: Path, own: bool) -> Shelved:
    document, _ = read_parts(path)
    ruleset = document["ruleset"]
    if "drill" not in document:
        raise BadFile(path, "there is no [drill] table")
    drill = validate(Drill, document["drill"], path, "drill")
    if own:
        name = f"own/{(path.relative_to(own_folder()).parent / stem_of(path)).as_posix()}"
    else:
        name = re.sub(r"^\d+-", "", path.stem)
    return Shelved(f"{ruleset}/{name}", ruleset, path, drill, own)

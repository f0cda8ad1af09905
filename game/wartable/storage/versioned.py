"""Small JSON files in the player's folder, which name their format and version."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage import locks
from wartable.storage.files import read_text, write_atomically
from wartable.storage.parsing import parse_json


class NewerFile(BadFile):
    """A file that a later Wartable still needs."""


def read_versioned(path: Path, format_: str, version: int, max_bytes: int) -> dict[str, Any]:
    """A file that is not there yet reads as an empty one. Raises BadFile."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return {"format": format_, "version": version}
    except OSError:
        pass  # read_text says what is wrong.
    stored = parse_json(read_text(path, max_bytes), path)
    if not isinstance(stored, dict) or stored.get("format") != format_:
        raise BadFile(path, f"this is not a Wartable {path.stem} file")
    found = stored.get("version")
    if type(found) is not int or found < 1:
        raise BadFile(path, "should be a whole number from 1", "version")
    if found > version:
        raise NewerFile(path, "it was written by a newer Wartable")
    return stored


def rewrite(
    path: Path,
    read: Callable[[], dict[str, Any]],
    change: Callable[[dict[str, Any]], dict[str, Any]],
) -> tuple[dict[str, Any], str]:
    """Change a file as it now stands, while other windows wait. Raises NewerFile or OSError.

    Returns what was written, and a message if a damaged file was set aside first.
    """
    note = ""
    with locks.turn_at(path):
        try:
            stored = read()
        except NewerFile:
            raise
        except BadFile:
            note = f"The {path.stem} file that could not be read is kept as {set_aside(path)}."
            stored = read()
        stored = change(stored)
        write_atomically(path, json.dumps(stored, indent=2) + "\n")
    return stored, note


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Keep a file under a new name."""
    return path.rename(spare_path(path, why))


def spare_path(path: Path, why: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{why}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())

"""Tells cheaply whether files have changed, with the tilesets and templates that maps use."""

import html
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.files import namesake, read_text

TILED_SUFFIXES = (".tmx", ".tsx", ".tx")
POLL_SECONDS = 1.0
"""How often a screen that follows the files looks at them."""
LARGEST_MAP = 1_000_000
REFERENCE = re.compile(r"""(\s(?:source|template)\s*=\s*)(["'])([^<>]{1,1000}?)\2""")
"""In Tiled's XML, the name of a tileset, a template or a picture."""

_MOST_COMPANIONS = 200
_DEEPEST_FOLDER = 3

Mark = tuple[int, int, int]


def mark(path: Path) -> Mark:
    """Changes whenever the file does, comes or goes."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return 0, 0, 0
    return status.st_mtime_ns, status.st_size, status.st_ino


def places_for(reference: str, file: Path) -> list[Path]:
    """Where a file that `file` names is looked for. A network share never is."""
    name = html.unescape(reference).replace("\\", "/")
    if name.startswith("//"):
        return []
    said = Path(os.path.normpath(file.parent / name))
    places = dict.fromkeys((said, file.parent / said.name))
    return [each if any(mark(each)) else namesake(each) or each for each in places]


def companions(path: Path) -> list[Path]:
    """Every place where a tileset or a template of this map could be, whether or not it is."""
    found = [path]
    for file in found:
        if file.suffix.lower() in TILED_SUFFIXES and len(found) < _MOST_COMPANIONS:
            found += [each for each in _named_in(file, mark(file)) if each not in found]
    return found[1:]


def companions_mark(path: Path) -> int:
    """A number that changes with any of the `companions`."""
    marks = tuple(map(mark, companions(path)))
    return hash(marks) if marks else 0


def marks_under(*folders: Path) -> dict[Path, Mark]:
    """Equal for two calls only if nothing in these folders, or used from them, has changed."""
    files = [file for folder in folders for file in _walk(folder, _DEEPEST_FOLDER)]
    used = (each for file in files for each in companions(file))
    return {each: mark(each) for each in {*files, *used}}


def own_marks() -> dict[Path, Mark]:
    """Of all that a new game reads from the player's folders."""
    return marks_under(folders.content(), folders.rosters(), folders.decks())


@lru_cache(maxsize=4096)
def _named_in(file: Path, _mark: Mark) -> tuple[Path, ...]:
    try:
        names = dict.fromkeys(each[3] for each in REFERENCE.finditer(read_text(file, LARGEST_MAP)))
    except BadFile:
        return ()
    places = (place for name in [*names][:_MOST_COMPANIONS] for place in places_for(name, file))
    return tuple(each for each in places if each.suffix.lower() in (*TILED_SUFFIXES, ".xml"))


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    with suppress(OSError), os.scandir(folder) as found:
        for each in found:
            if each.name.startswith((".", "~")):
                continue
            yield folder / each.name
            if depth and each.is_dir():
                yield from _walk(folder / each.name, depth - 1)

"""Builds the campaign's lists: what is shipped, then the player's own files on top.

An entry with a known id changes only the keys that it gives.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from wartable.campaign.content import Lists
from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.campaign.list_entries import LISTS, TYPES
from wartable.storage.entries import Entry, Stamp, outermost, overlaid, stamp
from wartable.storage.files import files_in, is_in, suffix_of
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.sifting import forgivable
from wartable.storage.underhive.content import load_content
from wartable.storage.validation import validate
from wartable.underhive.content import Catalogue

SHIPPED = folders.ASSETS / "content" / "campaign"


def own_folder() -> Path:
    return folders.content() / "campaign"


@forgivable
def load_lists(own: bool = True) -> Lists:
    """`own` is whether to read the player's folders. Raises BadFile."""
    stamps = tuple(map(stamp, files_in(own_folder(), ".toml"))) if own else ()
    return _cached(load_content(own), stamps)


def recognises(path: Path) -> bool:
    """Whether a file, sound or not, looks meant for the campaign's lists."""
    return suffix_of(path) == ".toml" and not outermost(path).isdisjoint(LISTS.sections)


def check_file(path: Path) -> str:
    """Says what a file of lists holds, or raises BadFile."""
    if is_in(path, own_folder(), ".toml"):
        _check_folder()
    else:
        _layered(load_content(), [path])
    kinds = Counter(kind for kind, _ in LISTS.entries(path))
    counts = [counted(kinds[kind], kind) for kind in TYPES if kinds[kind]]
    return f"campaign lists with {', '.join(counts) or 'nothing in them'}"


@once_a_glimpse
def _check_folder() -> None:
    """A file there may build on the others."""
    _layered(load_content(), files_in(own_folder(), ".toml"))


@lru_cache(maxsize=4)
def _cached(catalogue: Catalogue, own: tuple[Stamp, ...]) -> Lists:
    return _layered(catalogue, [path for path, *_ in own])


def _layered(catalogue: Catalogue, own: Sequence[Path]) -> Lists:
    raw: dict[tuple[str, str], Entry] = {}
    last: dict[tuple[str, str], tuple[Path, Any]] = {}
    for path in (*files_in(SHIPPED, ".toml"), *own):
        for kind, entry in LISTS.entries(path):
            key = kind, entry["id"]
            raw[key] = overlaid(raw.get(key, {}), entry)
            last[key] = path, validate(TYPES[kind], raw[key], path, _place(*key))
    sets = [id_ for kind, id_ in last if kind == "skill set"]
    made: dict[str, dict[str, Any]] = {kind: {} for kind in TYPES}
    for (kind, id_), (path, valid) in last.items():
        try:
            made[kind][id_] = valid.made(catalogue, sets)
        except ValueError as fault:
            raise BadFile(path, str(fault), _place(kind, id_)) from None
    return Lists(catalogue, made["House list"], made["ware"], made["skill set"], made["hireling"])


def _place(kind: str, id_: str) -> str:
    return f'{kind} "{id_}"'

"""Reads a folder of rosters or armies, where one bad file must not keep out the rest."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from wartable.errors import BadFile
from wartable.storage.entries import as_id
from wartable.storage.files import files_in, stem_of
from wartable.storage.save_names import numbered


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def own_files(folder: Path, suffix: str) -> list[Path]:
    """A folder that cannot be read counts as empty."""
    try:
        return files_in(folder, suffix)
    except BadFile:
        return []


def read_each(
    paths: Iterable[Path], read: Callable[[Path], N], unnamed: str, taken: Iterable[str] = ()
) -> Iterator[tuple[Path, str, N | None, BadFile | None]]:
    """Each path with an id of its own, and what the file holds or why it cannot be read.

    The id comes from the name in the file, or else the file's own. If that gives none, it is
    `unnamed`.
    """
    ids = set(taken)
    for path in paths:
        held, fault = None, None
        try:
            held = read(path)
        except BadFile as error:
            fault = error
        word = as_id(held.name if held else stem_of(path)) or unnamed
        id_ = next(each for each in numbered(word, "-") if each not in ids)
        ids.add(id_)
        yield path, id_, held, fault

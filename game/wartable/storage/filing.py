"""What the files of gangs and armies share. One bad file must not keep out the rest."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar
from unicodedata import category

from wartable.errors import BadFile
from wartable.storage.entries import as_id
from wartable.storage.files import files_in, stem_of
from wartable.storage.save_names import numbered


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def blurb(self) -> str: ...


R = TypeVar("R", bound=Named)
"""A gang or an army, as its builder has it."""


class Filed(NamedTuple, Generic[R]):
    """A file, with its roster or the reason that it cannot be read."""

    path: Path
    id: str
    roster: R | None
    """It may still break its game's limits."""
    fault: BadFile | None
    ready_made: bool


def own_files(folder: Path, suffix: str) -> list[Path]:
    """A folder that cannot be read counts as empty."""
    try:
        return files_in(folder, suffix)
    except BadFile:
        return []


def read_each(
    paths: Iterable[Path],
    read: Callable[[Path], R],
    unnamed: str,
    shipped: Path,
    taken: Iterable[str] = (),
) -> Iterator[Filed[R]]:
    """Each gets an id of its own. Those in the folder `shipped` are ready-made.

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
        yield Filed(path, id_, held, fault, path.parent == shipped)


def quoted(text: str, longest: int, blank: str = "") -> str:
    """A player's words as a TOML string."""
    plain = "".join(" " if category(each) in ("Cc", "Cs") else each for each in text)
    return json.dumps(plain.strip()[:longest] or blank, ensure_ascii=False)

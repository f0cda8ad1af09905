"""Lets a reader be tried on a folder as if some files were missing from it, or added to it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Pretence:
    without: Collection[Path]
    added: Mapping[Path, Path]
    """For a place in a folder, the file of the same name that stands in for it."""
    seen: dict[Path, None] = field(default_factory=dict)
    """All that was listed, in order."""


_current: ContextVar[Pretence | None] = ContextVar("pretence", default=None)


@contextmanager
def pretending(without: Collection[Path], added: Mapping[Path, Path]) -> Iterator[Pretence]:
    """It holds for this thread only."""
    token = _current.set(pretence := Pretence(without, added))
    try:
        yield pretence
    finally:
        _current.reset(token)


def is_pretending() -> bool:
    return _current.get() is not None


def as_seen(folder: Path, found: list[Path], suffixes: tuple[str, ...]) -> list[Path]:
    """The files with these endings that a reader is to take for the folder's."""
    if (pretence := _current.get()) is None:
        return found
    added = {
        place.name.casefold(): file
        for place, file in pretence.added.items()
        if place.parent == folder and place.name.lower().removesuffix(".txt").endswith(suffixes)
    }
    files = [*(each for each in found if each.name.casefold() not in added), *added.values()]
    pretence.seen.update(dict.fromkeys(sorted(files, key=lambda each: each.name.casefold())))
    return [each for each in files if each not in pretence.without]

"""Reads the player's content without its faulty files, so that one cannot keep out the rest.

A program that asks for content is told of the first fault instead, unless it has called `forgive`.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.glimpse import glimpse, once_a_glimpse
from wartable.storage.listing import is_pretending, pretending
from wartable.storage.watching import Mark, marks_under

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Loader(Protocol[T_co]):
    def __call__(self, own: bool = True) -> T_co: ...


class Sifted(NamedTuple, Generic[T]):
    content: T
    faults: dict[Path, BadFile]
    """By the file that is left out. The fault may lie in one that it uses, such as a tileset."""


_MOST_KNOWN = 16

_forgiving = False
_known: dict[object, tuple[dict[Path, Mark], dict[Path, BadFile]]] = {}
"""For each loader that has met a fault: how the files then stood, and those it left out."""


def forgive(faults: bool) -> None:
    """Whether every loader in this process leaves out faulty files, rather than raise BadFile."""
    global _forgiving
    _forgiving = faults


def forgivable(load: Loader[T]) -> Loader[T]:
    @wraps(load)
    def loader(own: bool = True) -> T:
        return sifted(loader).content if own and _forgiving and not is_pretending() else load(own)

    return loader


def sifted(load: Callable[[bool], T], added: Mapping[Path, Path] | None = None) -> Sifted[T]:
    """`added` has files to read as if they lay in other places, of the same name."""
    if is_pretending():  # Somebody has chosen the files already.
        return Sifted(load(True), {})
    with glimpse():
        return _Sieve(load, added).sift({}) if added else _sifted_own(load)


@once_a_glimpse
def _sifted_own(load: Callable[[bool], T]) -> Sifted[T]:
    sieve, marks = _Sieve(load, {}), marks_under(folders.content())
    then, faults = _known.pop(load, ({}, {}))
    found = sieve.sift(dict(faults)) if then == marks else sieve.sift({})
    if found.faults:
        _known[load] = marks, dict(found.faults)
        for old in [*_known][:-_MOST_KNOWN]:
            _known.pop(old, None)
    return found


class _Sieve(Generic[T]):
    def __init__(self, load: Callable[[bool], T], added: Mapping[Path, Path]) -> None:
        self._load, self._added = load, added
        self._files: dict[Path, None] = {}

    def sift(self, faults: dict[Path, BadFile]) -> Sifted[T]:
        known = len(faults)
        while isinstance(content := self._try(faults), BadFile):
            if (culprit := self._culprit(content, faults)) is None:
                return Sifted(self._load(False), faults | {Path(content.path): content})
            faults[culprit] = content
        # A file may have been blamed for the fault of one that was found later.
        for suspect in [*faults][known:-1]:
            if not isinstance(again := self._try(faults.keys() - {suspect}), BadFile):
                content = again
                del faults[suspect]
        return Sifted(content, faults)

    def _try(self, without: Collection[Path]) -> T | BadFile:
        with pretending(without, self._added) as pretence:
            try:
                return self._load(True)
            except BadFile as fault:
                return fault.with_traceback(None)
            finally:
                self._files |= pretence.seen

    def _culprit(self, fault: BadFile, without: Collection[Path]) -> Path | None:
        """The file that the fault names, or else the first with which it appears."""
        files = [
            each
            for each in self._files
            if each not in without
            and (each.is_relative_to(folders.content()) or each in self._added.values())
        ]
        if Path(fault.path) in files:
            return Path(fault.path)

        def appears(count: int) -> bool:
            found = self._try({*without, *files[count:]})
            return isinstance(found, BadFile) and str(found) == str(fault)

        count = bisect_left(range(len(files)), True, key=appears)
        return files[count - 1] if count else None

"""How a position file for an open table is read and written, whatever its ruleset."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from itertools import count
from typing import Any, TypeVar

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.storage.entries import LONGEST_ID, Dialect, as_id, as_key
from wartable.storage.files import FilePath
from wartable.storage.validation import did_you_mean, validate

T = TypeVar("T")

COMPASS = {"east": 0.0, "south": 90.0, "west": 180.0, "north": 270.0}
MOST_ITEMS = 400


def read_sheet(type_: type[T], words: Dialect, document: Mapping[str, Any], path: FilePath) -> T:
    """A file's own keys, tidied and checked. Its `content` table is taken as it is written."""
    data: dict[str, object] = {}
    for written, value in document.items():
        key = as_key(written)
        with blamed(path, key[:LONGEST_ID]):
            require(key not in data, "it is given twice")
            if key == "content":
                data[key] = value
            elif isinstance(value, list):
                require(len(value) <= MOST_ITEMS, f"it has more than {MOST_ITEMS} items")
                data[key] = [words.tidied(each, key) for each in value]
            else:
                data[key] = words.tidied(value, key)
    if isinstance(phase := data.get("phase"), str):
        data["phase"] = as_id(phase)
    return validate(type_, data, path)


@contextmanager
def blamed(path: FilePath, place: str) -> Iterator[None]:
    """Turns a ValueError into a BadFile."""
    try:
        yield
    except BadFile:
        raise
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None


def spelling(name: str) -> str:
    """A name as it is compared, with no regard to case, spaces or accents."""
    letters = unicodedata.normalize("NFKD", name)
    return as_id("".join(each for each in letters if not unicodedata.combining(each))) or name


def named(word: str, known: Mapping[str, T], what: str) -> T:
    if word in known:
        return known[word]
    spellings = {spelling(name): name for name in reversed([*known])}
    if (key := spelling(word)) not in spellings:
        raise ValueError(f'there is no {what} "{word}"{did_you_mean(key, spellings)}')
    return known[spellings[key]]


def by_id_or_name(word: str, shelf: Mapping[str, Any], what: str) -> Any:
    return named(word, {each.name: each for each in shelf.values()} | dict(shelf), what)


def free_name(name: str, taken: Iterable[str]) -> str:
    """Numbered, if another unit has it."""
    used = {*map(spelling, taken)}
    tries = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in tries if spelling(each) not in used)


def given(table: Mapping[str, Any], defaults: object) -> dict[str, Any]:
    """The keys whose values differ from those of a dataclass, as plain values."""
    return {
        key: plain(value)
        for key, value in table.items()
        if value is not None and plain(value) != plain(getattr(defaults, key, None))
    }


def plain(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case float() if value.is_integer():
            return int(value)
        case tuple() | list():
            return [plain(each) for each in value]
        case dict():
            return {key: plain(each) for key, each in value.items()}
    return value


def bearing_of(facing: float | str | None, usual: float) -> float:
    """From degrees, or a point of the compass."""
    if isinstance(facing, str):
        return named(facing, COMPASS, "point of the compass")
    return usual if facing is None else facing % 360

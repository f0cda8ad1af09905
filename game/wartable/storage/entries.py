"""Reads the entries of content files, forgiving the ways in which people type."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from wartable.errors import BadFile
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.parsing import read_toml, toml_text
from wartable.storage.validation import did_you_mean, validate
from wartable.storage.watching import companions_mark

Entry: TypeAlias = dict[str, Any]
Stamp: TypeAlias = tuple[Path, int, int]

FORMAT = 1
LARGEST_FILE = 1_000_000
LONGEST_LIST = 100
LONGEST_ID = 60

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_HEADING = re.compile(r"""^[ \t]*+\[*+[ \t]*+(?:["'](?=[\w-]++["'] *+[=\]]))?([\w-]+)""", re.M)
_ID = re.compile(rf"(?:[^\W_]|-){{1,{LONGEST_ID}}}")


@dataclass(frozen=True, eq=False)
class Dialect:
    """The words of one ruleset's content files."""

    sections: Mapping[str, str]
    """The kind of entry under each heading that a file may have."""
    advice: str
    """How a file starts, for one that has none of the headings."""
    worded_keys: Mapping[str, int]
    """Their values keep their letter case, up to this length. All others are vocabulary."""
    yes_or_no_keys: Collection[str]
    longest_text: int

    @once_a_glimpse
    def entries(self, path: Path) -> Sequence[tuple[str, Entry]]:
        """Each entry with its kind: tidied, but checked for little more than its id."""
        return tuple(self._read(path))

    def _read(self, path: Path) -> Iterator[tuple[str, Entry]]:
        seen = set()
        for heading, entries in read_sections(path):
            if heading not in self.sections:
                hint = did_you_mean(heading, self.sections) or f"; {self.advice}"
                raise BadFile(path, f'unknown key "{heading[:LONGEST_ID]}"{hint}')
            kind = self.sections[heading]
            for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
                id_ = self._id_of(entry, path, heading, f"{kind} {number}")
                try:
                    if (kind, id_) in seen:
                        raise ValueError("the id is used twice in this file")
                    seen.add((kind, id_))
                    tidy = self.tidied(entry)
                except ValueError as fault:
                    raise BadFile(path, str(fault), f'{kind} "{id_}"') from None
                yield kind, tidy

    def tidied(self, value: Any, key: str = "") -> Any:
        """Raises ValueError."""
        if isinstance(value, str):
            text = self.worded(value, key)
            return text if key in self.worded_keys else folded(text)
        if (
            isinstance(value, bool)
            and key not in self.yes_or_no_keys
            and not did_you_mean(key, self.yes_or_no_keys)
        ):
            raise ValueError(f'"{key}" cannot be true or false')
        if isinstance(value, list | dict) and len(value) > LONGEST_LIST:
            raise ValueError(f'"{key}" has more than {LONGEST_LIST} items')
        if isinstance(value, list):
            return [self.tidied(item, key) for item in value]
        return self._tidied_table(value, key) if isinstance(value, dict) else value

    def member(self, table_key: str, name: str, item: object) -> tuple[str, str]:
        """The tidy name of a table's item, and the key by which its value is to be read."""
        return as_key(name), as_key(name)

    def is_id(self, kind: str, id_: str) -> bool:
        return bool(_ID.fullmatch(id_))

    def worded(self, text: str, key: str) -> str:
        text, longest = _spaced(text), self.worded_keys.get(key, self.longest_text)
        if len(text) > longest:
            raise ValueError(f'"{key}" has text of more than {longest} characters')
        if not text.isprintable() and any(unicodedata.category(each) == "Cc" for each in text):
            raise ValueError(f'"{key}" has a control character')
        return text

    def _tidied_table(self, table: Entry, key: str) -> Entry:
        tidy = {}
        for written, item in table.items():
            name, inner = self.member(key, written, item)
            if name in tidy:
                raise ValueError(f'"{name}" is given twice')
            tidy[name] = self.tidied(item, inner)
        return tidy

    def _id_of(self, entry: object, path: Path, heading: str, place: str) -> str:
        keys = (
            {as_key(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
        )
        if not isinstance(keys.get("id"), str):
            raise BadFile(path, f'write [[{heading}]], then id = "..."', place)
        id_ = folded(keys["id"])
        if not self.is_id(self.sections[heading], id_):
            hint = f'; try "{as_id(id_)}"' if as_id(id_) else ""
            cause = f"an id has 1 to {LONGEST_ID} letters, digits and hyphens{hint}"
            raise BadFile(path, cause, place)
        return id_


def read_sections(path: Path, largest: int = LARGEST_FILE) -> list[tuple[str, Any]]:
    """A file's outermost keys and their values, once its format has been found to be ours."""
    sections = [(as_key(name), value) for name, value in read_toml(path, largest).items()]
    for version in (value for name, value in sections if name == "format"):
        if version != FORMAT:
            newer = isinstance(version, int) and version > FORMAT
            cause = "it needs a newer Wartable" if newer else f"this should be {FORMAT}"
            raise BadFile(path, cause, "format")
    return [(name, value) for name, value in sections if name != "format"]


def overlaid(old: Any, new: Any) -> Any:
    """Tables are merged key by key, and anything else is replaced."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: overlaid(old.get(key), value) for key, value in new.items()}
    return new


def validated(type_: object, kind: str, entry: Entry, path: Path, known: Collection[str]) -> Any:
    """An incomplete entry with a new id may be meant to change one of those `known`."""
    place = f'{kind} "{entry["id"]}"'
    try:
        return validate(type_, entry, path, place)
    except BadFile as fault:
        if entry["id"] in known or fault.place != place or not fault.cause.endswith("is missing"):
            raise
        cause = f"{fault.cause} from this new {kind}{did_you_mean(entry['id'], known)}"
        raise BadFile(path, cause, place) from None


@once_a_glimpse
def headings(path: Path) -> set[str]:
    """The keys that start a file's lines: enough to tell whose it is, even if it is not TOML."""
    found = _HEADING.findall(toml_text(path, LARGEST_FILE))
    return set(map(as_key, set(found)))


@once_a_glimpse
def outermost(path: Path) -> set[str]:
    """Those of the `headings` that are in no table."""
    top, *tables = re.split(r"(?m)^(?=[ \t]*+\[)", toml_text(path, LARGEST_FILE))
    found = [*_HEADING.findall(top), *(at[1] for each in tables if (at := _HEADING.match(each)))]
    return set(map(as_key, set(found)))


@once_a_glimpse
def stamp(path: Path) -> Stamp:
    """Changes whenever the file does, or a tileset or a template that it uses."""
    try:
        status = path.stat()
    except OSError as error:
        raise BadFile(path, f"the file cannot be read: {error.strerror}") from None
    return path, status.st_mtime_ns + companions_mark(path), status.st_size


def folded(text: str) -> str:
    """Vocabulary as it is compared: in lower case, with plain hyphens and no full stop."""
    text = _spaced(unicodedata.normalize("NFKC", text).casefold())
    return _DASHES.sub("-", text).replace("’", "'").rstrip(". ")


@lru_cache(maxsize=1024)
def as_key(name: str) -> str:
    return folded(name).replace(" ", "_").replace("-", "_")


def as_id(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", folded(name).replace("'", "")))[:LONGEST_ID]


def _spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())

"""Copies shipped entries as they are written, with their comments, under new ids and names."""

import re
import textwrap
import tomllib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import tomlkit

from wartable.errors import BadFile
from wartable.storage.entries import FORMAT, LARGEST_FILE, Entry, as_id, folded
from wartable.storage.files import files_in, read_text
from wartable.storage.parsing import toml_text
from wartable.storage.save_names import numbered, safe_stem

_LONGEST_ID = 54
"""It leaves room for a number."""
_WIDEST_LINE = 100
_HEADING = re.compile(r"^(?=\[\[\w+\]\])", re.MULTILINE)
_TRAILING_COMMENTS = re.compile(r"(?:\n(?:#.*)?)+\Z")
_ID = re.compile(r"""\bid\s*=\s*["']([^"'\n]+)""", re.IGNORECASE)
_VALUE = r"""(?:\[[^\]]*\]|"(?:[^"\\\n]|\\.)*"|\w+)"""


@dataclass(frozen=True)
class Written:
    """A shipped entry: what it says, and the lines that say it."""

    heading: str
    keys: Entry
    text: str

    @property
    def id(self) -> str:
        return str(self.keys["id"])

    @property
    def name(self) -> str:
        return str(self.keys.get("name") or self.id.replace("-", " ").capitalize())

    def setting(self, **values: str | int | None) -> "Written":
        """None takes a key out."""
        return replace(self, text=with_keys(self.text, **values))

    def referring(self, ids: Mapping[str, str], *keys: str) -> "Written":
        """With new ids in place of old ones, in the values of these keys."""

        def swapped(found: re.Match[str]) -> str:
            return re.sub(r'"([^"]*)"', lambda old: quoted(ids.get(old[1], old[1])), found[0])

        return replace(self, text=re.sub(rf"\b(?:{'|'.join(keys)}) = {_VALUE}", swapped, self.text))


@cache
def shipped_entries(folder: Path) -> tuple[Written, ...]:
    found = []
    for path in files_in(folder, ".toml"):
        top, *blocks = _HEADING.split(read_text(path, LARGEST_FILE))
        for heading, value in tomllib.loads(top).items():
            for keys in value if isinstance(value, list) else ():
                found.append(Written(heading, keys, entry_text(heading, keys)))
        for block in blocks:
            ((heading, (keys,)),) = tomllib.loads(block).items()
            found.append(Written(heading, keys, _TRAILING_COMMENTS.sub("", block)))
    return tuple(found)


class Ids:
    """Hands out ids that no file in these folders has, even one that is faulty or switched off."""

    def __init__(self, *folders: Path) -> None:
        self._taken: set[str] = set()
        for folder in folders:
            for path in _files(folder):
                with suppress(BadFile):
                    self._taken.update(map(folded, _ID.findall(toml_text(path, LARGEST_FILE))))

    def new(self, name: str) -> str:
        word = as_id(name)[:_LONGEST_ID].strip("-") or "new"
        id_ = next(each for each in numbered(word, "-") if each not in self._taken)
        self._taken.add(id_)
        return id_


def file_name(name: str, folder: Path, suffix: str, taken: Collection[str] = ()) -> str:
    """Safe on any system, and neither that of a file in the folder nor one of the ids `taken`."""
    used = {folded(each.name.partition(".")[0]) for each in _files(folder)} | set(taken)
    stems = numbered(as_id(name)[:_LONGEST_ID].strip("-") or "new", "-")
    stem = next(each for each in stems if each not in used)
    return safe_stem(stem) + suffix


def document(source: str, manual: str, blocks: Iterable[str]) -> bytes:
    top = f"# Started from {source}. The keys are in the manual: {manual}.\nformat = {FORMAT}"
    return ("\n\n".join((top, *blocks)) + "\n").encode()


def entry_text(heading: str, keys: Entry) -> str:
    lines = [f"[[{heading}]]"]
    for key, value in keys.items():
        line = f"{key} = {tomlkit.item(value).as_string()}"
        if isinstance(value, list) and len(line) > _WIDEST_LINE:
            items = ", ".join(map(quoted, value))
            rows = textwrap.wrap(items, _WIDEST_LINE - 4, break_on_hyphens=False)
            line = "\n    ".join((f"{key} = [", *rows)) + ",\n]"
        lines.append(line)
    return "\n".join(lines)


def with_keys(text: str, **values: str | int | None) -> str:
    """Changes the first line that sets each key, if there is one. None takes the line out."""
    for key, value in values.items():
        if found := re.search(rf"^{key} = {_VALUE}.*\n?", text, re.MULTILINE):
            line = "" if value is None else f"{key} = {tomlkit.item(value).as_string()}\n"
            text = text[: found.start()] + line + text[found.end() :]
    return text.rstrip()


def quoted(words: str) -> str:
    return tomlkit.string(words).as_string()


def _files(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []

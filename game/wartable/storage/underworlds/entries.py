"""Reads the entries of one content file, forgiving the ways in which people type."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from wartable.errors import BadFile
from wartable.storage.files import read_text, read_toml
from wartable.storage.validation import did_you_mean
from wartable.underworlds.content import LONGEST_NAME, LONGEST_TEXT, Card, FighterCard, Warband

Entry: TypeAlias = dict[str, Any]

FORMAT = 1
LARGEST_FILE = 1_000_000
LONGEST_LIST = 100
KINDS: dict[str, type] = {"warband": Warband, "fighter": FighterCard, "card": Card}

_WORDED_KEYS = {
    **dict.fromkeys(("name", "short_name", "title", "units", "either"), LONGEST_NAME),
    **dict.fromkeys(("text", "brief", "inspire_text"), LONGEST_TEXT),
}
"""Their values keep their letter case, up to this length. All others are vocabulary."""
_YES_OR_NO_KEYS = ("leader", "approximate", "optional")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_PASTED = {
    **dict.fromkeys("\u2018\u2019“”„", 'text goes in straight quotes ("), not curly ones'),
    "\u00a0": "this is a no-break space: type an ordinary one",
    "`": "take out the lines of backquotes",
}
"""What to say when TOML stops at a character that came from a word processor or a web page."""
_ID = re.compile(rf"(?:[^\W_]|-){{1,{LONGEST_NAME}}}")


def read_entries(path: Path) -> Iterator[tuple[str, Entry]]:
    """Each entry with its kind: tidied, but checked for little more than its id."""
    sections = [(_key(name), value) for name, value in _read(path).items()]
    for version in (value for name, value in sections if name == "format"):
        if version != FORMAT:
            newer = isinstance(version, int) and version > FORMAT
            cause = "it needs a newer Wartable" if newer else f"this should be {FORMAT}"
            raise BadFile(path, cause, "format")
    seen = set()
    for kind, entries in sections:
        if kind == "format":
            continue
        if kind not in KINDS:
            hint = did_you_mean(kind, KINDS) or "; start with [[fighter]], [[card]] or [[warband]]"
            raise BadFile(path, f'unknown key "{kind[:LONGEST_NAME]}"{hint}')
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            id_ = _id_of(entry, path, kind, f"{kind} {number}")
            try:
                if (kind, id_) in seen:
                    raise ValueError("the id is used twice in this file")
                seen.add((kind, id_))
                tidy = _tidied(entry, "")
            except ValueError as fault:
                raise BadFile(path, str(fault), f'{kind} "{id_}"') from None
            yield kind, tidy


def folded(text: str) -> str:
    """Vocabulary as it is compared: in lower case, with plain hyphens and no full stop."""
    text = _spaced(unicodedata.normalize("NFKC", text).casefold())
    return _DASHES.sub("-", text).replace("’", "'").rstrip(". ")


def _read(path: Path) -> Entry:
    try:
        return read_toml(path, LARGEST_FILE)
    except BadFile as fault:
        if at := re.match(r"line (\d+), column (\d+)", fault.place):
            line = read_text(path, LARGEST_FILE).split("\n")[int(at[1]) - 1]
            if cause := _PASTED.get(line[int(at[2]) - 1 :][:1]):
                raise BadFile(path, cause, fault.place) from None
        raise


def _id_of(entry: object, path: Path, kind: str, place: str) -> str:
    keys = {_key(name): value for name, value in entry.items()} if isinstance(entry, dict) else {}
    if not isinstance(keys.get("id"), str):
        raise BadFile(path, f'write [[{kind}]], then id = "..."', place)
    id_ = folded(keys["id"])
    if not _ID.fullmatch(id_):
        plain = "-".join(re.findall(r"[^\W_]+", id_.replace("'", "")))[:LONGEST_NAME]
        hint = f'; try "{plain}"' if plain else ""
        cause = f"an id has 1 to {LONGEST_NAME} letters, digits and hyphens{hint}"
        raise BadFile(path, cause, place)
    return id_


def _tidied(value: Any, key: str) -> Any:
    if isinstance(value, str):
        return _worded(value, key) if key in _WORDED_KEYS else folded(_worded(value, key))
    if (
        isinstance(value, bool)
        and key not in _YES_OR_NO_KEYS
        and not did_you_mean(key, _YES_OR_NO_KEYS)
    ):
        raise ValueError(f'"{key}" cannot be true or false')
    if isinstance(value, list | dict) and len(value) > LONGEST_LIST:
        raise ValueError(f'"{key}" has more than {LONGEST_LIST} items')
    if isinstance(value, list):
        return [_tidied(item, key) for item in value]
    return _tidied_table(value, key) if isinstance(value, dict) else value


def _tidied_table(table: Entry, key: str) -> Entry:
    """The keys of `either` are labels, and those of `attacks` may be names."""
    tidy = {}
    for name, item in table.items():
        if key == "either":
            name, inner = _worded(name, key), "do"
        elif key == "attacks" and isinstance(item, dict) and _key(name) != "modifiers":
            name, inner = folded(name), "attack"
        else:
            name = inner = _key(name)
        if name in tidy:
            raise ValueError(f'"{name}" is given twice')
        tidy[name] = _tidied(item, inner)
    return tidy


def _worded(text: str, key: str) -> str:
    text, longest = _spaced(text), _WORDED_KEYS.get(key, LONGEST_TEXT)
    if len(text) > longest:
        raise ValueError(f'"{key}" has text of more than {longest} characters')
    if not text.isprintable() and any(unicodedata.category(each) == "Cc" for each in text):
        raise ValueError(f'"{key}" has a control character')
    return text


def _spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _key(name: str) -> str:
    return folded(name).replace(" ", "_").replace("-", "_")

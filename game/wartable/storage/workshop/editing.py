"""Changes a few keys of one entry in a player's file, and leaves the rest as they wrote it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable, Table

from wartable.storage.entries import as_key, folded

Keys = tuple[str, ...]
"""Such as ("attacks", "Staff", "dice")."""

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|'{3}.*?'{3}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#[^\n]*)''', re.DOTALL
)


def leaves(table: Mapping[str, Any], above: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from leaves(value, (*above, key))
        else:
            yield (*above, key), value


def edited(text: str, heading: str, id_: str, changes: Mapping[Keys, Any]) -> str:
    """None takes a key out. The entry is added if it is missing, and goes if only its id is left.

    A comment on a line that goes is kept at the end of the file.
    """
    result = text
    if (written := _heading_of(tomlkit.parse(text), heading, id_)) is not None:
        heading = written
    else:
        result = f"{text.rstrip()}\n\n[[{heading}]]\nid = {tomlkit.string(id_).as_string()}\n"
    for keys, value in sorted(changes.items(), key=lambda change: change[1] is not None):
        # tomlkit loses track of a table whose dotted keys have changed, so each change starts anew.
        document = tomlkit.parse(result)
        entry = _entry(document, heading, id_)
        _take_out(entry, keys) if value is None else _put(entry, keys, value)
        result = document.as_string()
    document = tomlkit.parse(result)
    if len(entry := _entry(document, heading, id_)) == 1:
        entries = document[heading]
        if isinstance(entries, list) and len(entries) > 1:
            del entries[next(at for at, each in enumerate(entries) if each is entry)]
        else:
            del document[heading]
    result = document.as_string().rstrip() + "\n"
    lost = Counter(_comments(text)) - Counter(_comments(result))
    return result + "".join(f"{each}\n" for each in lost.elements())


def _comments(text: str) -> list[str]:
    return [each.rstrip() for each in _STRING_OR_COMMENT.findall(text) if each]


def _spelling(table: Mapping[str, Any], key: str) -> str:
    """The key as the player wrote it, if they did."""
    return next((each for each in table if as_key(each) == as_key(key)), key)


def _heading_of(document: Mapping[str, Any], heading: str, id_: str) -> str | None:
    """As it is written over this entry. Others may have it in another letter case."""
    alike = (each for each in document if as_key(each) == heading)
    return next((each for each in alike if _entry(document, each, id_) is not None), None)


def _entry(document: Mapping[str, Any], heading: str, id_: str) -> Any:
    entries = document[heading]
    for entry in entries if isinstance(entries, list) else [entries]:
        if folded(str(entry.get(_spelling(entry, "id"), ""))) == id_:
            return entry
    return None


def _take_out(table: Any, keys: Keys) -> None:
    key = _spelling(table, keys[0])
    if key not in table:
        return
    if keys[1:]:
        if not isinstance(table[key], MutableMapping):
            return
        _take_out(table[key], keys[1:])
        if key not in table or next(leaves(table[key]), None):
            return
    del table[key]


def _put(entry: Any, keys: Keys, value: Any) -> None:
    """In place if it is there, and otherwise as a dotted key of the nearest proper table."""
    table, home, rest = entry, entry, keys
    for depth, wanted in enumerate(keys):
        key = _spelling(table, wanted)
        rest = tuple(key if at == len(rest) - len(keys) + depth else e for at, e in enumerate(rest))
        if key not in table:
            break
        if depth == len(keys) - 1 and not isinstance(table[key], AoT | Mapping):
            if table[key] != value:
                table[key] = _item(value)
            return
        if depth == len(keys) - 1 or not isinstance(table[key], Mapping):
            del table[key]
            break
        table = table[key]
        if isinstance(table, InlineTable) or (
            isinstance(table, Table) and not table.is_super_table()
        ):
            home, rest = table, keys[depth + 1 :]
    if isinstance(home, InlineTable):
        for key in rest[:0:-1]:
            value = {key: value}
        home[rest[0]] = _item(value)
    else:
        # The comments and blank lines at a table's end introduce the next one.
        body, trailing = home.value.body, []
        while body and body[-1][0] is None:
            trailing.append(body.pop())
        home.append(tomlkit.key(list(rest) if rest[1:] else rest[0]), _item(value))
        body.extend(reversed(trailing))


def _item(value: Any) -> Any:
    """Tables are written inline, one to a line."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list) and any(isinstance(each, Mapping) for each in value):
        return _inline(value).multiline(True)
    return tomlkit.item(value)


def _inline(value: Any) -> Any:
    if not isinstance(value, list):
        return _item(value)
    array = tomlkit.array()
    array.extend(map(_inline, value))
    return array

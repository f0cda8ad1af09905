"""Ways to damage a file, knowing its structure."""

import base64
import json
import re
import tomllib
import zlib
from collections.abc import Iterator
from copy import deepcopy
from datetime import date
from functools import cache
from random import Random
from typing import Any
from xml.etree import ElementTree

NUMBERS = (0, -1, 1, 2, 3, 7, 13, 99, 1000, -1000, 10**6, 2**31, 2**63, 10**30, 10**400)
FRACTIONS = (0.5, -0.001, 1e-300, 1e12, 1e308, float("nan"), float("inf"))
TEXTS = (
    "",
    " ",
    "nobody",
    "-",
    ".",
    "0",
    "²",
    "٣",
    "{0}%s",
    "\0",
    "a\nb",
    "🎲",
    "../up",
    "x" * 9000,
)
SHAPES = (True, False, None, [], {}, [[]], [{}], [""], [0], {"id": "x"}, date(2020, 1, 1))


class Raw(str):
    """Goes into the file as it is."""


def damaged(text: str, suffix: str, rng: Random) -> tuple[bytes, str]:
    """The file's new bytes, and what was done."""
    if rng.random() < 0.06:
        return _bytes(text.encode(), rng)
    damage = {".toml": _toml, ".tmx": _xml, ".ros": _xml, ".txt": _lines, ".csv": _lines}
    text, done = damage.get(suffix, _json if suffix == ".json" else _json_lines)(text, rng)
    return text.encode(), done[:200]


def as_toml(data: dict[str, Any]) -> str:
    def is_entries(value: object) -> bool:
        return isinstance(value, list) and bool(value) and all(type(e) is dict for e in value)

    lines = [_pair(key, value) for key, value in data.items() if not is_entries(value)]
    for key, entries in data.items():
        for entry in entries if is_entries(entries) else ():
            lines += [f"[[{_key(key)}]]", *(_pair(*each) for each in entry.items())]
    return "\n".join(lines) + "\n"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _inline(key)


def _pair(key: str, value: object) -> str:
    return f"{_key(key)} = {_inline(value)}"


def _inline(value: object) -> str:
    match value:
        case Raw() | float() | date():
            return str(value)
        case dict():
            return "{ " + ", ".join(_pair(*each) for each in value.items()) + " }"
        case list():
            return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps("" if value is None else value, ensure_ascii=False)


def _bytes(raw: bytes, rng: Random) -> tuple[bytes, str]:
    at = rng.randrange(len(raw))
    patch = rng.choice([None, b"", rng.randbytes(3), b"\0" * 64, raw[at : at + 50]])
    if patch is None:
        return raw[:at], f"cut short at {at}"
    return raw[:at] + patch + raw[at + rng.randrange(1, 9) :], f"{patch[:20]!r} at {at}"


def _toml(text: str, rng: Random) -> tuple[str, str]:
    data = tomllib.loads(text)
    done = _mutate(data, rng)
    return as_toml(data), done


def _json(text: str, rng: Random) -> tuple[str, str]:
    data = json.loads(text)
    done = _mutate(data, rng)
    text = json.dumps(data, default=str, separators=(",", ":"))
    text = text.replace("\\ud83c\\udfb2", "\\ud83c")  # Half a character, which JSON allows.
    return re.sub(r'"(\[{70,}\]+)"', r"\1", text), done


def _json_lines(text: str, rng: Random) -> tuple[str, str]:
    lines = text.splitlines()
    at = rng.choice([rng.randrange(len(lines)), 1, len(lines) - 1])
    if rng.random() < 0.1:
        copies = rng.choice([0, 2])
        lines[at : at + 1], done = [lines[at]] * copies, f"{copies} copies"
    else:
        lines[at], done = _json(lines[at], rng)
    return "\n".join(lines) + "\n", f"line {at + 1}: {done}"


def _slots(node: Any, trail: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any, Any]]:
    for key in node if isinstance(node, dict) else range(len(node)):
        yield (*trail, key), node, key
        if isinstance(node[key], dict | list):
            yield from _slots(node[key], (*trail, key))


def _mutate(data: Any, rng: Random) -> str:
    """Every kind of place is as likely as any other, however often it occurs."""
    slots = list(_slots(data))
    kinds: dict[object, list[Any]] = {}
    for slot in slots:
        kinds.setdefault(tuple(e for e in slot[0] if isinstance(e, str))[-1:], []).append(slot)
    trail, parent, key = rng.choice(kind := rng.choice(list(kinds.values())))
    old, roll, place = parent[key], rng.random(), ".".join(map(str, trail))
    if rng.random() < 0.4 and len(kind) > 1 and not isinstance(old, dict):
        # One card of hundreds is seldom played, so all of its kind are changed alike.
        new = _like(old, rng)
        for _, holder, name in kind:
            if type(holder[name]) is type(old):
                holder[name] = deepcopy(new)
        return f"every {place} = {new!r}"
    if roll < 0.1:
        del parent[key]
        return f"{place} removed"
    if roll < 0.14 and isinstance(parent, dict):
        name = rng.choice([*TEXTS, *(e[2] for e in rng.choices(slots, k=9) if type(e[2]) is str)])
        parent[name] = parent.pop(key)
        return f"{place} renamed {name!r}"
    if roll < 0.3:
        new = rng.choice([*SHAPES, *TEXTS[:3], 1, 0.5, [old], Raw("[" * 70 + "]" * 70)])
    elif roll < 0.5 or isinstance(old, dict):
        # Another of the file's own values makes duplicate ids, cycles and wrong references.
        alike = [each[1][each[2]] for each in slots if type(each[1][each[2]]) is type(old)]
        new = json.loads(json.dumps(rng.choice(alike), default=str))
    else:
        new = _like(old, rng)
    parent[key] = new
    return f"{place} = {new!r}"


def _like(old: Any, rng: Random) -> Any:
    match old:
        case bool():
            return not old
        case int() | float():
            return rng.choice([*NUMBERS, *FRACTIONS, old + 1, old - 1, -old])
        case str():
            return _reworded(old, rng)
        case list():
            return rng.choice([[], old[:1], old[::-1], old + old[:1], old * 2, old[:1] * 99])
    return rng.choice([*NUMBERS, *TEXTS])


def _reworded(text: str, rng: Random) -> str:
    """A number or a word in it changes, or else all of it."""
    found = list(re.finditer(r"\d+", text)) if rng.random() < 0.6 else []
    if found:
        at, new = rng.choice(found), str(rng.choice([*NUMBERS, "9" * 5000, "²", "nan"]))
    elif (words := list(re.finditer(r"[\w-]+|\S", text))) and rng.random() < 0.6:
        at, new = rng.choice(words), rng.choice([rng.choice(words)[0], "", "[" * 200, *TEXTS])
    else:
        return rng.choice(TEXTS)
    return text[: at.start()] + new + text[at.end() :]


def _lines(text: str, rng: Random) -> tuple[str, str]:
    lines = text.splitlines()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        run = rng.choice(' ,;"([•x1\t') * 20_000
        changes = [[""], [lines[at]] * 2, [lines[at]] * 300, [rng.choice(lines)], [lines[at] + run]]
        lines[at : at + 1] = rng.choice([rng.choice(changes), [_reworded(lines[at], rng)]])
    return "\n".join(lines), f"line {at + 1}: {lines[at]!r}"


@cache
def _bomb() -> str:
    return base64.b64encode(zlib.compress(bytes(20_000_000))).decode()


def _xml(text: str, rng: Random) -> tuple[str, str]:
    root, roll = ElementTree.fromstring(text), rng.random()
    parent, node = rng.choice([(parent, child) for parent in root.iter() for child in parent])
    if roll < 0.02:
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
        return f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><{root.tag} name="&e9;"/>', "entities"
    if roll < 0.04:
        deep = "<group>" * 5000 + "</group>" * 5000
        return text.replace(f"</{root.tag}>", f"{deep}</{root.tag}>"), "nested"
    if roll < 0.1 and (data := root.find(".//data")) is not None:
        data.attrib = {"encoding": "base64", "compression": rng.choice(["zlib", "zstd", ""])}
        data.text, done = _bomb(), "a compression bomb"
    elif roll < 0.2:
        copies = rng.choice([0, 1, 40, 600])
        parent.extend([node] * copies) if copies else parent.remove(node)
        done = f"<{node.tag}> {copies} more times"
    elif (node.text or "").strip() and roll < 0.6:
        node.text, done = _reworded(node.text or "", rng), f"the text of <{node.tag}>"
    else:
        node = root if roll > 0.88 else node
        extra = ("offsetx", "rotation", "gid", "template", "infinite", "type", "width")
        name = rng.choice([*node.attrib, *node.attrib, rng.choice(extra)])
        number = str(rng.choice([*NUMBERS, *FRACTIONS]))
        node.set(name, rng.choice([number, _reworded(node.get(name, ""), rng)]))
        done = f"<{node.tag} {name}={node.get(name)!r}>"
    return ElementTree.tostring(root, "unicode"), done

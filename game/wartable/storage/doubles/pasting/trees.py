"""Reads BattleScribe's roster tree, which New Recruit exports as JSON, .ros and .rosz."""

import re
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from wartable.doubles.lists.sheets import plain
from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.storage.doubles.pasting.written import Mention, Written, WrittenUnit

_Node = dict[str, Any]

_DEEPEST = 20
_LONGEST_NAME = 200
_BRANCHES = ("forces", "selections", "costs", "costLimits")


def unzipped(raw: bytes, path: Path, limit: int) -> bytes:
    try:
        with ZipFile(BytesIO(raw)) as archive:
            names = [each for each in archive.namelist() if each.lower().endswith(".ros")]
            if not names:
                raise BadFile(path, "there is no .ros file in this archive")
            if archive.getinfo(names[0]).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                # The others are unpacked in full, however little is asked for.
                raise BadFile(path, "it is packed in an unusual way; unpack the .ros file")
            with archive.open(names[0]) as member:
                inner = member.read(limit + 1)
    except BadFile:
        raise
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise BadFile(path, "the archive is damaged or locked") from None
    if len(inner) > limit:
        raise BadFile(path, f"it unpacks to more than {limit:,} bytes")
    return inner


def from_xml(text: str) -> _Node:
    """In the shape of the JSON. Raises ValueError."""
    require("<!DOCTYPE" not in text, "a roster has no DOCTYPE")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as fault:
        raise ValueError(f"not valid XML: {fault}") from None
    return {root.tag.rpartition("}")[2]: _node(root, 0)}


def read(data: object) -> Written:
    """Raises ValueError."""
    roster = data.get("roster") if isinstance(data, dict) else None
    if not isinstance(roster, dict):
        raise ValueError("this is not a roster from New Recruit or BattleScribe")
    written = Written(_text(roster), _cost(roster) or None, _cost(roster, "costLimits") or None)
    forces = _branch(roster, "forces")
    written.headings += [_text(each, "catalogueName") for each in forces[:1]]
    for force in forces:
        forces += _branch(force, "forces")
        for selection in _branch(force, "selections"):
            if _text(selection, "type") in ("unit", "model"):
                written.units.append(_unit(selection))
            else:
                _configure(written, selection)
    return written


def _configure(written: Written, selection: _Node) -> None:
    key, values = plain(_text(selection)), [_text(e) for e in _branch(selection, "selections")]
    if key == "battlesize":
        found = re.search(r"(\d{3,4}) ?(?:point|pts)", "".join(values).replace(",", "").lower())
        written.limit = written.limit or (int(found[1]) if found else None)
    elif key.startswith(("detachment", "forcedisposition")):
        written.headings += values
    elif not key.startswith("showhide"):
        written.strays.append(": ".join((_text(selection), *values)))


def _unit(selection: _Node) -> WrittenUnit:
    unit = WrittenUnit(_text(selection), _cost(selection))
    if _text(selection, "type") == "model":
        unit.size = _number(selection.get("number")) or 1
    _gather(unit, selection)
    return unit


def _gather(unit: WrittenUnit, selection: _Node) -> None:
    """A selection's own wargear comes before the models within it."""
    for each in sorted(_branch(selection, "selections"), key=lambda e: _text(e, "type") == "model"):
        name, number = _text(each), _number(each.get("number")) or 1
        unit.points = (unit.points or 0) + _cost(each)
        if _text(each, "group").startswith("Enhancement"):
            unit.enhancements.append(name)
        elif plain(name) == "warlord":
            unit.warlord = True
        elif _text(each, "type") == "model":
            unit.mentions.append(Mention(name, number, models=True))
        elif not _branch(each, "selections"):
            unit.mentions.append(Mention(name, number))
        _gather(unit, each)


def _node(element: ElementTree.Element, depth: int) -> _Node:
    require(depth < _DEEPEST, "it is nested too deeply")
    node: _Node = dict(element.attrib)
    for child in element:
        if (tag := child.tag.rpartition("}")[2]) in _BRANCHES:
            node[tag] = [_node(each, depth + 1) for each in child]
    return node


def _branch(node: _Node, key: str) -> list[_Node]:
    found = node.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _text(node: _Node, key: str = "name") -> str:
    found = node.get(key)
    return " ".join(found[:_LONGEST_NAME].split()) if isinstance(found, str) else ""


def _cost(node: _Node, key: str = "costs") -> int:
    return sum(_number(e.get("value")) for e in _branch(node, key) if plain(_text(e)) == "pts")


def _number(value: object) -> int:
    found = re.fullmatch(r"(\d{1,5})(?:\.\d*)?", str(value).strip())
    return int(found[1]) if found else 0

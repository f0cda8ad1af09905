"""What every Tiled file has: its XML, numbers, properties and links to other files."""

import importlib
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from math import nan
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers.expat import ErrorString

from wartable.errors import BadFile
from wartable.storage.files import FilePath, namesake, read_text
from wartable.storage.parsing import MAX_DEPTH

MAX_BYTES = 1_000_000
MAX_SIDE = 128
LONGEST_QUOTE = 60

_FARTHEST = 1e6

Property = str | int | float | bool
Pixel = tuple[float, float]


class Cell(NamedTuple):
    """A position as Tiled shows it in its status bar, counting from 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"column {self.column}, row {self.row}"


def read_map(path: FilePath, orientation: str, called: str) -> Element:
    """A map with this orientation, which Tiled's own window knows as `called`."""
    root = read_xml(path, "map")
    require(root.get("orientation") == orientation, f"set Orientation to {called}", path)
    return root


def glance(path: FilePath) -> tuple[dict[str, str], str]:
    """The attributes of a map, however faulty it is, and its text. Raises BadFile."""
    text = read_text(path, MAX_BYTES)
    tag = re.search(r"<map\b([^<>]{0,1000})", text)
    return dict(re.findall(r"""(\w+)=["']([^"']*)""", tag[1] if tag else "")), text


def is_infinite(root: Element) -> bool:
    return root.get("infinite", "0") != "0"


def require(holds: bool, remedy: str, path: FilePath) -> None:
    if not holds:
        raise BadFile(path, f"{remedy} and save the map again", "Map Properties")


def map_size(root: Element, path: FilePath) -> tuple[int, int]:
    return _side(root, "width", path), _side(root, "height", path)


@cache
def pytmx() -> ModuleType:
    """Import pytmx, which would load pygame if it could."""
    modules: dict[str, Any] = sys.modules
    masked = [name for name in ("pygame", "pytmx.util_pygame") if name not in modules]
    modules.update(dict.fromkeys(masked))
    try:
        return importlib.import_module("pytmx.pytmx")
    finally:
        for name in masked:
            modules.pop(name, None)


class _GuardedBuilder(TreeBuilder):
    """Refuses deep nesting, which no Tiled file has."""

    def __init__(self, path: FilePath) -> None:
        super().__init__()
        self._path = path
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadFile(self._path, f"nested more than {MAX_DEPTH} levels deep")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def read_xml(path: FilePath, kind: str, limit: int = MAX_BYTES) -> Element:
    text = read_text(path, limit)
    if text.lstrip().startswith("{"):
        raise BadFile(path, f"this is JSON; in Tiled, use Save As and pick the XML {kind} format")
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise BadFile(path, "XML entities and attribute lists are not allowed; save it from Tiled")
    if not text.strip():
        raise BadFile(path, "the file is empty")
    parser = XMLParser(target=_GuardedBuilder(path))
    try:
        parser.feed(text)
        root: Element = parser.close()
    except ParseError as error:
        line, column = error.position
        place = f"line {line}, column {column + 1}"
        raise BadFile(path, f"not valid XML: {ErrorString(error.code)}", place) from None
    if root.tag != kind:
        raise BadFile(path, f"this is not a Tiled {kind}")
    return root


def whole_number(node: Element, name: str, path: FilePath) -> int:
    text = node.get(name, "").strip()
    if not (text.isdecimal() and len(text) <= len(str(2**32))):
        raise BadFile(path, f"{name} is missing or is not a usable number", f"<{node.tag}>")
    return int(text)


def numbers(node: Element, names: Sequence[str], path: FilePath, place: str) -> list[float]:
    return [number(node.get(name, "0"), name, path, place) for name in names]


def number(text: str, name: str, path: FilePath, place: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = nan
    if not abs(value) <= _FARTHEST:
        raise BadFile(path, f"{name} is not a usable number", place)
    return value


def _side(root: Element, name: str, path: FilePath) -> int:
    cells = whole_number(root, name, path)
    if not 1 <= cells <= MAX_SIDE:
        cause = f"the {name} is {cells:,} tiles; use Resize Map to make it 1 to {MAX_SIDE}"
        raise BadFile(path, cause, "Map Properties")
    return cells


def read_properties(owner: Element, path: FilePath, within: str = "") -> dict[str, Property]:
    """The custom properties of the map, or of the part of it that `within` names.

    Those that are classes or lists are left out: no game has a use for one.
    """
    properties: dict[str, Property] = {}
    for node in owner.findall("properties/property"):
        name, kind = node.get("name", ""), node.get("type", "string")
        if kind in ("class", "list"):
            continue
        try:
            properties[name] = pytmx().prop_type.get(kind, str)(node.get("value", node.text or ""))
        except ValueError:
            place = ", ".join(filter(None, (within, f'custom property "{name[:LONGEST_QUOTE]}"')))
            raise BadFile(path, f"its value is not of the type {kind}", place) from None
    return properties


def class_of(node: Element) -> str:
    """Tiled 1.9 alone writes it as `class`."""
    return node.get("class") or node.get("type", "")


def layer_place(layer: Element) -> str:
    return f'layer "{layer.get("name", "")[:LONGEST_QUOTE]}"'


def linked_file(
    kind: str, source: str, path: FilePath, remedy: str, spares: Path | None = None
) -> Path:
    """Where `path` says, or else by name beside it or in `spares`.

    Letter case and the form of accents may differ, as they can on Windows and macOS.
    """
    place = f'{kind} "{source[-2 * LONGEST_QUOTE :]}"'
    written = PureWindowsPath(source)  # Understands both kinds of slash.
    if written.drive.startswith("\\\\"):
        raise BadFile(path, f"it is on a network share; {remedy}", place)
    beside = Path(path).parent
    for folder in filter(None, (beside / written.parent.as_posix(), beside, spares)):
        with suppress(OSError):
            named = folder / written.name
            file = named if named.exists() else namesake(named)
            if file and file.is_file():
                return file
    raise BadFile(path, f"it cannot be found; put it beside the map, or {remedy}", place)

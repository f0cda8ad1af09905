"""What every Tiled map has: its XML, properties, tilesets and tile layers.

pytmx trusts its input, and misreads some forms without a word: rotated hexes, group layers,
`class` attributes. So it is handed a checked, simplified copy of the map and opens no file itself.
"""

import base64
import importlib
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, XMLParser
from xml.parsers.expat import ErrorString

from wartable.errors import BadFile
from wartable.storage.files import MAX_DEPTH, FilePath, read_text

MAX_BYTES = 1_000_000
MAX_SIDE = 128
MAX_LAYERS = 16
MAX_TILESETS = 8

TILE_ID_BITS = (1 << 28) - 1  # The four bits above say how a tile is flipped and rotated.
_BYTES_PER_CELL = 4
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32

Property = str | int | float | bool


class Cell(NamedTuple):
    """A position as Tiled shows it in its status bar, counting from 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"column {self.column}, row {self.row}"


def read_map(path: FilePath, orientation: str, called: str) -> Element:
    """A finite map with this orientation, which Tiled's own window knows as `called`."""
    root = _read_xml(path, "map")
    require(root.get("orientation") == orientation, f"set Orientation to {called}", path)
    require(root.get("infinite", "0") == "0", "untick Infinite", path)
    return root


def require(holds: bool, remedy: str, path: FilePath) -> None:
    if not holds:
        raise BadFile(path, f"{remedy} and save the map again", "Map Properties")


def map_size(root: Element, path: FilePath) -> tuple[int, int]:
    return _side(root, "width", path), _side(root, "height", path)


def painted_cells(root: Element, tilesets: Iterable[Element], path: FilePath) -> dict[Cell, str]:
    """The class of the topmost visible tile in each painted cell; "" if that tile has none."""
    width, height = map_size(root, path)
    size = {"width": str(width), "height": str(height)}
    simplified = Element("map", size)
    simplified.extend(list(tilesets))
    layers = list(_visible_layers(root, path))
    if len(layers) > MAX_LAYERS:
        raise BadFile(path, f"the map has more than {MAX_LAYERS} visible tile layers")
    for layer in layers:
        data = SubElement(SubElement(simplified, "layer", size), "data", encoding="csv")
        data.text = ",".join(map(str, _tile_ids(layer, width, height, path)))

    parsed = _pytmx().TiledMap()
    parsed.parse_xml(simplified)
    return {
        Cell(column, row): (parsed.get_tile_properties_by_gid(gid) or {}).get("type", "")
        for layer in parsed.layers
        for column, row, gid in layer.iter_data()
        if gid
    }


@cache
def _pytmx() -> ModuleType:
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


def _read_xml(path: FilePath, kind: str) -> Element:
    text = read_text(path, MAX_BYTES)
    if text.lstrip().startswith("{"):
        raise BadFile(path, f"this is JSON; in Tiled, use Save As and pick the XML {kind} format")
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise BadFile(path, "XML entities and attribute lists are not allowed; save it from Tiled")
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


def _side(root: Element, name: str, path: FilePath) -> int:
    cells = whole_number(root, name, path)
    if not 1 <= cells <= MAX_SIDE:
        cause = f"the {name} is {cells:,} tiles; use Resize Map to make it 1 to {MAX_SIDE}"
        raise BadFile(path, cause, "Map Properties")
    return cells


def read_properties(owner: Element, path: FilePath, within: str = "") -> dict[str, Property]:
    """The custom properties of the map, or of the part of it that `within` names."""
    properties: dict[str, Property] = {}
    for node in owner.findall("properties/property"):
        name, kind = node.get("name", ""), node.get("type", "string")
        place = ", ".join(filter(None, (within, f'custom property "{name}"')))
        if kind in ("class", "list"):
            where = "" if within else " in Map Properties"
            cause = f"remove it{where}, or make it a string, int, float or bool"
            raise BadFile(path, cause, place)
        value = node.get("value", node.text or "")
        try:
            properties[name] = _pytmx().prop_type.get(kind, str)(value)
        except ValueError:
            raise BadFile(path, f"its value is not of the type {kind}", place) from None
    return properties


def read_tilesets(root: Element, path: FilePath, spares: Path | None) -> Iterator[Element]:
    """Each tileset, embedded and stripped to its alignment and the classes of its tiles.

    A tileset file that is not where the map says is looked for, by name, in `spares`.
    """
    nodes = sorted(root.findall("tileset"), key=lambda node: whole_number(node, "firstgid", path))
    if len(nodes) > MAX_TILESETS:
        raise BadFile(path, f"the map uses more than {MAX_TILESETS} tilesets")
    bounds = [*(whole_number(node, "firstgid", path) for node in nodes), TILE_ID_BITS]
    for node, first, beyond in zip(nodes, bounds, bounds[1:], strict=False):
        source = node.get("source")
        file = _find_tileset(source, path, spares) if source else path
        whole = _read_xml(file, "tileset") if source else node
        alignment = whole.get("objectalignment", "unspecified")
        tileset = Element("tileset", firstgid=str(first), objectalignment=alignment)
        for tile in whole.findall("tile"):
            tile_id = whole_number(tile, "id", file)
            if first + tile_id < beyond:
                SubElement(tileset, "tile", id=str(tile_id), type=class_of(tile))
        yield tileset


def class_of(node: Element) -> str:
    """Tiled 1.9 alone writes it as `class`."""
    return node.get("class") or node.get("type", "")


def _find_tileset(source: str, path: FilePath, spares: Path | None) -> Path:
    place = f'tileset "{source}"'
    written = PureWindowsPath(source)  # Understands both kinds of slash.
    if written.drive.startswith("\\\\"):
        raise BadFile(path, "it is on a network share; use Embed Tileset", place)
    folder = Path(path).parent
    candidates = [folder / written.as_posix(), folder / written.name]
    if spares:
        candidates.append(spares / written.name)
    for candidate in candidates:
        try:
            if candidate.is_file():
                return candidate
        except OSError:
            continue
    raise BadFile(path, "it cannot be found; put it beside the map, or use Embed Tileset", place)


def _visible_layers(parent: Element, path: FilePath, offset: bool = False) -> Iterator[Element]:
    """The tile layers that Tiled shows, from the bottom up."""
    for node in parent:
        if node.get("visible") == "0":
            continue
        moved = offset or any(node.get(key, "0").strip("-.0") for key in ("offsetx", "offsety"))
        if node.tag == "group":
            yield from _visible_layers(node, path, moved)
        elif node.tag == "layer":
            if moved:
                cause = "set Horizontal Offset and Vertical Offset to 0, here and in its groups"
                raise BadFile(path, cause, layer_place(node))
            yield node


def layer_place(layer: Element) -> str:
    return f'layer "{layer.get("name", "")}"'


def _tile_ids(layer: Element, width: int, height: int, path: FilePath) -> list[int]:
    place = layer_place(layer)
    data = layer.find("data")
    if data is None:
        raise BadFile(path, "the layer has no tile data", place)
    encoding, compression = data.get("encoding"), data.get("compression")
    if encoding not in (None, "csv", "base64") or compression not in (None, "", "gzip", "zlib"):
        cause = "set Tile Layer Format to CSV in Map Properties and save the map again"
        raise BadFile(path, cause, place)
    cells = width * height
    try:
        ids = _decoded(data, cells)
    except (ValueError, zlib.error):
        raise BadFile(path, "the tile data is damaged", place) from None
    if len(ids) != cells or layer.get("width", str(width)) != str(width):
        raise BadFile(path, f"the tile data does not fit a map of {width} by {height}", place)
    return [tile_id & TILE_ID_BITS for tile_id in ids]


def _decoded(data: Element, cells: int) -> list[int]:
    """A layer's raw tile ids. Compressed data is unpacked no further than one cell too many."""
    encoding, text = data.get("encoding"), (data.text or "").strip()
    if encoding is None:
        encoding, text = "csv", ",".join(tile.get("gid", "0") for tile in data.findall("tile"))
    elif encoding == "base64":
        raw = base64.b64decode(text)
        if data.get("compression"):
            unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
            raw = unpacker.decompress(raw, (cells + 1) * _BYTES_PER_CELL)
        if len(raw) % _BYTES_PER_CELL:
            raise ValueError("the last cell is cut short")
        text = base64.b64encode(raw).decode()
    ids: list[int] = _pytmx().unpack_gids(text, encoding)
    if not all(0 <= tile_id < 2**32 for tile_id in ids):
        raise ValueError("a tile id is out of range")
    return ids

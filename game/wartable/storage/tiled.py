"""Read maps drawn in Tiled into plain data. No other module touches pytmx.

pytmx trusts its input, and misreads some forms without a word: rotated hexes, group layers,
`class` attributes. So it is handed a checked, simplified copy of the map and opens no file itself.
"""

import base64
import importlib
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder, XMLParser
from xml.parsers.expat import ErrorString

from wartable.errors import BadFile
from wartable.geometry.hexes import Hex
from wartable.storage.files import MAX_DEPTH, FilePath, read_text

MAX_BYTES = 1_000_000
MAX_SIDE = 128
MAX_LAYERS = 16
MAX_TILESETS = 8

_TILE_ID_BITS = (1 << 28) - 1  # The four bits above say how a tile is flipped and rotated.
_BYTES_PER_CELL = 4
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32

Property = str | int | float | bool


class Cell(NamedTuple):
    """A position as Tiled shows it in its status bar, counting from 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"column {self.column}, row {self.row}"


@dataclass(frozen=True, slots=True)
class HexMap:
    properties: dict[str, Property]
    tiles: dict[Cell, str]
    """The class of the topmost visible tile in each painted cell; "" if that tile has none."""
    flat_top: bool
    even_staggered: bool

    def hex_at(self, cell: Cell) -> Hex:
        """The cell on our own grid. A flat-top map is given a quarter turn anticlockwise."""
        if self.flat_top:
            return Hex(cell.row, self.even_staggered - cell.column)
        return Hex(cell.column, cell.row + self.even_staggered)

    def cell_at(self, hex_: Hex) -> Cell:
        if self.flat_top:
            return Cell(self.even_staggered - hex_.row, hex_.col)
        return Cell(hex_.col, hex_.row - self.even_staggered)


def read_hex_map(path: FilePath, spare_tilesets: Path | None = None) -> HexMap:
    """Read a hexagonal TMX file.

    A tileset file that is not where the map says is looked for, by name, in `spare_tilesets`.
    """
    root = _read_xml(path, "map")
    _check_settings(root, path)
    size = {side: str(_side(root, side, path)) for side in ("width", "height")}
    simplified = Element("map", size)
    simplified.extend(list(_tilesets(root, path, spare_tilesets)))
    layers = list(_visible_layers(root, path))
    if len(layers) > MAX_LAYERS:
        raise BadFile(path, f"the map has more than {MAX_LAYERS} visible tile layers")
    for layer in layers:
        ids = _tile_ids(layer, int(size["width"]), int(size["height"]), path)
        data = SubElement(SubElement(simplified, "layer", size), "data", encoding="csv")
        data.text = ",".join(map(str, ids))

    parsed = _pytmx().TiledMap()
    parsed.parse_xml(simplified)
    tiles = {
        Cell(column, row): (parsed.get_tile_properties_by_gid(gid) or {}).get("type", "")
        for layer in parsed.layers
        for column, row, gid in layer.iter_data()
        if gid
    }
    return HexMap(
        _properties(root, path),
        tiles,
        flat_top=root.get("staggeraxis") == "x",
        even_staggered=root.get("staggerindex") == "even",
    )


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


def _check_settings(root: Element, path: FilePath) -> None:
    for wrong, remedy in (
        (root.get("orientation") != "hexagonal", "set Orientation to Hexagonal (Staggered)"),
        (root.get("infinite", "0") != "0", "untick Infinite"),
        (root.get("staggeraxis") not in ("x", "y"), "set Stagger Axis to X or Y"),
        (root.get("staggerindex") not in ("odd", "even"), "set Stagger Index to Odd or Even"),
    ):
        if wrong:
            raise BadFile(path, f"{remedy} and save the map again", "Map Properties")


def _number(node: Element, name: str, path: FilePath) -> int:
    text = node.get(name, "").strip()
    if not (text.isdecimal() and len(text) <= len(str(2**32))):
        raise BadFile(path, f"{name} is missing or is not a usable number", f"<{node.tag}>")
    return int(text)


def _side(root: Element, name: str, path: FilePath) -> int:
    cells = _number(root, name, path)
    if not 1 <= cells <= MAX_SIDE:
        cause = f"the {name} is {cells:,} tiles; use Resize Map to make it 1 to {MAX_SIDE}"
        raise BadFile(path, cause, "Map Properties")
    return cells


def _properties(root: Element, path: FilePath) -> dict[str, Property]:
    properties: dict[str, Property] = {}
    for node in root.findall("properties/property"):
        name, kind = node.get("name", ""), node.get("type", "string")
        place = f'custom property "{name}"'
        if kind in ("class", "list"):
            cause = "remove it in Map Properties, or make it a string, int, float or bool"
            raise BadFile(path, cause, place)
        value = node.get("value", node.text or "")
        try:
            properties[name] = _pytmx().prop_type.get(kind, str)(value)
        except ValueError:
            raise BadFile(path, f"its value is not of the type {kind}", place) from None
    return properties


def _tilesets(root: Element, path: FilePath, spares: Path | None) -> Iterator[Element]:
    """Each tileset, embedded and stripped to the classes of its tiles."""
    nodes = sorted(root.findall("tileset"), key=lambda node: _number(node, "firstgid", path))
    if len(nodes) > MAX_TILESETS:
        raise BadFile(path, f"the map uses more than {MAX_TILESETS} tilesets")
    bounds = [*(_number(node, "firstgid", path) for node in nodes), _TILE_ID_BITS]
    for node, first, beyond in zip(nodes, bounds, bounds[1:], strict=False):
        source = node.get("source")
        file = _find_tileset(source, path, spares) if source else path
        tileset = Element("tileset", firstgid=str(first))
        for tile in (_read_xml(file, "tileset") if source else node).findall("tile"):
            tile_id = _number(tile, "id", file)
            if first + tile_id < beyond:
                kind = tile.get("class") or tile.get("type", "")
                SubElement(tileset, "tile", id=str(tile_id), type=kind)
        yield tileset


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
                raise BadFile(path, cause, _layer_place(node))
            yield node


def _layer_place(layer: Element) -> str:
    return f'layer "{layer.get("name", "")}"'


def _tile_ids(layer: Element, width: int, height: int, path: FilePath) -> list[int]:
    place = _layer_place(layer)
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
    return [tile_id & _TILE_ID_BITS for tile_id in ids]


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

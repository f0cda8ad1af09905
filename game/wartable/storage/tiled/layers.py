"""The tile layers of a map, in every format that Tiled writes.

pytmx trusts its input, and misreads some forms without a word: rotated hexes, group layers,
`class` attributes. So it is handed a checked, flattened copy of the map and opens no file itself.
"""

import base64
import sys
import zlib
from collections.abc import Collection, Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from wartable.errors import BadFile
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import (
    MAX_SIDE,
    Cell,
    Pixel,
    is_infinite,
    layer_place,
    map_size,
    numbers,
    pytmx,
    whole_number,
)
from wartable.storage.tiled.tilesets import TILE_ID_BITS, Tileset

MAX_LAYERS = 16
MAX_CHUNKED_CELLS = 4 * MAX_SIDE * MAX_SIDE
"""In one layer of an infinite map, painted or not."""

_BYTES_PER_CELL = 4
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_COMPRESSIONS = (None, "", "gzip", "zlib", "zstd")


def painted_cells(
    root: Element, tilesets: Sequence[Tileset], path: FilePath, *, adrift: bool = False
) -> dict[Cell, str]:
    """The class of the topmost visible tile in each painted cell; "" if that tile has none.

    If the layers may be `adrift`, they can have an offset as long as it is the same for all.
    """
    layers = list(_visible_layers(root, (0.0, 0.0), path))
    if len(layers) > MAX_LAYERS:
        raise BadFile(path, f"the map has more than {MAX_LAYERS} visible tile layers")
    gids: dict[Cell, int] = {}
    offsets: dict[Pixel, Element] = {}
    for layer, offset in layers:
        if painted := dict(_painted(root, layer, path)):
            gids |= painted
            offsets.setdefault(offset, layer)
    if not (adrift and len(offsets) == 1):
        for layer in (layer for offset, layer in offsets.items() if any(offset)):
            cause = "set Horizontal Offset and Vertical Offset to 0, here and in its groups"
            raise BadFile(path, cause, layer_place(layer))
    if gids and max(extent(gids)[1:]) > MAX_SIDE:
        cause = f"the painted cells are more than {MAX_SIDE} apart; rub out the stray ones"
        raise BadFile(path, cause)
    return dict(zip(gids, _classes(gids.values(), tilesets), strict=True))


def extent(cells: Collection[Cell]) -> tuple[Cell, int, int]:
    """The top left corner, width and height of the box around them."""
    columns, rows = zip(*cells, strict=True)
    corner = Cell(min(columns), min(rows))
    return corner, max(columns) - corner.column + 1, max(rows) - corner.row + 1


def _classes(gids: Collection[int], tilesets: Sequence[Tileset]) -> list[str]:
    if not gids:
        return []
    size, used = {"width": str(len(gids)), "height": "1"}, set(gids)
    flattened = Element("map", size)
    for each in tilesets:
        tileset = SubElement(flattened, "tileset", firstgid=str(each.first))
        for gid in used & each.tiles.keys():
            SubElement(tileset, "tile", id=str(gid - each.first), type=each.kind(gid))
    data = SubElement(SubElement(flattened, "layer", size), "data", encoding="csv")
    data.text = ",".join(map(str, gids))
    parsed = pytmx().TiledMap()
    parsed.parse_xml(flattened)
    found = (parsed.get_tile_properties_by_gid(gid) for *_, gid in parsed.layers[0].iter_data())
    return [(each or {}).get("type", "") for each in found]


def _visible_layers(
    parent: Element, offset: Pixel, path: FilePath
) -> Iterator[tuple[Element, Pixel]]:
    """The tile layers that Tiled shows, from the bottom up, with their offsets added up."""
    for node in parent:
        if node.tag in ("group", "layer") and node.get("visible") != "0":
            dx, dy = numbers(node, ("offsetx", "offsety"), path, layer_place(node))
            moved = offset[0] + dx, offset[1] + dy
            if node.tag == "group":
                yield from _visible_layers(node, moved, path)
            else:
                yield node, moved


def _painted(root: Element, layer: Element, path: FilePath) -> Iterator[tuple[Cell, int]]:
    place = layer_place(layer)
    data = layer.find("data")
    if data is None:
        raise BadFile(path, "the layer has no tile data", place)
    encoding, compression = data.get("encoding"), data.get("compression")
    if encoding not in (None, "csv", "base64") or compression not in _COMPRESSIONS:
        cause = "set Tile Layer Format to CSV in Map Properties and save the map again"
        raise BadFile(path, cause, place)
    for node, corner, width, height in _blocks(root, data, path, place):
        try:
            ids = _decoded(node, encoding, compression, width * height)
        except (ValueError, zlib.error):
            raise BadFile(path, "the tile data is damaged", place) from None
        sized = layer if node is data else node
        if len(ids) != width * height or sized.get("width", str(width)) != str(width):
            noun = "map" if node is data else "chunk"
            raise BadFile(
                path, f"the tile data does not fit a {noun} of {width} by {height}", place
            )
        for index, tile_id in enumerate(ids):
            if gid := tile_id & TILE_ID_BITS:
                yield Cell(corner.column + index % width, corner.row + index // width), gid


def _blocks(
    root: Element, data: Element, path: FilePath, place: str
) -> Iterator[tuple[Element, Cell, int, int]]:
    """Each rectangle of cells, with its corner and size. An infinite map has many."""
    if not is_infinite(root) or (data.text or "").strip() or data.find("tile") is not None:
        yield data, Cell(0, 0), *map_size(root, path)
        return
    cells = 0
    for chunk in data.findall("chunk"):
        x, y = numbers(chunk, ("x", "y"), path, place)
        width, height = whole_number(chunk, "width", path), whole_number(chunk, "height", path)
        if (cells := cells + max(1, width * height)) > MAX_CHUNKED_CELLS:
            raise BadFile(path, "the layer is too large; untick Infinite in Map Properties", place)
        yield chunk, Cell(int(x), int(y)), width, height


def _decoded(node: Element, encoding: str | None, compression: str | None, cells: int) -> list[int]:
    """Raw tile ids. Compressed data is unpacked no further than one cell too many."""
    text = (node.text or "").strip()
    if encoding is None:
        encoding, text = "csv", ",".join(tile.get("gid", "0") for tile in node.findall("tile"))
    elif encoding == "base64":
        raw, most = base64.b64decode(text), (cells + 1) * _BYTES_PER_CELL
        if compression == "zstd":
            raw = _unpacked_zstd(raw, most)
        elif compression:
            raw = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(raw, most)
        if len(raw) % _BYTES_PER_CELL:
            raise ValueError("the last cell is cut short")
        text = base64.b64encode(raw).decode()
    ids: list[int] = pytmx().unpack_gids(text, encoding)
    if not all(0 <= tile_id < 2**32 for tile_id in ids):
        raise ValueError("a tile id is out of range")
    return ids


def _unpacked_zstd(raw: bytes, most: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return zstd.ZstdDecompressor().decompress(raw, most)
    except zstd.ZstdError as error:
        raise ValueError(error) from None

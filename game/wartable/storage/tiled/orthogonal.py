"""Maps of squares, with the shapes on their object layers.

pytmx takes ellipses and points for rectangles, drops the offsets of layers and turns tile objects
about the wrong corner. So it reads the tile layers, and the objects come straight from the XML.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from wartable.errors import BadFile
from wartable.geometry.plane import Point, direction
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import (
    LONGEST_QUOTE,
    Cell,
    Pixel,
    Property,
    class_of,
    is_infinite,
    layer_place,
    map_size,
    number,
    numbers,
    read_map,
    read_properties,
    require,
    whole_number,
)
from wartable.storage.tiled.layers import extent, painted_cells
from wartable.storage.tiled.templates import Templates
from wartable.storage.tiled.tilesets import TILE_ID_BITS, Tileset, read_tilesets

MAX_OBJECTS = 500
MAX_POINTS = 200
ELLIPSE_SIDES = 24

Form = Literal["rectangle", "ellipse", "polygon", "polyline", "point", "tile"]


@dataclass(frozen=True, slots=True)
class MapObject:
    name: str
    kind: str
    """Its class, or else its tile's."""
    layer: str
    form: Form
    points: tuple[Point, ...]
    """Its outline as Tiled shows it, measured in cells from the map's top left corner."""
    rotation: float
    """Clockwise, in degrees. The points are turned already."""
    properties: dict[str, Property]
    place: str
    """How to point to it in a message."""


@dataclass(frozen=True, slots=True)
class SquareMap:
    width: int
    height: int
    properties: dict[str, Property]
    tiles: dict[Cell, str]
    """The class of the topmost visible tile in each painted cell; "" if that tile has none."""
    objects: tuple[MapObject, ...]
    """Those that are visible, from the bottom up. Text is left out, so it can serve for notes."""
    corner: Cell | None = None
    """An infinite map is cropped to its painted cells. This is Tiled's name for the first."""

    def place(self, cell: Cell) -> str:
        """How to point to a cell in a message."""
        column, row = self.corner or (0, 0)
        return str(Cell(cell.column + column, cell.row + row))

    def require_size(self, width: float, height: float, noun: str, path: FilePath) -> None:
        if (self.width, self.height) != (width, height):
            cause = f"{noun} is {width:g} squares by {height:g}, and this is "
            remedy = "untick Infinite, then use Resize Map" if self.corner else "use Resize Map"
            cause += f"{self.width} by {self.height}; {remedy}"
            raise BadFile(path, cause, "Map Properties")


def read_square_map(path: FilePath, spare_tilesets: Path | None = None) -> SquareMap:
    """Read an orthogonal TMX file.

    A tileset file that is not where the map says is looked for, by name, in `spare_tilesets`.
    """
    root = read_map(path, "orthogonal", "Orthogonal")
    cell = whole_number(root, "tilewidth", path), whole_number(root, "tileheight", path)
    require(all(cell), "set Tile Width and Tile Height to 1 or more", path)
    if len(root.findall(".//object")) - len(root.findall("tileset//object")) > MAX_OBJECTS:
        raise BadFile(path, f"the map has more than {MAX_OBJECTS} objects")
    tilesets = read_tilesets(root, path, spare_tilesets)
    tiles, infinite = painted_cells(root, tilesets, path), is_infinite(root)
    (left, top), width, height = (
        extent(tiles) if infinite and tiles else (Cell(0, 0), *map_size(root, path))
    )
    reader = _ObjectReader(path, cell, Templates(path, tilesets, spare_tilesets))
    found = tuple(reader.visible(root, (-left * cell[0], -top * cell[1])))
    tiles = {Cell(column - left, row - top): kind for (column, row), kind in tiles.items()}
    corner = Cell(left, top) if infinite else None
    return SquareMap(width, height, read_properties(root, path), tiles, found, corner)


@dataclass(frozen=True, slots=True)
class _ObjectReader:
    path: FilePath
    cell: tuple[int, int]
    templates: Templates

    def visible(self, parent: Element, offset: Pixel) -> Iterator[MapObject]:
        """`offset` is those of the layer and its groups, added up."""
        for node in parent:
            if node.get("visible") == "0":
                continue
            if node.tag in ("group", "objectgroup"):
                dx, dy = numbers(node, ("offsetx", "offsety"), self.path, layer_place(node))
                yield from self.visible(node, (offset[0] + dx, offset[1] + dy))
            elif node.tag == "object":
                whole, tilesets = self.templates.detached(node)
                if whole.get("visible") != "0" and whole.find("text") is None:
                    yield self._read(whole, tilesets, parent, offset)

    def _read(
        self, node: Element, tilesets: Sequence[Tileset], layer: Element, offset: Pixel
    ) -> MapObject:
        name = node.get("name", "")
        place = f"{layer_place(layer)}, object {node.get('id', '')[:LONGEST_QUOTE]}".rstrip()
        if name:
            place += f' ("{name[:LONGEST_QUOTE]}")'
        x, y, rotation = numbers(node, ("x", "y", "rotation"), self.path, place)
        form, outline, tile_class = self._outline(node, tilesets, place)
        cos, sin = direction(rotation)
        points = tuple(
            Point(
                (offset[0] + x + u * cos - v * sin) / self.cell[0],
                (offset[1] + y + u * sin + v * cos) / self.cell[1],
            )
            for u, v in outline
        )
        kind, properties = class_of(node) or tile_class, read_properties(node, self.path, place)
        return MapObject(
            name, kind, layer.get("name", ""), form, points, rotation, properties, place
        )

    def _outline(
        self, node: Element, tilesets: Sequence[Tileset], place: str
    ) -> tuple[Form, list[Pixel], str]:
        """Its form, its pixels about the point on which it turns, and its tile's class."""
        width, height = numbers(node, ("width", "height"), self.path, place)
        box = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        if node.get("gid"):
            gid = whole_number(node, "gid", self.path) & TILE_ID_BITS
            tileset = next((each for each in reversed(tilesets) if each.first <= gid), None)
            if tileset is None:
                raise BadFile(self.path, "its tile is in no tileset; draw it again", place)
            dx, dy = self._tile_corner(tileset, gid, (width, height), place)
            return "tile", [(x + dx, y + dy) for x, y in box], tileset.kind(gid)
        if node.find("point") is not None:
            return "point", box[:1], ""
        if node.find("ellipse") is not None:
            rim = (direction(360 * step / ELLIPSE_SIDES) for step in range(ELLIPSE_SIDES))
            return "ellipse", [((1 + u) * width / 2, (1 + v) * height / 2) for u, v in rim], ""
        if (line := node.find("polygon")) is not None:
            return "polygon", self._points(line, place), ""
        if (line := node.find("polyline")) is not None:
            return "polyline", self._points(line, place), ""
        if node.find("capsule") is not None:
            raise BadFile(self.path, "draw it as a rectangle, an ellipse or a polygon", place)
        return "rectangle", box, ""

    def _tile_corner(self, tileset: Tileset, gid: int, size: Pixel, place: str) -> Pixel:
        """Where the top left of a tile's picture is, by its tileset's alignment and offset."""
        alignment = tileset.node.get("objectalignment", "unspecified")
        alignment = alignment.replace("unspecified", "bottomleft")
        x, y = -_share(alignment, "left", "right"), -_share(alignment, "top", "bottom")
        if (shift := tileset.node.find("tileoffset")) is not None:
            image = tileset.tiles[gid].find("image") if gid in tileset.tiles else None
            sized, prefix = (tileset.node, "tile") if image is None else (image, "")
            width, height = numbers(sized, (f"{prefix}width", f"{prefix}height"), self.path, place)
            dx, dy = numbers(shift, ("x", "y"), self.path, place)
            x, y = x + dx / max(1, width), y + dy / max(1, height)
        return x * size[0], y * size[1]

    def _points(self, line: Element, place: str) -> list[Pixel]:
        pairs = [pair.partition(",") for pair in line.get("points", "").split()]
        if not 1 <= len(pairs) <= MAX_POINTS:
            cause = f"it has {len(pairs):,} points; give it 1 to {MAX_POINTS}"
            raise BadFile(self.path, cause, place)
        return [
            (number(x, "a point", self.path, place), number(y, "a point", self.path, place))
            for x, _, y in pairs
        ]


def _share(alignment: str, start: str, end: str) -> float:
    return 0.0 if start in alignment else 1.0 if end in alignment else 0.5

"""Maps of squares, with the shapes on their object layers.

pytmx takes ellipses and points for rectangles, drops the offsets of layers and turns tile objects
about the wrong corner. So it reads the tile layers, and the objects come straight from the XML.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import nan
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element

from wartable.errors import BadFile
from wartable.geometry.plane import Point, direction
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import (
    TILE_ID_BITS,
    Cell,
    Property,
    class_of,
    layer_place,
    map_size,
    painted_cells,
    read_map,
    read_properties,
    read_tilesets,
    require,
    whole_number,
)

MAX_OBJECTS = 500
MAX_POINTS = 200
ELLIPSE_SIDES = 24

_FARTHEST = 1e6
_LONGEST_QUOTE = 60

Form = Literal["rectangle", "ellipse", "polygon", "polyline", "point", "tile"]
Pixel = tuple[float, float]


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


def read_square_map(path: FilePath, spare_tilesets: Path | None = None) -> SquareMap:
    """Read an orthogonal TMX file.

    A tileset file that is not where the map says is looked for, by name, in `spare_tilesets`.
    """
    root = read_map(path, "orthogonal", "Orthogonal")
    width, height = map_size(root, path)
    cell = whole_number(root, "tilewidth", path), whole_number(root, "tileheight", path)
    require(all(cell), "set Tile Width and Tile Height to 1 or more", path)
    tilesets = list(read_tilesets(root, path, spare_tilesets))
    reader = _ObjectReader(path, cell, tilesets)
    found = list(reader.visible(root, (0.0, 0.0)))
    if len(found) > MAX_OBJECTS:
        raise BadFile(path, f"the map has more than {MAX_OBJECTS} visible objects")
    objects = tuple(reader.read(*each) for each in found)
    tiles = painted_cells(root, tilesets, path)
    return SquareMap(width, height, read_properties(root, path), tiles, objects)


@dataclass(frozen=True, slots=True)
class _ObjectReader:
    path: FilePath
    cell: tuple[int, int]
    tilesets: Sequence[Element]

    def visible(self, parent: Element, offset: Pixel) -> Iterator[tuple[Element, Element, Pixel]]:
        """Each object with its layer, and the offsets of that layer and its groups added up."""
        for node in parent:
            if node.get("visible") == "0":
                continue
            if node.tag in ("group", "objectgroup"):
                dx, dy = self._numbers(node, ("offsetx", "offsety"), layer_place(node))
                yield from self.visible(node, (offset[0] + dx, offset[1] + dy))
            elif node.tag == "object" and node.find("text") is None:
                yield node, parent, offset

    def read(self, node: Element, layer: Element, offset: Pixel) -> MapObject:
        name = node.get("name", "")
        place = f"{layer_place(layer)}, object {node.get('id', '')[:_LONGEST_QUOTE]}".rstrip()
        if name:
            place += f' ("{name[:_LONGEST_QUOTE]}")'
        if node.get("template"):
            cause = "it is made from a template; right-click it, choose Detach and save again"
            raise BadFile(self.path, cause, place)
        x, y, rotation = self._numbers(node, ("x", "y", "rotation"), place)
        form, outline, tile_class = self._outline(node, place)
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

    def _outline(self, node: Element, place: str) -> tuple[Form, list[Pixel], str]:
        """Its form, its pixels about the point on which it turns, and its tile's class."""
        width, height = self._numbers(node, ("width", "height"), place)
        box = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        if node.get("gid"):
            alignment, kind = self._tile(whole_number(node, "gid", self.path) & TILE_ID_BITS)
            dx = width * _share(alignment, "left", "right")
            dy = height * _share(alignment, "top", "bottom")
            return "tile", [(x - dx, y - dy) for x, y in box], kind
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

    def _tile(self, gid: int) -> tuple[str, str]:
        """Its tileset's object alignment, and its class."""
        alignment, kind = "unspecified", ""
        for tileset in self.tilesets:
            if (tile_id := gid - int(tileset.attrib["firstgid"])) >= 0:
                tile = tileset.find(f"tile[@id='{tile_id}']")
                alignment = tileset.attrib["objectalignment"]
                kind = "" if tile is None else class_of(tile)
        return alignment.replace("unspecified", "bottomleft"), kind

    def _points(self, line: Element, place: str) -> list[Pixel]:
        pairs = [pair.partition(",") for pair in line.get("points", "").split()]
        if not 1 <= len(pairs) <= MAX_POINTS:
            cause = f"it has {len(pairs):,} points; give it 1 to {MAX_POINTS}"
            raise BadFile(self.path, cause, place)
        return [
            (self._number(x, "a point", place), self._number(y, "a point", place))
            for x, _, y in pairs
        ]

    def _numbers(self, node: Element, names: Sequence[str], place: str) -> list[float]:
        return [self._number(node.get(name, "0"), name, place) for name in names]

    def _number(self, text: str, name: str, place: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = nan
        if not abs(number) <= _FARTHEST:
            raise BadFile(self.path, f"{name} is not a usable number", place)
        return number


def _share(alignment: str, start: str, end: str) -> float:
    return 0.0 if start in alignment else 1.0 if end in alignment else 0.5

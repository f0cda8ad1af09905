"""The tilesets of a map or a template."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from wartable.errors import BadFile
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import class_of, linked_file, read_xml, whole_number

MAX_TILESETS = 8
TILE_ID_BITS = (1 << 28) - 1  # The four bits above say how a tile is flipped and rotated.


@dataclass(frozen=True, slots=True)
class Tileset:
    first: int
    """The id by which the map knows its first tile."""
    node: Element
    tiles: dict[int, Element]
    """Those that it says something about, by the map's ids."""

    def kind(self, gid: int) -> str:
        return class_of(self.tiles[gid]) if gid in self.tiles else ""


def read_tilesets(root: Element, path: FilePath, spares: Path | None) -> list[Tileset]:
    """A tileset file that is not where the map says is looked for, by name, in `spares`."""
    nodes = sorted(root.findall("tileset"), key=lambda node: whole_number(node, "firstgid", path))
    if len(nodes) > MAX_TILESETS:
        raise BadFile(path, f"the map uses more than {MAX_TILESETS} tilesets")
    bounds = [*(whole_number(node, "firstgid", path) for node in nodes), TILE_ID_BITS]
    tilesets = []
    for node, first, beyond in zip(nodes, bounds, bounds[1:], strict=False):
        file, whole = path, node
        if source := node.get("source"):
            file = linked_file("tileset", source, path, "use Embed Tileset", spares)
            whole = read_xml(file, "tileset")
        tiles = {first + whole_number(tile, "id", file): tile for tile in whole.findall("tile")}
        tilesets.append(Tileset(first, whole, {k: v for k, v in tiles.items() if k < beyond}))
    return tilesets

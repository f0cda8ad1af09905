"""Maps of hexes."""

from dataclasses import dataclass
from pathlib import Path

from wartable.geometry.hexes import Hex
from wartable.storage.files import FilePath
from wartable.storage.tiled.document import (
    Cell,
    Property,
    read_map,
    read_properties,
    require,
)
from wartable.storage.tiled.layers import painted_cells
from wartable.storage.tiled.tilesets import read_tilesets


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
    root = read_map(path, "hexagonal", "Hexagonal (Staggered)")
    axis, index = root.get("staggeraxis"), root.get("staggerindex")
    require(axis in ("x", "y"), "set Stagger Axis to X or Y", path)
    require(index in ("odd", "even"), "set Stagger Index to Odd or Even", path)
    tiles = painted_cells(root, read_tilesets(root, path, spare_tilesets), path, adrift=True)
    return HexMap(
        read_properties(root, path), tiles, flat_top=axis == "x", even_staggered=index == "even"
    )

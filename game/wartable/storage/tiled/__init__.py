"""Read maps drawn in Tiled into plain data. No other package touches pytmx."""

from wartable.storage.tiled.document import MAX_LAYERS, MAX_TILESETS, Cell, Property
from wartable.storage.tiled.hexagonal import HexMap, read_hex_map
from wartable.storage.tiled.orthogonal import MapObject, SquareMap, read_square_map

__all__ = [
    "MAX_LAYERS",
    "MAX_TILESETS",
    "Cell",
    "HexMap",
    "MapObject",
    "Property",
    "SquareMap",
    "read_hex_map",
    "read_square_map",
]

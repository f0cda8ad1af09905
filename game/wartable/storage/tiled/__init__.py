"""Read maps drawn in Tiled into plain data. No other package touches pytmx."""

from wartable.storage.tiled.document import Cell, Property, glance
from wartable.storage.tiled.hexagonal import HexMap, read_hex_map
from wartable.storage.tiled.layers import MAX_LAYERS
from wartable.storage.tiled.orthogonal import MapObject, SquareMap, read_square_map
from wartable.storage.tiled.tilesets import MAX_TILESETS

__all__ = [
    "MAX_LAYERS",
    "MAX_TILESETS",
    "Cell",
    "HexMap",
    "MapObject",
    "Property",
    "SquareMap",
    "glance",
    "read_hex_map",
    "read_square_map",
]

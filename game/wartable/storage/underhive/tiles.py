"""Zone Mortalis tile faces, read from orthogonal Tiled maps."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from wartable.errors import BadFile
from wartable.geometry.plane import Point, Polygon
from wartable.storage import folders
from wartable.storage.files import FilePath, files_in, stem_of
from wartable.storage.tiled import Cell, MapObject, SquareMap, read_square_map
from wartable.storage.validation import did_you_mean
from wartable.underhive.content import Tile
from wartable.underhive.floor import OPEN, TILE_SIDE, WALL
from wartable.underhive.soundness import check_hazard, check_tile
from wartable.underhive.terrain import SQUARE, TILE_SQUARES

LONGEST_NAME = 60
MOST_HAZARDS = 12

_FOLDER = folders.MAPS / "underhive" / "tiles"
_MARKS = {"floor": OPEN, "wall": WALL}
_HAZARDS = ("pitfall", "sludge")
_SLACK = 0.1
"""How many inches a shape may stray over the edge, and be trimmed rather than refused."""


def load_tiles(own: bool = True) -> dict[str, Tile]:
    """By id. With `own`, the player's tiles are added, and replace those of the same id."""
    tiles = [*_shipped(), *map(read_tile, own_files() if own else ())]
    return {tile.id: tile for tile in tiles}


def own_files() -> list[Path]:
    return files_in(folders.content() / "underhive", ".tmx")


def check_file(path: FilePath) -> str:
    """Says what the file holds, or raises BadFile."""
    return f"the tile {read_tile(path).name}"


def read_tile(path: FilePath) -> Tile:
    """Its id is the name of the file, in lower case."""
    drawn = read_square_map(path, spare_tilesets=_FOLDER)
    drawn.require_size(TILE_SQUARES, TILE_SQUARES, "a tile", path)
    if len(drawn.objects) > MOST_HAZARDS:
        raise BadFile(path, f"a tile may have at most {MOST_HAZARDS} pitfalls and pools")
    side = range(TILE_SQUARES)
    rows = tuple("".join(_mark(drawn, Cell(column, row), path) for column in side) for row in side)
    shapes: dict[str, list[Polygon]] = {kind: [] for kind in _HAZARDS}
    for each in drawn.objects:
        shapes[_hazard(each, path)].append(_outline(each, path))
    stem = stem_of(path)
    name = _name(drawn, path) or stem[:LONGEST_NAME]
    tile = Tile(stem.lower(), name, rows, tuple(shapes["pitfall"]), tuple(shapes["sludge"]))
    with _blaming(path):
        check_tile(tile)
    return tile


@cache
def _shipped() -> tuple[Tile, ...]:
    return tuple(map(read_tile, files_in(_FOLDER, ".tmx")))


def _name(drawn: SquareMap, path: FilePath) -> str:
    properties = {name.strip().lower(): value for name, value in drawn.properties.items()}
    name = " ".join(str(properties.get("name", "")).split())
    if len(name) > LONGEST_NAME:
        cause = f"it is longer than {LONGEST_NAME} characters"
        raise BadFile(path, cause, 'custom property "name"')
    return name


def _mark(drawn: SquareMap, cell: Cell, path: FilePath) -> str:
    kind = drawn.tiles.get(cell, "floor").strip().lower()
    if kind in _MARKS:
        return _MARKS[kind]
    advice = did_you_mean(kind, _MARKS) or (
        "; in the tileset, set its Class (Type in Tiled 1.8) to floor or wall"
    )
    raise BadFile(path, f"this square {_class_words(kind)}{advice}", drawn.place(cell))


def _hazard(drawn: MapObject, path: FilePath) -> str:
    """By its class or, if it has none, by the name of its layer."""
    own = drawn.kind.strip().lower()
    kind = (own or drawn.layer.strip().lower()).removesuffix("s")
    if kind in _HAZARDS:
        return kind
    advice = did_you_mean(own, _HAZARDS) or (
        "; set its Class (Type in Tiled 1.8) to pitfall or sludge"
    )
    raise BadFile(path, f"this shape {_class_words(own)}{advice}", drawn.place)


def _class_words(kind: str) -> str:
    return f'has the class "{kind[:LONGEST_NAME]}"' if kind else "has no class"


def _outline(drawn: MapObject, path: FilePath) -> Polygon:
    if drawn.form in ("point", "polyline"):
        cause = f"a {drawn.form} encloses nothing; draw a rectangle, an ellipse or a closed polygon"
        raise BadFile(path, cause, drawn.place)
    inches = [(x * SQUARE, y * SQUARE) for x, y in drawn.points]
    points = [Point(_trimmed(x), _trimmed(y)) for x, y in inches]
    outline = tuple(point for index, point in enumerate(points) if point != points[index - 1])
    with _blaming(path, drawn.place):
        check_hazard(outline)
    return outline


def _trimmed(inches: float) -> float:
    inside = min(max(0.0, round(inches, 4)), TILE_SIDE)
    return inside if abs(inside - inches) <= _SLACK else inches


@contextmanager
def _blaming(path: FilePath, place: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None

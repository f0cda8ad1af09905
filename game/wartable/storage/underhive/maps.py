"""Ready-made battlefields: short TOML files that lay out tiles and set pieces on them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeVar

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.geometry.plane import EPSILON, Point, distance
from wartable.storage import folders
from wartable.storage.entries import Dialect, folded, headings, read_sections
from wartable.storage.files import FilePath, files_in, stem_of
from wartable.storage.underhive.dialect import CONTENT
from wartable.storage.underhive.tiles import LONGEST_NAME, load_tiles
from wartable.storage.validation import did_you_mean, validate
from wartable.underhive.building import doors, ductways
from wartable.underhive.building.tiles import SHAPES, WIDEST, misfit
from wartable.underhive.content import Map, Scenario, Tile
from wartable.underhive.field import Field
from wartable.underhive.floor import floor_of
from wartable.underhive.placing import terrain_obstruction
from wartable.underhive.terrain import Door, Ductway, Kind, Laid, Marker, Terrain

MAX_BYTES = 100_000
MOST_PIECES = 200
FEWEST_TILES = 3

_FOLDER = folders.MAPS / "underhive"
_FARTHEST = 1000
_LONGEST_FACE = 255
_WORDS = Dialect({}, "", {"name": LONGEST_NAME}, (), _LONGEST_FACE)
_MADE_IN_PLAY = (Kind.EMPTY, Kind.SMOKE, Kind.TARGET, Kind.CAPTIVE)
_MARKERS = [kind.value for kind in Kind if kind not in _MADE_IN_PLAY]
_OTHER_BATTLEFIELDS = ("random", "book", "map")

Slot = TypeVar("Slot", Door, Ductway)


@dataclass(frozen=True)
class _TileEntry:
    face: str
    column: int
    row: int
    turns: Literal[0, 1, 2, 3] = 0


@dataclass(frozen=True)
class _DuctwayEntry:
    at: tuple[float, float]
    bearing: Literal[0, 90] = 0


@dataclass(frozen=True)
class _DoorEntry(_DuctwayEntry):
    terminals: Literal["none", "both", "north", "east", "south", "west"] = "none"


@dataclass(frozen=True)
class _MarkerEntry:
    kind: str
    at: tuple[float, float]
    bearing: float = 0


@dataclass(frozen=True)
class _MapFile:
    tiles: tuple[_TileEntry, ...]
    name: str = ""
    board: Literal["open", "cross", "ring"] = "open"
    doors: tuple[_DoorEntry, ...] = ()
    ductways: tuple[_DuctwayEntry, ...] = ()
    markers: tuple[_MarkerEntry, ...] = ()


def load_maps(own: bool, tiles: Mapping[str, Tile]) -> dict[str, Map]:
    """By id. With `own`, the player's maps are added, and replace those of the same id."""
    maps = []
    for path in files_in(_FOLDER, ".toml"):
        try:
            maps.append(read_map(path, tiles))
        except BadFile:
            # It is left out if it is only that the player's tiles have replaced those it needs.
            read_map(path, load_tiles(own=False))
    maps.sort(key=lambda each: len(each.terrain.tiles))
    maps += [read_map(path, tiles) for path in (own_files() if own else ())]
    return {each.id: each for each in maps}


def own_files() -> list[Path]:
    return files_in(folders.content() / "underhive" / "maps", ".toml")


def is_map(path: FilePath) -> bool:
    """Whether a TOML file is meant as a map, however faulty it is."""
    with suppress(BadFile):
        keys = headings(Path(path))
        # A scenario has "tiles" too.
        if "tiles" in keys and keys.isdisjoint(CONTENT.sections):
            return True
    return Path(path).parent.parts[-2:] == ("underhive", "maps")


def check_file(path: FilePath, scenarios: Iterable[Scenario]) -> str:
    """Says what the file holds and which of the scenarios it suits, or raises BadFile."""
    made = read_map(path, load_tiles(own=True))
    count = len(made.terrain.tiles)
    suited = [each.name for each in scenarios if each.board == made.board and count in each.tiles]
    if not suited:
        return f"the map {made.name}, but no scenario takes {count} tiles on this board"
    return f"the map {made.name}, for {', '.join(suited)}"


def read_map(path: FilePath, tiles: Mapping[str, Tile]) -> Map:
    """Its id is the name of the file, in lower case."""
    written, stem = _read(path), stem_of(path)
    if stem.lower() in _OTHER_BATTLEFIELDS:
        raise BadFile(path, f'"{stem}" cannot be the name of a map; rename the file')
    terrain = Terrain(_tiles(written, tiles, path))
    floor = floor_of(tiles, terrain.tiles)
    for index, door in enumerate(written.doors):
        place, slots = f"doors[{index}]", doors.free_slots(Field(floor, terrain))
        slot = _slot(slots, door, "doorway", path, place)
        if door.terminals not in ("none", "both", *(sides := doors.sides(slot))):
            raise BadFile(path, f"this door's sides are {sides[0]} and {sides[1]}", place)
        terrain = terrain.plus(
            replace(doors.hung(slot, door.terminals), id=terrain.next_id("door"))
        )
    for index, entry in enumerate(written.ductways):
        walls = ductways.free_slots(Field(floor, terrain))
        ductway = _slot(walls, entry, "narrow wall", path, f"ductways[{index}]")
        terrain = terrain.plus(replace(ductway, id=terrain.next_id("ductway")))
    for index, each in enumerate(written.markers):
        terrain = terrain.plus(_marker(each, Field(floor, terrain), path, f"markers[{index}]"))
    name = written.name or stem[:LONGEST_NAME]
    return Map(stem.lower(), name, terrain, written.board)


def _read(path: FilePath) -> _MapFile:
    sections = read_sections(Path(path), MAX_BYTES)
    if sum(len(part) for _, part in sections if isinstance(part, list)) > MOST_PIECES:
        raise BadFile(path, f"a map may have at most {MOST_PIECES} tiles and pieces")
    data: dict[str, object] = {}
    for key, part in sections:
        try:
            require(key not in data, "it is given twice")
            if isinstance(part, list):
                data[key] = [_WORDS.tidied(each, key) for each in part]
            else:
                data[key] = _WORDS.tidied(part, key)
        except ValueError as fault:
            raise BadFile(path, str(fault), key[:LONGEST_NAME]) from None
    return validate(_MapFile, data, path)


def _tiles(written: _MapFile, tiles: Mapping[str, Tile], path: FilePath) -> tuple[Laid, ...]:
    if not FEWEST_TILES <= len(written.tiles) <= WIDEST * WIDEST:
        cause = f"a map has {FEWEST_TILES} to {WIDEST * WIDEST} tiles, not {len(written.tiles)}"
        raise BadFile(path, cause, "tiles")
    laid: list[Laid] = []
    faces = {folded(id_): id_ for id_ in tiles}
    for index, entry in enumerate(written.tiles):
        place, spot = f"tiles[{index}]", (entry.column, entry.row)
        if entry.face not in faces:
            advice = did_you_mean(entry.face, tiles)
            raise BadFile(path, f'there is no tile "{entry.face[:LONGEST_NAME]}"{advice}', place)
        if max(map(abs, spot)) > _FARTHEST:
            raise BadFile(path, f"keep its column and row within {_FARTHEST} of 0", place)
        if reason := misfit([(each.column, each.row) for each in laid], spot):
            raise BadFile(path, _as_cause(reason), place)
        laid.append(Laid(faces[entry.face], *spot, entry.turns))

    shape = SHAPES.get(written.board)
    steps = {(each.column - laid[0].column, each.row - laid[0].row) for each in laid}
    if shape and steps != set(shape):
        spots = ", ".join(f"({laid[0].column + c}, {laid[0].row + r})" for c, r in shape[1:])
        cause = f"a {written.board} lists its centre tile first, and has the others at {spots}"
        raise BadFile(path, cause, "tiles")
    floor = floor_of(tiles, tuple(laid))
    reached = set(map(floor.tile_at, floor.open_squares))
    for index in sorted(set(range(len(laid))) - reached):
        cause = "walls cut this tile off from the rest; turn it or move it"
        raise BadFile(path, cause, f"tiles[{index}]")
    return tuple(laid)


def _slot(
    slots: Sequence[Slot], entry: _DuctwayEntry, noun: str, path: FilePath, place: str
) -> Slot:
    at = Point(*entry.at)
    if not slots:
        raise BadFile(path, f"these tiles have no free {noun}", place)
    slot = min(slots, key=lambda each: (distance(each.at, at), each.bearing != entry.bearing))
    if distance(slot.at, at) > EPSILON or slot.bearing != entry.bearing:
        nearest = f"at = [{slot.at.x:g}, {slot.at.y:g}], bearing = {slot.bearing:g}"
        raise BadFile(path, f"there is no free {noun} here; the nearest is {nearest}", place)
    return slot


def _marker(entry: _MarkerEntry, field: Field, path: FilePath, place: str) -> Marker:
    word = "-".join(entry.kind.split())
    if word not in _MARKERS:
        advice = did_you_mean(word, _MARKERS) or f"; the choices are {', '.join(_MARKERS)}"
        raise BadFile(path, f'there is no kind "{entry.kind[:LONGEST_NAME]}"{advice}', place)
    id_, bearing = field.terrain.next_id(word), float(entry.bearing % 360)
    marker = Marker(id_, Kind(word), Point(*entry.at), bearing)
    if reason := terrain_obstruction(field, marker.shape):
        raise BadFile(path, _as_cause(reason), place)
    return marker


def _as_cause(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:].removesuffix(".")

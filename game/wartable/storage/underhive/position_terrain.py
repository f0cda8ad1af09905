"""A position's battlefield: a map, some tiles or a drawn floor, and the pieces on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import merge
from typing import Any, TypeVar

from wartable.engine.faults import require, require_within
from wartable.geometry.plane import EPSILON, Point, Polygon, distance
from wartable.storage.files import FilePath
from wartable.storage.position_words import blamed, given, named, plain
from wartable.storage.underhive.position_format import FARTHEST, Pair, PieceEntry, Sheet, TileEntry
from wartable.underhive.building import doors, ductways
from wartable.underhive.building.tiles import WIDEST, misfit
from wartable.underhive.content import Catalogue, Tile
from wartable.underhive.field import Field
from wartable.underhive.floor import OPEN, TILE_SIDE, WALL, floor_of
from wartable.underhive.room import marker_fault
from wartable.underhive.soundness import check_tile
from wartable.underhive.terrain import (
    DOOR_WOUNDS,
    NAMES,
    SQUARE,
    TILE_SQUARES,
    Door,
    Ductway,
    Kind,
    Laid,
    Marker,
    Piece,
    Terrain,
    full_wounds,
)

Slot = TypeVar("Slot", Door, Ductway)

KINDS = {name: kind.value for kind, name in NAMES.items()} | {
    word: word for word in ("door", "ductway", *(kind.value for kind in Kind))
}
_BARE = (OPEN * 2 * TILE_SQUARES,) * 2 * TILE_SQUARES
_DRAWN = "floor-"


def read_terrain(
    sheet: Sheet, catalogue: Catalogue, path: FilePath
) -> tuple[Terrain, dict[str, Tile]]:
    """Also the faces of its tiles."""
    terrain, faces = _ground(sheet, catalogue, path)
    floor = floor_of(faces, terrain.tiles)
    with blamed(path, "without"):
        for word in sheet.without:
            terrain = terrain.without(named(word, {p.id: p.id for p in terrain.pieces}, "piece"))
    for number, entry in enumerate(sheet.pieces, 1):
        with blamed(path, f'piece "{entry.id}"' if entry.id else f"piece {number}"):
            terrain = _with_piece(Field(floor, terrain), entry)
    field = Field(floor, replace(terrain, serial=max(terrain.serial, sheet.serial)))
    for marker in terrain.markers:
        with blamed(path, f'piece "{marker.id}"'):
            fault = marker_fault(field, marker)
            require(not fault, fault)
    return field.terrain, faces


def _ground(sheet: Sheet, catalogue: Catalogue, path: FilePath) -> tuple[Terrain, dict[str, Tile]]:
    with blamed(path, "map" if sheet.map else "tiles"):
        ways = (sheet.map, sheet.tiles, sheet.floor or sheet.pitfalls or sheet.sludge)
        cause = 'give only one of "map", "tiles" and "floor" (with its "pitfalls" and "sludge")'
        require(sum(map(bool, ways)) <= 1, cause)
        if sheet.map:
            known = {each.name: each for each in catalogue.maps.values()} | catalogue.maps
            terrain = named(sheet.map, known, "map").terrain
        else:
            terrain = Terrain(_laid(sheet.tiles, catalogue.tiles))
    if terrain.tiles:
        return terrain, faces_of(terrain, catalogue)
    with blamed(path, "floor"):
        return _drawn(sheet.floor.split() or _BARE, sheet.pitfalls, sheet.sludge)


def faces_of(terrain: Terrain, catalogue: Catalogue) -> dict[str, Tile]:
    laid = {each.tile for each in terrain.tiles}
    return {id_: each for id_, each in catalogue.tiles.items() if id_ in laid}


def _laid(entries: Sequence[TileEntry], faces: Mapping[str, Tile]) -> tuple[Laid, ...]:
    require(len(entries) <= WIDEST * WIDEST, f"there may be at most {WIDEST * WIDEST}")
    laid: list[Laid] = []
    for entry in entries:
        spot, face = (entry.column, entry.row), named(entry.face, faces, "tile")
        require_within("column", entry.column, -1000, 1000)
        require_within("row", entry.row, -1000, 1000)
        reason = misfit([(each.column, each.row) for each in laid], spot)
        require(not reason, f'"{face.id}" does not fit. {reason}'.removesuffix("."))
        check_tile(face)
        laid.append(Laid(face.id, *spot, entry.turns))
    return tuple(laid)


def _drawn(
    rows: Sequence[str], pitfalls: Sequence[Sequence[Pair]], sludge: Sequence[Sequence[Pair]]
) -> tuple[Terrain, dict[str, Tile]]:
    sizes = range(TILE_SQUARES, WIDEST * TILE_SQUARES + 1, TILE_SQUARES)
    require({*"".join(rows)} <= {OPEN, WALL}, f'draw with "{OPEN}" for floor and "{WALL}" for wall')
    require(len({*map(len, rows)}) == 1, "its rows must all be of one length")
    cause = f"its width and its height must each be one of {', '.join(map(str, sizes))} squares"
    require(len(rows) in sizes and len(rows[0]) in sizes, cause)
    faces: dict[str, Tile] = {}
    laid = []
    for top in range(0, len(rows), TILE_SQUARES):
        for left in range(0, len(rows[0]), TILE_SQUARES):
            id_ = f"{_DRAWN}{len(faces) + 1}"
            part = tuple(row[left : left + TILE_SQUARES] for row in rows[top : top + TILE_SQUARES])
            hazards = (_on_tile(each, left, top) for each in (pitfalls, sludge))
            faces[id_] = Tile(id_, "Floor", part, *hazards)
            check_tile(faces[id_])
            laid.append(Laid(id_, left, top))
    found = sum(len(each.pitfalls + each.sludge) for each in faces.values())
    cause = f'each pitfall and pool of sludge must lie on one tile, {TILE_SIDE:g}" square'
    require(found == len(pitfalls) + len(sludge), cause)
    return Terrain(tuple(laid)), faces


def _on_tile(outlines: Sequence[Sequence[Pair]], left: int, top: int) -> tuple[Polygon, ...]:
    """Two points are the opposite corners of a rectangle."""
    found = []
    for outline in outlines:
        points = _shifted(outline, -left, -top)
        if len(points) == 2:
            a, b = points
            points = (a, Point(b.x, a.y), b, Point(a.x, b.y))
        if all(0 <= each <= TILE_SIDE for point in points for each in point):
            found.append(points)
    return tuple(found)


def _shifted(outline: Sequence[Pair], columns: int, rows: int) -> Polygon:
    return tuple(
        Point(round(x + columns * SQUARE, 6), round(y + rows * SQUARE, 6)) for x, y in outline
    )


def _with_piece(field: Field, entry: PieceEntry) -> Terrain:
    terrain = field.terrain
    if entry.id and not entry.kind:
        old = named(entry.id, {each.id: each for each in terrain.pieces}, "piece")
    else:
        old = terrain.piece(entry.id) or _new_piece(field, entry)
    piece = _changed(old, entry)
    if terrain.piece(piece.id):
        return terrain if isinstance(piece, Ductway) else terrain.changed(piece)
    return replace(terrain.plus(piece), serial=max(terrain.serial + 1, _number(piece)))


def _new_piece(field: Field, entry: PieceEntry) -> Piece:
    require(entry.kind, 'the key "kind" is missing')
    kind = named(entry.kind, KINDS, "kind of piece")
    if entry.at is None:
        raise ValueError('the key "at" is missing')
    id_, at = entry.id or field.terrain.next_id(kind), Point(*entry.at)
    if kind == "door":
        return replace(_slot(doors.free_slots(field), at, entry.bearing, "doorway"), id=id_)
    if kind == "ductway":
        return replace(_slot(ductways.free_slots(field), at, entry.bearing, "narrow wall"), id=id_)
    return Marker(id_, Kind(kind), at)


def _slot(slots: Sequence[Slot], at: Point, bearing: float | None, noun: str) -> Slot:
    require(slots, f"this battlefield has no free {noun}")
    slot = min(slots, key=lambda each: (distance(each.at, at), each.bearing != bearing))
    nearest = f"at = [{slot.at.x:g}, {slot.at.y:g}], bearing = {slot.bearing:g}"
    fits = distance(slot.at, at) <= EPSILON and bearing in (None, slot.bearing)
    require(fits, f"there is no free {noun} here; the nearest is {nearest}")
    return slot


def _changed(piece: Piece, entry: PieceEntry) -> Piece:
    if isinstance(piece, Marker):
        require(not (entry.open or entry.terminals), 'only a door has "open" and "terminals"')
        at = Point(*(entry.at or piece.at))
        require(max(map(abs, at)) <= FARTHEST, "it is off the battlefield")
        kind = named(entry.kind or piece.kind, KINDS, "kind of piece")
        require(kind not in ("door", "ductway"), "another piece has this id")
        require_within("wounds", entry.wounds, 0, full_wounds(Kind(kind)))
        return Marker(
            piece.id,
            Kind(kind),
            at,
            piece.bearing if entry.bearing is None else entry.bearing,
            entry.owner and entry.owner - 1,
            full_wounds(Kind(kind)) if entry.wounds is None else entry.wounds,
            entry.contents and named(entry.contents, KINDS, "kind of piece"),
            entry.defiled,
        )
    moved = entry.at and distance(Point(*entry.at), piece.at) > EPSILON
    require(not moved, 'it cannot be moved: list it under "without", and add another')
    if isinstance(piece, Ductway):
        return piece
    require_within("wounds", entry.wounds, 1, DOOR_WOUNDS)
    if entry.terminals:
        sides = doors.sides(piece)
        cause = f"this door's sides are {sides[0]} and {sides[1]}"
        require(entry.terminals in ("none", "both", *sides), cause)
        piece = replace(piece, terminals=doors.hung(piece, entry.terminals).terminals)
    return replace(piece, open=entry.open, wounds=entry.wounds or DOOR_WOUNDS)


def _number(piece: Piece) -> int:
    number = piece.id.rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def terminals_of(door: Door) -> str:
    """The word for where its terminals are."""
    words = ("none", "both", *doors.sides(door))
    return next((w for w in words if doors.hung(door, w).terminals == door.terminals), "both")


def is_drawn(terrain: Terrain) -> bool:
    return all(each.tile.startswith(_DRAWN) for each in terrain.tiles)


def terrain_keys(terrain: Terrain, content: Catalogue, shipped: Catalogue) -> dict[str, Any]:
    as_shipped = all(shipped.tiles.get(id_) == each for id_, each in content.tiles.items())
    maps = [each for each in shipped.maps.values() if each.terrain.tiles == terrain.tiles]
    start = Terrain()
    keys: dict[str, Any]
    if maps and as_shipped:
        start = maps[0].terrain
        gone = [each.id for each in start.pieces if not _is_same(each, terrain.piece(each.id))]
        keys = {"map": maps[0].id, "without": gone}
        for id_ in gone:
            start = start.without(id_)
    elif is_drawn(terrain):
        keys = _floor_keys(terrain, content.tiles)
    else:
        names = ("face", "column", "row", "turns")
        laid = [dict(zip(names, each, strict=True)) for each in terrain.tiles]
        keys = {"tiles": [{k: v for k, v in t.items() if v or k != "turns"} for t in laid]}
    pieces, serial = [], start.serial
    kinds: list[Sequence[Piece]] = [terrain.doors, terrain.ductways, terrain.markers]
    for piece in merge(*kinds, key=_number):
        old = start.piece(piece.id)
        if piece == old:
            continue
        entry = _piece_keys(piece, old)
        if old or piece.id != f"{entry['kind']}-{serial + 1}":
            entry = {"id": piece.id} | entry
        serial = serial if old else max(serial + 1, _number(piece))
        pieces.append(entry)
    return given(
        keys | {"serial": terrain.serial * (terrain.serial > serial), "pieces": pieces}, Sheet()
    )


def _is_same(old: Piece, new: Piece | None) -> bool:
    """Whether an entry could change the one into the other."""
    if isinstance(old, Marker):
        return isinstance(new, Marker)
    return type(new) is type(old) and new is not None and new.shape == old.shape


def _piece_keys(piece: Piece, old: Piece | None) -> dict[str, Any]:
    keys: dict[str, Any] = {"kind": "ductway", "at": piece.at, "bearing": piece.bearing}
    if isinstance(piece, Door):
        locks = piece.terminals != (old.terminals if isinstance(old, Door) else ())
        keys = {} if old else keys | {"kind": "door"}
        keys |= {
            "terminals": terminals_of(piece) if locks else None,
            "open": piece.open,
            "wounds": None if piece.wounds == DOOR_WOUNDS else piece.wounds,
        }
    elif isinstance(piece, Marker):
        keys |= {
            "kind": piece.kind.value,
            "bearing": None if piece.bearing == (old.bearing if old else 0) else piece.bearing,
            "owner": None if piece.owner is None else piece.owner + 1,
            "wounds": None if piece.wounds == full_wounds(piece.kind) else piece.wounds,
            "contents": piece.contents,
            "defiled": piece.defiled,
        }
    return given(keys, PieceEntry())


def _floor_keys(terrain: Terrain, faces: Mapping[str, Tile]) -> dict[str, Any]:
    rows: dict[int, str] = {}
    keys: dict[str, Any] = {"pitfalls": [], "sludge": []}
    for laid in terrain.tiles:
        face = faces[laid.tile]
        for number, row in enumerate(face.rows, laid.row):
            rows[number] = rows.get(number, "") + row
        for key, outlines in keys.items():
            outlines.extend(plain(_shifted(o, laid.column, laid.row)) for o in getattr(face, key))
    drawing = tuple(rows.values())
    return {"floor": "" if drawing == _BARE else "\n".join(drawing) + "\n", **keys}

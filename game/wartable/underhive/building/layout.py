"""Tiles chosen at random, and turned so that they make a good battlefield together."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from math import ceil, sqrt

from wartable.engine.chance import Stream
from wartable.underhive.building.planner import footpaths
from wartable.underhive.building.tiles import SHAPES, WIDEST
from wartable.underhive.content import Tile
from wartable.underhive.floor import (
    OPEN,
    Face,
    Floor,
    Square,
    floor_of,
    spread,
    turned,
)
from wartable.underhive.terrain import TILE_SQUARES, Laid

LONGEST_LANE = 11
"""In squares: no straight run of floor should be longer."""
STRIP_ROOM = 16
"""The squares to stand on that are wanted within a tile's width of each side."""

_ATTEMPTS = 40
_SIDE = range(TILE_SQUARES)
_LAST = TILE_SQUARES - 1
_RIMS = {
    (1, 0): [(_LAST, n) for n in _SIDE],
    (0, 1): [(n, _LAST) for n in _SIDE],
    (-1, 0): [(0, n) for n in _SIDE],
    (0, -1): [(n, 0) for n in _SIDE],
}
_MIDDLE = [(column, row) for column in (2, 3) for row in (2, 3)]


class _Fault(IntEnum):
    """What is wrong with a way to lay a tile, from the mildest to the worst."""

    NONE = 0
    LONG_LANE = 1
    PINCH = 2
    """Two walls meet at their corners alone."""
    BLOCKED_CENTRE = 3
    NARROW_SEAM = 4
    """Less than a third of what it shares with a neighbour can be walked over."""


def random_tiles(
    tiles: Mapping[str, Tile], board: str, count: int, stream: Stream
) -> tuple[Laid, ...]:
    spots = SHAPES.get(board) or _block(count)
    tried = []
    for _ in range(_ATTEMPTS):
        laid = _attempt(tiles, spots, board == "cross", stream)
        tried.append((_shortfall(floor_of(tiles, laid)), laid))
        if not tried[-1][0]:
            break
    return min(tried)[1]


def _block(count: int) -> list[Square]:
    """As near a square as may be, with a short last row in the middle."""
    across = min(WIDEST, ceil(sqrt(count)))
    spots = []
    for index in range(count):
        row, column = divmod(index, across)
        missing = max(0, (row + 1) * across - count)
        spots.append((column * TILE_SQUARES + missing * TILE_SQUARES // 2, row * TILE_SQUARES))
    return spots


def _attempt(
    tiles: Mapping[str, Tile], spots: Sequence[Square], open_centre: bool, stream: Stream
) -> tuple[Laid, ...]:
    faces = list(stream.sample(list(tiles), len(tiles)))
    squares: dict[Square, str] = {}
    down: list[Laid] = []
    for spot in spots:
        hazards = sum(_is_hazardous(tiles[laid.tile]) for laid in down)
        allowed = [f for f in faces if 3 * hazards < len(spots) or not _is_hazardous(tiles[f])]
        tried: list[tuple[_Fault, int, Laid]] = []
        for laid in _ways(allowed or faces, spot, stream):
            face = turned(tiles[laid.tile], laid.turns)
            fault = _seam_fault(squares, face.squares, spot)
            if open_centre and not down and not all(_is_clear(face, at) for at in _MIDDLE):
                fault = _Fault.BLOCKED_CENTRE
            tried.append((fault, len(tried), laid))
            if fault is _Fault.NONE:
                break
        down.append(laid := min(tried)[2])
        if len(faces) > 1:
            faces.remove(laid.tile)
        for (column, row), mark in turned(tiles[laid.tile], laid.turns).squares.items():
            squares[spot[0] + column, spot[1] + row] = mark
    return tuple(down)


def _ways(faces: Sequence[str], spot: Square, stream: Stream) -> Iterator[Laid]:
    for face in faces:
        first = stream.below(4)
        for turns in range(first, first + 4):
            yield Laid(face, *spot, turns % 4)


def _is_clear(face: Face, square: Square) -> bool:
    return face.squares[square] == OPEN and square not in face.holes


def _is_hazardous(tile: Tile) -> bool:
    return bool(tile.pitfalls or tile.sludge)


def _seam_fault(squares: Mapping[Square, str], face: Mapping[Square, str], spot: Square) -> _Fault:
    def mark(column: int, row: int) -> str | None:
        return face.get((column, row)) or squares.get((spot[0] + column, spot[1] + row))

    def run(column: int, row: int, dc: int, dr: int) -> int:
        length = 0
        while mark(column + length * dc, row + length * dr) == OPEN:
            length += 1
        return length

    seams = [
        (dc, dr, [(c, r) for c, r in rim if (spot[0] + c + dc, spot[1] + r + dr) in squares])
        for (dc, dr), rim in _RIMS.items()
    ]
    for dc, dr, seam in seams:
        ways = sum(face[c, r] == OPEN == mark(c + dc, r + dr) for c, r in seam)
        if 3 * ways < len(seam):
            return _Fault.NARROW_SEAM
    for dc, dr, seam in seams:
        for c, r in seam:
            here, over = face[c, r], mark(c + dc, r + dr)
            if here != over and any(
                (mark(c + s * dr, r + s * dc), mark(c + dc + s * dr, r + dr + s * dc))
                == (over, here)
                for s in (1, -1)
            ):
                return _Fault.PINCH
    for dc, dr, seam in seams:
        if any(run(c, r, -dc, -dr) + run(c + dc, r + dr, dc, dr) > LONGEST_LANE for c, r in seam):
            return _Fault.LONG_LANE
    return _Fault.NONE


def _shortfall(floor: Floor) -> int:
    """Nought if the main area can all be walked, is most of the floor and reaches every side."""
    paths = footpaths(floor)
    main = floor.areas[0] - floor.holes
    walked = spread([min(main)], paths.__getitem__) if main else {}
    short = len(main) - len(walked) + max(0, len(paths) * 9 // 10 - len(main))
    for axis in (0, 1):
        lines = [square[axis] for square in floor.squares]
        for side in (min(lines), max(lines)):
            room = sum(abs(square[axis] - side) < TILE_SQUARES for square in walked)
            short += max(0, STRIP_ROOM - room)
    return short

"""The tiles on the table as one floor: its squares, walls, hazards and the places for doors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import floor, inf
from typing import NamedTuple

from wartable.geometry.plane import (
    EPSILON,
    Box,
    Point,
    Polygon,
    Shape,
    ahead,
    clearance,
    rectangle,
    segment_gap,
)
from wartable.geometry.walls import Walls
from wartable.underhive.content import Tile
from wartable.underhive.terrain import SQUARE, TILE_SQUARES, Door, Ductway, Laid

WALL, OPEN = "#", "."
TILE_SIDE = TILE_SQUARES * SQUARE
WIDEST_DOOR = 2
"""In squares."""
BIG_BASE = 0.63
"""The radius of a 32 mm base."""
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Square = tuple[int, int]
"""A column and a row."""


def square_at(point: Point) -> Square:
    return floor(point[0] / SQUARE), floor(point[1] / SQUARE)


def centre_of(square: Square) -> Point:
    return Point((square[0] + 0.5) * SQUARE, (square[1] + 0.5) * SQUARE)


def beside(square: Square) -> tuple[Square, ...]:
    column, row = square
    return (column + 1, row), (column, row + 1), (column - 1, row), (column, row - 1)


def spread(
    starts: Iterable[Square], onward: Callable[[Square], Iterable[Square]]
) -> dict[Square, int]:
    """Every square that can be got to, with the fewest steps that it takes."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for square in queue:
        for other in onward(square):
            if other not in steps:
                steps[other] = steps[square] + 1
                queue.append(other)
    return steps


class Face(NamedTuple):
    """A tile as it lies after some quarter turns, with its top left corner at the origin."""

    squares: dict[Square, str]
    pitfalls: tuple[Polygon, ...]
    sludge: tuple[Polygon, ...]
    holes: frozenset[Square]
    """The floor squares in whose middle a pitfall leaves no room to stand."""


@lru_cache(maxsize=512)
def turned(tile: Tile, turns: int) -> Face:
    if turns % 4 == 0:
        squares = {(c, r): mark for r, row in enumerate(tile.rows) for c, mark in enumerate(row)}
        holes = frozenset(
            square
            for square, mark in squares.items()
            if mark == OPEN
            and any(clearance(*centre_of(square), pit) < BIG_BASE for pit in tile.pitfalls)
        )
        return Face(squares, tile.pitfalls, tile.sludge, holes)
    face, last = turned(tile, turns % 4 - 1), TILE_SQUARES - 1
    pitfalls, sludge = (
        tuple(tuple(Point(TILE_SIDE - y, x) for x, y in shape) for shape in shapes)
        for shapes in (face.pitfalls, face.sludge)
    )
    squares = {(c, r): face.squares[r, last - c] for c, r in face.squares}
    return Face(squares, pitfalls, sludge, frozenset((last - r, c) for c, r in face.holes))


class Floor:
    """Never changed. Get one from `floor_of`."""

    def __init__(self, laid: tuple[Laid, ...], tiles: tuple[Tile, ...]) -> None:
        self.tiles = laid
        self._designs = tiles
        self._hash = hash(laid)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Floor):
            return NotImplemented
        return self.tiles == other.tiles and self._designs == other._designs

    @cached_property
    def _faces(self) -> list[tuple[Laid, Face]]:
        pairs = zip(self.tiles, self._designs, strict=True)
        return [(laid, turned(tile, laid.turns)) for laid, tile in pairs]

    @cached_property
    def squares(self) -> dict[Square, str]:
        return {
            (laid.column + column, laid.row + row): mark
            for laid, face in self._faces
            for (column, row), mark in face.squares.items()
        }

    @cached_property
    def holes(self) -> frozenset[Square]:
        """The floor squares in whose middle a pitfall leaves no room to stand."""
        return frozenset(
            (laid.column + column, laid.row + row)
            for laid, face in self._faces
            for column, row in face.holes
        )

    @cached_property
    def walls(self) -> Walls:
        """Without the doors."""
        solids = [
            rectangle(centre_of(square), SQUARE, SQUARE)
            for square, mark in self.squares.items()
            if mark == WALL
        ]
        return Walls([tile_shape(laid) for laid in self.tiles], solids)

    @cached_property
    def pitfalls(self) -> tuple[Polygon, ...]:
        return tuple(_moved(pit, laid) for laid, face in self._faces for pit in face.pitfalls)

    @cached_property
    def sludge(self) -> tuple[Polygon, ...]:
        return tuple(_moved(pool, laid) for laid, face in self._faces for pool in face.sludge)

    @cached_property
    def bounds(self) -> Box:
        if not self.tiles:
            return 0.0, 0.0, 0.0, 0.0
        xs = [laid.column * SQUARE for laid in self.tiles]
        ys = [laid.row * SQUARE for laid in self.tiles]
        return min(xs), min(ys), max(xs) + TILE_SIDE, max(ys) + TILE_SIDE

    def tile_at(self, point: Point) -> int | None:
        for index, laid in enumerate(self.tiles):
            x, y = point[0] - laid.column * SQUARE, point[1] - laid.row * SQUARE
            if 0 <= x <= TILE_SIDE and 0 <= y <= TILE_SIDE:
                return index
        return None

    def tile_shape(self, index: int) -> Polygon:
        return tile_shape(self.tiles[index])

    @cached_property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        """The stretches of the tiles' sides that touch no other tile."""
        found = []
        for laid in self.tiles:
            corners = tile_shape(laid)
            for side, corner in enumerate(corners):
                way, start = 90 * side, None
                for step in range(TILE_SQUARES + 1):
                    here = ahead(corner, way, step * SQUARE)
                    outside = ahead(ahead(here, way, SQUARE / 2), way - 90, SQUARE / 2)
                    bare = step < TILE_SQUARES and square_at(outside) not in self.squares
                    if bare and start is None:
                        start = here
                    elif not bare and start is not None:
                        found.append((start, here))
                        start = None
        return tuple(found)

    def edge_gap(self, shape: Shape) -> float:
        """Straight to the nearest outer edge of the tiles."""
        return min([segment_gap(a, b, shape) for a, b in self.edges], default=inf)

    @cached_property
    def areas(self) -> tuple[frozenset[Square], ...]:
        """The floor squares, grouped by the walls that part them. The largest comes first."""
        ground = {square for square, mark in self.squares.items() if mark == OPEN}
        areas: list[frozenset[Square]] = []
        while left := ground.difference(*areas):
            areas.append(frozenset(spread([min(left)], lambda at: ground.intersection(beside(at)))))
        return tuple(sorted(areas, key=len, reverse=True))

    @cached_property
    def open_squares(self) -> tuple[Point, ...]:
        """The middles of the main area's squares, less those that pitfalls take."""
        main = self.areas[0] if self.areas else frozenset()
        return tuple(centre_of(square) for square in sorted(main - self.holes))

    def connected(self, point: Point, ductways: Iterable[Ductway] = ()) -> bool:
        """Whether a point is in the main area, or in a pocket that ductways join to it."""
        if self.tile_at(point) is None:
            return False
        square = square_at(point)
        if self.areas and square in self.areas[0]:
            return True
        joined = {area for area in self.areas if square in area}
        links = [mouths(each) for each in ductways]
        for _ in links:
            for ends in links:
                touched = {area for area in self.areas if not area.isdisjoint(ends)}
                if touched & joined:
                    joined |= touched
        return bool(joined) and self.areas[0] in joined

    @cached_property
    def door_slots(self) -> tuple[Door, ...]:
        """Each gap of one or two squares between walls that leads from floor to floor."""
        walls = sorted(square for square, mark in self.squares.items() if mark == WALL)
        return tuple(door for jamb in walls for door in self._doors_from(jamb))

    def _doors_from(self, jamb: Square) -> Iterator[Door]:
        get, (column, row) = self.squares.get, jamb
        for dc, dr in STEPS[:2]:
            gap: list[Square] = []
            onward = column + dc, row + dr
            while get(onward) == OPEN and len(gap) < WIDEST_DOOR:
                gap.append(onward)
                onward = onward[0] + dc, onward[1] + dr
            if not gap or get(onward) != WALL or not self.holes.isdisjoint(gap):
                continue
            if all(any(get((c + s * dr, r + s * dc)) == OPEN for c, r in gap) for s in (1, -1)):
                way, length = 90.0 * dr, len(gap) * SQUARE
                yield Door("", ahead(centre_of(jamb), way, (SQUARE + length) / 2), length, way)

    @cached_property
    def ductway_slots(self) -> tuple[Ductway, ...]:
        """Each way through one square of wall that has room to stand at both ends."""
        return tuple(
            Ductway("", centre_of((column, row)), 90.0 * dr)
            for (column, row), mark in sorted(self.squares.items())
            if mark == WALL
            for dc, dr in STEPS[:2]
            if self.has_footing((column + dc, row + dr))
            and self.has_footing((column - dc, row - dr))
        )

    def has_footing(self, square: Square) -> bool:
        return self.squares.get(square) == OPEN and square not in self.holes


def floor_of(tiles: Mapping[str, Tile], laid: tuple[Laid, ...]) -> Floor:
    return _first_seen(Floor(laid, tuple([tiles[each.tile] for each in laid])))


@lru_cache(maxsize=64)
def _first_seen(made: Floor) -> Floor:
    return made


def tile_shape(laid: Laid) -> Polygon:
    """Clockwise from the top left corner."""
    middle = Point(laid.column * SQUARE + TILE_SIDE / 2, laid.row * SQUARE + TILE_SIDE / 2)
    return rectangle(middle, TILE_SIDE, TILE_SIDE)


def mouths(ductway: Ductway) -> tuple[Square, Square]:
    """The squares at its two ends."""
    near, far = (square_at(ahead(ductway.at, ductway.bearing, s * SQUARE)) for s in (1, -1))
    return near, far


def doorway(door: Door) -> tuple[Square, ...]:
    """The squares that it stands in."""
    if door.length <= SQUARE + EPSILON:
        return (square_at(door.at),)
    return tuple(square_at(ahead(door.at, door.bearing, s * SQUARE / 2)) for s in (-1, 1))


def _moved(shape: Polygon, laid: Laid) -> Polygon:
    dx, dy = laid.column * SQUARE, laid.row * SQUARE
    return tuple([Point(x + dx, y + dy) for x, y in shape])

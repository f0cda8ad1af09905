"""All that varies slowly across a floor, measured once on a coarse lattice.

With these fields any part of the deck can be painted at any scale, with no seam. Distances are
in inches, and positive inside the thing that they measure.
"""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartable.geometry.plane import Polygon
from wartable.underhive.floor import OPEN, WALL, Floor
from wartable.underhive.terrain import SQUARE, TILE_SQUARES
from wartable_app.art import paint, palette
from wartable_app.art.paint import Field, blur, ramp, rgb
from wartable_app.art.palette import Colour
from wartable_app.art.surveying import polygon_depth, sampled

RIM = 0.5
"""Inches of ruled frame round the tiles."""
FACE = 0.5
"""How much of a wall's footprint, at its south side, is painted as its upright face."""
CELLS = 8
"""To an inch."""

_SPAN = round(SQUARE * CELLS)
_FAR = 3.0
_LAMP_REACH = 8
_LAMP_SPACING = 4.2
"""In squares."""
_LAMP_COLOURS = ("#FFB35C", "#7FD4FF", "#FFB35C", "#FF5A3C", "#FFB35C", "#7FD4FF", "#FFC680")
_AMBIENT = "#8FB0C8"


class Lamp(NamedTuple):
    """At the foot of a wall's face, or of the rim."""

    x: float
    y: float
    colour: Colour


def _depth(mask: NDArray[np.bool_]) -> Field:
    """Up to an inch either way, measured so that corners stay square."""
    total = np.where(mask, -0.5, 0.5).astype(np.float32)
    for sign, core in ((1, mask), (-1, ~mask)):
        for _ in range(CELLS):
            total += sign * core
            for axis in (0, 1):
                core = core & np.roll(core, 1, axis) & np.roll(core, -1, axis)
    return total / CELLS


def _lamps(floor: Floor) -> list[Lamp]:
    """Spread apart, and chosen tile by tile so that laying one more moves none."""
    places: list[tuple[int, int]] = []
    for laid in floor.tiles:
        squares = itertools.product(
            range(laid.column, laid.column + TILE_SQUARES), range(laid.row, laid.row + TILE_SQUARES)
        )
        above = {(c, r): floor.squares.get((c, r - 1)) for c, r in squares}
        mounts = [at for at, mark in above.items() if floor.squares[at] == OPEN and mark != OPEN]
        for at in sorted(mounts, key=lambda at: (above[at] != WALL, (at[0] * 5 + at[1] * 3) % 7)):
            if all(np.hypot(at[0] - c, at[1] - r) >= _LAMP_SPACING for c, r in places):
                places.append(at)
    colours = itertools.cycle(_LAMP_COLOURS)
    return [Lamp((column + 0.5) * SQUARE, row * SQUARE, next(colours)) for column, row in places]


class Survey:
    def __init__(self, floor: Floor) -> None:
        left, top, right, bottom = floor.bounds
        self.left, self.top = left - SQUARE, top - SQUARE
        first_column, first_row = round(self.left / SQUARE), round(self.top / SQUARE)
        shape = round((right - left) / SQUARE) + 2, round((bottom - top) / SQUARE) + 2
        marks = np.full(shape, " ")
        for (column, row), mark in floor.squares.items():
            marks[column - first_column, row - first_row] = mark
        tiles = np.zeros(shape, np.intp)
        for number, laid in enumerate(floor.tiles, 1):
            column, row = laid.column - first_column, laid.row - first_row
            tiles[column : column + TILE_SQUARES, row : row + TILE_SQUARES] = number

        def cells(squares: NDArray[np.bool_]) -> NDArray[np.bool_]:
            return squares.repeat(_SPAN, 0).repeat(_SPAN, 1)

        solid = marks == WALL
        walls = cells(solid)
        x, y = paint.grid((walls.shape[0], walls.shape[1]))
        self._x, self._y = self.left + x / CELLS, self.top + y / CELLS
        self.table = _depth(cells(marks != " "))
        self.wall = _depth(walls)
        self.wall_top = _depth(walls & np.roll(walls, -round(FACE * CELLS), 1))
        self.pitfall = self._depth_in(floor.pitfalls)
        self.sludge = blur(self._depth_in(floor.sludge), 1)
        self.lamps = _lamps(floor)
        self.light = self._light(walls)
        self.light_aloft = 0.58 + 0.42 * np.minimum(blur(self.light, CELLS), 1.25)
        height = walls.astype(np.float32)
        cast = blur(paint.cast_shadows(height * CELLS * 0.95, 2 * CELLS), 1)
        gloom = (1 - 0.7 * cast) * (1 - 0.8 * blur(height, 2)) * ramp(-1.1, 0.7, self.table)
        self.light *= np.maximum(gloom, 0.1)

        across, down = (np.roll(solid, 1, axis) * 1 + np.roll(solid, -1, axis) for axis in (0, 1))
        self.runs_across = (across >= down).astype(np.float32)
        """Like the next three, it has a cell for each square."""
        self.straight = (across * down == 0).astype(np.float32)
        self.west_seam, self.north_seam = (
            (tiles != np.roll(tiles, 1, axis)).astype(np.float32) for axis in (0, 1)
        )

    def at(self, field: Field, x: Field, y: Field) -> Field:
        return sampled(field, (x - self.left) * CELLS, (y - self.top) * CELLS)

    def in_square(self, field: Field, x: Field, y: Field) -> Field:
        for axis, places in enumerate((x - self.left, y - self.top)):
            field = field.take((places // SQUARE).astype(np.intp).ravel(), axis, mode="clip")
        return field

    def _near(self, xs: Sequence[float], ys: Sequence[float], reach: float) -> tuple[slice, slice]:
        across, down = (
            slice(
                max(0, round((min(places) - reach - start) * CELLS)),
                max(0, round((max(places) + reach - start) * CELLS)),
            )
            for places, start in ((xs, self.left), (ys, self.top))
        )
        return across, down

    def _depth_in(self, polygons: Sequence[Polygon]) -> Field:
        depth = np.full_like(self.table, -_FAR)
        for polygon in polygons:
            across, down = self._near([x for x, _ in polygon], [y for _, y in polygon], _FAR)
            inside = polygon_depth(polygon, self._x[across], self._y[:, down], _FAR)
            depth[across, down] = np.maximum(depth[across, down], inside)
        return depth

    def _light(self, walls: NDArray[np.bool_]) -> Field:
        light = rgb(_AMBIENT) * 0.8 + rgb(palette.TOXIC) * 0.5 * ramp(-2.6, 0.4, self.sludge)
        for lamp in self.lamps:
            across, down = self._near([lamp.x], [lamp.y], _LAMP_REACH)
            dx, dy = self._x[across] - lamp.x, self._y[:, down] - lamp.y - 0.25
            hidden = np.zeros((dx.size, dy.size), np.bool_)
            for share in np.linspace(0, 1, 24):
                columns = ((lamp.x + dx * share - self.left) * CELLS).astype(np.intp)
                rows = ((lamp.y + 0.25 + dy * share - self.top) * CELLS).astype(np.intp)
                hidden |= walls[columns, rows]
            pool = 0.85 * paint.spot(dx, dy, 3.7) + paint.spot(dx, dy, 1.3)
            light[:, across, down] += (
                rgb(lamp.colour) * pool * blur(1 - hidden.astype(np.float32), 1)
            )
        lit: Field = light
        return lit


@lru_cache(maxsize=1)
def survey_of(floor: Floor) -> Survey:
    return Survey(floor)

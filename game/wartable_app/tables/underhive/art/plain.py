"""A floor drawn quickly and plainly, for thumbnails, pickers and stand-ins."""

import pygame

from wartable.geometry.plane import Polygon
from wartable.underhive.floor import TILE_SIDE, WALL, Floor
from wartable.underhive.terrain import SQUARE
from wartable_app.art import palette, svg
from wartable_app.art.palette import mix
from wartable_app.art.svg import Point
from wartable_app.tables.underhive.art.fittings import HAZARD, TAR
from wartable_app.tables.underhive.art.survey import FACE

_PLATES = ("#2C3640", "#303A44", "#29333D")
_JOINT = "#1B222A"
_SHADOW = "#161C23"
_TOP, _WELL, _FACE = "#88929A", "#6B757E", "#252B34"
_PIT_STYLES = (
    svg.stroke(TAR, 50),
    svg.stroke(HAZARD, 40, 0.85, (8, 75)),
    svg.fill("#050607") + svg.stroke("#56606A", 6),
)
_SLUDGE_STYLES = (svg.fill("#4C7219") + svg.stroke("#8FBF33", 9),)


class _Sheet:
    def __init__(self, target: pygame.Surface, origin: Point, inch: float) -> None:
        self.target, self.origin, self.inch = target, origin, inch

    def box(self, left: float, top: float, width: float, height: float) -> pygame.Rect:
        x, y = self.origin[0] + left * self.inch, self.origin[1] + top * self.inch
        right, bottom = round(x + width * self.inch), round(y + height * self.inch)
        return pygame.Rect(round(x), round(y), right - round(x), bottom - round(y))

    def fill(self, colour: palette.Colour, *box: float) -> None:
        self.target.fill(colour, self.box(*box).clip(self.target.get_rect()))

    def polygon(self, polygon: Polygon, styles: tuple[str, ...]) -> None:
        xs, ys = zip(*polygon, strict=True)
        area = self.box(min(xs) - 0.5, min(ys) - 0.5, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        corners = [(100 * x, 100 * y) for x, y in polygon]
        shapes = "".join(svg.polygon(corners, style) for style in styles)
        origin = self.origin[0] - area.x, self.origin[1] - area.y
        self.target.blit(svg.render(shapes, area.size, origin, self.inch / 100), area)


def draw_floor(target: pygame.Surface, floor: Floor, origin: Point, inch: float) -> None:
    sheet = _Sheet(target, origin, inch)
    walls = {square for square, mark in floor.squares.items() if mark == WALL}
    for column, row in floor.squares:
        x, y, plate = column * SQUARE, row * SQUARE, _PLATES[(column * column + 5 * row) % 7 % 3]
        sheet.fill(mix(plate, _JOINT, min(1, inch / 16)), x, y, SQUARE, SQUARE)
        target.fill(plate, sheet.box(x, y, SQUARE, SQUARE).inflate(-1, -1))
        if (column - 1, row) in walls:
            sheet.fill(_SHADOW, x, y, 0.5, SQUARE)
        if (column, row - 1) in walls:
            sheet.fill(_SHADOW, x, y, SQUARE, 0.4)
    for laid in floor.tiles:
        tile = sheet.box(laid.column * SQUARE, laid.row * SQUARE, TILE_SIDE, TILE_SIDE)
        pygame.draw.rect(target, palette.INK, tile, 1)
    for pit in floor.pitfalls:
        sheet.polygon(pit, _PIT_STYLES)
    for pool in floor.sludge:
        sheet.polygon(pool, _SLUDGE_STYLES)
    for column, row in walls:
        x, y = column * SQUARE, row * SQUARE
        west, north, east, south = (
            0 if (column + dx, row + dy) in walls else 0.3
            for dx, dy in ((-1, 0), (0, -1), (1, 0), (0, 1))
        )
        depth = SQUARE - FACE if south else SQUARE
        sheet.fill(_FACE, x, y, SQUARE, SQUARE)
        sheet.fill(_TOP, x, y, SQUARE, depth)
        sheet.fill(_WELL, x + west, y + north, SQUARE - west - east, depth - north - south)

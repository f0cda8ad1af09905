"""The battlefield as the new-game screen shows it: a map, or the shape of one still to be made."""

from pygame import SRCALPHA, Rect, Surface

from wartable.underhive.building.tiles import SHAPES
from wartable.underhive.content import Catalogue, Map
from wartable.underhive.floor import Square, floor_of
from wartable.underhive.terrain import TILE_SQUARES
from wartable_app.art import palette, panels
from wartable_app.tables.underhive.art import ground
from wartable_app.widgets import Size, draw_icon

_ROWS = 2


def map_picture(content: Catalogue, map_: Map, size: Size) -> Surface:
    return ground.thumbnail(floor_of(content.tiles, map_.terrain.tiles), map_.terrain, size)


def blank_picture(board: str, count: int, icon: str, size: Size) -> Surface:
    """Tiles face down, each with the icon on its back."""
    spots = SHAPES.get(board) or _block(count)
    columns, rows = zip(*spots, strict=True)
    across, down = (max(each) - min(each) + TILE_SQUARES for each in (columns, rows))
    square = min(size[0] // across, size[1] // down)
    left = (size[0] - across * square) // 2 - min(columns) * square
    top = (size[1] - down * square) // 2 - min(rows) * square
    picture, side = Surface(size, SRCALPHA), TILE_SQUARES * square
    for column, row in spots if square > 0 else ():
        tile = Rect(left + column * square, top + row * square, side, side).inflate(-3, -3)
        panels.draw_box(picture, tile, "#232B35", "#46505C", radius=3)
        draw_icon(picture, icon, round(side * 0.36), palette.LINK, tile.center)
    return picture


def _block(count: int) -> tuple[Square, ...]:
    return tuple((n // _ROWS * TILE_SQUARES, n % _ROWS * TILE_SQUARES) for n in range(count))

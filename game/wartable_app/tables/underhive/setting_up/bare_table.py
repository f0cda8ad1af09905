"""The ruled table on which the tiles are laid."""

from collections.abc import Collection
from itertools import product

from pygame import Rect, Surface

from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.building.tiles import SHAPES
from wartable.underhive.floor import TILE_SIDE, Square, tile_shape
from wartable.underhive.terrain import SQUARE, Laid
from wartable_app.art import overlays, palette
from wartable_app.tables.lens import Lens, bounds_of
from wartable_app.tables.underhive.mode import Mode

_BARE, _BARE_JOINT = "#12161C", "#1C222B"
_LIT, _LIT_JOINT = "#20242A", "#463D28"


def _places(battle: Battle) -> tuple[Square, ...]:
    """Where tiles are sure to lie."""
    return SHAPES.get(battle.scenario.board, ((0, 0),))


def extent(battle: Battle) -> list[Point]:
    """With room for another tile on every side, unless the scenario fixes their places."""
    spots = (*_places(battle), *((each.column, each.row) for each in battle.state.terrain.tiles))
    corners = [corner for spot in spots for corner in tile_shape(Laid("", *spot))]
    box = bounds_of(corners, 0 if battle.scenario.board in SHAPES else TILE_SIDE)
    return [Point(*box[:2]), Point(*box[2:])]


def draw(surface: Surface, lens: Lens, battle: Battle, lit: Collection[Square] = ()) -> None:
    clip, taken = surface.get_clip(), battle.field.floor.squares
    first, last = lens.point(clip.topleft), lens.point(clip.bottomright)
    columns, rows = (range(int(first[n] // SQUARE), int(last[n] // SQUARE) + 1) for n in (0, 1))
    for square in product(columns, rows):
        if square in taken:
            continue
        left, top = map(round, lens.pixel(Point(square[0] * SQUARE, square[1] * SQUARE)))
        far = lens.pixel(Point((square[0] + 1) * SQUARE, (square[1] + 1) * SQUARE))
        box = Rect(left, top, round(far[0]) - left, round(far[1]) - top)
        plate, joint = (_LIT, _LIT_JOINT) if square in lit else (_BARE, _BARE_JOINT)
        surface.fill(joint, box.clip(clip))
        surface.fill(plate, Rect(left + 1, top + 1, box.w - 1, box.h - 1).clip(clip))
    for spot in reversed(_places(battle)):  # The centre comes last, and so on top.
        if spot not in taken:
            colour = palette.GOLD_EDGE if spot in lit else palette.EDGE
            overlays.draw_outline(surface, lens.pixels(tile_shape(Laid("", *spot))), colour, 0)


class WatchingTiles(Mode):
    """While the tiles are still being laid, but no decision is open."""

    def extent(self) -> list[Point]:
        return extent(self.battle)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        draw(surface, lens, self.battle)

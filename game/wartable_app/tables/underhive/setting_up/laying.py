"""Laying a tile: the free faces, the bare table round those that are down, and a ghost."""

from functools import partial
from itertools import product
from math import dist

from pygame import Rect, Surface

from wartable.engine.requests import Decision
from wartable.geometry.plane import Point, Shape
from wartable.underhive.battle import Battle
from wartable.underhive.building.tiles import SHAPES, nearest_spot
from wartable.underhive.floor import Floor, Square, floor_of, tile_shape
from wartable.underhive.options import LayTile
from wartable.underhive.terrain import SQUARE, TILE_SQUARES, Laid
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import ground, overlays
from wartable_app.tables.underhive.setting_up import shelves
from wartable_app.tables.underhive.setting_up.pointing import Pointing, draw_plate
from wartable_app.widgets import Image, Label, Panel, Size, Widget, Words

_SLIDE = 2
"""How many squares a ghost may slide along an edge to find a place where it joins."""
_MAT = ((-12, -6), (-12, 6), (12, -6), (12, 6))
"""The corner tiles of the bare table that shows before any is laid."""
_BARE, _BARE_JOINT = "#12161C", "#191E26"
_FREE, _FREE_JOINT = "#20242A", "#463D28"


def _squares(spots: tuple[Square, ...]) -> set[Square]:
    offsets = list(product(range(TILE_SQUARES), repeat=2))
    return {(column + dc, row + dr) for column, row in spots for dc, dr in offsets}


class LayingTile(Pointing[LayTile]):
    title = "tile"
    answer_type = LayTile
    turns = True

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._spots: tuple[Square, ...] = decision.about["spots"]
        self._fixed = SHAPES.get(battle.scenario.board, ())
        self._free = _squares(self._spots)
        self._face: str = decision.about["faces"][0]
        self._turns = 0
        self._pictures = {
            face: Image(partial(self._picture, face, 0), width=60, height=60)
            for face in decision.about["faces"]
        }
        items = {
            face: shelves.choice(
                picture, self._name(face), partial(self._enlarged, face), f"face {face}"
            )
            for face, picture in self._pictures.items()
        }
        self._strip = shelves.Strip(items, 96, self._pick)
        self._strip.mark(self._face)

    def instruction(self) -> Words:
        face = text.strong(self._name(self._face), palette.GOLD, text.PROMPT)
        return [f"{self.decision.prompt} Click where ", face, " goes."]

    def shelf(self) -> Widget:
        return self.shelf_of("Tiles", self._strip)

    def extent(self) -> list[Point]:
        spots = self._fixed or (self._spots if self.battle.state.terrain.tiles else _MAT)
        return [corner for spot in spots for corner in tile_shape(Laid("", *spot))]

    def answer_at(self, at: Point) -> LayTile:
        nearest = nearest_spot(self._spots, at)
        close = [spot for spot in self._spots if dist(spot, nearest) <= _SLIDE]
        close.sort(key=partial(dist, nearest))
        answers = [LayTile(self._face, *spot, self._turns) for spot in close]
        return next(filter(self.allows, answers), answers[0])

    def rotate(self, steps: int) -> None:
        self._turns = (self._turns + steps) % 4
        self._pictures[self._face].source = partial(self._picture, self._face, self._turns)
        self.hover(self.spot)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        self._draw_bare_table(surface, lens)
        down = [(laid.column, laid.row) for laid in self.battle.state.terrain.tiles]
        for spot in self._fixed or (() if down else self._spots):
            if spot not in down:
                colour = palette.GOLD_EDGE if spot in self._spots else palette.LINE
                overlays.draw_outline(surface, lens.pixels(tile_shape(Laid("", *spot))), colour, 0)
        if not down and self.ghost is None:
            middle = lens.box(tile_shape(Laid("", 0, 0))).center
            draw_plate(surface, lens, "The first tile goes here", middle, scale)

    def draw_ghost(self, surface: Surface, lens: Lens, ghost: LayTile) -> Shape:
        shape = tile_shape(Laid(ghost.tile, ghost.column, ghost.row))
        picture = ground.flat(self._alone(ghost.tile, ghost.turns), lens.inch).copy()
        picture.set_alpha(150 if self.objection else 235)
        surface.blit(picture, lens.pixel(shape[0]))
        colour, fill = (palette.DANGER, 0.22) if self.objection else (palette.GOLD, 0.0)
        overlays.draw_outline(surface, lens.pixels(shape), colour, fill)
        return shape

    def _draw_bare_table(self, surface: Surface, lens: Lens) -> None:
        """Ruled in squares, which are lit where a tile may lie."""
        clip, taken = surface.get_clip(), self.battle.field.floor.squares
        first, last = lens.point(clip.topleft), lens.point(clip.bottomright)
        columns, rows = (range(int(first[n] // SQUARE), int(last[n] // SQUARE) + 1) for n in (0, 1))
        for square in product(columns, rows):
            if square in taken:
                continue
            left, top = map(round, lens.pixel(Point(square[0] * SQUARE, square[1] * SQUARE)))
            far = lens.pixel(Point((square[0] + 1) * SQUARE, (square[1] + 1) * SQUARE))
            box = Rect(left, top, round(far[0]) - left, round(far[1]) - top)
            plate, joint = (_FREE, _FREE_JOINT) if square in self._free else (_BARE, _BARE_JOINT)
            surface.fill(joint, box.clip(clip))
            surface.fill(plate, Rect(left + 1, top + 1, box.w - 1, box.h - 1).clip(clip))

    def _pick(self, face: str) -> None:
        """A second click on a face turns it."""
        if face == self._face:
            self.rotate(1)
        else:
            self.rotate(-self._turns)
            self._face = face
            self._strip.mark(face)
            self.hover(self.spot)
        self.changed()

    def _name(self, face: str) -> str:
        return self.battle.content.tiles[face].name

    def _alone(self, face: str, turns: int) -> Floor:
        return floor_of(self.battle.content.tiles, (Laid(face, 0, 0, turns),))

    def _picture(self, face: str, turns: int, size: Size) -> Surface:
        return ground.flat(self._alone(face, turns), min(size) / TILE_SQUARES / SQUARE)

    def _enlarged(self, face: str) -> Widget:
        picture = Image(self._pictures[face].source, width=204, height=204)
        name = Label(self._name(face), text.STRONG, may_shorten=True, max_width=204)
        return Panel(name, picture, look=panels.FLOATING, padding=10, gap=6)

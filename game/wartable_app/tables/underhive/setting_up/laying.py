"""Laying a tile: the free faces, the bare table round those that are down, and a ghost."""

from functools import partial
from itertools import product
from math import dist

from pygame import Surface

from wartable.engine.requests import Decision
from wartable.geometry.plane import Point, Shape
from wartable.underhive.battle import Battle
from wartable.underhive.building.tiles import nearest_spot
from wartable.underhive.floor import Floor, Square, floor_of, tile_shape
from wartable.underhive.options import LayTile
from wartable.underhive.terrain import SQUARE, TILE_SQUARES, Laid
from wartable_app.art import overlays, palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import ground
from wartable_app.tables.underhive.setting_up import bare_table, shelves
from wartable_app.tables.underhive.setting_up.pointing import Pointing, draw_plate
from wartable_app.widgets import Image, Label, Panel, Size, Widget, Words

_SLIDE = 2
"""How many squares a ghost may slide along an edge to find a place where it joins."""
_FLUSH_PULL = 1.2
"""How many inches nearer a place counts for lying corner to corner with a tile."""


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
        down = [(laid.column, laid.row) for laid in battle.state.terrain.tiles]
        self._flush = {
            spot for spot in self._spots if any(dist(spot, each) == TILE_SQUARES for each in down)
        }
        self._free = _squares(self._spots)
        self._face: str = decision.about["faces"][0]
        self._turns = 0
        self._pictures = {
            face: Image(partial(self._picture, face, 0), width=56, height=56)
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
        return bare_table.extent(self.battle)

    def answer_at(self, at: Point) -> LayTile:
        def apart(spot: Square) -> float:
            middle = [(each + TILE_SQUARES / 2) * SQUARE for each in spot]
            return dist(middle, at) - _FLUSH_PULL * (spot in self._flush)

        nearest = min([nearest_spot(self._spots, at), *self._flush], key=apart)
        close = [spot for spot in self._spots if dist(spot, nearest) <= _SLIDE]
        close.sort(key=partial(dist, nearest))
        answers = [LayTile(self._face, *spot, self._turns) for spot in close]
        return next(filter(self.allows, answers), answers[0])

    def rotate(self, steps: int) -> None:
        self._turns = (self._turns + steps) % 4
        self._pictures[self._face].source = partial(self._picture, self._face, self._turns)
        self.hover(self.spot)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        bare_table.draw(surface, lens, self.battle, self._free)
        if not self.battle.state.terrain.tiles and self.ghost is None:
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

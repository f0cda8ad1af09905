"""A layout with its zones and terrain."""

from functools import partial

import pygame

from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable.geometry.plane import Polygon
from wartable_app.art import palette
from wartable_app.art.expanse import VOID, Expanse
from wartable_app.art.paint import Size
from wartable_app.art.svg import Point

RIM = 0.8
_EARTH, _AREA, _DENSE, _LIGHT = "#34363B", "#24262B", "#A9A79F", "#8A7A52"


def draw_plain(
    layout: Layout, attacker: int, target: pygame.Surface, origin: Point, inch: float
) -> None:
    def pixels(polygon: Polygon) -> list[Point]:
        return [(origin[0] + x * inch, origin[1] + y * inch) for x, y in polygon]

    table = pygame.Rect(origin, (WIDTH * inch + 1, HEIGHT * inch + 1))
    target.fill(_EARTH, table.clip(target.get_rect()))
    for zone, team in zip(layout.zones, (attacker, 1 - attacker), strict=True):
        pygame.draw.polygon(target, palette.mix(_EARTH, palette.side(team), 0.16), pixels(zone))
    for area in layout.areas:
        for outline in area.outlines:
            pygame.draw.polygon(target, _AREA, pixels(outline))
        for feature in area.features:
            for wall in feature.walls:
                pygame.draw.polygon(target, _DENSE if feature.dense else _LIGHT, pixels(wall))


class Ground(Expanse):
    def __init__(self, layout: Layout, attacker: int) -> None:
        sketch = partial(draw_plain, layout, attacker)

        def bake(size: Size, origin: Point, inch: float) -> pygame.Surface:
            picture = pygame.Surface(size, 0, 32)
            picture.fill(VOID)
            sketch(picture, origin, inch)
            return picture

        key = repr(("doubles plan", layout, attacker))
        super().__init__(key, (0, 0, WIDTH, HEIGHT), RIM, sketch, bake)

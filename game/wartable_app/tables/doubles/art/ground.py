"""A layout with its zones and terrain."""

from functools import partial

import pygame

from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable.geometry.plane import Polygon
from wartable_app.art import palette
from wartable_app.art.expanse import Expanse
from wartable_app.art.svg import Point
from wartable_app.tables.doubles.art import city
from wartable_app.tables.massed import framing
from wartable_app.tables.massed.framing import RIM

__all__ = ["RIM", "Ground", "draw_plain"]

_FRAME = "#262A31"


def draw_plain(
    layout: Layout, attacker: int, target: pygame.Surface, origin: Point, inch: float
) -> None:
    def pixels(polygon: Polygon) -> list[Point]:
        return [(origin[0] + x * inch, origin[1] + y * inch) for x, y in polygon]

    table = pygame.Rect(origin, (WIDTH * inch + 1, HEIGHT * inch + 1))
    target.fill(city.STREET, table.clip(target.get_rect()))
    for zone, team in zip(layout.zones, (attacker, 1 - attacker), strict=True):
        pygame.draw.polygon(
            target, palette.mix(city.STREET, palette.side(team), 0.16), pixels(zone)
        )
    for area in layout.areas:
        for outline in area.outlines:
            pygame.draw.polygon(target, city.FLOOR, pixels(outline))
        for feature in area.features:
            for wall in feature.walls:
                pygame.draw.polygon(target, city.wall_colour(feature), pixels(wall))


class Ground(Expanse):
    def __init__(self, layout: Layout, attacker: int) -> None:
        sketch = partial(draw_plain, layout, attacker)
        scenery = partial(city.scenery, layout, attacker)
        bake = partial(framing.bake, scenery, (WIDTH, HEIGHT), _FRAME)
        key = repr(("doubles city", layout, attacker))
        super().__init__(key, (0, 0, WIDTH, HEIGHT), RIM, sketch, bake)

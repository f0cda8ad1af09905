"""The floor of a battlefield: baked for the table, or drawn plainly for small pictures."""

from functools import partial

import pygame

from wartable.underhive.floor import Floor
from wartable.underhive.terrain import Terrain
from wartable_app.art.cache import picture_cache
from wartable_app.art.expanse import Expanse
from wartable_app.art.paint import Size
from wartable_app.tables.underhive.art import deck, pieces, plain
from wartable_app.tables.underhive.art.survey import RIM

__all__ = ["RIM", "Ground", "flat", "thumbnail"]


class Ground(Expanse):
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        super().__init__(
            repr(("underhive", floor.squares, floor.pitfalls, floor.sludge)),
            floor.bounds,
            RIM,
            lambda target, origin, inch: plain.draw_floor(target, floor, origin, inch),
            partial(deck.bake, floor),
        )


@picture_cache(megabytes=6)
def flat(floor: Floor, inch: float) -> pygame.Surface:
    """Covers exactly the floor's bounds, and is clear where there is no tile."""
    left, top, right, bottom = floor.bounds
    size = max(1, round((right - left) * inch)), max(1, round((bottom - top) * inch))
    picture = pygame.Surface(size, pygame.SRCALPHA)
    plain.draw_floor(picture, floor, (-left * inch, -top * inch), inch)
    return picture


@picture_cache(megabytes=3)
def thumbnail(floor: Floor, terrain: Terrain, size: Size) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    if floor.tiles:
        left, top, right, bottom = floor.bounds
        inch = max(0.1, min(size[0] / (right - left), size[1] / (bottom - top)))
        origin = (size[0] - (left + right) * inch) / 2, (size[1] - (top + bottom) * inch) / 2
        plain.draw_floor(picture, floor, origin, inch)
        pieces.draw_terrain(picture, terrain, origin, inch)
    return picture

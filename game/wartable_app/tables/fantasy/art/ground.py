"""A battlefield with its obstacles: baked for the table and the form, or drawn plainly at once."""

from functools import partial

import pygame

from wartable.fantasy.content import Battlefield
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable_app.art import palette
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.expanse import Expanse
from wartable_app.art.paint import Size
from wartable_app.art.svg import Point
from wartable_app.tables.fantasy.art import country
from wartable_app.tables.fantasy.art.lands import land_of
from wartable_app.tables.massed.framing import RIM

__all__ = ["RIM", "Ground", "covering", "draw_plain", "picture"]

_MOST_PIXELS = 400_000


def _key(field: Battlefield) -> str:
    return repr(("fantasy", field.id, field.ground, field.obstacles, field.markers))


def draw_plain(field: Battlefield, target: pygame.Surface, origin: Point, inch: float) -> None:
    land = land_of(field.ground)
    table = pygame.Rect(origin, (WIDTH * inch + 1, HEIGHT * inch + 1))
    target.fill(palette.mix(land.turf, palette.INK, 0.15), table.clip(target.get_rect()))
    for each in field.obstacles:
        corners = [(origin[0] + x * inch, origin[1] + y * inch) for x, y in each.outline]
        shadow = [(x + 0.6 * inch, y + 0.8 * inch) for x, y in corners]
        colour = {"wood": land.leaf, "house": "#8A4F3A"}.get(each.kind, land.stone)
        pygame.draw.polygon(target, palette.mix(land.turf, palette.INK, 0.6), shadow)
        pygame.draw.polygon(target, palette.mix(colour, palette.INK, 0.25), corners)
        pygame.draw.aalines(target, country.BORDER, True, corners)


class Ground(Expanse):
    def __init__(self, battlefield: Battlefield) -> None:
        self.battlefield = battlefield
        sketch, bake = partial(draw_plain, battlefield), partial(country.bake, battlefield)
        super().__init__(_key(battlefield), (0, 0, WIDTH, HEIGHT), RIM, sketch, bake)


def covering(size: Size) -> tuple[Point, float]:
    """The origin and the inch at which the table covers a picture."""
    inch = max(size[0] / WIDTH, size[1] / HEIGHT)
    return ((size[0] - WIDTH * inch) / 2, (size[1] - HEIGHT * inch) / 2), inch


def picture(field: Battlefield, size: Size) -> Baked:
    """The table without its rim, as `covering` places it."""

    def stand_in() -> pygame.Surface:
        plain = pygame.Surface(size, 0, 32)
        draw_plain(field, plain, *covering(size))
        return plain

    def bake(at: Size) -> pygame.Surface:
        twice = 2 * at[0], 2 * at[1]
        return pygame.transform.smoothscale(country.bake(field, twice, *covering(twice)), at)

    return Baked(Recipe(None, size, _MOST_PIXELS, stand_in, bake))

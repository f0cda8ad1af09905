"""The menu's table of raked sand, with a hex grid pressed in under a lamp at the upper right.

`backdrop(size)` gives a `bakery.Baked`. `draw_skirmish(target)` stands four tokens on its grid;
they keep to the right 36% and the top 28% of a 16:9 window.
"""

import math

import numpy as np
import pygame

from wartable_app.art import paint, palette, svg, tokens
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.hexagon import Hexagon
from wartable_app.art.paint import Field, Size, ramp, rgb

# Measured on a 1600x900 window, from its upper right corner.
_HEX = Hexagon(46, flat_top=True)
_COLUMN, _ROW = 1.5 * _HEX.radius, 2 * _HEX.apothem
_FIGHTERS = (
    ("senaela", 0, 7, 0.5),
    ("ailenn", 0, 6, 2),
    ("slakeslash", 1, 3, 0.5),
    ("hadzu", 1, 2, 2),
)
_DROP = 36


def _scale(size: Size) -> float:
    return max(0.01, min(size[0] / 1600, size[1] / 900))


def _measured(size: Size, area: pygame.Rect) -> tuple[Field, Field]:
    x, y = paint.grid(area.size)
    return (x + area.left - size[0]) / _scale(size), y / _scale(size)


def _lit_sand(x: Field, y: Field) -> Field:
    lamp = 0.68 * paint.spot((x + 380) / 1.7, y - 110, 270) + 0.07 * paint.spot(x + 700, y, 800)
    light = rgb("#5870A0") * 0.19 + rgb("#FFD9A0") * lamp
    return rgb("#C9A06A") * light * (1 - 0.5 * ramp(300, 850, y))


def _grooves(x: Field, y: Field) -> Field:
    """A hex grid is two rectangular grids of centres, one in the gaps of the other."""
    even, odd = (
        _HEX.depth(
            (x + (1 + half) * _COLUMN) % (2 * _COLUMN) - _COLUMN,
            (y - _DROP + (1 + half) * _ROW / 2) % _ROW - _ROW / 2,
        )
        for half in (0, 1)
    )
    fade = np.minimum(1.4 * paint.spot(x + 230, y - 150, 330), 1)
    grooves: Field = ramp(3.2, 0, np.maximum(even, odd)) * fade
    return grooves


def _bake(size: Size) -> pygame.Surface:
    scale = _scale(size)
    grit = paint.noise((256, 256), 3, 5, 0.6)

    def strip(area: pygame.Rect) -> Field:
        x, y = _measured(size, area)
        swell = np.sin(x / 190 + 1.4 * np.sin(y / 150 + 1)) + np.sin(y / 120 - x / 310 + 2)
        drift = np.sin(x / 71 + 2 * np.sin(y / 83)) * np.sin(y / 57 + 1.7 * np.sin(x / 127))
        ripples = np.sin((0.4 * x + y) / 4.3 + 7 * swell + 1.8 * drift)
        grooves = _grooves(x, y)
        height = 15 * swell + 1.8 * drift + ripples * (0.5 + 0.38 * drift) - 2.2 * grooves
        lit = paint.relief(height * scale + 0.09 * paint.tiled(grit, area))
        sand: Field = _lit_sand(x, y) * ((0.15 + 0.85 * lit) * (1 - 0.25 * grooves))
        return sand

    return paint.in_strips(size, 2, strip)


def _stand_in(size: Size) -> pygame.Surface:
    small = (size[0] // 12 + 2, size[1] // 12 + 2)
    sand = _lit_sand(*_measured(small, pygame.Rect((0, 0), small)))
    return pygame.transform.smoothscale(paint.to_surface(sand * 0.95), size)


def backdrop(size: Size) -> Baked:
    return Baked(Recipe("sand", size, 2560 * 1440, lambda: _stand_in(size), _bake))


def draw_skirmish(target: pygame.Surface) -> None:
    scale = _scale(target.size)
    places = [
        (target.width - column * _COLUMN * scale, (row * _ROW + _DROP) * scale)
        for _, _, column, row in _FIGHTERS
    ]
    attacker, defender = (pygame.Vector2(place) for place in places[1:3])
    dot = svg.sprite(svg.circle(2.2, svg.fill("#FFF3D8") + svg.stroke("#1A1004", 2, 0.3)), 4, scale)
    dots = math.ceil(attacker.distance_to(defender) / (12 * scale))
    for index in range(dots):
        place = attacker.lerp(defender, index / dots)
        paint.stamp(target, dot, (place.x, place.y))
    marked = svg.fill(palette.GOLD, 0.2) + svg.stroke("#FFE2A0", 2.5)
    paint.stamp(target, svg.sprite(svg.polygon(_HEX.corners(43), marked), 46, scale), places[2])
    for (glyph, seat, _, _), centre in zip(_FIGHTERS, places, strict=True):
        paint.stamp(target, tokens.token(glyph, seat, max(2, round(30 * scale))), centre)

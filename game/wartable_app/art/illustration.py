"""Pictures for cards and banners: coloured smoke, rays of light and an embossed glyph.

`illustration(glyph, hue, size, greyed, centre, corner)` is cached. A wide picture has its glyph on
the left, leaving dark room for a title; a squarer one has it in the middle. `centre` moves it, as
a share of the width. With `glyph=None` there is only the light, as behind a token on a fighter's
banner. `corner` rounds the two upper corners. `HUES` are colours that suit it.
"""

import zlib

import numpy as np
import pygame

from wartable_app.art import glyphs, paint, palette
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import Field, Size, blend, blur, rgb
from wartable_app.art.palette import Colour

HUES = {
    "gold": "#D9A93C",
    "teal": "#35C4AC",
    "ember": "#E8683A",
    "violet": "#8D74F0",
    "sky": "#4FA8F0",
    "rose": "#E0559A",
}


@picture_cache(megabytes=4)
def _emblem(glyph: str, hue: Colour, side: int) -> pygame.Surface:
    """The glyph in relief, in the middle of a margin that holds its shadow."""
    height = side + 2 * (side // 5)
    shape, unit = paint.centred(glyphs.mask(glyph, side), (height, height)), height / 58
    shadow = paint.shifted(blur(shape, 2 * unit), unit, 2.5 * unit)
    face = blend(rgb("#FFF8E6"), rgb(hue), paint.grid((1, height))[1] / height * 0.5)
    lit = paint.relief(blur(shape, unit * 0.6) * unit * 1.2)
    emblem = paint.tinted(0.8 * shadow, palette.BLACK)
    emblem.blit(paint.to_surface(face * (0.5 + 0.55 * lit), shape))
    return emblem


def _upper_corners(size: Size, corner: int) -> Field:
    x, y = paint.grid(size)
    across = np.maximum(np.abs(x - size[0] / 2) - size[0] / 2 + corner, 0)
    inside: Field = corner + 0.5 - np.hypot(across, np.maximum(corner - y, 0))
    return inside


@picture_cache(megabytes=12)
def illustration(
    glyph: str | None,
    hue: Colour,
    size: Size,
    greyed: bool = False,
    centre: float | None = None,
    corner: int = 0,
) -> pygame.Surface:
    size = width, height = max(2, size[0]), max(2, size[1])
    side = round(min(size) * 0.72)
    if centre is None:
        centre = 0.56 * height / width if width > 1.9 * height else 0.5
    left = min(max(0, round(centre * width - side / 2)), width - side)
    picture = _light(hue, size, side, left, corner).copy()
    if glyph is not None:
        paint.stamp(picture, _emblem(glyph, hue, side), (left + side / 2, height / 2))
    return paint.dulled(picture, grey=1, light=0.6) if greyed else picture


@picture_cache(megabytes=6)
def _light(hue: Colour, size: Size, side: int, left: int, corner: int) -> pygame.Surface:
    """Shared by every card of a hue, so that a new card costs only its emblem."""
    width, height = size
    seed = zlib.crc32(ascii(hue).encode())
    x, y = paint.grid(size)
    x, y = x - left - side / 2, y - height / 2
    bearing = np.arctan2(y, x) + seed % 7
    rays = np.sin(13 * bearing) * np.sin(4 * bearing + 1)
    coarse = (max(4, 48 * width // max(size)), max(4, 48 * height // max(size)))
    smoke = paint.stretched(paint.noise(coarse, 24, seed, 1.7), size)
    light = 0.5 * paint.spot(x, y, side * 0.8) + 0.2 * paint.spot(x, y, max(size) * 0.6)
    picture = rgb(hue) * (0.09 + light * (1 + 0.28 * rays + 0.1 * smoke) + 0.022 * smoke)
    return paint.to_surface(picture, _upper_corners(size, corner) if corner else None)

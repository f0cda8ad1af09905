"""The dark wooden top that a battlefield lies on, where it does not fill the view."""

import numpy as np
import pygame
from pygame import Rect, Surface

from wartable_app.art import paint
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import rgb
from wartable_app.art.surveying import off
from wartable_app.tables.massed.plot import Plot, chance

_WOOD = "#30241B"
_PLANK, _PLANKS = 84, 4
"""A plank's width in design units, and how many there are before they repeat."""
_LENGTH = 160
_SHADOW = 26


@picture_cache(megabytes=4)
def _planks(scale: float, length: int) -> Surface:
    """The grain runs down, so a short piece is made and stretched."""
    width = round(_PLANK * scale)
    x, y = paint.grid((width * _PLANKS, _LENGTH))
    plank = np.floor(x / width)
    plot = Plot(x / width, y / _LENGTH, width)
    tone = 0.85 + 0.3 * chance(plank, plank) + 0.1 * plot.noise(1, 70, 14)
    seam = 1 - 0.6 * plot.inside(0.012 - off(plot.x, 1))
    light = 1 - 2 * (y / _LENGTH - 0.45) ** 2
    short = paint.to_surface(rgb(_WOOD) * tone * seam * light)
    return pygame.transform.smoothscale(short, (short.width, length))


def draw_around(surface: Surface, table: Rect, scale: float) -> None:
    whole = surface.get_rect()
    if not (inside := table.inflate(-2, -2).clip(whole)) or inside == whole:
        return
    bands = (
        Rect(0, 0, inside.left, whole.height),
        Rect(inside.right, 0, whole.right - inside.right, whole.height),
        Rect(inside.left, 0, inside.width, inside.top),
        Rect(inside.left, inside.bottom, inside.width, whole.bottom - inside.bottom),
    )
    planks, depth = _planks(scale, whole.height), round(_SHADOW * scale)
    for band in filter(None, bands):
        surface.set_clip(band)
        surface.blits([(planks, (x, 0)) for x in range(0, whole.width, planks.width)])
        for away in range(depth, 0, -2):
            shade = inside.inflate(2 * away, 2 * away).clip(band)
            surface.fill((243, 243, 243), shade, pygame.BLEND_RGB_MULT)
    surface.set_clip(None)

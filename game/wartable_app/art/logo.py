"""`logo(size)` is the name in gold, with letters of that type size; 84 suits a 1600x900 window.

It has a clear margin of `size // 8` all round for its shadow.
`window_icon(size)` is the app's icon.
"""

import numpy as np
import pygame

from wartable_app.art import glyphs, paint, palette, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import Field, blend, blur, rgb


def _gilded(shape: Field, size: int) -> pygame.Surface:
    margin = size // 8
    height = shape.shape[1]
    shape = np.pad(shape, margin)
    down = (paint.grid((1, shape.shape[1]))[1] - margin) / height
    gold = blend(rgb("#FFF4D6"), rgb("#D89E3E"), paint.ramp(0, 1, down))
    gold = gold * (0.55 + 0.47 * paint.relief(blur(shape, size / 84) * size / 42))
    shadow = paint.shifted(blur(shape, size / 28), size / 42, size / 18)
    return paint.overlaid(paint.tinted(shadow * 1.2, palette.BLACK), paint.to_surface(gold, shape))


@picture_cache(megabytes=3)
def logo(size: int) -> pygame.Surface:
    name = text.render("WARTABLE", text.Style(size, palette.WHITE, "display", tracking=0.06))
    return _gilded(paint.mask_of(name.subsurface(name.get_bounding_rect())), size)


def window_icon(size: int = 128) -> pygame.Surface:
    plate = svg.fill(palette.GOLD_PANEL) + svg.stroke(palette.GOLD, 7)
    shapes = svg.polygon(svg.regular(6, 46, 30), plate)
    icon = svg.render(shapes, (size, size), (size / 2, size / 2), size / 100)
    return paint.overlaid(icon, _gilded(glyphs.mask("fury", round(size * 0.54)), size // 2))

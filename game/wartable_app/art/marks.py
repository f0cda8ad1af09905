"""Small cached marks. Each is centred in its surface: place it with `paint.stamp`.

- `side_mark(seat, radius)`: a ring, burst, triangle, square, cross or crescent, by seat.
- `wound_pips(left, total, height)`: a dot for each wound left and a cross for each lost.
- `badge(glyph, size)`: a status tile, such as "move", "charge", "guard", or "star" in gold.
- `count_badge(label, size)`: a number on a disc.
- `activation_pip(seat, radius, spent)`: a small hex, hollow once spent.
- `glow(radius, colour, strength)`: a pool of light.
"""

import numpy as np
import pygame

from wartable_app.art import glyphs, paint, palette, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import overlaid, stamp
from wartable_app.art.palette import Colour

MOST_PIPS = 8
"""More wounds than this are shown as figures."""
_PARTNERS = {palette.livery(0, 1): 3, palette.livery(1, 1): 2}
"""The shapes of the second player of each of two teams."""


def figures(label: str, size: float, colour: Colour) -> pygame.Surface:
    """Bold lettering of any size, trimmed to its ink so that it centres exactly."""
    drawn_at = max(text.MIN_SIZE, round(size))
    drawn = text.render(label, text.Style(drawn_at, colour, "bold"))
    drawn = drawn.subsurface(drawn.get_bounding_rect(24))
    if size < text.MIN_SIZE:
        return pygame.transform.smoothscale_by(drawn, size / drawn_at)
    return drawn


@picture_cache(megabytes=1)
def side_mark(seat: int, radius: int) -> pygame.Surface:
    colour = palette.side(seat)
    solid = svg.fill(colour)
    shapes = (
        svg.circle(8, svg.stroke(colour, 4)),
        svg.polygon(svg.star(8, (12, 7.4)), solid),
        svg.polygon(svg.regular(3, 12, -90, (0, 2)), solid),
        svg.box(17, 17, 1.5, solid),
        svg.path("M-4-11H4V-4H11V4H4V11H-4V4H-11V-4H-4Z", solid),
        svg.path("M2-10.5A10.5 10.5 0 1 0 10 4A8.4 8.4 0 0 1 2-10.5Z", solid),
    )
    return svg.sprite(shapes[_PARTNERS.get(seat, seat) % len(shapes)], 12, radius / 10)


def _pip_backing(width: float) -> str:
    return svg.box(width - 1, 15, 7.5, svg.fill(palette.INK) + svg.stroke("#565A66", 1))


@picture_cache(megabytes=2)
def wound_pips(left: int, total: int, height: int, backed: bool = True) -> pygame.Surface:
    """`height` is that of the dark backing; 16 suits a token of radius 28."""
    scale = height / 16
    width = 10 * total + 8 if total <= MOST_PIPS else 48
    shapes = _pip_backing(width) if backed else ""
    if total <= MOST_PIPS:
        dot = svg.circle(3.7, svg.fill(palette.TEXT))
        cross = svg.path("M-2.6-2.6L2.6 2.6M2.6-2.6L-2.6 2.6", svg.stroke(palette.DANGER_TEXT, 1.9))
        for index in range(total):
            shapes += svg.placed(dot if index < left else cross, (10 * index - 5 * (total - 1), 0))
    size = (round(width * scale), height)
    middle = (size[0] / 2, size[1] / 2)
    pips = svg.render(shapes, size, middle, scale)
    if total > MOST_PIPS:
        stamp(pips, figures(f"{max(0, left)}/{total}", 14 * scale, palette.TEXT), middle)
    return pips


@picture_cache(megabytes=1)
def badge(glyph: str, size: int, colour: Colour = palette.TEXT) -> pygame.Surface:
    tile = svg.box(22, 22, 5.5, svg.fill(colour) + svg.stroke(palette.INK, 2))
    picture = svg.render(tile, (size, size), (size / 2, size / 2), size / 24)
    return overlaid(picture, glyphs.icon(glyph, size - 2 * round(size * 0.19), palette.INK))


@picture_cache(megabytes=1)
def count_badge(label: str, size: int, colour: Colour = palette.TEXT) -> pygame.Surface:
    disc = svg.circle(11, svg.fill(colour) + svg.stroke(palette.INK, 2))
    return overlaid(svg.sprite(disc, 12, size / 24), figures(label, size * 0.62, palette.INK))


@picture_cache(megabytes=1)
def activation_pip(seat: int, radius: int, spent: bool = False) -> pygame.Surface:
    colour = palette.side(seat)
    style = svg.stroke("#6A6E7A", 1.6) if spent else svg.fill(colour) + svg.stroke(colour, 1.6)
    return svg.sprite(svg.polygon(svg.regular(6, 9.2), style), 10, radius / 10)


@picture_cache(megabytes=3)
def glow(radius: int, colour: Colour, strength: float = 0.7) -> pygame.Surface:
    """A pool of light that is gone at `radius`."""
    x, y = (axis - radius for axis in paint.grid((2 * radius, 2 * radius)))
    return paint.tinted(paint.ramp(radius, 0, np.hypot(x, y)) ** 1.5 * strength, colour)

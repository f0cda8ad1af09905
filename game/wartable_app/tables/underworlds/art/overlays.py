"""What the table lays over the ground, all from small cached sprites.

Sprites, to place with `paint.stamp`: `hex_fill` (with an optional dot), `hex_outline`,
`target_hex`, `reticle`, `cursor` and `selection_ring`. Drawn straight onto a target:
`draw_region_outline` round a set of hexes, `draw_path` with numbered steps, and
`draw_attack_arrow`. Positions are hex centres in pixels.
"""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from wartable_app.art import paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.hexagon import Hexagon
from wartable_app.art.palette import Colour
from wartable_app.art.svg import Point
from wartable_app.tables.underworlds.art import tallies, terrain

_PATH = "#EAF6FF"
_PATH_SHADOW = "#05121E"


@picture_cache(megabytes=3)
def hex_fill(
    hexagon: Hexagon, colour: Colour = palette.REACH_FILL, opacity: float = 0.16, dot: bool = False
) -> pygame.Surface:
    style = svg.fill(colour, opacity) + svg.stroke(colour, 1, min(1, opacity + 0.22))
    shapes = svg.polygon(hexagon.corners(39), style)
    if dot:
        shapes += svg.circle(3.5, svg.fill(palette.mix(colour, palette.WHITE, 0.65), 0.8))
    return svg.sprite(shapes, 41, hexagon.scale)


@picture_cache(megabytes=3)
def hex_outline(
    hexagon: Hexagon, colour: Colour = palette.REACH_OUTLINE, width: float = 2.5
) -> pygame.Surface:
    outline = svg.polygon(hexagon.corners(41), svg.stroke(colour, width))
    return svg.sprite(outline, 42 + width, hexagon.scale)


@picture_cache(megabytes=1)
def target_hex(hexagon: Hexagon, colour: Colour = palette.GOLD) -> pygame.Surface:
    return paint.overlaid(hex_outline(hexagon, colour, 3.5), hex_fill(hexagon, colour, 0.25))


@picture_cache(megabytes=1)
def reticle(hexagon: Hexagon) -> pygame.Surface:
    """For a fighter that can be picked. Drawn over its token, it stands out from a gold halo."""
    corners = hexagon.corners(41)
    shapes = svg.polygon(corners, svg.stroke(palette.INK, 9, 0.85))
    shapes += svg.polygon(corners, svg.stroke(palette.GOLD, 4))
    for x, y in corners:
        bearing = math.degrees(math.atan2(y, x))
        barb = [svg.polar(45, bearing - 9), svg.polar(31, bearing), svg.polar(45, bearing + 9)]
        shapes += svg.polygon(barb, svg.fill(palette.WHITE) + svg.stroke(palette.INK, 1.5))
    return svg.sprite(shapes, 48, hexagon.scale)


@picture_cache(megabytes=1)
def cursor(hexagon: Hexagon, opacity: float) -> pygame.Surface:
    """The keyboard's: a heavy white bracket round each corner, and an arrowhead above."""
    corners = hexagon.corners(47)
    shapes = ""
    for colour, width in ((palette.INK, 11), (palette.WHITE, 6)):
        for index, (x, y) in enumerate(corners):
            ends = (corners[index - 1], corners[(index + 1) % len(corners)])
            before, after = ((x + (a - x) * 0.3, y + (b - y) * 0.3) for a, b in ends)
            shapes += svg.line([before, (x, y), after], svg.stroke(colour, width, opacity))
    head = [(0, -46), (-17, -72), (17, -72)]
    shapes += svg.polygon(
        head, svg.fill(palette.WHITE, opacity) + svg.stroke(palette.INK, 3, opacity)
    )
    return svg.sprite(shapes, 76, hexagon.scale)


@picture_cache(megabytes=1)
def selection_ring(token_radius: int, colour: Colour = palette.WHITE) -> pygame.Surface:
    rings = svg.circle(35.5, svg.stroke(palette.INK, 5.5, 0.4))
    return svg.sprite(rings + svg.circle(35.5, svg.stroke(colour, 3)), 39, token_radius / 28)


@picture_cache(megabytes=1)
def _side(hexagon: Hexagon, bearing: int, colour: Colour) -> pygame.Surface:
    return terrain.side_line(hexagon, bearing, svg.stroke(colour, 2.6))


@lru_cache(maxsize=16)
def _rim(hexagon: Hexagon, centres: tuple[Point, ...]) -> list[tuple[int, Point]]:
    return [
        (bearing % 180, svg.polar(hexagon.apothem, bearing, centres[index]))
        for index, bearing, beyond in hexagon.sides(centres)
        if beyond is None
    ]


def draw_region_outline(
    target: pygame.Surface,
    hexagon: Hexagon,
    centres: Sequence[Point],
    colour: Colour = palette.REACH_OUTLINE,
) -> None:
    for bearing, middle in _rim(hexagon, tuple(centres)):
        paint.stamp(target, _side(hexagon, bearing, colour), middle)


def _offset(start: Point, end: Point) -> tuple[int, int]:
    return round(end[0] - start[0]), round(end[1] - start[1])


def _midway(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def _along(shapes: str, offset: tuple[int, int], scale: float) -> pygame.Surface:
    """Shapes that run east through the origin, turned to lie along the offset."""
    margin = 2 * math.ceil(15 * scale)
    size = (abs(offset[0]) + margin, abs(offset[1]) + margin)
    turned = svg.placed(shapes, angle=math.degrees(math.atan2(offset[1], offset[0])))
    return svg.render(turned, size, (size[0] / 2, size[1] / 2), scale)


@picture_cache(megabytes=2)
def _stride(offset: tuple[int, int], scale: float, colour: Colour, width: float) -> pygame.Surface:
    half = math.hypot(*offset) / scale / 2
    return _along(svg.line([(-half, 0), (half, 0)], svg.stroke(colour, width)), offset, scale)


def draw_path(
    target: pygame.Surface, hexagon: Hexagon, centres: Sequence[Point], colour: Colour = _PATH
) -> None:
    """From the first centre to the last. Those between are numbered; the last is for a ghost."""
    for ink, width in ((palette.faded(_PATH_SHADOW, 0.75), 10), (colour, 4.5)):
        for start, end in itertools.pairwise(centres):
            stride = _stride(_offset(start, end), hexagon.scale, ink, width)
            paint.stamp(target, stride, _midway(start, end))
    size = max(16, round(26 * hexagon.scale))
    for number, centre in enumerate(centres[1:-1], 1):
        paint.stamp(target, tallies.disc(str(number), size, colour), centre)


@picture_cache(megabytes=6)
def _arrow(offset: tuple[int, int], scale: float, colour: Colour) -> pygame.Surface:
    tip = max(16, math.hypot(*offset) / scale / 2 - 24)
    upper = [(-tip, -3), (tip - 14, -5), (tip - 17, -13)]
    outline = [*upper, (tip, 0), *((x, -y) for x, y in reversed(upper))]
    return _along(
        svg.polygon(outline, svg.fill(colour) + svg.stroke(palette.INK, 2)), offset, scale
    )


def draw_attack_arrow(
    target: pygame.Surface,
    hexagon: Hexagon,
    attacker: Point,
    defender: Point,
    colour: Colour = palette.GOLD,
) -> None:
    """From the rim of one token to the rim of the other: draw it after them."""
    arrow = _arrow(_offset(attacker, defender), hexagon.scale, colour)
    paint.stamp(target, arrow, _midway(attacker, defender))

"""Objective markers, centred in their surfaces."""

import pygame

from wartable_app.art import marks, paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour

_BEVELS = ("#A97F2E", "#C99A3E", "#FFE9B0", "#F2C261")
_LEAST_RADIUS = 11
"""Of an objective marker, so that its number can be read."""


def backed_mark(livery: int, radius: float) -> pygame.Surface:
    backing = svg.sprite(svg.circle(10, svg.fill(palette.INK)), 10, (radius * 1.25 + 1) / 10)
    return paint.overlaid(backing, marks.side_mark(livery, max(3, round(radius))))


@picture_cache(megabytes=3)
def objective(number: int, holder: int | None, radius: float) -> pygame.Surface:
    """A gold diamond. A held one has its holder's colour on its face and mark at its shoulder."""
    radius = max(radius, _LEAST_RADIUS)
    corners = svg.regular(4, 29)
    shapes = svg.polygon(svg.regular(4, 31, centre=(1, 3)), svg.fill(palette.BLACK, 0.45))
    shapes += svg.polygon(corners, svg.fill(palette.GOLD) + svg.stroke("#2A1C05", 2.5))
    for index, colour in enumerate(_BEVELS):
        shapes += svg.polygon([(0, 0), corners[index], corners[(index + 1) % 4]], svg.fill(colour))
    face: Colour = "#2A1F0C"
    if holder is not None:
        face = palette.mix(palette.side(holder), palette.INK, 0.55)
    shapes += svg.polygon(svg.regular(4, 23), svg.fill(face) + svg.stroke("#120C03", 1))
    figure = marks.figures(str(number), max(13, radius * 0.85), "#FFEFC4")
    picture = paint.overlaid(svg.sprite(shapes, 38, radius / 29), figure)
    if holder is not None:
        middle = picture.width / 2
        at = middle + radius * 0.72, middle - radius * 0.72
        paint.stamp(picture, backed_mark(holder, radius * 0.33), at)
    return picture

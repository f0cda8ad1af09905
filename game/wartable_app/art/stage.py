"""The setting of a menu vignette: silhouettes before a light, in a picture of any shape.

The scene is at least 270 by 250, with x = 0 in the middle and y = 0 at its top.
"""

import pygame

from wartable_app.art import paint, palette, svg
from wartable_app.art.paint import Field, Size, blend, blur, ramp, rgb
from wartable_app.art.palette import Colour

SOLID = svg.fill(palette.WHITE)
_WIDTH, _HEIGHT = 270, 250


def limb(width: float, *joints: svg.Point) -> str:
    return svg.line(joints, svg.stroke(palette.WHITE, width))


def solid(*outlines: str) -> str:
    return "".join(svg.path(outline, SOLID) for outline in outlines)


class Stage:
    def __init__(self, size: Size, rim_light: Colour) -> None:
        self.size, self.rim_light = size, rim_light
        self.scale = min(size[0] / _WIDTH, size[1] / _HEIGHT)
        self.origin = (size[0] / 2, size[1] - _HEIGHT * self.scale)
        x, y = paint.grid(size)
        self.x, self.y = (x - self.origin[0]) / self.scale, (y - self.origin[1]) / self.scale
        self.half_width = size[0] / 2 / self.scale
        self.top = -self.origin[1] / self.scale

    def render(self, shapes: str) -> pygame.Surface:
        return svg.render(shapes, self.size, self.origin, self.scale)

    def mask(self, shapes: str) -> Field:
        return paint.mask_of(self.render(shapes))

    def blaze(self, reach: float, height: float = 150) -> Field:
        return paint.spot(self.x / max(1, self.half_width / 190), self.y - height, reach)

    def backlit(self, picture: Field, shapes: str, colour: Field, rim: float) -> Field:
        shape = self.mask(shapes)
        edge = shape * ramp(1, 0.4, blur(shape, 0.7 * self.scale)) * self.blaze(150)
        return blend(picture, colour, shape) + rgb(self.rim_light) * (rim * edge)

    def faded(self, picture: Field) -> pygame.Surface:
        """With its foot fading to the panel colour, so that a title can follow beneath it."""
        return paint.to_surface(blend(picture, rgb(palette.PANEL), ramp(228, _HEIGHT, self.y)))

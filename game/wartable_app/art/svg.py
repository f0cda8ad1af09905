"""Smooth shapes: build SVG elements as strings, then `render` them, or make a centred `sprite`.

The cost grows with the area, so keep these small and remember them. Angles are in degrees,
clockwise from east.
"""

import io
import math
from collections.abc import Iterable, Sequence

import pygame

from wartable_app.art.paint import Size
from wartable_app.art.palette import Colour

Point = tuple[float, float]


def _colour(role: str, colour: Colour, opacity: float) -> str:
    red, green, blue, alpha = pygame.Color(colour)
    return f'{role}="#{red:02x}{green:02x}{blue:02x}" {role}-opacity="{opacity * alpha / 255:.3f}" '


def fill(colour: Colour, opacity: float = 1) -> str:
    """A style. Add a `stroke` to it for both."""
    return _colour("fill", colour, opacity)


def stroke(colour: Colour, width: float, opacity: float = 1, dash: Point | None = None) -> str:
    """A style; `dash` is the length of a dash and of a gap."""
    dashes = f'stroke-dasharray="{dash[0]:.2f} {dash[1]:.2f}" ' if dash else ""
    return _colour("stroke", colour, opacity) + f'stroke-width="{width:.3f}" ' + dashes


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def polygon(points: Iterable[Point], style: str) -> str:
    return f'<polygon points="{_listed(points)}" {style}/>'


def line(points: Iterable[Point], style: str) -> str:
    return f'<polyline points="{_listed(points)}" {style}/>'


def path(outline: str, style: str) -> str:
    return f'<path d="{outline}" {style}/>'


def circle(radius: float, style: str, centre: Point = (0, 0)) -> str:
    return f'<circle cx="{centre[0]:.2f}" cy="{centre[1]:.2f}" r="{radius:.2f}" {style}/>'


def box(width: float, height: float, corner: float, style: str) -> str:
    """A rounded rectangle about the origin."""
    return (
        f'<rect x="{-width / 2:.2f}" y="{-height / 2:.2f}" width="{width:.2f}" '
        f'height="{height:.2f}" rx="{corner:.2f}" {style}/>'
    )


def placed(shapes: str, at: Point = (0, 0), angle: float = 0, scale: Point = (1, 1)) -> str:
    return (
        f'<g transform="translate({at[0]:.2f} {at[1]:.2f}) rotate({angle:.2f}) '
        f'scale({scale[0]:.4f} {scale[1]:.4f})">{shapes}</g>'
    )


def polar(radius: float, angle: float, centre: Point = (0, 0)) -> Point:
    turn = math.radians(angle)
    return centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)


def regular(sides: int, radius: float, angle: float = 0, centre: Point = (0, 0)) -> list[Point]:
    """The corners of a regular polygon, clockwise from the one at `angle`."""
    return [polar(radius, angle + 360 * corner / sides, centre) for corner in range(sides)]


def star(points: int, radii: Sequence[float]) -> list[Point]:
    """Corners that run through `radii` once for each point, starting at the top."""
    count = points * len(radii)
    return [polar(radii[i % len(radii)], 360 * i / count - 90) for i in range(count)]


def render(shapes: str, size: Size, origin: Point = (0, 0), scale: float = 1) -> pygame.Surface:
    """The shapes, magnified by `scale`, with their (0, 0) at the pixel `origin`."""
    document = (
        f'<svg width="{max(1, size[0])}" height="{max(1, size[1])}">'
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f"{placed(shapes, origin, scale=(scale, scale))}</g></svg>"
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "shapes.svg")
    # The loader's channel order is not the screen's, and would make every blit slow.
    picture = pygame.Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded)
    return picture


def sprite(shapes: str, reach: float, scale: float = 1) -> pygame.Surface:
    """A square with the origin at its centre, holding all within `reach` before magnifying."""
    half = max(1, math.ceil(reach * scale))
    return render(shapes, (2 * half, 2 * half), (half, half), scale)

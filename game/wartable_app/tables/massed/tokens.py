"""Models, cached and centred in their surfaces: place them with `paint.stamp`.

Bases touch, so all of a token but its shadow lies within its radius, the orange side's teeth too.
A small one has a brighter face and fewer teeth, so that its side can be told at twelve pixels.
A team's second army has a square or a triangular face on its dark round base.
"""

import math

import numpy as np
import pygame

from wartable_app.art import glyphs, marks, paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import blend, blur, ramp, rgb, shifted, stamp

WARLORD, CASTER, SORCERER = "warlord", "caster", "sorcerer"
"""A sorcerer is a warlord and a caster."""
_CRESTS = {
    WARLORD: ("crown", palette.TEXT),
    CASTER: ("star", palette.VIOLET),
    SORCERER: ("crown", palette.VIOLET),
}
_SMALL, _LARGE = 6, 16
"""The radii between which a token's look goes from bold to fine."""
_DETAILED = 9
"""The least radius that has room for a pointer."""
_BEARINGS = 24


def model(
    livery: int,
    glyph: str,
    radius: float,
    *,
    facing: float | None = None,
    health: int = 1,
    damage: int = 0,
    routed: bool = False,
    special: bool = False,
    crest: str = "",
) -> pygame.Surface:
    """A `special` model has a pale face. `crest` marks a warlord or a caster."""
    radius = max(2, math.floor(radius * 4) / 4)
    if facing is not None:
        facing = round(facing * _BEARINGS / 360) % _BEARINGS * 360 / _BEARINGS
    if radius < _DETAILED:
        facing = None
    wounds = (health, min(damage, health)) if damage > 0 else None
    return _model(livery, glyph, radius, facing, wounds, routed, special, crest)


@picture_cache(megabytes=24)
def _model(
    livery: int,
    glyph: str,
    radius: float,
    facing: float | None,
    wounds: tuple[int, int] | None,
    routed: bool,
    special: bool,
    crest: str,
) -> pygame.Surface:
    picture = _base(livery, radius, special, crest in (CASTER, SORCERER)).copy()
    middle = picture.width / 2, picture.height / 2
    side = 2 * round(radius * (0.66 - 0.08 * (livery % 2 or _fineness(radius))))
    side -= 2 * round(radius * 0.08) * (livery >= len(palette.SIDES))
    ink = palette.mix(palette.side(livery), palette.INK, 0.86)
    if not special:
        drop = max(1, radius / 16)
        stamp(picture, glyphs.icon(glyph, side, ink), (middle[0] + drop / 2, middle[1] + drop))
    stamp(picture, glyphs.icon(glyph, side, ink if special else "#FFFAEE"), middle)
    if facing is not None:
        stamp(picture, _pointer(radius, facing), middle)
    if routed:
        picture = paint.dulled(picture, grey=0.45, light=0.62)
        stamp(picture, _slash(radius), middle)
    if crest and radius >= _SMALL:
        emblem, colour = _CRESTS[crest]
        badge = marks.badge(emblem, 2 * round(min(3.5 + radius * 0.17, radius * 0.5)), colour)
        stamp(picture, badge, (middle[0] - radius * 0.66, middle[1] - radius * 0.66))
    if wounds:
        stamp(picture, _wounds(radius, *wounds), middle)
    return picture


def _fineness(radius: float) -> float:
    return min(1, max(0, (radius - _SMALL) / (_LARGE - _SMALL)))


@picture_cache(megabytes=8)
def _base(livery: int, radius: float, pale: bool, magical: bool) -> pygame.Surface:
    side = 2 * math.ceil(radius * 1.25 + 1)
    zoom = 3 if radius < _DETAILED else 2 if radius < 2 * _LARGE else 1
    size, unit, fine = (side * zoom, side * zoom), radius * zoom, _fineness(radius)
    x, y = ((axis - size[0] / 2) / unit for axis in paint.grid(size))
    distance, angle = np.hypot(x, y), np.arctan2(y, x)
    depth = 1 - distance
    inner, ring, partner = 0.8, distance, livery >= len(palette.SIDES)
    if livery % 2 and not partner:
        teeth = 8 if radius < _DETAILED else 12 if radius < 2 * _LARGE else 16
        tooth = np.abs(angle * (teeth / math.tau) % 1 - 0.5) * 2
        depth -= (0.2 - 0.04 * fine) * ramp(0.95, 0.1, tooth)
        inner = 0.68 + 0.04 * fine
    if partner:
        sides = 3 if livery % 2 else 4
        sector = (angle + math.pi / 2 * (livery % 2) + math.pi / sides * (1 - livery % 2)) % (
            math.tau / sides
        )
        across = distance * np.cos(sector - math.pi / sides)
        depth = np.minimum(1 - distance, (0.66 if livery % 2 else 0.79) - across)
        ring, inner = 1 - depth, 0.84
    hue = rgb(palette.side(livery))
    gleam = paint.spot(x + 0.15, y + 0.3, 0.75)
    enamel = blend(hue, rgb("#9A6BFF"), magical * (0.3 + 0.7 * fine)) * (
        0.38 - 0.23 * fine + 0.26 * gleam
    )
    if pale:
        enamel = blend(rgb(palette.TEXT), hue, 0.1) * (0.98 + 0.2 * gleam)
    enamel *= 1 - 0.5 * fine * ramp(inner - 0.2, inner, ring)
    metal = hue * (0.92 + 0.12 * np.cos(2 * angle - 1.8) - 0.12 * y)
    picture = blend(enamel, metal, ramp(inner - 0.03, inner, ring))
    height = 0.09 * ramp(0, 0.12, depth) + 0.06 * ramp(inner - 0.06, inner + 0.04, ring)
    lit = paint.relief(unit * height * (0.3 + 0.7 * fine))
    picture = picture * (0.3 + 0.7 * lit) + 0.25 * ramp(1.3, 1.62, lit)

    disc = np.clip((1 - distance) * unit + 0.5, 0, 1)
    base = paint.tinted(0.8 * shifted(blur(disc, unit / 14), unit / 16, unit / 10), palette.BLACK)
    base.blit(paint.tinted(disc, palette.INK))
    base.blit(paint.to_surface(picture, np.clip(depth * unit + 0.5 - 0.35 * zoom, 0, 1)))
    return pygame.transform.smoothscale(base, (side, side))


@picture_cache(megabytes=4)
def _pointer(radius: float, facing: float) -> pygame.Surface:
    back, half = 100 - min(34, 700 / radius), min(22, 520 / radius)
    style = svg.fill(palette.TEXT) + svg.stroke(palette.INK, 70 / radius)
    tip = svg.polygon([(101, 0), (back, half), (back, -half)], style)
    return svg.sprite(svg.placed(tip, angle=facing), 106, radius / 100)


def _slash(radius: float) -> pygame.Surface:
    ends = [(-58, -58), (58, 58)]
    styles = svg.stroke(palette.INK, 30), svg.stroke(palette.TEXT, 15)
    return svg.sprite("".join(svg.line(ends, style) for style in styles), 100, radius / 100)


def _wounds(radius: float, health: int, damage: int) -> pygame.Surface:
    """A bar across its foot, which has the health that is left in white and the rest in red."""
    width, height = 150, max(20, 330 / radius)
    kept = width * (health - damage) / health
    shapes = svg.box(width + 200 / radius, height + 200 / radius, 6, svg.fill(palette.INK))
    shapes += svg.box(width, height, 3, svg.fill(palette.DANGER))
    shapes += svg.placed(svg.box(kept, height, 3, svg.fill(palette.TEXT)), ((kept - width) / 2, 0))
    if radius * width / health >= 300:
        for step in range(1, health):
            x = width * (step / health - 0.5)
            shapes += svg.line(
                [(x, -height / 2), (x, height / 2)], svg.stroke(palette.INK, 100 / radius)
            )
    return svg.sprite(svg.placed(shapes, (0, 92 - height / 2)), 120, radius / 100)

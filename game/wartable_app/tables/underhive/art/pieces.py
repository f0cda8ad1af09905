"""Doors, ductways and markers as cached sprites at their true size, centred on their places."""

import math
from functools import cache

import numpy as np
import pygame

from wartable.geometry.plane import Point as Place
from wartable.underhive.terrain import (
    OBSTACLES,
    Door,
    Ductway,
    Kind,
    Piece,
    Terrain,
    marker_radius,
)
from wartable_app.art import clouds, glyphs, marks, overlays, paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.svg import Point
from wartable_app.tables.underhive.art import fittings

_SHADOW_ROOM = 0.36


@cache
def _grime() -> paint.Field:
    return 1 + 0.04 * paint.noise((64, 64), 20, 4, 1.1)


def _lit(shapes: str, extent: Point, inch: float, height: float) -> pygame.Surface:
    """Shapes within `extent` inches of the middle, bevelled and casting a shadow."""
    width, depth = (2 * math.ceil((half + _SHADOW_ROOM) * inch) for half in extent)
    drawn = svg.render(shapes, (width, depth), (width / 2, depth / 2), inch / fittings.UNITS)
    if not height:
        return drawn
    body = paint.mask_of(drawn)
    colours = pygame.surfarray.array3d(drawn).transpose(2, 0, 1).astype(np.float32) / 255
    lit = 0.62 + 0.38 * paint.relief((body + colours.mean(0)) * inch * 0.016)
    soft = paint.tinted(body * 0.7, palette.BLACK)
    soft = pygame.transform.box_blur(soft, max(1, round(inch * 0.1)))
    sprite = pygame.Surface(drawn.size, pygame.SRCALPHA)
    sprite.blit(soft, (height * inch * 0.7, height * inch))
    sprite.blit(paint.to_surface(colours * (lit * paint.tiled(_grime(), drawn.get_rect())), body))
    return sprite


@picture_cache(megabytes=3)
def _door(
    length: float, bearing: float, locked: bool, open_: bool, wounds: int, inch: float
) -> pygame.Surface:
    extent = (0.5, length / 2) if bearing % 180 else (length / 2, 0.5)
    if open_:
        return _lit(svg.placed(fittings.open_door(length, locked), angle=bearing), extent, inch, 0)
    shapes = svg.placed(fittings.shut_door(length, wounds), angle=bearing) + fittings.boss(locked)
    sign = glyphs.icon("lock" if locked else "cog", 2 * round(inch * 0.24), palette.TEXT)
    return paint.overlaid(_lit(shapes, extent, inch, 0.26), sign)


@picture_cache(megabytes=1)
def _ductway(bearing: float, inch: float) -> pygame.Surface:
    return _lit(svg.placed(fittings.ductway(), angle=bearing), (1, 1), inch, 0.05)


@picture_cache(megabytes=5)
def _marker(
    kind: Kind, bearing: int, owner: int | None, wounds: int, defiled: bool, inch: float
) -> pygame.Surface:
    reach = 1.1 if kind in OBSTACLES else marker_radius(kind)
    height = 0 if kind is Kind.CRATER else 0.22 if kind in OBSTACLES else 0.11
    shapes = svg.placed(fittings.marker(kind, owner, wounds, defiled), angle=bearing)
    return _lit(shapes, (reach, reach), inch, height)


@picture_cache(megabytes=2)
def _smoke(inch: float) -> pygame.Surface:
    radius = marker_radius(Kind.SMOKE) * inch
    half = math.ceil(radius * 1.15) + 2
    cloud = pygame.transform.smoothscale(clouds.puff("#C4CBD4C8"), (2 * half, 2 * half))
    overlays.draw_ring(cloud, (half, half), radius, "#B8C0CA", 0.14, dashed=True)
    return cloud


@picture_cache(megabytes=1)
def terminal(inch: float) -> pygame.Surface:
    light = marks.glow(max(2, round(inch * 0.8)), fittings.GO, 0.55)
    return paint.overlaid(light, _lit(fittings.terminal(), (0.3, 0.3), inch, 0.06))


def piece(piece: Piece, inch: float) -> pygame.Surface:
    """Caskets all look alike, whatever is in them and whoever knows it."""
    if isinstance(piece, Door):
        locked = bool(piece.terminals)
        return _door(piece.length, piece.bearing, locked, piece.open, piece.wounds, inch)
    if isinstance(piece, Ductway):
        return _ductway(piece.bearing, inch)
    if piece.kind is Kind.SMOKE:
        return _smoke(inch)
    bearing = round(piece.bearing) % 360 if piece.kind in OBSTACLES else 0
    owner = piece.owner if piece.kind in (Kind.RELIC, Kind.CAPTIVE) else None
    return _marker(piece.kind, bearing, owner, piece.wounds, piece.defiled, inch)


def ghost(placed: Piece, inch: float, allowed: bool = True) -> pygame.Surface:
    """A piece that is being placed."""
    sprite = piece(placed, inch).copy()
    if not allowed:
        sprite = paint.dulled(sprite, grey=1, light=0.6)
        sprite.fill("#A01020", special_flags=pygame.BLEND_RGB_ADD)
    sprite.set_alpha(190)
    return sprite


def _stamp(
    target: pygame.Surface, sprite: pygame.Surface, at: Place, origin: Point, inch: float
) -> None:
    paint.stamp(target, sprite, (origin[0] + at.x * inch, origin[1] + at.y * inch))


def draw_terrain(target: pygame.Surface, terrain: Terrain, origin: Point, inch: float) -> None:
    """All that lies under the fighters."""
    craters = [each for each in terrain.markers if each.kind is Kind.CRATER]
    standing = [each for each in terrain.markers if each.kind not in (Kind.CRATER, Kind.SMOKE)]
    lowest_first: list[Piece] = [*craters, *terrain.ductways, *terrain.doors, *standing]
    for each in lowest_first:
        _stamp(target, piece(each, inch), each.at, origin, inch)
    for door in terrain.doors:
        for at in door.terminals:
            _stamp(target, terminal(inch), at, origin, inch)


def draw_smoke(target: pygame.Surface, terrain: Terrain, origin: Point, inch: float) -> None:
    for each in terrain.markers:
        if each.kind is Kind.SMOKE:
            _stamp(target, _smoke(inch), each.at, origin, inch)

"""What an open table lays over its ground, from points in pixels.

Each works only within its bounding box and the target's clip, so it may be drawn every frame.
"""

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np
import pygame

from wartable_app.art import marks, paint, palette, panels, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour, faded, mix
from wartable_app.art.svg import Point, polar

VISION = "#FFD08A"
RULER = "#FFE9B5"
PATH = "#EAF6FF"
FIRE = "#FF9A3C"

Outline = Sequence[Point]
Region = Sequence[tuple[Outline, Sequence[Outline]]]
"""Shells, each with its holes."""

_CLEAR = "#00000000"
_BACKING = "#14110C"
_DASH, _DASH_PERIOD = 10, 17
_HATCH = 16


def _area(target: pygame.Surface, points: Iterable[Point], margin: int = 1) -> pygame.Rect:
    """The part of the target that a shape can touch. It is empty if there is none."""
    listed = list(points)
    if not listed:
        return pygame.Rect()
    xs, ys = zip(*listed, strict=True)
    box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
    return box.inflate(2 * margin, 2 * margin).clip(target.get_clip())


def _within(area: pygame.Rect, points: Outline) -> list[Point]:
    return [(x - area.x, y - area.y) for x, y in points]


def _rings(region: Region) -> list[Outline]:
    return [[*ring, ring[0]] for shell, holes in region for ring in (shell, *holes) if ring]


def _filled(area: pygame.Rect, region: Region, colour: Colour) -> pygame.Surface:
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    # The leftmost first, since a shell may lie in another's hole.
    for shell, holes in sorted(region, key=lambda part: min(part[0], default=(0, 0))):
        for ring, ink in ((shell, colour), *((hole, _CLEAR) for hole in holes)):
            if len(ring) > 2:
                pygame.draw.polygon(layer, ink, _within(area, ring))
    return layer


def _stroke(target: pygame.Surface, points: Outline, colour: Colour, width: int) -> None:
    ink = pygame.Color(colour)
    for start, end in itertools.pairwise(points):
        pygame.draw.aaline(target, ink, start, end, width)
    if width > 3:
        for joint in points:
            pygame.draw.aacircle(target, ink, joint, width / 2)


def _thinned(points: Outline, step: float = 4) -> list[Point]:
    """Without the points that are too near the one before to matter."""
    kept = list(points[:1])
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) >= step:
            kept.append(point)
    return kept + list(points[-1:])


def draw_reach(target: pygame.Surface, region: Region, colour: Colour = palette.REACH_FILL) -> None:
    rings = [_thinned(ring) for ring in _rings(region)]
    area = _area(target, itertools.chain(*rings), 8)
    if not area:
        return
    layer = _filled(area, region, faded(colour, 0.17))
    for width, opacity in ((11, 0.2), (8, 0.27), (5, 0.4)):
        for ring in rings:
            pygame.draw.lines(layer, faded(colour, opacity), False, _within(area, ring), width)
    target.blit(layer, area)
    for ring in rings:
        _stroke(target, ring, mix(colour, palette.WHITE, 0.45), 3)


def draw_sight(target: pygame.Surface, eye: Point, area: Outline, colour: Colour = VISION) -> None:
    """Light on the floor, strongest at the eye."""
    box = _area(target, area)
    if not box or len(area) < 3:
        return
    reach = max(1.0, *(math.dist(eye, corner) for corner in area))
    coarse = (box.width // 8 + 1, box.height // 8 + 1)
    x, y = paint.grid(coarse)
    distance = np.hypot(box.x + 8 * x - eye[0], box.y + 8 * y - eye[1])
    strength = paint.to_surface(paint.rgb(colour) * (0.3 + 0.5 * np.exp(-1.6 * distance / reach)))
    light = pygame.Surface(box.size, 0, 32)
    light.blit(target, (0, 0), box)
    light.blit(pygame.transform.scale(strength, box.size), special_flags=pygame.BLEND_RGB_MULT)
    beam = pygame.Surface(box.size, 0, 32)
    beam.fill(mix(palette.BLACK, colour, 0.1))
    light.blit(beam, special_flags=pygame.BLEND_RGB_ADD)
    beam.fill(palette.BLACK)
    pygame.draw.polygon(beam, palette.WHITE, _within(box, area))
    light.blit(beam, special_flags=pygame.BLEND_RGB_MIN)
    target.blit(light, box, special_flags=pygame.BLEND_RGB_ADD)
    pygame.draw.aalines(target, mix(colour, palette.INK, 0.22), True, area)


@picture_cache(megabytes=1)
def _hatching() -> pygame.Surface:
    x, y = paint.grid((16 * _HATCH, 16 * _HATCH))
    bars = paint.ramp(3, 1.5, np.abs((x + y) % _HATCH - _HATCH / 2))
    return paint.tinted(0.13 + 0.24 * bars, palette.WHITE)


def draw_zone(target: pygame.Surface, region: Region, colour: Colour, opacity: float = 1) -> None:
    rings = _rings(region)
    area = _area(target, itertools.chain(*rings))
    if not area:
        return
    layer, hatching = _filled(area, region, faded(colour, opacity)), _hatching()
    # The hatching is fixed to the zone, so that it does not swim as the table pans.
    anchor_x, anchor_y = rings[0][0]
    left = round(anchor_x + anchor_y - area.x - area.y) % _HATCH - _HATCH
    for corner in itertools.product(
        range(left, area.width, hatching.width), range(0, area.height, hatching.height)
    ):
        layer.blit(hatching, corner, special_flags=pygame.BLEND_RGBA_MULT)
    target.blit(layer, area)
    for ring in rings:
        _stroke(target, ring, colour, 2)


def _dashes(points: Outline) -> list[Outline]:
    dashes: list[Outline] = []
    gone = 0.0
    for start, end in itertools.pairwise(map(pygame.Vector2, points)):
        length = start.distance_to(end)
        along = -(gone % _DASH_PERIOD)
        while length and along < length:
            if along + _DASH > 0:
                shares = max(0, along) / length, min(length, along + _DASH) / length
                dashes.append([(at.x, at.y) for at in (start.lerp(end, part) for part in shares)])
            along += _DASH_PERIOD
        gone += length
    return dashes


def draw_ruler(target: pygame.Surface, points: Outline, colour: Colour = RULER) -> None:
    _stroke(target, points, _BACKING, 6)
    for dash in _dashes(points):
        _stroke(target, dash, colour, 3)


def draw_dashes(target: pygame.Surface, points: Outline, colour: Colour) -> None:
    for dash in _dashes(points):
        _stroke(target, dash, colour, 2)


def draw_wash(target: pygame.Surface, polygon: Outline, colour: Colour) -> None:
    """`colour` is translucent."""
    if area := _area(target, polygon):
        target.blit(_filled(area, [(polygon, ())], colour), area)


def draw_sightline(target: pygame.Surface, points: Outline, colour: Colour) -> None:
    _stroke(target, points, mix(colour, palette.INK, 0.2), 1)


def draw_path(
    target: pygame.Surface, points: Outline, waypoints: Outline = (), colour: Colour = PATH
) -> None:
    points = _thinned(points)
    _stroke(target, points, "#07131F", 6)
    _stroke(target, points, colour, 3)
    for number, waypoint in enumerate(waypoints, 1):
        paint.stamp(target, marks.count_badge(str(number), 20, colour), waypoint)


def draw_outline(
    target: pygame.Surface, polygon: Outline, colour: Colour = palette.GOLD, fill: float = 0.18
) -> None:
    area = _area(target, polygon, 2)
    if not area:
        return
    if fill:
        target.blit(_filled(area, [(polygon, ())], faded(colour, fill)), area)
    _stroke(target, [*polygon, polygon[0]], colour, 2)


def _circle(centre: Point, radius: float) -> list[Point]:
    sides = 16 + 4 * round(max(0, radius) ** 0.5 * 1.2)
    return [polar(radius, 360 * side / sides, centre) for side in range(sides + 1)]


def draw_ring(
    target: pygame.Surface,
    centre: Point,
    radius: float,
    colour: Colour = palette.GOLD,
    fill: float = 0.0,
    dashed: bool = False,
) -> None:
    circle = _circle(centre, radius)
    area = _area(target, circle, 2)
    if not area:
        return
    if fill:
        target.blit(_filled(area, [(circle, ())], faded(colour, fill)), area)
    if dashed:
        draw_dashes(target, circle, colour)
    else:
        pygame.draw.aacircle(target, colour, centre, radius + 1, 2)


def draw_blast(target: pygame.Surface, centre: Point, radius: float, colour: Colour = FIRE) -> None:
    pale = mix(colour, palette.WHITE, 0.45)
    draw_reach(target, [(_circle(centre, radius), ())], colour)
    draw_ring(target, centre, radius * 0.55, colour, 0.16, dashed=True)
    for bearing in range(0, 360, 45):
        inner = radius * (0.88 if bearing % 90 else 0.74)
        _stroke(target, [polar(inner, bearing, centre), polar(radius, bearing, centre)], pale, 2)
    pygame.draw.aacircle(target, palette.INK, centre, 5)
    pygame.draw.aacircle(target, pale, centre, 3)


def draw_rim(target: pygame.Surface, centre: Point, radius: float, colour: Colour) -> None:
    """A circle that shows over anything."""
    pygame.draw.aacircle(target, _BACKING, centre, radius + 3, 6)
    pygame.draw.aacircle(target, colour, centre, radius + 1.5, 3)


def draw_flame(target: pygame.Surface, outline: Outline, colour: Colour = FIRE) -> None:
    draw_reach(target, [(outline, ())], colour)
    area = _area(target, outline)
    if not area:
        return
    middle = pygame.Vector2(np.mean(outline, 0).tolist())
    for share, heat in ((0.86, 0), (0.7, 0.15), (0.52, 0.4), (0.32, 0.8)):
        tongue = [(at.x, at.y) for at in (middle.lerp(corner, share) for corner in outline)]
        target.blit(_filled(area, [(tongue, ())], faded(mix(colour, "#FFE04A", heat), 0.15)), area)


@picture_cache(megabytes=1)
def plate(
    words: str, scale: float = 1, colour: Colour = palette.TEXT, solid: bool = False
) -> pygame.Surface:
    style = (
        text.Style(16, palette.BUTTON_TEXT, "bold") if solid else text.Style(14, colour, "semibold")
    )
    lettering = text.render(words, style.scaled(scale))
    size = (lettering.width + round(16 * scale), lettering.height + round(5 * scale))
    picture = pygame.Surface(size, pygame.SRCALPHA)
    fill, edge = (colour, mix(colour, palette.WHITE, 0.5))
    if not solid:
        fill, edge = "#0C0E12", mix(colour, palette.INK, 0.55)
    panels.draw_box(picture, picture.get_rect(), fill, edge, radius=round(5 * scale))
    return paint.overlaid(picture, lettering)


def draw_plate(
    target: pygame.Surface,
    words: str,
    centre: Point,
    scale: float = 1,
    colour: Colour = palette.TEXT,
    solid: bool = False,
) -> pygame.Rect:
    picture = plate(words, scale, colour, solid)
    place = picture.get_rect(center=centre).clamp(target.get_clip())
    target.blit(picture, place)
    return place

"""A layout as a plan to build a table from."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH, Layout
from wartable.geometry import plane
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.doubles.scoring.keeper import measures
from wartable_app.tables.lens import Lens

DENSE, LIGHT = "#58C9A0", "#E8D27A"
TAPE = "#CFD6E4"
_MAT, _GRID, _AREA, _RIM = "#23262D", "#2E323B", "#454953", "#9297A3"
_UNCLAIMED = palette.DANGER, palette.VIOLET
_SQUARE = 6
_FINE_UP_TO = 16
"""Pixels to an inch. On a larger plan, a light feature has a thicker outline."""
ROLES = "Attacker", "Defender"


def zone_colour(side: int, attacker: int | None) -> Colour:
    return _UNCLAIMED[side] if attacker is None else palette.side(attacker ^ side)


def draw_layout(surface: Surface, lens: Lens, layout: Layout, attacker: int | None) -> None:
    """Dense features are solid, and light ones hollow."""
    table = Point(0, 0), Point(WIDTH, 0), Point(WIDTH, HEIGHT), Point(0, HEIGHT)
    pygame.draw.polygon(surface, _MAT, lens.pixels(table))
    for step in range(-30, 31, _SQUARE):
        x, y = CENTRE.x + step, CENTRE.y + step
        pygame.draw.lines(surface, _GRID, False, lens.pixels((Point(x, 0), Point(x, HEIGHT))))
        if 0 < y < HEIGHT:
            pygame.draw.lines(surface, _GRID, False, lens.pixels((Point(0, y), Point(WIDTH, y))))
    for side, zone in enumerate(layout.zones):
        overlays.draw_outline(surface, lens.pixels(zone), zone_colour(side, attacker), 0.14)
    for area in layout.areas:
        for outline in area.outlines:
            pygame.draw.polygon(surface, _AREA, lens.pixels(outline))
            pygame.draw.aalines(surface, _RIM, True, lens.pixels(outline))
        for feature in area.features:
            for wall in map(lens.pixels, feature.walls):
                pygame.draw.polygon(surface, DENSE if feature.dense else palette.INK, wall)
                if not feature.dense and lens.inch > _FINE_UP_TO:
                    pygame.draw.polygon(surface, LIGHT, wall, 2)
                pygame.draw.aalines(surface, DENSE if feature.dense else LIGHT, True, wall)
    for a, b in plane.sides(layout.territories[0]):
        if all(e.inches for e in measures.offsets(Point((a.x + b.x) / 2, (a.y + b.y) / 2))):
            overlays.draw_dashes(surface, lens.pixels((a, b)), palette.TEXT)
    pygame.draw.polygon(surface, _RIM, lens.pixels(table), 2)


def label(
    surface: Surface, lens: Lens, words: str, style: text.Style, places: Iterable[Point]
) -> None:
    """At the first of the places where it covers no other label, or else covers least."""
    box = Rect(0, 0, text.width(words, style) + style.size // 2, style.size + 3)
    boxes = [box.move_to(center=lens.pixel(e)).clamp(surface.get_rect()) for e in places]
    box = min(boxes, key=lambda each: len(each.collidelistall(lens.labels)))
    lens.labels.append(box)
    panels.draw_box(surface, box, palette.faded(palette.INK, 0.85), None, 3)
    text.draw(surface, words, style, box.center, "centre")


def around(at: Point) -> list[Point]:
    return [at, *(plane.ahead(at, way, far) for far in (2.2, 4) for way in range(0, 360, 45))]


def draw_tapes(surface: Surface, lens: Lens, corners: list[Point], style: text.Style) -> None:
    """From each corner to its nearest two edges."""
    tapes = [each for at in corners for each in measures.offsets(at) if each.inches > 0.1]
    for each in tapes:
        ends = lens.pixel(each.start), lens.pixel(each.end)
        pygame.draw.line(surface, palette.mix(style.colour, _MAT, 0.35), *ends)
    for at in map(lens.pixel, corners):
        pygame.draw.aacircle(surface, style.colour, at, max(3, style.size // 4))
        lens.labels.append(Rect(0, 0, 6, 6).move_to(center=at))
    for each in tapes:
        (x, y), (to_x, to_y) = each.end, each.start
        shares = [min(1, far / each.inches) for far in (2, 1.3, 3, 4, 5, 6.5, 8, 10)]
        along = (Point(x + (to_x - x) * s, y + (to_y - y) * s) for s in shares)
        label(surface, lens, measures.figure(each.inches), style, along)

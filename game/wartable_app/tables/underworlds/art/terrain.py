"""What is marked on the ground: starting, blocked and lethal hexes, and territory borders.

These use no font and no cache, so a bake may call them.
"""

import numpy as np
import pygame

from wartable_app.art import glyphs, paint, palette, svg
from wartable_app.art.hexagon import DRAWN_RADIUS, Hexagon
from wartable_app.art.paint import ramp, rgb
from wartable_app.tables.underworlds.art.plan import Plan

INLAY = "#C9A45C"
BLOCKED_EDGE = "#DDD8CC"


def side_line(hexagon: Hexagon, bearing: int, style: str) -> pygame.Surface:
    """One side of a hex, centred on its own middle."""
    half = DRAWN_RADIUS / 2
    line = svg.placed(svg.line([(0, -half), (0, half)], style), angle=bearing)
    return svg.sprite(line, half + 4, hexagon.scale)


def starting_mark(hexagon: Hexagon) -> pygame.Surface:
    shapes = ""
    for drop, colour, opacity in ((3.2, palette.BLACK, 0.5), (2, "#E8E0CC", 0.58)):
        style = svg.stroke(colour, max(2, 1 / hexagon.scale), opacity)
        shapes += svg.polygon(svg.regular(3, 13.5, -90, (0, drop)), style)
        shapes += svg.circle(2.2, svg.fill(colour, opacity), (0, drop))
    return svg.sprite(shapes, 16, hexagon.scale)


def blocked_border(hexagon: Hexagon) -> pygame.Surface:
    corners = hexagon.corners(39)
    shapes = svg.polygon(corners, svg.stroke(palette.BLACK, 7, 0.45))
    shapes += svg.polygon(corners, svg.stroke(BLOCKED_EDGE, 4))
    return svg.sprite(shapes, 44, hexagon.scale)


def _fangs(hexagon: Hexagon) -> str:
    fang = svg.polygon(
        [(0, -6), (-10, 0), (0, 6)], svg.fill("#A32230") + svg.stroke("#30060C", 0.8)
    )
    fang += svg.polygon([(0, -5), (-9, 0), (0, 0)], svg.fill("#E0505A"))
    row = "".join(svg.placed(fang, (33, along)) for along in (-11.5, 0, 11.5))
    return "".join(svg.placed(row, angle=bearing) for bearing in hexagon.bearings)


def lethal_pit(hexagon: Hexagon) -> pygame.Surface:
    """Embers, a ring of fangs and a skull."""
    shapes = _fangs(hexagon) + svg.polygon(hexagon.corners(38.5), svg.stroke("#FF7078", 2.2))
    rim = svg.sprite(shapes, 44, hexagon.scale)
    x, y = (axis - rim.width / 2 for axis in paint.grid(rim.size))
    veins = ramp(0.45, 0, np.abs(paint.noise(rim.size, 26 * hexagon.scale, 4, 2.6)))
    veins *= ramp(10, 22, np.hypot(x, y) / hexagon.scale)
    embers = rgb("#2A050B") + rgb("#F0302C") * 0.6 * veins + rgb("#FF9A50") * 0.5 * veins**4
    pit = paint.to_surface(embers, hexagon.depth(x, y) - 3.5 * hexagon.scale)
    skull = paint.tinted(glyphs.mask("lethal", 2 * round(13 * hexagon.scale)), "#FFD3D6")
    return paint.overlaid(pit, rim, skull)


def _draw_borders(target: pygame.Surface, plan: Plan) -> None:
    hexagon, slabs = plan.hexagon, plan.slabs
    style = svg.stroke(palette.mix(INLAY, palette.INK, 0.2), max(1.8, 1 / hexagon.scale))
    lines = {bearing: side_line(hexagon, bearing, style) for bearing in hexagon.bearings[:3]}
    for index, bearing, beyond in hexagon.sides([slab.centre for slab in slabs]):
        slab = slabs[index]
        if bearing in lines and beyond is not None and slabs[beyond].territory != slab.territory:
            paint.stamp(target, lines[bearing], svg.polar(hexagon.apothem, bearing, slab.centre))


def draw_markings(target: pygame.Surface, plan: Plan) -> None:
    _draw_borders(target, plan)
    for kind, draw in (
        ("starting", starting_mark),
        ("blocked", blocked_border),
        ("lethal", lethal_pit),
    ):
        if centres := [slab.centre for slab in plan.slabs if slab.kind == kind]:
            mark = draw(plan.hexagon)
            for centre in centres:
                paint.stamp(target, mark, centre)

"""The ground under any battlefield, with its hexes, markings and territory borders.

    plan = Plan(size, Hexagon(radius, flat_top), tuple(Slab(centre, territory, kind) for ...))
    baked = ground(plan)     # a bakery.Baked: blit `.picture`, and again once `.arrived()`
    preview = flat(plan)     # quick and plain; `flat(plan, None)` has a clear background

Rubble fills all that the hexes leave, and crystals stand within four radii of them.
"""

import pygame

from wartable_app.art import paint, palette, svg
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.hexagon import Hexagon
from wartable_app.art.palette import Colour
from wartable_app.tables.underworlds.art import cavern, terrain
from wartable_app.tables.underworlds.art.plan import Plan, Slab

__all__ = ["Hexagon", "Plan", "Slab", "flat", "ground"]

_MOST_PIXELS = 2304 * 1296
_DARKNESS = "#121012"
_FLAT_BOULDERS = ((-15, 13, 15), (17, 11, 14), (10, -17, 13), (-5, -4, 21))


def _flat_slab(hexagon: Hexagon, stone: Colour, blocked: bool) -> pygame.Surface:
    shapes = svg.polygon(hexagon.corners(44), svg.fill(palette.INK))
    edge = svg.stroke(palette.mix(stone, palette.WHITE, 0.07), 1.5)
    shapes += svg.polygon(hexagon.corners(40), svg.fill(stone) + edge)
    for x, y, radius in _FLAT_BOULDERS if blocked else ():
        corners = svg.regular(5, radius, 150 + x, (x, y))
        shapes += svg.polygon(corners, svg.fill("#4A484E") + svg.stroke("#1B1A1E", 1.5))
        shapes += svg.polygon([*corners[:3], (x + 2, y + 3)], svg.fill("#918E94"))
    return svg.sprite(shapes, 45, hexagon.scale)


def flat(plan: Plan, background: Colour | None = _DARKNESS) -> pygame.Surface:
    picture = pygame.Surface(plan.size, 0 if background else pygame.SRCALPHA, 32)
    if background:
        picture.fill(background)
    looks = [(slab.stone, slab.kind == "blocked") for slab in plan.slabs]
    sprites = {look: _flat_slab(plan.hexagon, *look) for look in set(looks)}
    for slab, look in zip(plan.slabs, looks, strict=True):
        paint.stamp(picture, sprites[look], slab.centre)
    terrain.draw_markings(picture, plan)
    return picture


def ground(plan: Plan) -> Baked:
    return Baked(
        Recipe(
            key=repr(plan),
            size=plan.size,
            most_pixels=_MOST_PIXELS,
            stand_in=lambda: flat(plan),
            bake=lambda size: cavern.bake(plan.resized(size)),
        )
    )

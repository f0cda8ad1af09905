"""A layout as a ruined city by night. For the bake thread.

Dense walls are pale masonry with long shadows, low dense ones are green steel, and light ones
have yellow and black bars.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely.affinity import translate

from wartable.doubles.layouts import HEIGHT, WIDTH, Feature, Layout
from wartable.geometry.plane import Point, Polygon, bounds
from wartable_app.art import paint, palette
from wartable_app.art.paint import Field, blend, ramp, rgb
from wartable_app.art.surveying import off, polygon_depth
from wartable_app.tables.massed.plot import Plot, chance

STREET, FLOOR = "#2E3239", "#4A4843"
_MASONRY, _STEEL, _BARS = "#D6D0C0", "#5E9484", "#C9A23E"
_FALL = 0.6, 0.8
"""The way that shadows fall."""
_Part = tuple[slice, slice, slice]


def wall_colour(feature: Feature) -> str:
    return _BARS if not feature.dense else _STEEL if feature.low else _MASONRY


def _patches(plot: Plot, polygon: Polygon, margin: float) -> Iterator[tuple[_Part, Plot, Field]]:
    """The part of the plot about a polygon, with its depth, if any of it shows."""
    left, top, right, bottom = bounds(polygon)
    across, down = plot.near((left - margin, top - margin), (right + margin, bottom + margin))
    x, y = plot.x[across], plot.y[:, down]
    if x.size > 1 and y.size > 1:
        yield (slice(None), across, down), Plot(x, y, plot.inch), polygon_depth(polygon, x, y, 9)


def _street(plot: Plot) -> Field:
    drifts, middling, fine = plot.noise(0, 3), plot.middling, plot.fine
    slab = chance(np.floor(plot.x / 4), np.floor(plot.y / 4))
    dust = ramp(0, 1.6, drifts + 0.4 * middling)
    joint = ramp(0.07, 0.01, np.minimum(off(plot.x, 4), off(plot.y, 4))) * (1 - dust)
    crack = ramp(0.05, 0, plot.cells(2.3).edge + 0.015 * fine) * ramp(0, -0.9, drifts)
    colour = blend(rgb(STREET) * (0.92 + 0.16 * slab), rgb("#403C39"), 0.8 * dust)
    colour *= 1 + 0.05 * middling + 0.025 * fine - 0.3 * joint - 0.35 * crack
    height = 0.012 * middling * (0.4 + dust) + 0.002 * fine - 0.02 * (joint + crack)
    picture: Field = colour * plot.lit(height)
    return picture


def _floor(site: Plot, depth: Field) -> Field:
    tile = chance(np.floor(site.x), np.floor(site.y))
    stones = site.cells(0.42)
    heap = ramp(0.2, 1.1, site.noise(0, 8) + 0.3 * site.middling)
    rubble = ramp(0.05, 0.4, stones.edge) * (stones.lot < 0.75 * heap + 0.04)
    joint = ramp(0.06, 0.01, np.minimum(off(site.x, 1), off(site.y, 1))) * (1 - heap)
    colour = rgb(FLOOR) * (0.9 + 0.14 * tile + 0.05 * site.middling - 0.22 * joint - 0.15 * heap)
    colour *= 1 + 0.3 * rubble + 0.45 * ramp(0.16, 0.08, depth)
    floor: Field = colour * site.lit(0.05 * rubble + 0.06 * ramp(0, 0.12, depth) - 0.012 * joint)
    return floor


def _wall(feature: Feature, site: Plot, depth: Field) -> Field:
    colour = rgb(wall_colour(feature)) * (0.92 + 0.06 * site.middling + 0.03 * site.fine)
    if not feature.dense:
        colour *= 1 - 0.7 * site.inside(0.13 - off(site.x + site.y, 0.7))
    elif feature.low:
        colour *= 1 - 0.35 * site.inside(0.05 - off(site.x - site.y, 0.5))
    else:
        blocks = site.cells(0.7)
        colour *= (0.78 + 0.26 * blocks.lot) * (0.7 + 0.3 * ramp(0, 0.12, blocks.edge))
        colour *= 1 - 0.4 * ramp(0.3, 0.4, depth)
    wall: Field = colour * site.lit(0.05 * ramp(0, 0.1, depth))
    return wall


@lru_cache(maxsize=512)
def _shadow(wall: Polygon, length: float) -> Polygon:
    shape = shapely.Polygon(wall).buffer(0.1)
    steps = np.linspace(0, length, 10).tolist()
    swept = shapely.union_all([translate(shape, _FALL[0] * e, _FALL[1] * e) for e in steps])
    largest = max(shapely.get_parts(swept), key=lambda each: each.area)
    return tuple(Point(x, y) for x, y in largest.simplify(0.12).exterior.coords[:-1])


def scenery(layout: Layout, attacker: int, plot: Plot) -> Field:
    picture = _street(plot)
    for outline in (each for area in layout.areas for each in area.outlines):
        for part, site, depth in _patches(plot, outline, 0.5):
            under = picture[part] * (1 - 0.5 * ramp(-0.4, 0, depth))
            picture[part] = blend(under, _floor(site, depth), site.inside(depth))
    for zone, team in zip(layout.zones, (attacker, 1 - attacker), strict=True):
        for part, site, depth in _patches(plot, zone, 0.2):
            line = site.inside(0.06 - np.abs(depth))
            wash = site.inside(depth) * (0.055 + 0.09 * ramp(1.6, 0, depth))
            picture[part] = blend(picture[part], rgb(palette.side(team)), wash + 0.5 * line)
    features = [each for area in layout.areas for each in area.features]
    walls = [(each, wall) for each in features for wall in each.walls]
    shade = np.zeros((1, plot.x.size, plot.y.size), np.float32)
    for feature, wall in walls:
        tall = feature.dense and not feature.low
        for part, _, depth in _patches(plot, _shadow(wall, 1.3 if tall else 0.3), 0.3):
            shade[part] = np.maximum(shade[part], ramp(-0.25, 0.2, depth))
    picture *= 1 - shade * (1 - rgb("#62697F"))
    for feature, wall in walls:
        for part, site, depth in _patches(plot, wall, 0.2):
            under = picture[part] * (1 - 0.7 * site.inside(depth + 0.07))
            picture[part] = blend(under, _wall(feature, site, depth), site.inside(depth + 0.02))
    lit: Field = picture * (0.74 + 0.36 * paint.spot(plot.x - WIDTH / 2, plot.y - HEIGHT / 2, 30))
    return lit

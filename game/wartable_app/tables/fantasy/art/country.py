"""Paints any part of a battlefield at any scale: turf, obstacles and rim. For the bake thread."""

import math
import zlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame

from wartable.fantasy.content import Battlefield
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable_app.art import paint
from wartable_app.art.paint import Field, Size, blend, blur, ramp, rgb
from wartable_app.art.surveying import sampled
from wartable_app.art.svg import Point
from wartable_app.tables.fantasy.art.lands import land_of
from wartable_app.tables.fantasy.art.obstacles import Site, painted
from wartable_app.tables.massed import framing
from wartable_app.tables.massed.plot import Plot

BORDER = "#CFC6AE"
"""The line round everything solid."""

_CELLS = 6
"""To an inch, in a survey."""
_MARGIN = 4
"""Inches surveyed beyond the table."""
_AMBIENT = "#8FA4C8"
_HEARTHS = {"house": "#FF9A3E", "tower": "#FF9A3E", "stones": "#3FC8B0"}
_CLOSE = 30
"""Pixels to the inch, beyond which single blades of grass show."""
_OUTLINE = 0.3


def _sites(field: Battlefield, plot: Plot) -> Iterator[tuple[str, tuple[slice, slice], Site]]:
    """Each obstacle that shows on the plot, with its part of it."""
    for each in field.obstacles:
        xs, ys = zip(*each.outline, strict=True)
        low, high = (
            (min(xs) - _OUTLINE, min(ys) - _OUTLINE),
            (max(xs) + _OUTLINE, max(ys) + _OUTLINE),
        )
        across, down = part = plot.near(low, high)
        x, y = plot.x[across], plot.y[:, down]
        if x.size > 1 and y.size > 1:
            yield each.kind, part, Site(each.outline, land_of(field.ground), x, y, plot.inch)


class _Survey:
    """All that varies slowly: the light, the shadows, the lie of the land and its tracks."""

    def __init__(self, field: Battlefield) -> None:
        land = land_of(field.ground)
        x, y = paint.grid(
            (round(WIDTH + 2 * _MARGIN) * _CELLS, round(HEIGHT + 2 * _MARGIN) * _CELLS)
        )
        plot = Plot(x / _CELLS - _MARGIN, y / _CELLS - _MARGIN, _CELLS)
        seed = zlib.crc32(field.id.encode(errors="replace"))
        shape = x.size, y.size
        self.drifts, self.bare, swell, cloud = (
            paint.noise(shape, grain * _CELLS, seed + index, smoothness)
            for index, (grain, smoothness) in enumerate(((16, 1.7), (12, 1.8), (26, 3), (34, 2.6)))
        )
        height, solid = np.zeros((2, *shape), np.float32)
        hearths = np.zeros((3, *shape), np.float32)
        for kind, part, site in _sites(field, plot):
            inside = site.inside(site.depth)
            height[part] = np.maximum(height[part], painted(kind, site)[1] * inside)
            solid[part] = np.maximum(solid[part], inside)
            if kind in _HEARTHS:
                hearths[:, part[0], part[1]] += rgb(_HEARTHS[kind]) * inside
        self.track = self._track(plot, seed) + 9 * blur(solid, _CELLS / 2)
        """How far from the middle of a cart track."""
        self.bare += 2.2 * blur(solid, _CELLS)
        for at in field.markers:
            self.bare += 1.8 * paint.spot(plot.x - at.x, plot.y - at.y, 2)

        sun = 0.3 + 0.52 * paint.spot(plot.x - 0.36 * WIDTH, (plot.y - 0.36 * HEIGHT) * 1.3, 40)
        sun = sun * (0.74 + 0.26 * ramp(-1.2, 0.8, cloud))
        inland = np.minimum(
            WIDTH / 2 - np.abs(plot.x - WIDTH / 2), HEIGHT / 2 - np.abs(plot.y - HEIGHT / 2)
        )
        cast = blur(paint.cast_shadows(height * _CELLS * 0.9, 3 * _CELLS), 1)
        sky, sunlight = rgb(_AMBIENT) * 0.6, rgb(land.sun) * sun
        self.light_aloft = sky * 0.9 + sunlight * (1 - 0.6 * cast) + 0.08
        self.light = sky + sunlight * (1 - 0.95 * cast) * paint.relief(swell * _CELLS * 0.4)
        self.light *= (1 - 0.6 * blur(solid, 3)) * (1 - 0.3 * cast)
        self.light *= 0.6 + 0.4 * ramp(-3, 6, inland)
        self.light += 1.0 * blur(hearths, 1.3 * _CELLS)

    @staticmethod
    def _track(plot: Plot, seed: int) -> Field:
        turn = seed % 628 / 100
        east = HEIGHT / 2 + 4 * np.sin(plot.x / 11 + turn) + 1.2 * np.sin(plot.x / 4.3 + 2 * turn)
        north = WIDTH / 2 + 14 * math.sin(3 * turn) + 4 * np.sin(plot.y / 9 + turn)
        apart: Field = np.minimum(np.abs(plot.y - east), np.abs(plot.x - north))
        return apart


_survey_of = lru_cache(maxsize=4)(_Survey)


def _read(field: Field, plot: Plot) -> Field:
    return sampled(field, (plot.x + _MARGIN) * _CELLS, (plot.y + _MARGIN) * _CELLS)


def _turf(field: Battlefield, plot: Plot) -> Field:
    land, survey = land_of(field.ground), _survey_of(field)
    middling, fine = plot.middling, plot.fine
    blades = plot.noise(2, 30, 9)
    if plot.inch > _CLOSE:
        blades = 0.6 * blades + 0.8 * plot.noise(2, 61, 14)
    track = _read(survey.track, plot)
    ragged = 0.3 * middling + 0.16 * blades
    rut = ramp(0.26, 0.04, np.abs(track - 0.42))
    bare = np.maximum(
        0.75 * ramp(0.9, 2.1, _read(survey.bare, plot) + ragged),
        0.8 * ramp(1.25, 0.55, track + 0.4 * ragged),
    )
    drifts = _read(survey.drifts, plot)
    colour = blend(rgb(land.turf), rgb(land.tussock), ramp(-0.7, 1.3, drifts + ragged))
    colour = blend(colour, rgb(land.earth), bare)
    growth = land.growth * (1 - bare)
    height = 0.016 * middling + 0.0022 * fine + 0.0045 * growth * blades - 0.025 * rut
    colour *= 1 + 0.035 * middling + 0.02 * fine + 0.055 * growth * blades - 0.1 * rut
    if land.cracks:
        dry = land.cracks * ramp(0.3, -1, drifts + ragged)
        crack = ramp(0.09, 0, plot.cells(1.1).edge + 0.02 * fine) * dry
        colour *= 1 - 0.3 * crack
        height -= 0.018 * crack
    specks = ramp(2.4, 3, plot.noise(2, 19) + 0.3 * drifts)
    colour = blend(colour, rgb(land.speck), 0.6 * specks) * plot.lit(height)
    if land.puddles:
        wet = -drifts - 0.25 * middling - 0.1 * blades - 2 * bare
        water = rgb("#33474F") * (1 + 0.09 * plot.noise(3, 5, 22))
        colour = blend(colour * (1 - 0.3 * ramp(0.3, 0.9, wet)), water, 0.9 * ramp(0.85, 1.05, wet))
    return colour * _read(survey.light, plot)


def _with_obstacles(picture: Field, field: Battlefield, plot: Plot) -> Field:
    line = max(0.07, min(1.9 / plot.inch, 0.22))
    for kind, (across, down), site in _sites(field, plot):
        colour, height = painted(kind, site)
        light = _read(_survey_of(field).light_aloft, site)
        colour = (
            colour * site.lit(height) * light * (0.45 + 0.55 * site.inside(site.depth - 2 * line))
        )
        colour = blend(rgb(BORDER) * (0.35 + 0.5 * light), colour, site.inside(site.depth - line))
        under = picture[:, across, down] * (1 - 0.75 * site.inside(site.depth + line))
        picture[:, across, down] = blend(under, colour, site.inside(site.depth))
    return picture


def bake(field: Battlefield, size: Size, origin: Point, inch: float) -> pygame.Surface:
    def scenery(plot: Plot) -> Field:
        return _with_obstacles(_turf(field, plot), field, plot)

    return framing.bake(scenery, (WIDTH, HEIGHT), "#33271E", size, origin, inch)

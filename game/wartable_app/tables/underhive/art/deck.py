"""Paints any part of a floor at any scale: plates, hazards, walls and rim. For the bake thread."""

import numpy as np
import pygame

from wartable.underhive.floor import Floor
from wartable.underhive.terrain import SQUARE
from wartable_app.art import paint, palette, svg
from wartable_app.art.expanse import VOID
from wartable_app.art.paint import Field, Size, blend, ramp, rgb
from wartable_app.art.surveying import noises, off, sampled
from wartable_app.art.svg import Point
from wartable_app.tables.underhive.art.fittings import HAZARD, TAR
from wartable_app.tables.underhive.art.survey import FACE, RIM, Survey, survey_of

PLATE = "#4D535A"
WALL_TOP = "#9AA2A6"
WALL_FACE = "#454C55"
SLIME = "#7BA827"
_RUST = "#66412A"
_WARMTH = rgb("#FFBE90") * 1.5
"""Keeps yellow paint yellow under the cold light."""
_CHANCES = 37
"""Plates repeat after this many squares."""


class _Patch:
    """A column of `x` and a row of `y`, in inches, with the fields that lie over them."""

    def __init__(self, survey: Survey, x: Field, y: Field, inch: float) -> None:
        self.survey, self.x, self.y, self.inch = survey, x, y, inch
        broad, middling, fine, _ = noises()
        self.broad = sampled(broad, x * 6, y * 6)
        self.middling = sampled(middling, x * 15, y * 15)
        self.fine = sampled(fine, x * 34, y * 34)
        self.light = self.read(survey.light)

    def read(self, field: Field) -> Field:
        return self.survey.at(field, self.x, self.y)

    def inside(self, depth: Field) -> Field:
        """A mask with an edge that is one pixel soft."""
        mask: Field = np.clip(depth * self.inch + 0.5, 0, 1)
        return mask

    def lit(self, height: Field) -> Field:
        return 0.28 + 0.72 * paint.relief(height * self.inch)

    def chance(self, seed: int) -> Field:
        """A number from 0 to 1 for each square."""
        field: Field = np.random.default_rng(seed).random((_CHANCES, _CHANCES), np.float32)
        for axis, places in enumerate((self.x, self.y)):
            field = field.take((places // SQUARE).astype(np.intp).ravel(), axis, mode="wrap")
        return field

    def plates(self) -> Field:
        x, y, inside = self.x, self.y, self.inside
        from_x, from_y = off(x, SQUARE), off(y, SQUARE)
        edge, kind = np.minimum(from_x, from_y), self.chance(1)
        field = inside(edge - 0.36)
        rivet = ramp(0.09, 0.02, np.hypot(_rivet_gap(from_x), _rivet_gap(from_y))) * (1 - field)
        cell = SQUARE / 7
        u, v = x % cell - cell / 2, y % cell - cell / 2
        slant = v * (1 - 2 * ((x // cell + y // cell) % 2))
        tread = ramp(1, 0.3, np.hypot((u + slant) / 0.2, (u - slant) / 0.07))
        tread *= (kind < 0.26) * inside(edge - cell)
        slots = inside(0.05 - off(x, 0.21)) * (kind > 0.93)
        mesh = inside(0.062 - np.maximum(off(x, 0.25), off(y, 0.25))) * (abs(kind - 0.8) < 0.045)
        holes = (slots + mesh) * field
        rust = self.broad * 0.7 + self.middling * 0.5 + self.fine * 0.2 + ramp(0.4, 0, edge) * 0.45
        rust = ramp(0.35, 1.9, rust)
        height = 0.03 * ramp(0.01, 0.08, edge) + 0.04 * rivet + 0.021 * tread - 0.02 * holes
        height += self.fine * (0.0009 + 0.0028 * rust)
        tone = 0.88 + 0.2 * self.chance(2) + 0.045 * self.middling + 0.025 * self.fine
        colour = blend(rgb(PLATE) * tone, rgb(_RUST) * (1 + 0.1 * self.fine), 0.68 * rust)
        colour = self._hazard_paint(colour)
        shade = (1 - 0.55 * holes) * (1 - 0.42 * inside(0.025 - edge)) * (1 + 0.2 * rivet)
        return colour * (shade * self._seams(from_x, from_y) * self.lit(height)) * self.light

    def _seams(self, from_x: Field, from_y: Field) -> Field:
        survey, half = self.survey, SQUARE / 2
        west = survey.in_square(survey.west_seam, self.x + half, self.y)
        north = survey.in_square(survey.north_seam, self.x, self.y + half)
        seam = np.maximum(west * self.inside(0.07 - from_x), north * self.inside(0.07 - from_y))
        return 1 - 0.85 * seam

    def _hazard_paint(self, colour: Field) -> Field:
        band = self.inside(self.read(self.survey.pitfall) + 0.36)
        if not band.any():
            return colour
        stripes = blend(
            rgb(TAR), rgb(HAZARD) * _WARMTH, self.inside(0.18 - off(self.x + self.y, 0.72))
        )
        return blend(colour, stripes, band * ramp(1.9, 0.9, 0.7 * self.middling + 0.5 * self.fine))

    def with_pitfalls(self, picture: Field) -> Field:
        depth = self.read(self.survey.pitfall)
        hole = self.inside(depth)
        if not hole.any():
            return picture
        down = np.maximum(depth, 0)
        slope_x, slope_y = np.gradient(depth * self.inch)
        courses = 0.78 + 0.22 * np.cos(np.sqrt(down) * 30)
        side = np.exp(-down / 0.42) * courses * (0.6 + 0.32 * slope_y - 0.12 * slope_x)
        shaft = rgb("#8A96A2") * (side * (1 + 0.07 * self.middling)) + 0.008
        return blend(picture, shaft + 0.16 * self.inside(0.04 - depth), hole)

    def with_sludge(self, picture: Field) -> Field:
        depth = self.read(self.survey.sludge)
        if depth.max() < -0.6:
            return picture
        swirl = sampled(noises()[3], self.x * 11, self.y * 11)
        depth += 0.045 * np.clip(swirl + 0.6, -1, 2)
        stain = ramp(-0.45, 0.05, depth)
        brightness = 0.2 + 0.55 * ramp(0, 1.5, depth) + 0.2 * np.sin(3 * swirl + 6 * depth)
        slime = blend(rgb("#24400F"), rgb(SLIME) * 1.1, brightness)
        slime *= 0.3 + 0.7 * self.lit(0.04 * swirl)
        slime += rgb(palette.TOXIC) * (0.34 * ramp(0.1, 0, np.abs(depth - 0.06)))
        return blend(picture * (1 - 0.6 * stain), slime, self.inside(depth))

    def with_walls(self, picture: Field) -> Field:
        depth = self.read(self.survey.wall)
        footprint = self.inside(depth)
        if not footprint.any():
            return picture
        fall = np.clip((self.y % SQUARE - SQUARE + FACE) / FACE, 0, 1)
        ribs = 0.7 + 0.3 * self.inside(off(self.x, 0.4) - 0.06)
        streaks = 1 + 0.13 * sampled(noises()[1], self.x * 60, self.y * 5)
        glimmer = self.survey.at(self.survey.light_aloft, self.x, self.y + 0.6) ** 2
        face = rgb(WALL_FACE) * ((1.1 - 0.62 * fall) * ribs * streaks) * (0.72 * glimmer + 0.1)
        face += 0.07 * self.inside(0.05 - depth)
        top = self.read(self.survey.wall_top)
        wall = blend(face, self._wall_top(top), self.inside(top))
        return blend(picture * (1 - 0.7 * self.inside(depth + 0.05)), wall, footprint)

    def _wall_top(self, depth: Field) -> Field:
        x, y, inside = self.x, self.y + FACE / 2, self.inside
        across = self.survey.in_square(self.survey.runs_across, self.x, self.y)
        along = blend(y, x, across)
        well = ramp(0.26, 0.33, depth)
        joint = inside(0.025 - off(along, 2 * SQUARE)) * well
        vent = inside(off(along, SQUARE) - 0.5) * inside(depth - 0.52) * (self.chance(3) < 0.42)
        vent *= inside(0.05 - off(along, 0.2)) * self.survey.in_square(
            self.survey.straight, self.x, self.y
        )
        bolt = ramp(0.07, 0.02, np.hypot(depth - 0.16, off(along - 1 / 3, 2 / 3)))
        height = 0.1 * ramp(0, 0.11, depth) - 0.05 * well - 0.025 * (joint + vent) + 0.025 * bolt
        colour = blend(rgb(WALL_TOP), rgb("#778087"), well)
        colour *= (1 + 0.04 * self.middling + 0.022 * self.fine) * (1 - 0.55 * (vent + joint))
        rust = ramp(0.9, 2.3, 0.8 * self.middling - 0.5 * self.broad + 0.3 * self.fine)
        colour = blend(colour, rgb("#6E5540"), 0.55 * rust)
        return colour * self.lit(height + 0.0012 * self.fine) * self.read(self.survey.light_aloft)

    def with_rim(self, picture: Field) -> Field:
        out = -self.read(self.survey.table)
        beyond = self.inside(out)
        if not beyond.any():
            return picture
        slope_x, slope_y = np.gradient(out)
        along = np.where(np.abs(slope_y) > np.abs(slope_x), self.x, self.y)
        long = off(along, 6) < 0.5
        tick = self.inside(0.022 + 0.02 * long - off(along, 1)) * (out < 0.26 + 0.14 * long)
        steel = rgb("#2B2F37") * (1 + 0.04 * self.middling)
        steel *= self.lit(0.05 * ramp(0, 0.07, np.minimum(out, RIM - out)))
        rim = blend(steel, rgb("#B4B8C0"), tick * (0.45 + 0.45 * long))
        return blend(picture, blend(rgb(VOID), rim, self.inside(RIM - out)), beyond)

    def with_lamps(self, picture: Field) -> Field:
        for lamp in self.survey.lamps:
            dx, dy = self.x - lamp.x, self.y - lamp.y + FACE / 2
            near = np.ix_(
                np.arange(3), np.flatnonzero(abs(dx) < 1.6), np.flatnonzero(abs(dy) < 1.6)
            )
            dx, dy = dx[abs(dx) < 1.6][:, None], dy[abs(dy) < 1.6][None, :]
            tube = self.inside(0.07 - np.hypot(np.maximum(np.abs(dx) - 0.24, 0), dy))
            picture[near] += rgb(lamp.colour) * (0.6 * paint.spot(dx / 1.2, dy, 0.5)) + 0.6 * tube
        return picture


def _rivet_gap(from_edge: Field) -> Field:
    """Rivets stand in from each corner of a plate, and half way between."""
    gap: Field = np.minimum(np.abs(from_edge - 0.2), SQUARE / 2 - from_edge)
    return gap


def _scum(survey: Survey, floor: Floor) -> str:
    """Bubbles and a warning sign on each pool, in hundredths of an inch."""
    shapes, chance = "", np.random.default_rng(7)
    style = svg.fill("#B9E650", 0.35) + svg.stroke("#E2FF9A", 3.5, 0.8)
    dark = svg.fill("#16290A", 0.8)
    blade = svg.path("M13-8L45-26A52 52 0 0 1 45 26L13 8A15 15 0 0 0 13-8Z", dark)
    sign = svg.circle(9, dark) + "".join(svg.placed(blade, angle=turn) for turn in (90, 210, 330))

    def depth(x: float, y: float) -> float:
        return float(survey.at(survey.sludge, np.array([[x]]), np.array([[y]])).item())

    for pool in floor.sludge:
        low, high = np.min(pool, 0), np.max(pool, 0)
        middle_x, middle_y = np.mean(pool, 0).tolist()
        if depth(middle_x, middle_y) > 0.7:
            shapes += svg.placed(sign, (100 * middle_x, 100 * middle_y))
        for x, y, radius in chance.uniform((*low, 5), (*high, 19), (22, 3)).tolist():
            if depth(x, y) > 0.4:
                shapes += svg.circle(radius, style, (100 * x, 100 * y))
    return shapes


def bake(floor: Floor, size: Size, origin: Point, inch: float) -> pygame.Surface:
    """`origin` is the pixel of the table's (0, 0)."""
    survey = survey_of(floor)
    left, top, right, bottom = floor.bounds

    def strip(area: pygame.Rect) -> Field:
        # One pixel more all round gives the edge pixels their true slope, and so leaves no seam.
        area = area.inflate(2, 2)
        x, y = paint.grid(area.size)
        x = np.clip((x + area.x - origin[0]) / inch, left - 1, right + 1)
        y = np.clip((y + area.y - origin[1]) / inch, top - 1, bottom + 1)
        patch = _Patch(survey, x, y, inch)
        picture = patch.with_sludge(patch.with_pitfalls(patch.plates()))
        return patch.with_lamps(patch.with_rim(patch.with_walls(picture)))[:, 1:-1, 1:-1]

    picture = paint.in_strips(size, 0, strip)
    if floor.sludge:
        picture.blit(svg.render(_scum(survey, floor), size, origin, inch / 100))
    return picture

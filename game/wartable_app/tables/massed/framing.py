"""Paints any part of a table at any scale, in its ruled frame. For the bake thread."""

from collections.abc import Callable

import numpy as np
import pygame

from wartable_app.art import paint
from wartable_app.art.expanse import VOID
from wartable_app.art.paint import Field, Size, blend, ramp, rgb
from wartable_app.art.palette import Colour
from wartable_app.art.surveying import off
from wartable_app.art.svg import Point
from wartable_app.tables.massed.plot import Plot

RIM = 0.8
"""Inches of ruled frame round the table."""


def _with_rim(picture: Field, plot: Plot, table: Point, colour: Colour) -> Field:
    past_x, past_y = (
        np.abs(at - end / 2) - end / 2 for at, end in zip((plot.x, plot.y), table, strict=True)
    )
    out = np.maximum(past_x, past_y)
    if out.max() < -1 / plot.inch:
        return picture
    level = past_y > past_x
    along = np.where(level, plot.x, plot.y)
    grain = np.where(level, plot.noise(1, 3, 70), plot.noise(1, 70, 3))
    long = off(along, 6) < 0.5
    tick = plot.inside(0.03 + 0.03 * long - off(along, 1)) * (out < 0.32 + 0.26 * long)
    frame = rgb(colour) * (1 + 0.11 * grain)
    frame *= plot.lit(0.09 * ramp(0, 0.14, np.minimum(out, RIM - out)))
    brass = np.maximum(tick * (0.35 + 0.5 * long), 0.6 * plot.inside(0.06 - out))
    rim = blend(rgb(VOID), blend(frame, rgb("#B79F6C"), brass), plot.inside(RIM - out))
    return blend(picture, rim, plot.inside(out))


def bake(
    scenery: Callable[[Plot], Field],
    table: Point,
    colour: Colour,
    size: Size,
    origin: Point,
    inch: float,
) -> pygame.Surface:
    """`origin` is the pixel of the table's (0, 0)."""

    def strip(area: pygame.Rect) -> Field:
        # One pixel more all round gives the edge pixels their true slope, and so leaves no seam.
        area = area.inflate(2, 2)
        x, y = paint.grid(area.size)
        plot = Plot((x + area.x - origin[0]) / inch, (y + area.y - origin[1]) / inch, inch)
        return _with_rim(scenery(plot), plot, table, colour)[:, 1:-1, 1:-1]

    return paint.in_strips(size, 0, strip)

"""Fields that are functions of a place on the table, so that patches join at any scale.

Places come as a column of `x` and a row of `y`. All of it may run on the bake thread.
"""

import itertools
from functools import cache

import numpy as np

from wartable.geometry.plane import Polygon
from wartable_app.art import paint
from wartable_app.art.paint import Field


@cache
def noises() -> tuple[Field, Field, Field, Field]:
    """Broad, middling, fine and smooth."""
    recipes = ((70, 1.8), (40, 1.45), (8, 1.0), (40, 3.2))
    broad, middling, fine, smooth = (
        paint.noise((256, 256), grain, seed, smoothness)
        for seed, (grain, smoothness) in enumerate(recipes)
    )
    return broad, middling, fine, smooth


def off(places: Field, period: float) -> Field:
    """How far from the nearest multiple of the period."""
    apart: Field = np.abs((places + period / 2) % period - period / 2)
    return apart


def sampled(field: Field, xs: Field, ys: Field) -> Field:
    """A field or picture, repeated without end, between its cells at a column and row of places."""
    for axis, places in ((-2, xs), (-1, ys)):
        before = np.floor(places - 0.5)
        index = before.astype(np.intp).ravel()
        near, far = (field.take(index + step, axis, mode="wrap") for step in (0, 1))
        field = paint.blend(near, far, places - 0.5 - before)
    return field


def polygon_depth(polygon: Polygon, x: Field, y: Field, far: float) -> Field:
    """How far inside its edge, up to `far`; negative outside."""
    nearest = np.full((x.size, y.size), far, np.float32)
    inside = np.zeros(nearest.shape, np.bool_)
    for (ax, ay), (bx, by) in itertools.pairwise((*polygon, polygon[0])):
        dx, dy = bx - ax, by - ay
        along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
        nearest = np.minimum(nearest, np.hypot(x - ax - along * dx, y - ay - along * dy))
        if dy:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * dx / dy)
    return np.where(inside, nearest, -nearest)

"""A billow of smoke, gas or fire, to scale to any size."""

import numpy as np
import pygame

from wartable_app.art import paint
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour

_SIDE = 160


@picture_cache(megabytes=1)
def puff(colour: Colour, core: Colour | None = None) -> pygame.Surface:
    """As opaque as the colour in the middle, where it shades to `core`, and clear at its edge."""
    size = (_SIDE, _SIDE)
    x, y = (axis / (_SIDE / 2) - 1 for axis in paint.grid(size))
    billows = paint.blur(np.abs(paint.noise(size, 60, 3, 3.4)), 2) * 1.3
    billows += 0.22 * paint.noise(size, 30, 5, 2.6)
    distance = np.hypot(x, y)
    body = paint.ramp(0.95, 0.58, distance - 0.07 * billows) * paint.ramp(1, 0.9, distance)
    body *= np.clip(0.72 + 0.2 * billows, 0, 1)
    picture = paint.rgb(colour) * (0.5 + 0.34 * paint.relief(3 * billows) + 0.1 * billows)
    if core:
        heat = paint.ramp(0.62, 0, distance - 0.12 * billows)
        picture = paint.blend(picture, paint.rgb(core), heat)
    return paint.to_surface(picture, body * pygame.Color(colour).a / 255)

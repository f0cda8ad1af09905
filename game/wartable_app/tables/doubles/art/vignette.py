"""The menu's picture of Doubles: ruins against a burning sky."""

import numpy as np
import pygame

from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Size, blend, ramp, rgb
from wartable_app.art.stage import Stage, solid


def _bake(size: Size) -> pygame.Surface:
    stage, chance = Stage(size, "#FFB070"), np.random.default_rng(2)
    picture = blend(rgb("#101C38"), rgb("#E0703E"), ramp(0, 190, stage.y + 0 * stage.x))
    for colour, top in (("#4A3044", 110), ("#0C0A12", 170)):
        xs = np.arange(-stage.half_width - 20, stage.half_width, 22).tolist()
        towers = (f"M{x} 260V{top + chance.uniform(-35, 25)}l11-16l11 24V260Z" for x in xs)
        picture = stage.backlit(picture, solid(*towers), rgb(colour), 0.4)
    return stage.faded(picture)


def _stand_in(size: Size) -> pygame.Surface:
    return pygame.transform.smoothscale(_bake((size[0] // 6 + 2, size[1] // 6 + 2)), size)


def vignette(size: Size) -> Baked:
    return Baked(Recipe("doubles skyline", size, 620_000, lambda: _stand_in(size), _bake))

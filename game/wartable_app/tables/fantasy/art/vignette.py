"""The menu's picture of the fantasy battle: a host at sunset, a castle, and a wyvern over it."""

import numpy as np
import pygame

from wartable_app.art import paint, svg
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Field, Size, blend, blur, ramp, rgb
from wartable_app.art.stage import SOLID, Stage, limb, solid

_SUN = (-50, 112)
_RIM_LIGHT = "#FFB070"
_RIDGES = (("#C8605A", 134, 13, 1), ("#8A3A52", 156, 9, 2))
_FLAG = "M-78 128Q-66 121-56 129Q-46 135-32 130L-40 141L-30 151Q-46 156-57 148Q-67 142-78 149Z"
_RANKS = (("#5A2440", 196, 0.36), ("#35162E", 215, 0.48), ("#1A0B1A", 243, 0.64))


def _sky(stage: Stage) -> Field:
    dusk = blend(rgb("#2E1A48"), rgb("#B8486A"), ramp(-20, 85, stage.y))
    dusk = blend(dusk, rgb("#FF9E52"), ramp(55, 140, stage.y))
    sky: Field = dusk + rgb("#FFC070") * 0.4 * paint.spot(stage.x - _SUN[0], stage.y - _SUN[1], 62)
    return sky


def _ridge(stage: Stage, level: float, rise: float, seed: int) -> str:
    xs = np.arange(-stage.half_width - 9, stage.half_width + 9, 4)
    peaks = np.abs(np.sin(xs / 37 + seed)) + 0.45 * np.abs(np.sin(xs / 13 + 2 * seed))
    ys = level + rise * (peaks - 1) + np.sin(xs / 2.3)
    skyline = zip(xs.tolist(), ys.tolist(), strict=True)
    return svg.polygon([(-9999, 260), *skyline, (9999, 260)], SOLID)


def _castle() -> str:
    """On its crag, with the foot of its gate at the origin."""
    shapes = solid("M-75 45L-48 14L-40 0H44L52 18L90 45Z", "M-34 2V-26H38V2Z")
    for x, half, top in ((-33, 7, -44), (36, 7, -48), (-10, 8, -62), (11, 10, -76)):
        shapes += solid(f"M{x - half} 2V{top}H{x - half - 2}L{x} {top - 24}L{x + half + 2} {top}")
        shapes += solid(f"M{x - half} 2V{top}H{x + half}V2Z") + limb(0.8, (x, top), (x, top - 31))
        shapes += solid(f"M{x} {top - 31}l7 2l-7 2Z")
    return shapes + "".join(solid(f"M{x}-25v-5h3v5Z") for x in range(-26, 30, 6))


def _wyvern() -> str:
    body = (
        "M-30-4L-24-9L-20-14L-20-8Q-14-7-9-3Q2-5 12 2Q24 10 34 2L33-2L42-3L38 5L36 4Q24 15 10 7"
        "L11 14L6 17L7 12L2 7Q-8 7-13 1Q-17-3-22-3L-28 0L-25-4Z"
    )
    wings = "M-7-2L-11-22L4-38Q3-29 11-29Q6-22 16-19Q8-14 15-8Q7-7 6 1Z"
    far = "M-8-2L-19-19L-17-34Q-14-26-9-27L-6-10Z"
    return solid(body, wings, far)


def _spearman(lean: float) -> str:
    """Like the knight: facing right, with his feet at the origin."""
    body = "M-5-74Q-9-86 0-95Q9-86 5-74L15-70L13-36L11 0H3L0-28L-3 0H-11L-13-36L-15-70Z"
    spear = limb(2, (0, 40), (0, -78)) + solid("M0-96L4-80L0-74L-4-80Z")
    shield = solid("M-22-66H0V-46Q0-32-11-26Q-22-32-22-46Z")
    return solid(body) + shield + svg.placed(spear, (16, -48), lean)


def _knight() -> str:
    horse = (
        "M-34-44Q-20-54 4-58Q8-78 24-88L26-95L30-88L45-72L41-66L29-72Q27-62 28-54L43-55L50-40"
        "L45-38L40-48L29-45L40-38L35-24L30-26L33-35L18-37Q4-30-10-28L-6-16L-13-3L-8 0H-19L-14-15"
        "L-22-24L-28-14L-30-3L-26 0H-36L-35-17L-32-26Q-38-34-36-40Q-44-36-46-22Q-52-16-60-17"
        "Q-52-24-52-34Q-48-48-34-44Z"
    )
    rider = "M-14-52L-14-80L-9-84Q-13-94-5-98Q3-95 1-85L5-80L2-62L10-52L7-32H1L1-46Z"
    cloak = "M-11-83Q-28-82-44-68L-36-66L-42-57Q-26-56-12-62Z"
    plume = "M-5-97Q-12-108-26-99Q-16-100-9-92Z"
    sword = limb(5, (1, -79), (11, -88), (13, -100)) + limb(2, (8, -101), (19, -104))
    return solid(horse, rider, cloak, plume, "M12-102L19-132L22-136L22-131L16-102Z") + sword


def _bake(size: Size) -> pygame.Surface:
    stage = Stage(size, _RIM_LIGHT)
    haze = paint.noise(size, 40 * stage.scale, 3, 1.6)
    streaks = paint.stretched(
        paint.noise((max(4, size[0] // 9), size[1]), 22 * stage.scale, 8, 1.9), size
    )
    picture = _sky(stage) * (1 - 0.16 * ramp(0, 1.6, streaks) * ramp(130, 60, stage.y))
    sun = ramp(20, 19, np.hypot(stage.x - _SUN[0], stage.y - _SUN[1]))
    picture = blend(picture, rgb("#FFF4D6") * 1.2, sun)
    for index, (colour, level, rise, seed) in enumerate(_RIDGES):
        mist = 1 + 0.03 * haze + 0.3 * ramp(level, level + 40, stage.y)
        shapes = _ridge(stage, level, rise, seed)
        shapes += svg.placed(_castle(), (74, 132), scale=(0.95, 0.95)) * index
        picture = stage.backlit(picture, shapes, rgb(colour) * mist, 0.2)
    for x, y in ((84, 74), (64, 86), (108, 98), (43, 101)):
        picture += rgb("#FFC860") * paint.spot((stage.x - x) * 1.7, stage.y - y, 2.4)
    for channel in picture:
        channel += 0.4 * blur(np.maximum(channel - 0.75, 0), 8 * stage.scale)
    picture = stage.backlit(picture, svg.placed(_wyvern(), (-22, 58), 8), rgb("#2A1230"), 0.5)

    chance = np.random.default_rng(4)
    for index, (colour, foot, scale) in enumerate(_RANKS):
        if index == len(_RANKS) - 1:
            flag = solid(_FLAG)
            folds = 0.85 + 0.2 * np.sin(stage.x / 5)
            picture = stage.backlit(picture, flag, rgb("#C81E3C") * folds, 0.4)
        shapes = solid(f"M-9999 {foot - 3}H9999V260H-9999Z")
        for x in np.arange(-stage.half_width - 5, stage.half_width + 9, 34 * scale).tolist():
            if index < len(_RANKS) - 1 or not -8 < x < 104:
                at = x, foot + chance.uniform(-1.5, 1.5)
                shapes += svg.placed(_spearman(chance.uniform(-2, 6)), at, scale=(scale, scale))
        picture = stage.backlit(picture, shapes, rgb(colour), 0.35)
        picture += (
            rgb("#E0704E")
            * (0.1 + 0.02 * haze)
            * paint.spot(stage.x / 12, stage.y - foot + 8, 15)
            * (index < 2)
        )
    front = svg.placed(_knight(), (48, 234), scale=(0.92, 0.92)) + limb(1.8, (-78, 122), (-78, 240))
    return stage.faded(stage.backlit(picture, front, rgb("#0C060E"), 0.9))


def _stand_in(size: Size) -> pygame.Surface:
    stage = Stage((size[0] // 6 + 2, size[1] // 6 + 2), _RIM_LIGHT)
    dusk = blend(_sky(stage), rgb("#2A1228"), ramp(120, 200, stage.y))
    return pygame.transform.smoothscale(stage.faded(dusk), size)


def vignette(size: Size) -> Baked:
    return Baked(Recipe("fantasy vignette", size, 620_000, lambda: _stand_in(size), _bake))

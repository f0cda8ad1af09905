"""The menu's picture of Doubles: two allies back to back in a ruined city, under a ringed world."""

import numpy as np
import pygame

from wartable_app.art import paint, svg
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Field, Size, blend, ramp, rgb
from wartable_app.art.stage import Stage, limb, solid

_RIM_LIGHT = "#9FE0FF"
_WORLD, _WORLD_RADIUS = (52, 60), 35
_SKYLINES = (("#2F7FAE", 150, 15), ("#1A527C", 166, 21), ("#0F3150", 196, 27))
_FLAG = "M0 0Q10-5 20 0Q30 5 42 1L35 11L42 21Q30 25 20 20Q10 15 0 20Z"


def _sky(stage: Stage) -> Field:
    sky = blend(rgb("#07142E"), rgb("#17568A"), ramp(0, 130, stage.y))
    lit: Field = sky + rgb("#6CCBF5") * 0.62 * stage.blaze(85, 175)
    return lit


def _with_world(picture: Field, stage: Stage) -> Field:
    x, y = (stage.x - _WORLD[0]) / _WORLD_RADIUS, (stage.y - _WORLD[1]) / _WORLD_RADIUS
    along, across = 0.96 * x - 0.28 * y, 0.28 * x + 0.96 * y
    globe, out = ramp(1, 0.97, np.hypot(x, y)), np.hypot(along, across / 0.24)
    bands = 1 + 0.06 * np.sin(across * 13) + 0.04 * np.sin(across * 29)
    face = blend(rgb("#1B4674"), rgb("#DDF1FF"), paint.spot(x + 0.45, y + 0.4, 0.9)) * bands
    ring = ramp(1.35, 1.42, out) * ramp(1.95, 1.88, out) * (0.7 + 0.15 * np.sin(out * 30))
    picture = blend(picture, face, globe)
    return blend(picture, rgb("#A9D6F2"), ring * np.where(across > 0, 1, 1 - globe))


def _ruins(stage: Stage, level: float, width: float, chance: np.random.Generator) -> str:
    """Broken towers with lancet windows, which stand taller towards the sides."""
    shapes = solid(f"M-9999 {level + 26}H9999V260H-9999Z")
    for x in np.arange(-stage.half_width - width, stage.half_width, width * 1.15).tolist():
        top = level - min(50, abs(x + width / 2) * 0.3) + chance.uniform(-14, 16)
        jags = (f"L{x + width * n / 4} {top + chance.uniform(-11, 7)}" for n in range(5))
        windows = (
            f"M{x + width * share} {y}v8h{width / 7}v-8l{-width / 14}-3Z"
            for share in (0.2, 0.62)
            for y in np.arange(top + 16, level + 16, 16).tolist()
            if chance.random() < 0.65
        )
        shapes += solid(f"M{x} 260{''.join(jags)}V260Z{''.join(windows)}")
    return shapes


def _trooper() -> str:
    """Facing right, with his feet at the origin."""
    helmet = "M-6-78Q-9-93 2-94Q11-93 10-85L12-80L6-76Z"
    pack = "M-23-80H-12V-54H-21L-24-66ZM-24-87h8v8h-8Z"
    trunk = "M-13-76H12L14-60L9-46H-10L-14-58ZM-17-68Q-18-83-3-81Q5-78 3-66Z"
    legs = "M-11-48H10L22-29L21-7L29-3V0H10L9-24L0-33L-9-22L-15-6L-11 0H-28L-21-26Z"
    gun = "M8-70H24V-73H28V-70H44V-68H52V-63H44V-60H35L37-51H31L28-60H8Z"
    return solid(helmet, pack, trunk, legs, gun) + limb(8, (-4, -68), (6, -56), (22, -60))


def _bake(size: Size) -> pygame.Surface:
    stage, chance = Stage(size, _RIM_LIGHT), np.random.default_rng(2)
    haze = paint.noise(size, 40 * stage.scale, 3, 1.6)
    places = chance.uniform((-stage.half_width, stage.top), (stage.half_width, 120), (90, 2))
    stars = (svg.circle(chance.uniform(0.25, 0.7), svg.fill("#FFFFFF"), (x, y)) for x, y in places)
    picture = _sky(stage) * (1 + 0.04 * haze) + 0.7 * stage.mask("".join(stars))
    picture = _with_world(picture, stage)
    for colour, level, width in _SKYLINES:
        mist = 1 + 0.04 * haze + 0.5 * ramp(level, level + 50, stage.y) * stage.blaze(110, 200)
        picture = stage.backlit(
            picture, _ruins(stage, level, width, chance), rgb(colour) * mist, 0.2
        )
    behind, front = "", solid("M-9999 240H-150Q0 216 150 240H9999V260H-9999Z")
    for way, colour in ((-1, "#E4E8EE"), (1, "#F2A030")):
        flag = svg.placed(solid(_FLAG), (9 * way, 104), scale=(way, 1))
        picture = stage.backlit(picture, flag, rgb(colour) * (0.85 + 0.15 * np.sin(stage.x / 4)), 0)
        for x in np.arange(98, stage.half_width, 44).tolist():
            behind += svg.placed(_trooper(), (x * way, 230), scale=(0.55 * way, 0.55))
        front += svg.placed(_trooper(), (34 * way, 232), scale=(0.95 * way, 0.95))
        front += limb(1.8, (9 * way, 99), (5 * way, 235))
    picture = stage.backlit(picture, behind, rgb("#08192B"), 0.5)
    return stage.faded(stage.backlit(picture, front, rgb("#04080F"), 0.9))


def _stand_in(size: Size) -> pygame.Surface:
    stage = Stage((size[0] // 6 + 2, size[1] // 6 + 2), _RIM_LIGHT)
    night = blend(_sky(stage), rgb("#0B2238"), ramp(150, 220, stage.y))
    return pygame.transform.smoothscale(stage.faded(night), size)


def vignette(size: Size) -> Baked:
    return Baked(Recipe("doubles vignette", size, 620_000, lambda: _stand_in(size), _bake))

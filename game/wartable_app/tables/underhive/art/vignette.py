"""The menu's picture of Underhive: two gangers trade shots in a tunnel lit through a great fan."""

import numpy as np
import pygame

from wartable_app.art import paint, palette, svg
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Field, Size, blend, blur, ramp, rgb
from wartable_app.art.stage import SOLID, Stage, limb, solid

_FAN, _FAN_RADIUS = 118, 41
_HORIZON = 176
_GLARE = "#B6F04C"
_RIM_LIGHT = "#C4F56A"
_ARCHES = (
    ("#4E7A22", 1.0),
    ("#33561B", 1.34),
    ("#1F3814", 1.8),
    ("#10200D", 2.42),
    ("#0A140A", 3.3),
)


def _gunwoman() -> str:
    """Like the brute: about 100 tall, facing right, with her feet at the origin."""
    body = (
        "M-3-82L-5-90Q-4-98 3-98Q9-97 9-91L11-87L8-86L7-81Q13-80 13-72L8-58L11-49L24-31L22-7L31 0"
        "H16L14-26L1-39L-9-24L-23-7L-20 0H-32L-19-29L-10-50L-6-59L-12-74Q-11-81-3-82Z"
    )
    crest = "M7-96L9-107L3-101L1-112L-3-101L-9-109L-8-98L-17-101Q-12-92-26-82Q-10-82-4-92Z"
    coat = "M-8-62Q-22-52-40-30L-31-32L-32-22L-22-30Q-10-38 2-54Z"
    lasgun = "M2-79L18-78L20-81H44V-79H62V-80L68-78L62-74V-75H46V-72H35V-63H30V-72H16L4-70Z"
    arms = limb(5.5, (8, -75), (24, -63), (40, -71)) + limb(5.5, (-6, -75), (6, -62), (21, -70))
    return solid(body, crest, coat, lasgun) + arms


def _brute() -> str:
    body = (
        "M-3-88Q-24-90-25-72L-14-52L-17-42L-22-24L-31-8V0H-15L-17-7L-10-22L0-36L12-24L11-7L10 0"
        "H29L22-8L25-28L14-51L21-70Q21-82 12-85L14-92Q12-100 4-100Q-3-99-3-88Z"
    )
    spikes = "M-2-96L-3-106L2-100L5-110L7-100L13-105L11-95ZM-22-80L-31-90L-18-86L-19-97L-10-87Z"
    cannon = "M-8-60H30V-58H54V-61H61V-46H54V-49H30V-45H20V-33H4V-45H-8Z"
    arms = limb(10, (14, -76), (26, -68), (24, -60)) + limb(10, (-19, -77), (-27, -60), (-9, -53))
    return solid(body, spikes, cannon) + arms


def _arch(depth: float) -> list[svg.Point]:
    half = ((56, 58), (56, -30), (34, -52))
    return [(x * depth, _FAN + y * depth) for x, y in (*half, *((-x, y) for x, y in half[::-1]))]


def _fan() -> str:
    shapes = svg.circle(_FAN_RADIUS + 2, svg.stroke(palette.WHITE, 7)) + svg.circle(9, SOLID)
    blade = solid("M0-3Q22-4 41-15L43 3Q20 7 0 3Z")
    shapes += "".join(svg.placed(blade, angle=10 + index * 360 / 7) for index in range(7))
    return svg.placed(shapes, (0, _FAN))


def _clutter(half_width: float) -> str:
    """Cables that sag from the roof, and pipes down the nearer walls."""
    shapes = ""
    for left, right, sag in ((-150, 70, 88), (-40, 190, 62), (90, 420, 100), (-430, -110, 80)):
        cable = f"M{left}-6Q{(left + right) / 2} {sag} {right}-8"
        shapes += svg.path(cable, svg.stroke(palette.WHITE, 2))
    for place in np.arange(215, half_width + 10, 46).tolist():
        for x in (place, -place - 12):
            shapes += limb(11, (x, -200), (x, 250))
            shapes += "".join(svg.placed(svg.box(17, 6, 1, SOLID), (x, y)) for y in (50, 150))
    return shapes


def _air(stage: Stage) -> Field:
    bearing = np.arctan2(stage.y - _FAN, stage.x)
    rays = 0.5 + 0.5 * np.sin(7 * bearing + 1.2)
    haze = 0.34 * stage.blaze(80, _FAN) + (0.1 + 0.07 * rays) * stage.blaze(170, _FAN)
    air: Field = rgb("#0A140B") + rgb(_GLARE) * haze
    return air


def _walkway(stage: Stage) -> Field:
    joints = "".join(limb(0.8, (x * 14, _HORIZON), (x * 14 * 2.4, 257)) for x in range(-30, 31))
    for depth in (1.1, 1.25, 1.45, 1.72, 2.1):
        joints += limb(0.6 * depth, (-900, _FAN + 58 * depth), (900, _FAN + 58 * depth))
    sheen = paint.spot(stage.x * 1.5, (stage.y - _HORIZON) * 0.9, 75)
    steel = rgb("#0F1A0C") + rgb(_GLARE) * (0.55 * sheen + 0.1 * stage.blaze(150))
    return steel * (1 - 0.5 * stage.mask(joints))


def _bake(size: Size) -> pygame.Surface:
    stage = Stage(size, _RIM_LIGHT)
    grime = 1 + 0.1 * paint.noise(size, 30 * stage.scale, 6, 1.4)
    picture = _air(stage) * grime
    through = ramp(_FAN_RADIUS + 1, _FAN_RADIUS - 1, np.hypot(stage.x, stage.y - _FAN))
    picture = blend(picture, rgb(_GLARE) * (0.75 + 0.6 * stage.blaze(34, _FAN)), through)
    picture = stage.backlit(picture, _fan(), rgb("#1B3010") * grime, 0.3)
    floor = ramp(_HORIZON - 1, _HORIZON + 1, stage.y)
    picture = blend(picture, _walkway(stage) * grime, floor)
    for colour, depth in _ARCHES:
        arch = svg.line(_arch(depth), svg.stroke(palette.WHITE, 8 * depth))
        picture = stage.backlit(picture, arch, rgb(colour) * grime, 0.3)
    picture = stage.backlit(picture, _clutter(stage.half_width), rgb("#060B07"), 0.3)

    apart = min(112, stage.half_width * 0.6)
    muzzle = (66 - apart, 154.0)
    beam = stage.mask(limb(1.3, muzzle, (stage.half_width + 9, 140 - stage.half_width / 4)))
    alarm = (
        paint.spot(stage.x - 100, stage.y - 66, 4) * 2
        + paint.spot(stage.x - 100, stage.y - 66, 22) * 0.4
    )
    picture += rgb("#FF4630") * (alarm + 1.5 * beam + 1.4 * blur(beam, 2 * stage.scale))
    picture += rgb("#FFB070") * 1.4 * paint.spot(stage.x - muzzle[0] - 4, stage.y - muzzle[1], 6)
    for channel in picture:
        channel += 0.6 * blur(np.maximum(channel - 0.5, 0), 7 * stage.scale)
    picture *= 1 - 0.75 * paint.spot((np.abs(stage.x) - apart) / 4.5, stage.y - 232, 8)
    gangers = svg.placed(_gunwoman(), (-apart, 231))
    gangers += svg.placed(_brute(), (apart + 6, 228), scale=(-0.92, 0.92))
    return stage.faded(stage.backlit(picture, gangers, rgb("#060906"), 1.0))


def _stand_in(size: Size) -> pygame.Surface:
    stage = Stage((size[0] // 6 + 2, size[1] // 6 + 2), _RIM_LIGHT)
    return pygame.transform.smoothscale(stage.faded(_air(stage)), size)


def vignette(size: Size) -> Baked:
    return Baked(Recipe("underhive vignette", size, 620_000, lambda: _stand_in(size), _bake))

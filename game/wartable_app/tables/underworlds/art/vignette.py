"""The menu's picture of Underworlds: two fighters meet before a blaze of amber.

`vignette(size)` gives a `bakery.Baked` of any shape; a wider one shows more of the cave. Its foot
fades to the panel colour, so that a title can follow beneath it.
"""

import numpy as np
import pygame

from wartable_app.art import paint, palette, svg
from wartable_app.art.bakery import Baked, Recipe
from wartable_app.art.paint import Field, Size, blend, blur, ramp, rgb
from wartable_app.art.stage import SOLID, Stage, limb, solid
from wartable_app.tables.underworlds.art.scenery import crystal_shapes

_HORIZON = 184
_ROCK_LAYERS = (("#8A4614", 78, 52), ("#48230D", 62, 88), ("#170C08", 42, 128))


def _swordswoman() -> str:
    """Like the beast: about 100 tall, facing right, with her feet at the origin."""
    body = (
        "M-3-85L-5-92Q-5-101 1-108Q7-100 6-93L7-89L4-83Q13-84 15-76L10-58L13-48L23-30L21-6L30 0"
        "H15L13-25Q0-27-11-19L-23-5L-19 0H-31L-20-25L-9-50L-7-59L-14-75Q-12-83-3-83Z"
    )
    plume = "M2-105Q-9-118-23-105Q-30-97-38-98Q-26-89-17-99Q-10-105-3-98Z"
    cloak = "M-8-82Q-24-76-32-60Q-40-46-54-41Q-47-36-40-40Q-42-31-48-26Q-36-25-29-36Q-16-42-9-66Z"
    sword = solid("M-2.8-5V-56L0-66L2.8-56V-5Z", "M-11-10Q0-3 11-10L8-3H-8Z")
    sword += limb(3, (0, -4), (0, 13))
    arms = limb(6, (10, -77), (20, -66), (31, -69)) + limb(5.5, (2, -70), (15, -57), (28, -62))
    return solid(body, plume, cloak) + arms + svg.placed(sword, (31, -69), 24)


def _beast() -> str:
    body = (
        "M-2-86Q-20-88-23-72L-13-53L-17-42L-19-29L-32-18L-31 0H-20L-24-5L-23-14L-8-25L-2-35"
        "L13-28L7-14L12 0H24L18-6L17-13L26-30L12-51L19-67L18-77L27-76L30-82L21-90L17-97L5-96Z"
    )
    horns = "M9-93Q-8-94-7-106Q-6-114 2-119Q-2-108 2-104Q6-100 12-99Q24-102 22-116Q33-100 17-92Z"
    tail = "M-14-48Q-30-36-39-44Q-45-50-42-60Q-52-48-43-39Q-32-30-14-41Z"
    claw = "M33-66Q44-78 58-68Q48-69 43-63Q50-58 57-60Q48-48 34-57Z"
    cleaver = limb(3, (0, 9), (0, -10)) + solid("M-3-7Q-6-28 4-47Q6-38 12-35Q5-24 7-7Z")
    arms = limb(9, (12, -72), (22, -59), (35, -62)) + limb(9, (-16, -78), (-31, -82), (-29, -98))
    return solid(body, horns, tail, claw) + arms + svg.placed(cleaver, (-29, -99), 14)


class _Scene(Stage):
    def __init__(self, size: Size) -> None:
        super().__init__(size, "#FFAA40")

    def air(self) -> Field:
        bearing = np.arctan2(self.y - 160, self.x)
        rays = 0.5 + 0.5 * np.sin(15 * bearing) * np.sin(6 * bearing + 2)
        dusk = blend(rgb("#1C0F08"), rgb("#5E2D0E"), ramp(0, 170, self.y) * self.blaze(260))
        glare = rgb("#F5922E") * 0.55 * self.blaze(88)
        air: Field = dusk + glare + rgb("#FFC46B") * (0.24 * rays * self.blaze(150))
        return air

    def dripstones(self, length: float, clearing: float, chance: np.random.Generator) -> str:
        """Stalactites, longer towards the sides, and stalagmites outside the clearing."""
        shapes = ""
        for place in np.arange(-self.half_width - 10, self.half_width + 20, 15).tolist():
            x = place + chance.uniform(-6, 6)
            drop = length * chance.uniform(0.35, 1) * (0.7 + min(1.5, (x / 105) ** 2))
            girth = chance.uniform(12, 20)
            profile = [(-1.4, 0), (-0.7, 0.3), (-0.5, 0.36), (-0.25, 0.75), (0, 1), (0.2, 0.8)]
            profile += [(0.35, 0.52), (0.6, 0.42), (1.3, 0)]
            hang = drop - self.top * 0.6
            shapes += svg.polygon([(x + u * girth, self.top + v * hang) for u, v in profile], SOLID)
            if abs(x) > clearing:
                rising = [(x + 6 - u * girth, _HORIZON + 4 - v * drop * 0.7) for u, v in profile]
                shapes += svg.polygon(rising, SOLID)
        return shapes

    def floor(self) -> Field:
        """Hexes in perspective."""
        joints = ""
        columns = min(60, round(self.half_width / 13))
        for column in range(-columns, columns + 1):
            for row in range(9):
                centre = (column * 0.36, 1.2 + (row + column % 2 / 2) * 0.416)
                corners = svg.regular(6, 0.24, centre=centre)[:4]
                seen = [(150 * u / v, 148 + 150 / v) for u, v in corners]
                joints += svg.line(seen, svg.stroke(palette.WHITE, 2.2 / centre[1]))
        stone = rgb("#1B110B") + rgb("#E88A26") * 0.8 * self.blaze(88, 176)
        return stone * (1 - 0.62 * self.mask(joints))


def _bake(size: Size) -> pygame.Surface:
    scene = _Scene(size)
    chance = np.random.default_rng(12)
    grain = 1 + 0.08 * paint.noise(size, 30 * scene.scale, 6, 1.4)
    picture = scene.air()
    for colour, length, clearing in _ROCK_LAYERS:
        rock = rgb(colour) * (grain * (0.45 + 0.55 * scene.blaze(190)))
        picture = scene.backlit(picture, scene.dripstones(length, clearing, chance), rock, 0.3)
    picture = blend(picture, scene.floor() * grain, ramp(_HORIZON - 1, _HORIZON + 3, scene.y))

    crystals = scene.render(svg.placed(crystal_shapes(3), (0, _HORIZON + 4), scale=(0.74, 0.9)))
    amber = pygame.surfarray.array3d(crystals).transpose(2, 0, 1).astype(np.float32) / 240
    picture = blend(picture, amber, paint.mask_of(crystals))
    for channel in picture:
        channel += 0.55 * blur(np.maximum(channel - 0.55, 0), 7 * scene.scale)

    apart = min(105, scene.half_width * 0.55)
    underfoot = paint.spot((np.abs(scene.x) - apart - 6) / 4.5, scene.y - 232, 8)
    picture *= 1 - 0.75 * underfoot
    fighters = svg.placed(_swordswoman(), (-apart, 230), scale=(0.98, 0.98))
    fighters += svg.placed(_beast(), (apart + 4, 230), scale=(-1.02, 1.02))
    return scene.faded(scene.backlit(picture, fighters, rgb("#0B0708"), 1.1))


def _stand_in(size: Size) -> pygame.Surface:
    scene = _Scene((size[0] // 6 + 2, size[1] // 6 + 2))
    return pygame.transform.smoothscale(scene.faded(scene.air() * 0.8), size)


def vignette(size: Size) -> Baked:
    return Baked(Recipe("underworlds vignette", size, 620_000, lambda: _stand_in(size), _bake))

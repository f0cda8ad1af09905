"""Dice faces as cached squares: `die(kind, face, size, look)`.

`kind` is "attack" (bone), "defence" (slate), "magic" (violet), "d3", "firepower", "injury" or
"scatter"; any other is an ordinary die. `face` is a glyph name such as "smash", one of the named
faces of those dice, or a number: 1 to 6 as spots, any other as figures.
`look` is "plain", "success" (gold edge and a bar beneath the symbol) or "failure" (dimmed).
"""

from typing import Literal

import pygame

from wartable_app.art import glyphs, marks, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import stamp
from wartable_app.art.palette import Colour, mix

Look = Literal["plain", "success", "failure"]

_BODY_AND_INK = {
    "attack": ("#ECE4D0", "#1A1712"),
    "defence": ("#414A5E", "#FFFFFF"),
    "magic": ("#5B43A6", "#F6EEFF"),
    "plain": ("#F4F1EA", "#1A1712"),
    "d3": ("#BFD4E2", "#12181E"),
    "firepower": ("#E3B23C", "#1A1408"),
    "injury": ("#9C2434", "#FFF1EC"),
    "scatter": ("#3F6B58", "#F2FFF6"),
}
_FACE_GLYPHS = {
    ("firepower", "ammo"): "ammunition",
    ("injury", "flesh"): "water",
    ("injury", "serious"): "hospital",
    ("injury", "out"): "skull",
    ("scatter", "arrow"): "arrow-up-bold",
    ("scatter", "hit"): "crosshairs-gps",
}
_SPOT_PAIRS = ((1, -1), (1, 1), (1, 0))


def _spots(count: int, ink: Colour) -> str:
    places = [(0, 0)] * (count % 2)
    for x, y in _SPOT_PAIRS[: count // 2]:
        places += [(x, y), (-x, -y)]
    return "".join(svg.circle(2.7, svg.fill(ink), (7 * x, 7 * y - 2)) for x, y in places)


@picture_cache(megabytes=3)
def die(kind: str, face: str | int, size: int, look: Look = "plain") -> pygame.Surface:
    body, ink = _BODY_AND_INK.get(kind, _BODY_AND_INK["plain"])
    if isinstance(face, str):
        face = int(face) if face.isdecimal() else _FACE_GLYPHS.get((kind, face), face)
    if look == "failure":
        body = mix(body, palette.PANEL, 0.6)
        ink = mix(ink, body, 0.5 if pygame.Color(ink).r > 127 else 0.15)
    success = look == "success"
    edge = svg.stroke(palette.GOLD, 1.4) if success else svg.stroke(mix(body, "#FFFFFF", 0.25), 0.9)
    shapes = svg.placed(svg.box(29, 28, 6, svg.fill(mix(body, palette.BLACK, 0.5))), (0, -0.2))
    shapes += svg.placed(svg.box(28, 27.4, 5.5, svg.fill(body) + edge), (0, -1.8))
    shapes += svg.path("M-12.5-3V-10Q-12.5-14-8-14H9Q-4-12-12.5-3Z", svg.fill(palette.WHITE, 0.1))
    if success:
        shapes += svg.line([(-10, 15.2), (10, 15.2)], svg.stroke(palette.GOLD, 2.2))
    scale = size / 33
    spotted = isinstance(face, int) and 1 <= face <= 6
    if spotted:
        shapes += _spots(int(face), ink)
    picture = svg.render(shapes, (size, size), (size / 2, size / 2), scale)
    middle = (size / 2, size / 2 - 1.8 * scale)
    if isinstance(face, str):
        stamp(picture, glyphs.icon(face, size - 2 * round(6.5 * scale), ink), middle)
    elif not spotted:
        stamp(picture, marks.figures(str(face), 20 * scale, ink), middle)
    return picture

"""Dice and words that an animation lays over the board."""

from collections.abc import Callable
from math import sin

import pygame
from pygame import Rect, Surface

from wartable.engine.events import Dice, Event
from wartable.geometry.plane import Point
from wartable.underhive import dice as underhive_dice
from wartable.underhive.battle import Battle
from wartable_app.art import dice, overlays, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.plates import Plates

Painter = Callable[[Surface, Lens, float, float], object]
"""It is given the scale and the progress."""

_FACES = {
    each.name: each.faces
    for each in (underhive_dice.FIREPOWER, underhive_dice.INJURY, underhive_dice.SCATTER)
}
_DIE, _PADDING = 38, 10
_CARD = panels.Look("#14161C", palette.GOLD_EDGE)
_BANNER = text.Style(30, palette.GOLD, "display")


def _die(roll: Dice, index: int, size: int, left: float) -> Surface:
    """`left` is the share of its tumble that is still to come."""
    if not left:
        look: dice.Look = "plain"
        if roll.successes:
            look = "success" if roll.successes[index] else "failure"
        return dice.die(roll.die, roll.faces[index], size, look)
    faces = _FACES.get(roll.die, underhive_dice.D6.faces)
    face = faces[int(left * 7 + index * 2) % len(faces)]
    turn = left**2 * (400 + 70 * index) * (-1) ** index
    return pygame.transform.rotozoom(dice.die(roll.die, face, size), turn, 0.9)


def roll(battle: Battle, event: Event, at: Point | None, *, tumbling: bool) -> Painter:
    """Beside the place, or else in the middle of the board."""
    rolled = event.dice
    assert rolled is not None

    def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
        size, padding = round(_DIE * scale), round(_PADDING * scale)
        title = text.render(event.title, text.STRONG.scaled(scale))
        row = len(rolled.faces) * (size + padding // 2)
        card = Surface(
            (max(title.width, row) + 2 * padding, title.height + size + 2 * padding),
            pygame.SRCALPHA,
        )
        panels.draw_panel(card, card.get_rect(), _CARD, scale)
        card.blit(title, title.get_rect(midtop=(card.width // 2, padding // 2)))
        left = (1 - progress) * tumbling
        for index in range(len(rolled.faces)):
            x = (card.width - row) / 2 + (index + 0.5) * row / len(rolled.faces)
            y = card.height - padding - size / 2 - abs(sin(left * 6)) * padding * left
            stamp(card, _die(rolled, index, size, left), (x, y))
        if at and lens.frame.collidepoint(lens.pixel(at)):
            Plates(surface, lens, scale, battle).stamp(card, at, 1.1)
        else:
            stamp(surface, card, lens.frame.center)

    return paint


def rising(words: str, colour: Colour, at: Point) -> Painter:
    def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
        x, y = lens.pixel(at)
        rise = lens.inch * (0.7 + 0.5 * progress**0.5) + 10 * scale
        overlays.draw_plate(surface, words, (x, y - rise), scale, colour, solid=True)

    return paint


def banner(event: Event) -> Painter:
    def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
        words = text.render(event.title, _BANNER.scaled(scale))
        if words.width > 0.85 * lens.frame.width:
            words = text.render(event.title, text.STRONG.coloured(palette.GOLD).scaled(scale))
        box = Rect((0, 0), words.size).inflate(72 * scale, 28 * scale)
        box.center = lens.frame.center
        panels.draw_panel(surface, box, panels.LIT, scale)
        stamp(surface, words, box.center)

    return paint

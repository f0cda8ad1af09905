"""The card on the table that shows a roll, or tells of something that has happened."""

from math import ceil

import pygame
from pygame import Rect, Surface

from wartable.engine.events import Dice, Event
from wartable_app.art import marks, paint, palette, panels, text
from wartable_app.tables.tally import FACES, Tally, draw_dice

_WIDTH, _DIE = 380, 36


def tumbling(dice: Dice, turn: int) -> Dice:
    """As many dice as there will be, up to six, showing any faces."""
    count = min(FACES, len(dice.faces))
    faces = tuple([(turn * 5 + place * place * 3 + turn * place) % 6 + 1 for place in range(count)])
    return Dice(dice.die, faces, (False,) * count)


def picture(
    event: Event, counted: Tally | None, livery: int | None, scale: float, turn: int | None = None
) -> Surface:
    """`counted` is its roll, if that is a pool. While `turn` counts up, the dice still roll."""

    def px(units: float) -> int:
        return round(units * scale)

    pad, title = px(12), text.STRONG.scaled(scale)
    note, room = text.NOTE.scaled(scale), px(_WIDTH) - 2 * pad
    roll = counted or event.dice
    titles = text.wrap(event.title, title, room - px(22))
    notes = [] if counted else text.wrap(event.note, note, room) if event.note else []
    line, side = text.line_height(title), px(_DIE)
    height = line * (len(titles) + len(notes)) + (side + px(6)) * bool(roll)
    height += ceil(line * 1.2) * bool(counted)
    surface = Surface((room + 2 * pad, height + pad + px(4)), pygame.SRCALPHA)
    edge = palette.GOLD_EDGE if livery is None else palette.side(livery)
    panels.draw_box(surface, surface.get_rect(), "#101218", edge, px(9), max(1, px(1.5)))
    y = px(8)
    if livery is not None:
        paint.stamp(surface, marks.side_mark(livery, px(7)), (pad + px(7), y + line / 2))
    for words in titles:
        text.draw(surface, words, title, (pad + px(22) * (livery is not None), y + line / 2))
        y += line
    if roll:
        lying = roll if roll.successes else Dice(roll.die, roll.faces, (True,) * len(roll.faces))
        shown = lying if turn is None else tumbling(roll, turn)
        draw_dice(surface, shown, Rect(pad, y + px(3), room, side), text.STAT.scaled(scale))
        y += side + px(6)
    if turn is None:
        for words in notes:
            text.draw(surface, words, note, (pad, y + line / 2))
            y += line
    if counted:
        y += ceil(line * 0.6)
        left = text.draw(surface, f"{counted.name}   ", title, (pad, y))
        if turn is None:
            text.draw(
                surface, counted.outcome, text.STAT.coloured(palette.GOLD).scaled(scale), (left, y)
            )
        text.draw(surface, counted.expectation, note, (pad + room, y), "right")
    return surface

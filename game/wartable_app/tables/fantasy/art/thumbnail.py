"""A small picture of a battle in progress, for the menu."""

import pygame
from pygame import Surface

from wartable.engine.view import View
from wartable.fantasy.battle import Battle
from wartable_app.art import palette, svg
from wartable_app.art.paint import Size
from wartable_app.tables.fantasy.art import ground

_DRAWN_HEIGHT = 240
"""A lower picture is drawn about this high and averaged down."""
_LARGER = 1.2
"""Than life, so that a model can be seen."""


def thumbnail(view: View, size: Size) -> Surface:
    zoom = max(1, round(_DRAWN_HEIGHT / max(1, size[1])))
    picture = Surface((max(1, size[0]) * zoom, max(1, size[1]) * zoom))
    battle = Battle(view.state, view.content, [])
    (left, top), inch = ground.covering(picture.size)
    ground.draw_plain(battle.battlefield, picture, (left, top), inch)
    for x, y in battle.battlefield.markers:
        diamond = svg.regular(4, 1.6 * inch, centre=(left + x * inch, top + y * inch))
        pygame.draw.polygon(picture, palette.GOLD, diamond)
    for unit in battle.on_table():
        radius = view.content.units[unit.type].base / 2 * inch * _LARGER
        for each in unit.models:
            at = left + each.at.x * inch, top + each.at.y * inch
            pygame.draw.aacircle(picture, palette.side(unit.seat), at, radius)
    return pygame.transform.smoothscale(picture, size)

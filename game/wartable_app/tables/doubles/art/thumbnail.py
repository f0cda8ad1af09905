"""A small picture of a battle in progress, for the menu."""

import pygame
from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.engine.view import View
from wartable_app.art import palette
from wartable_app.art.paint import Size
from wartable_app.tables.doubles.art import ground

_INCH = 6


def thumbnail(view: View, size: Size) -> Surface:
    picture, battle = Surface((WIDTH * _INCH, HEIGHT * _INCH)), Battle(view.state, view.content, [])
    if battle.state.layout:
        ground.draw_plain(battle.layout, battle.state.attacker, picture, (0, 0), _INCH)
    for unit in battle.units():
        for each in unit.models:
            at, radius = (
                (each.at.x * _INCH, each.at.y * _INCH),
                battle.kind(unit, each).base * _INCH,
            )
            pygame.draw.aacircle(picture, palette.side(unit.team), at, 0.6 * radius)
    return pygame.transform.smoothscale(picture, size)

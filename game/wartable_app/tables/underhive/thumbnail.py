"""A small picture of a battle in progress, for the menu."""

import pygame
from pygame import Surface

from wartable.engine.view import View
from wartable.underhive.battle import Battle
from wartable.underhive.state import SEATS
from wartable_app.art import palette, tokens
from wartable_app.art.paint import Size, stamp
from wartable_app.tables.underhive.art import ground

_DRAWN_HEIGHT = 240
"""A lower picture is drawn about this high and averaged down."""
_TOKEN = 1.1
"""A fighter's radius in inches: larger than life, so that it can be seen."""


def thumbnail(view: View, size: Size) -> Surface:
    zoom = max(1, round(_DRAWN_HEIGHT / max(1, size[1])))
    picture = Surface((size[0] * zoom, size[1] * zoom))
    picture.fill(palette.INK)
    battle = Battle(view.state, view.content, [])
    (_battlefield if battle.state.terrain.tiles else _gangs)(picture, battle)
    return pygame.transform.smoothscale(picture, size)


def _battlefield(picture: Surface, battle: Battle) -> None:
    floor = battle.field.floor
    picture.blit(ground.thumbnail(floor, battle.state.terrain, picture.size))
    left, top, right, bottom = floor.bounds
    inch = min(picture.width / (right - left), picture.height / (bottom - top))
    for fighter in battle.on_table():
        x = picture.width / 2 + (fighter.at.x - (left + right) / 2) * inch
        y = picture.height / 2 + (fighter.at.y - (top + bottom) / 2) * inch
        pygame.draw.aacircle(picture, palette.INK, (x, y), inch * _TOKEN * 1.3)
        pygame.draw.aacircle(picture, palette.side(fighter.seat), (x, y), inch * _TOKEN)


def _gangs(picture: Surface, battle: Battle) -> None:
    """Before there is a battlefield."""
    step = picture.width / len(SEATS)
    radius = max(2, round(min(step, picture.height) * 0.34))
    for seat in SEATS:
        token = tokens.token("pistol", seat, radius)
        stamp(picture, token, (step * (seat + 0.5), picture.height / 2))

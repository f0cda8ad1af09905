"""Which token stands for a model of the fantasy battle."""

import pygame

from wartable.fantasy import content
from wartable.fantasy.content import UnitType
from wartable_app.tables.massed.tokens import CASTER, SORCERER, WARLORD, model

__all__ = ["CASTER", "SORCERER", "crest_of", "glyph_of", "model", "portrait"]


def crest_of(type_: UnitType) -> str:
    if content.WARLORD in type_.keywords:
        return WARLORD if type_.caster is None else SORCERER
    return "" if type_.caster is None else CASTER


def glyph_of(type_: UnitType, kind: int = -1) -> str:
    return type_.models[kind].glyph or type_.glyph


def portrait(seat: int, type_: UnitType, radius: float) -> pygame.Surface:
    return model(seat, type_.glyph or glyph_of(type_), radius, crest=crest_of(type_))

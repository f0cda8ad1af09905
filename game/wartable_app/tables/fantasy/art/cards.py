"""The illustrated strip at the head of a quest card."""

import zlib

import pygame

from wartable.fantasy.content import Quest
from wartable_app.art.illustration import HUES, illustration
from wartable_app.art.paint import Size


def quest_head(
    quest: Quest, size: Size, greyed: bool = False, *, bare: bool = False
) -> pygame.Surface:
    """Unless `bare`, it has a glyph at the left of the title. Quests that ask alike share a hue."""
    hues = list(HUES.values())
    asks = quest.conditions[0].test if quest.conditions else ""
    hue = hues[zlib.crc32(asks.encode(errors="replace")) % len(hues)]
    glyph = None if bare else quest.glyph or "script-text"
    return illustration(glyph, hue, size, greyed, corner=size[1] // 6)

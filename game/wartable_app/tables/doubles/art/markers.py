"""Objective and operation markers, centred in their surfaces."""

import pygame

from wartable_app.art import marks, paint, palette
from wartable_app.art.cache import picture_cache
from wartable_app.tables.massed.markers import backed_mark, objective

__all__ = ["objective", "operation", "team_badge"]


@picture_cache(megabytes=1)
def team_badge(glyph: str, team: int, radius: float) -> pygame.Surface:
    """In the team's colour, with its mark at the shoulder."""
    badge = marks.badge(glyph, max(14, round(2 * radius)), palette.side(team))
    picture = pygame.Surface((2 * badge.width, 2 * badge.height), pygame.SRCALPHA)
    x, y = picture.get_rect().center
    paint.stamp(picture, badge, (x, y))
    shoulder = x + badge.width * 0.45, y - badge.height * 0.45
    paint.stamp(picture, backed_mark(team, max(4, badge.width * 0.2)), shoulder)
    return picture


def operation(team: int, radius: float) -> pygame.Surface:
    return team_badge(("flag", "flag-triangle")[team], team, radius)

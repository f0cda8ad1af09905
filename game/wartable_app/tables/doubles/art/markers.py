"""Objective and operation markers, centred in their surfaces."""

import pygame

from wartable_app.art import marks, palette
from wartable_app.tables.massed.markers import objective

__all__ = ["objective", "operation"]


def operation(team: int, radius: float) -> pygame.Surface:
    return marks.badge(
        ("flag", "flag-triangle")[team], max(14, round(2 * radius)), palette.side(team)
    )

"""Puts the screens on the window, drawing only the areas that have changed."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette
from wartable_app.widgets import Screen
from wartable_app.widgets.screen import add_damage

_DIMMED = (88, 88, 96)


class Painter:
    """The window's surface keeps the last frame; the screens under an overlay are one picture."""

    def __init__(self) -> None:
        self._painted: tuple[object, ...] = ()
        self._backdrop: Surface | None = None

    def start_afresh(self) -> None:
        self._painted = ()

    def paint(self, surface: Surface, screens: Sequence[Screen], toasts: Screen) -> bool:
        """Draw the visible screens, given from the bottom up. Returns whether anything changed."""
        *beneath, top = screens
        scene = (surface.size, *screens)
        areas: list[Rect] = []
        if scene != self._painted or any(screen.damaged for screen in beneath):
            self._painted = scene
            self._backdrop = self._dimmed(surface, beneath) if top.overlay else None
            areas.append(surface.get_rect())
        for screen in (top, toasts):
            for area in screen.damaged:
                add_damage(areas, area)
            screen.damaged.clear()
        try:
            for area in areas:
                surface.set_clip(area)
                if self._backdrop is not None:
                    surface.blit(self._backdrop, area, area)
                top.paint(surface)
                toasts.paint(surface)
        finally:
            surface.set_clip(None)
        return bool(areas)

    @staticmethod
    def _dimmed(like: Surface, screens: Sequence[Screen]) -> Surface:
        picture, shade = Surface(like.size), Surface((like.width, 64))
        picture.fill(palette.INK)
        shade.fill(_DIMMED)
        for screen in screens:
            screen.damaged.clear()
            screen.paint(picture)
            for y in range(0, like.height, shade.height):
                picture.blit(shade, (0, y), special_flags=pygame.BLEND_RGB_MULT)
        return picture

"""A notice for when the bots' book-keeping holds up the window, as when many gangs are founded."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import pygame

from wartable_app.art import palette, panels, text

if TYPE_CHECKING:
    from wartable_app.app import App

_PATIENCE = 0.4
_SIZE = (760, 72)
_PRESSES = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)


class Waiting:
    """It draws straight on the window, since no frame is drawn while the work goes on."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._due = time.monotonic() + _PATIENCE
        self._shown = ""

    def say(self, words: str) -> None:
        if time.monotonic() < self._due:
            return
        pygame.event.pump()  # Or the system would report that the window has hung.
        if words == self._shown:
            return
        self._shown = words
        window, screen = self._app.window, self._app.top
        box = pygame.Rect(0, 0, *map(screen.px, _SIZE))
        box.center = window.surface.get_rect().center
        look = panels.Look(palette.GOLD_PANEL, palette.GOLD_EDGE)
        panels.draw_panel(window.surface, box, look, screen.scale)
        style = text.PROMPT.scaled(screen.scale)
        line = text.ellipsise(words, style, box.width - screen.px(32))
        text.draw(window.surface, line, style, box.center, "centre")
        window.native.flip()

    def close(self) -> None:
        """Presses made meanwhile were not meant for whatever comes next."""
        if self._shown:
            pygame.event.clear(_PRESSES)
            pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))

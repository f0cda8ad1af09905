"""The table of sand that lies behind the menu and the new-game screen."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from pygame import Surface

from wartable_app.art.backdrop import backdrop
from wartable_app.art.bakery import Baked
from wartable_app.widgets import Screen, Size

if TYPE_CHECKING:
    from wartable_app.app import App

_in_use: WeakValueDictionary[Size, Baked] = WeakValueDictionary()
"""Screens that are open together share one bake."""


class SandScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._sand: Baked | None = None
        self._drawn: Surface | None = None

    def on_resize(self) -> None:
        size = self.rect.size
        self._sand = _in_use[size] = _in_use.get(size) or backdrop(size)
        self._drawn = self._sand.picture

    def update(self, dt: float) -> None:
        self._take_the_sand()

    def advance_beneath(self, dt: float) -> None:
        super().advance_beneath(dt)
        self._take_the_sand()

    def _take_the_sand(self) -> None:
        if self._sand is not None:
            self._sand.arrived()
            if self._sand.picture is not self._drawn:
                self._drawn = self._sand.picture
                self.redraw()

    def draw(self, surface: Surface) -> None:
        if self._drawn is not None:
            surface.blit(self._drawn)

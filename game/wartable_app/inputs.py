"""Takes the window's mouse and key events to the screen on top."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import ref

import pygame

from wartable_app.actions import is_modifier, key_of, types_text
from wartable_app.widgets import Point, Screen, TextEntry

if TYPE_CHECKING:
    from wartable_app.app import App

_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 5
_NUDGE_PIXELS = 12
"""A mouse that has moved less than this was only knocked."""
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class Inputs:
    """Either the pointer or the keyboard's focus is in charge, whichever was used last."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.by_keyboard = False
        self._mouse: Point | None = None
        self._last_press: tuple[float, Point, ref[Screen]] | None = None
        self._keys_down: set[int] = set()
        self._key_was_action = False

    @property
    def pointer(self) -> Point | None:
        """It points at nothing while the keyboard is in charge."""
        return None if self.by_keyboard else self._mouse

    @property
    def typing(self) -> bool:
        focus = self._app.top.focus.widget
        return focus is not None and focus.takes_text

    @property
    def pointed_at(self) -> Screen:
        app = self._app
        on_toast = app.toasts.pointer.over and app.top.pointer.holding is None
        return app.toasts if on_toast else app.top

    def handle(self, event: pygame.Event) -> None:
        app, top = self._app, self._app.top
        match event.type:
            case pygame.MOUSEMOTION:
                pos, was = app.window.to_pixels(event.pos), self._mouse
                if not (self.by_keyboard and was and math.dist(pos, was) < _NUDGE_PIXELS):
                    self._use_mouse(pos)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                self._use_mouse(pos := app.window.to_pixels(event.pos))
                if not self._ends_double_click(pos):
                    self.pointed_at.pointer.press(pos, event.button)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                for screen in (top, app.toasts):
                    screen.pointer.release(app.window.to_pixels(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                if self.by_keyboard:
                    self._use_mouse(self._mouse)
                top.pointer.wheel(event.precise_x, event.precise_y)
            case pygame.WINDOWLEAVE:
                self._mouse = None
                self._point()
            case pygame.KEYDOWN:
                self._press_key(event)
            case pygame.KEYUP:
                self._keys_down.discard(event.key)
                self._key_was_action = False
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
            case pygame.TEXTINPUT if top.focus.widget and not self._key_was_action:
                top.focus.widget.on_text(event.text)
            case pygame.DROPFILE:
                top.on_drop(Path(event.file))

    def _use_mouse(self, pos: Point | None) -> None:
        self._mouse = pos
        if self.by_keyboard:
            self.by_keyboard = False
            for screen in self._app.screens:
                screen.focus.put_away()
        self._point()

    def _point(self) -> None:
        app = self._app
        app.toasts.pointer.move(self.pointer)
        app.top.pointer.move(self.pointer if self.pointed_at is app.top else None)

    def _ends_double_click(self, pos: Point) -> bool:
        """Whether the first half has closed its screen, so that this would land on another."""
        app = self._app
        last, self._last_press = self._last_press, (app.time, pos, ref(app.top))
        if last is None:
            return False
        when, where, screen = last
        quick = (
            app.time - when < _DOUBLE_CLICK_SECONDS and math.dist(pos, where) < _DOUBLE_CLICK_PIXELS
        )
        return quick and screen() not in app.screens

    def _press_key(self, event: pygame.Event) -> None:
        app, repeated = self._app, event.key in self._keys_down
        self._keys_down.add(event.key)
        key, box = key_of(event), app.top.focus.widget
        if is_modifier(key) or (not repeated and app.top.on_key(key)):
            return
        if isinstance(box, TextEntry) and types_text(key) and box.takes_key(key):
            # A held key that opened this text box must not type into it.
            self._key_was_action &= repeated
            return
        actions = [a.name for a in app.keymap.actions_for(key) if a.repeats or not repeated]
        self._key_was_action = app.perform(*actions) and types_text(key)
        if app.top.focus.ring_shows and not (self.by_keyboard or app.top.pointer.holding):
            self.by_keyboard = True
            self._point()

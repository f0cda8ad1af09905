"""The mouse: what it is over, what it is pressing, and the tooltip that it calls up."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from wartable_app.art import panels, text
from wartable_app.widgets.base import Widget
from wartable_app.widgets.focus import identity
from wartable_app.widgets.labels import Text
from wartable_app.widgets.layout import Panel
from wartable_app.widgets.options import Point

if TYPE_CHECKING:
    from wartable_app.widgets.screen import Screen

_CLICK = re.compile(r"\bClick(?= for | to )")
_STIR = 6
"""How far the pointer must move to count as having moved."""


class Pointer:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.pos: Point | None = None
        self.over: list[Widget] = []
        """The widget under the pointer, then each one around it."""
        self.holding: Widget | None = None
        self._held_as: tuple[type, str] | None = None
        self._button = 0
        self._stale = False
        self._clicked: tuple[Point, list[Widget]] | None = None
        """Where it last pressed and on what, until it moves away."""

    @property
    def pointed_at(self) -> list[Widget]:
        """`over`, less what has merely come under it since a click."""
        return [each for each in self.over if not self._clicked or each in self._clicked[1]]

    @property
    def cursor(self) -> int:
        shapes = (widget.cursor_at(self.pos) for widget in self.over if self.pos and widget.showing)
        return next((shape for shape in shapes if shape is not None), pygame.SYSTEM_CURSOR_ARROW)

    def look_again(self) -> None:
        """Widgets have moved under the pointer."""
        self._stale = True

    def settle(self) -> None:
        if self._stale:
            self._hover()

    def _hover(self) -> None:
        self._stale = False
        found = self._screen.front.hit(self.pos) if self.pos else None
        former, self.over = self.over, list(found.lineage()) if found else []
        for widget in former:
            if widget not in self.over:
                widget.hovered = False
                if widget.showing:
                    widget.on_hover(None)
                if widget.clickable:
                    widget.redraw()
        for widget in self.over:
            if not widget.hovered and widget.clickable:
                widget.redraw()
            widget.hovered = True
            if widget.showing:
                widget.on_hover(self.pos)

    def move(self, pos: Point | None) -> None:
        self.pos = pos
        if pos and self._clicked and math.dist(pos, self._clicked[0]) > self._screen.px(_STIR):
            self._clicked = None
        self._hover()
        if pos and self.holding is not None and self.holding.showing:
            self.holding.on_drag(pos)

    def arrive(self, pos: Point | None) -> None:
        """The screen has come up under it, so it has pointed at nothing yet."""
        self._clicked = pos and (pos, [])
        self.move(pos)

    def press(self, pos: Point, button: int) -> None:
        if button == self._button:
            self.let_go()  # Its release never came.
        if self.holding is not None:
            return
        self.move(pos)
        screen, self._clicked = self._screen, (pos, self.over)
        screen.tooltips.dismiss()
        if screen.popover is not None and not self.over:
            screen.close_popover()
            return
        box = next((w for w in self.over if w.takes_text and w.focusable), None)
        screen.focus.set(box, by_keyboard=False)
        for widget in self.over:
            held_as = identity(widget) if widget.clickable else None
            if widget.showing and widget.on_press(pos, button):
                self.holding, self._held_as, self._button = widget, held_as, button
                widget.pressed = True
                widget.redraw()
                return

    def let_go(self) -> None:
        if self.holding is not None:
            self.holding.pressed = False
            self.holding.redraw()
        self.holding = None

    def release(self, pos: Point, button: int) -> None:
        widget = self.holding
        if widget is None or button != self._button:
            return
        self.let_go()
        self.move(pos)
        if not widget.showing:  # The screen was built again in mid-click.
            widget = next((w for w in self.over if identity(w) == self._held_as), None)
        if widget is not None:
            widget.on_release(pos, button)

    def wheel(self, dx: float, dy: float) -> None:
        for widget in self.over:
            if self.pos and widget.showing and widget.on_wheel(self.pos, dx, dy):
                return


class Tooltips:
    """Shows the tooltip of what the pointer, or else the keyboard focus, has rested on."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.showing: Widget | None = None
        self.area = Rect()
        self.clear_of: Sequence[Rect] = ()
        self._subject: object = None
        self._rested = 0.0
        self._dismissed = False

    def dismiss(self) -> None:
        """Hide it until the pointer rests on something else."""
        self._dismissed = True
        self._show(None)

    def refresh(self) -> None:
        """Build it again, because what it says has changed."""
        self._dismissed = False
        self._show(None)

    def _show(self, tooltip: Widget | None) -> None:
        if tooltip is not self.showing:
            self.showing = tooltip
            self._screen.restack()

    def update(self, dt: float) -> None:
        pointer, focus = self._screen.pointer, self._screen.focus
        asked = [(widget, pointer.pos) for widget in pointer.pointed_at if pointer.pos]
        if focus.widget is not None and focus.ring_shows and not focus.hushed:
            asked.append((focus.widget, focus.widget.focus_point))
        tips = ((widget, widget.tooltip_at(pos)) for widget, pos in asked if widget.showing)
        widget, tip = next(((widget, tip) for widget, tip in tips if tip), (None, None))
        subject = tip and (widget, tip.area.copy(), isinstance(tip.content, str) and tip.content)
        if subject != self._subject:
            # From one tooltip to the next there is no wait.
            self._rested = self._rested if self.showing and tip else 0
            self._subject = subject
            self.refresh()
        self._rested += dt
        if widget is None or tip is None or self.showing or self._dismissed or pointer.holding:
            return
        if self._rested >= widget.tooltip_delay:
            self.area, self.clear_of = tip.area, tip.clear_of
            content = tip.content
            tooltip = self._plain(content) if isinstance(content, str) else content()
            if self._screen.app.by_keyboard:
                self._reword(tooltip)
            self._show(tooltip)

    def _reword(self, tooltip: Widget) -> None:
        """The keyboard's focus is pressed, not clicked."""
        press = f"Press {self._screen.app.keymap.key_for('activate')}"
        for each in tooltip.walk():
            if isinstance(each, Text) and isinstance(each.text, str):
                each.text = _CLICK.sub(press, each.text)

    def _plain(self, words: str) -> Widget:
        spelt = Text(self._screen.app.keymap.spell(words), text.Style(15))
        return Panel(spelt, look=panels.FLOATING, padding=(12, 8), max_width=340)

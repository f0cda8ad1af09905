"""The mouse: what it is over, what it is pressing, and the tooltip that it calls up."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from wartable_app.art import panels, text
from wartable_app.widgets.base import Widget
from wartable_app.widgets.focus import identity
from wartable_app.widgets.labels import Text
from wartable_app.widgets.layout import Column, Panel
from wartable_app.widgets.options import Point, Tip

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


class _Subject(NamedTuple):
    """What has been rested on, and the texts there that are cut short."""

    widget: Widget
    tip: Tip
    cut_short: tuple[str, ...]

    @property
    def key(self) -> object:
        words = isinstance(self.tip.content, str) and self.tip.content
        return self.widget, self.tip.area.copy(), words, self.cut_short


def _subject(asked: Sequence[Widget], pos: Point, seen: Iterable[Widget]) -> _Subject | None:
    """The first of `asked` that has a tooltip, or else the first if any of `seen` is cut short."""
    cut_short = tuple(dict.fromkeys(words for each in seen for words in each.cut_short))
    for widget in asked:
        if tip := widget.tooltip_at(pos):
            return _Subject(widget, tip, cut_short)
    return _Subject(asked[0], Tip(asked[0].rect, ""), cut_short) if cut_short else None


def _plain(words: str) -> Widget:
    return Panel(Text(words, text.Style(15)), look=panels.FLOATING, padding=(12, 8), max_width=340)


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

    def _pointed_at(self) -> _Subject | None:
        pointer = self._screen.pointer
        under = [each for each in pointer.pointed_at if each.showing]
        return _subject(under, pointer.pos, under) if pointer.pos else None

    def _focused(self) -> _Subject | None:
        """A control speaks for all that is written on it."""
        focus = self._screen.focus
        if (widget := focus.widget) and widget.showing and focus.ring_shows and not focus.hushed:
            seen = widget.walk() if widget.clickable else [widget]
            return _subject([widget], widget.focus_point, seen)
        return None

    def update(self, dt: float) -> None:
        subject = self._pointed_at() or self._focused()
        if (key := subject and subject.key) != self._subject:
            # From one tooltip to the next there is no wait.
            self._rested = self._rested if self.showing and subject else 0
            self._subject = key
            self.refresh()
        self._rested += dt
        if subject is None or self.showing or self._dismissed or self._screen.pointer.holding:
            return
        if self._rested >= subject.widget.tooltip_delay:
            self.area, self.clear_of = subject.tip.area, subject.tip.clear_of
            self._show(self._build(subject))

    def _build(self, subject: _Subject) -> Widget:
        """Whatever is cut short comes first, unless the tooltip gives it."""
        app, content = self._screen.app, subject.tip.content
        if not content:
            return _plain("\n".join(subject.cut_short))
        tooltip = _plain(app.keymap.spell(content)) if isinstance(content, str) else content()
        if app.by_keyboard:
            self._reword(tooltip)
        said = " ".join(each.wording for each in tooltip.walk()).casefold()
        unsaid = "\n".join(each for each in subject.cut_short if each.casefold() not in said)
        return Column(_plain(unsaid), tooltip, gap=4, align="start") if unsaid else tooltip

    def _reword(self, tooltip: Widget) -> None:
        """The keyboard's focus is pressed, not clicked."""
        press = f"Press {self._screen.app.keymap.key_for('activate')}"
        for each in tooltip.walk():
            if isinstance(each, Text) and isinstance(each.text, str):
                each.text = _CLICK.sub(press, each.text)

"""A box for one line of typing."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.art import text as lettering
from wartable_app.widgets.base import Widget
from wartable_app.widgets.labels import draw_icon
from wartable_app.widgets.options import Options, Point, Size

_BLINK_SECONDS = 0.55
_DOUBLE_CLICK_SECONDS = 0.4
_WORD = re.compile(r"\w+")
_ACTIVE = panels.Look("#0E0F14", "#C9A04E", radius=6)


def _one_line(text: str) -> str:
    """Without line ends or control codes, and with accents joined to their letters."""
    text = unicodedata.normalize("NFC", re.sub(r"[\r\n\t]+", " ", text))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))


class TextEntry(Widget):
    """Typing with a caret, selection and the clipboard. Enter calls `on_submit`, if given."""

    takes_text = True

    def __init__(
        self,
        text: str = "",
        on_change: Callable[[str], object] | None = None,
        *,
        on_submit: Callable[[str], object] | None = None,
        placeholder: str = "",
        icon: str = "",
        max_length: int = 80,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(**options)
        self.on_change, self.on_submit = on_change, on_submit
        self.placeholder, self.icon, self.max_length = placeholder, icon, max_length
        self._slide = 0
        """How many pixels of the text lie beyond the left end."""
        self._blink = 0.0
        self._clicked_at = -1.0
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = _one_line(text)[: self.max_length]
        self._select(len(self._text), len(self._text))

    @property
    def wording(self) -> str:
        return self._text or self.placeholder

    @property
    def known_as(self) -> str:
        return self.name or self.placeholder

    @property
    def focusable(self) -> bool:
        return not self.disabled

    @property
    def selection(self) -> str:
        start, end = sorted((self._mark, self.caret))
        return self._text[start:end]

    def select_all(self) -> None:
        self._select(0, len(self._text))

    def _select(self, mark: int, caret: int) -> None:
        self._mark, self.caret = mark, caret
        self._blink = 0
        self.redraw()

    def _replace_selection(self, typed: str) -> None:
        start, end = sorted((self._mark, self.caret))
        former, after = self._text, self._text[end:]
        room = self.max_length - len(after)
        before = _one_line(former[:start] + typed[: 4 * self.max_length])[:room]
        self._text = before + after
        self._select(len(before), len(before))
        if self._text != former and self.on_change:
            self.on_change(self._text)

    def takes_key(self, key: str) -> bool:
        """Whether a key that would type is typed, rather than performing its action."""
        return True

    def on_text(self, typed: str) -> None:
        self._replace_selection(typed)

    def _destination(self, motion: str) -> int | None:
        words = list(_WORD.finditer(self._text))
        caret, length = self.caret, len(self._text)
        return {
            "left": max(0, caret - 1),
            "right": min(length, caret + 1),
            "start": 0,
            "end": length,
            "word_left": max((w.start() for w in words if w.start() < caret), default=0),
            "word_right": min((w.end() for w in words if w.end() > caret), default=length),
        }.get(motion)

    def on_action(self, action: str) -> bool:
        verb, _, motion = action.partition("_")
        if action in ("left", "right") and self.selection:
            edge = sorted((self._mark, self.caret))[action == "right"]
            self._select(edge, edge)
        elif (place := self._destination(action)) is not None:
            self._select(place, place)
        elif verb == "select" and (place := self._destination(motion)) is not None:
            self._select(self._mark, place)
        elif verb == "erase" and (place := self._destination(motion)) is not None:
            if not self.selection:
                self._mark = place
            self._replace_selection("")
        elif action == "select_all":
            self.select_all()
        elif action in ("cut", "copy", "paste"):
            with suppress(pygame.error):  # There may be no clipboard.
                self._use_clipboard(action)
        elif action == "confirm" and self.on_submit:
            self.on_submit(self._text)
        else:
            return False
        return True

    def _use_clipboard(self, action: str) -> None:
        if action == "paste":
            if pasted := pygame.scrap.get_text().strip("\r\n"):
                self._replace_selection(pasted)
        elif self.selection:
            pygame.scrap.put_text(self.selection)
            if action == "cut":
                self._replace_selection("")

    def cursor_at(self, pos: Point) -> int | None:
        return None if self.disabled else pygame.SYSTEM_CURSOR_IBEAM

    def _index_at(self, pos: Point) -> int:
        x = pos[0] - self._field.left + self._slide
        return min(range(len(self._text) + 1), key=lambda index: abs(self._x_of(index) - x))

    def on_press(self, pos: Point, button: int) -> bool:
        if button != pygame.BUTTON_LEFT or self.disabled:
            return False
        index = self._index_at(pos)
        again = self.app.time - self._clicked_at < _DOUBLE_CLICK_SECONDS and index == self.caret
        self._clicked_at = self.app.time
        spans = [w.span() for w in _WORD.finditer(self._text) if w.start() <= index <= w.end()]
        self._select(*(spans[0] if again and spans else (index, index)))
        return True

    def on_drag(self, pos: Point) -> None:
        self._select(self._mark, self._index_at(pos))

    def on_focus(self, focused: bool) -> None:
        if focused:
            self._blink = 0
            self.animate()

    @property
    def _caret_shows(self) -> bool:
        lit = self._blink % (2 * _BLINK_SECONDS) < _BLINK_SECONDS
        return self.focused and (lit or self.app.settings.reduced_motion)

    def tick(self, dt: float) -> bool:
        showed = self._caret_shows
        # The caret stops blinking after a while, so that an idle window draws nothing.
        self._blink = min(self._blink + dt, 20.5 * _BLINK_SECONDS)
        if showed != self._caret_shows:
            self.redraw(self.rect)
        return self.focused

    def measure(self, room: int) -> Size:
        return min(room, self.px(240)), self.px(38)

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    @property
    def _field(self) -> Rect:
        left = self.px(38 if self.icon else 12)
        x, y, width, height = self.rect
        return Rect(x + left, y, max(1, width - left - self.px(12)), height)

    def _x_of(self, index: int) -> int:
        return lettering.width(self._text[:index], lettering.BODY.scaled(self.scale))

    def draw(self, surface: Surface) -> None:
        look = panels.DISABLED if self.disabled else _ACTIVE if self.focused else panels.WELL
        panels.draw_panel(surface, self.rect, look, self.scale)
        if self.icon:
            centre = (self.rect.left + self.px(20), self.rect.centery)
            draw_icon(surface, self.icon, self.px(17), palette.LINK, centre)
        field, caret = self._field, self._x_of(self.caret)
        most = max(0, self._x_of(len(self._text)) - field.width)
        self._slide = max(min(self._slide, caret, most), caret - field.width)
        left, top, height = field.left - self._slide, field.centery - self.px(11), self.px(22)
        clip = surface.get_clip()
        surface.set_clip(clip.clip(field.inflate(self.px(4), 0)))
        if self.focused and self.selection:
            start, end = sorted((self._x_of(self._mark), caret))
            panels.draw_box(surface, Rect(left + start, top, end - start, height), "#2B5378")
        style = lettering.BODY if self._text else lettering.BODY.coloured(palette.FAINT)
        lettering.draw(surface, self.wording, style.scaled(self.scale), (left, field.centery))
        if self._caret_shows:
            bar = Rect(left + caret - 1, top, max(1, self.px(1.5)), height)
            panels.draw_box(surface, bar, palette.GOLD)
        surface.set_clip(clip)

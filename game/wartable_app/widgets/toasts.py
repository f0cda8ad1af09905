"""Short notices that show over every screen and go by themselves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from wartable_app.art import palette, panels
from wartable_app.widgets.base import Widget
from wartable_app.widgets.labels import Icon, RuleLink, Text
from wartable_app.widgets.layout import Column, Panel, Row, Spacer
from wartable_app.widgets.screen import Screen

if TYPE_CHECKING:
    from wartable_app.app import App

Tone = Literal["note", "success", "problem"]

_TONES: dict[Tone, tuple[str, str]] = {
    "note": ("information", palette.BLUE),
    "success": ("check", palette.GOLD),
    "problem": ("alert", palette.DANGER_TEXT),
}
_MOST = 3
_TOP = 116
_SECONDS_TO_NOTICE = 2.5
_LETTERS_A_SECOND = 18


class Toast(Panel):
    """Stays long enough to be read. Clicks pass through it, except on its link."""

    def __init__(self, message: str, tone: Tone, rule: str) -> None:
        icon, colour = _TONES[tone]
        words = Text(message, max_lines=6, anchor="centre")
        super().__init__(
            Row(Icon(icon, 18, colour), words, RuleLink(rule) if rule else None, gap=12),
            look=panels.Look("#191B22", palette.mix(colour, palette.PANEL, 0.35), shadow=16),
            padding=(16, 10),
            max_width=680,
        )
        self.solid = False
        self.message = message
        self.seconds_left = _SECONDS_TO_NOTICE + len(message) / _LETTERS_A_SECOND


class Toasts(Screen):
    overlay = True
    needs = (1100, 640)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.showing_now: list[Toast] = []
        self._column = Column(gap=8, align="centre")
        self._top = 0

    def build(self) -> Widget:
        clearance = Spacer(height=max(_TOP, self._top / self.scale + 8))
        return Column(clearance, self._column, anchor="top")

    def keep_below(self, top: int) -> None:
        if top != self._top:
            self._top = top
            self.rebuild()

    def show(self, message: str, tone: Tone, rule: str) -> None:
        others = [toast for toast in self.showing_now if toast.message != message]
        self._keep([*others, Toast(message, tone, rule)][-_MOST:])

    def clear(self) -> None:
        self._keep([])

    def _keep(self, toasts: list[Toast]) -> None:
        if toasts != self.showing_now:
            self.showing_now = toasts
            self._column.set(*toasts)

    def update(self, dt: float) -> None:
        for toast in self.showing_now:
            if not toast.hovered:
                toast.seconds_left -= dt
        self._keep([toast for toast in self.showing_now if toast.seconds_left > 0])

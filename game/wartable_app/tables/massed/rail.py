"""A row of a turn's phases, for the top bar."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Point, Tip, Widget, draw_icon


class Rail(Widget):
    """The present phase is on a gold tile, and those that are over are dim."""

    tooltip_delay = 0.2

    def __init__(self, phases: Mapping[Any, tuple[str, str]], phase: str, rule: str) -> None:
        """Each phase has a glyph, and words that say what happens in it."""
        super().__init__(on_click=lambda: self.app.open_rule(rule), height=23, name="phase rail")
        self._phases = phases
        self._now = [*phases].index(phase) if phase in phases else -1

    @property
    def focusable(self) -> bool:
        return False

    def _cell(self, index: int) -> Rect:
        pitch = self.rect.width / len(self._phases)
        return Rect(self.rect.left + index * pitch, self.rect.top, pitch, self.rect.height)

    def draw(self, surface: Surface) -> None:
        for index, (glyph, _) in enumerate(self._phases.values()):
            cell, colour = self._cell(index), "#5A5D68" if index < self._now else palette.TEXT
            if index == self._now:
                panels.draw_box(surface, cell, palette.GOLD, None, self.px(5))
                colour = palette.BUTTON_TEXT
            draw_icon(surface, glyph, self.px(16), colour, cell.center)

    def tooltip_at(self, pos: Point) -> Tip | None:
        for index, (phase, (_, words)) in enumerate(self._phases.items()):
            if self._cell(index).collidepoint(pos):
                title = f"{index + 1}. {phase.capitalize()} phase"
                return Tip(self._cell(index), partial(explanation, title, words))
        return None

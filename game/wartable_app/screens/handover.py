"""Asks for the screen to be passed on, and tells its next holder what they missed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from wartable_app.art import palette, panels, text
from wartable_app.match.match import Match
from wartable_app.tables.kit import Kit
from wartable_app.tables.pieces import entry_row, side_look, side_mark
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Overlay,
    Panel,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_LONGEST_RECAP = 40


class HandOverScreen(Overlay):
    """It stands over a table whose hands are all face down, and holds nothing secret itself."""

    def __init__(self, app: App, match: Match, kit: Kit, then: Callable[[], object]) -> None:
        super().__init__(app)
        assert match.asked is not None
        self.seat = match.asked.seat
        self._name = match.arrangement.seats[self.seat].name
        self._side = match.game.sides[self.seat].name
        self._prompt = match.asked.prompt
        self.recap = kit.entries(match.hot_seat.missed(self.seat), match.game.view())
        self._then = then

    def on_enter(self) -> None:
        self.app.toasts.clear()
        self.app.sounds.play("turn")

    def _take(self) -> None:
        self.close()
        self._then()

    def build(self) -> Widget:
        colour = palette.side(self.seat)
        title = Text(f"Over to {self._name}", text.Style(30, colour, "display"), max_lines=2)
        task = Text([text.strong(f"{self._side}. ", colour), self._prompt])
        take = Button("Show my cards", self._take, icon="eye", kind="primary", action="confirm")
        panel = Panel(
            Row(side_mark(self.seat, 44), Column(title, task, grow=1), gap=16),
            *self._recap(),
            Text("Everyone else, look away.", text.NOTE),
            Row(Button("See the table", self.close, action="back"), take, gap=10, justify="end"),
            look=replace(panels.PANEL, edge=side_look(self.seat).edge),
            padding=(26, 22),
            gap=12,
            width=580,
            anchor="centre",
        )
        return Stack(panel, padding=24)

    def _recap(self) -> list[Widget]:
        if not self.recap:
            return []
        latest = self.recap[-_LONGEST_RECAP:]
        rows = Column(*(entry_row(entry, ruled=n > 0) for n, entry in enumerate(latest)))
        well = Panel(Scroll(rows, max_height=400), look=panels.WELL, padding=(14, 4, 10, 4))
        return [Caption("Since you last had the screen"), well]

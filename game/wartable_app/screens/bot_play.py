"""Sets the bots thinking at the table, and plays their answers at a pace that can be followed."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen

_BOT_PAUSE = 0.55
"""Seconds between one thing happening and a bot's next move, at the normal speed."""


class BotPlay:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._pause_left = 0.0

    def update(self, dt: float) -> None:
        screen = self._screen
        decision = screen.game.decision
        if screen.playing or screen.paused or decision is None or not screen.bot_is_next:
            return
        if turn := screen.match.start_bot(screen.app.settings.thinking_seconds):
            if turn.is_long:
                job = screen.app.in_process(
                    turn.bot.choose, (turn.fork,), turn.take, failed=turn.take
                )
                turn.stop = job.cancel
            else:
                screen.app.background(turn.think, lambda _: None)
        self._pause_left -= dt
        due = self._pause_left <= 0 or decision.window or screen.hurrying or screen.skipping_ahead
        if due and screen.match.finish_bot():
            screen.carry_on(decision.seat)

    def linger(self) -> None:
        """Something has happened, which people need a moment to take in."""
        self._pause_left = _BOT_PAUSE * self._screen.app.settings.pace

    def skip_ahead(self) -> None:
        screen = self._screen
        screen.skipping_ahead = True
        screen.skip()
        screen.refresh_buttons()

    def hurry(self) -> None:
        screen = self._screen
        screen.hurrying, screen.paused = True, False
        screen.present()

    def toggle_pause(self) -> None:
        screen = self._screen
        screen.paused = not screen.paused
        screen.present()

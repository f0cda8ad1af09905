"""A moment in which a control ignores presses, since they were meant for the one before it."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable_app.app import App

DOUBLE_PRESS = 0.4
"""Seconds."""


class Grace:
    def __init__(self, app: App, seconds: float = DOUBLE_PRESS) -> None:
        self._app = app
        self._seconds = seconds
        self._ends = -inf

    def start(self) -> None:
        self._ends = self._app.time + self._seconds

    def end(self) -> None:
        self._ends = -inf

    @property
    def running(self) -> bool:
        return self._app.time < self._ends

    def guard(self, then: Callable[[], object]) -> Callable[[], object]:
        return lambda: None if self.running else then()

    def guard_until_a_pause(self, then: Callable[[], object]) -> Callable[[], object]:
        """Each press that is ignored starts it again, so a run of any length is."""
        return lambda: self.start() if self.running else then()

"""A game that is played for a campaign or an event, and kept in its folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable_app.match.keeper import cause_of
from wartable_app.screens.table import TableScreen
from wartable_app.widgets import Confirm

if TYPE_CHECKING:
    from wartable_app.app import App


class FixtureScreen(TableScreen):
    """Only this screen reports the result, so a saved copy of the game changes nothing."""

    def __init__(self, app: App, game: Game, path: Path) -> None:
        super().__init__(app, game, path, fixed=True)
        self.to_campaign = self._go_back

    def report(self) -> None:
        """Enter the finished game's result, unless there is one already. It is called often."""
        raise NotImplementedError

    def carry_on(self, mover: int) -> None:
        if self.game.over:
            self.report()  # Before the animation, during which the player may leave.
        super().carry_on(mover)

    def present(self) -> None:
        if self.game.over:
            self.report()
        super().present()

    def _go_back(self) -> None:
        self._close_screens_above()
        self.close()


def start_afresh(app: App, discard: Callable[[], object], then: Callable[[], object]) -> None:
    """`discard` sets the old game's file aside, or raises OSError."""
    try:
        discard()
    except OSError as error:
        app.refuse(f"The battle's file cannot be set aside: {cause_of(error)}.")
    else:
        then()


def offer_fresh_start(
    app: App, discard: Callable[[], object], fault: BadFile, then: Callable[[], object]
) -> None:
    words = (
        f"{fault}\n\nIt can be fought again from the start. The file is kept beside the new one."
    )
    title = "This battle cannot be opened"
    app.push(
        Confirm(app, title, words, lambda: start_afresh(app, discard, then), yes="Start it again")
    )

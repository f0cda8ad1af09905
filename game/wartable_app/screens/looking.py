"""Turning a hidden hand up and down at the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable_app.screens.handover import HandOverScreen
from wartable_app.tables.grace import Grace

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen


class Looking:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._after_hiding = Grace(screen.app)

    def look(self) -> None:
        screen = self._screen
        if screen.playing:
            screen.skip()
        if (
            screen.app.top is not screen
            or self._after_hiding.running
            or screen.after_animation.running
        ):
            return  # The press was meant for Hide, which this button has just replaced.
        if screen.match.round.seats:
            return  # The skip has led to a question that only each person's own button answers.
        if screen.match.looking_hands_over:
            self.hand_over()
        else:
            self._turn_cards_up()

    def hand_over(self) -> None:
        screen = self._screen
        screen.app.push(HandOverScreen(screen.app, screen.match, screen.kit, self._turn_cards_up))

    def _turn_cards_up(self) -> None:
        screen = self._screen
        screen.match.look()
        screen.refresh()
        screen.after_animation.end()
        screen.after_new_person.end()

    def hide(self) -> None:
        screen = self._screen
        screen.match.hot_seat.cover()
        self._after_hiding.start()
        if screen.playing:
            screen.skip()
        else:
            screen.refresh()

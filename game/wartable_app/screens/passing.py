"""A player's ways to be asked less often at the table, and to be asked again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.engine.options import Option
from wartable_app.match.asking import TAG as ASKING_TAG
from wartable_app.screens.card_prompts import CardPrompts

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen


class Passing:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._told_of_prompts = False

    def pass_until_turn(self, seat: int) -> None:
        screen = self._screen
        at_window = screen.decision is not None and screen.decision.window
        if at_window and screen.after_new_person.running:
            return
        screen.match.pass_until_turn(seat)
        if at_window:
            screen.carry_on(seat)
        else:
            screen.refresh_buttons()

    def stop_passing(self, seat: int) -> None:
        screen = self._screen
        before = screen.match.round.seats
        screen.match.stop_passing(seat)
        if screen.match.round.seats == before or screen.playing:
            screen.refresh_buttons()
        else:
            screen.refresh()

    def stop_asking(self, *about: Option) -> None:
        screen = self._screen
        if screen.decision and not screen.just_asked:
            seat = screen.decision.seat
            screen.match.stop_asking(*about)
            screen.carry_on(seat)

    def ask_again(self, seat: int, option: Option) -> None:
        self._screen.match.passes.release(seat, option)
        self._screen.refresh_buttons()

    def open_prompts(self) -> None:
        screen = self._screen
        screen.app.push(CardPrompts(screen.app, screen.match, screen.kit))

    def tell_of_prompts(self) -> None:
        """Once, unless somebody has already found the choice."""
        screen = self._screen
        if not self._told_of_prompts and ASKING_TAG not in screen.game.tags:
            self._told_of_prompts = True
            key = screen.app.keymap.key_for("table.prompts")
            screen.app.toast(
                f"Card prompts are skipped {screen.kit.routine_moments}. "
                f"Press {key} to have them, for a card or as a bluff."
            )

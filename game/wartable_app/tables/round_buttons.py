"""The buttons for a window that is put to several people at once."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable_app.art import palette, text
from wartable_app.screens.handover import HandOverScreen
from wartable_app.tables.grace import Grace
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.widgets import Button, Caption, Column, KeyCap, Label, Panel, Row, Widget

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen

_ROW = 30


class RoundButtons:
    """Each person keeps the key of their seat, wherever they come in the order."""

    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._rows_moved = Grace(screen.app)

    def people(self) -> Widget:
        rows = map(self._person, self._screen.match.round.seats)
        return Column(Caption("Who speaks up, in order"), *rows, gap=4, name="going round")

    def _person(self, seat: int) -> Widget:
        screen, action = self._screen, f"table.call-{seat}"
        name = screen.arrangement.seats[seat].name
        style = text.STRONG.coloured(palette.side(seat))
        words = Label(name, style, grow=1, may_shorten=True)
        call = Panel(
            Row(side_mark(seat), words, KeyCap(action), gap=7, align="centre", grow=1),
            look=side_look(seat),
            on_click=partial(self._call, seat),
            action=action,
            name=f"call {seat}",
            padding=(9, 0, 6, 0),
            grow=1,
        )
        pass_on = Button(
            "",
            partial(self._sit_out, seat),
            icon="bell-off",
            kind="quiet",
            size=14,
            name=f"pass on {seat}",
            tooltip=f"Don’t ask {name} again until their next {screen.kit.turn_name}.",
            height=_ROW,
        )
        return Row(call, pass_on, gap=4, height=_ROW)

    def for_the_turn(self) -> Widget:
        screen = self._screen
        turn = screen.kit.turn_name
        return Button(
            f"Nobody, all this {turn}",
            partial(self._go_on, for_the_turn=True),
            icon="fast-forward",
            size=15,
            action="table.pass_on",
            tooltip=f"Everybody passes at every chance of this kind until the next {turn}.",
        )

    def go_on(self, height: float) -> Widget:
        button = Button("Nobody: go on", self._go_on, icon="check", kind="primary", height=height)
        button.name, button.action = "go on", "table.go"
        return button

    def _go_on(self, for_the_turn: bool = False) -> None:
        screen = self._screen
        if not screen.just_asked:
            seat = screen.match.round.seats[0]
            screen.match.go_on(for_the_turn)
            screen.carry_on(seat)

    def _call(self, seat: int) -> None:
        screen = self._screen

        def speak_up() -> None:
            screen.match.call(seat)
            screen.carry_on(seat)

        screen.app.push(HandOverScreen(screen.app, screen.match, screen.kit, speak_up, seat))

    def _sit_out(self, seat: int) -> None:
        if not self._rows_moved.running:
            self._rows_moved.start()
            self._screen.match.pass_until_turn(seat)
            self._screen.carry_on(seat)

"""Asks for the screen to be passed on, and tells its next holder what they missed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from wartable.engine.words import listed
from wartable_app.art import palette, panels, text
from wartable_app.match.match import Match
from wartable_app.tables.grace import Grace
from wartable_app.tables.kit import Kit
from wartable_app.tables.pieces import Recap, side_look, side_mark
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Overlay,
    Panel,
    Row,
    Stack,
    Text,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_RECAP_HEIGHT, _RECAP_HEIGHT_IN_A_CROWD = 400, 300
"""A crowd has watched most of it, so the latest is enough to show without scrolling."""


class HandOverScreen(Overlay):
    """It stands over a table whose hands are all face down, and holds nothing secret itself."""

    def __init__(
        self, app: App, match: Match, kit: Kit, then: Callable[[], object], seat: int | None = None
    ) -> None:
        """`seat` has spoken up at a window that goes round. By default it is whoever is asked."""
        super().__init__(app)
        assert match.asked is not None
        self.seat = match.asked.seat if seat is None else seat
        self._name = match.arrangement.seats[self.seat].name
        self._side = match.game.sides[self.seat].name
        self._prompt = match.asked.prompt
        self.recap = kit.recap(match.hot_seat.missed(self.seat), match.game.view(), self.seat)
        self._since, height = "Since you last had the screen", _RECAP_HEIGHT
        if match.arrangement.crowded:
            self._since, height = "Since your last move", _RECAP_HEIGHT_IN_A_CROWD
        self._recap = Recap(self.recap, max_height=height)
        self._match, self._turn_name, self._then = match, kit.turn_name, then
        self._public_turns = kit.public_turns or match.arrangement.crowded
        self._kit, self._livery = kit, kit.livery(self.seat)
        self._opening = Grace(app)
        self.bind("table.look", self._take)

    def on_enter(self) -> None:
        self.app.toasts.clear()
        self.app.sounds.play("turn")
        self._opening.start()

    def on_resize(self) -> None:
        self._recap.scroll.scroll_to_share(1)

    def _take(self) -> None:
        if not self._opening.running:
            self.close()
            self._then()

    def build(self) -> Widget:
        colour = palette.side(self._livery)
        title = Text(f"Over to {self._name}", text.Style(30, colour, "display"), max_lines=2)
        task = Text([text.strong(f"{self._side}. ", colour), self._prompt])
        take = Button(
            f"Show my {self._kit.secrets}", self._take, icon="eye", kind="primary", action="confirm"
        )
        later = Button("See the table", self._opening.guard(self.close), action="back")
        panel = Panel(
            Row(side_mark(self._livery, 44), Column(title, task, grow=1), gap=16),
            *([Caption(self._since), self._recap] if self.recap else []),
            *self._standing_passes(),
            self._precedence(),
            Text(
                f"{'The other team' if self._kit.teams else 'Everyone else'}, look away.", text.NOTE
            ),
            Row(later, take, gap=10, justify="end"),
            look=replace(panels.PANEL, edge=side_look(self._livery).edge),
            padding=(26, 22),
            gap=12,
            width=580,
            anchor="centre",
        )
        return Stack(panel, padding=24)

    def _precedence(self) -> Widget | None:
        """Nobody loses their place in the order unawares."""
        seats = self._match.arrangement.seats
        before = list(takewhile(lambda seat: seat != self.seat, self._match.round.seats))
        if not before:
            return None
        names = listed(seats[seat].name for seat in before)
        verbs = "comes first, and passes" if len(before) == 1 else "come first, and pass"
        key = self.app.keymap.key_for("back")
        words = f"{names} {verbs} if you go on. {key} lets them speak."
        return Text(words, text.STRONG.coloured(palette.GOLD), name="precedence")

    def _standing_passes(self) -> list[Widget]:
        """Those who are about to look away can spare themselves being called back."""
        match = self._match
        if self._public_turns or not match.game.bluff_safe:
            return []
        if match.asked is None or match.asked.window:
            return []
        rows: list[Widget] = []
        for seat in match.arrangement.people:
            if seat != self.seat:
                words = f"Pass until my {self._turn_name}"
                switch = Toggle(words, seat in match.passing, partial(self._pass, seat))
                switch.name = f"passing {seat}"
                name = match.arrangement.seats[seat].name
                style = text.STRONG.coloured(palette.side(seat))
                whose = Label(f"{name}:", style, max_width=220, may_shorten=True)
                rows.append(Row(side_mark(seat), whose, switch, gap=10, align="centre"))
        return rows

    def _pass(self, seat: int, passing: bool) -> None:
        (self._match.pass_until_turn if passing else self._match.stop_passing)(seat)

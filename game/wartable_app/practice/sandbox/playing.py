"""Playing on from the sandbox: who sits where, and on what terms."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wartable import bots
from wartable.practice.sandbox import Sandbox
from wartable_app.art import palette, text
from wartable_app.match.arrangement import Arrangement
from wartable_app.match.match import TIMED_BOT
from wartable_app.screens.launch import seat_for
from wartable_app.screens.settings import ThinkingTime
from wartable_app.tables.kit import kit_for, livery_among
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Answer,
    Column,
    Dialog,
    Divider,
    Dropdown,
    Label,
    Row,
    Screen,
    Segmented,
    Text,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_PLAYERS: dict[str | None, str] = {None: "A person"} | {
    name: f"{name.capitalize()} bot" for name in bots.NAMES
}
_STARTS = {True: "The decision under way", False: "The position shown"}


def uncover(app: App, screen: Screen) -> None:
    """Leave every screen above this one."""
    while app.top is not screen:
        app.pop()


class Terms:
    """What the player last asked for. At first, one person plays every side with open hands."""

    def __init__(self, picks_dice: bool) -> None:
        self.bots: dict[int, str | None] = {}
        self.open_hands = True
        self.picks_dice = picks_dice
        self.from_decision = True

    def arrangement(self, seats: int) -> Arrangement:
        seated = tuple(seat_for(seat, self.bots.get(seat)) for seat in range(seats))
        return Arrangement(seated, self.open_hands, practice=True, pick_dice=self.picks_dice)


class PlayDialog(Dialog):
    def __init__(
        self, app: App, sandbox: Sandbox, terms: Terms, play: Callable[[], object]
    ) -> None:
        self._terms, self._sides = terms, sandbox.view().sides
        self._has_secrets = sandbox.ruleset.has_secrets
        kit = kit_for(sandbox.ruleset.name)
        words = f"Open {'hands' if kit.has_hands else kit.secrets}"
        self._hands = Toggle(words, terms.open_hands, partial(setattr, terms, "open_hands"))
        slider = ThinkingTime(app, 190)
        caption = Label("Hard bot’s thinking time", text.NOTE, grow=1)
        self._thinking = Row(caption, slider.figure, slider, gap=10, align="centre")
        note = "It is a practice game: the rules are enforced, and anything can be undone."
        if sandbox.seed is not None:
            note += " This position has a seed, so its dice fall the same way each time."
        body = Column(
            self._start(sandbox),
            *map(self._seat, range(len(self._sides))),
            self._thinking,
            Divider(),
            self._hands,
            Toggle("Pick the dice", terms.picks_dice, partial(setattr, terms, "picks_dice")),
            Text(note, text.NOTE),
            gap=12,
            padding=(0, 4),
        )
        answers = Answer("Cancel", action="back"), Answer("Play", play, "confirm", "primary")
        super().__init__(app, "Play from here", body, answers, width=560)
        self._offer_what_applies()

    def _start(self, sandbox: Sandbox) -> Widget | None:
        game, terms = sandbox.under_way, self._terms
        if game is None:
            return None
        starts = Segmented(_STARTS, terms.from_decision, partial(setattr, terms, "from_decision"))
        words = "The game was in the middle of something. Start from:"
        return Column(Text(words), starts, Divider(), gap=10)

    def _seat(self, seat: int) -> Widget:
        def choose(bot: str | None) -> None:
            self._terms.bots[seat] = bot
            self._offer_what_applies()

        livery = livery_among(self._sides, seat)
        style = text.Style(18, palette.side(livery), "semibold")
        return Row(
            side_mark(livery, 20),
            Label(self._sides[seat].name, style, grow=1, may_shorten=True),
            Dropdown(_PLAYERS, self._terms.bots.get(seat), choose, name=f"seat {seat}", width=190),
            gap=10,
            align="centre",
        )

    def _offer_what_applies(self) -> None:
        self._thinking.visible = TIMED_BOT in self._terms.bots.values()
        people = self._terms.arrangement(len(self._sides)).people
        self._hands.visible = self._has_secrets and len(people) > 1

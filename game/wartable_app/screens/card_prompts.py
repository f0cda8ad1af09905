"""Lets each person at the screen choose how often they are asked about their cards."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable_app.art import palette, text
from wartable_app.match.asking import Asking, asking
from wartable_app.match.match import Match
from wartable_app.tables.kit import Kit
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Answer, Column, Dialog, Label, Row, Segmented, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_LEVELS = {Asking.NEVER: "Never", Asking.KEY_MOMENTS: "Key moments", Asking.ALWAYS: "Always"}


class CardPrompts(Dialog):
    def __init__(self, app: App, match: Match, kit: Kit) -> None:
        def person(seat: int) -> Widget:
            style = text.STRONG.coloured(palette.side(seat))
            name = Label(match.arrangement.seats[seat].name, style, grow=1, may_shorten=True)
            choose = partial(match.set_asking, seat)
            levels = Segmented(_LEVELS, asking(match.game, seat), choose, name=f"asking {seat}")
            return Column(Row(side_mark(seat), name, gap=8), levels, gap=5)

        words = (
            f"“Key moments” skips the prompts {kit.routine_moments}. To play a card then, choose "
            "“Always” beforehand. You are asked whatever you hold, so any choice may be a bluff."
        )
        body = Column(Text(words), *map(person, match.arrangement.people), gap=12)
        super().__init__(app, "When to ask about cards", body, [Answer("Done", action="back")])

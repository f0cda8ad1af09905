"""A sheet over the table, with a column for each team."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.doubles.battle import Battle
from wartable.doubles.state import TEAMS
from wartable_app.art import palette, panels, text
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Button,
    Column,
    Divider,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App


class BothTeams(Overlay):
    heading = about = rule = key = ""
    """`key` is the action that opened it, which closes it too."""

    def __init__(self, app: App, battle: Battle) -> None:
        super().__init__(app)
        self.battle = battle
        self.bind(self.key, self.close)

    def summary(self, team: int) -> Widget:
        """Beside the team's name."""
        raise NotImplementedError

    def parts(self, team: int) -> list[Widget]:
        raise NotImplementedError

    def build(self) -> Widget:
        top = Row(
            Label(self.heading, text.NAME.coloured(palette.GOLD)),
            Text(self.about, text.NOTE, grow=1),
            RuleLink(self.rule),
            Button("Close", self.close, action="back"),
            gap=16,
            align="centre",
        )
        panel = Panel(
            top,
            Divider("#4A4030"),
            Row(*map(self._column, TEAMS), gap=20),
            look=panels.Look(edge=palette.GOLD_EDGE, shadow=16),
            padding=(22, 16),
            gap=10,
            width=1244,
            anchor="centre",
        )
        return Stack(panel, padding=20)

    def _column(self, team: int) -> Widget:
        style = text.TITLE.coloured(palette.side(team))
        name = Label(self.battle.teams[team].name, style, grow=1, may_shorten=True)
        heading = Row(side_mark(team, 22), name, self.summary(team), gap=8, align="centre")
        return Column(heading, Scroll(Column(*self.parts(team), gap=8)), gap=8, width=590)

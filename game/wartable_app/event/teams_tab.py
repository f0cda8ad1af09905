"""The teams of an event."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.words import counted
from wartable.event import entries
from wartable.event.record import Team
from wartable_app.art import palette, text
from wartable_app.event import parts
from wartable_app.event.desk import Desk
from wartable_app.event.import_sheet import ImportSheet
from wartable_app.event.tab import Tab
from wartable_app.event.team_sheet import TeamSheet
from wartable_app.screens.page import nothing
from wartable_app.widgets import Badge, Button, Label, Widget


class TeamsTab(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._teams: list[Team] = []

    def find(self, words: str) -> int:
        found = (each for each in self.desk.event.teams if parts.matches(each, words))
        self._teams = sorted(found, key=lambda each: each.name.casefold())
        return len(self._teams)

    def tools(self) -> Sequence[Widget | None]:
        event = self.desk.event
        dropped = len(event.teams) - len(event.playing)
        silent = sum(not each.disposition for each in event.playing)
        facts = (
            counted(len(event.teams), "team"),
            f"{dropped} dropped" * bool(dropped),
            f"{silent} with no Disposition" * bool(silent),
            f"{event.points:,} points a player",
        )
        return (
            Button("Add a team", partial(self._edit, None), icon="plus", action="event.add"),
            Button("Import", self._import, icon="import", action="event.import"),
            Label("  ·  ".join(filter(None, facts)), text.NOTE, may_shorten=True, grow=1),
        )

    def body(self) -> Sequence[Widget | None]:
        advice = "Add them one by one, drop a spreadsheet's CSV on this window, or paste its cells."
        return [
            self.rows if self.desk.event.teams else nothing("account-group", "No teams yet", advice)
        ]

    def row(self, index: int) -> Widget:
        team, rounds = self._teams[index], self.desk.event.rounds
        paired = any(team.id in each.teams for each in rounds)
        late = bool(rounds) and team.id not in rounds[0].teams
        names = " and ".join(each.name for each in team.armies)
        colour = palette.TEXT if team.disposition else palette.GOLD
        disposition = (
            parts.dispositions()[team.disposition] if team.disposition else "No Disposition"
        )
        if not paired:
            words, what, change = "Remove", "removing", partial(entries.remove, team=team.id)
        else:
            words, what = ("Bring back", "bringing back") if team.dropped else ("Drop", "dropping")
            change = partial(entries.drop, team=team.id, dropped=not team.dropped)
        entry = (
            Badge("Late entry", palette.BLUE, "clock-outline", anchor="centre") if late else None
        )
        return parts.line(
            parts.cell(parts.team_lines(team, entry), share=3),
            Label(disposition, text.BODY.coloured(colour), width=170),
            parts.cell(Label(names or "No army lists", text.SMALL, may_shorten=True), share=1.5),
            Button("Edit", partial(self._edit, team), icon="pencil", name=f"edit {team.name}"),
            Button(
                words,
                partial(self.desk.change, f"{what} {team.name}", change),
                name=f"{words.lower()} {team.name}",
                width=120,
            ),
        )

    def open_first(self) -> None:
        if self._teams:
            self._edit(self._teams[0])

    def _edit(self, team: Team | None) -> None:
        self.app.push(TeamSheet(self.desk, team))

    def _import(self) -> None:
        self.app.push(ImportSheet(self.desk))

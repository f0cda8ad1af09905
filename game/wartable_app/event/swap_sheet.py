"""Two teams of the latest round change places."""

from functools import partial

from wartable.event import running, telling
from wartable.event.standings import histories
from wartable_app.art import text
from wartable_app.event import games, parts
from wartable_app.event.desk import Desk
from wartable_app.screens.page import explained
from wartable_app.widgets import Button, Dropdown, Overlay, Row, Text, Widget


class SwapSheet(Overlay):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self._desk, event = desk, desk.event
        latest = event.rounds[-1]
        places = {
            team: f"Table {number}: {event.team(team).name}"
            for number, table in enumerate(latest.tables, 1)
            for team in (() if table.result else table.teams)
        }
        if latest.bye is not None:
            places[latest.bye] = f"Bye: {event.team(latest.bye).name}"
        self._picks = [
            Dropdown(places, team, lambda _: self._review(), name=f"swap {side}")
            for side, team in enumerate((next(iter(places)), next(reversed(places))), 1)
        ]
        self._outcome = Text("", text.BODY, min_height=66)
        self._review()

    def build(self) -> Widget:
        return self.sheet(
            "Swap two teams",
            "swap-horizontal",
            parts.fields(
                *(parts.field(t, e) for t, e in zip(("Team", "With"), self._picks, strict=True))
            ),
            self._outcome,
            explained("This overrules the pairing, as when clubmates meet.", "event.pairing.again"),
            Row(Button("Swap", self._swap, kind="primary", action="confirm"), justify="end"),
            width=900,
            anchor="centre",
        )

    def _review(self) -> None:
        event, picked = self._desk.event, [each.value for each in self._picks]
        after, before = running.swap(event, *picked), histories(event, len(event.rounds) - 1)
        lines = []
        for number, table in enumerate(after.rounds[-1].tables, 1):
            if set(picked) & set(table.teams):
                oddity = telling.oddity(table, before).lower()
                names = " v ".join(telling.names(after, table))
                lines.append(f"Table {number}: {names}" + f" ({oddity})" * bool(oddity))
        if (bye := after.rounds[-1].bye) in picked:
            lines.append(
                f"Bye: {after.team(bye).name}" + " (not its first)" * bool(before[bye].byes)
            )
        self._outcome.text = "\n".join(lines)

    def _swap(self) -> None:
        one, other = (each.value for each in self._picks)
        self.close()
        games.change_tables(self._desk, "the swap", partial(running.swap, one=one, other=other))

"""The tables of one round."""

from collections.abc import Sequence
from functools import partial

from wartable.event import running, schedule, telling
from wartable.event.record import LETTERS, Letter, Result, Round, Team
from wartable.event.standings import History, histories
from wartable.storage.doubles.cards import load_deck
from wartable_app.art import palette, panels, text
from wartable_app.event import games, parts
from wartable_app.event.desk import Desk
from wartable_app.event.game_sheet import GameSheet
from wartable_app.event.result_sheet import ResultSheet
from wartable_app.event.swap_sheet import SwapSheet
from wartable_app.event.tab import Tab
from wartable_app.screens.page import nothing
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Dropdown,
    Icon,
    Label,
    Row,
    RuleLink,
    Segmented,
    Spacer,
    Toggle,
    Widget,
)

_BYE = 0
"""In place of a table's number."""
_NUMBER, _SCORE = 116, 150
_ODDITIES = {"Rematch": "event.pairing.rematch", "Paired down": "event.pairing.record"}


class RoundTab(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.number = len(desk.event.rounds)
        self._waiting_only = False
        self._tables: list[int] = []
        self._before: dict[int, History] = {}

    @property
    def _round(self) -> Round:
        return self.desk.event.rounds[self.number - 1]

    def turn_to(self, number: int) -> None:
        self.number, self._waiting_only = number, False
        self.rows.scroll_to(0)

    def find(self, words: str) -> int:
        event, self._tables = self.desk.event, []
        if not event.rounds:
            return 0
        self._before, round_ = histories(event, self.number - 1), self._round
        found = {each.id for each in event.teams if parts.matches(each, words)}
        wanted = parts.whole_number(words, range(1, len(round_.tables) + 1))
        self._tables = [
            number
            for number, table in enumerate(round_.tables, 1)
            if (number == wanted if wanted else found.intersection(table.teams))
            and not (self._waiting_only and table.result and not words)
        ]
        if round_.bye in found and not (wanted or self._waiting_only):
            self._tables.append(_BYE)
        return len(self._tables)

    def tools(self) -> Sequence[Widget | None]:
        event = self.desk.event
        if not event.rounds:
            return [Spacer()]
        rounds = {number: f"Round {number}" for number in range(1, len(event.rounds) + 1)}
        refusal = running.why_not_unpair(event)
        over = "A later round has been paired." * (self.number < len(event.rounds))
        fixed = over or (refusal.reason if refusal else "")
        what = f"round {self.number}"
        letters: dict[Letter, str] = {each: each for each in LETTERS}
        return (
            Dropdown(rounds, self.number, self._pick_round, name="round", width=140),
            Caption("Layout"),
            Label(self._round.layout, text.STAT, tooltip=fixed)
            if fixed
            else Segmented(
                letters, self._round.layout, self._name_layout, name="layout", width=140
            ),
            Spacer(width=8),
            Toggle("Only those still playing", self._waiting_only, self._narrow),
            Spacer(),
            Button(
                "Swap teams",
                lambda: self.app.push(SwapSheet(self.desk)),
                icon="swap-horizontal",
                disabled=over or "Every table has its result." * (not self._round.waiting),
            ),
            Button(
                "Pair again",
                partial(self._repair, f"pairing {what} again", True),
                icon="shuffle-variant",
                tooltip="Takes in late entries, drops and corrections",
                disabled=fixed,
            ),
            Button("Unpair", partial(self._repair, f"unpairing {what}", False), disabled=fixed),
        )

    def body(self) -> Sequence[Widget | None]:
        event = self.desk.event
        if not event.rounds:
            advice = "The first round is paired at random. Enter the teams, then pair it."
            return [nothing("shuffle-variant", "No pairings yet", advice)]
        if self.number < len(event.rounds) or schedule.is_over(event):
            return [self.rows]
        seated = set(self._round.teams)
        unseated = sum(each.id not in seated for each in event.playing)
        advice = (
            "Pair it again to take that in" if self._round.untouched else "It counts from the next"
        )
        gone = any(
            event.team(e).dropped for t in self._round.tables if not t.result for e in t.teams
        )
        words = f"The field has changed since this round was paired. {advice}."
        note = Label(words, text.NOTE.coloured(palette.GOLD), may_shorten=True)
        link = RuleLink("event.entry.late" if unseated else "event.pairing.drop")
        notice = Row(Icon("information", 18, palette.GOLD), note, link, gap=8, align="centre")
        return notice if unseated or gone else None, self.rows

    def row(self, index: int) -> Widget:
        event, number = self.desk.event, self._tables[index]
        if number == _BYE:
            assert self._round.bye is not None
            return parts.line(
                Label("Bye", text.STAT, align="centre", width=_NUMBER),
                parts.cell(parts.team_lines(event.team(self._round.bye))),
                Label("A win, worth the team's average VP", text.NOTE),
                RuleLink("event.pairing.bye"),
                look=panels.WELL,
            )
        table = self._round.tables[number - 1]
        ours, theirs = map(event.team, table.teams)
        oddity = telling.oddity(table, self._before)
        heading = Column(
            Label(str(number), text.Style(26, palette.GOLD, "bold"), align="centre"),
            RuleLink(_ODDITIES[oddity], oddity, anchor="centre") if oddity else None,
            gap=0,
            width=_NUMBER,
        )
        return parts.line(
            heading,
            self._side(ours, theirs, table.result, 0),
            self._score(table.result, self.desk.file.has_game(self.number, number)),
            self._side(theirs, ours, table.result, 1),
            Button(
                f"Layout {self._round.layout}",
                lambda: self.app.push(GameSheet(self.desk, self.number, number)),
                icon="map-outline",
                kind="quiet",
                name=f"layout {number}",
                disabled=games.why_not(ours, theirs),
            ),
            self._game_button(number, ours, theirs),
            Button(
                "Correct" if table.result else "Result",
                partial(self._enter, number),
                icon="pencil",
                name=f"result {number}",
                width=116,
            ),
            name=f"table {number}",
        )

    def _side(self, team: Team, other: Team, result: Result | None, side: int) -> Widget:
        mission = telling.mission(load_deck(), team, other)
        won = result is not None and result.winner == side
        record = telling.record(self._before[team.id]) * (self.number > 1)
        marks = (
            Label(record, text.SMALL, tooltip="Its record before this round") if record else None,
            Badge("Won", palette.GREEN, "trophy-variant", anchor="centre") if won else None,
        )
        brief = Row(
            Label(mission.disposition or "No Disposition", text.SMALL.coloured(palette.FAINT)),
            RuleLink(mission.rule, mission.primary) if mission.primary else None,
            gap=8,
            align="centre",
        )
        return parts.cell(parts.team_lines(team, *marks), brief)

    def _score(self, result: Result | None, begun: bool) -> Widget:
        if result is None:
            score, note = "v", "Under way here" * begun
        else:
            score, note = f"{result.vp[0]} – {result.vp[1]}", telling.SOURCES[result.source]
            note = "Draw" if result.winner is None else note
            note = note if result.conceded is None else "Conceded"
        style = text.Style(24, palette.TEXT if result else palette.FAINT, "bold")
        under = Label(note, text.SMALL, align="centre") if note else None
        return Column(Label(score, style, align="centre"), under, gap=0, width=_SCORE)

    def _game_button(self, number: int, ours: Team, theirs: Team) -> Widget:
        place, kept = (self.desk, self.number, number), self.desk.file.has_game(self.number, number)
        button = partial(Button, name=f"game {number}", width=130)
        if self._round.tables[number - 1].result:
            replay = button("Replay", partial(games.replay, *place), icon="play-circle-outline")
            return replay if kept else Spacer(width=130)
        if kept:
            return button("Continue", partial(games.resume, *place), icon="play")
        return button(
            "Play",
            lambda: self.app.push(GameSheet(*place)),
            icon="sword-cross",
            tooltip="With the Scorekeeper, or on screen",
            disabled=games.why_not(ours, theirs),
        )

    def open_first(self) -> None:
        if self._tables and self._tables[0] != _BYE:
            self._enter(self._tables[0])

    def _enter(self, table: int) -> None:
        self.app.push(ResultSheet(self.desk, self.number, table))

    def _pick_round(self, number: int) -> None:
        self.turn_to(number)
        self.desk.on_change()

    def _narrow(self, waiting_only: bool) -> None:
        self._waiting_only = waiting_only
        self.desk.on_change()

    def _name_layout(self, letter: Letter) -> None:
        change = partial(running.name_layout, layout=letter)
        games.change_tables(self.desk, f"naming layout {letter}", change)

    def _repair(self, what: str, again: bool) -> None:
        games.change_tables(self.desk, what, running.pair_again if again else running.unpair)

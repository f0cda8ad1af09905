"""Types in or corrects one table's result."""

from functools import partial
from typing import Literal

from wartable.event import running, telling
from wartable.event.record import MOST_VP, Result
from wartable_app.art import palette, text
from wartable_app.event import parts
from wartable_app.event.desk import Desk
from wartable_app.screens.page import PROSE, explained
from wartable_app.widgets import (
    Button,
    Dropdown,
    Label,
    Overlay,
    Row,
    Spacer,
    Text,
    TextEntry,
    Widget,
)


class ResultSheet(Overlay):
    def __init__(self, desk: Desk, round_: int, table: int) -> None:
        super().__init__(desk.app)
        self._desk, self._round, self._table = desk, round_, table
        played = desk.event.rounds[round_ - 1].tables[table - 1]
        self._names, self._before = telling.names(desk.event, played), played.result
        self._entries = [
            TextEntry(
                str(self._before.vp[side]) if self._before else "",
                lambda _: self._review(),
                placeholder="VP",
                max_length=3,
                name=f"vp {side + 1}",
            )
            for side in (0, 1)
        ]
        self._entries[0].on_submit = lambda _: self._focus(1)
        quitters: dict[Literal[0, 1] | None, str] = {
            None: "The game was played out",
            0: f"{self._names[0]} conceded",
            1: f"{self._names[1]} conceded",
        }
        conceded = self._before.conceded if self._before else None
        self._conceded = Dropdown(quitters, conceded, lambda _: self._review(), name="conceded")
        self._verdict = Text("", text.PROMPT.coloured(palette.GOLD), max_lines=2)
        self._effects = Text("", PROSE, min_height=100, visible=bool(self._before))
        self._save = Button("Save", self._submit, kind="primary", action="confirm", min_width=110)
        self._review()

    def build(self) -> Widget:
        latest = self._round == len(self._desk.event.rounds)
        sides = (
            parts.cell(Label(name, parts.TEAM, may_shorten=True), entry)
            for name, entry in zip(self._names, self._entries, strict=True)
        )
        clear = Button(
            "Clear the result",
            partial(self._record, None),
            disabled="" if latest else "A later round was paired on it. It can only be corrected.",
        )
        about = (
            "Count the 10VP for Battle Ready armies. A team that concedes loses, but keeps its VP."
        )
        return self.sheet(
            f"Round {self._round}, table {self._table}",
            "pencil",
            parts.fields(*sides),
            self._conceded,
            explained(about, "event.result.record"),
            self._verdict,
            self._effects,
            Row(clear if self._before else None, Spacer(), self._save),
            width=760,
            anchor="centre",
        )

    def on_enter(self) -> None:
        self._focus(0)

    def _focus(self, side: int) -> None:
        self.focus.set(self._entries[side])
        self._entries[side].select_all()

    def _typed(self) -> Result | None:
        """A team that concedes, or never came, may have no score to give."""
        conceded = self._conceded.value
        blank = "" if conceded is None else "0"
        ours, theirs = (
            parts.whole_number(each.text.strip() or blank, range(MOST_VP + 1))
            for each in self._entries
        )
        if ours is None or theirs is None:
            return None
        same = self._before and (self._before.vp, self._before.conceded) == (
            (ours, theirs),
            conceded,
        )
        return self._before if same else Result((ours, theirs), conceded)

    def _review(self) -> None:
        result, event = self._typed(), self._desk.event
        self._save.disabled = "" if result else f"Give each team's VP, from 0 to {MOST_VP}."
        self._verdict.text = telling.verdict(self._names, result) if result else self._save.disabled
        told = []
        if result and self._before and result != self._before:
            after = running.report(event, self._round, self._table, result)
            told = telling.consequences(event, after, self._round)
        elif self._before:
            told = [
                f"{telling.SOURCES[self._before.source]}. What a correction changes shows here."
            ]
        self._effects.text = " ".join(told)

    def _submit(self) -> None:
        self._record(self._typed())

    def _record(self, result: Result | None) -> None:
        verb = "clearing" if result is None else "correcting" if self._before else "entering"
        change = partial(running.report, round_=self._round, table=self._table, result=result)
        if self._desk.change(f"{verb} table {self._table} of round {self._round}", change):
            self.close()

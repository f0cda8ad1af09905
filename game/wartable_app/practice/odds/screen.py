"""Two attacks at the sides, and their odds between them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from wartable.practice.fields import Value
from wartable.practice.odds import Calculator, Refusal, Report, work_out
from wartable.practice.odds_form import Form, differences
from wartable_app import errands
from wartable_app.art import palette, text
from wartable_app.jobs import Job
from wartable_app.practice.form import FieldForm
from wartable_app.practice.odds.chart import COLOURS, NAMES, chart
from wartable_app.screens.launch import warn_of_faulty_files
from wartable_app.tables.kit import kit_for, playable
from wartable_app.widgets import (
    Button,
    Column,
    Label,
    Panel,
    Row,
    Screen,
    Scroll,
    Segmented,
    Spacer,
    Stack,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_PATIENCE = 2.0
"""Seconds for which a sum that is out of date may run on, which saves starting a new process."""


def _calculator(ruleset: str) -> Calculator:
    """With all that its first form needs already read."""
    calculator = Calculator(ruleset)
    calculator.ask(Form())
    return calculator


class OddsScreen(Screen):
    def __init__(self, app: App, ruleset: str) -> None:
        super().__init__(app)
        self._inputs = [FieldForm((), partial(self.change, side)) for side in (0, 1)]
        self._chart = Stack()
        self._busy = Label("Working it out…", text.NOTE.coloured(palette.GOLD), name="busy")
        self._job: Job[Any] | None = None
        self._started = 0.0
        self._load(ruleset)

    def _load(self, ruleset: str) -> None:
        """Content can take seconds to read, so the window does not wait for it."""
        self._stop()
        self.ruleset = ruleset
        self._calculator: Calculator | None = None
        self.values: list[Mapping[str, Value]] = [{}, {}]
        self.forms = [Form(), Form()]
        self.results: list[Report | Refusal | None] = [None, None]
        """They stay on show until the new ones have come."""
        for each in self._inputs:
            each.show(())
        self._chart.set(None)
        self._busy.visible = True
        self._job = errands.start(
            self.app, partial(_calculator, ruleset), self._begin, self._failed
        )

    def _begin(self, calculator: Calculator) -> None:
        self._job, self._calculator = None, calculator
        warn_of_faulty_files(self.app, self.ruleset)
        self._chart.set(chart(self.results, ()))
        self._set({0: {}, 1: {}})

    def build(self) -> Widget:
        titles = {each: kit_for(each).title for each in playable()}
        top = Row(
            Button("Back", self.close, icon="arrow-left", action="back"),
            Label("Odds calculator", text.NAME),
            self._busy,
            Spacer(),
            Segmented(titles, self.ruleset, self._load),
            Button("Swap A and B", lambda: self._set({0: self.values[1], 1: self.values[0]})),
            gap=14,
        )
        middle = Panel(Scroll(self._chart, grow=1), grow=1)
        body = Row(self._side(0), middle, self._side(1), gap=12, grow=1, align="stretch")
        return Column(top, body, gap=12, padding=16)

    def _side(self, side: int) -> Widget:
        head = Row(
            Label(NAMES[side], text.NAME.coloured(COLOURS[side])),
            Spacer(),
            Button(f"Copy {NAMES[1 - side]}", lambda: self._set({side: self.values[1 - side]})),
            Button("Reset", lambda: self._set({side: {}}), name=f"Reset {NAMES[side]}"),
            gap=6,
        )
        return Panel(head, Scroll(self._inputs[side], grow=1), width=380)

    def on_leave(self) -> None:
        self._stop()
        errands.wait()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def change(self, side: int, key: str, value: Value) -> None:
        self._set({side: self.forms[side].changed(key, value)})

    def _set(self, values: Mapping[int, Mapping[str, Value]]) -> None:
        if self._calculator is None:
            return
        for side, kept in values.items():
            self.values[side], self.forms[side] = kept, Form(kept)
            self._calculator.ask(self.forms[side])
            self._inputs[side].show(self.forms[side].groups)
        # The first sum includes reading the content, which a new process would start again.
        if any(self.results) and self.app.time - self._started > _PATIENCE:
            self._stop()
        if self._job is None:
            self._work_out()

    def _work_out(self) -> None:
        asked, self._started, self._busy.visible = [*self.values], self.app.time, True
        arguments, done = (self.ruleset, True, asked), partial(self._take, asked)
        self._job = self.app.in_process(work_out, arguments, done, failed=self._failed)

    def _take(self, asked: list[Mapping[str, Value]], results: list[Report | Refusal]) -> None:
        if asked != self.values:
            self._work_out()
            return
        self._job, self._busy.visible, self.results = None, False, [*results]
        self._chart.set(chart(results, differences(*self.forms)))

    def _failed(self, error: Exception) -> None:
        self._job, self._busy.visible = None, False
        self._chart.set(None)
        self.app.refuse(f"The odds could not be worked out: {error}")

"""The form for a battle fought with miniatures: three pages to fill in, and a summary."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.campaign.books import Meeting
from wartable_app.art import palette, text
from wartable_app.campaign import parts
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps.by_hand.crews import CrewsPage
from wartable_app.campaign.steps.by_hand.deeds import DeedsPage
from wartable_app.campaign.steps.by_hand.form import Form
from wartable_app.campaign.steps.by_hand.result import ResultPage, SummaryPage
from wartable_app.campaign.steps.rail import Stop, rail
from wartable_app.tables.grace import Grace
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import Button, Column, Confirm, Label, Row, Stack, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_PAGES = (CrewsPage, DeedsPage, ResultPage, SummaryPage)
_STOPS = [
    Stop(each)
    for each in ("Crews and casualties", "Experience and gear", "The result", "Check and send")
]


class HandEntryScreen(parts.Page):
    """Once the report is in it closes, and the post-battle sequence is under way."""

    def __init__(self, app: App, sitting: Sitting, meeting: Meeting) -> None:
        super().__init__(app)
        self.sitting, self.form = sitting, Form(sitting, meeting)
        self._grace = Grace(app)
        self._status = Column(justify="centre", grow=1)
        self._send = Button(
            "Send the report",
            self._grace.guard(self._report),
            icon="check",
            kind="primary",
            size=18,
            action="confirm",
            height=46,
        )

    @property
    def _page(self) -> int:
        return self.form.draft.page % len(_PAGES)

    def build(self) -> Widget:
        form, books, page = self.form, self.sitting.books, self._page
        scenario = self.sitting.lists.catalogue.scenarios[form.meeting.scenario]
        body = Column(
            Row(rail(_STOPS, page, self._turn_to)),
            Stack(_PAGES[page](form, self._changed), grow=1),
            gap=10,
        )
        onward = partial(self._turn_to, page + 1)
        self._check()
        return self.frame(
            scenario.name,
            " against ".join(books.gangs[each].name for each in form.meeting.gangs),
            body,
            Button("Later", self.close, icon="arrow-left", action="back", height=46),
            Button("Start again", self._start_again, icon="eraser", height=46),
            self._status,
            Button("Previous", partial(self._turn_to, page - 1), height=46) if page else None,
            self._send
            if _PAGES[page] is SummaryPage
            else Button("Next", onward, kind="primary", size=18, action="confirm", height=46),
        )

    def _changed(self) -> None:
        self.form.keep()
        self._check()

    def _check(self) -> None:
        fault = self.form.fault()
        self._send.disabled = fault.reason if fault else ""
        line: Widget = Label("The draft is kept as you go.", text.NOTE)
        if self.form.unsaved:
            words = f"The draft could not be saved: {self.form.unsaved}."
            line = Label(words, text.NOTE.coloured(palette.DANGER_TEXT), may_shorten=True)
        elif fault:
            line = notice(fault.reason, fault.rule, "alert", palette.DANGER_TEXT, name="fault")
        self._status.set(line)

    def _turn_to(self, page: int) -> None:
        self.form.draft.page = page
        self.form.keep()
        self._grace.start()
        self.focus.set(None)
        self.rebuild()

    def _start_again(self) -> None:
        def clear() -> None:
            self.form.clear()
            self._turn_to(0)

        body = "All that you have entered of this battle will be rubbed out."
        self.app.push(Confirm(self.app, "Start again?", body, clear, yes="Rub out", dangerous=True))

    def _report(self) -> None:
        if self.sitting.choose(self.form.report()):
            self.close()

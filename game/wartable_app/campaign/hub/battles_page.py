"""The battles that have been fought: what came of each, and its replay."""

from functools import partial

from wartable.campaign.books import Meeting
from wartable.campaign.report import BY_BOTS, ON_SCREEN
from wartable.engine.words import counted
from wartable.storage.campaign.files import BOT_BATTLES_KEPT
from wartable_app.art import panels, text
from wartable_app.campaign import battles, digest, parts
from wartable_app.campaign.entries import entry_row
from wartable_app.campaign.sitting import Sitting
from wartable_app.widgets import Button, Caption, Column, Label, Panel, Row, VirtualList, Widget

_NO_REPLAY = {
    ON_SCREEN: "This battle's file has gone.",
    BY_BOTS: f"Only the latest {BOT_BATTLES_KEPT} battles between bots are kept.",
}


class BattlesPage(Row):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(gap=12)
        self._sitting = sitting
        self.selected: int | None = None
        self._fought: list[Meeting] = []
        self._list = VirtualList(0, self._row, name="battles")

    def refresh(self) -> None:
        self._fought = [each for each in reversed(self._sitting.books.meetings) if each.report]
        if not self._fought:
            advice = "Each will be listed here, with its rolls and its replay."
            self.set(Panel(parts.nothing("sword-cross", "No battles yet", advice), grow=1))
            return
        if self.selected is None:
            self.selected = self._fought[0].id
        self._list.refresh(len(self._fought))
        self._list.scroll_to(self._place)
        listing = Panel(Caption(counted(len(self._fought), "battle")), self._list, width=560)
        self.set(listing, self._account(self._fought[self._place]))

    @property
    def _place(self) -> int:
        return [each.id for each in self._fought].index(self.selected or 0)

    def step(self, places: int) -> None:
        if self._fought:
            self._select(self._fought[(self._place + places) % len(self._fought)].id)

    def _select(self, meeting: int) -> None:
        self.selected = meeting
        self.refresh()

    def _row(self, index: int) -> Widget:
        meeting, books = self._fought[index], self._sitting.books
        assert meeting.report is not None
        winner = meeting.report.winner
        names = (digest.side(books, each, each == winner) for each in meeting.gangs)
        setting = digest.setting(self._sitting, meeting) + ", drawn" * (winner is None)
        about = Column(
            Label(_when(meeting), text.NOTE, align="right"),
            Label(setting, text.SMALL, align="right", may_shorten=True),
            width=210,
        )
        row = Panel(
            Row(Column(*names, gap=2, grow=1), about, gap=10, align="centre"),
            look=panels.SELECTED if meeting.id == self.selected else panels.INSET,
            on_click=partial(self._select, meeting.id),
            padding=(12, 6),
            name=f"battle {meeting.id}",
        )
        return Column(row, padding=(0, 0, 0, 4))

    def _account(self, meeting: Meeting) -> Widget:
        sitting, report = self._sitting, meeting.report
        assert report is not None
        watch = partial(battles.replay, sitting, meeting)
        replay = Button("Replay", watch, icon="history", action="campaign.replay")
        if report.way not in _NO_REPLAY:
            replay.disabled = "It was not fought on this computer, so there is nothing to replay."
        elif not battles.is_kept(sitting, meeting.id):
            replay.disabled = _NO_REPLAY[report.way]
        entries = digest.entries_of(sitting, meeting.id)
        about = Caption(f"{_when(meeting)} · {digest.WAYS[report.way]}", grow=1)
        return Panel(
            Row(about, replay, align="centre"),
            digest.summary(sitting, meeting),
            VirtualList(len(entries), lambda n: entry_row(sitting, entries[n], ruled=n > 0)),
            grow=1,
        )


def _when(meeting: Meeting) -> str:
    return f"War {meeting.war}, {'Showdown' if meeting.showdown else f'Cycle {meeting.cycle}'}"

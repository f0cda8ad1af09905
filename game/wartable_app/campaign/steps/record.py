"""All that has happened in the sequence so far, with the newest in view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.campaign import telling
from wartable.campaign.books import Task
from wartable.campaign.driver import Campaign
from wartable.campaign.ledger import Entry
from wartable_app.art import palette, text
from wartable_app.campaign.entries import entry_row
from wartable_app.campaign.sitting import Sitting
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Overlay,
    Panel,
    Row,
    VirtualList,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

WHOLE_RECORD = "steps.record"
_TITLE = "What has happened"


def sequence_so_far(campaign: Campaign) -> list[Entry]:
    """The entries since the answer at the hub that began it, book-keeping included."""
    ledger, start = campaign.ledger, campaign.bookmark.entries
    if campaign.books.step.task is not Task.HUB:
        while start and ledger[start - 1].step.task is not Task.HUB:
            start -= 1
        while start and ledger[start - 1].step.task is Task.HUB:
            start -= 1
            if ledger[start].cause:
                break
    return list(ledger[start:])


class _Entries(VirtualList):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(0, self._row, follow=True, name="record")
        self._sitting = sitting
        self._entries: list[Entry] = []

    def catch_up(self) -> None:
        entries = [each for each in sequence_so_far(self._sitting.campaign) if each.cause]
        if entries != self._entries:
            self._entries = entries
            self.refresh(len(entries))
            self._at_end = True

    def _row(self, index: int) -> Widget:
        entry = self._entries[index]
        opens_a_step = not index or self._entries[index - 1].step != entry.step
        row = entry_row(self._sitting, entry, ruled=not opens_a_step)
        if not opens_a_step or entry.step.task is Task.HUB:
            return row
        title = telling.step_title(self._sitting.books, entry.step).upper()
        heading = Label(title, text.CAPTION.coloured(palette.GOLD), may_shorten=True)
        return Column(heading, row, padding=(0, 14 if index else 0, 0, 0))


class Record(Panel):
    """A `brief` one is a low strip, with a button that opens it in full."""

    def __init__(self, sitting: Sitting, *, brief: bool = False) -> None:
        self._sitting, self._list = sitting, _Entries(sitting)
        self._empty = Label("Nothing yet.", text.NOTE)
        if brief:
            whole = Button("See all", self._open, size=14, height=28, action=WHOLE_RECORD)
            heading: Widget = Row(Caption(_TITLE, grow=1), whole, align="centre")
            super().__init__(heading, self._empty, self._list, gap=2, padding=(14, 6), height=142)
        else:
            heading = Label(_TITLE, text.TITLE)
            super().__init__(heading, self._empty, self._list, grow=1, min_width=330)

    def refresh(self) -> None:
        self._list.catch_up()
        self._empty.visible = not self._list.count

    def _open(self) -> None:
        self.app.push(_WholeRecord(self.app, self._sitting))


class _WholeRecord(Overlay):
    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self._list = _Entries(sitting)
        self._list.catch_up()
        self.bind(WHOLE_RECORD, self.close)

    def build(self) -> Widget:
        return self.sheet(_TITLE, "script-text", self._list, max_width=820, max_height=900)

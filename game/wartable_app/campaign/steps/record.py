"""All that has happened in the sequence so far, with the news marked and in view."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wartable.campaign import telling
from wartable.campaign.books import Books, Task
from wartable.campaign.changes import Rated
from wartable.campaign.driver import Campaign
from wartable.campaign.ledger import Entry
from wartable_app.art import palette, panels, text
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
    Spacer,
    VirtualList,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

WHOLE_RECORD = "steps.record"
READ_ON = "steps.read_on"
_TITLE = "What has happened"
_NEW = panels.Look(palette.GOLD_EDGE, palette.GOLD_EDGE, radius=0)


def sequence_so_far(campaign: Campaign) -> list[Entry]:
    """The entries since the answer at the hub that began it, with that of a battle's sequence."""
    ledger, start = campaign.ledger, campaign.bookmark.entries
    if campaign.books.step.task is not Task.HUB:
        while start and ledger[start - 1].step.task is not Task.HUB:
            start -= 1
        first = ledger[start].step if start < len(ledger) else campaign.books.step
        while first.meeting is not None and start and ledger[start - 1].step.task is Task.HUB:
            start -= 1
            if ledger[start].cause:
                break
    return list(ledger[start:])


def _is_told(books: Books, entry: Entry) -> bool:
    """Of a bot gang's founding, only the outcome is. The rest is in the ledger."""
    step = entry.step
    if step.task is Task.FOUND and step.gang is not None and books.gangs[step.gang].bot:
        return any(isinstance(each, Rated) for each in entry.changes)
    return bool(entry.cause)


class _Entries(VirtualList):
    def __init__(self, sitting: Sitting, headed: bool = True) -> None:
        super().__init__(0, self._row, follow=True, name="record")
        self._sitting, self._headed = sitting, headed
        self._entries: list[Entry] = []
        self._first_new = 0
        self.scrolled: Callable[[], object] = lambda: None

    def catch_up(self, opens: Callable[[Entry], object] | None = None) -> None:
        """It shows the end, or else this step's news from the first entry that `opens` accepts."""
        sitting, campaign = self._sitting, self._sitting.campaign
        so_far = sequence_so_far(campaign)
        numbered = enumerate(so_far, len(campaign.ledger) - len(so_far))
        told = {at: each for at, each in numbered if _is_told(sitting.books, each)}
        first_new = sum(at < sitting.read for at in told)
        if ([*told.values()], first_new) == (self._entries, self._first_new):
            return
        self._entries, self._first_new = [*told.values()], first_new
        self.refresh(len(told))
        self._at_end = True
        since = max(sitting.read, campaign.bookmark.entries)
        for index, (at, entry) in enumerate(told.items()):
            if opens and at >= since and opens(entry):
                self.start_at(index)
                break

    @property
    def has_more(self) -> bool:
        return self.overflows and not self._at_end

    def turn_page(self) -> None:
        self.scroll_by(self.rect.height * 4 // 5)

    def moved(self) -> None:
        super().moved()
        self.scrolled()

    def _row(self, index: int) -> Widget:
        entry = self._entries[index]
        opens_a_step = self._headed and (not index or self._entries[index - 1].step != entry.step)
        row = entry_row(self._sitting, entry, ruled=not opens_a_step)
        new = index >= self._first_new
        mark = Panel(look=_NEW, width=3, padding=0, name="news") if new else Spacer(width=3)
        row = Row(mark, Column(row, grow=1), gap=6)
        if not opens_a_step or entry.step.task is Task.HUB:
            return row
        title = telling.step_title(self._sitting.books, entry.step).upper()
        heading = Label(title, text.CAPTION.coloured(palette.GOLD), may_shorten=True)
        return Column(heading, row, padding=(0, 14 if index else 0, 0, 0))


class Record(Panel):
    """A `brief` one is a low strip, which shows a new roll and has a button to open it in full."""

    def __init__(self, sitting: Sitting, *, brief: bool = False) -> None:
        self._sitting, self._list = sitting, _Entries(sitting, headed=not brief)
        self._brief = brief
        self._empty = Label("Nothing yet.", text.NOTE)
        if brief:
            whole = Button("See all", self._open, size=14, height=28, action=WHOLE_RECORD)
            heading: Widget = Row(Caption(_TITLE, grow=1), whole, align="centre")
            super().__init__(heading, self._empty, self._list, gap=2, padding=(14, 6), height=142)
        else:
            on = self._list.turn_page
            self._more = Button(
                "Read on", on, icon="arrow-down", size=14, height=28, action=READ_ON
            )
            self._more.visible, self._list.scrolled = False, self._offer_more
            heading = Row(Label(_TITLE, text.TITLE, grow=1), self._more, align="centre", height=28)
            super().__init__(heading, self._empty, self._list, grow=1, min_width=330)

    def refresh(self) -> None:
        if self._sitting.campaign.decision.kind == "continue":
            self._list.catch_up(lambda _: True)
        else:
            self._list.catch_up(lambda entry: self._brief and entry.dice)
        self._empty.visible = not self._list.count

    def _offer_more(self) -> None:
        self._more.visible = self._list.has_more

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

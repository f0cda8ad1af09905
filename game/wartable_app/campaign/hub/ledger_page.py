"""The whole ledger, narrowed by gang, kind and words, with each gang's running totals."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wartable.campaign import changes, fighter_changes
from wartable.campaign.books import Books
from wartable.campaign.ledger import Change, Entry
from wartable_app.art import palette, text
from wartable_app.campaign import parts
from wartable_app.campaign.entries import entry_row, when
from wartable_app.campaign.sitting import Sitting
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Dropdown,
    Label,
    Panel,
    Row,
    Stack,
    TextEntry,
    VirtualList,
    Widget,
)

_TOTALS: dict[type[Change], int] = {changes.Credits: 0, changes.Reputation: 1, changes.Turf: 2}
_HEADS = ("Credits", "Rep", "Turf")
_COLUMN, _DATE = 76, 130


def _having(*kinds: type[Change]) -> Callable[[Entry], bool]:
    return lambda entry: any(isinstance(each, kinds) for each in entry.changes)


_KINDS: dict[str, Callable[[Entry], bool]] = {
    "Everything": lambda entry: True,
    "Credits": _having(changes.Credits),
    "Gear": _having(fighter_changes.Acquired, fighter_changes.Moved, fighter_changes.Lost),
    "Experience": _having(fighter_changes.Experience, fighter_changes.Advanced),
    "Reputation": _having(changes.Reputation),
    "Turf and territories": _having(changes.Turf, changes.Claimed, changes.Ceded),
    "Hirings and losses": _having(fighter_changes.Joined, fighter_changes.Fated),
    "Injuries and captives": _having(
        fighter_changes.Scarred, fighter_changes.Rested, fighter_changes.Held
    ),
    "Results": _having(changes.Reported),
    "Rolls": lambda entry: entry.dice is not None,
    "Corrections": lambda entry: entry.rule == "campaign.structure.corrections",
}


class Line(NamedTuple):
    entry: Entry
    before: tuple[int, ...]
    after: tuple[int, ...]
    """Credits, Reputation and Turf: of the gang asked for, or else the entry's own, if any."""


def _concerns(books: Books, entry: Entry, gang: int) -> bool:
    if entry.gang == gang or any(books.fighters[each].gang == gang for each in entry.fighters):
        return True
    for change in entry.changes:
        if isinstance(change, changes.Reported):
            return gang in books.meetings[change.report.meeting].gangs
        if gang in (getattr(change, name, None) for name in ("gang", "to", "first", "second")):
            return True
    meeting = entry.step.meeting
    return entry.gang is None and meeting is not None and gang in books.meetings[meeting].gangs


def lines(books: Books, ledger: Sequence[Entry], gang: int | None) -> Iterator[Line]:
    totals: dict[int | None, tuple[int, ...]] = defaultdict(lambda: (0, 0, 0), {None: ()})
    for entry in ledger:
        whose = entry.gang if gang is None else gang
        before = totals[whose]
        for change in entry.changes:
            if isinstance(change, changes.Credits | changes.Reputation | changes.Turf):
                sums = [*totals[change.gang]]
                sums[_TOTALS[type(change)]] += change.amount
                totals[change.gang] = tuple(sums)
        if entry.cause and (gang is None or _concerns(books, entry, gang)):
            yield Line(entry, before, totals[whose])


class LedgerPage(Panel):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.gang: int | None = None
        self._lines: list[Line] = []
        self._summed: tuple[int, int | None] | None = None
        """The ledger's length, and the gang, when `_lines` was made."""
        self._shown: list[Line] = []
        self._kind = Dropdown(
            {each: each for each in _KINDS}, "Everything", self._narrow, name="kind", width=230
        )
        self.search = TextEntry(
            "", self._narrow, placeholder="Search", icon="magnify", name="search", grow=1
        )
        self._tally = Label("", text.NOTE, align="right", width=210)
        self._list = VirtualList(0, self._row, name="ledger")
        self._nothing = parts.nothing("magnify", "No entry matches", "Try another kind or gang.")

    def refresh(self) -> None:
        gangs: dict[int | None, str] = {None: "Every gang"}
        gangs.update((each.id, each.name) for each in self._sitting.books.gangs)
        gang = Dropdown(gangs, self.gang, self._choose_gang, name="whose", width=320)
        heads = (Caption(each, width=_COLUMN) for each in _HEADS)
        titles = Row(
            Caption("When", width=_DATE),
            Caption("What happened, newest first", grow=1),
            *map(_to_the_right, heads),
            gap=10,
            padding=(0, 4, 14, 0),
        )
        self.set(
            Row(gang, self._kind, self.search, self._tally, gap=10, align="centre"),
            titles,
            Divider(),
            Stack(self._list, self._nothing, grow=1),
        )
        self._fill()

    def _choose_gang(self, gang: int | None) -> None:
        self.gang = gang
        self._narrow()

    def _narrow(self, _: str = "") -> None:
        self._fill()
        self._list.scroll_to(0)

    def _fill(self) -> None:
        ledger = self._sitting.campaign.ledger
        if self._summed != (len(ledger), self.gang):
            self._summed = len(ledger), self.gang
            self._lines = [*lines(self._sitting.books, ledger, self.gang)][::-1]
        wanted = _KINDS[self._kind.value]
        shown = [each for each in self._lines if wanted(each.entry)]
        for word in self.search.text.casefold().split():
            shown = [e for e in shown if word in f"{e.entry.cause} {e.entry.note}".casefold()]
        self._shown = shown
        self._nothing.visible = not shown
        self._tally.text = f"{len(shown):,} of {len(self._lines):,} entries"
        self._list.refresh(len(shown))

    def _row(self, index: int) -> Widget:
        entry, before, after = self._shown[index]
        totals = [
            Label(
                f"{now:,}",
                text.STRONG.coloured(palette.GOLD) if now != then else text.NOTE,
                align="right",
                width=_COLUMN,
                may_shorten=True,
            )
            for then, now in zip(before, after, strict=True)
        ]
        line = Row(
            Label(when(entry), text.SMALL, width=_DATE, may_shorten=True),
            Stack(entry_row(self._sitting, entry, ruled=False), grow=1),
            Row(*totals, gap=10, width=len(_HEADS) * (_COLUMN + 10) - 10),
            gap=10,
            align="centre",
        )
        return Column(Divider("#2B2E38") if index else None, line)


def _to_the_right(label: Label) -> Label:
    label.align = "right"
    return label

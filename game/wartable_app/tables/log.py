"""The battle log, with the decision of the moment at its foot."""

from collections.abc import Callable, Sequence
from operator import ne

from wartable_app.art import palette, text
from wartable_app.tables.kit import LogEntry
from wartable_app.tables.pieces import entry_row, side_look, side_mark
from wartable_app.widgets import Column, Divider, Label, Panel, Row, Text, VirtualList, Widget


class BattleLog(Panel):
    """Its key takes the focus to the newest entry's rule, and back to where it was."""

    keeps_focus = True

    def __init__(self, livery: Callable[[int], int] = int) -> None:
        self._livery = livery
        self._focus_was: Widget | None = None
        self.entries: Sequence[LogEntry] = ()
        self._stage = Label("", text.SMALL, may_shorten=True)
        self._list = VirtualList(0, self._row, follow=True, name="log")
        self._foot = Panel(padding=(9, 10), visible=False)
        self._waiting: tuple[int | None, str] = (None, "")
        heading = Row(Label("Battle log", text.TITLE, grow=1), self._stage, gap=8, padding=(7, 0))
        super().__init__(
            heading,
            Row(Divider(grow=1), padding=(7, 0)),
            Row(self._list, padding=(7, 0, 2, 0), grow=1),
            self._foot,
            padding=(8, 12, 8, 8),
            gap=6,
            grow=1,
        )

    def _row(self, index: int) -> Widget:
        return Column(entry_row(self.entries[index], ruled=index > 0), cached=True)

    def show(self, entries: Sequence[LogEntry], stage: str) -> None:
        before, self.entries = self.entries, entries
        self._stage.text = stage
        changed = (n for n, pair in enumerate(zip(before, entries, strict=False)) if ne(*pair))
        self._list.set_count(next(changed, len(entries)))  # Drops the rows that have changed.
        self._list.set_count(len(entries))

    @property
    def has_focus(self) -> bool:
        focus = self.screen.focus.widget
        return focus is not None and self in focus.lineage()

    def visit(self) -> None:
        focus = self.screen.focus
        if self.has_focus:
            was = self._focus_was
            self._list.scroll_to_share(1)
            focus.set(was if was and was.showing else focus.home())
        else:
            self._focus_was = focus.widget
            self._list.focus_row(self._list.count - 1, -1)

    def on_action(self, action: str) -> bool:
        if action == "back":
            self.visit()
        return action == "back"

    def wait_for(self, seat: int | None, words: str) -> None:
        if (seat, words) == self._waiting:
            return
        self._waiting = seat, words
        self._foot.visible = seat is not None
        if seat is not None:
            seat = self._livery(seat)
            self._foot.look = side_look(seat)
            line = Text(words, text.STRONG.coloured(palette.side(seat)), grow=1)
            self._foot.set(Row(side_mark(seat, 16, 21), line, gap=7))

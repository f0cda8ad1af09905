"""What the three lists of the organiser's screen have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from wartable_app.art import text
from wartable_app.event.desk import Desk
from wartable_app.widgets import Label, VirtualList, Widget


class Tab(ABC):
    """Its list outlives the screen's rebuilding, so that it keeps its place."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.app = desk, desk.app
        self.rows = VirtualList(0, self._row_or_note, name="rows")
        self._count = 0

    def sift(self, words: str) -> None:
        self._count = self.find(words)
        self.rows.refresh(self._count or 1)

    def _row_or_note(self, index: int) -> Widget:
        if self._count:
            return self.row(index)
        return Label("Nothing matches.", text.NOTE, align="centre", height=80)

    @abstractmethod
    def find(self, words: str) -> int:
        """Choose the rows that match a search, and say how many there are."""

    @abstractmethod
    def row(self, index: int) -> Widget: ...

    @abstractmethod
    def tools(self) -> Sequence[Widget | None]:
        """What stands beside the search box."""

    @abstractmethod
    def body(self) -> Sequence[Widget | None]: ...

    @abstractmethod
    def open_first(self) -> None:
        """For Enter in the search box."""

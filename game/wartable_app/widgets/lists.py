"""A scrolling list that builds only the rows in view."""

from collections.abc import Callable, Iterator
from typing import Unpack

from pygame import Rect

from wartable_app.widgets.base import Widget
from wartable_app.widgets.options import Options
from wartable_app.widgets.scrolling import GUTTER, Scroller

_FARTHEST_LOOK = 60
"""How many rows without a control an arrow key passes over."""


def _controls(row: Widget) -> list[Widget]:
    return [widget for widget in row.walk() if widget.focusable]


class VirtualList(Scroller):
    """`count` rows of any height, of which only those in view are built, by `make_row(index)`.

    With `follow`, it keeps to the newest row until the player scrolls away from the end.
    Up and Down take the focus from row to row. If it scrolls, Tab stops in only one of them.
    """

    def __init__(
        self,
        count: int,
        make_row: Callable[[int], Widget],
        *,
        follow: bool = False,
        **options: Unpack[Options],
    ) -> None:
        options.setdefault("grow", 1)
        super().__init__(**options)
        self.count = count
        self._make_row = make_row
        self._follow = follow
        self._rows: dict[int, Widget] = {}
        self._first = 0
        self._inset = 0
        """How much of the first row in view lies above the top."""
        self._at_end = follow
        self._wanted: int | None = None
        self._start: int | None = None
        self._gutter = 0

    def set_count(self, count: int) -> None:
        """Rows have been added to the end, or taken from it."""
        if count != self.count:
            self.count = count
            self._rows = {index: row for index, row in self._rows.items() if index < count}
            self.relayout()

    def refresh(self, count: int | None = None) -> None:
        """The rows have changed: build them again."""
        self.count = self.count if count is None else count
        self._rows = {}
        self.relayout()

    def scroll_to(self, index: int) -> None:
        """Bring a row into view."""
        self._wanted = index
        self.relayout()

    def start_at(self, index: int) -> None:
        """Put a row at the top, or as near it as the rows after it allow."""
        self._start = index
        self.relayout()

    def _height(self, index: int) -> int:
        if index not in self._rows:
            self._rows[index] = self._make_row(index)
            self.adopt([*self.children, self._rows[index]])
        return max(1, self._rows[index].size_for(self.rect.width - self._gutter)[1])

    def _end_with(self, index: int) -> None:
        self._first, self._inset = index, self._height(index) - self.rect.height

    def _settle(self) -> dict[int, Rect]:
        """Bring the position within bounds, and say where each row in view goes."""
        while self._inset < 0 and self._first > 0:
            self._first -= 1
            self._inset += self._height(self._first)
        self._inset = max(0, self._inset)
        while self._first < self.count - 1 and self._inset >= self._height(self._first):
            self._inset -= self._height(self._first)
            self._first += 1
        places: dict[int, Rect] = {}
        y = self.rect.top - self._inset
        for index in range(self._first, self.count):
            if y >= self.rect.bottom:
                break
            width = self.rect.width - self._gutter
            places[index] = Rect(self.rect.left, y, width, self._height(index))
            y = places[index].bottom
        if y < self.rect.bottom and (self._first or self._inset):
            self._end_with(self.count - 1)
            return self._settle()
        self._at_end = y <= self.rect.bottom and self._first + len(places) == self.count
        return places

    def _fill(self, to_end: bool = False) -> None:
        if not self.count or self.rect.height <= 0:
            self._first = self._inset = 0
            places = {}
        else:
            if to_end or self._first >= self.count:
                self._end_with(self.count - 1)
            places = self._settle()
        self._rows = {index: self._rows[index] for index in places}
        self.adopt(self._rows.values())
        for index, place in places.items():
            row = self._rows[index]
            if row.rect.size == place.size:
                row.shift(place.x - row.rect.x, place.y - row.rect.y)
            row.place(place)
        self.moved()

    def arrange(self) -> None:
        to_end = self._follow and self._at_end
        undirected = self._start is None and self._wanted is None
        held = self._focused_row() if undirected and self.screen.focus.ring_shows else None
        rows = dict(self._rows)
        if self._start is not None and self.rect.height > 0:
            self._first, self._inset, self._start, to_end = self._start, 0, None, False
        self._fill(to_end)
        gutter = self.px(GUTTER) if self.overflows else 0
        if gutter != self._gutter:
            self._gutter = gutter
            self._fill(to_end)
        wanted, self._wanted = self._wanted, None
        if wanted is not None and 0 <= wanted < self.count:
            if wanted not in self._rows:
                self._first, self._inset = wanted, -self.rect.height // 3
                self._fill()
            if wanted in self._rows:
                self.reveal(self._rows[wanted].rect)
        if held is not None and self.rect.height > 0:
            self._keep_in_view(held, rows[held])

    def _keep_in_view(self, index: int, row: Widget) -> None:
        """The keyboard's focus is in this row, which new rows or less room must not push out."""
        if self._rows.get(index) is not row:
            self._rows[index] = row
            self.adopt(self._rows.values())
            self._first, self._inset = index, 0
            self._fill()
        focus = self.screen.focus.widget
        if focus is not None and not self.rect.contains(focus.rect):
            self.reveal(focus.rect)

    def extent(self) -> tuple[float, float]:
        """Reckoned in rows, since the heights of those out of view are not known."""
        if not self._rows or (self._at_end and not self._first and not self._inset):
            return 0, 1
        rects = [row.rect for row in self._rows.values()]
        in_view = sum(
            max(0, min(r.bottom, self.rect.bottom) - max(r.top, self.rect.top)) / max(1, r.height)
            for r in rects
        )
        above = self._first + self._inset / max(1, rects[0].height)
        share = 1 if self._at_end else min(1, above / max(1e-6, self.count - in_view))
        return share, min(0.999, in_view / self.count)

    def scroll_by(self, pixels: int) -> None:
        if pixels:
            self._inset += pixels
            self._fill()

    def scroll_to_share(self, share: float) -> None:
        if self.count:
            first, part = divmod(share * self.count * (1 - self.extent()[1]), 1)
            self._first = int(first)
            self._inset = round(part * self._height(self._first))
            self._fill(to_end=share >= 1)

    # The keyboard

    def _focused_row(self) -> int | None:
        focus = self.screen.focus.widget
        around = set(focus.lineage()) if focus else set()
        return next((index for index, row in self._rows.items() if row in around), None)

    def tab_order(self) -> Iterator[Widget]:
        if not (self.visible and self.overflows):
            yield from super().tab_order()
            return
        yield self
        index = self._focused_row()
        rows = filter(_controls, self._rows.values()) if index is None else [self._rows[index]]
        for row in [*rows][:1]:
            yield from row.tab_order()

    def focus_row(self, index: int, step: int, place: int = 0) -> bool:
        """Focus the first row from `index` on, forwards or back, that has a control."""
        for each in range(index, self.count if step > 0 else -1, step)[:_FARTHEST_LOOK]:
            self._height(each)
            if _controls(self._rows[each]):
                self._fill()
                self.scroll_to(each)
                self.arrange()
                controls = _controls(self._rows[each])
                self.screen.focus.set(controls[min(place, len(controls) - 1)])
                return True
        self._fill()
        return False

    def on_action(self, action: str) -> bool:
        index, focus = self._focused_row(), self.screen.focus.widget
        if index is None or focus is None:
            return super().on_action(action)
        page, last = max(1, len(self._rows) - 2), self.count - 1
        moves = {
            "up": (index - 1, -1),
            "down": (index + 1, 1),
            "page_up": (max(0, index - page), 1),
            "page_down": (min(last, index + page), -1),
            "start": (0, 1),
            "end": (last, -1),
        }
        if action not in moves:
            return False
        controls = _controls(self._rows[index])
        place = controls.index(focus) if focus in controls else 0
        return self.focus_row(*moves[action], place) or super().on_action(action)

"""Scrolling areas: one for any content, and a list that builds only the rows in view."""

from collections.abc import Callable
from typing import Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.widgets.base import Options, Point, Size, Widget

_GUTTER = 14
_NOTCH = 56


class Scroller(Widget):
    """The wheel, the keys and the bar, for subclasses that say how their content moves."""

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__(**options)
        self._grip = 0
        self._wheel_rest = 0.0

    def extent(self) -> tuple[float, float]:
        """How far it is scrolled, and how much of it is in view, each from 0 to 1."""
        raise NotImplementedError

    def scroll_by(self, pixels: int) -> None:
        raise NotImplementedError

    def scroll_to_share(self, share: float) -> None:
        raise NotImplementedError

    @property
    def overflows(self) -> bool:
        return self.extent()[1] < 1

    @property
    def focusable(self) -> bool:
        inside = (widget for child in self.children for widget in child.walk())
        return self.overflows and not any(widget.focusable for widget in inside)

    def gives_way(self, axis: int) -> bool:
        return True

    def moved(self) -> None:
        self.redraw()
        self.screen.pointer.look_again()

    def reveal(self, area: Rect) -> None:
        # The margin brings the next row into view, so that the arrow keys can reach it.
        margin = max(0, min(self.px(32), (self.rect.height - area.height) // 2))
        above = area.top - margin - self.rect.top
        below = area.bottom + margin - self.rect.bottom
        self.scroll_by(above if above < 0 else max(0, min(below, above)))

    def _thumb(self) -> Rect:
        share, in_view = self.extent()
        height = min(self.rect.height, max(self.px(32), round(self.rect.height * in_view)))
        top = self.rect.top + round((self.rect.height - height) * share)
        return Rect(self.rect.right - self.px(6), top, self.px(6), height)

    def on_press(self, pos: Point, button: int) -> bool:
        on_bar = self.overflows and pos[0] >= self.rect.right - self.px(_GUTTER)
        if not on_bar or button != pygame.BUTTON_LEFT:
            return False
        thumb = self._thumb()
        if thumb.top <= pos[1] < thumb.bottom:
            self._grip = pos[1] - thumb.top
        else:
            self._grip = thumb.height // 2
            self.on_drag(pos)
        return True

    def on_drag(self, pos: Point) -> None:
        travel = max(1, self.rect.height - self._thumb().height)
        self.scroll_to_share(max(0, min((pos[1] - self._grip - self.rect.top) / travel, 1)))

    def on_wheel(self, pos: Point, dx: float, dy: float) -> bool:
        if not self.overflows:
            return False
        pixels, self._wheel_rest = divmod(self._wheel_rest - dy * self.px(_NOTCH), 1)
        self.scroll_by(int(pixels))
        return True

    def on_action(self, action: str) -> bool:
        page = max(1, self.rect.height - self.px(40))
        steps = {"page_up": -page, "page_down": page}
        if self.focused:
            steps |= {"up": -self.px(_NOTCH), "down": self.px(_NOTCH)}
        if not self.overflows:
            return False
        if action in steps:
            self.scroll_by(steps[action])
        elif action in ("start", "end"):
            self.scroll_to_share(action == "end")
        else:
            return False
        return True

    def draw_children(self, surface: Surface) -> None:
        clip = surface.get_clip()
        ring = 2 * self.px(4)
        surface.set_clip(clip.clip(self.rect.inflate(ring, 0 if self.overflows else ring)))
        super().draw_children(surface)
        surface.set_clip(clip)
        if self.overflows:
            thumb = self._thumb()
            track = Rect(thumb.left, self.rect.top, thumb.width, self.rect.height)
            panels.draw_box(surface, track, "#FFFFFF0C", radius=thumb.width)
            colour = palette.LINK if self.pressed else "#5A5F6E"
            panels.draw_box(surface, thumb, colour, radius=thumb.width)


class Scroll(Scroller):
    """Content that scrolls up and down when there is no room for all of it."""

    def __init__(self, content: Widget, **options: Unpack[Options]) -> None:
        super().__init__(**options)
        self.content = content
        self.offset = 0
        self.set_children([content])

    def measure(self, room: int) -> Size:
        return self.content.size_for(room)

    def arrange(self) -> None:
        width = self.rect.width
        if self.content.size_for(width)[1] > self.rect.height:
            width = max(0, width - self.px(_GUTTER))
        height = max(self.rect.height, self.content.size_for(width)[1])
        self.offset = min(self.offset, height - self.rect.height)
        self.content.place(Rect(self.rect.left, self.rect.top - self.offset, width, height))

    @property
    def _hidden(self) -> int:
        return max(0, self.content.rect.height - self.rect.height)

    def extent(self) -> tuple[float, float]:
        if not self._hidden:
            return 0, 1
        return self.offset / self._hidden, self.rect.height / self.content.rect.height

    def scroll_by(self, pixels: int) -> None:
        offset = max(0, min(self.offset + pixels, self._hidden))
        if offset != self.offset:
            self.content.shift(0, self.offset - offset)
            self.offset = offset
            self.moved()

    def scroll_to_share(self, share: float) -> None:
        self.scroll_by(round(self._hidden * share) - self.offset)


class VirtualList(Scroller):
    """`count` rows of any height, of which only those in view are built, by `make_row(index)`.

    With `follow`, it keeps to the newest row until the player scrolls away from the end.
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
        if self._start is not None and self.rect.height > 0:
            self._first, self._inset, self._start, to_end = self._start, 0, None, False
        self._fill(to_end)
        gutter = self.px(_GUTTER) if self.overflows else 0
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

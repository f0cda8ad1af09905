"""An area that scrolls."""

from typing import Unpack

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels
from wartable_app.widgets.base import Widget
from wartable_app.widgets.options import Options, Point, Size

GUTTER = 14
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
        on_bar = self.overflows and pos[0] >= self.rect.right - self.px(GUTTER)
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
        ring = 2 * self.px(5)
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
            width = max(0, width - self.px(GUTTER))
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

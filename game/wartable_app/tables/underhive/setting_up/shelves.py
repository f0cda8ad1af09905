"""What lies under the board during set-up."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from wartable_app.art import palette, panels, text
from wartable_app.tables import forms
from wartable_app.widgets import (
    Button,
    Column,
    Image,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Size,
    Text,
    Widget,
)

_GAP, _ARROW = 6, 34


def shelf(title: str, rule: str, *content: Widget, hint: str = "") -> Widget:
    heading = Column(
        Text(title, text.TITLE.coloured(palette.GOLD), max_lines=2),
        Label(hint, text.SMALL) if hint else None,
        RuleLink(rule, "The rule", anchor="left"),
        justify="centre",
        gap=3,
        width=142,
    )
    return Panel(Row(heading, *content, gap=14, grow=1), padding=(16, 7, 10, 7), name="shelf")


def advice(words: str) -> Widget:
    return Column(Text(words, text.NOTE, max_lines=4), justify="centre", grow=1)


def sample(picture: Callable[[Size], Surface]) -> Widget:
    return Panel(Image(picture, grow=1), look=panels.WELL, padding=4, width=84)


def choice(
    picture: Widget, words: str, tooltip: str | Callable[[], Widget] = "", name: str = ""
) -> Panel:
    """One thing on a `Strip`."""
    label = Label(words, text.SMALL.coloured(palette.TEXT), align="centre", may_shorten=True)
    return Panel(
        Row(picture, justify="centre", align="centre", grow=1),
        label,
        look=panels.INSET,
        padding=(4, 4, 4, 1),
        gap=0,
        tooltip=tooltip,
        name=name,
    )


class Strip(Widget):
    """Things side by side, one of which may be picked. Arrows appear when they do not all fit."""

    def __init__(
        self, items: Mapping[str, Panel], item_width: float, pick: Callable[[str], object]
    ) -> None:
        super().__init__(grow=1)
        self._items, self._item_width = items, item_width
        self._first, self._room = 0, len(items)
        self._wanted: int | None = None
        self._wheeled = 0.0
        for key, item in items.items():
            item.on_click = partial(pick, key)
        self._arrows = [
            Button("", partial(self._page, way), icon=f"chevron-{side}", name=f"more {side}")
            for way, side in ((-1, "left"), (1, "right"))
        ]

    def mark(self, picked: str) -> None:
        for key, item in self._items.items():
            item.look = forms.PICKED if key == picked else panels.INSET
        self._wanted = list(self._items).index(picked)
        self.relayout()

    def arrange(self) -> None:
        items, area = list(self._items.values()), self.rect
        pitch, arrow = self.px(self._item_width + _GAP), self.px(_ARROW)
        paged = len(items) * pitch > area.width
        left = area.left + paged * (arrow + self.px(_GAP))
        self._room = max(1, (area.right - paged * arrow - left) // pitch)
        if self._wanted is not None:
            self._first = min(self._wanted, max(self._first, self._wanted - self._room + 1))
            self._wanted = None
        self._first = max(0, min(self._first, len(items) - self._room))
        shown = items[self._first : self._first + self._room]
        self.adopt([self._arrows[0], *shown, self._arrows[1]] if paged else shown)
        if paged:
            pitch = (area.right - arrow - left) // self._room
            for button, x in zip(self._arrows, (area.left, area.right - arrow), strict=True):
                button.place(Rect(x, area.top, arrow, area.height))
        for number, item in enumerate(shown):
            item.place(Rect(left + number * pitch, area.top, pitch - self.px(_GAP), area.height))

    def on_wheel(self, pos: Point, dx: float, dy: float) -> bool:
        self._wheeled += dx - dy
        steps = int(self._wheeled)
        self._wheeled -= steps
        self._first += steps
        self.relayout()
        return True

    def _page(self, way: int) -> None:
        """From either end it goes round to the other."""
        last = len(self._items) - self._room
        if self._first == (last if way > 0 else 0):
            self._first = last - self._first
        else:
            self._first += way * self._room
        self.relayout()

"""What widgets are described with: their options, tooltips and watched attributes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypedDict, TypeVar

from pygame import Rect

if TYPE_CHECKING:
    from wartable_app.widgets.base import Widget

T = TypeVar("T")
Point = tuple[int, int]
Size = tuple[int, int]
Anchor = Literal[
    "top-left", "top", "top-right",
    "left", "centre", "right",
    "bottom-left", "bottom", "bottom-right",
]  # fmt: skip


class Tip(NamedTuple):
    """A tooltip, and the area that it explains and stands beside."""

    area: Rect
    content: str | Callable[[], Widget]
    clear_of: Sequence[Rect] = ()
    """What it should not hide, if it can help it."""


class Options(TypedDict, total=False):
    """What every widget accepts."""

    width: float
    height: float
    min_width: float
    max_width: float
    min_height: float
    max_height: float
    grow: float
    anchor: Anchor
    name: str
    visible: bool
    cached: bool
    tooltip: str | Callable[[], Widget]
    action: str | None
    disabled: str


class Watched(Generic[T]):
    """An attribute of a widget that has it drawn, or laid out, again when it changes."""

    def __init__(self, *, layout: bool = False) -> None:
        self._layout = layout

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, widget: Widget, value: T) -> None:
        changed = self._name in vars(widget) and vars(widget)[self._name] != value
        vars(widget)[self._name] = value
        if changed:
            self._changed(widget)

    def _changed(self, widget: Widget) -> None:
        if self._layout:
            widget.relayout()
        else:
            widget.redraw()

    if TYPE_CHECKING:  # Python reads the value straight from the widget.

        def __get__(self, widget: Widget, owner: type) -> T: ...


class Visible(Watched[bool]):
    """Hiding changes only what is around a widget, so it keeps its own layout and picture."""

    def _changed(self, widget: Widget) -> None:
        if widget.parent is not None:
            widget.parent.relayout(widget.reach)

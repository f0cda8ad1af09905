"""Buttons for the options that a table leaves to the frame, so that any decision has an answer."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.engine.options import Option
from wartable_app.art import palette, panels, text
from wartable_app.widgets import Column, Panel, Scroll, Text, VirtualList, Widget

_LOOK = panels.Look(palette.GOLD_PANEL, palette.BUTTON, radius=6)
_MOST_HEIGHT = 260
_MOST_BUILT_AT_ONCE = 12


def option_button(words: str, press: Callable[[], object], padding: int = 9) -> Widget:
    return Panel(Text(words, text.STRONG), look=_LOOK, on_click=press, padding=(13, padding))


def option_buttons(
    options: Sequence[Option], choose: Callable[[Option], object], most_height: int = _MOST_HEIGHT
) -> Widget:
    def button(index: int) -> Widget:
        return option_button(str(options[index]), partial(choose, options[index]))

    if len(options) > _MOST_BUILT_AT_ONCE:
        return VirtualList(
            len(options),
            lambda index: Column(button(index), padding=(0, 3)),
            height=most_height,
            grow=0,
            name="options",
        )
    buttons = Column(*map(button, range(len(options))), gap=6)
    return Scroll(buttons, max_height=most_height, name="options")

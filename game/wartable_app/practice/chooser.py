"""Dropdowns whose lists can be searched when they are long."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Unpack

from wartable_app.art import panels, text
from wartable_app.searching import matches
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Label,
    Options,
    Panel,
    Scroll,
    Text,
    TextEntry,
    Widget,
)

_LONG = 9
"""From this many choices on, a list has a search box."""


class _Listing(Panel):
    """Typing narrows it, and Enter takes the first that is left."""

    def __init__(
        self, choices: Mapping[str, str], chosen: str | None, pick: Callable[[str], object]
    ) -> None:
        self._choices, self._chosen, self._pick = choices, chosen, pick
        self._rows = Column(gap=2)
        self._box = None
        if len(choices) >= _LONG:
            self._box = TextEntry(
                "", self._narrow, on_submit=self._take_first, placeholder="Search", icon="magnify"
            )
        self._scroll = Scroll(self._rows, height=300) if self._box else Scroll(self._rows)
        super().__init__(self._box, self._scroll, look=panels.FLOATING, padding=6, width=276)
        self._found: list[str] = []
        self._narrow("")

    def open_beside(self, opener: Widget) -> None:
        opener.screen.open_popover(self, opener.rect, self._box or self._rows.children[0])
        if self._chosen in self._found:
            opener.screen.fit(opener.screen.rect.size)
            self._scroll.reveal(self._rows.children[self._found.index(self._chosen)].rect)

    def _narrow(self, typed: str) -> None:
        self._found = [key for key, name in self._choices.items() if matches(typed, name)]
        if start := typed.strip().casefold():
            names = {key: self._choices[key].casefold() for key in self._found}
            self._found.sort(key=lambda key: (not names[key].startswith(start), names[key]))
        nothing = Column(Text("Nothing matches.", text.NOTE), padding=8)
        self._rows.set(*([*map(self._row, self._found)] or [nothing]))
        self._scroll.offset = 0

    def _row(self, key: str) -> Widget:
        return Panel(
            Label(self._choices[key], may_shorten=True),
            look=panels.SELECTED if key == self._chosen else panels.BARE,
            on_click=partial(self._take, key),
            padding=(8, 5),
        )

    def _take_first(self, _: str) -> None:
        if self._found:
            self._take(self._found[0])

    def _take(self, key: str) -> None:
        self.screen.close_popover()
        self._pick(key)


class Chooser(Dropdown[str]):
    def activate(self) -> None:
        if len(self.choices) < _LONG:
            super().activate()
        else:
            _Listing(self.choices, self.value, self.choose).open_beside(self)


class Adder(Button):
    """Offers things to add to a list."""

    def __init__(
        self, choices: Mapping[str, str], add: Callable[[str], object], **options: Unpack[Options]
    ) -> None:
        def offer() -> None:
            _Listing(choices, None, add).open_beside(self)

        super().__init__("Add", offer, icon="plus", size=14, **options)
        self.disabled = "" if choices else "There is nothing more to add."

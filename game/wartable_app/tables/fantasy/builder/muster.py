"""The army's units, each of which can be resized, moved or removed, and the army's faults."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Unpack

from wartable.engine.words import counted
from wartable.fantasy import lists
from wartable.fantasy.content import Army, Catalogue
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.parts import flag, standing
from wartable_app.tables.fantasy.builder import parts
from wartable_app.widgets import (
    BoxOptions,
    Button,
    Caption,
    Column,
    Divider,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
)

_EMPTY = "Add a warlord and some troops from the list to the right."
_STEPS = {"fewer": "One model fewer (−)", "more": "One more model (+)"}
_ALWAYS_TALLIED = ("points of warlords", "units", "models")


class MusterPane(Panel):
    def __init__(
        self,
        content: Catalogue,
        draft: Draft[Army],
        seat: int,
        changed: Callable[[], None],
        **options: Unpack[BoxOptions],
    ) -> None:
        super().__init__(**options)
        self._content, self._draft, self._seat, self._changed = content, draft, seat, changed
        self._rows = Column(gap=4)
        self._list = Scroll(self._rows, grow=1, min_height=120)
        self._revealed = -1

    def refresh(self) -> None:
        army = self._draft.roster
        found = lists.faults(self._content, army)
        rows = [self._row(place, found) for place in range(len(army.units))]
        self._rows.set(*rows or [Text(_EMPTY, text.NOTE)])
        tallies = [
            f"{used:,} of {most:,} {label}"
            for _, label, used, most in lists.tallies(self._content, army)
            if label in _ALWAYS_TALLIED
        ]
        self.set(
            Caption("Your army"),
            self._list,
            self._tools(),
            Divider(),
            Text(" · ".join(tallies), text.SMALL, name="tallies"),
            standing([(each, each.unit) for each in found], self._select),
        )

    def arrange(self) -> None:
        super().arrange()
        if self._revealed != self._draft.selected and self._draft.roster.units:
            self._revealed = self._draft.selected
            self._list.reveal(self._rows.children[self._revealed].rect)

    def _row(self, place: int, found: list[lists.Fault]) -> Widget:
        id_, size = self._draft.roster.units[place]
        unit = self._content.units[id_]
        fault = next((each for each in found if each.unit == place), None)
        words = Column(
            Label(unit.name, text.STRONG, may_shorten=True),
            Label(parts.role(unit), text.SMALL, may_shorten=True),
            grow=1,
        )
        allowed = lists.sizes(unit)
        points = text.STRONG.coloured(palette.LINK)
        line = Row(
            parts.portrait(unit, self._seat, 40),
            words,
            flag(fault) if fault else None,
            self._stepper(place, size, allowed) if [size] != list(allowed) else None,
            Label(f"{unit.price(size):,}", points, align="right", min_width=38),
            gap=8,
            align="centre",
        )
        return Panel(
            line,
            look=panels.SELECTED if place == self._draft.selected else panels.INSET,
            on_click=partial(self._select, place),
            padding=(6, 1, 10, 1),
            name=f"unit {place}",
        )

    def _stepper(self, place: int, size: int, allowed: range) -> Widget:
        def button(way: str, icon: str, to: int, end: str) -> Widget:
            nearest = min(max(to, allowed[0]), allowed[-1])
            stuck = (nearest - size) * (to - size) <= 0
            return Button(
                "",
                partial(self._resize, place, nearest),
                icon=icon,
                size=12,
                name=f"{way} {place}",
                tooltip=_STEPS[way],
                disabled=f"The unit has at {end} {counted(nearest, 'model')}." if stuck else "",
            )

        return Row(
            button("fewer", "minus", size - 1, "least"),
            Label(str(size), text.STAT, align="centre", min_width=32, name=f"size {place}"),
            button("more", "plus", size + 1, "most"),
            align="centre",
        )

    def _tools(self) -> Widget:
        count, place = len(self._draft.roster.units), self._draft.selected
        tool, none = partial(Button, size=14), "" if count else "The army has no units."
        first = none or ("" if place else "It is first already.")
        last = none or ("" if place < count - 1 else "It is last already.")
        return Row(
            tool("Up", partial(self._move, -1), icon="arrow-up", action="army.up", disabled=first),
            tool(
                "Down", partial(self._move, 1), icon="arrow-down", action="army.down", disabled=last
            ),
            Spacer(),
            tool(
                "Remove",
                self._remove,
                icon="trash-can-outline",
                action="army.remove",
                disabled=none,
            ),
            gap=6,
        )

    def resize(self, by: int) -> None:
        """The selected unit, within what it may be."""
        if units := self._draft.roster.units:
            id_, size = units[self._draft.selected]
            allowed = lists.sizes(self._content.units[id_])
            if (wanted := min(max(size + by, allowed[0]), allowed[-1])) != size:
                self._resize(self._draft.selected, wanted)

    def _select(self, place: int) -> None:
        self._draft.selected = place
        self._changed()

    def _resize(self, place: int, size: int) -> None:
        self._draft.change(lists.resized(self._draft.roster, place, size), place, f"size {place}")
        self._changed()

    def _move(self, by: int) -> None:
        army, place = self._draft.roster, self._draft.selected
        units = list(army.units)
        units.insert(place + by, units.pop(place))
        self._draft.change(replace(army, units=tuple(units)), place + by)
        self._changed()

    def _remove(self) -> None:
        self._draft.change(lists.removed(self._draft.roster, self._draft.selected))
        self._changed()

"""The units that are still to be set up. One is clicked, or dragged on to the board."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from wartable.geometry.plane import Point as Place
from wartable_app.art import palette, panels, text
from wartable_app.tables.open_board import OpenBoard
from wartable_app.widgets import Caption, Grid, Label, Panel, Point, Row, Text, Widget

_ROWS = 4
_MOST_COLUMNS, _TILE_WIDTH = 4, 210


class Waiting(NamedTuple):
    id: str
    name: str
    models: int
    portrait: Widget


class Carrier(Protocol):
    def take(self, unit: str) -> None: ...

    def carry(self, at: Place, *, dropped: bool) -> None:
        """The unit that was taken has been dragged to here."""


class Tray(Panel):
    def __init__(
        self,
        units: Sequence[Waiting],
        carrier: Carrier,
        changed: Callable[[], object],
        caption: str = "Still to deploy",
    ) -> None:
        self._tiles = {each.id: _Tile(each, carrier, changed) for each in units}
        columns = min(_MOST_COLUMNS, -(-len(units) // _ROWS))
        super().__init__(
            Caption(caption),
            Grid(*self._tiles.values(), columns=columns, gap=4, width=columns * _TILE_WIDTH),
            look=replace(panels.FLOATING, shadow=8),
            padding=8,
            gap=4,
            name="tray",
        )

    def select(self, unit: str | None) -> None:
        for id_, tile in self._tiles.items():
            tile.look = panels.SELECTED if id_ == unit else panels.INSET


class _Tile(Panel):
    def __init__(self, unit: Waiting, carrier: Carrier, changed: Callable[[], object]) -> None:
        name = Text(unit.name, text.SMALL.coloured(palette.TEXT), grow=1)
        count = Label(f"×{unit.models}", text.SMALL) if unit.models > 1 else None
        super().__init__(
            Row(unit.portrait, name, count, gap=5, align="centre"),
            look=panels.INSET,
            on_click=self._take,
            padding=(4, 2, 7, 2),
            justify="centre",
            name=f"waiting {unit.id}",
        )
        self._unit, self._carrier, self._changed = unit.id, carrier, changed
        self._at: Place | None = None

    def _take(self) -> None:
        self._carrier.take(self._unit)
        self._changed()

    def on_drag(self, pos: Point) -> None:
        board = self.screen.front.hit(pos)
        if isinstance(board, OpenBoard):
            if self._at is None:
                self._carrier.take(self._unit)
            self._at = board.lens.point(pos)
            self._carrier.carry(self._at, dropped=False)

    def on_release(self, pos: Point, button: int) -> None:
        at, self._at = self._at, None
        if at is None:
            super().on_release(pos, button)
        else:
            self._carrier.carry(at, dropped=True)

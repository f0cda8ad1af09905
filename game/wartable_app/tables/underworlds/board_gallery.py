"""Boards to look through and pick from."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.underworlds.boards import Board
from wartable_app.app import App
from wartable_app.art import marks, palette, panels, text
from wartable_app.tables.underworlds.art.features import legend_icon
from wartable_app.tables.underworlds.board_picture import board_picture
from wartable_app.widgets import (
    Badge,
    Column,
    Grid,
    Icon,
    Image,
    Label,
    Overlay,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
)

APPROXIMATE = "This layout may differ from the printed board."
_TILE_WIDTH = 196
_PICKED = panels.Look(palette.GOLD_PANEL, palette.GOLD, radius=6, border=2)


def preview(board: Board, height: float) -> Image:
    return Image(partial(board_picture, board), height=height)


def owner(view: View, seat: int, words: str) -> Widget:
    mark = Image(lambda size: marks.side_mark(seat, round(size[0] * 0.4)), width=18, height=18)
    name = text.strong(view.sides[seat].name, palette.side(seat))
    return Row(mark, Label([name, words], text.NOTE, may_shorten=True), gap=7)


def hazards(board: Board, *, in_words: bool) -> Row:
    """How many of its hexes are blocked, and how many lethal."""

    def tally(kind: str, number: int) -> Widget:
        return Row(
            Image(lambda size: legend_icon(kind, min(size)), width=18, height=18),
            Label(f"{number} {kind}" if in_words else str(number), text.NOTE),
            gap=5,
            tooltip=counted(number, f"{kind} hex", f"{kind} hexes"),
        )

    return Row(tally("blocked", len(board.blocked)), tally("lethal", len(board.lethal)), gap=12)


def particulars(board: Board) -> Widget:
    flag = Badge("Approximate", icon="tilde", tooltip=APPROXIMATE) if board.approximate else None
    return Column(
        Text(board.name, text.TITLE, max_lines=2),
        Row(Label(board.collection, text.NOTE, may_shorten=True, grow=1), flag, gap=8, height=28),
        hazards(board, in_words=True),
        gap=3,
    )


class _Shelf(Grid):
    """As many columns as there is room for."""

    def cells(self, room: int) -> list[Rect]:
        self.columns = max(1, room // self.px(_TILE_WIDTH))
        return super().cells(room)


class _BrowsedTile(Panel):
    """The keyboard picks it by coming to it, which leaves Enter to confirm."""

    passes_on = ("confirm",)

    def on_focus(self, focused: bool) -> None:
        if focused:
            self.activate()


class BoardGallery(Scroll):
    """In one that is `browsed`, picking only shows a board, and something else chooses it."""

    def __init__(
        self,
        boards: Sequence[Board],
        picked: Board | None,
        on_pick: Callable[[Board], object],
        *,
        browsed: bool = False,
    ) -> None:
        self._on_pick, self._tile_type = on_pick, _BrowsedTile if browsed else Panel
        self._tiles = {board: self._tile(board) for board in boards}
        shelves = Column(gap=6)
        for collection in dict.fromkeys(board.collection for board in boards):
            tiles = (tile for board, tile in self._tiles.items() if board.collection == collection)
            heading = Text((collection or "Other boards").upper(), text.CAPTION, max_lines=1)
            shelves.add(heading, _Shelf(*tiles, columns=1, gap=8, padding=(0, 0, 0, 4)))
        super().__init__(shelves, grow=1)
        self._mark(picked)

    def _tile(self, board: Board) -> Panel:
        flag = Icon("tilde", 16, palette.GOLD, tooltip=APPROXIMATE) if board.approximate else None
        return self._tile_type(
            preview(board, 104),
            Label(board.name, text.STRONG, may_shorten=True),
            Row(hazards(board, in_words=False), Spacer(), flag),
            on_click=partial(self._pick, board),
            padding=(10, 8),
            gap=1,
            name=f"board {board.id}",
        )

    def _mark(self, picked: Board | None) -> None:
        for board, tile in self._tiles.items():
            tile.look = _PICKED if board == picked else panels.INSET

    def _pick(self, board: Board) -> None:
        self._mark(board)
        self._on_pick(board)


class BoardPicker(Overlay):
    def __init__(
        self,
        app: App,
        title: str,
        boards: Sequence[Board],
        picked: Board,
        then: Callable[[Board], object],
    ) -> None:
        super().__init__(app)
        self._title, self._then = title, then
        self._gallery = BoardGallery(boards, picked, self._pick)

    def build(self) -> Widget:
        return self.sheet(self._title, "hex", self._gallery, max_width=1280, max_height=820)

    def _pick(self, board: Board) -> None:
        self.close()
        self._then(board)

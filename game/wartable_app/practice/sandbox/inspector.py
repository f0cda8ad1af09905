"""The sandbox's pages: the selected piece, the shelves, each side, and the game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Literal, TypeAlias

from wartable.practice.editing import Stock
from wartable.practice.fields import Group, Value
from wartable_app.art import palette, panels, text
from wartable_app.practice.form import FieldForm, heading
from wartable_app.searching import matches
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.widgets import (
    Button,
    Column,
    Flow,
    Icon,
    Label,
    Panel,
    Point,
    Row,
    Scroll,
    Segmented,
    Stack,
    Text,
    TextEntry,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.practice.sandbox.screen import SandboxScreen

Page: TypeAlias = Literal["piece", "add", "sides", "game"]
_PAGES: dict[Page, str] = {"piece": "Piece", "add": "Add", "sides": "Sides", "game": "Game"}
_HELD = panels.Look(palette.GOLD_PANEL, palette.GOLD, radius=6)
_MOST_UNSEARCHED = 24
_TIPS = (
    ("cursor-default-click", "Click a piece to change it."),
    ("cursor-move", "Drag a piece to move it."),
    ("plus", "“Add” has {shelves}."),
    ("cards", "“Sides” has cards and scores."),
    ("flag", "“Game” has the round and phase."),
)


class _Shelved(Panel):
    """Click it and then the table, or drag it there."""

    def __init__(self, screen: SandboxScreen, stock: Stock) -> None:
        self._sandbox_screen, self._stock = screen, stock
        held = screen.handling.stock == stock
        mark = None if stock.seat is None else side_mark(screen.kit.livery(stock.seat), 14)
        super().__init__(
            Row(mark, Label(stock.name, text.Style(15), may_shorten=True), gap=6, align="centre"),
            look=_HELD if held else panels.BUTTON,
            on_click=partial(screen.carry, None if held else stock),
            padding=(10, 5),
            name=f"stock {stock.id}",
        )

    def on_drag(self, pos: Point) -> None:
        handling = self._sandbox_screen.handling
        if handling.stock != self._stock and not self.rect.collidepoint(pos):
            handling.take(self._stock)
            self.look = _HELD

    def on_release(self, pos: Point, button: int) -> None:
        screen = self._sandbox_screen
        if self.rect.collidepoint(pos):
            self.press()
        elif screen.table.marker in screen.pointer.over:
            screen.handling.dropped(screen.table.pointed_at(pos))
        else:
            screen.carry(None)


class Inspector(Panel):
    """`aside` is the table's own, which may hold the near side's cards."""

    def __init__(self, screen: SandboxScreen, aside: Widget) -> None:
        self._sandbox_screen, self._aside = screen, aside
        self._tabs = Segmented[Page](_PAGES, "piece", self.turn_to, name="pages")
        self._above, self._below = Column(gap=6), Stack()
        self._form = FieldForm((), self._set)
        self._scroll = Scroll(Column(self._above, self._form, self._below, gap=10), grow=1)
        self._subject: object = None
        self._search = TextEntry(
            "", self._narrow, placeholder="Search", icon="magnify", name="search stock"
        )
        self._sought = ""
        super().__init__(
            self._tabs, self._search, self._scroll, padding=(8, 8, 8, 10), gap=10, grow=1
        )

    @property
    def page(self) -> Page:
        return self._tabs.value

    def turn_to(self, page: Page) -> None:
        self._tabs.value = page
        self._sandbox_screen.carry(None)

    @property
    def _about(self) -> str | int | None:
        screen = self._sandbox_screen
        return {"piece": screen.selected, "sides": screen.seat}.get(self.page)

    def _set(self, key: str, value: Value) -> None:
        screen = self._sandbox_screen
        screen.edit(partial(screen.sandbox.setting, self._about, key, value))

    def _narrow(self, typed: str) -> None:
        self._sought, self._scroll.offset = typed, 0
        self.refresh()

    def refresh(self) -> None:
        page, about = self.page, self._about
        stock = self._sandbox_screen.sandbox.stock() if page == "add" else []
        self._search.visible = len(stock) > _MOST_UNSEARCHED
        if (page, about) != self._subject:
            self._subject, self._scroll.offset = (page, about), 0
        above = {"piece": self._piece, "sides": self._sides}.get(page, list)
        self._above.set(*(self._shelves(stock) if page == "add" else above()))
        self._above.visible = bool(self._above.children)
        self._form.show(self._groups())
        self._below.set(self._aside if page == "sides" else None)

    def _groups(self) -> list[Group]:
        """A heading that repeats the name above it is left out."""
        screen, about = self._sandbox_screen, self._about
        if about is None:
            return [*screen.sandbox.fields(None)] if self.page == "game" else []
        name = screen.view.sides[about].name if isinstance(about, int) else self._name
        groups = screen.sandbox.fields(about)
        return [Group("", each.fields) if each.title == name else each for each in groups]

    @property
    def _name(self) -> str | None:
        screen = self._sandbox_screen
        return screen.sandbox.name(screen.selected) if screen.selected else None

    def _piece(self) -> list[Widget | None]:
        screen = self._sandbox_screen
        if name := self._name:
            key = screen.app.keymap.key_for("sandbox.remove")
            remove = Button("", screen.remove_selected, icon="trash-can-outline", size=14)
            remove.name, remove.tooltip = "remove", f"Take it off the table ({key})"
            return [
                Row(Text(name, text.TITLE, grow=1), remove, gap=8, align="centre"),
                self._under(),
            ]
        tips = [(icon, e.format(shelves=screen.sandbox.editor.shelves)) for icon, e in _TIPS]
        return [
            self._notes(),
            *(
                Row(Icon(icon, 18), Text(words, text.NOTE, grow=1), gap=9, padding=(4, 3))
                for icon, words in tips
            ),
        ]

    def _under(self) -> Widget | None:
        screen = self._sandbox_screen
        piece = screen.sandbox.beneath(screen.selected) if screen.selected else None
        if piece is None:
            return None
        words, reach = f"Under it: {screen.sandbox.name(piece)}", partial(screen.select, piece)
        return Button(words, reach, size=14, height=30, name="beneath")

    def _notes(self) -> Widget | None:
        moment = self._sandbox_screen.sandbox.moment
        if moment is None:
            return None
        notes = ["This is a copy, with new dice. The game itself is untouched.", *moment.notes]
        lines = (Text(each, text.Style(15)) for each in notes)
        return Panel(*lines, look=panels.INSET, padding=(10, 8), gap=6, name="notes")

    def _shelves(self, stock: Sequence[Stock]) -> list[Widget | None]:
        screen = self._sandbox_screen
        if self._search.visible:
            stock = [each for each in stock if matches(self._sought, f"{each.name} {each.shelf}")]
        rows: list[Widget | None] = []
        for shelf, things in groupby(stock, lambda each: each.shelf):
            shelved = Flow(*(_Shelved(screen, each) for each in things), gap=5)
            rows += [heading(shelf, first=not rows), shelved]
        advice = "Click one and then the table, or drag it there."
        editor = screen.sandbox.editor
        advice += f" A {editor.noun} that you take off the table waits here." * editor.keeps_removed
        clear = Button(f"Take every {editor.noun} off", screen.clear, size=14, height=32)
        clear.visible = bool(screen.sandbox.fighters)
        if self._search.visible:  # Nobody would find these below so long a list.
            head = Column(Text(advice, text.SMALL), clear, gap=8, padding=(0, 0, 0, 8))
            return [
                None if self._sought else head,
                *(rows or [Text("Nothing matches.", text.NOTE)]),
            ]
        return [*rows, Column(Text(advice, text.SMALL), clear, gap=10, padding=(0, 8, 0, 0))]

    def _sides(self) -> list[Widget | None]:
        screen = self._sandbox_screen

        def side(seat: int, name: str) -> Widget:
            near, livery = seat == screen.seat, screen.kit.livery(seat)
            style = text.STRONG.coloured(palette.side(livery) if near else palette.MUTED)
            eye = Icon("eye", 16, palette.side(livery)) if near else None
            return Panel(
                Row(side_mark(livery), Label(name, style, grow=1, may_shorten=True), eye, gap=8),
                look=side_look(livery) if near else panels.INSET,
                on_click=partial(screen.look_as, seat),
                padding=(9, 5),
                name=f"side {seat}",
            )

        return [side(seat, each.name) for seat, each in enumerate(screen.view.sides)]

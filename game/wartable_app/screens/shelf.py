"""The player's campaigns or events: open one, delete one, or start another."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import capitalised
from wartable_app.art import palette, panels, text
from wartable_app.match.keeper import cause_of
from wartable_app.screens import launch, save_summary
from wartable_app.screens.page import Page, nothing
from wartable_app.tables.kit import Campaigns, Underway
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Confirm,
    Icon,
    Label,
    Panel,
    Row,
    Spacer,
    Text,
    VirtualList,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_ELSEWHERE = "Open in another window"


def ask_to_delete(app: App, info: Underway, then: Callable[[], object]) -> None:
    kind = info.among

    def delete() -> None:
        try:
            kind.files.delete(info.path)
        except OSError as error:
            app.refuse(f"{info.name} could not be deleted: {cause_of(error)}.")
        then()

    body: Words = [text.strong(info.name), f" will be gone for good, with its {kind.contents}."]
    title = f"Delete this {kind.files.noun}?"
    app.push(Confirm(app, title, body, delete, yes="Delete", dangerous=True))


class ShelfScreen(Page):
    kind: Campaigns

    def start(self) -> None:
        raise NotImplementedError

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._found = self.kind.listed()
        self._selected = 0
        self._list = VirtualList(len(self._found), self._row, name=f"{self.kind.files.noun}s")
        self.bind("up", partial(self._step, -1))
        self.bind("down", partial(self._step, 1))
        self.bind("confirm", self._open_selected)

    def build(self) -> Widget:
        noun, icon = self.kind.files.noun, self.kind.icon
        empty = nothing(icon, f"No {noun}s yet", "Start one, or drop its file on this window.")
        return self.frame(
            self.kind.game,
            f"{noun.capitalize()}s",
            Panel(self._list if self._found else empty),
            Button("Back", self.close, icon="arrow-left", action="back", height=46),
            Spacer(),
            Icon("folder-open", 18),
            Label(str(self.kind.files.home), text.NOTE, may_shorten=True),
            Spacer(width=12),
            Button(
                f"New {noun}",
                self.start,
                icon="plus",
                kind="primary",
                action=f"{noun}.new",
                height=46,
            ),
        )

    def on_resume(self) -> None:
        self._found = self.kind.listed()
        self._step(0)
        self.rebuild()

    def on_drop(self, path: Path) -> None:
        launch.open_file(self.app, path)

    def _step(self, rows: int) -> None:
        self._selected = max(0, min(self._selected + rows, len(self._found) - 1))
        self._list.refresh(len(self._found))
        self._list.scroll_to(self._selected)

    def _open_selected(self) -> None:
        if self._found:
            self.kind.resume(self.app, self._found[self._selected].path)

    def _row(self, index: int) -> Widget:
        info = self._found[index]
        title = Label(info.name, text.TITLE, may_shorten=True)
        lines: list[Widget | None]
        if info.problem:
            words = f"It cannot be opened: {info.problem}."
            lines = [title, Text(words, text.NOTE.coloured(palette.DANGER_TEXT), max_lines=2)]
        else:
            lines = [
                Row(
                    title,
                    Label(info.standing, text.STRONG.coloured(palette.LINK), may_shorten=True),
                    gap=18,
                ),
                Label(info.details, text.NOTE, may_shorten=True) if info.details else None,
            ]
        when = save_summary.when(info.modified, date.today())
        state = Column(
            Label(capitalised(when), text.NOTE, align="right"),
            Badge(_ELSEWHERE, icon="lock", anchor="right") if info.in_use else None,
            gap=2,
            width=220,
        )
        open_ = partial(self.kind.resume, self.app, info.path)
        busy = f"{_ELSEWHERE}: close it there first." * info.in_use
        content = Row(
            Icon("alert", 28, palette.DANGER_TEXT) if info.problem else Icon(self.kind.icon, 28),
            Column(*lines, gap=3, grow=1),
            state,
            Button("Details" if info.problem else "Open", open_, width=96, disabled=busy),
            Button(
                "",
                partial(ask_to_delete, self.app, info, self.on_resume),
                icon="trash-can-outline",
                kind="quiet",
                tooltip="Delete",
                disabled=busy,
                name=f"delete {index}",
            ),
            gap=14,
            align="centre",
        )
        look = panels.SELECTED if index == self._selected else panels.INSET
        row = Panel(content, look=look, on_click=open_, padding=(16, 12, 10, 12))
        return Column(row, padding=(0, 0, 0, 6))

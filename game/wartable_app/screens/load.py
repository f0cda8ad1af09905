"""The saved games: search them, carry on, replay or delete."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import pygame

from wartable.storage import folders, shelf
from wartable.storage.shelf import SaveInfo
from wartable_app.art import palette, panels, text
from wartable_app.screens import launch, save_summary
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Confirm,
    Divider,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    Segmented,
    Stack,
    Text,
    TextEntry,
    VirtualList,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_GROUPS: dict[str, Callable[[SaveInfo], object]] = {
    "All": lambda save: True,
    "Unfinished": lambda save: not save.over and not save.problem,
    "Named": lambda save: not save.autosave,
    "Finished": lambda save: save.over,
}
_ELSEWHERE = "Open in another window"


def _plain(words: str) -> str:
    """Without accents or letter case."""
    letters = unicodedata.normalize("NFKD", words.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _title(save: SaveInfo) -> str:
    if save.problem:
        return save.path.name
    return save_summary.headline(save) if save.autosave else save.name


def _subtitle(save: SaveInfo) -> str:
    names = " against ".join(seat.name for seat in save_summary.arrangement_of(save).seats)
    return f"{'Autosave' if save.autosave else save_summary.headline(save)}  ·  {names}"


def _searchable(save: SaveInfo) -> str:
    about = [save.problem] if save.problem else [_subtitle(save), *(s.name for s in save.sides)]
    return _plain(" ".join([_title(save), save_summary.saved_when(save), *about]))


class LoadScreen(Overlay):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saves: list[tuple[SaveInfo, str]] = []
        self._shown: list[SaveInfo] = []
        self._rows: WeakValueDictionary[int, Panel] = WeakValueDictionary()
        """Those that the list has built and still holds."""
        self._selected = 0
        self._box = TextEntry(
            "",
            self._narrow,
            placeholder="Search by name, player or side",
            icon="magnify",
            name="search",
            grow=1,
        )
        self._group = Segmented({name: name for name in _GROUPS}, "All", self._narrow, width=440)
        self._list = VirtualList(0, self._row, name="saves")
        self._nothing = Column(gap=10, justify="centre")
        self._tally = Label("", text.SMALL)
        self.bind("search", self._start_search)
        self.bind("up", partial(self._step, -1))
        self.bind("down", partial(self._step, 1))
        self.bind("confirm", self._open_selected)

    def build(self) -> Widget:
        footer = Row(
            Icon("folder-open", 18),
            Label(str(folders.saves()), text.NOTE, may_shorten=True),
            Button("Copy path", self._copy_path, kind="quiet", icon="content-copy", size=14),
            Row(self._tally, justify="end", grow=1, min_width=130),
            gap=10,
        )
        return self.sheet(
            "Saved games",
            "folder-open",
            Row(self._box, self._group, gap=12),
            Stack(self._list, self._nothing, grow=1),
            Divider(),
            footer,
            max_width=1180,
            max_height=820,
        )

    def on_enter(self) -> None:
        self._read_shelf()
        self._start_search()

    def on_resume(self) -> None:
        self._read_shelf()

    def on_drop(self, path: Path) -> None:
        launch.open_file(self.app, path)

    def _start_search(self) -> None:
        self.focus.set(self._box)
        self._box.select_all()

    def _read_shelf(self) -> None:
        self._saves = [(save, _searchable(save)) for save in shelf.list_saves()]
        self._fill()

    def _narrow(self, _: str) -> None:
        self._selected = 0
        self._fill()
        self._list.scroll_to(0)

    def _fill(self) -> None:
        words, wanted = _plain(self._box.text).split(), _GROUPS[self._group.value]
        self._shown = [
            save
            for save, about in self._saves
            if wanted(save) and all(word in about for word in words)
        ]
        self._selected = max(0, min(self._selected, len(self._shown) - 1))
        self._list.refresh(len(self._shown))
        self._tally.text = f"{len(self._shown)} of {len(self._saves)} shown" if self._saves else ""
        self._nothing.visible = not self._shown
        if self._saves:
            icon, title, advice = "magnify", "No game matches", "Try fewer words, or another group."
        else:
            icon, title = "folder-open", "No saved games yet"
            advice = "Every game is saved as you play. You can also drop a save on this window."
        self._nothing.set(
            Icon(icon, 44, palette.FAINT),
            Label(title, text.TITLE, align="centre"),
            Text(advice, text.NOTE, align="centre"),
        )

    def _step(self, step: int) -> None:
        self._selected = max(0, min(self._selected + step, len(self._shown) - 1))
        self._start_search()
        for index, row in self._rows.items():
            row.look = self._look(index)
        self._list.scroll_to(self._selected)

    def _look(self, index: int) -> panels.Look:
        return panels.SELECTED if index == self._selected else panels.INSET

    def _row(self, index: int) -> Widget:
        save = self._shown[index]
        title = Label(_title(save), text.Style(18, face="semibold"), may_shorten=True)
        lines: list[Widget]
        if save.problem:
            icon, colour, verb = "alert", palette.DANGER_TEXT, "Details"
            lines = [title, Text(save.problem, text.NOTE.coloured(colour), max_lines=2)]
        else:
            colour, verb = palette.LINK, "Replay" if save.over else "Open"
            icon = "flag-checkered" if save.over else "history" if save.autosave else "bookmark"
            subtitle = Label(_subtitle(save), text.NOTE, may_shorten=True)
            lines = [Row(title, subtitle, gap=14), save_summary.standing(save)]
        date = save_summary.saved_when(save)
        state = Column(
            Label(date[:1].upper() + date[1:], text.NOTE, align="right"),
            Badge(_ELSEWHERE, icon="lock", anchor="right") if save.in_use else None,
            gap=2,
            justify="centre",
            width=210,
        )
        delete = Button(
            "",
            partial(self._ask_to_delete, save),
            icon="trash-can-outline",
            kind="quiet",
            tooltip="Delete",
            disabled=f"{_ELSEWHERE}: close it there first." if save.in_use else "",
            name=f"delete {save.path.name}",
        )
        open_ = partial(self._open, save)
        content = Row(
            Icon(icon, 26, colour),
            Column(*lines, gap=3, grow=1),
            state,
            Button(verb, open_, width=96, name=f"open {save.path.name}"),
            delete,
            gap=14,
            align="centre",
        )
        row = Panel(content, look=self._look(index), on_click=open_, padding=(16, 10, 10, 10))
        self._rows[index] = row
        return Column(row, padding=(0, 0, 0, 6))

    def _open_selected(self) -> None:
        if self._shown:
            self._open(self._shown[self._selected])

    def _open(self, save: SaveInfo) -> None:
        open_ = partial(launch.open_file, self.app, save.path)
        if save.in_use and not save.over:
            body = "You can play on from here in a copy. The other window's game will not change."
            self.app.push(Confirm(self.app, _ELSEWHERE, body, open_, yes="Open a copy"))
        else:
            open_()

    def _ask_to_delete(self, save: SaveInfo) -> None:
        body: Words = [
            text.strong(_title(save)),
            f", saved {save_summary.saved_when(save)}, will be gone for good.",
        ]
        delete = partial(self._delete, save)
        self.app.push(
            Confirm(self.app, "Delete this game?", body, delete, yes="Delete", dangerous=True)
        )

    def _delete(self, save: SaveInfo) -> None:
        try:
            shelf.delete(save.path)
        except OSError as error:
            self.app.refuse(f"{save.path.name} could not be deleted: {error.strerror or error}.")
        self._read_shelf()

    def _copy_path(self) -> None:
        try:
            pygame.scrap.put_text(str(folders.saves()))
        except pygame.error:
            self.app.refuse("There is no clipboard to copy to.")
        else:
            self.app.toast("The folder's path is on the clipboard.")

"""The saved games, campaigns, events and positions: search them, open, replay or delete."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias
from weakref import WeakValueDictionary

from wartable.engine.words import capitalised
from wartable.storage import folders, shelf
from wartable.storage.positions import PositionInfo, list_positions
from wartable.storage.shelf import SaveInfo
from wartable_app import desktop
from wartable_app.art import palette, panels, text
from wartable_app.screens import launch, save_summary
from wartable_app.screens.shelf import ask_to_delete
from wartable_app.searching import matches
from wartable_app.tables.kit import Underway, kit_for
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

_Listed: TypeAlias = SaveInfo | Underway | PositionInfo
_CAMPAIGNS, _POSITIONS = "Campaigns, events", "Positions"
_GAMES: dict[str, Callable[[SaveInfo], object]] = {
    "Unfinished": lambda save: not save.over and not save.problem,
    "Named": lambda save: not save.autosave,
    "Finished": lambda save: save.over,
}
_GROUPS = ("All", *_GAMES, _CAMPAIGNS, _POSITIONS)
_ELSEWHERE = "Open in another window"


def _is_in(group: str, save: _Listed) -> bool:
    if isinstance(save, PositionInfo):
        return group in ("All", _POSITIONS)
    if isinstance(save, Underway):  # Neither has a last round: more can always be added.
        return group in ("All", _CAMPAIGNS)
    return group == "All" or (group in _GAMES and bool(_GAMES[group](save)))


def _in_use(save: _Listed) -> bool:
    return not isinstance(save, PositionInfo) and save.in_use


def _when(save: _Listed) -> str:
    return save_summary.when(save.modified, date.today())


def _title(save: _Listed) -> str:
    if save.problem and not isinstance(save, Underway):
        return save.path.name
    if isinstance(save, SaveInfo) and save.autosave:
        return save_summary.headline(save)
    return save.name


def _subtitle(save: _Listed) -> str:
    if isinstance(save, PositionInfo):
        return f"{kit_for(save.ruleset).title} position, which opens in the sandbox"
    if isinstance(save, Underway):
        return f"{save.among.game} {save.among.files.noun}  ·  {save.standing}"
    names = save_summary.arrangement_of(save).line_up
    return f"{'Autosave' if save.autosave else save_summary.headline(save)}  ·  {names}"


def _searchable(save: _Listed) -> str:
    sides = [side.name for side in save.sides] if isinstance(save, SaveInfo) else []
    if isinstance(save, Underway):
        sides = [save.among.files.noun, save.details]
    return " ".join([_title(save), _when(save), save.problem or _subtitle(save), *sides])


class LoadScreen(Overlay):
    """With `open_position`, it lists positions only, and leaves their opening to that."""

    def __init__(self, app: App, open_position: Callable[[Path], object] | None = None) -> None:
        super().__init__(app)
        self._open_file = open_position or partial(launch.open_file, app)
        self._only_positions = open_position is not None
        self._saves: list[tuple[_Listed, str]] = []
        self._shown: list[_Listed] = []
        self._rows: WeakValueDictionary[int, Panel] = WeakValueDictionary()
        """Those that the list has built and still holds."""
        self._selected = 0
        self._box = TextEntry(
            "",
            self._narrow,
            placeholder="Search by name" if open_position else "Search by name, player or side",
            icon="magnify",
            name="search",
            grow=1,
        )
        self._group = Segmented({name: name for name in _GROUPS}, "All", self._narrow, width=690)
        self._group.visible = not self._only_positions
        self._folder = Label("", text.NOTE, may_shorten=True)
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
            self._folder,
            Button("Copy path", self._copy_path, kind="quiet", icon="content-copy", size=14),
            Row(self._tally, justify="end", grow=1, min_width=130),
            gap=10,
        )
        return self.sheet(
            "Saved positions" if self._only_positions else "Saved games",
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
        self._open_file(path)

    def _start_search(self) -> None:
        self.focus.set(self._box)
        self._box.select_all()

    def _read_shelf(self) -> None:
        found: list[_Listed] = [*list_positions()]
        if not self._only_positions:
            found += shelf.list_saves()
            found += [each for kind in launch.kinds_of_campaign() for each in kind.listed()]
        found.sort(key=lambda each: each.modified, reverse=True)
        self._saves = [(save, _searchable(save)) for save in found]
        self._fill()

    def _narrow(self, _: str) -> None:
        self._selected = 0
        self._fill()
        self._list.scroll_to(0)

    def _fill(self) -> None:
        typed, group = self._box.text, self._group.value
        self._shown = [
            save for save, about in self._saves if _is_in(group, save) and matches(typed, about)
        ]
        of_positions = self._only_positions or group == _POSITIONS
        folder = folders.campaigns().parent if group == _CAMPAIGNS else folders.saves()
        self._folder.text = str(folders.positions() if of_positions else folder)
        self._selected = max(0, min(self._selected, len(self._shown) - 1))
        self._list.refresh(len(self._shown))
        self._tally.text = f"{len(self._shown)} of {len(self._saves)} shown" if self._saves else ""
        self._nothing.visible = not self._shown
        if of_positions and not typed.strip():
            icon, title = "pencil-ruler", "No saved positions yet"
            advice = "Save one in the sandbox. You can also drop a position file on this window."
        elif of_positions:
            icon, title, advice = "magnify", "No position matches", "Try fewer words."
        elif group == _CAMPAIGNS and not typed.strip():
            icon, title = "flag-variant", "No campaigns or events yet"
            advice = "Start one from its game's card on the main menu."
        elif self._saves:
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
            words = f"It cannot be opened: {save.problem}."
            lines = [title, Text(words, text.NOTE.coloured(colour), max_lines=2)]
        elif isinstance(save, PositionInfo):
            icon, colour, verb = "pencil-ruler", palette.LINK, "Open"
            lines = [title, Label(_subtitle(save), text.NOTE, may_shorten=True)]
        elif isinstance(save, Underway):
            icon, colour, verb = save.among.icon, palette.LINK, "Open"
            subtitle = Label(_subtitle(save), text.NOTE, may_shorten=True)
            details = Label(save.details, text.BODY.coloured(palette.MUTED), may_shorten=True)
            lines = [Row(title, subtitle, gap=14), details] if save.details else [title, subtitle]
        else:
            colour, verb = palette.LINK, "Replay" if save.over else "Open"
            icon = "flag-checkered" if save.over else "history" if save.autosave else "bookmark"
            subtitle = Label(_subtitle(save), text.NOTE, may_shorten=True)
            lines = [Row(title, subtitle, gap=14), save_summary.standing(save)]
        when = _when(save)
        state = Column(
            Label(capitalised(when), text.NOTE, align="right"),
            Badge(_ELSEWHERE, icon="lock", anchor="right") if _in_use(save) else None,
            gap=2,
            justify="centre",
            width=210,
        )
        known_as = save.name if isinstance(save, Underway) else save.path.name
        delete = Button(
            "",
            partial(self._ask_to_delete, save),
            icon="trash-can-outline",
            kind="quiet",
            tooltip="Delete",
            disabled=f"{_ELSEWHERE}: close it there first." if _in_use(save) else "",
            name=f"delete {known_as}",
        )
        open_ = partial(self._open, save)
        content = Row(
            Icon(icon, 26, colour),
            Column(*lines, gap=3, grow=1),
            state,
            Button(verb, open_, width=96, name=f"open {known_as}"),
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

    def _open(self, save: _Listed) -> None:
        open_ = partial(self._open_file, save.path)
        if isinstance(save, SaveInfo) and save.in_use and not save.over:
            body = "You can play on from here in a copy. The other window's game will not change."
            self.app.push(Confirm(self.app, _ELSEWHERE, body, open_, yes="Open a copy"))
        elif isinstance(save, Underway):
            save.among.resume(self.app, save.path)
        else:
            open_()

    def _ask_to_delete(self, save: _Listed) -> None:
        if isinstance(save, Underway):
            ask_to_delete(self.app, save, self._read_shelf)
            return
        body: Words = [
            text.strong(_title(save)),
            f", saved {_when(save)}, will be gone for good.",
        ]
        delete = partial(self._delete, save)
        title = f"Delete this {'game' if isinstance(save, SaveInfo) else 'position'}?"
        self.app.push(Confirm(self.app, title, body, delete, yes="Delete", dangerous=True))

    def _delete(self, save: _Listed) -> None:
        try:
            shelf.delete(save.path)
        except OSError as error:
            self.app.refuse(f"{save.path.name} could not be deleted: {error.strerror or error}.")
        self._read_shelf()

    def _copy_path(self) -> None:
        desktop.copy(self.app, self._folder.wording, "The folder's path is on the clipboard.")

"""A position on its ruleset's own table, open to any edit that the rules allow."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wartable.engine.game import Game
from wartable.errors import IllegalChoice
from wartable.practice.editing import Layout, Stock
from wartable.practice.sandbox import Sandbox, Step
from wartable.storage.positions import opens_as_position
from wartable.storage.workshop.sorting import sort_of
from wartable_app.art import text
from wartable_app.match.arrangement import Arrangement
from wartable_app.practice.sandbox import filing, playing
from wartable_app.practice.sandbox.handling import Handling
from wartable_app.practice.sandbox.inspector import Inspector
from wartable_app.practice.sandbox.menu import SandboxMenu
from wartable_app.screens import launch
from wartable_app.screens.load import LoadScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.frame import Frame
from wartable_app.widgets import Badge, Button, Column, Label, Row, Stack, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_MODE = "Sandbox"


class SandboxScreen(Frame):
    only_watches = True

    def __init__(self, app: App, sandbox: Sandbox, *, picks_dice: bool = False) -> None:
        self.sandbox = sandbox
        self._table_aside = Stack()
        super().__init__(app, sandbox.position.begin(), sandbox.view(), 0, _MODE)
        self.selected: str | None = None
        self.played: Game | None = None
        """The game last started from here."""
        self._terms = playing.Terms(picks_dice)
        self._on_card: str | None = None
        self._on_table: Layout[Any, Any] | None = None
        self._may_close = False
        self.handling = self.table.marker.picker = Handling(self)
        self.inspector = Inspector(self, self._table_aside)
        self._heading = Row(gap=8, align="centre", height=26)
        self._undo = Button("Undo", self.undo, icon="undo", action="undo", size=15, grow=1)
        self._redo = Button("Redo", self.redo, icon="redo", action="sandbox.redo", size=15, grow=1)
        play = Button("Play from here", self._ask_terms, icon="play", kind="primary", height=44)
        play.action = "sandbox.play"
        files = Row(
            self._file_button("Save", "content-save", self._save),
            self._file_button("Open", "folder-open", self._choose_file),
            self._file_button("New", "file-outline", self._start_afresh),
            gap=6,
        )
        history = Row(self._undo, self._redo, gap=6)
        self.take_side(Column(self._heading, files, self.inspector, history, play, gap=8))
        self.bind("sandbox.remove", self.remove_selected)
        self.bind("back", self._back_out)

    def _file_button(self, words: str, icon: str, then: Callable[[], object]) -> Widget:
        action = f"sandbox.{words.lower()}"
        self.bind(action, then)
        tooltip = self.app.keymap.key_for(action)
        return Button(words, then, icon=icon, size=14, height=32, grow=1, tooltip=tooltip)

    def aside(self, widget: Widget | None) -> None:
        self._table_aside.set(widget)

    # Showing

    def on_enter(self) -> None:
        turn = self.table.stage(self.view).turn
        self.look_as(turn or 0)

    def present(self) -> None:
        sandbox = self.sandbox
        if len(sandbox.view().sides) != len(self.view.sides):
            self._reseat()
            return
        if self.selected and sandbox.name(self.selected) is None:
            self.selected = None
        self._lay_table()
        self.inspector.refresh()
        title = Label(sandbox.title or "Untitled position", text.STRONG, may_shorten=True, grow=1)
        self._heading.set(title, Badge("Edited") if sandbox.unsaved else None)
        self._undo.disabled = "" if sandbox.can_undo else "There is no edit to undo."
        self._redo.disabled = "" if sandbox.can_redo else "There is no edit to redo."

    def _reseat(self) -> None:
        """A table is made for so many sides, so another number needs a new one."""
        screen = SandboxScreen(self.app, self.sandbox, picks_dice=self._terms.picks_dice)
        self.app.replace(screen)
        screen.inspector.turn_to(self.inspector.page)

    def _lay_table(self) -> None:
        """With whatever is carried standing where it would land."""
        landing = self.handling.landing
        layout = landing.layout if landing else self.sandbox.layout
        if layout != self._on_table:
            self._on_table, view = layout, self.sandbox.view(layout)
            if [side.name for side in view.sides] != [side.name for side in self.view.sides]:
                self.rename_sides(view.sides, _MODE)
            self.show(view, self.seat)
            self._on_card = None
            self.table.inspect(None)
        self.table.marker.redraw()
        self.prompt.say(None, _MODE, self.handling.instruction() or self._advice())

    def _advice(self) -> str:
        if self.selected:
            key = self.app.keymap.key_for("sandbox.remove")
            return f"Drag it to move it. {key} takes it off the table."
        return "Click a piece to change it, or drag it to move it."

    def update(self, dt: float) -> None:
        if self.handling.try_out():
            self._lay_table()
        self.table.marker.show(self.handling.marks(self.selected))
        self._show_card()

    def _show_card(self) -> None:
        """That of the fighter under the pointer, or else of the selected one."""
        fighters = self.sandbox.fighters
        wanted = next((e for e in (self.handling.pointed, self.selected) if e in fighters), None)
        if wanted != self._on_card:
            self._on_card = wanted
            self.table.inspect(wanted)

    def look_as(self, seat: int) -> None:
        """Bring a side's hand to the near edge."""
        self.seat, self._on_table = seat, None
        self.present()

    # Editing

    def select(self, piece: str | None) -> None:
        self.selected = piece
        if piece:
            self.inspector.turn_to("piece")
        else:
            self.present()

    def carry(self, stock: Stock | None) -> None:
        self.handling.take(stock)
        self.present()

    def edit(self, step: Callable[[], Step]) -> None:
        """Take a step and let go of what is carried, or say why the rules refuse it."""
        try:
            taken = step()
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)
            self.carry(self.handling.stock)  # It stays in hand until it has found a place.
            return
        self.app.toasts.clear()
        self.sandbox.take(taken)
        self.selected = taken.piece or self.selected
        self.carry(None)

    def remove_selected(self) -> None:
        if self.selected:
            self.edit(partial(self.sandbox.removing, self.selected))
        else:
            self.app.refuse("Click a piece first.")

    def clear(self) -> None:
        self.edit(self.sandbox.clearing)

    def undo(self) -> None:
        self.selected = self.sandbox.undo().piece or self.selected
        self.carry(None)

    def redo(self) -> None:
        self.selected = self.sandbox.redo().piece or self.selected
        self.carry(None)

    def _back_out(self) -> None:
        if self.handling.carrying:
            self.carry(None)
        elif self.selected:
            self.select(None)
        else:
            self.open_menu()

    # Playing

    def _ask_terms(self) -> None:
        def play() -> None:
            self.play_on(self._terms.arrangement(len(self.view.sides)))

        self.carry(None)
        self.app.push(playing.PlayDialog(self.app, self.sandbox, self._terms, play))

    def play_on(self, arrangement: Arrangement) -> None:
        """The game lies over the sandbox, which waits as it is."""
        from_decision = self._terms.from_decision
        game = self.sandbox.play(from_decision=from_decision, picks_dice=arrangement.pick_dice)
        arrangement.keep_in(game)
        playing.uncover(self.app, self)
        self.played = game
        self.app.push(TableScreen(self.app, game))

    # Files, and leaving

    def open_menu(self) -> None:
        self.app.push(SandboxMenu(self))

    def _save(self) -> None:
        filing.save(self.app, self.sandbox, self.present)

    def _choose_file(self) -> None:
        self.app.push(LoadScreen(self.app, open_position=self.on_drop))

    def on_drop(self, path: Path) -> None:
        """A position takes this one's place. A file that cannot be opened costs no edit."""
        app = self.app
        if sort_of(path).kind:
            app.open_file(path)
        elif not opens_as_position(path):
            filing.before_losing(app, self.sandbox, partial(launch.open_file, app, path))
        elif position := launch.read_position(app, path):
            if "drill" in position.tables:
                app.open_file(path)
            else:
                filing.before_losing(app, self.sandbox, partial(self._give_way, Sandbox(position)))

    def _start_afresh(self) -> None:
        def start() -> None:
            self._give_way(filing.fresh(self.app, self.sandbox.ruleset.name))

        filing.before_losing(self.app, self.sandbox, start)

    def _give_way(self, sandbox: Sandbox) -> None:
        playing.uncover(self.app, self)
        self.app.replace(SandboxScreen(self.app, sandbox))

    def leave(self) -> None:
        filing.before_losing(self.app, self.sandbox, self.close)

    @property
    def unsaved(self) -> bool:
        """A position that is being played is safe in that game's autosave."""
        return bool(self.sandbox.unsaved) and not self._is_in_play()

    def on_closing(self) -> bool:
        if self._may_close or not self.unsaved:
            return True

        def close() -> None:
            self._may_close = True
            self.app.quit()

        playing.uncover(self.app, self)
        filing.before_losing(self.app, self.sandbox, close)
        return False

    def _is_in_play(self) -> bool:
        tables = (each for each in self.app.screens if isinstance(each, TableScreen))
        return any(each.game is self.played for each in tables)

    def rescue(self) -> Path | None:
        return filing.rescue(self.sandbox) if self.sandbox.unsaved else None

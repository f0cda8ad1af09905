"""The army builder's screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.doubles.lists.rosters import Roster
from wartable.storage.doubles import armies, kdc
from wartable.storage.files import suffix_of
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.screen import Builder
from wartable_app.tables.doubles.builder.detachments import DetachmentSheet
from wartable_app.tables.doubles.builder.editor import Editor
from wartable_app.tables.doubles.builder.gallery import Gallery
from wartable_app.tables.doubles.builder.importing import ImportSheet
from wartable_app.tables.doubles.builder.shelf import Armies
from wartable_app.tables.kit import kit_for

if TYPE_CHECKING:
    from wartable_app.app import App


class ArmyBuilder(Builder[Roster]):
    gallery_type = Gallery
    _gallery: Gallery

    def __init__(self, app: App, on_close: Callable[[str], object], army: str = "") -> None:
        super().__init__(app, Armies(), None, on_close, army)
        self.kit = kit_for("doubles")
        self.bind("paste", self._paste)
        self._bind_editor("army.more", lambda editor: editor.resize(1))
        self._bind_editor("army.fewer", lambda editor: editor.resize(-1))
        self._bind_editor("army.before", lambda editor: editor.catalogue.browse(-1))
        self._bind_editor("army.after", lambda editor: editor.catalogue.browse(1))
        self._bind_editor("army.search", lambda editor: self.focus.set(editor.catalogue.search))

    def editor_for(self, roster: Roster, path: Path | None, ready_made: bool) -> Editor:
        return Editor(Draft(self._shelf, roster, path, ready_made), self.leave, self.use)

    def on_drop(self, path: Path) -> None:
        if suffix_of(path) == armies.SUFFIX:
            super().on_drop(path)
        elif not opens_elsewhere(self.app, path, "doubles roster"):
            self._importing().on_drop(path)

    def _paste(self) -> None:
        self._importing().paste()

    def _importing(self) -> ImportSheet:
        def keep(roster: Roster) -> None:
            self._once_safe(partial(self._gallery.take_in, roster))

        self.app.push(sheet := ImportSheet(self.app, keep))
        return sheet

    def _begin(self, roster: Roster) -> None:
        """An empty army starts with its detachments."""
        super()._begin(roster)
        if isinstance(self._editor, Editor) and not (roster.detachments or roster.entries):
            editor, codex = self._editor, kdc.codex(roster.faction)
            self.app.push(DetachmentSheet(self.app, codex, editor.draft, editor.apply))

    def _bind_editor(self, action: str, do: Callable[[Editor], object]) -> None:
        self.bind(action, lambda: isinstance(self._editor, Editor) and do(self._editor))

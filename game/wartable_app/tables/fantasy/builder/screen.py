"""The army builder's screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.fantasy.content import Army
from wartable.storage.fantasy.content import load_lists
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.screen import Builder
from wartable_app.tables.fantasy.builder.editor import Editor
from wartable_app.tables.fantasy.builder.gallery import Gallery
from wartable_app.tables.fantasy.builder.shelf import Armies
from wartable_app.tables.kit import kit_for

if TYPE_CHECKING:
    from wartable_app.app import App


class ArmyBuilder(Builder[Army]):
    gallery_type = Gallery

    def __init__(self, app: App, on_close: Callable[[str], object], army: str = "") -> None:
        self._catalogue, fault = load_lists()
        super().__init__(app, Armies(self._catalogue), fault, on_close, army)
        self.kit = kit_for("fantasy")
        self.bind("army.more", partial(self._resize, 1))
        self.bind("army.fewer", partial(self._resize, -1))
        self.bind("army.before", partial(self._browse, -1))
        self.bind("army.after", partial(self._browse, 1))

    def editor_for(self, roster: Army, path: Path | None, ready_made: bool) -> Editor:
        draft = Draft(self._shelf, roster, path, ready_made)
        return Editor(self._catalogue, draft, self.leave, self.use)

    def _resize(self, by: int) -> None:
        if isinstance(self._editor, Editor):
            self._editor.muster.resize(by)

    def _browse(self, places: int) -> None:
        if isinstance(self._editor, Editor):
            self._editor.browse(places)

"""The gang builder's screen."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.storage.underhive.content import load_lists
from wartable.underhive.lists import Roster
from wartable_app.tables.building.screen import Builder
from wartable_app.tables.kit import kit_for
from wartable_app.tables.underhive.builder.draft import Draft, Gangs
from wartable_app.tables.underhive.builder.editor import Editor
from wartable_app.tables.underhive.builder.gallery import Gallery

if TYPE_CHECKING:
    from wartable_app.app import App


class GangBuilder(Builder[Roster]):
    gallery_type = Gallery

    def __init__(self, app: App, on_close: Callable[[str], object], gang: str = "") -> None:
        self._catalogue, fault = load_lists()
        super().__init__(app, Gangs(self._catalogue), fault, on_close, gang)
        self.kit = kit_for("underhive")

    def editor_for(self, roster: Roster, path: Path | None, ready_made: bool) -> Editor:
        return Editor(Draft(self._catalogue, roster, path, ready_made), self.leave, self.use)

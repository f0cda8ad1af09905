"""The builder's screen, which shows either the list of gangs or the editor of one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.underhive import rosters
from wartable.storage.underhive.content import load_lists
from wartable.storage.underhive.roster_format import read_roster
from wartable_app.tables.kit import kit_for
from wartable_app.tables.underhive.builder.draft import Draft
from wartable_app.tables.underhive.builder.editor import Editor
from wartable_app.tables.underhive.builder.gallery import Gallery
from wartable_app.tables.underhive.builder.roster_pane import HIRE_KEYS
from wartable_app.widgets import Confirm, Screen, Stack, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class GangBuilder(Screen):
    """Opens on the gang with the id `gang`, or else on the list.

    Once closed, it calls `on_close` with the id of the gang that the player chose to use, or "".
    """

    def __init__(self, app: App, on_close: Callable[[str], object], gang: str = "") -> None:
        super().__init__(app)
        self.kit = kit_for("underhive")
        self._on_close = on_close
        self._catalogue, fault = load_lists()
        warning = f"Your own content is left out until this is mended. {fault}" if fault else ""
        self._gallery = Gallery(self._catalogue, warning, self._edit, partial(self._finish, ""))
        self._editor: Editor | None = None
        for rank, key in HIRE_KEYS.items():
            app.keymap.add(f"builder.{rank}", f"Hire a {rank.capitalize()}", key)
        for name, key, places in (("previous", "[", -1), ("next", "]", 1)):
            app.keymap.add(f"builder.{name}", f"The {name} fighter", key, repeats=True)
            self.bind(f"builder.{name}", partial(self._step, places))
        for each in rosters.filed(self._catalogue):
            if each.id == gang and each.roster:
                self._edit(Draft(self._catalogue, each.roster, each.path, each.ready_made))

    def build(self) -> Widget:
        page = self._editor or self._gallery
        return Stack(Stack(page, padding=(24, 12, 24, 16), max_width=1700, max_height=1000))

    def on_drop(self, path: Path) -> None:
        """A roster dropped on the window is taken in as a copy."""
        try:
            draft = Draft(self._catalogue, read_roster(path, self._catalogue), None)
        except BadFile as fault:
            self.app.refuse(str(fault))
            return

        def take_in() -> None:
            draft.save()
            self._edit(draft)

        self._once_safe(take_in)

    def on_closing(self) -> bool:
        if not self._at_risk():
            return True
        self._once_safe(self.app.quit)
        return False

    def rescue(self) -> Path | None:
        draft = self._editor.draft if self._editor else None
        return None if draft is None or draft.ready_made or self._at_risk() else draft.path

    def _step(self, places: int) -> None:
        if self._editor:
            self._editor.step(places)

    def _edit(self, draft: Draft) -> None:
        leave = partial(self._once_safe, self._show_gallery)
        self._editor = Editor(draft, leave, partial(self._use, draft))
        self.rebuild()

    def _show_gallery(self) -> None:
        self._editor = None
        self._gallery.refresh()
        self.rebuild()

    def _use(self, draft: Draft) -> None:
        if self._at_risk():
            self.app.refuse(f"The gang must be saved before it can be used: {draft.unsaved}.")
            return
        if not draft.ready_made and not (draft.path and draft.path.exists()):
            draft.save()
        filed = rosters.filed(self._catalogue)
        self._finish(next((each.id for each in filed if each.path == draft.path), ""))

    def _finish(self, gang: str) -> None:
        self.close()
        self._on_close(gang)

    def _at_risk(self) -> bool:
        """Whether there are changes that cannot be saved, even on one more try."""
        if self._editor is None or not self._editor.draft.unsaved:
            return False
        self._editor.draft.save()
        self._editor.refresh()
        return bool(self._editor.draft.unsaved)

    def _once_safe(self, then: Callable[[], object]) -> None:
        """Leave the editor, but not without asking if that would lose anything."""
        if self._editor is None or not self._at_risk():
            then()
            return

        def abandon() -> None:
            self._show_gallery()
            then()

        body = f"It cannot be written to {rosters.roster_folder()}: {self._editor.draft.unsaved}."
        title = "This gang is not saved"
        self.app.push(
            Confirm(
                self.app, title, body, abandon, yes="Lose the changes", no="Stay", dangerous=True
            )
        )

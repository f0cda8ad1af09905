"""A builder's screen, which shows either the list of rosters or the editor of one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from wartable.errors import BadFile
from wartable.storage.filing import Filed, R
from wartable_app.screens.drafting import DraftScreen
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.tables.building.editor import EditorPage
from wartable_app.tables.building.gallery import GalleryPage
from wartable_app.tables.building.shelf import Shelf
from wartable_app.widgets import Stack, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class Builder(DraftScreen[EditorPage[R]], Generic[R]):
    """Opens on the roster with the id `first`, or else on the list.

    Once closed, it calls `on_close` with the id of the roster that the player chose to use, or "".
    `fault` is what keeps the player's own content files out.
    """

    gallery_type: type[GalleryPage[R]]

    def __init__(
        self,
        app: App,
        shelf: Shelf[R],
        fault: BadFile | None,
        on_close: Callable[[str], object],
        first: str,
    ) -> None:
        super().__init__(app)
        self._shelf, self._on_close = shelf, on_close
        warning = f"This file is left out until it is mended. {fault}" if fault else ""
        leave = partial(self._finish, "")
        self._gallery = self.gallery_type(shelf, warning, self._begin, self._edit, leave)
        self.bind("builder.rename", self._rename)
        for name, places in (("previous", -1), ("next", 1)):
            self.bind(f"builder.{name}", partial(self._step, places))
        for each in shelf.filed():
            if each.id == first:
                self._edit(each)

    def editor_for(self, roster: R, path: Path | None, ready_made: bool) -> EditorPage[R]:
        """Give it `leave` and `use`."""
        raise NotImplementedError

    def build(self) -> Widget:
        page = self._editor or self._gallery
        return Stack(Stack(page, padding=(24, 12, 24, 16), max_width=1700, max_height=1000))

    def on_drop(self, path: Path) -> None:
        """A roster dropped on the window is taken in as a copy."""
        if opens_elsewhere(self.app, path, f"{self._shelf.folder().name} roster"):
            return
        try:
            roster = self._shelf.read(path)
        except BadFile as fault:
            self.app.refuse(str(fault))
            return
        self._once_safe(partial(self._begin, roster))

    def rescue(self) -> Path | None:
        draft = self._editor.draft if self._editor else None
        return None if draft is None or draft.ready_made or self._at_risk() else draft.path

    def _rename(self) -> None:
        if self._editor:
            self._editor.rename()

    def _step(self, places: int) -> None:
        if self._editor:
            self._editor.step(places)

    def _begin(self, roster: R) -> None:
        self._editor = self.editor_for(roster, None, False)
        self._editor.draft.save()
        self._editor.refresh()
        self.rebuild()

    def _edit(self, kept: Filed[R]) -> None:
        if kept.roster:
            self._editor = self.editor_for(kept.roster, kept.path, kept.ready_made)
            self.rebuild()

    def leave(self) -> None:
        self._once_safe(self._show_gallery)

    def _show_gallery(self) -> None:
        self._editor = None
        self._gallery.refresh()
        self.rebuild()

    def use(self) -> None:
        assert self._editor
        draft, noun = self._editor.draft, self._shelf.noun
        if self._at_risk():
            self.app.refuse(f"The {noun} must be saved before it can be used: {draft.unsaved}.")
            return
        if not draft.ready_made and not (draft.path and draft.path.exists()):
            draft.save()
        filed = self._shelf.filed()
        self._finish(next((each.id for each in filed if each.path == draft.path), ""))

    def _finish(self, id_: str) -> None:
        self.close()
        self._on_close(id_)

    def _loss_warning(self, cause: str) -> tuple[str, str]:
        body = f"It cannot be written to {self._shelf.folder()}: {cause}."
        return f"This {self._shelf.noun} is not saved", body

"""A builder's screen, which asks before it loses changes that cannot be saved."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from wartable_app.widgets import Confirm, Screen

if TYPE_CHECKING:
    from wartable_app.app import App


class _Draft(Protocol):
    unsaved: str
    """Why the last save failed, if it did."""

    def save(self) -> None: ...


class _Editor(Protocol):
    @property
    def draft(self) -> _Draft: ...

    def refresh(self) -> None: ...


E = TypeVar("E", bound=_Editor)


class DraftScreen(Screen, Generic[E]):
    """It shows either a gallery or the editor of one draft."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._editor: E | None = None

    def _show_gallery(self) -> None:
        raise NotImplementedError

    def _loss_warning(self, cause: str) -> tuple[str, str]:
        """The title and the body of the question."""
        raise NotImplementedError

    @property
    def unsaved(self) -> bool:
        return self._at_risk()

    def on_closing(self) -> bool:
        if not self._at_risk():
            return True
        self._once_safe(self.app.quit)
        return False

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

        title, body = self._loss_warning(self._editor.draft.unsaved)
        yes = "Lose the changes"
        self.app.push(Confirm(self.app, title, body, abandon, yes=yes, no="Stay", dangerous=True))

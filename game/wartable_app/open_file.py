"""A file that is saved at every change, and carries on when the disk will not have it."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, TypeVar

from wartable_app.match.keeper import cause_of

if TYPE_CHECKING:
    from wartable_app.app import App


class _Writable(Protocol):
    def write(self) -> object:
        """Raises OSError."""


F = TypeVar("F", bound=_Writable)


class OpenFile(Generic[F]):
    noun: ClassVar[str]
    """What it holds, such as "campaign"."""
    advice: ClassVar[str]
    """Such as "Play on"."""

    def __init__(self, app: App, file: F) -> None:
        self.app, self.file = app, file
        self._error: OSError | None = None

    def write(self) -> None:
        """Of several failures in a row, only the first is announced."""
        failed_before = self._error is not None
        try:
            self.file.write()
        except OSError as error:
            self._error = error
            if not failed_before:
                self.app.toast(self.problem, "problem")
        else:
            self._error = None

    @property
    def problem(self) -> str:
        """What to say while the file lags behind."""
        if self._error is None:
            return ""
        return (
            f"The {self.noun} could not be saved: {cause_of(self._error)}. "
            f"{self.advice}: it is saved as soon as it can be."
        )

"""Work done in a background thread, whose result comes back on the interface thread."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None,
    ) -> None:
        self.cancelled = False
        self._work, self._done, self._failed = work, done, failed
        self._results: list[T] = []
        self._error: Exception | None = None
        self.thread = Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self) -> None:
        try:
            self._results.append(self._work())
        except Exception as error:
            self._error = error

    def cancel(self) -> None:
        """Drop the result. The work itself runs to its end."""
        self.cancelled = True

    def deliver(self) -> None:
        """Hand over the result of finished work. An error that nobody expects is raised here."""
        if self.cancelled:
            return
        if self._error is None:
            self._done(self._results[0])
        elif self._failed:
            self._failed(self._error)
        else:
            raise self._error

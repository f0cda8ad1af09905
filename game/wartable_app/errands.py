"""Background work that may load the rules, done one piece at a time.

The rules' modules import each other, which two threads cannot safely do at once. So whatever
might load them on the interface thread calls `wait` first.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from wartable_app.jobs import Job

if TYPE_CHECKING:
    from wartable_app.app import App

T = TypeVar("T")

_latest: list[Thread] = []


def start(
    app: App,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[Exception], object] | None = None,
) -> Job[T]:
    before = _latest[:]

    def in_turn() -> T:
        while before:
            before.pop().join()
        return work()

    job = app.background(in_turn, done, failed)
    _latest[:] = [job.thread]
    return job


def wait() -> None:
    for thread in _latest:
        thread.join()

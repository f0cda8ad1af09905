"""Lets a job that goes over the same files many times look at each only once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from wartable.errors import BadFile

T = TypeVar("T")
Given = TypeVarTuple("Given")

_found: ContextVar[dict[object, Any] | None] = ContextVar("glimpse", default=None)


@contextmanager
def glimpse() -> Iterator[None]:
    """Within it, and in this thread only, no file is expected to change."""
    known = _found.get()
    token = _found.set({} if known is None else known)
    try:
        yield
    finally:
        _found.reset(token)


def once_a_glimpse(work: Callable[[*Given], T]) -> Callable[[*Given], T]:
    """Its result, which callers then share, or its BadFile, stands until the glimpse ends."""

    @wraps(work)
    def recalled(*given: *Given) -> T:
        if (known := _found.get()) is None:
            return work(*given)
        if (key := (work, given)) not in known:
            try:
                known[key] = work(*given)
            except BadFile as fault:
                known[key] = fault
        found: T = known[key]
        if isinstance(found, BadFile):
            raise found.with_traceback(None)
        return found

    return recalled

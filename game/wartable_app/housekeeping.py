"""Gives back the memory that a game has finished with, so that an evening's games do not add up."""

import ctypes
import gc
import sys
import time
from collections.abc import Sequence
from functools import lru_cache

from wartable_app.art.cache import forget_pictures
from wartable_app.tables.frame import Frame
from wartable_app.widgets import Screen

_TRIM_SECONDS = 2.0
_M_ARENA_MAX = -8
_Cache = type(lru_cache(len))


class Housekeeper:
    def __init__(self) -> None:
        self._tables: list[Frame] = []
        self._trim_at = time.monotonic() + _TRIM_SECONDS
        # Unless told otherwise, glibc holds on to freed memory, in a heap for each thread.
        self._libc = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._tell_glibc("mallopt", _M_ARENA_MAX, 1)

    def look_at(self, screens: Sequence[Screen]) -> None:
        """Between frames. Caches outlast a table only if another of its ruleset follows it."""
        tables = [each for each in screens if isinstance(each, Frame)]
        left = {each.kit for each in self._tables if each not in tables}
        self._tables = tables
        if left - {each.kit for each in tables}:
            forget_pictures()
            forget_results()
        if left:
            gc.collect()  # Widgets refer to each other, and their pictures do not hurry Python.
        if left or time.monotonic() > self._trim_at:
            self._trim_at = time.monotonic() + _TRIM_SECONDS
            self._tell_glibc("malloc_trim", 0)

    def _tell_glibc(self, function: str, *arguments: int) -> None:
        if call := getattr(self._libc, function, None):
            call(*arguments)


def forget_results() -> None:
    """Empty our caches that have a limit, but for those of files, which are slow to read again."""
    modules = [each for name, each in list(sys.modules.items()) if name.startswith("wartable")]
    for each in [value for module in modules for value in list(vars(module).values())]:
        is_limited = isinstance(each, _Cache) and each.cache_info().maxsize is not None
        if is_limited and not each.__module__.startswith("wartable.storage"):
            each.cache_clear()

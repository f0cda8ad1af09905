"""Keeps a benchmark away from the player's files, and from what other benchmarks have left."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar
from unittest import mock

T = TypeVar("T")

EXAMPLES = Path(__file__).parents[1] / "saves" / "format-1"


@contextmanager
def empty_home() -> Iterator[Path]:
    """A player folder of its own. The window is in memory, unless SDL_VIDEODRIVER is set."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, {**drivers, **os.environ, "WARTABLE_HOME": home}):
            yield Path(home)


def unbaked() -> AbstractContextManager[object]:
    """The slow pictures keep their stand-ins."""
    idle = SimpleNamespace(submit=lambda *_: Future())
    return mock.patch("wartable_app.art.bakery._oven", lambda: idle)


def apart(work: Callable[[], Iterable[T]]) -> Iterator[T]:
    """In a new process, with an empty player folder."""
    with empty_home(), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return iter(pool.submit(_listed, work).result())


def _listed(work: Callable[[], Iterable[T]]) -> list[T]:
    return list(work())

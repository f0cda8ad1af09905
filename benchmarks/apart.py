"""Keeps a benchmark away from the player's files, and from what other benchmarks have left."""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar
from unittest import mock

T = TypeVar("T")


@contextmanager
def empty_home() -> Iterator[Path]:
    """A player folder of its own. The window is in memory, unless SDL_VIDEODRIVER is set."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with mock.patch.dict(os.environ, {**drivers, **os.environ, "WARTABLE_HOME": home}):
            yield Path(home)


def apart(work: Callable[..., T], *arguments: Any) -> T:
    """In a new process, with an empty player folder."""
    with empty_home(), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()

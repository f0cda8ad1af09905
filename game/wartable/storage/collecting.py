"""Keeps the garbage collector from making a long file cost more than its length."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """A record is many small objects and no garbage, and looking for some can double the time."""
    if collecting := gc.isenabled():  # Or else another thread may be about to turn it on.
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()

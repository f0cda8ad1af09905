"""A lock on an open file, which the system releases when it is closed or its process dies."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TRIES = 5
_TRIES_FOR_A_TURN = 400
_PAUSE_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    # Windows bars readers from locked bytes, so the lock is on one far past the end of the file.
    _LOCKED_BYTE = 2**31 - 2

    def _lock(descriptor: int, *, shared: bool) -> None:
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _unlock(descriptor: int) -> None:
        """Closing the file does this too, but Windows may take its time."""
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int, *, shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)

    def _unlock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


def take(descriptor: int) -> bool:
    """Lock a file, unless another holds it or its file system has no locks."""
    for _ in range(_TRIES):
        try:
            _lock(descriptor, shared=False)
        except OSError:
            time.sleep(_PAUSE_SECONDS)  # `is_taken` holds the lock for a moment.
        else:
            return True
    return False


def is_taken(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            try:
                _lock(stream.fileno(), shared=True)
            except (BlockingIOError, PermissionError):
                return True
            _unlock(stream.fileno())
    except OSError:
        return False
    return False


@contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """Keep other windows waiting while a file is read, changed and replaced. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("ab") as stream:
        _wait_for(stream.fileno(), path)
        try:
            yield
        finally:
            with suppress(OSError):
                _unlock(stream.fileno())


def _wait_for(descriptor: int, path: Path) -> None:
    for _ in range(_TRIES_FOR_A_TURN):
        try:
            _lock(descriptor, shared=False)
        except (BlockingIOError, PermissionError):
            time.sleep(_PAUSE_SECONDS)
        except OSError:
            return  # This file system has no locks.
        else:
            return
    raise OSError(errno.EBUSY, "Another window is writing to it", str(path))

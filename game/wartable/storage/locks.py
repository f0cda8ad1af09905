"""A lock on an open file, which the system releases when it is closed or its process dies."""

import os
import sys
import time
from pathlib import Path

_TRIES = 5
_PAUSE_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    # Windows bars readers from locked bytes, so the lock is on one far past the end of the file.
    _LOCKED_BYTE = 2**31 - 2

    def _lock(descriptor: int, *, shared: bool) -> None:
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int, *, shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)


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
    except OSError:
        return False
    return False

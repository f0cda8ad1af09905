"""Hands an address, a file or a folder to the player's own programs.

Both calls can take a moment, so they belong in `App.background`. They return whether it worked.
"""

import subprocess
import sys
import webbrowser
from contextlib import nullcontext
from pathlib import Path

_SECONDS_TO_FAIL = 3


def browse(address: str) -> bool:
    with _system_libraries():
        return webbrowser.open(address)


def show(path: Path) -> bool:
    """A folder in the file manager, or a file in the program for its kind."""
    path = path.absolute()
    try:
        with _system_libraries():
            return _start(path)
    except OSError:
        return browse(path.as_uri())


if sys.platform == "win32":
    import ctypes
    import os
    from collections.abc import Iterator
    from contextlib import contextmanager

    def _start(path: Path) -> bool:
        os.startfile(path)
        return True

    @contextmanager
    def _system_libraries() -> Iterator[None]:
        """A program would inherit the standalone build's folder of DLLs."""
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetDllDirectoryW(getattr(sys, "_MEIPASS", None))

else:

    def _start(path: Path) -> bool:
        opener = "open" if sys.platform == "darwin" else "xdg-open"
        nothing = subprocess.DEVNULL
        process = subprocess.Popen(
            [opener, path], stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
        )
        try:
            return process.wait(_SECONDS_TO_FAIL) == 0
        except subprocess.TimeoutExpired:
            return True  # Some openers last as long as the program does.

    # Here the standalone build puts the library path back as it starts.
    _system_libraries = nullcontext

"""Hands an address, a file, a folder or some text to the player's own programs."""

from __future__ import annotations

import subprocess
import sys
import webbrowser
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from wartable_app.app import App

_SECONDS_TO_FAIL = 3


def hand_over(app: App, what: Path | str, failure: str) -> None:
    """Show a path, or browse to an address, without keeping the window waiting."""

    def tell(opened: object) -> None:
        if opened is not True:
            app.refuse(failure)

    app.background(lambda: show(what) if isinstance(what, Path) else browse(what), tell, tell)


def copy(app: App, words: str, success: str, advice: str = "") -> None:
    try:
        pygame.scrap.put_text(words)
    except (pygame.error, UnicodeError):
        app.refuse(f"It could not be copied to the clipboard. {advice}".strip())
    else:
        app.toast(success, "success")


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

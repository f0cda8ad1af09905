"""Hands a player's file or folder to their own programs."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.entries import LARGEST_FILE
from wartable.storage.files import read_bytes, suffix_of
from wartable_app import desktop
from wartable_app.match.keeper import cause_of

if TYPE_CHECKING:
    from wartable_app.app import App

_PROGRAMS = {".toml": "a text editor", ".tmx": "Tiled"}
_PROGRAM_OPENINGS = (b"#!", b"MZ", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def could_be_run(path: Path) -> bool:
    """Whether a desktop might take it for a program: by its real name, its mode or its start."""
    real = Path(os.path.realpath(path))
    try:
        data = read_bytes(real, LARGEST_FILE)
    except BadFile:
        return True
    is_marked = os.name == "posix" and os.access(real, os.X_OK)
    looks_it = data.startswith(_PROGRAM_OPENINGS) or b"[Desktop Entry]" in data
    return suffix_of(real) not in _PROGRAMS or is_marked or looks_it


def open_file(app: App, path: Path) -> None:
    if could_be_run(path):
        app.refuse("This file might be taken for a program, so open it from your editor instead.")
    else:
        advice = f"Copy its path, and open it in {_PROGRAMS[suffix_of(os.path.realpath(path))]}."
        desktop.hand_over(app, path, f"No program on this computer would open it. {advice}")


def open_folder(app: App, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        app.refuse(f"The folder {folder} could not be made: {cause_of(error)}.")
    else:
        desktop.hand_over(app, folder, f"The folder could not be opened. It is {folder}.")

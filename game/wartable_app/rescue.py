"""After an unexpected error: save what can be saved, write a report and tell the player."""

from __future__ import annotations

import platform
import sys
import traceback
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from wartable.storage import folders
from wartable.storage.files import write_atomically
from wartable.storage.version import release
from wartable_app.art import palette, text
from wartable_app.widgets import Answer, Caption, Column, Dialog, Screen, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


def _versions() -> str:
    sdl = ".".join(map(str, pygame.get_sdl_version()))
    return (
        f"Wartable {release()}\nPython {platform.python_version()}\n"
        f"pygame-ce {pygame.version.ver}, SDL {sdl}\n{platform.platform()}"
    )


def _write_report(report: str) -> Path:
    stem = f"error-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (folders.reports() / f"{stem}-{number}.txt" for number in count(1))
    path = next(name for name in names if not name.exists())
    write_atomically(path, report.encode(errors="backslashreplace").decode())
    return path


def _section(heading: str, words: str, colour: str = palette.TEXT) -> Widget:
    return Column(Caption(heading), Text(words, text.Style(15, colour)), gap=2)


def rescue(error: Exception, screens: Sequence[Screen]) -> Widget:
    """Have each screen save its work, and write the report. Returns what to tell the player."""
    names = ", ".join(type(screen).__name__ for screen in screens)
    report = [_versions(), f"Screens: {names}", "".join(traceback.format_exception(error))]
    sections = []
    for screen in reversed(screens):
        try:
            if saved := screen.rescue():
                report.append(f"Saved: {saved}")
                sections.append(_section("Your game is saved in", str(saved)))
        except Exception as failure:
            report.append(f"Saving failed:\n{''.join(traceback.format_exception(failure))}")
            cause = str(failure)[:300] or type(failure).__name__
            sections.append(_section("Your game could not be saved", cause, palette.DANGER_TEXT))
    try:
        sections.append(_section("The report is in", str(_write_report("\n\n".join(report)))))
    except OSError as failure:
        print(*report, sep="\n\n", file=sys.stderr)
        words = f"{folders.reports()}: {failure.strerror}. It was printed to the terminal instead."
        sections.append(_section("The report could not be written", words, palette.DANGER_TEXT))
    summary = f"{type(error).__name__}: {error}"[:300]
    return Column(
        Text("Wartable met an error that it did not expect. It is not your doing."),
        *sections,
        _section("The error", summary, palette.MUTED),
        gap=14,
    )


class ErrorDialog(Dialog):
    """Stands alone on the stack, so closing it brings a new first screen."""

    def __init__(self, app: App, account: Widget) -> None:
        answers = [Answer("Quit"), Answer("Carry on", action="confirm", kind="primary")]
        super().__init__(app, "Something went wrong", account, answers, width=680)
        self.buttons[0].on_click = app.quit  # Without building a first screen that may be broken.

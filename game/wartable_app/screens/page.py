"""The frame and small pieces of a campaign's or an event's whole screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from wartable.storage import folders
from wartable_app import desktop
from wartable_app.art import paint, palette, text
from wartable_app.art.cache import picture_cache
from wartable_app.match.keeper import cause_of
from wartable_app.widgets import (
    Answer,
    Column,
    Dialog,
    Divider,
    Icon,
    Label,
    Row,
    RuleLink,
    Screen,
    Size,
    Stack,
    Text,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

PROSE = text.NOTE.coloured("#D5D1C6")
_SMOG = (160, 90)


@picture_cache(megabytes=34)
def _smog(size: Size, above: str, below: str) -> Surface:
    x, y = paint.grid(_SMOG)
    high = paint.rgb(above) * (0.42 * paint.spot((x - 125) / 2, y, 26))
    low = paint.rgb(below) * (0.3 * paint.spot(x / 2, y - 90, 26))
    small = paint.to_surface(paint.rgb(palette.INK) + high + low)
    return pygame.transform.smoothscale(small, size)


class Page(Screen):
    glows = "#2F4A1A", "#54402F"
    """The colours behind its top right and bottom left corners."""

    def draw(self, surface: Surface) -> None:
        surface.blit(_smog(self.rect.size, *self.glows))

    def frame(
        self,
        title: str,
        subtitle: str,
        body: Widget,
        *footer: Widget | None,
        aside: Widget | None = None,
    ) -> Widget:
        """A heading with `aside` at its right, the body, and a row of buttons."""
        heading = Row(
            Label(title, text.Style(34, palette.GOLD, "display"), may_shorten=True, max_width=500),
            Divider("#5A4C30", height=30),
            Label(subtitle, text.NAME, may_shorten=True, grow=1, min_width=260),
            aside,
            gap=18,
            align="centre",
            height=50,
        )
        page = Column(
            heading,
            Stack(body, grow=1),
            Row(*footer, gap=10, align="centre", height=46),
            gap=12,
            padding=(24, 12, 24, 16),
            max_width=1700,
            max_height=1000,
        )
        return Stack(page)


def explained(words: Words, rule: str, style: text.Style = PROSE) -> Widget:
    """A sentence or two, with the link to their rule."""
    return Row(Text(words, style, grow=1), RuleLink(rule, anchor="bottom"), gap=10)


def nothing(icon: str, title: str, advice: str) -> Widget:
    """What stands in for an empty list."""
    return Column(
        Icon(icon, 44, palette.FAINT),
        Label(title, text.TITLE, align="centre"),
        Text(advice, text.NOTE, align="centre"),
        gap=10,
        justify="centre",
        grow=1,
    )


def offer_page(app: App, write: Callable[[], Path], about: str) -> None:
    """Write a page to print, and offer to open it."""
    try:
        path = write()
    except OSError as error:
        app.refuse(f"The page cannot be written to {folders.printouts()}: {cause_of(error)}.")
    else:
        offer_file(app, "The page is ready", about, path)


def offer_file(app: App, title: str, about: str, path: Path, *, folder: bool = False) -> None:
    """Say where a file has been written, and offer to open it or its `folder`."""
    failure = "The folder could not be opened" if folder else "No browser could be started"
    failure += f". The {'file' if folder else 'page'} is at {path}."
    what = path.parent if folder else path.absolute().as_uri()
    show = partial(desktop.hand_over, app, what, failure)
    onward = Answer("Open the folder" if folder else "Open it", show, "confirm", "primary")
    words: Words = [f"{about}:\n", text.strong(str(path), palette.LINK)]
    app.push(Dialog(app, title, words, (Answer("Close", action="back"), onward), width=680))

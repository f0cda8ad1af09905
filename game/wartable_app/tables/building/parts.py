"""The small lines and prompts of a builder's pages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Unpack

from wartable.storage.filing import R
from wartable_app.art import palette, text
from wartable_app.art.palette import Colour
from wartable_app.tables.building.shelf import Shelf
from wartable_app.widgets import (
    Badge,
    Column,
    Confirm,
    Icon,
    Label,
    Options,
    Prompt,
    Row,
    RuleLink,
    Scroll,
    Text,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

PROSE = text.NOTE.coloured("#D5D1C6")
HEADING = text.Style(34, palette.GOLD, "display")


class Fault(Protocol):
    """Something that keeps a roster from being played."""

    @property
    def rule(self) -> str: ...

    @property
    def reason(self) -> str: ...

    @property
    def missing(self) -> bool:
        """Whether it is only something that has yet to be added."""


def rename_prompt(app: App, shelf: Shelf[R], roster: R, then: Callable[[str], None]) -> Prompt:
    def answered(typed: str) -> None:
        if (name := " ".join(typed.split())) != roster.name:
            then(name)

    return Prompt(
        app,
        f"Name the {shelf.noun}",
        answered,
        text=roster.name,
        yes="Rename",
        max_length=shelf.longest_name,
    )


def confirm_deletion(
    app: App, path: Path, noun: str, name: str, kept: str, then: Callable[[], object]
) -> Confirm:
    """`kept` is what saved games keep of it."""

    def delete() -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            app.refuse(f"The {noun} could not be deleted: {error.strerror or error}.")
        then()

    body: Words = [text.strong(name), f" will be gone for good. Saved games keep their {kept}."]
    return Confirm(app, f"Delete this {noun}?", body, delete, yes="Delete", dangerous=True)


def saving(fault: str, copying: str) -> Widget:
    """Why a draft is not saved, or else that a change makes a copy, or else that it is saved."""
    icon, words, colour = "content-save-check", "Saved", palette.MUTED
    if fault:
        icon, words, colour = "alert", f"Not saved: {fault}", palette.DANGER_TEXT
    elif copying:
        icon, words = "content-copy", copying
    label = Label(words, text.NOTE.coloured(colour), may_shorten=True, name="saving")
    return Row(Icon(icon, 18, colour), label, gap=7, justify="end", align="centre", grow=1)


def notice(reason: str, rule: str, icon: str, colour: Colour, **options: Unpack[Options]) -> Widget:
    """A sentence with a link to its rule."""
    return Row(
        Icon(icon, 16, colour),
        Text(reason, text.SMALL.coloured(colour), grow=1),
        RuleLink(rule, "Why?"),
        gap=7,
        align="centre",
        **options,
    )


def _sign(fault: Fault) -> tuple[str, Colour]:
    return ("progress-alert", palette.GOLD) if fault.missing else ("alert", palette.DANGER_TEXT)


def flag(fault: Fault) -> Widget:
    icon, colour = _sign(fault)
    return Icon(icon, 18, colour, tooltip=fault.reason)


def verdict(found: Sequence[Fault]) -> Widget | None:
    if any(not each.missing for each in found):
        return Badge("Not legal", palette.DANGER_TEXT, "alert")
    return Badge("Unfinished", palette.GOLD, "progress-alert") if found else None


def standing(found: Sequence[tuple[Fault, int | None]], select: Callable[[int], object]) -> Widget:
    """Each fault comes with the place that it concerns, which a click on it selects."""
    if not found:
        ready = Label("Ready for battle", text.STRONG.coloured(palette.GREEN))
        return Row(Icon("check", 18, palette.GREEN), ready, gap=8, align="centre")
    lines = []
    for fault, place in found:
        lines.append(line := notice(fault.reason, fault.rule, *_sign(fault)))
        if place is not None:
            line.on_click = partial(select, place)
    return Scroll(Column(*lines, gap=4), max_height=124, name="faults")

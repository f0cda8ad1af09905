"""The small things that the builder's pages share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from wartable.storage.decks import saved
from wartable.storage.decks.deck import LONGEST_NAME, one_line
from wartable.storage.decks.terms import Force, Problem
from wartable_app.art import palette, text
from wartable_app.art.palette import Colour
from wartable_app.decks.draft import Draft
from wartable_app.widgets import Icon, Prompt, Row, RuleLink, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

HEADLINE = text.Style(34, palette.GOLD, "display")
PROSE = text.NOTE.coloured("#D5D1C6")


def notice(words: str, icon: str, colour: Colour, *after: Widget | None) -> Widget:
    sentence = Text(words, text.NOTE.coloured(colour), grow=1)
    return Row(Icon(icon, 16, colour), sentence, *after, gap=7, align="centre")


def problem_line(problem: Problem, remedy: Widget | None = None) -> Widget:
    why = RuleLink(problem.rule, "Why?")
    return notice(problem.reason, "alert", palette.DANGER_TEXT, remedy, why)


def legal_line() -> Widget:
    return notice("Legal, and ready to play", "check", palette.GREEN)


def glyph_of(force: Force) -> str:
    return max(force.fighters, key=lambda each: each.leader).glyph


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def ask_for_name(app: App, draft: Draft, then: Callable[[], object]) -> None:
    def objection(typed: str) -> str:
        name = one_line(typed)
        free = name and saved.unused_name(draft.terms, name, draft.path) == name
        return "" if free else "Another deck has this name."

    def rename(typed: str) -> None:
        draft.rename(one_line(typed))
        if draft.unsaved:
            app.refuse(f"The name could not be saved: {draft.unsaved}.")
        then()

    name = draft.deck.name
    app.push(
        Prompt(
            app,
            "Name the deck",
            rename,
            text=name,
            yes="Rename",
            max_length=LONGEST_NAME,
            objection=objection,
        )
    )

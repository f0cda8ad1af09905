"""Starts a new file from something shipped: pick it, name it, and it is ready to use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import capitalised
from wartable.errors import BadFile
from wartable.storage.decks.deck import one_line
from wartable.storage.entries import as_id, folded
from wartable.storage.reference import cited
from wartable.storage.workshop import keeping
from wartable.storage.workshop.kinds import Kind, Pattern
from wartable.storage.workshop.survey import examine
from wartable_app import errands
from wartable_app.art import palette, panels, text
from wartable_app.match.keeper import cause_of
from wartable_app.screens.page import nothing
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Overlay,
    Panel,
    Prompt,
    Row,
    Scroll,
    Stack,
    Text,
    TextEntry,
    VirtualList,
    Widget,
)
from wartable_app.workshop import details
from wartable_app.workshop.watch import Report

if TYPE_CHECKING:
    from wartable_app.app import App


def _patterns(kinds: Sequence[Kind]) -> list[tuple[Kind, Pattern]]:
    return [(kind, pattern) for kind in kinds for pattern in kind.patterns()]


def _create(pattern: Pattern, name: str) -> Path:
    """Raises BadFile or OSError."""
    draft = pattern.draft(one_line(name))
    if fault := examine(draft).fault:
        raise fault
    return keeping.install(draft)


def _capital(noun: str) -> str:
    return capitalised(noun)


class PatternPicker(Overlay):
    """It opens on the patterns of `first`, and gives `made` the new file."""

    needs = (1240, 760)

    def __init__(
        self, app: App, report: Report, first: Kind | None, made: Callable[[Kind, Path], object]
    ) -> None:
        super().__init__(app)
        self._showcase, self._first, self._made = report.showcase, first, made
        self._every: list[tuple[Kind, Pattern]] = []
        self._shown: list[tuple[Kind, Pattern]] = []
        self._noun, self._index, self._busy = "", 0, False
        self._search = TextEntry(
            "", self._filter, placeholder="Search every kind", icon="magnify", name="search"
        )
        self._list = VirtualList(0, self._row, grow=1, name="patterns")
        self._job = errands.start(app, partial(_patterns, report.kinds), self._take)
        for action, rows in (("up", -1), ("down", 1)):
            self.bind(action, partial(self._step, rows))
        for action, places in (("page_up", -1), ("page_down", 1)):
            self.bind(action, partial(self._step_noun, places))

    @property
    def _nouns(self) -> list[str]:
        return list(dict.fromkeys(pattern.noun for _, pattern in self._every))

    def build(self) -> Widget:
        keys = self.app.keymap.spell("{key:page_up} and {key:page_down} change the kind.")
        nouns = Scroll(Column(*map(self._tab, self._nouns), gap=4), grow=1)
        body = Row(
            Column(nouns, Text(keys, text.SMALL), width=200, gap=8),
            Column(self._search, self._list, gap=8, width=400),
            Column(*self._preview(), gap=10, grow=1),
            gap=18,
            grow=1,
        )
        return self.sheet("New from…", "plus", body, max_width=1190, max_height=720)

    def _tab(self, noun: str) -> Widget:
        picked = noun == self._noun and not self._search.text.strip()
        return Panel(
            Label(_capital(noun), text.STRONG.coloured(palette.GOLD if picked else palette.TEXT)),
            look=panels.SELECTED if picked else panels.INSET,
            on_click=partial(self._turn_to, noun),
            padding=(12, 7),
            name=f"kind {noun}",
        )

    def _row(self, index: int) -> Widget:
        _, pattern = self._shown[index]
        note = _capital(pattern.noun) if self._search.text.strip() else pattern.group
        line = Row(
            Label(pattern.name, text.STRONG, may_shorten=True, grow=1),
            Label(note, text.SMALL, may_shorten=True),
            gap=12,
            align="centre",
        )
        look = panels.SELECTED if index == self._index else panels.INSET
        row = Panel(line, look=look, on_click=partial(self._click, index), padding=(12, 7))
        return Column(row, padding=(0, 0, 0, 4))

    def _preview(self) -> list[Widget | None]:
        if not self._shown:
            title = "Nothing has that name" if self._every else "Reading…"
            return [nothing("magnify", title, "")]
        _, pattern = self._shown[self._index]
        picture = self._showcase.picture(pattern.subject)
        lines = pattern.text.splitlines()
        written = VirtualList(
            len(lines), lambda at: Text(lines[at] or " ", text.SMALL), name="text"
        )
        return [
            Caption(pattern.noun),
            Text(pattern.name, text.NAME, max_lines=2),
            Label(pattern.group, text.NOTE, may_shorten=True) if pattern.group else None,
            Text(pattern.outcome, details.PROSE),
            Panel(Stack(picture or written, grow=1), look=panels.WELL, grow=1),
            Button(
                "Start from this",
                self._ask_name,
                kind="primary",
                action="confirm",
                height=46,
                disabled="The file is being made." if self._busy else "",
            ),
        ]

    def on_enter(self) -> None:
        self.focus.set(self._search, by_keyboard=False)

    def on_leave(self) -> None:
        self._job.cancel()

    def _take(self, every: list[tuple[Kind, Pattern]]) -> None:
        self._every = every
        self._noun = next(each.noun for kind, each in every if self._first in (kind, None))
        self._filter(self._search.text)

    def _filter(self, typed: str) -> None:
        words = folded(typed).split()

        def fits(pattern: Pattern) -> bool:
            said = folded(f"{pattern.name} {pattern.noun} {pattern.group}")
            return all(each in said for each in words) if words else pattern.noun == self._noun

        self._shown = [each for each in self._every if fits(each[1])]
        self._shown.sort(key=lambda each: not all(w in folded(each[1].name) for w in words))
        self._pick(0)

    def _turn_to(self, noun: str) -> None:
        self._noun, self._search.text = noun, ""
        self._filter("")
        self._await_typing()

    def _click(self, index: int) -> None:
        self._pick(index)
        self._await_typing()

    def _await_typing(self) -> None:
        if not self.focus.ring_shows:
            self.focus.set(self._search, by_keyboard=False)

    def _step_noun(self, places: int) -> None:
        if nouns := self._nouns:
            self._turn_to(nouns[(nouns.index(self._noun) + places) % len(nouns)])

    def _step(self, rows: int) -> None:
        self._pick(max(0, min(self._index + rows, len(self._shown) - 1)))

    def _pick(self, index: int) -> None:
        self._index = index
        self._list.refresh(len(self._shown))
        self._list.scroll_to(index)
        self.rebuild()

    def _ask_name(self) -> None:
        kind, pattern = self._shown[self._index]
        shipped = {as_id(each.name) for _, each in self._every if each.noun == pattern.noun}

        def objection(name: str) -> str:
            if not as_id(name):
                return "A name needs a letter or a digit."
            taken = as_id(name) in shipped
            return f"A {pattern.noun} that comes with Wartable has that name." if taken else ""

        prompt = Prompt(
            self.app,
            f"A name for your {pattern.noun}",
            partial(self._make, kind, pattern),
            text=f"My {pattern.name.removeprefix('The ')}"[: pattern.longest_name],
            yes="Create",
            max_length=pattern.longest_name,
            objection=objection,
        )
        self.app.push(prompt)

    def _make(self, kind: Kind, pattern: Pattern, name: str) -> None:
        def done(path: Path) -> None:
            self.close()
            self._made(kind, path)

        def failed(error: Exception) -> None:
            if not isinstance(error, BadFile | OSError):
                raise error
            cause = cited(error.cause)[0] if isinstance(error, BadFile) else cause_of(error)
            self.app.refuse(f"The file could not be made: {cause.rstrip('.')}.")
            self._busy = False
            self.rebuild()

        self._busy = True
        self.rebuild()
        errands.start(self.app, partial(_create, pattern, name), done, failed)

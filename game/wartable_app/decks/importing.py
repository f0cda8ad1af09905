"""The sheet that takes a deck in, and shows what was made of the text before anything is kept."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import counted, listed
from wartable.errors import BadFile
from wartable.storage.decks import exchange
from wartable.storage.decks.deck import LARGEST_FILE, LONGEST_TEXT, Deck, one_line
from wartable.storage.decks.terms import DeckTerms
from wartable.storage.files import read_list, stem_of
from wartable_app.art import palette, panels, text
from wartable_app.decks import parts
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Label,
    Overlay,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    TextEntry,
    VirtualList,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_LONGEST_TYPED = 400
_LONGEST_SHOWN = 600
_HELP = (
    "Paste, type or drop a file with any of these:\n\n"
    "A link from underworldsdb, wunderworlds or Underworlds Deckers. Nothing is fetched.\n\n"
    "A list of card names, on lines of their own or between commas.\n\n"
    "The text that wunderworlds copies for its online table."
)


class _NextLine(TextEntry):
    """The last line of the text, while it is typed."""

    def __init__(self, sheet: ImportSheet) -> None:
        super().__init__(
            "",
            lambda typed: sheet.review(),
            placeholder=sheet.app.keymap.spell("Type a card's name, then {key:confirm}"),
            max_length=_LONGEST_TYPED,
            name="line",
        )
        self._sheet = sheet

    def on_action(self, action: str) -> bool:
        lines = self._sheet.lines
        if action == "paste":
            pasted = self.text + parts.clipboard()
            self.text = ""
            self._sheet.show("\n".join([*lines, pasted]))
        elif action == "confirm" and self.text.strip():
            typed, self.text = self.text, ""
            self._sheet.show("\n".join([*lines, typed]))
        elif action == "erase_left" and not self.text and lines:
            self.text = lines[-1] if len(lines[-1]) <= _LONGEST_TYPED else ""
            self._sheet.show("\n".join(lines[:-1]))
        else:
            return super().on_action(action)
        return True


class ImportSheet(Overlay):
    """`likely` is the force to assume. `then` is given the deck."""

    def __init__(
        self, app: App, terms: DeckTerms, likely: str, then: Callable[[Deck], object]
    ) -> None:
        super().__init__(app)
        self._terms, self._likely, self._then = terms, likely, then
        self.lines: list[str] = []
        self._force = self._name = ""
        self._deck: Deck | None = None
        self._entry = _NextLine(self)
        self._source = VirtualList(0, self._line, follow=True)
        self._help = Text(_HELP, text.NOTE, grow=1)
        self._report = Column(gap=8, name="report")
        self._import = Button(
            "Import", self._accept, icon="check", kind="primary", action="confirm", name="accept"
        )
        self.bind("paste", self.paste)
        self.show("")

    def build(self) -> Widget:
        source = Column(
            Panel(self._source, self._help, look=panels.WELL, grow=1),
            self._entry,
            gap=8,
            width=430,
        )
        buttons = Row(
            Button("Paste from the clipboard", self.paste, icon="content-paste"),
            Button("Clear", lambda: self._start_with("")),
            Spacer(),
            self._import,
            gap=10,
        )
        page = Row(source, Scroll(self._report, grow=1), gap=20, grow=1)
        return self.sheet("Import a deck", "import", page, buttons, max_width=1120, max_height=680)

    def on_enter(self) -> None:
        self.focus.set(self._entry)

    def on_drop(self, path: Path) -> None:
        if opens_elsewhere(self.app, path, "deck"):
            return
        try:
            self._start_with(read_list(path, LARGEST_FILE), one_line(stem_of(path)))
        except BadFile as fault:
            self.app.refuse(one_line(str(fault), _LONGEST_SHOWN))

    def paste(self) -> None:
        if pasted := parts.clipboard().strip():
            self._start_with(pasted)
        else:
            self.app.refuse("There is no text on the clipboard.")

    def _start_with(self, words: str, name: str = "") -> None:
        self._entry.text, self._force, self._name = "", "", name
        self.show(words)
        self.focus.set(self._entry)

    def show(self, words: str) -> None:
        if len(words) > LONGEST_TEXT:
            self.app.refuse(
                f"This is too long for a deck: the limit is {LONGEST_TEXT:,} characters."
            )
            return
        self.lines = words.strip().splitlines()
        self._source.refresh(len(self.lines))
        self._source.visible, self._help.visible = bool(self.lines), not self.lines
        self.review()

    def _line(self, index: int) -> Widget:
        return Text(one_line(self.lines[index], _LONGEST_SHOWN) or " ", parts.PROSE)

    def review(self) -> None:
        words = "\n".join([*self.lines, self._entry.text]).strip()
        try:
            self._deck = exchange.from_text(words, self._terms, self._force, self._likely)
        except ValueError as fault:
            self._deck, reason = None, f"This cannot be read as a deck: {fault}."
            self._import.disabled = reason if words else "Paste or type a deck first."
            waiting = Text("What is recognised shows here, before anything is saved.", text.NOTE)
            self._report.set(
                parts.notice(reason, "alert", palette.DANGER_TEXT) if words else waiting
            )
        else:
            self._import.disabled = ""
            self._report.set(*self._account(self._deck))

    def _account(self, deck: Deck) -> list[Widget]:
        terms = self._terms
        forces = {each: terms.full_name(each) for each in terms.forces}
        piles = {pile.lower(): len(cards) for pile, cards in terms.sorted_out(deck).items()}
        counts = (counted(count, pile.removesuffix("s")) for pile, count in piles.items() if count)
        problems = terms.problems(deck)
        kept = "Every card is kept. You can mend the deck once it is imported."
        force = Dropdown(forces, deck.force, self._give_to, name="force", grow=1)
        return [
            Row(Caption(terms.force_noun), force, gap=12),
            Text(listed(counts), text.Style(18, face="semibold")),
            *(parts.notice(each, "information", palette.BLUE) for each in deck.notes),
            *map(parts.problem_line, problems),
            Label(kept, text.NOTE, may_shorten=True) if problems else parts.legal_line(),
        ]

    def _give_to(self, force: str) -> None:
        self._force = force
        self.review()

    def _accept(self) -> None:
        if deck := self._deck:
            unnamed = deck.name == self._terms.forces[deck.force].deck_name
            self.close()
            self._then(replace(deck, name=self._name) if unnamed and self._name else deck)

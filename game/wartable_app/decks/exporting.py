"""The sheet that gives a deck out as a link or a list."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.storage.decks import exchange, saved
from wartable.storage.decks.deck import Deck
from wartable.storage.decks.terms import DeckTerms
from wartable_app import desktop
from wartable_app.art import palette, panels, text
from wartable_app.decks import parts
from wartable_app.widgets import Button, Overlay, Panel, Row, Scroll, Segmented, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_TITLES = {
    each: "List of names" if each == exchange.LIST else f"{each} link" for each in exchange.FORMS
}


class ExportSheet(Overlay):
    def __init__(self, app: App, deck: Deck, terms: DeckTerms) -> None:
        super().__init__(app)
        self._deck, self._terms = deck, terms
        self.bind("copy", self._copy)
        self._turn_to(exchange.LIST)

    def _turn_to(self, form: str) -> None:
        self._form, self._export = form, exchange.to_text(self._deck, self._terms, form)
        self.rebuild()

    def build(self) -> Widget:
        words, warning = self._export
        blocks = (Text(each, text.BODY, grow=1) for each in words.split("\n\n"))
        page = Scroll(Row(*blocks, gap=16, name="exported"), grow=1)
        content = [
            Segmented(_TITLES, self._form, self._turn_to, name="form"),
            Panel(page, look=panels.WELL, grow=1),
            Scroll(parts.notice(warning, "alert", palette.GOLD), max_height=90)
            if warning
            else None,
            Row(
                Button("Save as a text file", self._save, icon="content-save", action="decks.save"),
                Button("Copy", self._copy, icon="content-copy", kind="primary", action="confirm"),
                gap=10,
                justify="end",
            ),
        ]
        return self.sheet(
            "Export the deck", "export", *filter(None, content), max_width=1000, max_height=590
        )

    def _copy(self) -> None:
        advice = "Save it as a text file instead."
        desktop.copy(self.app, self._export.text, "Copied to the clipboard.", advice)

    def _save(self) -> None:
        try:
            path = saved.save_text(self._export.text, self._deck.name)
        except OSError as error:
            self.app.refuse(f"The file could not be written: {error.strerror or error}.")
        else:
            self.app.toast(f"Saved as {path}", "success")

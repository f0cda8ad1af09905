"""The builder's screen, which shows either the list of decks or the editor of one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wartable import registry
from wartable.errors import BadFile
from wartable.storage.decks import saved
from wartable.storage.decks.deck import Deck, one_line
from wartable.storage.decks.deck_file import SUFFIX, read_deck, read_deck_file
from wartable.storage.decks.recognising import is_deck_file
from wartable.storage.decks.terms import deck_rulesets, terms_for
from wartable.storage.files import suffix_of
from wartable_app.art import text
from wartable_app.decks.draft import Draft
from wartable_app.decks.editor import Editor
from wartable_app.decks.gallery import Gallery
from wartable_app.decks.importing import ImportSheet
from wartable_app.screens.drafting import DraftScreen
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.tables import forms
from wartable_app.widgets import Column, Label, Segmented, Stack, Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class Errand(NamedTuple):
    """A set-up form's wish for a deck. A deck goes by its name, and the ready-made one by None."""

    force: str
    chosen: str | None
    done: Callable[[str | None], object]


class DeckBuilder(DraftScreen[Editor]):
    """Opens on the list of decks or, on an errand, on the deck that was chosen."""

    def __init__(self, app: App, ruleset: str = "", errand: Errand | None = None) -> None:
        super().__init__(app)
        self.bind("paste", lambda: self._take_in().paste())
        self.bind("search", lambda: self._editor.start_search() if self._editor else None)
        self.bind("decks.save", lambda: self._editor.save() if self._editor else None)
        self._errand = errand
        self._came_with: Draft | None = None
        self._turn_to(ruleset or deck_rulesets()[0])
        if errand:
            terms = self._terms
            for path, deck, _ in saved.saved_decks(terms):
                if deck and deck.name == errand.chosen:
                    self._came_with = Draft(terms, deck, path)
            self._edit(
                self._came_with or Draft(terms, terms.starter(errand.force), ready_made=True)
            )

    def build(self) -> Widget:
        again = partial(self._once_safe, partial(self._turn_to, self._terms.ruleset))
        warning = forms.content_warning(self._fault, again) if self._fault else None
        page = Column(warning, Stack(self._editor or self._gallery(), grow=1), gap=8)
        return Stack(Stack(page, padding=(24, 12, 24, 16), max_width=1800, max_height=1100))

    def _gallery(self) -> Widget:
        ruleset = self._terms.ruleset
        titles = {each: registry.ruleset(each).title for each in deck_rulesets()}
        games: Widget = Label(titles[ruleset], text.NAME)
        if not self._errand and len(titles) > 1:
            games = Segmented(titles, ruleset, self._turn_to, name="game")
        return Gallery(self._terms, games, self._edit, self._take_in, self._go_back)

    def _turn_to(self, ruleset: str) -> None:
        """Show a game's list of decks."""
        self._terms, self._fault = forms.sound_content(partial(terms_for, ruleset))
        self._editor = None
        self.rebuild()

    def _edit(self, draft: Draft) -> None:
        if self._came_with and draft.path == self._came_with.path:
            self._came_with = draft
        leave = partial(self._once_safe, partial(self._turn_to, self._terms.ruleset))
        player = self._errand.force if self._errand else ""
        self._editor = Editor(draft, leave, self._take_in, partial(self._use, draft), player)
        self.rebuild()

    def _take_in(self) -> ImportSheet:
        def keep(deck: Deck) -> None:
            draft = Draft(self._terms, deck)
            draft.save()
            self._edit(draft)

        likely = self._errand.force if self._errand else ""
        likely = self._editor.draft.deck.force if self._editor else likely
        sheet = ImportSheet(
            self.app, self._terms, likely, lambda deck: self._once_safe(partial(keep, deck))
        )
        self.app.push(sheet)
        return sheet

    def on_drop(self, path: Path) -> None:
        if opens_elsewhere(self.app, path, "deck"):
            return
        if is_deck_file(path) or suffix_of(path) == SUFFIX:
            self._once_safe(partial(self.open_file, path))
        else:
            self._take_in().on_drop(path)

    def open_file(self, path: Path) -> None:
        """A file from outside the player's folder is never changed."""
        try:
            deck = read_deck_file(path, own=self._terms.own)
            if self._errand and deck.ruleset != self._terms.ruleset:
                raise BadFile(path, f"this is a deck for {registry.ruleset(deck.ruleset).title}")
        except BadFile as fault:
            self.app.refuse(one_line(str(fault), 600))
            return
        self._turn_to(deck.ruleset)
        draft = Draft(self._terms, deck)
        for each in saved.saved_decks(self._terms):
            if each.deck and each.path.resolve() == path.resolve():
                draft = Draft(self._terms, each.deck, each.path)
        self._edit(draft)
        for note in deck.notes:
            self.app.toast(note)

    def rescue(self) -> Path | None:
        return self._editor.draft.path if self._editor and not self._at_risk() else None

    def _use(self, draft: Draft) -> None:
        on_disk = draft.path and draft.path.exists() and not draft.unsaved
        if not draft.ready_made and not on_disk:
            draft.save()
        if draft.unsaved:
            self.app.refuse(f"The deck must be saved before it can be used: {draft.unsaved}.")
        elif draft.ready_made and self._errand and draft.deck.force != self._errand.force:
            draft.save()
            self._use(draft)
        elif self._errand:
            self._finish(None if draft.ready_made else draft.deck.name)
        else:
            deck = draft.deck.force, None if draft.ready_made else draft.deck.name
            self.app.replace(NewGameScreen(self.app, self._terms.ruleset, deck))

    def _go_back(self) -> None:
        self._finish(self._came_with.deck.name if self._came_with else None)

    def _finish(self, name: str | None) -> None:
        self.close()
        if self._errand:
            self._errand.done(name)

    def _show_gallery(self) -> None:
        self._turn_to(self._terms.ruleset)

    def _loss_warning(self, cause: str) -> tuple[str, str]:
        body = (
            f"It cannot be written to {saved.deck_folder(self._terms)}: "
            f"{cause}. If you stay, you can export it to the clipboard."
        )
        return "This deck is not saved", body


def open_builder(app: App, ruleset: str) -> None:
    app.push(DeckBuilder(app, ruleset))


def open_deck_file(app: App, path: Path) -> None:
    """A deck's own file, or a text that lists one."""
    builder = DeckBuilder(app, "" if is_deck_file(path) else read_deck(path).ruleset)
    app.push(builder)
    builder.on_drop(path)

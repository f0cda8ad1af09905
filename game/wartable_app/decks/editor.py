"""The page on which one deck is built."""

from collections.abc import Callable
from dataclasses import replace

from wartable.storage.decks.deck import MOST_CARDS
from wartable_app.art import palette
from wartable_app.decks import parts
from wartable_app.decks.deck_pane import DeckPane
from wartable_app.decks.draft import Draft
from wartable_app.decks.exporting import ExportSheet
from wartable_app.decks.library import Library
from wartable_app.decks.tiles import Reader
from wartable_app.tables.building.parts import saving
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Dropdown,
    Label,
    Row,
    Spacer,
    Widget,
)


class Editor(Column):
    """`leave` goes to the list of decks. `use` takes this one to a game.

    `player` is the force that is to play it there, if a game is already being set up.
    """

    def __init__(
        self,
        draft: Draft,
        leave: Callable[[], object],
        take_in: Callable[[], object],
        use: Callable[[], object],
        player: str = "",
    ) -> None:
        super().__init__(gap=12)
        self.draft = draft
        self._leave, self._take_in, self._use, self._player = leave, take_in, use, player
        self._header = Row(gap=12, align="centre", height=50)
        self._footer = Row(gap=12, align="centre", height=46)
        self._library = Library(draft, self._toggle, self._read, grow=1)
        self._pane = DeckPane(draft, self.refresh, self._read, width=510)
        self.set(self._header, Row(self._library, self._pane, gap=12, grow=1), self._footer)
        self.refresh()

    def refresh(self) -> None:
        self._header.set(*self._heading())
        self._library.refresh()
        self._pane.refresh(self.draft.terms.problems(self.draft.deck))
        self._footer.set(*self._controls())

    def start_search(self) -> None:
        self.screen.focus.set(self._library.search)
        self._library.search.select_all()

    def save(self) -> None:
        self.draft.save()
        self.refresh()
        if self.draft.unsaved:
            self.app.refuse(f"The deck could not be saved: {self.draft.unsaved}.")
        else:
            self.app.toast(f"Saved as {self.draft.deck.name}. Changes save themselves.", "success")

    def _heading(self) -> list[Widget | None]:
        draft, terms = self.draft, self.draft.terms
        forces = {each: terms.full_name(each) for each in terms.forces}
        return [
            Label(draft.deck.name, parts.HEADLINE, may_shorten=True, name="deck name"),
            Button(
                "",
                lambda: parts.ask_for_name(self.app, draft, self.refresh),
                icon="pencil",
                kind="quiet",
                name="Rename",
                tooltip="Rename",
                action="decks.rename",
            ),
            Badge("Ready-made", palette.LINK) if draft.ready_made else None,
            Spacer(),
            Caption(terms.force_noun),
            Dropdown(forces, draft.deck.force, self._give_to, name="force", width=400),
        ]

    def _controls(self) -> list[Widget | None]:
        draft = self.draft
        kept = draft.path and not draft.unsaved
        return [
            Button("All decks", self._leave, icon="arrow-left", action="back", height=46),
            Button("Import", self._take_in, icon="import", action="decks.import", height=46),
            Button("Export", self._export, icon="export", action="decks.export", height=46),
            self._saving(),
            None if kept else Button("Save", self.save, action="decks.save", height=46),
            Button(
                "Undo",
                self._undo,
                icon="undo",
                action="undo",
                height=46,
                disabled="" if draft.can_undo else "There is nothing to undo.",
            ),
            self._use_button(),
        ]

    def _use_button(self) -> Widget:
        terms, deck = self.draft.terms, self.draft.deck
        player = self._player or deck.force
        problems = terms.problems(replace(deck, force=player))
        reason = problems[0].reason if problems else ""
        if reason and deck.force != player:
            reason = f"This seat plays {terms.forces[player].name}. {reason}"
        return Button(
            "Use this deck" if self._player else "Play with it",
            self._use,
            icon="check" if self._player else "play",
            kind="primary",
            size=18,
            action="confirm",
            height=46,
            disabled=reason,
        )

    def _saving(self) -> Widget:
        copying = "Any change makes a copy among your decks" * (self.draft.path is None)
        return saving(self.draft.unsaved, copying)

    def _toggle(self, card: str) -> None:
        draft = self.draft
        if card in draft.deck.cards:
            draft.remove(card)
        elif barred := self._library.sieve.offers[card].barred:
            self.app.refuse(barred.reason, barred.rule)
        elif len(draft.deck.cards) >= MOST_CARDS:
            self.app.refuse(f"A deck's file holds at most {MOST_CARDS} cards.")
        else:
            draft.add(card)
        self.refresh()

    def _read(self, card: str) -> None:
        draft = self.draft
        if offer := self._library.sieve.offers.get(card):
            held = card in draft.deck.cards
            self.app.push(Reader(self.app, offer, draft.terms, held, lambda: self._toggle(card)))
        else:
            self.app.toast(f'"{card}" is not a card known here. It stays until you take it out.')

    def _give_to(self, force: str) -> None:
        """An untouched ready-made deck makes way for the other force's."""
        if self.draft.ready_made:
            self.draft.deck = self.draft.terms.starter(force)
        else:
            self.draft.give_to(force)
        self.refresh()

    def _undo(self) -> None:
        self.draft.undo()
        self.refresh()

    def _export(self) -> None:
        self.app.push(ExportSheet(self.app, self.draft.deck, self.draft.terms))

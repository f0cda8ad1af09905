"""The page that lists the decks: start one, or open, copy, rename or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from wartable.engine.words import counted
from wartable.storage.decks import saved
from wartable.storage.decks.deck import Deck, one_line
from wartable.storage.decks.terms import DeckTerms, Force
from wartable_app.art import palette, panels, text
from wartable_app.decks import parts
from wartable_app.decks.draft import Draft
from wartable_app.screens.page import nothing
from wartable_app.tables.building.parts import confirm_deletion
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
)

_FORCE = text.Style(18, face="display")


class Gallery(Column):
    """`games` goes in the heading: the game's name, or a way to choose it."""

    def __init__(
        self,
        terms: DeckTerms,
        games: Widget,
        edit: Callable[[Draft], object],
        take_in: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(gap=12, grow=1)
        self._terms, self._edit = terms, edit
        self._own, forces = Column(gap=8), map(self._force, terms.forces.values())
        title = Row(Label("Decks", parts.HEADLINE), games, gap=24, align="centre", height=50)
        panes = Row(
            Panel(Caption("Your decks"), Scroll(self._own, grow=1), grow=1),
            Panel(Caption("Start a deck"), Scroll(Column(*forces, gap=6), grow=1), grow=1),
            gap=12,
            grow=1,
        )
        footer = Row(
            Button("Back", leave, icon="arrow-left", action="back", height=46),
            Button("Import", take_in, icon="import", action="decks.import", height=46),
            Spacer(),
            Icon("folder-open", 18),
            Label(one_line(str(saved.deck_folder(terms)), 300), text.NOTE, may_shorten=True),
            gap=12,
            align="centre",
        )
        self.set(title, panes, footer)
        self.refresh()

    def refresh(self) -> None:
        cards = [
            self._saved(each.path, each.deck) if each.deck else self._unreadable(each)
            for each in saved.saved_decks(self._terms)
        ]
        advice = "Start one on the right, or import a link or a list of names."
        self._own.set(*cards or [Column(nothing("cards", "No decks yet", advice), height=420)])

    def _force(self, force: Force) -> Widget:
        terms = self._terms

        def ready_made() -> None:
            self._edit(Draft(terms, terms.starter(force.id), ready_made=True))

        def empty() -> None:
            self._edit(Draft(terms, Deck(terms.ruleset, force.deck_name, force.id)))

        row = Row(
            Icon(parts.glyph_of(force), 30),
            Label(terms.full_name(force.id), _FORCE, may_shorten=True, grow=1),
            Button("From the ready-made deck", ready_made, size=15, name=f"ready-made {force.id}"),
            Button("From nothing", empty, size=15, name=f"empty {force.id}"),
            gap=10,
            align="centre",
        )
        return Panel(row, look=panels.INSET, padding=(14, 8, 8, 8))

    def _saved(self, path: Path, deck: Deck) -> Widget:
        terms, name = self._terms, deck.name
        force, problems = terms.forces[deck.force], terms.problems(deck)
        draft = partial(Draft, terms, deck, path)
        facts = f"{force.name} · {counted(len(deck.cards), 'card')}"
        standing = Badge("Legal", palette.GREEN, "check")
        if problems:
            standing = Badge("Not legal", palette.DANGER_TEXT, "alert", tooltip=problems[0].reason)

        def rename() -> None:
            parts.ask_for_name(self.app, draft(), self.refresh)

        row = Row(
            Icon(parts.glyph_of(force), 34),
            Column(
                Label(name, text.TITLE, may_shorten=True),
                Label(facts, text.NOTE, may_shorten=True),
                grow=1,
                padding=(6, 0),
            ),
            standing,
            _tool("Copy", "content-copy", name, partial(self._copy, deck)),
            _tool("Rename", "pencil", name, rename),
            _tool("Delete", "trash-can-outline", name, partial(self._ask, path, name)),
            gap=6,
            align="centre",
        )
        return Panel(
            row,
            look=panels.INSET,
            on_click=lambda: self._edit(draft()),
            padding=(14, 8, 8, 8),
            name=f"deck {name}",
        )

    def _unreadable(self, each: saved.Saved) -> Widget:
        name = one_line(each.path.name)
        heading = Row(
            Label(name, text.STRONG, may_shorten=True, grow=1),
            Badge("Cannot be read", palette.DANGER_TEXT, "alert"),
            _tool("Delete", "trash-can-outline", name, partial(self._ask, each.path, name)),
            gap=6,
            align="centre",
        )
        why = Text(each.fault, text.NOTE.coloured(palette.DANGER_TEXT), max_lines=3)
        return Panel(heading, why, look=panels.INSET, padding=(14, 8, 8, 8), gap=2)

    def _copy(self, deck: Deck) -> None:
        draft = Draft(self._terms, deck)
        draft.save()
        self._edit(draft)

    def _ask(self, path: Path, name: str) -> None:
        self.app.push(confirm_deletion(self.app, path, "deck", name, "cards", self.refresh))


def _tool(verb: str, icon: str, name: str, do: Callable[[], object]) -> Widget:
    return Button("", do, icon=icon, kind="quiet", tooltip=verb, name=f"{verb.lower()} {name}")

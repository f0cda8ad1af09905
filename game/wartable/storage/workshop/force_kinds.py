"""Files that the builders make too: gangs, armies and decks."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage.decks import saved
from wartable.storage.decks.deck_file import deck_file_text, read_deck_file
from wartable.storage.decks.terms import terms_for
from wartable.storage.entries import LARGEST_FILE
from wartable.storage.files import files_in, read_text
from wartable.storage.filing import Filed
from wartable.storage.save_names import free_path
from wartable.storage.workshop.copying import with_keys
from wartable.storage.workshop.kinds import Change, Draft, Held, Kind, Pattern, Trial


@dataclass(frozen=True, kw_only=True, eq=False)
class RosterKind(Kind):
    shipped: Path
    longest_name: int
    check: Callable[[Path], str]
    """Says what a file holds, as "the army NAME: ...", or raises BadFile."""
    muster: Callable[[Path, Any], tuple[str, list[Change]]]
    """Its name, and each of its fighters or units."""
    filed: Callable[[Any], Iterable[Filed[Any]]]
    trial: Callable[[str, Any], Trial | None]
    """Given its id, and all the content."""
    _last: list[tuple[Any, dict[Path, str]]] = field(default_factory=list, repr=False)

    @property
    def sort(self) -> str:
        return f"{self.ruleset} roster"

    def ids(self, content: Any) -> dict[Path, str]:
        """Of every file. The same content always has the same files, so the last answer is kept."""
        for known, ids in self._last[:]:  # Another thread may replace it.
            if known is content:
                return ids
        ids = {each.path: each.id for each in self.filed(content)}
        self._last[:] = [(content, ids)]
        return ids

    def read(self, path: Path, content: Any) -> Held:
        said, (name, members) = self.check(path), self.muster(path, content)
        ids = self.ids(content)
        trial = self.trial(ids[path], content) if path in ids else None
        facts = said.partition(f"{name}: ")[2] or said
        return Held(name, f"Adds a legal {self.noun}: {facts}.", tuple(members), trial)

    def patterns(self) -> list[Pattern]:
        outcome = f"A new {self.noun}, ready to play and to change in the builder or as text."
        found = []
        for path in files_in(self.shipped, self.suffix):
            keys = tomllib.loads(text := read_text(path, LARGEST_FILE))
            group = f"{keys['limit']:,} points" if "limit" in keys else ""
            draft = partial(self._copy, text)
            found.append(
                Pattern(
                    self.noun, keys["name"], group, outcome, draft, self.longest_name, text=text
                )
            )
        return found

    def _copy(self, text: str, name: str) -> Draft:
        place = free_path(self.folder(), name, self.suffix)
        return Draft(self, place.name, f"{with_keys(text, name=name)}\n".encode())


@dataclass(frozen=True, kw_only=True, eq=False)
class DeckKind(Kind):
    noun: str = "deck"
    title: str = "Decks"
    icon: str = "cards"

    def read(self, path: Path, content: Any) -> Held:
        deck, terms = read_deck_file(path, self.ruleset), terms_for(self.ruleset)
        if deck.ruleset != self.ruleset:
            raise BadFile(path, f'it belongs in the folder "{deck.ruleset}"')
        if problems := terms.problems(deck):
            raise BadFile(path, " ".join(each.reason for each in problems), "cards")
        summary = f"Adds a legal deck of {len(deck.cards)} cards for {terms.full_name(deck.force)}."
        cards = tuple(Change("Adds", each.type, each.name) for each in terms.known(deck))
        return Held(deck.name, summary, cards, Trial({}, deck=deck))

    def patterns(self) -> list[Pattern]:
        terms = terms_for(self.ruleset, own=False)
        outcome = "A copy of the ready-made deck, to change in the builder or as text."
        return [
            Pattern(
                self.noun,
                terms.full_name(id_),
                "",
                outcome,
                partial(self._copy, id_),
                text=deck_file_text(terms.starter(id_), terms),
            )
            for id_ in terms.forces
        ]

    def _copy(self, force: str, name: str) -> Draft:
        terms = terms_for(self.ruleset)
        deck = replace(terms.starter(force), name=saved.unused_name(terms, name))
        place = free_path(self.folder(), deck.name, self.suffix)
        return Draft(self, place.name, deck_file_text(deck, terms).encode())

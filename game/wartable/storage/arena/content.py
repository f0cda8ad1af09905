"""Builds the Arena's catalogue: Underworlds', then its own files, then the player's on top."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from wartable.arena import decks
from wartable.arena.content import ANY_FIGHTER, COLLECTION, Catalogue, Favourites, Lens
from wartable.errors import BadFile
from wartable.storage import folders, underworlds
from wartable.storage.entries import Entry, Stamp, outermost, stamp
from wartable.storage.files import files_in, is_in
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.sifting import forgivable
from wartable.storage.underworlds import proofreading
from wartable.storage.underworlds.boards import read_board
from wartable.storage.underworlds.content import SUFFIXES
from wartable.storage.underworlds.entries import DIALECT
from wartable.storage.underworlds.overlay import edited_roster
from wartable.storage.validation import did_you_mean
from wartable.underworlds import content as core

KINDS: dict[str, type] = {"lens": Lens, "ready_made": Favourites}

LENSES = replace(
    DIALECT,
    sections={kind: kind for kind in KINDS},
    advice="start with [[lens]] or [[ready_made]]; fighters and cards go in content/underworlds",
    yes_or_no_keys=(*DIALECT.yes_or_no_keys, "house_rule"),
)
_read_entries = LENSES.entries

_latest: dict[bool, tuple[core.Catalogue, tuple[Stamp, ...], Catalogue]] = {}
"""With and without the player's files: the catalogue, and what it was built from."""


def own_folder() -> Path:
    return folders.content() / "arena"


@forgivable
def load_content(own: bool = True) -> Catalogue:
    """Raises BadFile. `own` is whether to read the player's folders, Underworlds' too."""
    return _over(underworlds.load_content(own), own)


def _over(base: core.Catalogue, own: bool) -> Catalogue:
    stamps = tuple(map(stamp, _files_in(own_folder()))) if own else ()
    built = _latest.get(own)  # Another thread may replace it.
    if built is None or built[0] is not base or built[1] != stamps:
        built = base, stamps, _Layers(base, [path for path, _, _ in stamps]).finish()
        _latest[own] = built
    return built[2]


def recognises(path: Path) -> bool:
    """Whether a file, sound or not, looks meant for this ruleset. Boards are Underworlds'."""
    return path.suffix.lower() != ".tmx" and not outermost(path).isdisjoint(KINDS)


def check_file(path: Path) -> str:
    """Says what a content file or board holds, or raises BadFile."""
    if path.suffix.lower() == ".tmx":
        return underworlds.check_file(path)
    kinds = Counter(kind for kind, _ in _read_entries(path))
    if is_in(path, own_folder(), *SUFFIXES):
        _check_folder()
    else:
        _Layers(underworlds.load_content(), [path]).finish()
    lenses, lists = kinds["lens"], kinds["ready_made"]
    return (
        f"content with {lenses} Lens{'es' * (lenses != 1)}"
        f" and ready-made decks for {lists} fighter{'s' * (lists != 1)}"
    )


@once_a_glimpse
def _check_folder() -> None:
    """A file there may build on the others."""
    _over(underworlds.load_content(), True)


def _files_in(folder: Path) -> list[Path]:
    return files_in(folder, *SUFFIXES)


def _as_entry(printed: core.Printed) -> Entry:
    """As a file would give it: with lists, and without the keys that have no value."""
    given = asdict(printed, dict_factory=lambda pairs: {k: v for k, v in pairs if v is not None})
    entry: Entry = json.loads(json.dumps(given))
    return entry


class _Layers:
    """An entry with a known id changes only the keys that it gives."""

    def __init__(self, base: core.Catalogue, own: Sequence[Path]) -> None:
        self.base = base
        self.boards = dict(base.boards)
        self.raw: dict[tuple[str, str], Entry] = {}
        self.made: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
        self.own: list[tuple[Path, str, Entry]] = []
        for path in _files_in(folders.ASSETS / "content" / "arena"):
            for kind, entry in _read_entries(path):
                self._add(kind, entry, path)
        for path in own:
            if path.suffix.lower() == ".tmx":
                board = read_board(path)
                self.boards[board.id] = board
                continue
            for kind, entry in _read_entries(path):
                self._add(kind, entry, path)
                self.own.append((path, kind, entry))

    def finish(self) -> Catalogue:
        base, (lenses, favourites) = self.base, self.made.values()
        own_first = sorted(self.boards.values(), key=lambda board: board.collection != COLLECTION)
        boards = {board.id: board for board in own_first}
        content = Catalogue(base.warbands, base.fighters, base.cards, boards, lenses, favourites)
        for path, kind, entry in self.own:
            faults = self._lens_faults if kind == "lens" else self._deck_faults
            for cause in faults(content, entry):
                raise BadFile(path, cause, f'{kind} "{entry["id"]}"')
        return content

    def _add(self, kind: str, entry: Entry, path: Path) -> None:
        id_, known = entry["id"], self.made[kind]
        place, old = f'{kind} "{id_}"', self.raw.get((kind, id_), {})
        merged = old | entry
        try:
            for key in ("cards", "avoid"):
                if kind != "lens" and isinstance(entry.get(key), dict):
                    merged[key] = edited_roster(old.get(key, []), entry[key], key)
        except ValueError as fault:
            raise BadFile(path, str(fault), place) from None
        known[id_] = proofreading.built(KINDS[kind], kind, merged, path, known)
        self.raw[kind, id_] = merged

    def _lens_faults(self, content: Catalogue, entry: Entry) -> Iterator[str]:
        if entry["id"] in content.cards or entry["id"] in content.fighters:
            yield "a Lens cannot share its id with a card or a fighter"
        if entry.get("attacks"):
            yield 'a Lens cannot have "attacks"'
        yield from self._glossary.faults(entry)
        yield from proofreading.faults(entry)

    @cached_property
    def _glossary(self) -> proofreading.Glossary:
        glossary, base = proofreading.Glossary(), self.base
        tables = ("fighter", base.fighters), ("card", base.cards), ("lens", self.made["lens"])
        for kind, table in tables:
            for printed in table.values():
                glossary.learn(kind, _as_entry(printed))
        return glossary

    def _deck_faults(self, content: Catalogue, entry: Entry) -> Iterator[str]:
        fighter, pickable = entry["id"], decks.pickable(content)
        if fighter not in (*pickable, ANY_FIGHTER):
            yield f'there is no fighter "{fighter}" to pick{did_you_mean(fighter, pickable)}'
            return
        warband = decks.warband_of(content, fighter) if fighter in pickable else ""
        for key in ("cards", "avoid"):
            given = entry.get(key, [])
            for card in given.get("add", []) if isinstance(given, dict) else given:
                if card not in content.cards:
                    yield f'there is no card "{card}"{did_you_mean(card, content.cards)}'
                elif key == "cards" and (fault := decks.card_fault(content.cards[card], warband)):
                    yield fault.reason

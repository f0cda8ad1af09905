"""Builds the Underworlds catalogue: the shipped content files, then the player's own on top."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy, deepcopy
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.collecting import uncollected
from wartable.storage.entries import Entry, Stamp, outermost, stamp
from wartable.storage.files import files_in, is_in
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.sifting import forgivable
from wartable.storage.tiled import glance
from wartable.storage.underworlds import proofreading
from wartable.storage.underworlds.boards import read_board, shipped_boards
from wartable.storage.underworlds.entries import KINDS, read_entries
from wartable.storage.underworlds.overlay import overlaid, spelt_out
from wartable.storage.validation import did_you_mean
from wartable.underworlds.content import Catalogue, FighterCard, Warband
from wartable.underworlds.decks import warband_faults

SUFFIXES = (".toml", ".tmx")


def own_folder() -> Path:
    return folders.content() / "underworlds"


@forgivable
def load_content(own: bool = True) -> Catalogue:
    """Raises BadFile. `own` is whether to read the player's folder."""
    return _catalogue(tuple(map(stamp, _files_in(own_folder()))) if own else ())


def recognises(path: Path) -> bool:
    """Whether a file, sound or not, looks meant for this ruleset."""
    if path.suffix.lower() == ".tmx":
        return glance(path)[0].get("orientation") == "hexagonal"
    return not outermost(path).isdisjoint(KINDS)


def check_file(path: Path) -> str:
    """Says what a content file or board holds, or raises BadFile."""
    if path.suffix.lower() == ".tmx":
        return f"the board {read_board(path).name}"
    kinds = Counter(kind for kind, _ in read_entries(path))
    if is_in(path, own_folder(), *SUFFIXES):
        _check_folder()
    else:
        _shipped().under([path]).finish()
    counts = [f"{kinds[kind]} {kind}{'s' * (kinds[kind] != 1)}" for kind in KINDS]
    return f"content with {', '.join(counts)}"


@once_a_glimpse
def _check_folder() -> None:
    """A file there may build on the others."""
    _catalogue(tuple(map(stamp, _files_in(own_folder()))))


def _files_in(folder: Path) -> list[Path]:
    return files_in(folder, *SUFFIXES)


@lru_cache(maxsize=4)
@uncollected()
def _catalogue(stamps: tuple[Stamp, ...]) -> Catalogue:
    return _shipped().under([path for path, _, _ in stamps]).finish()


@cache
def _shipped() -> "_Layers":
    """Read once: every set of a player's files is laid over a copy."""
    return _Layers(_files_in(folders.ASSETS / "content" / "underworlds"))


class _Layers:
    """An entry with a known id changes only the keys that it gives."""

    def __init__(self, shipped: Sequence[Path]) -> None:
        self.raw: dict[tuple[str, str], Entry] = {}
        self.files: dict[tuple[str, str], Path] = {}
        self.made: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
        self.boards = shipped_boards()
        self.own: frozenset[Path] = frozenset()
        self.paths = list(shipped)
        for path in shipped:
            self._add_file(path)
        self.inspire_rules = {each.inspire_rule for each in self.made["fighter"].values()}
        self.inspire_rules.add(FighterCard.inspire_rule)

    @cached_property
    def glossary(self) -> proofreading.Glossary:
        """Only a player's files are proofread, so it is not made until there are some."""
        glossary = proofreading.Glossary()
        for (kind, _), entry in self.raw.items():
            glossary.learn(kind, spelt_out(entry))
        return glossary

    def under(self, own: Sequence[Path]) -> "_Layers":
        """A copy, with these files on top."""
        layers = copy(self)
        layers.raw, layers.files, layers.boards = (
            dict(self.raw),
            dict(self.files),
            dict(self.boards),
        )
        layers.made = {kind: dict(known) for kind, known in self.made.items()}
        layers.own, layers.paths = frozenset(own), [*self.paths, *own]
        if own:
            layers.glossary = deepcopy(self.glossary)
        for path in own:
            layers._add_file(path)
        return layers

    def finish(self) -> Catalogue:
        warbands, fighters, cards = self.made.values()
        content = Catalogue(warbands, fighters, cards, self.boards)
        for (kind, id_), entry in self.raw.items():
            if kind == "card" and id_ in fighters:
                path = self._latest([("card", id_), ("fighter", id_)])
                raise BadFile(path, "a card and a fighter cannot share an id", f'id "{id_}"')
            if kind != "warband" and self.files[kind, id_] in self.own:
                for cause in self._faults(spelt_out(entry)):
                    raise BadFile(self.files[kind, id_], cause, f'{kind} "{id_}"')
        forms = Counter(each.becomes for each in fighters.values())
        for fighter in fighters.values():
            self._check_second_form(fighter, forms)
        for warband in warbands.values():
            self._check_warband(content, warband)
        return content

    def _faults(self, entry: Entry) -> Iterator[str]:
        warband, warbands = entry.get("warband", ""), self.made["warband"]
        if warband and warband not in warbands:
            yield f'there is no warband "{warband}"{did_you_mean(warband, warbands)}'
        if entry.get("inspire_rule", FighterCard.inspire_rule) not in self.inspire_rules:
            yield f'leave "inspire_rule" out, or use one of {", ".join(sorted(self.inspire_rules))}'
        yield from self.glossary.faults(entry)
        yield from proofreading.faults(entry)

    def _check_second_form(self, fighter: FighterCard, forms: Counter[str]) -> None:
        fighters, second = self.made["fighter"], fighter.becomes
        if not second:
            return
        suspects = [("fighter", each) for each in (fighter.id, second) if each in fighters]
        if second not in fighters:
            cause = f'there is no fighter "{second}"{did_you_mean(second, fighters)}'
        elif fighters[second].becomes:
            cause = f'"{second}" is what it becomes, so it cannot become another in turn'
        elif forms[second] > 1:
            suspects += [("fighter", key) for key in fighters if fighters[key].becomes == second]
            cause = f'only one fighter can become "{second}"'
        else:
            return
        raise BadFile(self._latest(suspects), cause, f'fighter "{fighter.id}"')

    def _check_warband(self, content: Catalogue, warband: Warband) -> None:
        for fault in warband_faults(content, warband):
            suspects, cause = [("warband", warband.id)], fault.reason
            if missing := re.fullmatch(r'there is no (fighter|card) "(.*)"', cause):
                cause += did_you_mean(missing[2], self.made[missing[1]])
            else:
                suspects += self._cards_behind(cause, warband)
            raise BadFile(self._latest(suspects), cause, f'warband "{warband.id}"')

    def _cards_behind(self, cause: str, warband: Warband) -> list[tuple[str, str]]:
        """Those that a fault in the decks names, or else of the sort that it counts."""
        cards = [self.made["card"].get(each) for each in (*warband.objectives, *warband.power)]
        return [
            ("card", card.id)
            for card in filter(None, cards)
            if card.name.casefold() in cause.casefold()
            or (card.surge and "Surges" in cause)
            or (card.gambit and "gambits" in cause)
        ]

    def _latest(self, keys: Sequence[tuple[str, str]]) -> Path:
        """The last file to touch any of these entries, which is the one to blame."""
        return max((self.files[key] for key in keys), key=self.paths.index)

    def _add_file(self, path: Path) -> None:
        if path.suffix.lower() == ".tmx":
            board = read_board(path)
            self.boards[board.id] = board
            return
        for kind, entry in read_entries(path):
            self._add(kind, entry, path)

    def _add(self, kind: str, entry: Entry, path: Path) -> None:
        id_, known = entry["id"], self.made[kind]
        place = f'{kind} "{id_}"'
        try:
            merged = overlaid(self.raw.get((kind, id_), {}), entry)
            whole = spelt_out(merged)
        except ValueError as fault:
            raise BadFile(path, str(fault), place) from None
        known[id_] = proofreading.built(KINDS[kind], kind, whole, path, known)
        self.raw[kind, id_], self.files[kind, id_] = merged, path
        if self.own:
            self.glossary.learn(kind, whole)

"""Builds the Doubles catalogue."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army, Weapon
from wartable.doubles.layouts import Layout
from wartable.doubles.lists.limits import doubts, faults
from wartable.doubles.lists.rosters import Roster, muster, points
from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage.doubles import armies, kdc
from wartable.storage.doubles.army_files import read_roster
from wartable.storage.doubles.cards import load_deck
from wartable.storage.entries import Stamp, headings, stamp
from wartable.storage.files import suffix_of

_TELLING_KEYS = {"squads", "detachments", "datasheet"}
_SURE = 3
"""It outranks the fantasy battle, whose armies have a limit too."""


def own_folder() -> Path:
    """Armies are the only files of a player's own."""
    return armies.army_folder()


def load_content(own: bool = True) -> Catalogue:
    """`own` is whether to read the player's armies. One that cannot be played is left out."""
    saved = []
    for path in armies.saved_files() if own else ():
        with suppress(BadFile):
            saved.append(stamp(path))
    return _catalogue(tuple(saved))


def layout_for(ours: str, theirs: str, letter: str) -> Layout:
    """For two Dispositions in either order, and A, B or C. Raises KeyError."""
    found, letter = kdc.layouts(), letter.lower()
    return found.get(f"{ours}-vs-{theirs}-{letter}") or found[f"{theirs}-vs-{ours}-{letter}"]


def recognises(path: Path) -> int:
    """Whether a file, sound or not, looks meant for this ruleset."""
    return _SURE * (suffix_of(path) == ".toml" and bool(headings(path) & _TELLING_KEYS))


def check_file(path: Path) -> str:
    """Says what an army's file holds, or raises BadFile."""
    return check_roster(read_roster(path), path)


def check_roster(roster: Roster, path: Path) -> str:
    codex = kdc.codex(roster.faction)
    if found := faults(codex, roster):
        raise BadFile(path, " ".join(f"{each.reason[:-1]} ({each.rule})." for each in found))
    models = counted(sum(each.size for each in roster.entries), "model")
    said = f"the army {roster.name}: {models}, {points(codex, roster):,} of {roster.limit:,} points"
    notes = [*roster.unmatched, *(each.reason for each in doubts(codex, roster))]
    return f"{said} ({' '.join(notes)})" if notes else said


@lru_cache(maxsize=4)
def _catalogue(saved: tuple[Stamp, ...]) -> Catalogue:
    weapons: dict[str, Weapon] = {}
    playable: dict[str, Army] = {}
    abilities = dict(kdc.core_stratagems())
    for each in armies.filed(own=bool(saved)):
        if each.roster and not faults(kdc.codex(each.roster.faction), each.roster):
            mustered = muster(kdc.codex(each.roster.faction), each.roster, each.id)
            playable[each.id] = mustered.army
            weapons |= mustered.weapons
            abilities |= mustered.abilities
    return Catalogue(weapons, abilities, playable, kdc.layouts(), load_deck())

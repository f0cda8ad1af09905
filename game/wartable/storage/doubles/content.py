"""Builds the Doubles catalogue."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army, Weapon
from wartable.doubles.layouts import Layout
from wartable.doubles.lists.rosters import muster
from wartable.errors import BadFile
from wartable.storage.doubles import armies, kdc
from wartable.storage.doubles.cards import load_deck
from wartable.storage.entries import Stamp, stamp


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


@lru_cache(maxsize=4)
def _catalogue(saved: tuple[Stamp, ...]) -> Catalogue:
    weapons: dict[str, Weapon] = {}
    playable: dict[str, Army] = {}
    abilities = dict(kdc.core_stratagems())
    for each in armies.filed(own=bool(saved)):
        if each.roster:
            mustered = muster(kdc.codex(each.roster.faction), each.roster, each.id)
            playable[each.id] = mustered.army
            weapons |= mustered.weapons
            abilities |= mustered.abilities
    return Catalogue(weapons, abilities, playable, kdc.layouts(), load_deck())

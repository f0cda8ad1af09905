"""Tells what a file is from what it says, so that it can be opened in the right place."""

import os
from pathlib import Path
from typing import NamedTuple

from wartable import registry
from wartable.errors import BadFile
from wartable.storage import positions
from wartable.storage.campaign.layout import is_campaign
from wartable.storage.decks.deck_file import read_deck
from wartable.storage.decks.recognising import is_deck_file
from wartable.storage.entries import read_sections
from wartable.storage.event.shelf import EVENTS, read_event
from wartable.storage.files import misnamed, read_bytes, suffix_of
from wartable.storage.positions import open_game
from wartable.storage.save_reader import SUFFIX, is_save
from wartable.storage.workshop.keeping import is_off
from wartable.storage.workshop.kinds import Kind, kinds_of
from wartable.storage.workshop.survey import examine

_LIST_SUFFIXES = (".txt", ".csv", ".md")
_MAP_PARTS = {".tsx": "a tileset", ".tx": "a template"}
_OPENS = (
    "Wartable opens saves, campaigns, events, positions, decks, rosters, army lists, "
    "content files (.toml) and Tiled maps (.tmx)"
)


class Sorted(NamedTuple):
    sort: str
    """One of game, campaign, event, position, deck and other, or its kind's `sort`."""
    kind: Kind | None = None
    """For a file that the workshop takes."""
    at_home: bool = False
    """Whether it lies in its kind's folder."""


def sort_of(path: Path) -> Sorted:
    """What it looks meant for, sound or not."""
    if is_campaign(path):
        return Sorted("campaign")
    if EVENTS.recognises(path):
        return Sorted("event")
    if is_save(path):
        return Sorted("game")
    if is_deck_file(path):
        return Sorted("deck")
    if positions.is_position(path):
        return Sorted("position")
    if path.suffix.lower() == SUFFIX:
        return Sorted("game")
    try:
        return _among_kinds(path) if os.path.isfile(path) else Sorted("other")  # noqa: PTH113
    except BadFile:
        return Sorted("other")


def verify(path: Path, sort: str) -> None:
    """Raises BadFile if it would not open. The workshop opens its files, faulty or not."""
    if sort == "campaign":
        from wartable.storage.campaign.reader import read

        read(path)
    elif sort == "event":
        read_event(path)
    elif sort == "deck":
        read_deck(path)
    elif sort in ("game", "position"):
        open_game(path)
    elif sort == "other":
        raise refusal(path)


def refusal(path: Path) -> BadFile:
    """Why a file of no known sort cannot be opened."""
    suffix = suffix_of(path)
    try:
        if suffix == ".toml":
            read_sections(path)
        elif suffix == ".tmx" or not os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
            read_bytes(path, 1_000_000)
    except BadFile as fault:
        return fault
    if suffix in _MAP_PARTS:
        cause = f"this is {_MAP_PARTS[suffix]}; open the map that uses it, and it comes along"
    elif suffix == ".tmx":
        cause = "this is neither a hexagonal nor an orthogonal Tiled map; see Map Properties"
    else:
        cause = misnamed(path) or f"this is not a Wartable file. {_OPENS}"
    return BadFile(path, cause)


def _likeliest(kinds: list[Kind], path: Path) -> Kind | None:
    """Of several with equal claims, the first in which it would have no fault."""
    claims = {kind: kind.claims(path) for kind in kinds}
    rivals = [kind for kind in kinds if claims[kind] == max(claims.values()) > 0]
    sound = (kind for kind in rivals if len(rivals) == 1 or examine(kind.draft_of(path)).held)
    return next(sound, rivals[0] if rivals else None)


def _among_kinds(path: Path) -> Sorted:
    suffix = suffix_of(path.stem if is_off(path) else path)
    kinds = [kind for name in registry.RULESETS for kind in kinds_of(name)]
    alike = [kind for kind in kinds if kind.suffix == suffix]
    for kind in alike:
        if os.path.realpath(kind.folder()) == os.path.realpath(path.parent):
            return Sorted(kind.sort, kind, at_home=True)
    if alike and not is_off(path):
        best = _likeliest(alike, path)
        return Sorted(best.sort, best) if best else Sorted("other")
    if suffix in _LIST_SUFFIXES:
        from wartable.storage.decks.deck_file import holds_cards

        if holds_cards(path):
            return Sorted("deck")
    taker = next((kind for kind in kinds if kind.takes_in(path)), None)
    return Sorted(taker.sort, taker) if taker else Sorted("other")

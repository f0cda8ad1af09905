"""Reads the mission deck."""

from dataclasses import dataclass
from functools import cache

from wartable.doubles.mission.cards import Action, Card, Deck, Disposition
from wartable.storage.entries import read_sections
from wartable.storage.folders import ASSETS
from wartable.storage.validation import validate


@dataclass(frozen=True)
class _File:
    dispositions: tuple[Disposition, ...] = ()
    primaries: tuple[Card, ...] = ()
    secondaries: tuple[Card, ...] = ()
    actions: tuple[Action, ...] = ()


@cache
def load_deck() -> Deck:
    paths = sorted((ASSETS / "content" / "doubles").glob("missions*.toml"))
    files = [validate(_File, dict(read_sections(path)), path) for path in paths]
    return Deck(
        {each.id: each for file in files for each in file.dispositions},
        {each.id: each for file in files for each in file.primaries},
        {each.id: each for file in files for each in file.secondaries},
        {each.id: each for file in files for each in file.actions},
    )

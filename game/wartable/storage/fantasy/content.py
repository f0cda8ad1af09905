"""Builds the fantasy catalogue: what is shipped, then the player's own files on top."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.fantasy.content import Catalogue
from wartable.fantasy.lists import faults
from wartable.storage import folders
from wartable.storage.entries import Stamp, headings, outermost, stamp
from wartable.storage.fantasy import armies
from wartable.storage.fantasy.battlefields import KINDS, load_battlefields, read_battlefield
from wartable.storage.fantasy.dialect import CONTENT, PLURALS
from wartable.storage.fantasy.layers import layered
from wartable.storage.files import files_in, is_in
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.sifting import forgivable, sifted
from wartable.storage.tiled import glance

_TELLING_KEYS = {"troops", "units", "factions", "quests", "spells"}
_TELLING_INNER_KEYS = {"to_hit", "casting_value"}
_SURE = 2
_WIDE = re.compile(r"[4-9]\d|\d{3,}")
_TELLING_MAP = re.compile(rf'\b(?:type|class|name)="(?:marker|{"|".join(KINDS)})(?<!wall)s?"', re.I)


def own_folder() -> Path:
    return folders.content() / "fantasy"


@forgivable
def load_content(own: bool = True) -> Catalogue:
    """`own` is whether to read the player's folders.

    Raises BadFile, but never for a saved army: one that cannot be played is left out.
    """
    if not own:
        return _with_armies((), (), ())
    saved = []
    for path in armies.saved_files():
        with suppress(BadFile):
            saved.append(stamp(path))
    return _with_armies(_own_stamps(".toml"), _own_stamps(".tmx"), tuple(saved))


def load_lists() -> tuple[Catalogue, BadFile | None]:
    """What armies are built from, and the first fault that keeps a player's file out of it."""
    content, found = sifted(_own_lists)
    return content, next(iter(found.values()), None)


def _own_lists(own: bool) -> Catalogue:
    return _lists(_own_stamps(".toml") if own else ())


def recognises(path: Path) -> int:
    """Whether a file, sound or not, looks meant for this ruleset.

    Others have weapons and orthogonal maps too, so what only this one has outranks a plain True.
    """
    if path.suffix.lower() == ".tmx":
        settings, text = glance(path)
        wide = _WIDE.fullmatch(settings.get("width", "")) and settings.get("infinite") != "1"
        square = settings.get("orientation") != "hexagonal"
        return _SURE * bool(square and (wide or _TELLING_MAP.search(text)))
    keys = outermost(path)
    telling = keys & _TELLING_KEYS or headings(path) & _TELLING_INNER_KEYS
    return _SURE if telling else not keys.isdisjoint(CONTENT.sections)


def check_file(path: Path) -> str:
    """Says what a content file, army or battlefield holds, or raises BadFile."""
    if path.suffix.lower() == ".tmx":
        field = read_battlefield(path)
        return f"the battlefield {field.name}, with {counted(len(field.obstacles), 'obstacle')}"
    at_home = is_in(path, own_folder(), ".toml")
    if not outermost(path).isdisjoint(("troops", "limit")):
        if at_home:
            raise BadFile(path, f"an army belongs in {armies.army_folder()}")
        return _check_army(path)
    kinds = Counter(kind for kind, _ in CONTENT.entries(path))
    if at_home:
        _check_folder()
    else:
        layered([path])
    counts = [counted(kinds[kind], kind, many) for kind, many in PLURALS.items() if kinds[kind]]
    return f"fantasy content with {', '.join(counts) or 'nothing in it'}"


@once_a_glimpse
def _check_folder() -> None:
    """A file there may build on the others."""
    _own_lists(True)


def _check_army(path: Path) -> str:
    content, _ = load_lists()
    army = armies.read_army(path, content)
    if found := faults(content, army):
        raise BadFile(path, " ".join(f"{each.reason[:-1]} ({each.rule})." for each in found))
    models = counted(sum(size for _, size in army.units), "model")
    return f"the army {army.name}: {models}, {content.points(army):,} of {army.limit:,} points"


def _own_stamps(suffix: str) -> tuple[Stamp, ...]:
    return tuple(map(stamp, files_in(own_folder(), suffix)))


@lru_cache(maxsize=4)
def _with_armies(
    files: tuple[Stamp, ...], maps: tuple[Stamp, ...], saved: tuple[Stamp, ...]
) -> Catalogue:
    content = _lists(files)
    return replace(
        content,
        battlefields=load_battlefields([path for path, *_ in maps]),
        armies=armies.playable_armies(content, own=bool(saved)),
    )


@lru_cache(maxsize=4)
def _lists(files: tuple[Stamp, ...]) -> Catalogue:
    return layered([path for path, *_ in files])

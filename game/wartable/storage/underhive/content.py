"""Builds the Underhive catalogue: what is shipped, then the player's own files on top."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from wartable.engine.words import counted
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.entries import Stamp, outermost, read_sections, stamp
from wartable.storage.files import files_in, is_in
from wartable.storage.glimpse import once_a_glimpse
from wartable.storage.sifting import forgivable, sifted
from wartable.storage.tiled import glance
from wartable.storage.underhive import maps, rosters, tiles
from wartable.storage.underhive.dialect import CONTENT, KINDS
from wartable.storage.underhive.layers import layered
from wartable.storage.underhive.roster_format import read_roster
from wartable.underhive.content import Catalogue
from wartable.underhive.lists import cost, faults


def own_folder() -> Path:
    return folders.content() / "underhive"


@forgivable
def load_content(own: bool = True) -> Catalogue:
    """`own` is whether to read the player's folders.

    Raises BadFile, but never for a saved roster: one that cannot be played is left out.
    """
    if not own:
        return _with_gangs((), ())
    saved = []
    for path in rosters.saved_files():
        with suppress(BadFile):
            saved.append(stamp(path))
    return _with_gangs(_own_stamps(), tuple(saved))


def load_lists() -> tuple[Catalogue, BadFile | None]:
    """What gangs are built from, and the first fault that keeps a player's file out of it."""
    content, found = sifted(_own_lists)
    return content, next(iter(found.values()), None)


def _own_lists(own: bool) -> Catalogue:
    return _lists(tuple(map(stamp, _own_files())) if own else ())


@lru_cache(maxsize=4)
def _lists(files: tuple[Stamp, ...]) -> Catalogue:
    return layered([path for path, *_ in files])


def recognises(path: Path) -> bool:
    """Whether a file, sound or not, looks meant for this ruleset."""
    if path.suffix.lower() == ".tmx":
        return glance(path)[0].get("orientation") == "orthogonal"
    ours = {*CONTENT.sections, "house"}
    return not outermost(path).isdisjoint(ours) or maps.is_map(path)


def check_file(path: Path) -> str:
    """Says what a content file, roster, tile or map holds, or raises BadFile."""
    if path.suffix.lower() == ".tmx":
        return tiles.check_file(path)
    at_home = is_in(path, own_folder(), ".toml")
    if _is_roster(path):
        if at_home:
            raise BadFile(path, f"a roster belongs in {rosters.roster_folder()}")
        return _check_roster(path)
    if not at_home and maps.is_map(path):
        return maps.check_file(path, load_lists()[0].scenarios.values())
    kinds = Counter(kind for kind, _ in CONTENT.entries(path))
    if at_home:
        _check_folder()
    else:
        layered([path])
    counts = [counted(kinds[kind], kind) for kind in KINDS if kinds[kind]]
    return f"Underhive content with {', '.join(counts) or 'nothing in it'}"


@once_a_glimpse
def _check_folder() -> None:
    """A file there may build on the others."""
    _own_lists(True)


def _is_roster(path: Path) -> bool:
    sections = dict(read_sections(path))
    return "fighters" in sections or isinstance(sections.get("house"), str)


def _check_roster(path: Path) -> str:
    catalogue, _ = load_lists()
    roster = read_roster(path, catalogue)
    if found := faults(catalogue, roster):
        raise BadFile(path, " ".join(f"{each.reason[:-1]} ({each.rule})." for each in found))
    house, fighters = catalogue.houses[roster.house], counted(len(roster.fighters), "fighter")
    return f"the {house.name} gang {roster.name}: {fighters}, {cost(catalogue, roster):,} credits"


def _own_files() -> list[Path]:
    return files_in(own_folder(), ".toml")


def _own_stamps() -> tuple[Stamp, ...]:
    return tuple(map(stamp, (*_own_files(), *tiles.own_files(), *maps.own_files())))


@lru_cache(maxsize=4)
def _with_gangs(files: tuple[Stamp, ...], saved: tuple[Stamp, ...]) -> Catalogue:
    catalogue = _without_gangs(files)
    return replace(catalogue, gangs=rosters.playable_gangs(catalogue, own=bool(saved)))


@lru_cache(maxsize=4)
def _without_gangs(files: tuple[Stamp, ...]) -> Catalogue:
    own = bool(files)
    catalogue = _own_lists(own)
    faces = tiles.load_tiles(own)
    return replace(catalogue, tiles=faces, maps=maps.load_maps(own, faces))

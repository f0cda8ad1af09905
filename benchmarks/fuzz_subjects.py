"""Every kind of file that Wartable reads: a sound one, how it is read, and how it is then used."""

import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import wartable
from benchmarks.fuzz_damage import as_toml
from benchmarks.fuzz_use import (
    play,
    use_army,
    use_campaign,
    use_content,
    use_deck,
    use_event,
    use_lists,
    use_roster,
    use_teams,
)
from wartable import registry
from wartable.errors import BadFile
from wartable.event.record import Event
from wartable.storage import positions
from wartable.storage.autosave import Autosave
from wartable.storage.campaign import lists, reader
from wartable.storage.decks import deck_file, exchange
from wartable.storage.decks.terms import terms_for
from wartable.storage.doubles import army_files, pasting
from wartable.storage.event import cells, importing
from wartable.storage.event.shelf import read_event
from wartable.storage.fantasy import armies
from wartable.storage.folders import ASSETS, MAPS
from wartable.storage.progress import ProgressFile
from wartable.storage.settings import SettingsFile
from wartable.storage.underhive import roster_format
from wartable_app.commands.check import described

_CONTENT = ASSETS / "content"
_EXAMPLES = Path(__file__).parents[1] / "saves" / "format-1"

ARMY_LIST = """\
Tomb Watch (500 Points)

Necrons
Hand of the Dynasty
Incursion (1,000 Points)

CHARACTERS

Overlord (85 Points)
  • Warlord
  • 1x Overlord’s blade
  • 1x Tachyon arrow

BATTLELINE

Necron Warriors (90 Points)
  • 10x Necron Warrior
     ◦ 10x Close combat weapon
     ◦ 10x Gauss flayer
"""
ROSTER_TREE = """\
<roster name="Tomb Watch"><costs><cost name="pts" value="90"/></costs><forces>
<force catalogueName="Xenos - Necrons"><selections>
<selection name="Detachment"><selections><selection name="Hand of the Dynasty"/></selections>
</selection><selection name="Necron Warriors" type="unit"><selections>
<selection name="Necron Warrior" type="model" number="10"><selections>
<selection name="Gauss flayer" number="10"/></selections></selection>
</selections></selection></selections></force></forces></roster>
"""
TEAMS = """\
Team,Player 1,Player 2,Faction 1,Faction 2,Disposition
Les Épées,Zoë,René,Necrons,Drukhari,Take and Hold
"Ann, Bo & Co",Ann,Bo,Orks,Necrons,Disruption
Third Wheel,Cy,Di,Orks,Orks,Reconnaissance
"""
_SETTINGS = {"format": "wartable-settings", "version": 1, "volume": 0.5, "full_screen": True}
_SETTINGS |= {"animation_speed": "fast", "keys": {"undo": ["u"]}, "window": [1280, 720]}
_PROGRESS = {"format": "wartable-progress", "version": 1, "guides": {"arena": {"solved": 1}}}
_PROGRESS |= {"drills": {"a": {"tries": 2, "solved": 1, "streak": 1, "due": 5}}}


class Subject(NamedTuple):
    name: str
    place: str
    """Within the player's folder."""
    sample: Callable[[Random], str]
    read: Callable[[Path], Any]
    """Raises BadFile, and nothing else."""
    use: Callable[[Any, Path, Random], object] = lambda *_: None
    """Raises nothing."""


def subjects() -> dict[str, Subject]:
    return {each.name: each for each in (*_written(), *_pasted(), *_kept())}


def _written() -> Iterator[Subject]:
    for name in ("underworlds", "arena", "underhive", "fantasy"):
        sample = partial(_entry, _CONTENT / name)
        yield Subject(f"{name}-content", f"content/{name}/mine.toml", sample, *_content(name))
    sample, place = partial(_entry, _CONTENT / "campaign"), "content/campaign/mine.toml"
    yield Subject("campaign-lists", place, sample, lambda _: lists.load_lists(), use_lists)
    for noun, name, place, shipped in (
        ("board", "underworlds", "mine.tmx", "underworlds/*.tmx"),
        ("tile", "underhive", "mine.tmx", "underhive/tiles/*.tmx"),
        ("map", "underhive", "maps/mine.toml", "underhive/*.toml"),
        ("battlefield", "fantasy", "mine.tmx", "fantasy/*.tmx"),
    ):
        yield Subject(noun, f"content/{name}/{place}", _any(MAPS, shipped), *_content(name))
    for name, folder, read in (
        ("underhive", "gangs", lambda e: roster_format.read_roster(e, _load("underhive"))),
        ("fantasy", "armies", lambda e: armies.read_army(e, _load("fantasy"))),
        ("doubles", "armies", army_files.read_roster),
    ):
        sample, place = _any(_CONTENT / name / folder, "*.toml"), f"rosters/{name}/mine.toml"
        yield Subject(f"{name}-roster", place, sample, read, partial(use_roster, name))
    for name in registry.RULESETS:
        lessons = ASSETS / "lessons" / name
        sample, read = partial(_position, lessons), positions.read_position
        yield Subject(f"{name}-position", "positions/mine.toml", sample, read, _use_position)
        yield Subject(f"{name}-drill", "drills/mine.toml", _any(lessons, "drills/*"), described)
        yield Subject(f"{name}-lesson", "mine.toml", _any(lessons, "*.toml"), described)


def _pasted() -> Iterator[Subject]:
    read = deck_file.read_deck
    yield Subject("deck-file", "decks/underworlds/mine.toml", partial(_deck, ()), read, use_deck)
    yield Subject("deck-list", "mine.txt", partial(_deck, exchange.FORMS[:1]), read, use_deck)
    yield Subject("deck-link", "mine.txt", partial(_deck, exchange.FORMS[1:]), read, use_deck)
    yield Subject("army-list", "mine.txt", lambda _: ARMY_LIST, pasting.import_file, use_army)
    yield Subject("army-tree", "mine.ros", lambda _: ROSTER_TREE, pasting.import_file, use_army)
    yield Subject("teams", "mine.csv", lambda _: TEAMS, _teams, use_teams)


def _kept() -> Iterator[Subject]:
    for name in registry.RULESETS:
        sample = partial(_save, name)
        yield Subject(f"{name}-save", "saves/mine.wartable", sample, wartable.load, _use_game)
    sample, place = _any(_EXAMPLES, "*/campaign.jsonl"), "campaigns/mine/campaign.jsonl"
    yield Subject("campaign", place, sample, reader.read, use_campaign)
    sample = _any(_EXAMPLES, "*/event.json")
    yield Subject("event", "events/mine/event.json", sample, read_event, use_event)
    yield Subject("settings", "settings.json", lambda _: json.dumps(_SETTINGS), _settings)
    yield Subject("progress", "progress.json", lambda _: json.dumps(_PROGRESS), _progress)


# Samples


def _any(folder: Path, pattern: str) -> Callable[[Random], str]:
    return lambda rng: rng.choice(sorted(folder.glob(pattern))).read_text("utf-8")


@cache
def _entries(folder: Path) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for path in sorted(folder.glob("*.toml")):
        for heading, entries in tomllib.loads(path.read_text("utf-8")).items():
            if isinstance(entries, list):
                found.setdefault(heading, []).extend(entries)
    return found


def _entry(folder: Path, rng: Random) -> str:
    heading, entries = rng.choice(list(_entries(folder).items()))
    return as_toml({"format": 1, heading: [rng.choice(entries)]})


def _position(lessons: Path, rng: Random) -> str:
    """As the sandbox writes it, which uses more keys than a drill does."""
    position = positions.read_position(rng.choice(sorted(lessons.glob("drills/*"))), False)
    return positions.position_text(position._replace(tables={}))


def _deck(forms: tuple[str, ...], rng: Random) -> str:
    terms = terms_for("underworlds", False)
    deck = terms.starter(rng.choice(list(terms.forces)[:2]))
    if not forms:
        return deck_file.deck_file_text(deck, terms)
    return exchange.to_text(deck, terms, rng.choice(forms)).text


def _save(ruleset: str, rng: Random) -> str:
    return rng.choice(_saves(ruleset))


@cache
def _saves(ruleset: str) -> tuple[str, str]:
    """A named save and an autosave, a little way into a game."""
    game, rng = wartable.new_game(ruleset, 1, own_content=False), Random(1)
    with TemporaryDirectory() as folder:
        named, auto = Path(folder, "named.wartable"), Path(folder, "auto.wartable")
        autosave = Autosave(game, auto, fixed=True)
        for _ in range(12):
            play(game, rng, 1)
            autosave.write(game)
        autosave.close()
        wartable.save(game, named)
        return named.read_text("utf-8"), auto.read_text("utf-8")


# Reading


def _load(ruleset: str, own: bool = False) -> Any:
    return registry.part("wartable.storage", ruleset).load_content(own)


def _content(ruleset: str) -> tuple[Callable[[Path], Any], Callable[..., None]]:
    return lambda _: _load(ruleset, own=True), partial(use_content, ruleset)


def _teams(path: Path) -> Any:
    text, _ = cells.sheet_text(path)
    try:
        return importing.read_teams(text, Event("Fuzz", 1)).teams
    except ValueError as fault:  # Pasted text has no file to name.
        raise BadFile(path, str(fault)) from None


def _settings(path: Path) -> Any:
    file = SettingsFile()
    trouble, settings = file.load(), file.settings
    file.change(volume=0.1)
    file.save()
    if trouble:
        raise BadFile(path, trouble)
    return settings


def _progress(path: Path) -> Any:
    file = ProgressFile()
    trouble, standing = file.load(), file.drill("a")
    file.record_drill(file.next_drill(["a", "b"], 10) or "a", 10, solved=True)
    if trouble:
        raise BadFile(path, trouble)
    return standing


def _use_position(position: positions.Position, path: Path, rng: Random) -> None:
    positions.position_text(position)
    play(position.begin(1), rng)


def _use_game(game: wartable.Game, path: Path, rng: Random) -> None:
    play(game, rng)
    with suppress(OSError):
        wartable.save(game, path)

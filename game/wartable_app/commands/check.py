"""`wartable check`: says of each file what it holds, or what is wrong with it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from wartable import registry
from wartable.errors import BadFile
from wartable.storage import folders, positions, saves
from wartable.storage.campaign.layout import is_campaign
from wartable.storage.decks.recognising import is_deck_file
from wartable.storage.event.shelf import EVENTS
from wartable.storage.files import misnamed, suffix_of
from wartable.storage.glimpse import glimpse
from wartable.storage.save_reader import SUFFIX, is_save
from wartable_app.commands import terminal

_CONTENT_SUFFIXES = (".toml", ".tmx")
_LIST_SUFFIXES = (".txt", ".csv", ".md")
_ARMY_SUFFIXES = (".txt", ".md", ".json", ".ros", ".rosz")
_TILED_PARTS = {".tsx": "tileset", ".tx": "template"}


@glimpse()
def run(paths: Sequence[Path]) -> int:
    code = terminal.OK
    for path in paths:
        try:
            print(terminal.one_line(f"{path}: OK, {described(path)}"), flush=True)
        except BadFile as error:
            # The fault may lie in a file that this one needs, such as a map's tileset.
            elsewhere = not Path(os.path.realpath(error.path)).is_relative_to(
                os.path.realpath(path)
            )
            print(terminal.one_line(f"{path}: {error}" if elsewhere else error), file=sys.stderr)
            code = terminal.FAILED
    return code


def described(path: Path) -> str:
    """Raises BadFile."""
    suffix = suffix_of(path)
    if not is_save(path):
        if is_campaign(path):
            return _campaign(path)
        if EVENTS.recognises(path):
            return _event(path)
        if is_deck_file(path):
            return _deck(path)
        if positions.is_position(path):
            return _position(path)
        if suffix in _CONTENT_SUFFIXES:
            return _content(path)
        if suffix != SUFFIX and os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
            return _list(path, suffix)
    game = saves.load(path)
    stage = game.ruleset.stage(game.state)
    if game.diverged:
        cause = (
            "today's rules play the last phase of this save differently; "
            f"it opens at the last point where they agree ({stage})"
        )
        raise BadFile(path, cause)
    sides = ", ".join(f"{side.name} {side.score}" for side in game.sides)
    return f"a saved game of {game.ruleset.title} ({stage}; {sides})"


def _list(path: Path, suffix: str) -> str:
    """A deck or an army as other programs export them, or else why the file is neither."""
    if advice := misnamed(path):
        raise BadFile(path, advice)
    if suffix in _TILED_PARTS:
        raise BadFile(path, f"this is a Tiled {_TILED_PARTS[suffix]}; check a map that uses it")
    if suffix in _LIST_SUFFIXES and _holds_cards(path):
        return _deck(path)
    if suffix in _ARMY_SUFFIXES and (army := _army(path, sure=suffix.startswith(".ros"))):
        return army
    cause = "this is not a Wartable save, a content file (.toml), a map (.tmx), a deck or an army"
    raise BadFile(path, cause)


def _army(path: Path, sure: bool) -> str:
    """Nothing, for a file that does not read as a list and is not `sure` to be meant as one."""
    from wartable.storage.doubles.content import check_roster
    from wartable.storage.doubles.pasting import import_file

    try:
        roster = import_file(path).roster
    except BadFile:
        if sure:
            raise
        return ""
    return check_roster(roster, path) if roster.entries or sure else ""


def _campaign(path: Path) -> str:
    from wartable.storage.campaign.checking import check_campaign

    return check_campaign(path)


def _event(path: Path) -> str:
    from wartable.storage.event.checking import check_event

    return check_event(path)


def _holds_cards(path: Path) -> bool:
    from wartable.storage.decks.deck_file import holds_cards

    return holds_cards(path)


def _deck(path: Path) -> str:
    from wartable.storage.decks.deck_file import read_deck
    from wartable.storage.decks.terms import terms_for

    deck = read_deck(path)
    terms = terms_for(deck.ruleset)
    if problems := terms.problems(deck):
        raise BadFile(path, " ".join(each.reason for each in problems), "cards")
    game, force = registry.ruleset(deck.ruleset).title, terms.forces[deck.force].name
    notes = f" ({' '.join(deck.notes)})" if deck.notes else ""
    return f"a legal {game} deck of {len(deck.cards)} cards for {force}{notes}"


def _position(path: Path) -> str:
    position = positions.read_position(path)
    rules = registry.ruleset(position.ruleset)
    held = []
    if "drill" in position.tables:
        from wartable.practice.drills import check_drill

        held.append(check_drill(position, path))
    if "lesson" in position.tables:
        from wartable.practice.lessons import check_lesson

        held.append(check_lesson(position, path))
    described = f"a position of {rules.title} ({rules.stage(position.state)})"
    return f"{described}, with {' and '.join(held)}" if held else described


def _content(path: Path) -> str:
    """A file is checked by the ruleset that would read it, or else the one it looks meant for."""
    from wartable.storage.campaign import lists

    real = Path(os.path.realpath(path))
    if real.is_relative_to(os.path.realpath(lists.own_folder())) or lists.recognises(path):
        return lists.check_file(path)
    homes = [Path(os.path.realpath(each)) for each in (folders.content(), folders.rosters())]
    parts = {name: registry.part("wartable.storage", name) for name in registry.RULESETS}

    def claim(name: str) -> tuple[bool, int, bool]:
        at_home = any(real.is_relative_to(home / name) for home in homes)
        return at_home, parts[name].recognises(path), name in real.parts

    claims = {name: claim(name) for name in parts}
    best, faults = max(claims.values()), []
    # A correction to a weapon, say, looks the same in two rulesets.
    for name in (name for name in parts if claims[name] == best):
        try:
            return str(parts[name].check_file(path))
        except BadFile as fault:
            faults.append(fault)
    raise faults[0]

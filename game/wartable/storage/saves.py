"""Saves a game to a file, and makes a game of a file again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wartable import registry
from wartable.engine.events import Event, frozen
from wartable.engine.game import Game
from wartable.engine.record import CHANCES, INTERJECTIONS, Chapter, Entry, How
from wartable.engine.ruleset import Ruleset
from wartable.errors import BadFile
from wartable.storage import migrations, save_writer
from wartable.storage.collecting import uncollected
from wartable.storage.files import FilePath, write_atomically
from wartable.storage.save_names import path_for
from wartable.storage.save_reader import SaveFile
from wartable.storage.validation import validate

__all__ = ["blaming", "load", "path_for", "save"]

_ANSWER_SHAPES: dict[How, type] = {
    How.CHOSEN: dict,
    How.DECLINED: dict,
    How.FORCED: dict,
    How.CHANCE: tuple,
    How.PICKED: tuple,
    How.LEFT_TO_CHANCE: tuple,
    How.REDEAL: int,
    How.REMARK: str,
    How.CONCEDE: type(None),
}


def save(game: Game, path: FilePath, name: str = "") -> None:
    """Write the whole game, or raise OSError and leave any older file as it was.

    `name` is what was given to `path_for`, which lets the shelf show even a very long one in full.
    """
    text, written = save_writer.whole(game, autosave=False, name=name)
    save_writer.require_room(len(text), written)
    write_atomically(path, text)


@uncollected()
def load(path: FilePath) -> Game:
    """Open a named save or an autosave, or raise BadFile. The file is only read."""
    file = SaveFile(path)
    stored = file.document()
    with blaming(path, "", f"it cannot be brought up from format {file.header.version}"):
        stored = migrations.upgraded(stored, file.header.version)
    ruleset = registry.ruleset(stored["ruleset"])
    place = f"{file.place(1)}, content"
    with blaming(path, place, "its content makes no sense"):
        content = validate(ruleset.content_type, stored["content"], path, place)
    chapters = []
    for each in stored["chapters"]:
        first, last = each["lines"]
        place = f"line {first}" if first == last else f"lines {first} to {last}"
        with blaming(path, place, "the rules cannot play from it"):
            chapters.append(_chapter(each, ruleset, content, path, place))
    with blaming(path, place, "the rules cannot play from it"):
        terms = stored["seed"], stored["bluff_safe"], stored["picks_dice"]
        game = Game.resume(ruleset, content, chapters, *terms)
    if len(game.sides) != len(file.summary.sides):
        cause = "the save is damaged: its summary has the wrong number of seats"
        raise BadFile(path, cause, file.place(-1))
    game.tags = stored["tags"]
    return game


@contextmanager
def blaming(path: FilePath, place: str, trouble: str, noun: str = "save") -> Iterator[None]:
    """Rules trust their state, so one from a file can make them raise anything at all."""
    try:
        yield
    except BadFile as error:
        raise BadFile(path, f"the {noun} is damaged: {error.cause}", error.place) from None
    except Exception as error:
        detail = str(error)[:200]
        if type(error) is not ValueError:
            detail = f"{trouble} ({type(error).__name__}: {detail})"
        raise BadFile(path, f"the {noun} is damaged: {detail}", place) from error


def _chapter(
    stored: dict[str, Any],
    ruleset: Ruleset[Any, Any, Any],
    content: Any,
    path: FilePath,
    place: str,
) -> Chapter:
    state = validate(ruleset.state_type, stored["state"], path, f"{place}, state")
    ruleset.check(state, content)
    seats = range(len(ruleset.sides(state, content)))
    if stored["chances"] < 0:
        raise ValueError('"chances" is negative')
    events = tuple(
        _checked_event(validate(Event, each, path, f"{place}, event {number}"), seats)
        for number, each in enumerate(stored["events"], 1)
    )
    tail = tuple(
        _checked_entry(validate(Entry, each, path, f"{place}, entry {number}"), seats)
        for number, each in enumerate(stored["entries"], 1)
    )
    counts = [0, *(entry.events for entry in tail), len(events)]
    if counts != sorted(counts):
        raise ValueError("its entries and events are out of step")
    return Chapter(state, stored["chances"], tail, events)


def _checked_event(event: Event, seats: range) -> Event:
    named = [event.seat or 0]
    event.data = frozen(event.data)
    if secret := event.secret:
        secret.data = frozen(secret.data)
        named += secret.seats
    if not all(seat in seats for seat in named):
        raise ValueError("an event names a seat that does not exist")
    if event.dice and len(event.dice.successes) not in (0, len(event.dice.faces)):
        raise ValueError("a roll's faces and successes do not match")
    return event


def _checked_entry(entry: Entry, seats: range) -> Entry:
    if isinstance(entry.answer, list):
        entry = entry._replace(answer=frozen(entry.answer))
    if entry.seat not in seats and (entry.seat or entry.how not in (*CHANCES, How.REMARK)):
        raise ValueError("an entry names a seat that does not exist")
    answers = entry.how not in INTERJECTIONS
    if type(entry.answer) is not _ANSWER_SHAPES[entry.how] or answers != bool(entry.kind):
        raise ValueError(f'a "{entry.how}" entry has the wrong form')
    return entry

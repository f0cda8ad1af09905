"""An event's main file, and the list of the player's events. See docs/events.md."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from wartable.errors import BadFile
from wartable.storage import folders, locks
from wartable.storage.dossiers import Dossiers, lock_path
from wartable.storage.files import FilePath, read_text
from wartable.storage.parsing import parse_json
from wartable.storage.validation import validate

if TYPE_CHECKING:
    from wartable.event.record import Event

EVENTS = Dossiers("event", "event.json", "wartable-event", folders.events)
VERSION = 1
MAX_BYTES = 5_000_000
GAMES, ARMIES = "games", "armies"
"""The folders beside the main file."""

_LONGEST_SHOWN = 80


@dataclass(frozen=True, slots=True)
class EventInfo:
    path: Path
    name: str
    modified: datetime
    """When it, or one of its games, was last written."""
    in_use: bool
    summary: str = ""
    problem: str = ""
    """Why it cannot be opened. Some damage shows only on opening."""


def event_text(event: "Event") -> str:
    """A line for each team and each round. The summary spares a listing from reading them."""
    from wartable.engine.words import counted
    from wartable.event import schedule

    summary = f"{counted(len(event.teams), 'team')}. {schedule.stage(event)}"
    stored = {"format": EVENTS.format, "version": VERSION, "summary": summary, **asdict(event)}

    def written(value: object) -> str:
        if isinstance(value, tuple) and value:
            return "[\n" + ",\n".join(f"    {written(each)}" for each in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f'  "{key}": {written(e)}' for key, e in stored.items()) + "\n}\n"


def read_event(path: FilePath) -> "Event":
    """From its file or its folder. Raises BadFile."""
    from wartable.event import record, soundness
    from wartable.storage.doubles.cards import load_deck

    path = EVENTS.main_path(path)
    stored = {k: v for k, v in _stored(path).items() if k not in ("format", "version", "summary")}
    event = validate(record.Event, stored, path)
    for place, cause in soundness.faults(event, load_deck().dispositions):
        raise BadFile(path, _showable(cause, 200), place)
    return soundness.tidied(event)


def list_events() -> list[EventInfo]:
    """Newest first."""
    infos = EVENTS.listed(_described)
    return sorted(infos, key=lambda info: (info.modified, info.path), reverse=True)


def _stored(path: Path) -> dict[str, Any]:
    stored = parse_json(read_text(path, MAX_BYTES), path)
    if not isinstance(stored, dict) or stored.get("format") != EVENTS.format:
        raise BadFile(path, "this is not a Wartable event")
    version = stored.get("version")
    if type(version) is not int or version < 1:
        raise BadFile(path, "should be a whole number from 1", "version")
    if version > VERSION:
        raise BadFile(path, "it was written by a newer Wartable")
    return stored


def _described(path: Path) -> EventInfo:
    times = [path.stat().st_mtime]
    with suppress(OSError):
        times += [each.stat().st_mtime for each in (path.parent / GAMES).iterdir()]
    modified, in_use = datetime.fromtimestamp(max(times)), locks.is_taken(lock_path(path.parent))
    name = _showable(unquote(path.parent.name))
    try:
        stored = _stored(path)
    except BadFile as error:
        return EventInfo(path, name, modified, in_use, problem=error.cause)
    name = _showable(stored.get("name")) or name
    return EventInfo(path, name, modified, in_use, _showable(stored.get("summary")))


def _showable(words: object, longest: int = _LONGEST_SHOWN) -> str:
    kept = words[:longest] if isinstance(words, str) else ""
    return "".join(each if each.isprintable() else " " for each in kept).strip()

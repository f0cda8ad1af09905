"""Turns a game, or what has changed in it, into the lines of a save. See docs/saves.md."""

from __future__ import annotations

import errno
import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.record import Chapter, Entry
from wartable.storage import migrations
from wartable.storage.collecting import uncollected
from wartable.storage.differences import difference
from wartable.storage.save_reader import FORMAT, MAX_BYTES, MAX_CHAPTERS
from wartable.storage.version import release

if TYPE_CHECKING:
    from pydantic import TypeAdapter

# ASCII alone, so that a line torn at any byte is still text.
encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Written(NamedTuple):
    """What a file holds so far."""

    chapters: tuple[Chapter, ...]
    summary: str = ""
    state: Any = None
    """The last chapter's checkpoint as JSON, if it is to hand."""


@uncollected()
def whole(game: Game, *, autosave: bool, name: str = "") -> tuple[str, Written]:
    """A complete file."""
    header = {
        "format": FORMAT,
        "version": migrations.current_version(),
        "app": release(),
        "ruleset": game.ruleset.name,
        "seed": int(game.seed),
        "autosave": autosave,
        "name": name,
    }
    lines: list[Any] = [header, {"content": plain(game.ruleset.content_type, game.content)}]
    chapters, state = game.chapters, None
    for count, chapter in enumerate(chapters):
        stored, state = _chapter(game, chapter, state)
        lines.append({"keep": _all_of(chapters, count), "chapters": [stored]})
    summary = _summary(game)
    lines.append({"keep": _all_of(chapters, len(chapters)), "summary": summary})
    text = "".join(f"{encode(line)}\n" for line in lines)
    return text, Written(chapters, encode(summary), state)


def addition(game: Game, written: Written) -> tuple[str, Written]:
    """The one line that brings a file up to date, or "" if it is already."""
    old, new = written.chapters, game.chapters
    kept = 0
    for before, after in zip(old, new, strict=False):
        if before.checkpoint is not after.checkpoint:
            break
        kept += 1
        if before is not after and (before.tail, before.events) != (after.tail, after.events):
            break
    line: dict[str, Any] = {"keep": [0, 0, 0]}
    if kept:
        before, after = old[kept - 1], new[kept - 1]
        entries, events = (
            in_common(before.tail, after.tail),
            in_common(before.events, after.events),
        )
        line["keep"] = [kept, entries, events]
        line |= _happenings(after.tail[entries:], after.events[events:])
    state = written.state if kept == len(old) else None
    for chapter in new[kept:]:
        stored, state = _chapter(game, chapter, state)
        line.setdefault("chapters", []).append(stored)
    unchanged = line == {"keep": _all_of(old, len(old))}
    line["summary"] = _summary(game)
    now = Written(new, encode(line["summary"]), state)
    return "" if unchanged and now.summary == written.summary else f"{encode(line)}\n", now


def require_room(size: int, written: Written) -> None:
    """Raise OSError rather than write a file that could not be opened again."""
    if size > MAX_BYTES or len(written.chapters) > MAX_CHAPTERS:
        raise OSError(errno.EFBIG, "The game is too long for a save")


def stored_entries(entries: Sequence[Entry]) -> list[Any]:
    return [
        [how.value, seat, kind, _answer(answer), events]
        for how, seat, kind, answer, events in entries
    ]


def _answer(answer: Any) -> Any:
    if isinstance(answer, Option):
        return answer.to_json()
    return list(answer) if isinstance(answer, tuple) else answer


def _all_of(chapters: Sequence[Chapter], count: int) -> list[int]:
    """The value of "keep" for the whole of the first `count` chapters."""
    if not count:
        return [0, 0, 0]
    return [count, len(chapters[count - 1].tail), len(chapters[count - 1].events)]


def in_common(old: Sequence[object], new: Sequence[object]) -> int:
    for count, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after and before != after:
            return count
    return min(len(old), len(new))


def _chapter(game: Game, chapter: Chapter, previous: Any) -> tuple[dict[str, Any], Any]:
    state = plain(game.ruleset.state_type, chapter.checkpoint)
    start = {"state": state} if previous is None else {"changes": difference(previous, state)}
    return {"chances": chapter.chances, **start, **_happenings(chapter.tail, chapter.events)}, state


def _happenings(entries: Sequence[Entry], events: Sequence[Event]) -> dict[str, Any]:
    both = {"entries": stored_entries(entries), "events": list(map(_event, events))}
    return {key: items for key, items in both.items() if items}


def _event(event: Event) -> dict[str, Any]:
    dice, secret = event.dice, event.secret
    always = {"kind": event.kind, "rule": event.rule, "seat": event.seat, "title": event.title}
    if_any = {
        "note": event.note,
        "data": event.data,
        "dice": dice and {"die": dice.die, "faces": dice.faces, "successes": dice.successes},
        "secret": secret and {"seats": secret.seats, "note": secret.note, "data": secret.data},
        "reveals": event.reveals,
    }
    return always | {key: value for key, value in if_any.items() if value}


def _summary(game: Game) -> dict[str, Any]:
    return {
        "stage": game.ruleset.stage(game.state),
        "sides": [side._asdict() for side in game.sides],
        "to_move": game.decision.seat if game.decision else None,
        "bluff_safe": sorted(game.bluff_safe),
        **({"picks_dice": True} if game.picks_dice else {}),
        "tags": game.tags,
    }


def plain(type_: Any, value: object) -> Any:
    """Every field is written, so that a later change of a default changes no saved game."""
    return _adapter(type_).dump_python(value, mode="json")


@cache
def _adapter(type_: Any) -> TypeAdapter[Any]:
    from pydantic import TypeAdapter

    return TypeAdapter(type_)

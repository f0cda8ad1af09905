"""Reads the lines of a save as plain JSON, without loading any rules. See docs/saves.md."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wartable import registry
from wartable.engine.ruleset import Side
from wartable.errors import BadFile
from wartable.storage import migrations
from wartable.storage.differences import patched
from wartable.storage.files import FilePath, read_bytes, read_text
from wartable.storage.parsing import parse_json

T = TypeVar("T")

FORMAT = "wartable-save"
SUFFIX = ".wartable"
MAX_BYTES = 50_000_000
MAX_CHAPTERS = 20_000
MAX_UNPACKED = 200_000_000
"""The most that the checkpoints may come to, in characters of JSON, when written out in full."""

_OPENING = f'{{"format":"{FORMAT}"'.encode()
_SNIFFED_BYTES = 4096
_END_BYTES = 32_000
_CUT_SHORT = "the save is cut short: its end is missing"
_SHAPES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Header(NamedTuple):
    version: int
    ruleset: str
    seed: int
    autosave: bool
    name: str


class Summary(NamedTuple):
    """How the game stood when a line was written."""

    stage: str
    sides: tuple[Side, ...]
    to_move: int | None
    bluff_safe: list[int]
    tags: dict[str, Any]
    picks_dice: bool


@dataclass(frozen=True, slots=True)
class Part:
    """A JSON object from the file, and where it was."""

    data: Any
    path: FilePath
    line: int
    noun: str = "save"

    def fault(self, cause: str) -> BadFile:
        return BadFile(self.path, f"the {self.noun} is damaged: {cause}", f"line {self.line}")

    def get(self, key: str, shape: type[T], default: T | None = None) -> T:
        if not isinstance(self.data, dict):
            raise self.fault(f'expected a table with "{key}"')
        if default is None and key not in self.data:
            raise self.fault(f'"{key}" is missing')
        value = self.data.get(key, default)
        if type(value) is not shape:
            raise self.fault(f'"{key}" must be {_SHAPES[shape]}')
        return value

    def inner(self, data: Any) -> "Part":
        return Part(data, self.path, self.line, self.noun)


def is_save(path: FilePath) -> bool:
    """Whether a file begins as a save does, whatever its name and whatever follows."""
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as stream:
            start = stream.read(_SNIFFED_BYTES).replace(b"\0", b"")  # UTF-16 has these between.
    except (OSError, ValueError):
        return False
    if start and _OPENING.startswith(start):
        return True
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{" and FORMAT.encode() in start


class SaveFile:
    """A save's header and summary, which are quick to get, and the rest on demand."""

    def __init__(self, path: FilePath, ends: str = "") -> None:
        """Raises BadFile. `ends` is for `glance`."""
        self.path = path
        if not (ends or is_save(path)):
            empty = not read_bytes(path, MAX_BYTES).strip()
            raise BadFile(path, "the file is empty" if empty else "this is not a Wartable save")
        lines = (ends or read_text(path, MAX_BYTES)).split("\n")
        self._lines = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        self.torn = bool(lines[-1].strip()) and not is_whole(lines[-1])
        if self.torn:
            self._lines.pop()
        if not self._lines:
            raise BadFile(path, _CUT_SHORT, f"line {len(lines)}")
        self.header = _header(self._part(0))
        last = self._part(-1)
        if (self.torn and not self.header.autosave) or not last.get("summary", dict, {}):
            raise BadFile(path, _CUT_SHORT, f"line {last.line + self.torn}")
        self.summary = _summary(last.inner(last.data["summary"]))

    def place(self, index: int) -> str:
        """Where a line is, by its index among those that count."""
        return f"line {self._lines[index][0]}"

    def document(self) -> migrations.Document:
        """The game that the lines add up to, in the file's own format. Raises BadFile."""
        content = self._part(min(1, len(self._lines) - 1)).get("content", dict)
        record = _Record()
        for index in range(2, len(self._lines)):
            record.add(self._part(index))
        if not record.chapters:
            raise self._part(-1).fault("it holds no game")
        return {
            "ruleset": self.header.ruleset,
            "seed": self.header.seed,
            "bluff_safe": self.summary.bluff_safe,
            "picks_dice": self.summary.picks_dice,
            "tags": self.summary.tags,
            "content": content,
            "chapters": record.chapters,
        }

    def _part(self, index: int) -> Part:
        number, line = self._lines[index]
        try:
            return Part(parse_json(line, self.path, f"line {number}"), self.path, number)
        except BadFile as error:
            raise BadFile(self.path, f"the save is damaged: {error.cause}", error.place) from None


def glance(path: Path) -> tuple[Header, Summary]:
    """From the two ends of the file alone, if they are as they were written. Raises BadFile."""
    with suppress(OSError, UnicodeError, BadFile), path.open("rb") as stream:
        first, size = stream.readline(_SNIFFED_BYTES), stream.seek(0, os.SEEK_END)
        if first.startswith(_OPENING) and 2 * _END_BYTES < size <= MAX_BYTES:
            stream.seek(size - _END_BYTES)
            file = SaveFile(path, (first + stream.read().partition(b"\n")[2]).decode("ascii"))
            return file.header, file.summary
    file = SaveFile(path)
    return file.header, file.summary


def is_whole(line: str) -> bool:
    try:
        json.loads(line)
    except json.JSONDecodeError:
        return False
    except (RecursionError, ValueError):
        pass  # Past a limit, which parsing it in earnest will name.
    return True


def _header(line: Part) -> Header:
    if not isinstance(line.data, dict) or line.data.get("format") != FORMAT:
        raise BadFile(line.path, "this is not a Wartable save")
    version, known = line.get("version", int), migrations.current_version()
    place = f"line {line.line}"
    if version > known:
        cause = (
            f"a newer Wartable made this save (it is in format {version}, and this one reads up "
            f"to {known}); update Wartable to open it"
        )
        raise BadFile(line.path, cause, place)
    if version < 1:
        raise line.fault(f"there is no format {version}")
    ruleset = line.get("ruleset", str).strip().casefold()
    if ruleset not in registry.RULESETS:
        cause = f"this Wartable has no ruleset {json.dumps(ruleset[:60])}; a newer one may have it"
        raise BadFile(line.path, cause, place)
    seed, autosave = line.get("seed", int), line.get("autosave", bool)
    return Header(version, ruleset, seed, autosave, line.get("name", str, ""))


def _summary(part: Part) -> Summary:
    sides = tuple(
        Side(side.get("name", str), side.get("team", int), side.get("score", int))
        for side in map(part.inner, part.get("sides", list))
    )
    to_move, bluff_safe = part.data.get("to_move"), part.get("bluff_safe", list)
    seats = bluff_safe if to_move is None else [to_move, *bluff_safe]
    if not sides or not all(type(seat) is int and 0 <= seat < len(sides) for seat in seats):
        raise part.fault("its summary names a seat that does not exist")
    tags, picks_dice = part.get("tags", dict), part.get("picks_dice", bool, False)
    return Summary(part.get("stage", str), sides, to_move, bluff_safe, tags, picks_dice)


class _Record:
    """The chapters so far. Each line keeps a stated part of them, and adds to that."""

    def __init__(self) -> None:
        self.chapters: list[dict[str, Any]] = []
        self._unpacked = 0

    def add(self, line: Part) -> None:
        self._cut(line)
        entries, events = line.get("entries", list, []), line.get("events", list, [])
        if entries or events:
            if not self.chapters:
                raise line.fault("it adds to a chapter that has not begun")
            self.chapters[-1]["entries"] += entries
            self.chapters[-1]["events"] += events
            self.chapters[-1]["lines"][1] = line.line
        for chapter in line.get("chapters", list, []):
            self._begin(line.inner(chapter))

    def _cut(self, line: Part) -> None:
        keep = line.get("keep", list)
        if len(keep) != 3 or not all(type(count) is int and count >= 0 for count in keep):
            raise line.fault('"keep" must be three counts')
        chapters, entries, events = keep
        del self.chapters[chapters:]
        last = self.chapters[-1] if self.chapters else {"entries": [], "events": []}
        del last["entries"][entries:], last["events"][events:]
        if keep != [len(self.chapters), len(last["entries"]), len(last["events"])]:
            raise line.fault("something is missing before this line")

    def _begin(self, chapter: Part) -> None:
        chances = chapter.get("chances", int)
        if "state" in chapter.data or not self.chapters:
            state = chapter.get("state", dict)
        else:
            changes = chapter.get("changes", list)
            try:
                state = patched(self.chapters[-1]["state"], changes)
                self._unpacked += len(json.dumps(state))
            except ValueError as error:
                raise chapter.fault(str(error)) from None
            except RecursionError:
                raise chapter.fault("its changes nest too deeply") from None
        if len(self.chapters) == MAX_CHAPTERS:
            raise chapter.fault(f"it has more than {MAX_CHAPTERS:,} chapters")
        if self._unpacked > MAX_UNPACKED:
            raise chapter.fault(f"its checkpoints come to more than {MAX_UNPACKED:,} characters")
        self.chapters.append(
            {
                "state": state,
                "chances": chances,
                "entries": chapter.get("entries", list, []),
                "events": chapter.get("events", list, []),
                "lines": [chapter.line, chapter.line],
            }
        )

"""Reads the lines of a campaign's file as plain JSON, without loading any rules."""

import codecs
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from wartable.errors import BadFile
from wartable.storage.campaign import migrations
from wartable.storage.campaign.layout import FORMAT, MAX_BYTES, MAX_ENTRIES
from wartable.storage.files import decoded, read_bytes
from wartable.storage.parsing import parse_json
from wartable.storage.save_reader import Part, is_whole

_GLANCE_BYTES = 65_536
_CUT_SHORT = "the campaign is cut short: its end is missing"
_NOT_ONE = "this is not a Wartable campaign"


class Header(NamedTuple):
    version: int
    seed: int


class Summary(NamedTuple):
    """How the campaign stood when a line was written."""

    name: str
    stage: str
    gangs: tuple[str, ...]
    battles: int
    picks_dice: bool


def damaged(path: Path, cause: str, place: str) -> BadFile:
    return BadFile(path, f"the campaign is damaged: {cause}", place)


class Lines:
    """A whole file, but for a torn last line."""

    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self.path = path
        raw = read_bytes(path, MAX_BYTES)
        text = decoded(raw, path).split("\n")
        self._lines = [(number, line) for number, line in enumerate(text, 1) if line.strip()]
        if not self._lines:
            raise BadFile(path, "the file is empty")
        if FORMAT not in self._lines[0][1]:
            raise BadFile(path, _NOT_ONE)
        torn = bool(text[-1].strip()) and not is_whole(text[-1])
        if torn:
            self._lines.pop()
        if not self._lines:
            raise BadFile(path, _CUT_SHORT, f"line {len(text)}")
        self.header = _header(self._part(0))
        last = self._part(-1)
        if not last.get("summary", dict, {}):
            raise BadFile(path, _CUT_SHORT, f"line {last.line + torn}")
        self.summary = _summary(last)
        size = raw.rfind(b"\n") + 1
        plain = not raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        ended = size == len(raw) or (torn and b"\r" not in raw[size:])
        self.size = size if plain and ended else 0
        """Where a line can be added, or 0 if an editor has left the file unfit for that."""
        self.entry_lines: list[int] = []
        """For each entry of `document`, the line that holds it."""

    def place(self, index: int) -> str:
        """Where a line is, by its index among those that count."""
        return f"line {self._lines[index][0]}"

    def document(self) -> migrations.Document:
        """The campaign that the lines add up to, in the file's own format. Raises BadFile."""
        lists = self._part(min(1, len(self._lines) - 1)).get("lists", dict)
        ledger: list[Any] = []
        replies: list[Any] = []
        self.entry_lines = []
        for index in range(2, len(self._lines)):
            line = self._part(index, shallow=True)
            entries, answered = _counts(line, "keep")
            if entries > len(ledger) or answered > len(replies):
                raise line.fault("something is missing before this line")
            ledger[entries:] = added = line.get("entries", list, [])
            replies[answered:] = line.get("replies", list, [])
            self.entry_lines[entries:] = [line.line] * len(added)
            if len(ledger) > MAX_ENTRIES:
                raise line.fault(f"it has more than {MAX_ENTRIES:,} entries")
        last = self._part(-1)
        if not ledger:
            raise last.fault("its ledger is empty")
        return {
            "seed": self.header.seed,
            "picks_dice": self.summary.picks_dice,
            "lists": lists,
            "ledger": ledger,
            "mark": _counts(last, "mark"),
            "replies": replies,
        }

    def _part(self, index: int, *, shallow: bool = False) -> Part:
        """A `shallow` line is spared the test of its depth, since its every value gets a type."""
        number, line = self._lines[index]
        if shallow:
            try:
                return Part(json.loads(line), self.path, number, "campaign")
            except (ValueError, RecursionError):
                pass
        return _parsed(line, self.path, number)


def glance(path: Path) -> Summary:
    """From the first and last lines alone, if they are as Wartable wrote them. Raises BadFile."""
    try:
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as stream:
                first = stream.readline(_GLANCE_BYTES)
                stream.seek(max(0, stream.seek(0, os.SEEK_END) - _GLANCE_BYTES))
                *_, last, _ = stream.read().split(b"\n")
            _header(_parsed(first.decode(), path, 1))
            return _summary(_parsed(last.decode(), path, 0))
    except (OSError, ValueError):
        pass  # Reading it all will cope, or say what is wrong.
    return Lines(path).summary


def _parsed(line: str, path: Path, number: int) -> Part:
    try:
        return Part(parse_json(line, path, f"line {number}"), path, number, "campaign")
    except BadFile as error:
        raise damaged(path, error.cause, error.place) from None


def _counts(line: Part, key: str) -> list[int]:
    counts = line.get(key, list)
    if len(counts) != 2 or not type(counts[0]) is type(counts[1]) is int or min(counts) < 0:
        raise line.fault(f'"{key}" must be two counts')
    return counts


def _header(line: Part) -> Header:
    if not isinstance(line.data, dict) or line.data.get("format") != FORMAT:
        raise BadFile(line.path, _NOT_ONE)
    version, known = line.get("version", int), migrations.current_version()
    if version > known:
        cause = (
            f"a newer Wartable made this campaign (it is in format {version}, and this one reads "
            f"up to {known}); update Wartable to open it"
        )
        raise BadFile(line.path, cause, f"line {line.line}")
    if version < 1:
        raise line.fault(f"there is no format {version}")
    return Header(version, line.get("seed", int))


def _summary(line: Part) -> Summary:
    part = line.inner(line.get("summary", dict))
    gangs = part.get("gangs", list)
    if not all(type(each) is str for each in gangs):
        raise part.fault('"gangs" must be a list of names')
    name, stage = showable(part.get("name", str)), showable(part.get("stage", str))
    battles, picks_dice = part.get("battles", int), part.get("picks_dice", bool, False)
    return Summary(name, stage, tuple(map(showable, gangs)), battles, picks_dice)


def showable(text: str) -> str:
    """JSON can hold characters that nothing can draw or print."""
    if text.isprintable():
        return text
    return text.encode(errors="replace").decode().replace("\0", "?")

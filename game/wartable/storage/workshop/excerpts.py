"""Finds the lines of a file that a fault is about, from the words of its place and cause."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wartable.errors import BadFile
from wartable.storage.entries import LARGEST_FILE
from wartable.storage.files import read_bytes, read_list

_AROUND = 2
_WIDEST = 160
_ENTRY = re.compile(r"\s*\[\[\s*[\w-]+\s*\]\]")
_QUOTED = re.compile(r'"([^"]+)"')
_CELL = re.compile(r"column \d+, row (\d+)")


class Excerpt(NamedTuple):
    at: int
    """The number of the line at fault, from 1."""
    lines: tuple[tuple[int, str], ...]
    """That line and its neighbours, with their numbers."""


def excerpt(fault: BadFile) -> Excerpt | None:
    """None if the fault is in no one line."""
    lines = _lines(Path(fault.path))
    at = _line_of(fault, lines) if lines else None
    if at is None:
        return None
    near = range(max(0, at - _AROUND), min(len(lines), at + _AROUND + 1))
    return Excerpt(at + 1, tuple((each + 1, _shown(lines[each])) for each in near))


def _lines(path: Path) -> list[str]:
    try:
        return read_list(path, LARGEST_FILE).rstrip().split("\n")
    except BadFile:
        try:
            return read_bytes(path, LARGEST_FILE).decode(errors="replace").split("\n")
        except BadFile:
            return []


def _shown(line: str) -> str:
    return "".join(each if each.isprintable() else " " for each in line[:_WIDEST].expandtabs(4))


def _line_of(fault: BadFile, lines: Sequence[str]) -> int | None:
    place, whole = fault.place, range(len(lines))
    if found := re.match(r"line (\d+)", place):
        return min(max(1, int(found[1])), len(lines)) - 1
    if place.startswith("end of"):
        return whole[-1]
    if found := _CELL.search(place):
        layers = [at for at in whole if re.search(r"<data\b", lines[at])]
        is_plain = len(layers) == 1 and '"csv"' in lines[layers[0]] and "<chunk" not in str(lines)
        return min(layers[0] + 1 + int(found[1]), whole[-1]) if is_plain else None
    if found := re.search(r"\b(?:object|shape) (?:id )?(\d+)", place):
        return _first(rf'<object\b[^>]*\bid="{found[1]}"', lines, whole)
    span, at = whole, None
    for step in filter(None, place.split(", ")):
        if (inner := _step(step, lines, span)) is not None:
            at = inner
            span = _entry_round(at, lines) if span is whole else range(at, span.stop)
    # The cause quotes what is wrong, where it can.
    named = (re.escape(each) for each in _QUOTED.findall(fault.cause.partition("; ")[0]))
    hits = (_first(rf"(?<![\w-]){each}(?![\w-])", lines, span) for each in named)
    return next((each for each in hits if each is not None), at)


def _step(step: str, lines: Sequence[str], span: range) -> int | None:
    """The line of one part of a place: `card "rockfall"`, `doors[1]`, `attack 2` or `move`."""
    if found := _QUOTED.search(step):
        name = re.escape(found[1])
        by_id = _first(rf"""\bid\s*=\s*["']\s*{name}\s*["']""", lines, span)
        return by_id if by_id is not None else _first(rf"""["'.]{name}["'.]""", lines, span)
    found = re.fullmatch(r"([\w-]+)(?:\[(\d+)\]| (\d+))?.*", step)
    if found is None:
        return None
    key, index = re.escape(found[1]), int(found[2]) if found[2] else int(found[3] or 1) - 1
    items = [at for at in span if re.match(rf"\s*\[\[[\w.]*\b{key}s?\]\]", lines[at], re.I)]
    start = _first(rf"(?<![\w-]){key}s?\s*[=.\]]", lines, span)
    if (
        not items
        and start is not None
        and lines[start].rstrip().endswith("[")
        and found.lastindex != 1
    ):
        items = [at for at in range(start + 1, span.stop) if re.match(r"""\s*[{"']""", lines[at])]
    return items[index] if 0 <= index < len(items) else start


def _entry_round(at: int, lines: Sequence[str]) -> range:
    starts = [each for each, line in enumerate(lines) if _ENTRY.match(line)]
    first = max((each for each in starts if each <= at), default=at)
    return range(first, min((each for each in starts if each > at), default=len(lines)))


def _first(pattern: str, lines: Sequence[str], span: range) -> int | None:
    search = re.compile(pattern, re.IGNORECASE).search
    hits = (at for at in span if not lines[at].lstrip().startswith("#") and search(lines[at]))
    return next(hits, None)

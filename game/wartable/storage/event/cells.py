"""The rows and cells of a spreadsheet, as it was saved or copied."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from wartable.errors import BadFile
from wartable.event.entries import tidied
from wartable.storage.files import FilePath, decoded_list, read_bytes

MAX_BYTES = 2_000_000
MOST_ROWS = 5_000
MOST_COLUMNS = 60
DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas"}

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HINT = re.compile(r'"?sep=([\t;,])"?[\t;,]*(?=\n)', re.IGNORECASE)
_GUARD = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@])")
_SAMPLED = 30_000


class Line(NamedTuple):
    number: int
    """As the spreadsheet numbers its rows."""
    cells: list[str]


def sheet_text(path: FilePath) -> tuple[str, str]:
    """What a file says, and the name of its encoding. Raises BadFile."""
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith(_WORKBOOKS):
        raise BadFile(path, "this is a workbook; save it as CSV, or copy its cells and paste them")
    return decoded_list(raw, path)


def split(text: str) -> tuple[str, list[Line]]:
    """The delimiter, and the rows that are not blank. Raises ValueError past the limits."""
    if len(text) > MAX_BYTES:
        raise ValueError(f"it has more than {MAX_BYTES:,} characters")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if hint := _HINT.match(text):
        delimiter, text = hint[1], text[hint.end() + 1 :]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(text[:_SAMPLED], each))
    lines: list[Line] = []
    for number, row in enumerate(_rows(text, delimiter), 1):
        if not "".join(row).strip():
            continue
        if "".join(row[MOST_COLUMNS:]).strip():
            raise ValueError(f"row {number} has more than {MOST_COLUMNS} columns")
        if len(lines) == MOST_ROWS:
            raise ValueError(f"it has more than {MOST_ROWS:,} rows")
        lines.append(Line(number, [_GUARD.sub(r"\1", tidied(e)) for e in row[:MOST_COLUMNS]]))
    return delimiter, lines


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it parts into the same number of cells, and that number."""
    rows = [each for each in _rows(text, delimiter) if each]
    widths = Counter(len(each) for each in rows if len(each) > 1)
    if delimiter == "\t" and 2 * widths.total() > len(rows):  # Commas may be in every row too.
        return len(text), 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _rows(text: str, delimiter: str) -> list[list[str]]:
    """A cell in quotes may hold line breaks, but a stray quote must not swallow rows."""

    def read(source: str, strict: bool) -> list[list[str]]:
        stream = io.StringIO(source)
        return list(csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict))

    def alone(line: str) -> list[str]:
        try:
            return [*read(line, True), []][0]
        except csv.Error:
            if line.count('"') % 2 or delimiter == "\t" or len(line) > _SAMPLED:
                return line.split(delimiter)
            return read(line, False)[0]

    try:
        rows = read(text, True)
        broken = ((cell, row) for row in rows for cell in row if "\n" in cell)
        if all(cell.count(delimiter) < max(1, len(row) - 1) for cell, row in broken):
            return rows
    except csv.Error:
        pass
    return [alone(each) for each in text.split("\n")]

"""Army lists from the official app and New Recruit.

`text` and `trees` read what is written, knowing no datasheet; `matching` makes a Roster of it.
"""

from pathlib import Path

from wartable.errors import BadFile
from wartable.storage.doubles.pasting import text, trees
from wartable.storage.doubles.pasting.matching import Imported, matched
from wartable.storage.files import decoded_list, read_bytes
from wartable.storage.parsing import parse_json

__all__ = ["SUFFIXES", "Imported", "import_file", "import_text"]

SUFFIXES = (".txt", ".md", ".json", ".ros", ".rosz")
MAX_BYTES = 8_000_000
LONGEST_TEXT = 100_000
"""For the text forms, which carry no rules."""

_PASTED = Path("The pasted list")


def import_file(path: Path) -> Imported:
    """Raises BadFile."""
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith(b"PK\x03\x04"):
        raw = trees.unzipped(raw, path, MAX_BYTES)
    return import_text(decoded_list(raw, path)[0], path)


def import_text(written: str, source: Path = _PASTED) -> Imported:
    """Raises BadFile if it is no army list at all."""
    written = written.lstrip("\ufeff").strip()
    tree = written.startswith(("<?xml", "<roster", "<!"))
    tree = tree or "".join(written[:200].split()).startswith(('{"', "{}"))
    if len(written) > (most := MAX_BYTES if tree else LONGEST_TEXT):
        raise BadFile(source, f"it has {len(written):,} characters; the limit is {most:,}")
    try:
        if not tree:
            return matched(text.read(written))
        if written.startswith("<"):
            return matched(trees.read(trees.from_xml(written)))
        return matched(trees.read(parse_json(written, source)))
    except BadFile:
        raise
    except ValueError as fault:
        raise BadFile(source, str(fault)) from None

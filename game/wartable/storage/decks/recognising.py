"""Tells a deck's file from the other TOML files, without loading any rules."""

import os
import re
from pathlib import Path

from wartable import registry
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.entries import LARGEST_FILE, as_key
from wartable.storage.files import FilePath, suffix_of
from wartable.storage.parsing import toml_text

_FIRST_TABLE = re.compile(r"^[ \t]*\[", re.MULTILINE)
_KEY = re.compile(r"""^[ \t]*+["']?([\w-]++)["']?[ \t]*+=""", re.MULTILINE)


def home_of(path: FilePath) -> str:
    """The ruleset among whose saved decks a file lies, or ""."""
    folder = Path(os.path.realpath(Path(path).parent))
    at_home = folder.parent == Path(os.path.realpath(folders.decks()))
    return folder.name if at_home and folder.name in registry.RULESETS else ""


def is_deck_file(path: FilePath) -> bool:
    """Whether a file, sound or not, looks like a deck's, whatever its name."""
    try:
        head = _FIRST_TABLE.split(toml_text(path, LARGEST_FILE), 1)[0]
    except BadFile:
        return False
    keys = set(map(as_key, _KEY.findall(head)))
    looks_it = "cards" in keys or keys >= {"format", "ruleset"}
    filed = suffix_of(path) == ".toml" and bool(home_of(path))
    return "position" not in keys and (looks_it or filed)

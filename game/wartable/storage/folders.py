"""Where the shipped data lies, and where the player's own files go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its data inside the package; a checkout has it beside `game/`.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]

ASSETS = _SHIPPED / "assets"
MAPS = _SHIPPED / "maps"
LICENCES = _SHIPPED / "THIRD-PARTY-LICENCES.txt"
"""Only the standalone build has this, since only it includes others' work."""


def _override() -> Path | None:
    folder = os.environ.get("WARTABLE_HOME", "").strip()
    return Path(folder).expanduser() if folder else None


def home() -> Path:
    """The player's data folder. Like the others here, it may not exist yet."""
    return _override() or platformdirs.user_data_path("Wartable", appauthor=False)


def cache() -> Path:
    """Pictures that can be baked again."""
    folder = _override()
    return folder / "cache" if folder else platformdirs.user_cache_path("Wartable", appauthor=False)


def saves() -> Path:
    return home() / "saves"


def autosaves() -> Path:
    return home() / "autosaves"


def campaigns() -> Path:
    """A folder for each campaign."""
    return home() / "campaigns"


def events() -> Path:
    """A folder for each Doubles event."""
    return home() / "events"


def printouts() -> Path:
    """Pages made for printing, and exported spreadsheets."""
    return home() / "printouts"


def positions() -> Path:
    """The positions saved from the sandbox."""
    return home() / "positions"


def content() -> Path:
    """The player's own content files and maps, in a folder for each ruleset."""
    return home() / "content"


def rosters() -> Path:
    """The forces that the player has built, in a folder for each ruleset."""
    return home() / "rosters"


def decks() -> Path:
    """The decks that the player has built, in a folder for each ruleset."""
    return home() / "decks"


def reports() -> Path:
    return home() / "reports"

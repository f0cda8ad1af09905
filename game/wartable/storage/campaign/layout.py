"""What lies where in a campaign's folder, and how its file is known. See docs/campaign-files.md."""

import re
from pathlib import Path

from wartable.storage.files import FilePath
from wartable.storage.save_reader import SUFFIX

FORMAT = "wartable-campaign"
LEDGER = "campaign.jsonl"
MAX_BYTES = 100_000_000
MAX_ENTRIES = 500_000

_SNIFFED_BYTES = 400
_NAMED = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


def ledger_path(path: FilePath) -> Path:
    """A campaign's file, given that or its folder."""
    try:
        return Path(path, LEDGER) if Path(path).is_dir() else Path(path)
    except OSError:
        return Path(path)


def lock_path(folder: Path) -> Path:
    return folder / ".lock"


def battle_path(folder: Path, meeting: int) -> Path:
    return folder / "battles" / f"{meeting}{SUFFIX}"


def draft_path(folder: Path, meeting: int) -> Path:
    return folder / "drafts" / f"{meeting}.json"


def is_campaign(path: FilePath) -> bool:
    """Whether a file or folder, sound or not, is meant for a campaign."""
    file = ledger_path(path)
    try:
        if not file.is_file():
            return False
        if file.name.casefold() == LEDGER:
            return True
        with file.open("rb") as stream:
            start = stream.read(_SNIFFED_BYTES).replace(b"\0", b"")  # UTF-16 has these between.
    except (OSError, ValueError):
        return False
    return _NAMED.search(start) is not None

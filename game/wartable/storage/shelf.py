"""Lists the player's saves quickly, from the first and last line of each."""

import errno
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from wartable.engine.ruleset import Side
from wartable.errors import BadFile
from wartable.storage import folders, locks
from wartable.storage.save_names import name_of
from wartable.storage.save_reader import SUFFIX, glance, is_save
from wartable.storage.sides import pairing

FINISHED_KEPT = 20
_ABANDONED_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class SaveInfo:
    """With a `problem`, the fields after it keep their defaults."""

    path: Path
    name: str
    """As the player typed it; for an autosave, the names of the sides."""
    autosave: bool
    in_use: bool
    """Whether an open window is writing to it."""
    modified: datetime
    problem: str | None = None
    """Why it cannot be opened. Damage between the first and last lines shows only on loading."""
    ruleset: str = ""
    stage: str = ""
    sides: tuple[Side, ...] = ()
    to_move: int | None = None
    over: bool = False
    tags: dict[str, Any] = field(default_factory=dict)


def list_saves() -> list[SaveInfo]:
    """Named saves and autosaves together, newest first."""
    return _newest_first([*_listed(folders.saves()), *_listed(folders.autosaves())])


def delete(path: Path) -> None:
    """Raises OSError, as it does for an autosave that an open window is writing to."""
    if locks.is_taken(path):
        raise OSError(errno.EBUSY, "The game is open in a window", str(path))
    path.unlink(missing_ok=True)


def clear_out_finished() -> None:
    """Delete the autosaves of all but the newest finished games, and what a kill has left."""
    for path in folders.autosaves().glob(".*.tmp"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
    finished = [info for info in _listed(folders.autosaves()) if info.autosave and info.over]
    for info in _newest_first(finished)[FINISHED_KEPT:]:
        with suppress(OSError):
            delete(info.path)


def _newest_first(infos: list[SaveInfo]) -> list[SaveInfo]:
    return sorted(infos, key=lambda info: (info.modified, info.path), reverse=True)


def _listed(folder: Path) -> list[SaveInfo]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    infos = []
    for path in paths:
        with suppress(OSError):  # Another window may delete it meanwhile.
            if path.is_file() and (path.suffix.lower() == SUFFIX or is_save(path)):
                infos.append(_described(path, in_autosaves=folder == folders.autosaves()))
    return infos


def _described(path: Path, *, in_autosaves: bool) -> SaveInfo:
    modified = datetime.fromtimestamp(path.stat().st_mtime)
    in_use = locks.is_taken(path)
    try:
        header, summary = glance(path)
    except BadFile as error:
        return SaveInfo(path, name_of(path), in_autosaves, in_use, modified, error.cause)
    stage, sides, to_move, _, tags, _ = summary
    autosave = in_autosaves and header.autosave
    name = pairing(sides) if autosave else name_of(path, header.name)
    return SaveInfo(
        path,
        name,
        autosave,
        in_use,
        modified,
        ruleset=header.ruleset,
        stage=stage,
        sides=sides,
        to_move=to_move,
        over=to_move is None,
        tags=tags,
    )

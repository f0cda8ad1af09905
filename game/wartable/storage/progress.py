"""What the player has learnt, kept as versioned JSON in their data folder."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.versioned import NewerFile, read_versioned, rewrite

FORMAT = "wartable-progress"
VERSION = 1
_MAX_BYTES = 5_000_000

_DAY = 24 * 60 * 60
WAITS = (10 * 60, _DAY, 3 * _DAY)
"""Seconds until a missed drill comes back: after the miss, then after each clean solution."""


@dataclass(frozen=True, slots=True)
class Standing:
    """How the player stands with one drill or guided game."""

    tries: int = 0
    solved: int = 0
    streak: int = 0
    """Clean solutions since the last miss."""
    due: int = 0
    """When it comes back, in seconds since the epoch, or 0 if it does not."""

    def is_due(self, now: float) -> bool:
        return 0 < self.due <= now

    def after(self, *, solved: bool, helped: bool, now: float) -> "Standing":
        tried = replace(self, tries=self.tries + 1, solved=self.solved + solved)
        if helped or not solved:
            return replace(tried, streak=0, due=int(now) + WAITS[0])
        if now < self.due:
            return tried  # Solving it again at once does not show that it is remembered.
        streak = self.streak + 1
        returns = self.due and streak < len(WAITS)
        return replace(tried, streak=streak, due=int(now) + WAITS[streak] if returns else 0)


_FIELDS = tuple(asdict(Standing()))
_SECTIONS = ("drills", "guides")
_Change = tuple[str, str, Callable[[Standing], Standing]]


def _standing(stored: dict[str, Any], section: str, name: str) -> Standing:
    entry = stored.get(section, {}).get(name, {})
    return Standing(**{key: entry[key] for key in _FIELDS if key in entry})


def _apply(stored: dict[str, Any], changes: Sequence[_Change]) -> dict[str, Any]:
    for section, name, change in changes:
        standing = change(_standing(stored, section, name))
        stored.setdefault(section, {}).setdefault(name, {}).update(asdict(standing))
    return stored


class ProgressFile:
    """Trouble with the file is never fatal: loading and recording return a message, or "".

    Each result is applied to the file as it then stands, so another window's results stay.
    """

    def __init__(self) -> None:
        self.path = folders.home() / "progress.json"
        self._stored: dict[str, Any] = {}
        self._unsaved: list[_Change] = []

    def load(self) -> str:
        try:
            self._stored = _apply(self._read(), self._unsaved)
        except BadFile as error:
            return f"Your progress could not be read. {error}."
        return ""

    def drill(self, name: str) -> Standing:
        return _standing(self._stored, "drills", name)

    def guide_done(self, name: str) -> bool:
        return _standing(self._stored, "guides", name).solved > 0

    def next_drill(self, names: Sequence[str], now: float) -> str | None:
        """The drill that has been due longest, or else the first that is new."""
        if due := [name for name in names if self.drill(name).is_due(now)]:
            return min(due, key=lambda name: self.drill(name).due)
        return next((name for name in names if not self.drill(name).tries), None)

    def record_drill(self, name: str, now: float, *, solved: bool, helped: bool = False) -> str:
        return self._record(
            ("drills", name, lambda old: old.after(solved=solved, helped=helped, now=now))
        )

    def finish_guide(self, name: str) -> str:
        return self._record(
            ("guides", name, lambda old: replace(old, tries=old.tries + 1, solved=old.solved + 1))
        )

    def _record(self, change: _Change) -> str:
        _apply(self._stored, [change])
        self._unsaved.append(change)
        try:
            stored, note = rewrite(self.path, self._read, lambda old: _apply(old, self._unsaved))
        except NewerFile as error:
            return f"Your progress will last until you quit. {error}, so it is left as it is."
        except OSError as error:
            return f"Your progress could not be saved. {self.path}: {error.strerror}."
        self._stored, self._unsaved = stored, []
        return note

    def _read(self) -> dict[str, Any]:
        stored = read_versioned(self.path, FORMAT, VERSION, _MAX_BYTES)
        for section in _SECTIONS:
            self._check(section, stored.get(section, {}))
        return stored

    def _check(self, section: str, entries: object) -> None:
        if not isinstance(entries, dict):
            raise BadFile(self.path, "should be an object", section)
        for name, entry in entries.items():
            if not isinstance(entry, dict):
                raise BadFile(self.path, "should be an object", f"{section}.{name}")
            for key in _FIELDS:
                value = entry.get(key, 0)
                if type(value) is not int or value < 0:
                    place = f"{section}.{name}.{key}"
                    raise BadFile(self.path, "should be a whole number from 0", place)

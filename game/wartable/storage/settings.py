"""The player's settings, kept as versioned JSON in their data folder."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.versioned import NewerFile, read_versioned, rewrite

FORMAT = "wartable-settings"
VERSION = 1
_MAX_BYTES = 200_000

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "instant": 0.0}
"""For each animation speed, how many times its usual length an animation takes."""
RANGES = {"interface_scale": (0.8, 1.25), "volume": (0.0, 1.0), "thinking_seconds": (0.5, 30.0)}


@dataclass(frozen=True, slots=True)
class Settings:
    interface_scale: float = 1.0
    full_screen: bool = False
    volume: float = 0.7
    animation_speed: str = "normal"
    confirm_before_rolling: bool = False
    react_only_when_able: bool = False
    thinking_seconds: float = 2.0
    reduced_motion: bool = False
    """Animations keep their length, but each step of one is a still picture."""

    @property
    def pace(self) -> float:
        """Multiply an animation's length by this. It is 0 for instant."""
        return PACES[self.animation_speed]


def _checked(key: str, value: object) -> Any:
    """The value as `Settings` holds it, or ValueError saying what it should be."""
    if key in RANGES:
        low, high = RANGES[key]
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not low <= value <= high
        ):
            raise ValueError(f"should be a number from {low:g} to {high:g}")
        return float(value)
    if key == "animation_speed":
        if not isinstance(value, str) or value.strip().lower() not in PACES:
            raise ValueError(f"should be one of {', '.join(PACES)}")
        return value.strip().lower()
    if not isinstance(value, bool):
        raise ValueError("should be true or false")
    return value


class SettingsFile:
    """Trouble with the file is never fatal: `load` and `save` return a message about it, or ""."""

    def __init__(self) -> None:
        self.path = folders.home() / "settings.json"
        self.settings = Settings()
        self._unsaved: dict[str, Any] = {}
        self._stored: dict[str, Any] = {}

    def _read(self) -> dict[str, Any]:
        return read_versioned(self.path, FORMAT, VERSION, _MAX_BYTES)

    def load(self) -> str:
        try:
            stored = self._read()
        except BadFile as error:
            return f"Your settings could not be read, so the defaults are in use. {error}."
        self._stored = stored
        values, faults = {}, []
        for key in asdict(Settings()):
            try:
                if key in stored:
                    values[key] = _checked(key, stored[key])
            except ValueError as error:
                faults.append(f"{key} {error}")
        self.settings = Settings(**values)
        if faults:
            return f"Some settings are at their defaults. {self.path}: {'; '.join(faults)}."
        return ""

    def change(self, **changes: Any) -> None:
        """Change settings for this run. `save` keeps them."""
        changes = {key: _checked(key, value) for key, value in changes.items()}
        self.settings = replace(self.settings, **changes)
        self._unsaved |= changes

    def recall(self, key: str) -> object:
        """What was last remembered, or None. It comes from the file unchecked."""
        return self._stored.get(key)

    def remember(self, key: str, value: object) -> None:
        """Keep a JSON value that is not a setting, such as the size of the window."""
        if value != self.recall(key):
            self._stored[key] = self._unsaved[key] = value

    def save(self) -> str:
        """Write only what has changed, so that unknown keys and another window's changes stay."""
        if not self._unsaved:
            return ""
        try:
            _, note = rewrite(self.path, self._read, lambda stored: stored | self._unsaved)
        except NewerFile as error:
            return f"Your changes will last until you quit. {error}, so it is left as it is."
        except OSError as error:
            return (
                "Your settings could not be saved, so they will last until you quit. "
                f"{self.path}: {error.strerror}."
            )
        self._unsaved = {}
        return note

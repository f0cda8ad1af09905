"""The errors that a program using Wartable can expect."""

from os import PathLike


class IllegalChoice(ValueError):
    """An answer that the rules refuse. The game is as it was."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


class BadFile(ValueError):
    """A file that cannot be used. It is left as it was."""

    def __init__(self, path: str | PathLike[str], cause: str, place: str = "") -> None:
        super().__init__(path, cause, place)
        self.path = path
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.path), self.place, self.cause) if part)

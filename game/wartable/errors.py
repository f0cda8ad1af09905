"""The errors that a program using Wartable can expect."""

import re
from os import PathLike

_LONGEST_CAUSE = 1500
_LONGEST_PLACE = 300
_ENDLESS_WORD = re.compile(r"(?<!\S)(\S{250})\S{30,}(\S{20})")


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
        cause, place = _shortened(cause, _LONGEST_CAUSE), _shortened(place, _LONGEST_PLACE)
        super().__init__(path, cause, place)
        self.path = path
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.path), self.place, self.cause) if part)


def _shortened(text: str, longest: int) -> str:
    """A message may quote the file, which can hold anything. Its two ends say the most."""
    text = _ENDLESS_WORD.sub(r"\1…\2", text)
    return text if len(text) <= longest else f"{text[: longest - 101]}…{text[-100:]}"

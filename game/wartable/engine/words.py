"""Small pieces of English for prompts and the log."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the rest alone."""
    return words[:1].upper() + words[1:]


def uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def signed(amount: int) -> str:
    return f"{amount:+,d}".replace("-", "−")

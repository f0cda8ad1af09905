"""Small pieces of English for prompts and the log."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def signed(amount: int) -> str:
    return f"{amount:+,d}".replace("-", "−")

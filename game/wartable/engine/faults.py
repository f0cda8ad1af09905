"""For checking what comes from a file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def require_within(key: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise ValueError(f'"{key}" must be from {least} to {most}')


def require_among(word: str, known: Collection[str], what: str) -> None:
    require(word in known, f'there is no {what} "{word}"')


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Names what any fault is in."""
    try:
        yield
    except ValueError as fault:
        raise ValueError(f"{subject}: {fault}") from None

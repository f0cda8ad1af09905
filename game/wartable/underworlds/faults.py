"""Why something is not allowed."""

from typing import NamedTuple


class Fault(NamedTuple):
    rule: str
    reason: str


def require(holds: object, fault: str) -> None:
    """For checking what comes from a file."""
    if not holds:
        raise ValueError(fault)

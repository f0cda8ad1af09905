"""Why something is not allowed."""

from typing import NamedTuple


class Fault(NamedTuple):
    rule: str
    reason: str

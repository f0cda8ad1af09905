"""Brings a campaign of an earlier format up to the present one, a numbered step at a time."""

from collections.abc import Callable
from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]
"""A whole campaign as plain JSON: `seed`, `picks_dice`, `lists`, `ledger`, `mark` and `replies`."""

STEPS: dict[int, Callable[[Document], None]] = {}
"""Step N changes a document of format N into one of format N + 1. Adding one raises the version.

It may rewrite entries, but not add or remove any: `mark` and `replies` count them.
"""


def current_version() -> int:
    return len(STEPS) + 1


def upgrade(document: Document, version: int) -> None:
    for number in range(version, current_version()):
        STEPS[number](document)

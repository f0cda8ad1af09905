"""A game as data: for each phase, a checkpoint and the answers since."""

from enum import StrEnum
from typing import Any, NamedTuple

from wartable.engine.events import Event


class How(StrEnum):
    """Where an entry came from. The values are part of the save format."""

    CHOSEN = "chosen"
    DECLINED = "declined"
    FORCED = "forced"
    """The only option, taken without asking."""
    CHANCE = "chance"
    REDEAL = "redeal"
    REMARK = "remark"
    CONCEDE = "concede"


INTERJECTIONS = frozenset({How.REDEAL, How.REMARK, How.CONCEDE})
"""Entries that answer no request."""


class Entry(NamedTuple):
    how: How
    seat: int | None
    kind: str
    """The kind of request that was answered; empty for an interjection."""
    answer: Any
    """An option (or its JSON form), the faces or cards, a re-deal's seed, or a remark's text."""
    events: int
    """How many of the phase's events came before."""


class Chapter(NamedTuple):
    """One phase."""

    checkpoint: Any
    """The state at its start. Shared between forks, so never changed."""
    chances: int
    """How many requests for chance the game had answered by then."""
    tail: tuple[Entry, ...]
    events: tuple[Event, ...]

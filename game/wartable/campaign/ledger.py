"""The record of a campaign. Adding it up gives the books, and reruns no rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from wartable.campaign.books import Books, Step
from wartable.engine.events import Dice


@dataclass(frozen=True, slots=True)
class Change:
    """One alteration of the books. Its type, its fields and what it does are file format."""

    type: ClassVar[str]

    def apply(self, books: Books) -> None:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Entry:
    """Something that happened, why, and what it changed."""

    cause: str
    """A short sentence without its full stop. Empty for book-keeping that nobody is shown."""
    rule: str
    gang: int | None
    changes: tuple[Change, ...]
    step: Step
    war: int
    cycle: int
    note: str = ""
    """The arithmetic, or an Arbitrator's reason."""
    dice: Dice | None = None
    fighters: tuple[int, ...] = ()
    """Those in whose histories it belongs."""

    def same_as(self, other: "Entry") -> bool:
        """Whether the same thing happened, however it was worded."""
        faces = [each.dice and each.dice.faces for each in (self, other)]
        return self.changes == other.changes and faces[0] == faces[1]


def add_up(ledger: Iterable[Entry]) -> Books:
    books = Books()
    for entry in ledger:
        for change in entry.changes:
            change.apply(books)
    return books


def history(ledger: Iterable[Entry], fighter: int) -> list[Entry]:
    return [each for each in ledger if each.cause and fighter in each.fighters]

"""The mission deck, as frozen values."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Timing(StrEnum):
    COMMAND = "command"
    COMMAND_OR_TURN = "command-or-turn"
    """The end of the team's Command phase, but the end of its turn in round five."""
    TURN = "turn"
    ENEMY_TURN = "enemy-turn"
    EITHER_TURN = "either-turn"
    ENEMY_TURN_OR_LAST = "enemy-turn-or-last"
    """The end of the enemy's turn, and the end of the last round."""
    BATTLE = "battle"


@dataclass(frozen=True, slots=True)
class Line:
    """One way in which a card scores."""

    when: Timing
    test: str
    """The name of a count: see `conditions`."""
    vp: int
    text: str
    rounds: tuple[int, int] = (1, 5)
    least: int = 1
    most: int | None = None
    each: bool = False
    """Whether it pays for each one counted, rather than once."""
    limit: int | None = None
    joins: Literal["", "or", "cumulative"] = ""
    """How it stands to the line before."""
    only: Literal["", "fixed", "tactical"] = ""
    restored: bool = False
    """Whether it is missing from our copy of the card, and comes from players' transcriptions."""


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    name: str
    text: str
    where: Literal["objective", "central", "trap", "away", "enemy-territory", "enemy"]
    """A non-home or a central objective; an area that is a non-home objective or outside the
    team's zone; one outside its territory, or in the enemy's; or an enemy unit in sight."""
    completes: Literal["at-once", "control", "unopposed"] = "control"
    once: bool = False
    """In a turn. Otherwise any number of units may start it, each in a different place."""
    first_round: int = 1
    marker: str = ""
    """The status that its operation marker gives, if it leaves one."""
    unmarked: bool = False
    """Whether the place must be without such a marker."""
    sweeps: bool = False
    """Whether it removes a marker."""


@dataclass(frozen=True, slots=True)
class Redraw:
    """When a Tactical card that has just been drawn is exchanged for another."""

    when: Literal["first-round", "holding", "no-big-unit", "no-giant"]
    card: str = ""
    """The other card, for "holding"."""
    returns: bool = True
    """Whether it goes back into the deck."""
    compulsory: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    lines: tuple[Line, ...]
    text: str = ""
    """What it says besides its lines and its action."""
    action: str = ""
    special: Literal["", "condemn", "consecrate", "hide", "clear", "beacon", "tempt", "guard"] = ""
    redraw: Redraw | None = None

    @property
    def can_be_fixed(self) -> bool:
        return any(each.only == "fixed" for each in self.lines)


@dataclass(frozen=True, slots=True)
class Disposition:
    id: str
    name: str
    missions: dict[str, str]
    """Its primary against each Disposition."""


@dataclass(frozen=True, slots=True)
class Deck:
    dispositions: dict[str, Disposition]
    primaries: dict[str, Card]
    secondaries: dict[str, Card]
    actions: dict[str, Action]

    def card(self, id_: str) -> Card:
        return self.primaries.get(id_) or self.secondaries[id_]

    def rule(self, id_: str) -> str:
        """The id of a card's entry in the reference."""
        return f"doubles.{'primary' if id_ in self.primaries else 'secondary'}.{id_}"

"""What a battle tells the campaign. It is the same however the battle was fought."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.options import Option

STANDING, INJURED, OUT, FLED, LEFT = ENDS = ("standing", "injured", "out", "fled", "left")
"""How a fighter can end a battle. "left" is by an edge, where the scenario allows it."""
ON_SCREEN, BY_BOTS, BY_HAND, FORFEIT = WAYS = ("screen", "bots", "hand", "forfeit")


class Deed(NamedTuple):
    """Experience earned during the battle. Scenario rewards come later, and are not deeds."""

    xp: int
    cause: str
    rule: str


class Outcome(NamedTuple):
    """One fighter that took part."""

    fighter: int
    end: str = STANDING
    skulls: int = 0
    """How many Lasting Injury rolls it is owed, if it ended "out"."""
    rolls: tuple[int, ...] = ()
    """The D66 results of those already made. The rest are rolled in Wrap Up."""
    by: int | None = None
    """The enemy whose attack took it out."""
    deeds: tuple[Deed, ...] = ()
    spent: tuple[int, ...] = ()
    """Its items that were used up: filter plugs and Limited ammunition."""


class Crew(NamedTuple):
    gang: int
    fighters: tuple[Outcome, ...] = ()
    points: int = 0
    bottled: bool = False
    conceded: bool = False
    """Whether it bottled out by choice and fled, or, without `bottled`, its player gave up."""
    caches: int = 0
    """How many ammo caches it deployed from its Stash."""


class Fact(NamedTuple):
    """The answer to one of a scenario's questions: see `questions.py`."""

    name: str
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Report(Option):
    type = "report"

    meeting: int
    crews: tuple[Crew, ...]
    """In the order of the meeting's gangs."""
    winner: int | None = None
    """A gang, or None for a draw."""
    facts: tuple[Fact, ...] = ()
    way: str = BY_HAND

    def crew(self, gang: int) -> Crew:
        return next(each for each in self.crews if each.gang == gang)

    def fact(self, name: str) -> tuple[int, ...]:
        return next((each.values for each in self.facts if each.name == name), ())

"""All that a card can need to know of the battle, and the words in which players are asked it.

The facts come from the table (`table_facts`), or from the players when only the score is kept.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from wartable.doubles.mission.record import NOBODY, Mission

HOLDER = "holder"
YES_NO = ("No", "Yes")


class Fact(NamedTuple):
    name: str
    """A key of `TOPICS`, or HOLDER."""
    of: int
    """The team whose card asks; for HOLDER, the objective."""

    @property
    def key(self) -> str:
        return f"{self.name}:{self.of}"


Facts: TypeAlias = Callable[[Fact], int]


class Topic(NamedTuple):
    text: str
    """Spoken to the team whose card asks."""
    choices: tuple[str, ...] = YES_NO
    """None for a count."""
    most: int = 99
    part_of: str = ""
    """A count that this cannot exceed."""


def _count(text: str, part_of: str = "", most: int = 99) -> Topic:
    return Topic(text, (), most, part_of)


def _kill(text: str) -> Topic:
    return Topic(text, part_of="kills")


_FIT = "aircraft and battle-shocked units aside"
_QUARTERS = "Table quarters with a unit of yours wholly inside, more than 6″ from the centre"
TOPICS = {
    "kills": _count("Enemy units destroyed this turn"),
    "losses-before": _count("Units that you lost in the turn before"),
    "kills-on-objective": _count(
        "Enemy units destroyed that began the turn on an objective", "kills"
    ),
    "kills-big": _count("Enemy units of starting strength 13 or more destroyed this turn", "kills"),
    "kills-from-objective": _kill("A unit of yours destroyed an enemy unit while on an objective"),
    "kills-on-central": _kill("An enemy unit that began the turn on a central objective died"),
    "kills-in-area": _kill("An enemy unit that began the turn in a terrain area died"),
    "kills-in-trap": _kill("An enemy unit died that began the turn in an area now trapped"),
    "characters": _count("Enemy CHARACTER models destroyed this turn"),
    "tough-characters": _count(
        "Enemy CHARACTER models with W of 4 or more destroyed this turn", "characters"
    ),
    "no-characters": Topic("The enemy has lost every CHARACTER model"),
    "giants": _count("Enemy models with W of 10 or more destroyed this turn"),
    "condemned-left": Topic("A unit that you condemned left the table this turn"),
    "surveilled": Topic("You surveilled a unit that is not on an objective with a marker"),
    "alone-with-own-marker": Topic("Your last marker’s area has a unit of yours and no enemy"),
    "alone-with-enemy-marker": Topic(
        "The area of the enemy’s last marker has a unit of yours and no enemy"
    ),
    "straddlers": _count(
        "Units that acted outside enemy territory, but are also on an objective inside it", most=6
    ),
    "quarters": _count(_QUARTERS, most=4),
    "presence": _count(f"{_QUARTERS}, {_FIT}", most=4),
    "territory-clear": Topic("Your territory has no enemy unit wholly inside it"),
    "zone-clear": Topic("Your deployment zone has no enemy in it"),
    "outnumbering": Topic(f"You have more units wholly in No Man’s Land, {_FIT}"),
    "behind-lines": _count(f"Your units wholly in the enemy’s deployment zone, {_FIT}"),
    "guarded": _count("Objectives that you hold with their guard in range", most=6),
    "flanks": Topic(
        f"Your units within 6″ of a table edge, {_FIT}",
        (
            "None outside your territory",
            "One outside your territory",
            "Two at opposite edges, one or both outside your territory",
        ),
    ),
    "beacon": Topic(
        "Your beacon",
        (
            "Off the table, or in your deployment zone",
            "Outside your deployment zone",
            "Outside your territory",
        ),
    ),
    "centre": Topic(
        "The centre of the table",
        (
            "No unit of yours that counts is within 3″, or an enemy is",
            "You are within 3″, and no enemy is",
            "You are within 3″, and no enemy is within 6″",
        ),
    ),
    "painted": Topic("Both of your armies are painted to the Battle Ready standard"),
}


def told(mission: Mission) -> Facts:
    """As the players last gave them. What they have not said of this turn has not happened."""

    def answer(fact: Fact) -> int:
        if fact.name == HOLDER:
            return mission.holders.get(fact.of, NOBODY)
        return mission.told.get(fact.key, int(fact.name == "painted"))

    return answer

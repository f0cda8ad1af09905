"""How a campaign stands. All of it is derived from the ledger, and only a `Change` alters it.

Gangs, fighters, items, territories and meetings are known by their places in the lists of
`Books`. None is ever taken out, so the dead keep their histories.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from wartable.campaign.report import Report
from wartable.underhive.content import Profile

ARBITRATOR = -1
"""The seat of a decision that is no gang's."""


class Role(StrEnum):
    LEADER = "leader"
    CHAMPION = "champion"
    SPECIALIST = "specialist"
    GANGER = "ganger"
    JUVE = "juve"
    HANGER_ON = "hanger-on"
    HIRED_GUN = "hired-gun"


class Recovery(StrEnum):
    NONE = "none"
    RESTING = "resting"
    SPORES = "spores"


class Fate(StrEnum):
    """The first three are still on the roster."""

    SERVING = "serving"
    CRITICAL = "critical"
    KILLED = "killed"
    DEAD = "dead"
    RETIRED = "retired"
    SOLD = "sold"
    RELEASED = "released"
    """Let go, with its gear, to bring the Rating down. It may be bought back."""
    LEFT = "left"
    """A Hanger-on or Hired Gun that has moved on, or a recruit dropped during founding."""


ON_ROSTER = frozenset({Fate.SERVING, Fate.CRITICAL, Fate.KILLED})


@dataclass(slots=True)
class Member:
    """A fighter, as a roster knows it."""

    id: int
    gang: int
    name: str
    hired_as: str
    """Its line in the lists, such as "juve" or "rogue-doc"."""
    role: Role
    original: Profile
    profile: Profile
    worth: int
    """Its price and its Advancements, without gear."""
    armour: str = ""
    """The perk id of the armour that came with it, which is no item."""
    xp: int = 0
    advancements: int = 0
    skills: tuple[str, ...] = ()
    """Perk ids."""
    injuries: tuple[str, ...] = ()
    """The names of those that have left a mark."""
    recovery: Recovery = Recovery.NONE
    captor: int | None = None
    saleable: bool = False
    """Whether its gang has had a chance to rescue it."""
    fate: Fate = Fate.SERVING
    sets: tuple[tuple[int, ...], ...] = ()
    """The items on each of its cards. Empty if it has one card, with all that it holds."""

    @property
    def available(self) -> bool:
        fit = self.fate is Fate.SERVING and self.recovery is Recovery.NONE
        return fit and self.captor is None


@dataclass(slots=True)
class Item:
    id: int
    ware: str
    """Named as in `Catalogue.prices`."""
    gang: int
    holder: int | None = None
    """None in the Stash."""
    on: int | None = None
    """The weapon that an attachment or ammunition is fitted to."""
    included: bool = False
    """Whether it came in its holder's price, and so adds no value."""
    gone: bool = False


@dataclass(slots=True)
class Territory:
    id: int
    kind: str
    """The last word of its rule's id, such as "chem-pit"."""
    gang: int | None
    """None once it is lost."""


@dataclass(slots=True)
class Gang:
    id: int
    name: str
    house: str
    player: str
    bot: str | None
    """The bot that runs it and fights its battles, or None for a person."""
    credits: int = 0
    reputation: int = 0
    turf: int = 0
    rating: int = 0
    """As last worked out, which the rules do only at set points."""
    zone: str = ""
    active: bool = True
    """Whether it is in this Turf War."""
    overlord: bool = False
    parent: int | None = None
    """The gang that it is an offshoot of."""


class Stage(StrEnum):
    OFFERED = "offered"
    PREPARING = "preparing"
    FIGHTING = "fighting"
    """The pre-battle sequence is done, and the campaign waits for a `Report`."""
    SETTLING = "settling"
    DONE = "done"
    CALLED_OFF = "called-off"


@dataclass(slots=True)
class Meeting:
    """One battle, from its match-up to its report. `gangs` are seats 0 and 1 of the game."""

    id: int
    war: int
    cycle: int
    gangs: tuple[int, int]
    showdown: bool = False
    stage: Stage = Stage.OFFERED
    scenario: str = ""
    attacker: int | None = None
    """A gang."""
    report: Report | None = None
    jottings: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """What one step leaves for a later one: see `jottings.py`."""

    def rival(self, gang: int) -> int:
        return self.gangs[gang == self.gangs[0]]


class Season(StrEnum):
    FOUNDING = "founding"
    CYCLES = "cycles"
    SHOWDOWN = "showdown"
    DOWNTIME = "downtime"


class Task(StrEnum):
    """The kinds of step. `handlers.py` says where each is played."""

    HUB = "hub"
    FOUND = "found"
    OPEN_WAR = "open-war"
    OPEN_CYCLE = "open-cycle"
    ORDER = "order"
    ADVANCE = "advance"
    HIRED_GUNS = "hired-guns"
    SCENARIO = "scenario"
    MUSTER = "muster"
    WRAP_UP = "wrap-up"
    INCOME = "income"
    REWARDS = "rewards"
    ACTIONS = "actions"
    RECOVER = "recover"
    RETIRE = "retire"
    TRADE = "trade"
    RATE = "rate"
    REPORT = "report"
    TOP_DOGS = "top-dogs"
    DOWNTIME = "downtime"
    REGISTER = "register"


class Step(NamedTuple):
    task: Task
    gang: int | None = None
    meeting: int | None = None


HUB = Step(Task.HUB)


@dataclass(slots=True)
class Books:
    name: str = ""
    war: int = 0
    cycle: int = 0
    cycles: int = 4
    season: Season = Season.FOUNDING
    reroll_height: bool = True
    """The house rule: a random skill or territory that needs height may be rolled again."""
    gangs: list[Gang] = field(default_factory=list)
    fighters: list[Member] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    territories: list[Territory] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    agenda: tuple[Step, ...] = ()
    """The step under way, then those that wait. With none, the Arbitrator is at the hub."""

    @property
    def step(self) -> Step:
        return self.agenda[0] if self.agenda else HUB

    @property
    def apotheosis(self) -> bool:
        return self.season is Season.CYCLES and self.cycle == self.cycles

    def roster(self, gang: int) -> list[Member]:
        return [each for each in self.fighters if each.gang == gang and each.fate in ON_ROSTER]

    def captives(self, captor: int) -> list[Member]:
        return [each for each in self.fighters if each.captor == captor and each.fate in ON_ROSTER]

    def stash(self, gang: int) -> list[Item]:
        owned = (each for each in self.items if each.gang == gang and not each.gone)
        return [each for each in owned if each.holder is None]

    def gear(self, fighter: int) -> list[Item]:
        return [each for each in self.items if each.holder == fighter and not each.gone]

    def cards(self, fighter: int) -> list[list[Item]]:
        """The items of each of its equipment sets."""
        sets = self.fighters[fighter].sets
        return [[self.items[item] for item in each] for each in sets] or [self.gear(fighter)]

    def holdings(self, gang: int, kind: str = "") -> list[Territory]:
        return [each for each in self.territories if each.gang == gang and kind in ("", each.kind)]

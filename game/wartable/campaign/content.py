"""The campaign's lists, as frozen values. A ware is named as in `Catalogue.prices`."""

from dataclasses import dataclass

from wartable.underhive.content import Catalogue, Profile


@dataclass(frozen=True, slots=True)
class Recruit:
    """A line of a House list. Its id is the value of its `Role`."""

    id: str
    cost: int
    profile: Profile
    armour: str = ""


@dataclass(frozen=True, slots=True)
class Access:
    primary: tuple[str, ...]
    secondary: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HouseList:
    """Its id is that of a House in the catalogue, which has its name, base and names."""

    id: str
    recruits: dict[str, Recruit]
    access: dict[str, Access]
    """The skill sets of a leader, champion, juve and specialist."""
    prices: dict[str, int]


@dataclass(frozen=True, slots=True)
class Offer:
    """A line of the Trading Post."""

    price: int
    rarity: int = 0
    """0 for Common."""
    approximate: bool = False


@dataclass(frozen=True, slots=True)
class Hireling:
    """A Hanger-on or a Hired Gun. All come from later books, so all are approximate."""

    id: str
    name: str
    text: str
    hired_gun: bool
    cost: int
    profile: Profile
    limit: int
    family: str = ""
    """Shared by those that count towards one limit, such as "bounty-hunter"."""
    armour: str = ""
    kit: tuple[tuple[str, ...], ...] = ()
    """It comes with one ware of each group."""
    skills: tuple[str, ...] = ()
    allowance: int = 0
    """The most that a Hired Gun's kit may cost."""
    weapons: int = 3


@dataclass(frozen=True, slots=True, eq=False)
class Lists:
    catalogue: Catalogue
    """Weapons, perks, scenarios and all else that battles are played with."""
    houses: dict[str, HouseList]
    market: dict[str, Offer]
    skills: dict[str, tuple[str, ...]]
    """Each set's six perk ids, in the order of the D6."""
    hirelings: dict[str, Hireling]

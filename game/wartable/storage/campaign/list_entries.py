"""The campaign's lists as they are written in a file. Faults are ValueErrors."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, TypeAlias

from wartable.campaign.content import Access, Hireling, HouseList, Offer, Recruit
from wartable.engine.faults import require, require_within
from wartable.storage.entries import Dialect, as_key, folded
from wartable.storage.underhive.dialect import LONGEST_NAME, LONGEST_TEXT
from wartable.storage.validation import require_known
from wartable.underhive.content import Catalogue, Profile
from wartable.underhive.lists.roster import AMMO_CACHE, CACHE_PERK, shelf_of

_DEAREST = 1000
_RAREST = 20
_LINES = ("leader", "champion", "ganger", "juve")
_LEARNERS = ("leader", "champion", "juve", "specialist")


class _Dialect(Dialect):
    def member(self, table_key: str, name: str, item: object) -> tuple[str, str]:
        return (folded(name), "item") if table_key == "prices" else (as_key(name), as_key(name))

    def is_id(self, kind: str, id_: str) -> bool:
        plain = id_.replace(".", "-").replace("/", "-")
        return super().is_id(kind, plain if kind == "ware" else id_)


LISTS = _Dialect(
    sections={
        **dict.fromkeys(("house_lists", "house_list"), "House list"),
        "trading_post": "ware",
        **dict.fromkeys(("skill_sets", "skill_set"), "skill set"),
        **dict.fromkeys(("hirelings", "hireling"), "hireling"),
    },
    advice="start with [[house_lists]], [[trading_post]], [[skill_sets]] or [[hirelings]]",
    worded_keys={"name": LONGEST_NAME, "text": LONGEST_TEXT},
    yes_or_no_keys=("approximate", "hired_gun"),
    longest_text=LONGEST_TEXT,
)


@dataclass(frozen=True)
class RecruitEntry:
    cost: int
    profile: Profile
    armour: str = ""

    def __post_init__(self) -> None:
        require_within("cost", self.cost, 5, _DEAREST)
        _check_profile(self.profile)


@dataclass(frozen=True)
class HouseEntry:
    id: str
    recruits: dict[Literal["leader", "champion", "ganger", "juve"], RecruitEntry]
    access: dict[Literal["leader", "champion", "juve", "specialist"], Access]
    prices: dict[str, int]

    def __post_init__(self) -> None:
        require(len(self.recruits) == len(_LINES), f'"recruits" needs {", ".join(_LINES)}')
        require(len(self.access) == len(_LEARNERS), f'"access" needs {", ".join(_LEARNERS)}')
        smallest = self.recruits["leader"].cost + self.recruits["ganger"].cost
        require(smallest <= _DEAREST, f"a Leader and a Ganger cost over {_DEAREST:,} credits")
        for ware, price in self.prices.items():
            require_within(ware, price, 5, _DEAREST)

    def made(self, catalogue: Catalogue, sets: Collection[str]) -> HouseList:
        require_known(self.id, catalogue.houses, "House")
        for ware in self.prices:
            require_known(ware, _wares(catalogue), "ware")
        for access in self.access.values():
            require(access.primary, 'a "primary" list is empty')
            for each in (*access.primary, *access.secondary):
                require_known(each, sets, "skill set")
        recruits: dict[str, Recruit] = {}
        for id_, line in self.recruits.items():
            _check_armour(line.armour, catalogue)
            recruits[id_] = Recruit(id_, line.cost, line.profile, line.armour)
        access_of = {str(role): each for role, each in self.access.items()}
        return HouseList(self.id, recruits, access_of, self.prices)


@dataclass(frozen=True)
class WareEntry:
    id: str
    price: int
    rarity: int = 0
    approximate: bool = False

    def __post_init__(self) -> None:
        require_within("price", self.price, 5, _DEAREST)
        require_within("rarity", self.rarity, 0, _RAREST)

    def made(self, catalogue: Catalogue, _: Collection[str]) -> Offer:
        require_known(self.id, _wares(catalogue), "ware")
        return Offer(self.price, self.rarity, self.approximate)


@dataclass(frozen=True)
class SkillSetEntry:
    id: str
    skills: tuple[str, ...]

    def __post_init__(self) -> None:
        require(len(set(self.skills)) == len(self.skills) == 6, "a set has six different skills")

    def made(self, catalogue: Catalogue, _: Collection[str]) -> tuple[str, ...]:
        _check_skills(self.skills, catalogue)
        return self.skills


@dataclass(frozen=True)
class HirelingEntry:
    id: str
    name: str
    text: str
    cost: int
    profile: Profile
    limit: int
    hired_gun: bool = False
    family: str = ""
    armour: str = ""
    kit: tuple[tuple[str, ...], ...] = ()
    skills: tuple[str, ...] = ()
    allowance: int = 0
    weapons: int = 3

    def __post_init__(self) -> None:
        require(self.id not in _LINES, "this id belongs to the House lists")
        require(self.name, "the name is empty")
        require(all(self.kit), 'a group of the "kit" is empty')
        require_within("cost", self.cost, 5, _DEAREST)
        require_within("limit", self.limit, 0, 10)
        require_within("allowance", self.allowance, 0, _DEAREST)
        require_within("weapons", self.weapons, 0, 5)
        _check_profile(self.profile)

    def made(self, catalogue: Catalogue, _: Collection[str]) -> Hireling:
        carried = _wares(catalogue, "weapon", "grenade", "wargear")
        for group in self.kit:
            for ware in group:
                require_known(ware, carried, "weapon or wargear")
        _check_armour(self.armour, catalogue)
        _check_skills(self.skills, catalogue)
        return Hireling(**vars(self))


ListEntry: TypeAlias = HouseEntry | WareEntry | SkillSetEntry | HirelingEntry
TYPES: dict[str, type[ListEntry]] = {
    "House list": HouseEntry,
    "ware": WareEntry,
    "skill set": SkillSetEntry,
    "hireling": HirelingEntry,
}


def _wares(catalogue: Catalogue, *shelves: str) -> list[str]:
    """All that a list could sell, or only those of some shelves."""
    weapons = catalogue.weapons.values()
    rounds = (f"{each.id}/{mode.id}" for each in weapons for mode in each.modes if mode.extra)
    perks = (each for each in catalogue.perks if each != CACHE_PERK)
    every = [*catalogue.weapons, *rounds, *perks, AMMO_CACHE]
    if shelves:
        return [each for each in every if shelf_of(catalogue, each) in shelves]
    return [each for each in every if shelf_of(catalogue, each) != "skill"]


def _check_profile(profile: Profile) -> None:
    for key, number in profile._asdict().items():
        require_within(key, number, 1, 12)


def _check_armour(armour: str, catalogue: Catalogue) -> None:
    if armour:
        require_known(armour, _wares(catalogue, "armour"), "armour")


def _check_skills(skills: tuple[str, ...], catalogue: Catalogue) -> None:
    for each in skills:
        require_known(each, _wares(catalogue, "skill"), "skill")

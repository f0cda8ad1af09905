"""A gang on paper: what has been bought, what it costs, and the fighter cards that it makes.

A ware is anything with a price, named as in `Catalogue.prices`.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.underhive.content import Arm, Catalogue, FighterCard, Gang, House, Rank, Recruit

BUDGET = 1500
WEAPON_SLOTS = 3
LONGEST_NAME = 30
AMMO_CACHE = "ammo-cache"
CACHE_PERK = "wargear.ammo-cache"
"""Describes the ammo cache, which goes in the Stash and is carried by nobody."""


@dataclass(frozen=True, slots=True)
class Hire:
    name: str
    rank: Rank
    arms: tuple[Arm, ...] = ()
    wargear: tuple[str, ...] = ()
    """The ids of grenades, wargear, and any armour bought in place of the House's."""
    skill: str = ""


@dataclass(frozen=True, slots=True)
class Roster:
    """It may be unfinished or illegal, but all that it names is in the catalogue."""

    name: str
    house: str
    fighters: tuple[Hire, ...] = ()
    whole_armoury: bool = False
    caches: int = 0
    blurb: str = ""


def shelf_of(catalogue: Catalogue, ware: str) -> str:
    """One of weapon, grenade, ammunition, attachment, armour, wargear, skill and ammo-cache."""
    if ware in catalogue.weapons:
        return "grenade" if catalogue.weapons[ware].kind == "grenade" else "weapon"
    return "ammunition" if "/" in ware else ware.partition(".")[0]


def name_of(catalogue: Catalogue, ware: str) -> str:
    weapon, _, mode = ware.partition("/")
    if mode:
        return next(
            each.name or each.id for each in catalogue.weapons[weapon].modes if each.id == mode
        )
    if ware in catalogue.weapons:
        return catalogue.weapons[ware].name
    return catalogue.perks[CACHE_PERK if ware == AMMO_CACHE else ware].name


def price_list(catalogue: Catalogue, roster: Roster) -> dict[str, int]:
    """All that is on sale to this gang. Skills are free."""
    house = catalogue.houses[roster.house]
    skills = dict.fromkeys((*house.skills, *house.leader_skills), 0)
    listed = house.weapons | house.status_weapons | house.wargear | skills
    return listed | catalogue.prices if roster.whole_armoury else listed


def price(catalogue: Catalogue, roster: Roster, ware: str) -> int:
    """What is not on the gang's list counts at the armoury's price."""
    house = catalogue.houses[roster.house]
    lists = [house.wargear, house.status_weapons, house.weapons]
    lists.insert(0 if roster.whole_armoury else len(lists), catalogue.prices)
    return next((prices[ware] for prices in lists if ware in prices), 0)


def recruit(house: House, rank: Rank) -> Recruit:
    return next(each for each in house.recruits if each.rank == rank)


def fittings(arm: Arm) -> tuple[str, ...]:
    """The wares that have been added to a weapon."""
    return (*arm.attachments, *(f"{arm.weapon}/{each}" for each in arm.ammunition))


def wares(fighter: Hire) -> Iterator[str]:
    for arm in fighter.arms:
        yield arm.weapon
        yield from fittings(arm)
    yield from fighter.wargear
    if fighter.skill:
        yield fighter.skill


def slots_used(catalogue: Catalogue, fighter: Hire) -> int:
    return sum(catalogue.weapons[arm.weapon].slots for arm in fighter.arms)


def armours(catalogue: Catalogue, fighter: Hire) -> list[str]:
    """Those that have been bought."""
    return [each for each in fighter.wargear if shelf_of(catalogue, each) == "armour"]


def fighter_cost(catalogue: Catalogue, roster: Roster, fighter: Hire) -> int:
    kit = sum(price(catalogue, roster, each) for each in wares(fighter))
    return recruit(catalogue.houses[roster.house], fighter.rank).cost + kit


def cost(catalogue: Catalogue, roster: Roster) -> int:
    fighters = sum(fighter_cost(catalogue, roster, each) for each in roster.fighters)
    return fighters + roster.caches * price(catalogue, roster, AMMO_CACHE)


def called(roster: Roster) -> list[str]:
    """Each fighter's name in play: the nameless go by their rank, and namesakes are numbered."""
    names: list[str] = []
    for fighter in roster.fighters:
        name = plain = fighter.name.strip() or fighter.rank.capitalize()
        number = 1
        while name in names:
            number += 1
            name = f"{plain} {number}"
        names.append(name)
    return names


def gang_of(catalogue: Catalogue, roster: Roster, id_: str) -> Gang:
    """The cards of a roster that has no faults."""
    cards = (
        _card(catalogue, roster, fighter, name)
        for fighter, name in zip(roster.fighters, called(roster), strict=True)
    )
    return Gang(
        id_,
        roster.name,
        roster.house,
        tuple(cards),
        roster.caches,
        roster.blurb,
        roster.whole_armoury,
    )


def _card(catalogue: Catalogue, roster: Roster, fighter: Hire, name: str) -> FighterCard:
    house = catalogue.houses[roster.house]
    grenades = [Arm(each) for each in fighter.wargear if each in catalogue.weapons]
    wargear = [each for each in fighter.wargear if shelf_of(catalogue, each) == "wargear"]
    armour = armours(catalogue, fighter) or [house.armour]
    return FighterCard(
        name,
        fighter.rank,
        recruit(house, fighter.rank).profile,
        house.base,
        (*fighter.arms, *grenades),
        tuple(filter(None, (*armour, *wargear, fighter.skill))),
        fighter_cost(catalogue, roster, fighter),
    )

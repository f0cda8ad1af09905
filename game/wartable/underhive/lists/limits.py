"""The limits on a skirmish gang, and how a roster breaks them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from wartable.engine.words import counted
from wartable.underhive.content import Arm, Catalogue, Rank
from wartable.underhive.lists.roster import (
    AMMO_CACHE,
    BUDGET,
    WEAPON_SLOTS,
    Hire,
    Roster,
    armours,
    called,
    cost,
    name_of,
    price_list,
    shelf_of,
    slots_used,
    wares,
)
from wartable.underhive.words import cite

Breach: TypeAlias = tuple[str, str]
"""A rule and a reason."""

_LIST_OF = {
    "weapon": "weapons",
    "grenade": "wargear",
    "wargear": "wargear",
    "armour": "armour",
    "skill": "skills",
}
_BARS_RAPID_FIRE = "attachment.infra-sight"


class Fault(NamedTuple):
    rule: str
    reason: str
    fighter: int | None = None
    """The place in the roster of the fighter that it concerns."""
    missing: bool = False
    """Whether it is only something that has yet to be added."""


def faults(catalogue: Catalogue, roster: Roster) -> list[Fault]:
    """All that keeps a roster from the table. Empty if it is legal."""
    found = []
    if (over := cost(catalogue, roster) - BUDGET) > 0:
        reason = f"The gang is {counted(over, 'credit')} over its budget of {BUDGET:,}."
        found.append(Fault(cite("skirmish.budget"), reason))
    found += [Fault(cite(rule), reason) for rule, reason in gang_breaches(catalogue, roster)]
    found += _vacancies(catalogue, roster)
    for index, (fighter, name) in enumerate(zip(roster.fighters, called(roster), strict=True)):
        for rule, reason in fighter_breaches(catalogue, roster, fighter):
            found.append(Fault(cite(rule), f"{name}: {reason}", index))
        if fighter.rank != Rank.GANGER and not fighter.skill:
            found.append(
                Fault(cite("skirmish.skill-choice"), f"{name} needs a skill.", index, True)
            )
    return found


def gang_breaches(catalogue: Catalogue, roster: Roster) -> Iterator[Breach]:
    ranks = Counter(each.rank for each in roster.fighters)
    for line in catalogue.houses[roster.house].recruits:
        if line.most is not None and ranks[line.rank] > line.most:
            most = counted(line.most, line.rank.capitalize())
            yield "skirmish.composition", f"A gang has no more than {most}."
    if roster.caches and AMMO_CACHE not in price_list(catalogue, roster):
        yield _unlisted(catalogue, roster, AMMO_CACHE)


def _vacancies(catalogue: Catalogue, roster: Roster) -> Iterator[Fault]:
    ranks = Counter(each.rank for each in roster.fighters)
    for line in catalogue.houses[roster.house].recruits:
        if (short := line.least - ranks[line.rank]) > 0:
            wanted = counted(short, "more " * bool(ranks[line.rank]) + line.rank.capitalize())
            yield Fault(cite("skirmish.composition"), f"The gang needs {wanted}.", missing=True)


def fighter_breaches(catalogue: Catalogue, roster: Roster, fighter: Hire) -> Iterator[Breach]:
    house, on_sale = catalogue.houses[roster.house], price_list(catalogue, roster)
    for ware in wares(fighter):
        if ware not in on_sale:
            yield _unlisted(catalogue, roster, ware)
        elif (
            ware in house.status_weapons
            and fighter.rank == Rank.GANGER
            and not roster.whole_armoury
        ):
            reason = f"{name_of(catalogue, ware)} is a Status Weapon, for Leaders and Champions."
            yield "skirmish.status-weapons", reason
    if (used := slots_used(catalogue, fighter)) > WEAPON_SLOTS:
        bulky = " A large weapon fills two." if used > len(fighter.arms) else ""
        yield (
            "skirmish.weapon-limit",
            f"A fighter has room for {WEAPON_SLOTS} weapons, not {used}.{bulky}",
        )
    for arm in fighter.arms:
        yield from _arm_breaches(catalogue, arm)
    bought = armours(catalogue, fighter)
    if len(bought) > 1:
        yield "armour.one-kind", "A fighter wears only one kind of armour."
    elif house.armour in bought:
        yield (
            "armour.one-kind",
            f"The House already gives {name_of(catalogue, house.armour)}, free.",
        )
    for ware in _doubled(fighter.wargear):
        yield "skirmish.weapon-limit", f"{name_of(catalogue, ware)} can be carried only once."
    if fighter.skill and fighter.rank == Rank.GANGER:
        yield "skirmish.skill-choice", "Only Leaders and Champions have a skill."
    elif fighter.skill in house.leader_skills and fighter.rank != Rank.LEADER:
        yield (
            "skirmish.skill-choice",
            f"{name_of(catalogue, fighter.skill)} is for the Leader only.",
        )


def _unlisted(catalogue: Catalogue, roster: Roster, ware: str) -> Breach:
    house, name = catalogue.houses[roster.house], name_of(catalogue, ware)
    if roster.whole_armoury:
        return "gangs.whole-armoury", f"{name} has no price, so it is not on sale."
    if part := _LIST_OF.get(shelf_of(catalogue, ware)):
        return f"skirmish.{house.id}-{part}", f"{name} is not on House {house.name}'s list."
    return "skirmish.budget", f"{name} is sold at the Trading Post, and a skirmish has none."


def _arm_breaches(catalogue: Catalogue, arm: Arm) -> Iterator[Breach]:
    weapon = catalogue.weapons[arm.weapon]
    fitted = [catalogue.perks[each] for each in arm.attachments]
    for perk in fitted:
        if weapon.kind not in perk.fits:
            kinds = " or ".join(", ".join(map(str.capitalize, perk.fits)).rsplit(", ", 1))
            yield "attachment.fitting", f"{perk.name} fits only a {kinds} weapon."
        elif perk.id == _BARS_RAPID_FIRE and any(mode.rapid_fire for mode in weapon.modes):
            yield perk.id, f"{perk.name} does not fit a weapon with Rapid Fire."
    for each in _doubled(arm.attachments):
        yield "attachment.fitting", f"{name_of(catalogue, each)} is already on this weapon."
    if sum(perk.gunsight for perk in fitted) > 1:
        yield "attachment.fitting", "A weapon takes only one gunsight."
    for each in _doubled(arm.ammunition):
        name = name_of(catalogue, f"{weapon.id}/{each}")
        yield "weapon.special-ammo", f"This weapon already has {name}."


def _doubled(ids: tuple[str, ...]) -> list[str]:
    return [each for place, each in enumerate(ids) if each in ids[:place]]

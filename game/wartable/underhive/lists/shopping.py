"""Changes to a roster. Each gives a new one; a purchase that the rules refuse raises IllegalChoice.

A roster that is already at fault may still buy whatever makes it no worse.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from wartable.engine.words import counted
from wartable.underhive.content import Arm, Catalogue, Rank
from wartable.underhive.lists.limits import Breach, fighter_breaches, gang_breaches
from wartable.underhive.lists.roster import BUDGET, Hire, Roster, cost, name_of, shelf_of
from wartable.underhive.words import refusal

T = TypeVar("T")


def hire(catalogue: Catalogue, roster: Roster, fighter: Hire) -> tuple[Roster, int]:
    """With the new fighter's place, which is after the others of its rank."""
    order = list(Rank)
    place = sum(order.index(each.rank) <= order.index(fighter.rank) for each in roster.fighters)
    after = replace(roster, fighters=(*roster.fighters[:place], fighter, *roster.fighters[place:]))
    peers = tuple(each for each in after.fighters if each.rank == fighter.rank)
    _refuse_new((), gang_breaches(catalogue, replace(roster, fighters=peers, caches=0)))
    _refuse_new((), fighter_breaches(catalogue, roster, fighter))
    return _paid_for(catalogue, roster, after), place


def dismiss(roster: Roster, index: int) -> Roster:
    return replace(roster, fighters=_spliced(roster.fighters, index))


def rename(roster: Roster, index: int, name: str) -> Roster:
    return _with(roster, index, replace(roster.fighters[index], name=name))


def buy(
    catalogue: Catalogue, roster: Roster, index: int, ware: str, arm: int | None = None
) -> Roster:
    """`arm` is the weapon that an attachment or ammunition is for. A skill replaces the last."""
    fighter = roster.fighters[index]
    match shelf_of(catalogue, ware):
        case "weapon":
            equipped = replace(fighter, arms=(*fighter.arms, Arm(ware)))
        case "skill":
            equipped = replace(fighter, skill=ware)
        case "attachment" | "ammunition":
            equipped = _fitted(catalogue, fighter, ware, arm)
        case _:
            equipped = replace(fighter, wargear=(*fighter.wargear, ware))
    before = list(fighter_breaches(catalogue, roster, fighter))
    if equipped.skill != fighter.skill:
        before = list(fighter_breaches(catalogue, roster, replace(fighter, skill="")))
    _refuse_new(before, fighter_breaches(catalogue, roster, equipped))
    return _paid_for(catalogue, roster, _with(roster, index, equipped))


def sell(roster: Roster, index: int, ware: str, arm: int | None = None) -> Roster:
    """`arm` is the weapon that is sold, with all its fittings, or that the ware is taken off."""
    fighter = roster.fighters[index]
    if ware == fighter.skill:
        return _with(roster, index, replace(fighter, skill=""))
    if arm is None:
        return _with(roster, index, replace(fighter, wargear=_less(fighter.wargear, ware)))
    held = fighter.arms[arm]
    if ware == held.weapon:
        kept = []
    elif ware in held.attachments:
        kept = [replace(held, attachments=_less(held.attachments, ware))]
    else:
        kept = [replace(held, ammunition=_less(held.ammunition, ware.partition("/")[2]))]
    return _with(roster, index, replace(fighter, arms=_spliced(fighter.arms, arm, *kept)))


def buy_cache(catalogue: Catalogue, roster: Roster) -> Roster:
    after = replace(roster, caches=roster.caches + 1)
    _refuse_new((), gang_breaches(catalogue, replace(after, fighters=())))
    return _paid_for(catalogue, roster, after)


def sell_cache(roster: Roster) -> Roster:
    return replace(roster, caches=max(0, roster.caches - 1))


def _fitted(catalogue: Catalogue, fighter: Hire, ware: str, arm: int | None) -> Hire:
    gun, _, mode = ware.partition("/")
    held = None if arm is None else fighter.arms[arm]
    if mode and (held is None or held.weapon != gun):
        needed = name_of(catalogue, gun).lower()
        reason = f"{name_of(catalogue, ware)} can be bought only for a {needed}."
        raise refusal("weapon.special-ammo", reason)
    if arm is None or held is None:
        raise refusal("attachment.fitting", f"{name_of(catalogue, ware)} needs a weapon to go on.")
    if mode:
        held = replace(held, ammunition=(*held.ammunition, mode))
    else:
        held = replace(held, attachments=(*held.attachments, ware))
    return replace(fighter, arms=_spliced(fighter.arms, arm, held))


def _refuse_new(before: Iterable[Breach], after: Iterable[Breach]) -> None:
    for rule, reason in Counter(after) - Counter(before):
        raise refusal(rule, reason)


def _paid_for(catalogue: Catalogue, before: Roster, after: Roster) -> Roster:
    spent = cost(catalogue, before)
    asked, left = cost(catalogue, after) - spent, max(0, BUDGET - spent)
    if asked > left:
        reason = f"That costs {counted(asked, 'credit')}, and the gang has {left or 'none'} left."
        raise refusal("skirmish.budget", reason)
    return after


def _with(roster: Roster, index: int, fighter: Hire) -> Roster:
    return replace(roster, fighters=_spliced(roster.fighters, index, fighter))


def _spliced(items: tuple[T, ...], index: int, *instead: T) -> tuple[T, ...]:
    return (*items[:index], *instead, *items[index + 1 :])


def _less(ids: tuple[str, ...], one: str) -> tuple[str, ...]:
    return _spliced(ids, ids.index(one))

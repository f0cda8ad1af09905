"""The actions open to the fighter that is acting, and why the others are not."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.options import Option
from wartable.errors import IllegalChoice
from wartable.underhive.actions import attacks, brawling, fixtures, kit, moves
from wartable.underhive.actions.registry import ACTIONS, Action, Cost, action_of, under_way
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter
from wartable.underhive.status import status
from wartable.underhive.words import cite, refusal

_REGISTERED_BY = (attacks, brawling, fixtures, kit, moves)
_FIRST = ("stand-up", "move", "fight", "shoot", "aim", "charge", "take-cover", "retreat", "crawl")


class Entry(NamedTuple):
    name: str
    title: str
    rule: str
    cost: int
    detail: str
    options: tuple[Option, ...]
    bar: IllegalChoice | None


def _open_to(battle: Battle, fighter: Fighter) -> list[Action]:
    now, perks = status(battle, fighter), battle.card(fighter).perks
    return [
        action
        for action in ACTIONS.values()
        if now in action.statuses and (not action.perk or action.perk in perks)
    ]


def options(battle: Battle, fighter: Fighter) -> list[Option]:
    found: list[Option] = []
    for action in sorted(_open_to(battle, fighter), key=_place):
        if not _cost_bar(battle, fighter, action, None):
            found += _affordable(battle, fighter, action, action.options(battle, fighter))
    return found


def _place(action: Action) -> int:
    return _FIRST.index(action.name) if action.name in _FIRST else len(_FIRST)


def _affordable(
    battle: Battle, fighter: Fighter, action: Action, found: Sequence[Option]
) -> list[Option]:
    return [
        each for each in found if not (action.recost and _cost_bar(battle, fighter, action, each))
    ]


def check(battle: Battle, fighter: Fighter, option: Option) -> None:
    """Raises IllegalChoice, with the cause, unless the fighter may do this now."""
    action, now = action_of(option), status(battle, fighter)
    if now not in action.statuses:
        reason = f"{fighter.name} is {now}, which rules out {action.title}."
        raise refusal("action.by-status", reason)
    if action.perk and not battle.has(fighter, action.perk):
        raise refusal(action.perk, f"{fighter.name} lacks the skill or wargear for {action.title}.")
    if bar := _cost_bar(battle, fighter, action, option):
        raise bar
    if action.check:
        action.check(battle, fighter, option)
    elif option not in (offered := action.options(battle, fighter)):
        reason = "" if offered else action.why_none(battle, fighter)
        raise refusal(action.rule, reason or f"{fighter.name} cannot use {action.title} like that.")


def _cost_bar(
    battle: Battle, fighter: Fighter, action: Action, option: Option | None
) -> IllegalChoice | None:
    activation, cost = under_way(battle), action.cost_for(battle, fighter, option)
    if cost.actions > activation.left:
        rule = "action.double" if cost is action.cost else "trait.unwieldy-shooting"
        return refusal(rule, "It takes two actions, and only one is left.")
    if cost is Cost.BASIC and action.name in activation.taken:
        return refusal("action.basic", f"{action.title} is a Basic action: once an activation.")
    if cost.actions and breaks_drill(battle, action.name):
        return refusal("activation.group", "This group must all act as the first of them did.")
    return None


def breaks_drill(battle: Battle, action: str) -> bool:
    """Whether the acting fighter's group must act alike, and this is not how it began."""
    drill = battle.state.drill
    return bool(drill and action not in drill and not under_way(battle).ordered)


def menu(battle: Battle) -> list[Entry]:
    """For a screen: what the acting fighter can do, with the usual things that it cannot."""
    fighter, entries = battle.fighter[under_way(battle).fighter], []
    for action in sorted(_open_to(battle, fighter), key=_place):
        offered, lacking = action.options(battle, fighter), action.why_none(battle, fighter)
        if not lacking and not offered:
            continue
        bar = _cost_bar(battle, fighter, action, None)
        found = [] if bar else _affordable(battle, fighter, action, offered)
        if not found and not bar:
            bar = _cost_bar(battle, fighter, action, offered[0]) if offered else None
            bar = bar or refusal(action.rule, lacking)
        costs = [action.cost_for(battle, fighter, each).actions for each in found]
        costs = costs or [action.cost_for(battle, fighter, None).actions]
        detail = action.detail(battle, fighter) if callable(action.detail) else action.detail
        rule = cite(action.rule)
        entries.append(
            Entry(action.name, action.title, rule, min(costs), detail, tuple(found), bar)
        )
    return entries

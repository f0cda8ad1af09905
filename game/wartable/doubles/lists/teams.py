"""What makes two legal armies a legal team."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wartable.doubles.forces import Ability, Army
from wartable.doubles.lists.limits import Fault
from wartable.engine.words import listed


class Warlord(NamedTuple):
    army: int
    """0 or 1."""
    squad: int


def unified(armies: Sequence[Army]) -> bool:
    """If not, they are a force of convenience."""
    ours, theirs = armies
    return set(ours.faction_keywords) == set(theirs.faction_keywords)


def dispositions(armies: Sequence[Army]) -> list[str]:
    """Those that either army's detachments offer."""
    return [*dict.fromkeys(each for army in armies for each in army.dispositions)]


def warlords(armies: Sequence[Army]) -> list[Warlord]:
    """Who may be the team's, with any that a list puts forward first."""
    claims = {
        Warlord(number, index): squad.warlord
        for number, army in enumerate(armies)
        for index, squad in enumerate(army.squads)
        if squad.warlord != "never" and any(each.character for each in squad.models)
    }
    insisting = [each for each, claim in claims.items() if claim == "must"]
    return insisting or sorted(claims, key=lambda each: claims[each] != "chosen")


def faults(
    abilities: Mapping[str, Ability],
    armies: Sequence[Army],
    warlord: Warlord | None = None,
    disposition: str | None = None,
    limit: int | None = None,
) -> list[Fault]:
    """Empty for a legal team. `limit` is an event's, for each player. What is None is let be."""
    if len(armies) != 2:
        return [Fault("event.roster.two-armies", "A team has two armies.", missing=len(armies) < 2)]
    found = [*_repeats(abilities, armies), *_leadership(armies, warlord)]
    if limit is not None:
        found += _sizes(armies, limit)
    if disposition is not None and disposition not in dispositions(armies):
        reason = "Neither army has a detachment that offers that Force Disposition."
        found.append(Fault("event.roster.disposition-source", reason))
    return found


def _sizes(armies: Sequence[Army], limit: int) -> Iterator[Fault]:
    for army in armies:
        if army.points > limit:
            reason = f"{army.name} costs {army.points:,} points, and each player has {limit:,}."
            yield Fault("event.roster.two-armies", reason)
        elif army.limit > limit:
            reason = f"{army.name} was mustered for {army.limit:,} points, not {limit:,}."
            yield Fault("event.roster.size-limits", reason)


def _repeats(abilities: Mapping[str, Ability], armies: Sequence[Army]) -> Iterator[Fault]:
    ours, theirs = armies
    names = {each.name for each in theirs.squads}
    for squad in {each.name: each for each in ours.squads if each.name in names}.values():
        if "epic hero" in squad.keywords:
            reason = f"Both armies have the Epic Hero {squad.name}."
            yield Fault("event.roster.epic-heroes", reason)
        elif squad.unique:
            yield Fault("event.roster.once-per-army", f"A team may have only one {squad.name}.")
    taken = {id_ for each in theirs.squads for id_ in each.abilities}
    for id_ in dict.fromkeys(id_ for each in ours.squads for id_ in each.abilities):
        if id_ in taken and abilities[id_].kind == "enhancement":
            kind = "upgrade" if abilities[id_].upgrade else "enhancement"
            reason = f"Both armies have the {kind} {abilities[id_].name}."
            yield Fault(f"event.roster.{kind}s", reason)


def _leadership(armies: Sequence[Army], warlord: Warlord | None) -> Iterator[Fault]:
    rule, able = "event.roster.warlord", warlords(armies)
    squads = [armies[each.army].squads[each.squad] for each in able]
    names = [each.name for each in squads if each.warlord == "must"]
    if not able:
        yield Fault(rule, "The team needs a Character to be its Warlord.", missing=True)
    elif len(names) > 1:
        yield Fault(rule, f"{listed(names)} must each be the Warlord, and a team has one.")
    elif warlord is not None and warlord not in able:
        only = names[0] if names else "one of the team's own Characters"
        yield Fault(rule, f"The Warlord must be {only}.")

"""What an army may hold. The book has no army lists, so every limit here is a house rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wartable.engine.words import counted
from wartable.fantasy.content import WARLORD, Army, Catalogue, Muster, UnitType

SIZES = {1000: "Small", 2000: "Standard", 3000: "Grand"}
"""The usual points limits. An army may be built to any from LEAST_LIMIT to MOST_LIMIT."""
LEAST_LIMIT, MOST_LIMIT = 250, 10_000
MOST_UNITS, MOST_MODELS = 20, 150
MOST_GROUND = 300
"""In square inches, with each base taken as a square: about a third of a deployment zone."""
LONGEST_NAME = 40
UNIQUE = "unique"

_POINTS_PER_COPY = 1000


class Fault(NamedTuple):
    rule: str
    reason: str
    unit: int | None = None
    """The place in the army of the unit that it concerns."""
    missing: bool = False
    """Whether it is only something that has yet to be added."""


class Tally(NamedTuple):
    """One limit, and how much of it an army uses."""

    rule: str
    label: str
    used: int
    most: int


def units_of(content: Catalogue, faction: str) -> list[UnitType]:
    return [each for each in content.units.values() if each.faction == faction]


def sizes(unit: UnitType) -> range:
    return range(unit.least, max(unit.least, unit.most) + 1)


def most_copies(unit: UnitType, limit: int) -> int:
    return 1 if UNIQUE in unit.keywords else 1 + max(1, limit // _POINTS_PER_COPY)


def tallies(content: Catalogue, army: Army) -> list[Tally]:
    """Units that the content lacks count for nothing."""
    known = [(content.units[id_], size) for id_, size in army.units if id_ in content.units]
    points = sum(unit.price(size) for unit, size in known)
    lords = sum(unit.price(size) for unit, size in known if WARLORD in unit.keywords)
    ground = round(sum(unit.base**2 * size for unit, size in known))
    return [
        Tally(_cite("points"), "points", points, army.limit),
        Tally(_cite("warlords"), "points of warlords", lords, army.limit // 2),
        Tally(_cite("numbers"), "units", len(known), MOST_UNITS),
        Tally(_cite("numbers"), "models", sum(size for _, size in known), MOST_MODELS),
        Tally(_cite("numbers"), "square inches of bases", ground, MOST_GROUND),
    ]


def faults(content: Catalogue, army: Army) -> list[Fault]:
    """All that keeps it from being played."""
    if army.faction not in content.factions:
        return [Fault(_cite("faction"), f'There is no faction "{army.faction}".')]
    found = [*_unit_faults(content, army)]
    if not LEAST_LIMIT <= army.limit <= MOST_LIMIT:
        reason = f"The points limit must be from {LEAST_LIMIT} to {MOST_LIMIT:,}."
        return [*found, Fault(_cite("points"), reason)]
    found += [
        Fault(rule, f"The army has {used:,} {label}, and may have {most:,}.")
        for rule, label, used, most in tallies(content, army)
        if used > most
    ]
    leads = {
        WARLORD in content.units[id_].keywords for id_, _ in army.units if id_ in content.units
    }
    if True not in leads:
        found.append(Fault(_cite("warlords"), "The army needs a warlord to lead it.", missing=True))
    if False not in leads:
        reason = "The army needs a unit that is not a warlord."
        found.append(Fault(_cite("warlords"), reason, missing=True))
    return found


def added(content: Catalogue, army: Army, unit: str) -> Army:
    """With one more unit, at its smallest."""
    return replace(army, units=(*army.units, Muster(unit, content.units[unit].least)))


def resized(army: Army, place: int, size: int) -> Army:
    units = (e._replace(size=size) if n == place else e for n, e in enumerate(army.units))
    return replace(army, units=tuple(units))


def removed(army: Army, place: int) -> Army:
    return replace(army, units=army.units[:place] + army.units[place + 1 :])


def why_not_add(content: Catalogue, army: Army, unit: str) -> Fault | None:
    """The first limit that the army would break with one more of this unit."""
    after = faults(content, added(content, army, unit))
    lord = WARLORD in content.units[unit].keywords
    relevant = (
        each
        for each in after
        if not each.missing
        and each.unit in (None, len(army.units))
        and (lord or each.rule != _cite("warlords"))
    )
    return next(relevant, None)


def _unit_faults(content: Catalogue, army: Army) -> Iterator[Fault]:
    copies = Counter[str]()
    for place, (id_, size) in enumerate(army.units):
        unit = content.units.get(id_)
        if unit is None:
            yield Fault(_cite("faction"), f'There is no unit "{id_}".', place)
            continue
        if unit.faction != army.faction:
            reason = f"{unit.name} is not a unit of {content.factions[army.faction].name}."
            yield Fault(_cite("faction"), reason, place)
        if size not in (allowed := sizes(unit)):
            span = f"{allowed[0]} to " * (len(allowed) > 1) + counted(allowed[-1], "model")
            yield Fault(_cite("unit-size"), f"{unit.name} has {span}, not {size}.", place)
        copies[id_] += 1
        if copies[id_] > (most := most_copies(unit, army.limit)):
            reason = f"The army may have only {counted(most, 'unit')} of {unit.name}."
            yield Fault(_cite("copies"), reason, place)


def _cite(rule: str) -> str:
    return f"fantasy.army.{rule}"

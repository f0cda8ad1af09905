"""What makes one army legal."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wartable.doubles.lists import outfits, rosters
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Allies, Codex, Datasheet, Enhancement
from wartable.engine.words import counted, listed


class Fault(NamedTuple):
    rule: str
    reason: str
    unit: int | None = None
    """The place in the list of the unit that it concerns."""
    missing: bool = False
    """Whether it is only something that has yet to be added."""


class Size(NamedTuple):
    name: str
    points: int
    detachment_points: int
    """One detachment on its own may cost more."""
    enhancements: int
    copies: int
    house_rule: bool = False


SIZES = (
    Size("Patrol", 500, 1, 1, 1, house_rule=True),
    Size("Incursion", 1000, 2, 2, 2),
    Size("Strike Force", 2000, 3, 4, 3),
)
LEAST_POINTS, MOST_POINTS = 100, SIZES[-1].points


def size_for(limit: int) -> Size:
    """The smallest battle size that holds one player's points."""
    return next((each for each in SIZES if limit <= each.points), SIZES[-1])


def faults(codex: Codex, roster: Roster) -> list[Fault]:
    """Empty for a legal army."""
    checks = (_points, _detachments, _units, _enhancements, _attachments, _allies)
    return [each for check in checks for each in check(codex, roster)]


def doubts(codex: Codex, roster: Roster) -> list[Fault]:
    """Wargear that the data does not offer. It has gaps, so the army can still be played."""
    return [
        Fault("doubles.muster.wargear", f"{sheet.name}: {reason}.", index)
        for index, entry in enumerate(roster.entries)
        for sheet in [codex.sheets[entry.sheet]]
        for reason in outfits.doubts(sheet, entry)
    ]


def most_copies(codex: Codex, roster: Roster, sheet: Datasheet) -> int:
    keywords = rosters.keywords_of(codex, roster, sheet)
    if sheet.unique or "epic hero" in keywords:
        return 1
    doubled = "battleline" in keywords or "dedicated transport" in keywords
    return size_for(roster.limit).copies * (2 if doubled else 1)


def can_join(codex: Codex, roster: Roster, index: int, other: int) -> bool:
    """By their datasheets, whoever else is attached."""
    entry = roster.entries[index]
    sheet, guard = codex.sheets[entry.sheet], codex.sheets[roster.entries[other].sheet]
    enhancement = rosters.enhancement_of(codex, entry)
    wanted = {*sheet.bodyguards, *(enhancement.bodyguards if enhancement else ())}
    names = (guard.id.rpartition("/")[2], *guard.keywords)
    return bool(sheet.attaches) and not guard.attaches and not wanted.isdisjoint(names)


def _rule(roster: Roster, rule: str) -> str:
    return "doubles.muster.patrol" if size_for(roster.limit).house_rule else rule


def _points(codex: Codex, roster: Roster) -> Iterator[Fault]:
    if not roster.entries:
        yield Fault("doubles.muster.points", "The army has no units.", missing=True)
    if (spent := rosters.points(codex, roster)) > roster.limit:
        reason = f"The army costs {spent:,} points, and its limit is {roster.limit:,}."
        yield Fault("doubles.muster.points", reason)


def _detachments(codex: Codex, roster: Roster) -> Iterator[Fault]:
    rule, size = "doubles.muster.detachments", size_for(roster.limit)
    chosen = [codex.detachments[each] for each in roster.detachments]
    if not chosen:
        yield Fault(rule, "The army needs a detachment.", missing=True)
    cost = sum(each.cost for each in chosen)
    if len(chosen) > 1 and cost > size.detachment_points:
        reason = f"The detachments cost {cost} DP, and it has {size.detachment_points}."
        dear = any(each.cost > size.detachment_points for each in chosen)
        yield Fault(_rule(roster, "doubles.core.incursion-detachment" if dear else rule), reason)
    for index, each in enumerate(chosen):
        for other in chosen[:index]:
            if each is other or set(each.tags) & set(other.tags):
                yield Fault(rule, f"{each.name} cannot be taken with {other.name}.")


def _units(codex: Codex, roster: Roster) -> Iterator[Fault]:
    seen = Counter[str]()
    for index, entry in enumerate(roster.entries):
        sheet = codex.sheets[entry.sheet]
        seen[sheet.id] += 1
        sizes, most = outfits.sizes(sheet), most_copies(codex, roster, sheet)
        if sheet.unplayable:
            reason = f"{sheet.name} cannot be taken: {sheet.unplayable}."
            yield Fault("doubles.muster.units", reason, index)
        elif entry.size not in sizes:
            unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes)
            span = f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(map(str, sizes), "or")
            reason = f"{sheet.name} has {counted(entry.size, 'model')}, and needs {span}."
            yield Fault("doubles.muster.units", reason, index)
        if seen[sheet.id] > most:
            reason = f"The army may have {counted(most, 'unit')} of {sheet.name}."
            yield Fault(_rule(roster, "doubles.muster.copies"), reason, index)


def _enhancements(codex: Codex, roster: Roster) -> Iterator[Fault]:
    rule, most = "doubles.core.enhancements", size_for(roster.limit).enhancements
    seen, units = Counter[str](), set()
    for index, entry in enumerate(roster.entries):
        if not (taken := rosters.enhancement_of(codex, entry)):
            continue
        name, unit = taken.ability.name, index if entry.joins is None else entry.joins
        seen[taken.id] += 1
        if reason := _why_not_borne(codex, roster, index, taken):
            yield Fault(rule, reason, index)
        if seen[taken.id] > taken.copies:
            reason = f"The army may have {counted(taken.copies, 'copy', 'copies')} of {name}."
            yield Fault("doubles.core.upgrades" if taken.ability.upgrade else rule, reason, index)
        if seen[taken.id] == 1 and len(seen) > most:
            reason = f"The army may have {counted(most, 'enhancement')}."
            yield Fault(_rule(roster, rule), reason, index)
        if unit in units:
            yield Fault(rule, "A unit has one enhancement, whoever is attached to it.", index)
        units.add(unit)


def _why_not_borne(codex: Codex, roster: Roster, index: int, taken: Enhancement) -> str:
    sheet, name = codex.sheets[roster.entries[index].sheet], taken.ability.name
    keywords = {each.removesuffix("s") for each in rosters.keywords_of(codex, roster, sheet)}

    def has(word: str) -> bool:
        return word.removesuffix("s") in keywords

    lenders = [each for each in codex.allies if sheet.id in each.sheets]
    if not any(taken in codex.detachments[each].enhancements for each in roster.detachments):
        return f"{name} is not from one of the army's detachments."
    if has("epic hero"):
        return f"{sheet.name} is an Epic Hero, and takes no enhancement."
    if lenders and not any(each.enhanced for each in lenders):
        return f"{sheet.name} is an ally, and takes no enhancement."
    if taken.for_character and not has("character"):
        return f"{name} is for a Character, which {sheet.name} is not."
    if barred := [each.upper() for each in taken.barred if has(each)]:
        return f"{name} is not for {listed(barred)} units."
    if not any(all(map(has, each)) for each in taken.needs):
        wanted = listed((" ".join(each).upper() for each in taken.needs), "or")
        return f"{name} is only for {wanted} units."
    return ""


def _attachments(codex: Codex, roster: Roster) -> Iterator[Fault]:
    rule, taken = "doubles.muster.attachments", set()
    for index, entry in enumerate(roster.entries):
        sheet = codex.sheets[entry.sheet]
        if entry.joins is None:
            if sheet.attaches == "support":
                yield Fault(rule, f"{sheet.name} is Support, and must be attached.", index, True)
            continue
        guard = codex.sheets[roster.entries[entry.joins].sheet].name
        if not can_join(codex, roster, index, entry.joins):
            yield Fault(rule, f"{sheet.name} cannot be attached to {guard}.", index)
        elif (entry.joins, sheet.attaches) in taken:
            yield Fault(rule, f"{guard} already has its {sheet.attaches.title()}.", index)
        taken.add((entry.joins, sheet.attaches))


def _allies(codex: Codex, roster: Roster) -> Iterator[Fault]:
    """Where two rules lend a datasheet, the last one that the army qualifies for counts."""
    lent: dict[Allies, list[int]] = {}
    for index, entry in enumerate(roster.entries):
        lenders = [each for each in codex.allies if entry.sheet in each.sheets]
        usable = [
            each
            for each in lenders
            if not each.detachments or set(each.detachments) & set(roster.detachments)
        ]
        if usable:
            lent.setdefault(usable[-1], []).append(index)
        elif lenders:
            ids = lenders[0].detachments
            names = [codex.detachments[e].name for e in ids if e in codex.detachments] or ids
            reason = f"{codex.sheets[entry.sheet].name} needs {listed(names, 'or')}."
            yield Fault("doubles.muster.detachments", reason, index)
    for allies, indices in lent.items():
        yield from _ally_limits(codex, roster, allies, indices)


def _ally_limits(
    codex: Codex, roster: Roster, allies: Allies, indices: list[int]
) -> Iterator[Fault]:
    """A Patrol has half of an Incursion's points for allies, and as many units."""
    rule, size = "doubles.force.size-limits", size_for(roster.limit).points
    row = max(size, SIZES[1].points)
    spent = sum(rosters.price(codex, roster, each) for each in indices)
    for most in (points * size // row for at, points in allies.points if at == row):
        if spent > most:
            reason = f"The army may spend {most:,} points on {allies.name}, not {spent:,}."
            yield Fault(rule, reason, indices[-1])
    for at, keyword, most in allies.units:
        found = [e for e in indices if keyword in codex.sheets[roster.entries[e].sheet].keywords]
        if at == row and len(found) > most:
            units = counted(most, f"{keyword.upper()} unit")
            yield Fault(rule, f"The army may have {units} from {allies.name}.", found[-1])

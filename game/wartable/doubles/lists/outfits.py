"""One unit's size and wargear."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from wartable.doubles.lists.rosters import MOST_GEAR, Entry, Group, carried
from wartable.doubles.lists.sheets import Datasheet, Gear, Shape, Swap
from wartable.engine.words import counted, listed

_MOST_TRIES = 2000


class Refit(NamedTuple):
    """Other wargear that a model could carry."""

    label: str
    gear: Gear
    points: int
    """What it adds to the price."""


def sizes(sheet: Datasheet) -> list[int]:
    most = max((each.models for each in sheet.prices), default=0)
    found = {size for shape in sheet.shapes for size in _span(shape)}
    return sorted(each for each in found if each <= most or not most)


def standard(sheet: Datasheet, size: int | None = None) -> Entry:
    """The unit with its standard wargear, at its least size unless one is given."""
    numbers = _numbers(sheet, sizes(sheet)[0] if size is None else size)
    groups = (Group(r.name, n, r.gear) for r, n in zip(sheet.roles, numbers, strict=True))
    return Entry(sheet.id, tidied(sheet, groups))


def resized(sheet: Datasheet, entry: Entry, size: int) -> Entry:
    """Models with other wargear are kept as far as the new size allows."""
    result = replace(entry, groups=standard(sheet, size).groups)
    for group in entry.groups:
        usual = sheet.role(group.role).gear
        for _ in range(group.models * (group.gear != usual)):
            for index, each in enumerate(result.groups):
                if (each.role, each.gear) == (group.role, usual):
                    changed = refitted(sheet, result, index, group.gear)
                    result = result if doubts(sheet, changed) else changed
                    break
    return result


def refits(sheet: Datasheet, entry: Entry, index: int) -> list[Refit]:
    """What one model of that group can change to: by one option, or back to the standard."""
    group = entry.groups[index]
    role, before = sheet.role(group.role), len(doubts(sheet, entry))
    labels = {role.gear: "Standard wargear"}
    for _, swap, gains, gear in steps(sheet, group.role, group.gear):
        verb = f"Swap {described(swap.loses)} for" if swap.loses else "Add"
        labels.setdefault(gear, f"{verb} {described(gains)}")
    paid = sum(role.items[each].cost for each in group.gear)
    return [
        Refit(label, gear, sum(role.items[each].cost for each in gear) - paid)
        for gear, label in labels.items()
        if gear != group.gear and len(gear) <= MOST_GEAR
        if gear == role.gear or len(doubts(sheet, refitted(sheet, entry, index, gear))) <= before
    ]


def refitted(sheet: Datasheet, entry: Entry, index: int, gear: Gear, models: int = 1) -> Entry:
    group = entry.groups[index]
    groups = [*entry.groups, Group(group.role, models, gear)]
    groups[index] = group._replace(models=group.models - models)
    return replace(entry, groups=tidied(sheet, groups))


def tidied(sheet: Datasheet, groups: Iterable[Group]) -> tuple[Group, ...]:
    """In the datasheet's order, with models that are alike together."""
    totals = Counter[tuple[str, Gear]]()
    for group in groups:
        totals[group.role, tuple(sorted(group.gear))] += group.models
    return tuple(
        Group(name, models, gear)
        for role in sheet.roles
        for (name, gear), models in totals.items()
        if name == role.name and models > 0
    )


def doubts(sheet: Datasheet, entry: Entry) -> list[str]:
    """Where it departs from the datasheet's make-up and options, which have gaps of their own."""
    found = []
    numbers = [sum(g.models for g in entry.groups if g.role == r.name) for r in sheet.roles]
    if entry.size in sizes(sheet) and not any(_fits(shape, numbers) for shape in sheet.shapes):
        found.append("its datasheet has no such mix of models")
    left = Counter({n: _allowance(each, entry.size) for n, each in enumerate(sheet.swaps)})
    ways = {group: _ways(sheet, group) for group in entry.groups}
    for group in sorted(entry.groups, key=lambda each: len(ways[each])):
        for _ in range(group.models):
            way = next((each for each in ways[group] if each <= left), None)
            if way is None:
                verdict = "too many models have" if ways[group] else "no option gives"
                found.append(f"{verdict} {described(group.gear)} ({group.role})")
                break
            left.subtract(way)
    return found + list(_over_rations(sheet, entry))


def described(gear: Gear) -> str:
    counts = Counter(gear).items()
    return listed(f"{n} × {name}" if n > 1 else name for name, n in counts) if gear else "nothing"


def _span(shape: Shape) -> range:
    return range(sum(least for least, _ in shape), sum(most for _, most in shape) + 1)


def _fits(shape: Shape, numbers: list[int]) -> bool:
    return all(least <= n <= most for (least, most), n in zip(shape, numbers, strict=True))


def _numbers(sheet: Datasheet, size: int) -> list[int]:
    """The most numerous role takes the extra models, even beyond what is legal."""
    shape = min(sheet.shapes, key=lambda each: min(abs(size - n) for n in _span(each)))
    numbers = [least for least, _ in shape]
    order = sorted(range(len(shape)), key=lambda each: (-shape[each][0], -shape[each][1]))
    for index in order:
        spare = size - sum(numbers)
        numbers[index] += max(-numbers[index], min(spare, shape[index][1] - numbers[index]))
    numbers[order[0]] += size - sum(numbers)
    return numbers


def _allowance(swap: Swap, size: int) -> int:
    return swap.most * (size // swap.per) if swap.per else swap.most or size


def steps(sheet: Datasheet, role: str, gear: Gear) -> Iterator[tuple[int, Swap, Gear, Gear]]:
    """Each option that a model can take, with its number, what it gains and what it then has."""
    had = Counter(gear)
    for number, swap in enumerate(sheet.swaps):
        if swap.role in ("", role) and Counter(swap.loses) <= had:
            kept = tuple((had - Counter(swap.loses)).elements())
            yield from ((number, swap, c, tuple(sorted(kept + c))) for c in swap.choices)


def _ways(sheet: Datasheet, group: Group) -> list[Counter[int]]:
    """The sets of options that turn the standard wargear into the group's, the shortest first."""
    wanted, usual = Counter(group.gear), sheet.role(group.role).gear
    tradable = {name for swap in sheet.swaps for name in swap.loses}
    alone = sizes(sheet)[-1] == 1
    queue: list[tuple[Gear, tuple[int, ...]]] = [(usual, ())]
    seen, found = set(queue), []
    for gear, taken in queue:
        if gear == group.gear:
            found.append(Counter(taken))
            continue
        for number, swap, gains, after in steps(sheet, group.role, gear):
            state = after, tuple(sorted((*taken, number)))
            repeats = swap.most if alone or not swap.loses else 1
            spare, lacking = Counter(after) - wanted, wanted - Counter(gear)
            useful = any(each in lacking or each in tradable for each in gains)
            stuck = any(each in spare and each not in tradable for each in gains)
            if useful and not stuck and taken.count(number) < max(1, repeats) and state not in seen:
                seen.add(state)
                queue += [state] * (len(queue) < _MOST_TRIES)
    return found


def _over_rations(sheet: Datasheet, entry: Entry) -> Iterator[str]:
    had = Counter[str]()
    for item, models in carried(sheet, entry):
        had[item.name] += models
    for ration in sheet.rations:
        share = entry.size / ration.per if ration.per else 1
        most, alike = int(ration.most * share), int(ration.alike * share)
        if sum(had[each] for each in ration.items) > most:
            yield f"it may have {counted(most, 'item')} out of {listed(ration.items)}"
        elif ration.alike and any(had[each] > max(1, alike) for each in ration.items):
            yield f"it may have {max(1, alike)} each of {listed(ration.items)}"

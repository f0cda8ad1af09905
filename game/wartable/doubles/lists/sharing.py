"""Works out who carries what, where a list only totals a unit's wargear."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from wartable.doubles.lists import outfits
from wartable.doubles.lists.sheets import Datasheet, Gear, Item, Role

_MOST_KITS = 300
_MOST_TRIES = 3000


def shared_out(sheet: Datasheet, role: Role, models: int, totals: Counter[str]) -> list[Gear]:
    """Each model's wargear: by the datasheet's options if they allow it, or else evenly."""
    if all(total % models == 0 for total in totals.values()):
        return _evenly(role, models, totals)
    kits = [each for each in _kits(sheet, role, totals) if Counter(each) <= totals]
    return _cover(kits, models, totals, count()) or _evenly(role, models, totals)


def _kits(sheet: Datasheet, role: Role, totals: Counter[str]) -> list[Gear]:
    kits = [role.gear]
    for kit in kits:
        for _, _, gains, gear in outfits.steps(sheet, role.name, kit):
            fresh = all(gear.count(each) <= max(1, gains.count(each)) for each in gains)
            if fresh and gear not in kits and set(gains) <= set(totals) and len(kits) < _MOST_KITS:
                kits.append(gear)
    return kits


def _cover(
    kits: list[Gear], models: int, left: Counter[str], tries: Iterator[int]
) -> list[Gear] | None:
    """Kits that add up to exactly what is left. Somebody must carry the rarest item."""
    if not left:
        return None if models and () not in kits else [()] * models
    if not models or next(tries) > _MOST_TRIES:
        return None
    rarest = min(left, key=left.__getitem__)
    for kit in kits:
        if rarest in kit and Counter(kit) <= left:
            rest = _cover(kits, models - 1, left - Counter(kit), tries)
            if rest is not None:
                return [*rest, kit]
    return None


def _evenly(role: Role, models: int, totals: Counter[str]) -> list[Gear]:
    """Each item goes to the model with the fewest of it, and then of its kind."""
    hands: list[list[str]] = [[] for _ in range(models)]
    for name, total in totals.most_common():
        alike = {e for e in totals if _kind(role.items[e]) == _kind(role.items[name])}
        for _ in range(total):
            loads = [(hand.count(name), sum(e in alike for e in hand), len(hand)) for hand in hands]
            hands[loads.index(min(loads))].append(name)
    return [tuple(sorted(each)) for each in hands]


def _kind(item: Item) -> set[bool]:
    return {bool(each.range) for weapon in item.weapons for each in weapon.profiles}

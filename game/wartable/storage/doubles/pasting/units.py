"""Matches one written unit's models and wargear to its datasheet."""

import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import MOST_GEAR, MOST_MODELS, Entry, Group, base_price
from wartable.doubles.lists.sharing import shared_out
from wartable.doubles.lists.sheets import Datasheet, Gear, Role, plain
from wartable.engine.faults import require
from wartable.storage.doubles.pasting.written import Mention, WrittenUnit

_ALIKE = 0.85


@dataclass(slots=True)
class _Block:
    """Some models, with their wargear. No role or number is written for a unit's own."""

    role: Role | None
    models: int | None
    gear: list[tuple[str, int | None]] = field(default_factory=list)


def entry_for(sheet: Datasheet, unit: WrittenUnit, missing: list[str]) -> Entry:
    """What cannot be matched is added to `missing`. Raises ValueError past the limits."""
    own, *blocks = _blocks(sheet, unit, missing)
    named = sum(each.models or 0 for each in blocks)
    size = max(named, unit.size or 0) or _likely_size(sheet, unit, own)
    require(size <= MOST_MODELS, f"{sheet.name} has more than {MOST_MODELS} models")
    if size > named:
        blocks.append(_Block(None, size - named, own.gear))
    else:
        blocks[0].gear += [(name, count or 1) for name, count in own.gear]
    places = Counter({role: models for role, models, _ in outfits.standard(sheet, size).groups})
    commonest = sheet.role(places.most_common(1)[0][0])
    groups, loose = [], Counter[Gear | None]()
    for block in blocks:
        kits = _kits(sheet, block.role or commonest, block)
        if block.role:
            places[block.role.name] -= len(kits)
            groups += [_group(sheet, block.role, each, missing) for each in kits]
        else:
            loose.update(kits)
    # Models that are not named fill the standard places; odd wargear goes to the leader.
    rarest_first = [kit for kit, models in reversed(loose.most_common()) for _ in range(models)]
    for kit in sorted(rarest_first, key=lambda each: loose[each]):
        free = [each for each in sheet.roles if places[each.name] > 0] or [commonest]
        role = next((each for each in free if each.gear == kit), free[0])
        role = min(free, key=lambda each: _misfit(sheet, each, kit)) if role.gear != kit else role
        places[role.name] -= 1
        groups.append(_group(sheet, role, kit, missing))
    return Entry(sheet.id, outfits.tidied(sheet, groups), warlord=unit.warlord)


def singular(name: str) -> str:
    """As `plain`, and whatever its number."""
    return plain(re.sub(r"s\b", "", name.casefold()))


def _blocks(sheet: Datasheet, unit: WrittenUnit, missing: list[str]) -> list[_Block]:
    """The unit's own, then one for each lot of models."""
    blocks = [_Block(None, None)]
    named: _Block | None = None
    for mention in unit.mentions:
        items = [] if mention.models else _items(sheet, mention.name)
        if items:
            blocks[-1].gear += [(each, mention.count) for each in items]
        elif not mention.name:
            blocks.append(_Block(named.role if named else None, mention.count))
            if named:
                named.models = max(0, (named.models or 0) - (mention.count or 0))
        elif role := _role(sheet, mention, missing):
            blocks.append(named := _Block(role, 1 if mention.count is None else mention.count))
        else:
            copies = f"{mention.count} × " if (mention.count or 1) > 1 else ""
            missing.append(f'{sheet.name}: its datasheet has no {copies}"{mention.name}".')
    return [blocks[0], *(each for each in blocks[1:] if each.models)]


def _items(sheet: Datasheet, written: str) -> list[str]:
    """One name may stand for several items, as in "Sword and shield"."""
    names = {singular(old): new for old, new in sheet.renamed}
    names |= {singular(_unbracketed(each)): each for each in sheet.roles[0].items}
    names |= {singular(each): each for each in sheet.roles[0].items}
    exact = {plain(each): each for each in sheet.roles[0].items}
    if found := exact.get(plain(written)) or names.get(singular(_unbracketed(written))):
        return [found]
    parts = [names.get(singular(each), "") for each in re.split(" and | & ", written.lower())]
    return parts if all(parts) else []


def _role(sheet: Datasheet, mention: Mention, missing: list[str]) -> Role | None:
    short = re.split(r" w/| with | \(", mention.name.lower())[0]
    roles = {singular(each.name): each for each in sheet.roles}
    if found := roles.get(singular(mention.name)) or roles.get(singular(short)):
        return found
    likeness = {key: SequenceMatcher(None, key, singular(short)).ratio() for key in roles}
    nearest = max(likeness, key=likeness.__getitem__)
    if likeness[nearest] < _ALIKE:
        if not mention.models:
            return None
        if len(roles) > 1:
            missing.append(f'{sheet.name}: "{mention.name}" plays as {roles[nearest].name}.')
    return roles[nearest]


def _likely_size(sheet: Datasheet, unit: WrittenUnit, own: _Block) -> int:
    """That of its commonest item, or else the largest that its points pay for."""
    sizes = outfits.sizes(sheet)
    commonest = max((count or 0 for _, count in own.gear), default=0)
    paid = [each for each in sizes if base_price(sheet, each) <= (unit.points or 0)]
    if commonest in sizes and (commonest in paid or not paid):
        return commonest
    return paid[-1] if paid else sizes[0]


def _kits(sheet: Datasheet, role: Role, block: _Block) -> list[Gear | None]:
    """None for a model with no wargear written."""
    models, totals = block.models or 0, Counter[str]()
    for name, count in block.gear:
        totals[name] += models if count is None else count
    require(totals.total() <= models * (MOST_GEAR // 2), f"{sheet.name} has too much wargear")
    return [*shared_out(sheet, role, models, +totals)] if block.gear else [None] * models


def _misfit(sheet: Datasheet, role: Role, kit: Gear | None) -> bool:
    """Whether that kind of model can never have some of that wargear."""
    offered = {n for s in sheet.swaps if s.role in ("", role.name) for c in s.choices for n in c}
    return not set(kit or ()) <= offered | set(role.gear)


def _group(sheet: Datasheet, role: Role, kit: Gear | None, missing: list[str]) -> Group:
    """A model whose melee weapon was not matched still needs something to fight with."""

    def blades(gear: Gear) -> Gear:
        profiles = {n: [p for w in role.items[n].weapons for p in w.profiles] for n in gear}
        return tuple(name for name in gear if any(not each.range for each in profiles[name]))

    gear = role.gear if kit is None else kit
    if not blades(gear) and (usual := blades(role.gear)[:1]):
        missing.append(f"{sheet.name}: {role.name} has no melee weapon, and gets {usual[0]}.")
        gear += usual
    return Group(role.name, 1, gear)


def _unbracketed(name: str) -> str:
    return re.sub(r"\(.*\)", "", name)

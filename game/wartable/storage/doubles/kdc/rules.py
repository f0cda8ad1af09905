"""Weapons, core abilities and other abilities."""

import re
from functools import cache

from wartable.doubles.forces import Ability, Amount, Profile, Trait, Weapon
from wartable.storage.doubles.kdc.source import Record, described, first, lowered, many
from wartable.storage.doubles.texts import reworded, titled, wordings

_AMOUNT = re.compile(r"(?:(\d*)d(\d))?\+?(\d*)")
_CORE = re.compile(
    r"(deep-strike|fights-first|hover|infiltrators|lone-operative|stealth|super-heavy-walker)$"
    r"|(deadly-demise|feel-no-pain|firing-deck|scouts)-(\d*d\d(?:-(?:plus-)?\d)?|\d+)\b"
    r"|(damaged)-1-(\d+)"
)


def amount(written: int | str) -> Amount:
    found = _AMOUNT.fullmatch(str(written).lower())
    assert found, written
    dice, sides, plus = found.groups()
    return Amount(int(plus or 0), int(dice or 1), int(sides)) if sides else Amount(int(plus))


def core_trait(id_: str) -> Trait | None:
    if not (found := _CORE.match(id_)):
        return None
    name, *value = filter(None, found.groups())
    return Trait(name, amount(re.sub("-(plus-)?", "+", value[0])) if value else Amount())


@cache
def weapon(faction: str, id_: str) -> Weapon | None:
    if not (record := first("weapons", faction_id=faction, id=id_)):
        return None
    return Weapon(f"{faction}/{id_}", record["name"], tuple(map(_profile, record["profiles"])))


def ability_record(faction: str, id_: str | None) -> Record:
    """Some are filed under a Chapter or another faction that shares them."""
    own = first("abilities", faction_id=faction, ability_id=id_)
    return own or first("abilities", ability_id=id_)


@cache
def ability(
    faction: str,
    id_: str,
    kind: str,
    name: str = "",
    effect: str | None = None,
    cost: int = 0,
    upgrade: bool = False,
) -> Ability:
    """`effect` is the id that its effect is filed under, if that is not its own."""
    record = ability_record(faction, effect or id_)
    name = name or record.get("name") or id_.replace("-", " ").upper()
    text = described(record) if record else ""
    name = titled(name) if name.isupper() else name
    found = Ability(f"{faction}/{id_}", name, kind, text, cost, bool(text), upgrade=upgrade)
    return reworded(found)


def unit_ability(unit: Record, id_: str, name: str = "") -> Ability:
    """One that we enforce for other datasheets only has an id of its own on this one."""
    faction = unit["faction_id"]
    ours = wordings().get(f"{faction}/{id_}")
    if ours and unit["id"] not in ours.sheets and (ours.sheets or ours.kind not in (None, "unit")):
        return ability(faction, f"{id_}@{unit['id']}", "unit", name, id_)
    return ability(faction, id_, "unit", name)


def _profile(record: Record) -> Profile:
    stats = record["stats"]
    keywords = many(record, "keywords")
    traits = [_trait(each) for each in keywords if each["keyword_id"] != "hunter"]
    prey = lowered(record.get("target_restrictions") or {}, "required_keywords_any") + tuple(
        word
        for each in keywords
        if each["keyword_id"] == "hunter"
        for word in _trait(each).keywords
    )
    traits += [Trait("hunter", keywords=tuple(dict.fromkeys(prey)))] if prey else []
    return Profile(
        record["name"],
        0.0 if record["range"] == "Melee" else float(record["range"]),
        amount(stats["A"]),
        stats.get("BS") or stats.get("WS") or 0,
        amount(stats["S"]),
        -abs(stats["AP"]),
        amount(stats["D"]),
        tuple(dict.fromkeys(traits)),
    )


def _trait(record: Record) -> Trait:
    name, details = record["keyword_id"], record.get("parameters") or {}
    value = details.get("value") or details.get("threshold") or int(name == "blast")
    keywords = lowered(details, "required_target_keywords_any")
    if target := details.get("target_keyword"):
        keywords = tuple(target.lower().split("/"))
    elif barred := lowered(details, "excluded_target_keywords"):
        keywords = (f"non-{'/'.join(barred)}",)
    return Trait("close-quarters" if name == "pistol" else name, amount(value), keywords)

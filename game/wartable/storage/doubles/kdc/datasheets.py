"""Turns a unit's records into a Datasheet."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cache

from wartable.doubles.forces import Ability, Hold, Stats, Trait
from wartable.doubles.lists.sheets import Datasheet, Price, Role, Shape, plain
from wartable.storage.doubles.kdc import rules
from wartable.storage.doubles.kdc.source import Record, first, lowered, many, records, where
from wartable.storage.doubles.kdc.wargear import Armoury
from wartable.storage.doubles.texts import Correction, corrections

_MILLIMETRES = 25.4
_FLYING_BASES = {"small": 32, "large": (120 + 92) / 2}
_WIDEST_HULL = 200
_LARGE = 10
"""The W from which a model may have a Damaged rule, which the data nearly always leaves out."""
_DAMAGED = Ability(
    "unknown/damaged",
    "Damaged (if it has that rule)",
    "unit",
    "The data does not say whether this model weakens as it loses wounds. If its datasheet "
    "does, apply that by hand.",
)


def datasheet(id_: str, unit: Record, host: Record) -> Datasheet:
    """`host` is the faction of the army that takes it."""
    faction, hosts = unit["faction_id"], lowered(host, "keywords")
    mend = corrections().sheets.get(f"{faction}/{unit['id']}", Correction())
    ids = [each for each in (*many(unit, "ability_ids"), *mend.gains) if each not in mend.loses]
    attaches = unit.get("attachment_role", "") if _bodyguards(unit) else ""
    traits = [*filter(None, map(rules.core_trait, ids)), *[Trait(attaches)] * bool(attaches)]
    ids = [each for each in ids if not rules.core_trait(each) and each not in ("leader", "support")]
    supreme = "supreme-commander" in ids
    abilities = [rules.unit_ability(unit, each) for each in ids if each != "supreme-commander"]
    composition = first("unit_compositions", faction_id=faction, unit_id=unit["id"])
    models = _models(unit, composition)
    armoury = Armoury(unit, models, abilities, mend)
    roles = tuple(_role(unit, each, models, armoury, mend) for each in models)
    worn = {item.ability for item in roles[0].items.values()}
    known = "damaged" in (*mend.loses, *(each.name for each in traits))
    abilities += [_DAMAGED] * (not known and any(each.stats.wounds >= _LARGE for each in roles))
    extra = many(unit, "conditional_keywords")
    keywords = [*lowered(unit, "keywords"), *lowered(unit, "faction_keywords"), unit["name"]]
    keywords += [
        each["keyword"]
        for each in extra
        if each.get("required_faction_keyword", "").lower() in hosts
    ]
    own = tuple(each for each in lowered(unit, "faction_keywords") if each not in chapters())
    return Datasheet(
        id_,
        unit["name"],
        tuple(dict.fromkeys(each.lower() for each in keywords)),
        own,
        roles,
        _shapes(composition, models),
        _prices(unit, host, ally=id_ != unit["id"]),
        tuple(traits),
        tuple(each for each in abilities if each not in worn),
        mend.hold or _hold(unit, own),
        armoury.swaps(models, [each.gear for each in roles]),
        armoury.rations(),
        attaches,
        _bodyguards(unit),
        tuple(
            (each["required_detachment_id"], each["keyword"].lower())
            for each in extra
            if "required_detachment_id" in each
        ),
        mend.unique,
        supreme,
        _why_unplayable(unit),
        tuple(mend.renamed.items()),
    )


@cache
def chapters() -> frozenset[str]:
    return frozenset(e["name"].lower() for e in records("factions") if e["parent_faction_id"])


def _why_unplayable(unit: Record) -> str:
    if many(unit, "game_modes") == ["combat-patrol"]:
        return "it is only for Combat Patrol"
    return "" if unit.get("points") else "the data has no points for it"


def _models(unit: Record, composition: Record) -> list[Record]:
    """Namesakes are numbered. Without a composition, models carry what no option offers."""
    if not composition:
        options = where("wargear_options", faction_id=unit["faction_id"], unit_id=unit["id"])
        choices = [c for e in options for c in e.get("replacement_choice") or [e["replacement"]]]
        usual = [each for each in many(unit, "weapon_ids") if not any(each in c for c in choices)]
        return [{"name": unit["name"], "default_weapon_ids": usual, **unit["model_count"]}]
    seen, models = Counter[str](), []
    for model in composition["models"]:
        seen[name := model["name"]] += 1
        models.append(model | {"name": f"{name} {seen[name]}"} if seen[name] > 1 else model)
    return models


def _shapes(composition: Record, models: list[Record]) -> tuple[Shape, ...]:
    names, shapes = [each["name"] for each in models], []
    for tier in many(composition, "tiers"):
        rows = {each["name"]: (each["min"], each["max"]) for each in tier["models"]}
        if rows.keys() <= set(names) and len(rows) == len(tier["models"]):
            shapes.append(tuple(rows.get(name, (0, 0)) for name in names))
        elif len(tier["models"]) == len(models):
            shapes.append(tuple((each["min"], each["max"]) for each in tier["models"]))
    return tuple(shapes) or (tuple((each["min"], each["max"]) for each in models),)


def _role(
    unit: Record, model: Record, models: list[Record], armoury: Armoury, mend: Correction
) -> Role:
    stats, keywords = _stats(unit, model, mend), lowered(unit, "keywords")
    heads = [each for each in models if each.get("is_leader_model")]
    heads = heads or (models if "epic hero" in keywords else models[:1])
    width, exact = _base(model.get("base_size_mm") or unit.get("base_size_mm") or {}, stats, unit)
    items = armoury.items(model)
    return Role(
        model["name"],
        stats,
        round(width / _MILLIMETRES, 3),
        not exact,
        "character" in keywords and model in heads,
        armoury.standard(model, items),
        items,
    )


def _stats(unit: Record, model: Record, mend: Correction) -> Stats:
    """Where the data names no profile for a model, it has the one whose name is nearest."""
    name = plain(mend.profiles.get(model["name"]) or model.get("profile_name") or model["name"])
    found = max(
        unit["profiles"], key=lambda each: SequenceMatcher(None, name, plain(each["name"])).ratio()
    )
    ranged, melee = mend.invulnerable or (
        found.get(f"invuln_sv_{each}") or found["invuln_sv"] or 0 for each in ("ranged", "melee")
    )
    move, toughness, save, wounds = found["M"], found["T"], found["Sv"], found["W"]
    return Stats(move, toughness, save, wounds, found["Ld"], found["OC"], ranged, melee)


def _base(base: Record, stats: Stats, unit: Record) -> tuple[float, bool]:
    """Its width in millimetres, and whether that is exact. A hull's is judged by its Wounds."""
    match base.get("shape"):
        case "round":
            return base["diameter"], True
        case "oval":
            return (base["width"] + base["length"]) / 2, False
        case "flying-base":
            return _FLYING_BASES[base["size"]], False
    if "Infantry" in unit["keywords"]:
        return 32 if stats.wounds <= 2 else 40, False
    return min(_WIDEST_HULL, 40 + 5.5 * stats.wounds), False


def _prices(unit: Record, host: Record, ally: bool) -> tuple[Price, ...]:
    hosts = (host["id"], *(lowered(host, "keywords") if ally else ()))
    rows = [each for each in many(unit, "allied_points") if each["host_faction"] in hosts]
    rows = rows or many(unit, "points")

    def largest(row: Record) -> int:
        """The data lets a few units grow at their least price, but they pay for the next size."""
        least = all(row["models"] <= each["models"] for each in rows)
        dearer = any(e["models"] > row["models"] and e["cost"] > row["cost"] for e in rows)
        return int(row["models"] if least and dearer else row.get("models_max") or row["models"])

    return tuple(
        Price(
            largest(each),
            each["cost"],
            each.get("unit_count_min") or 1,
            each.get("unit_count_max") or 0,
        )
        for each in rows
    )


def _hold(unit: Record, faction_keywords: tuple[str, ...]) -> Hold | None:
    """The data gives little but the capacity, so it carries its own faction's infantry."""
    if not (record := unit.get("transport_capacity")):
        return None
    allowed = tuple((each, "infantry") for each in faction_keywords)
    bulky = tuple(corrections().bulky.items())
    return Hold(record["capacity"], allowed, lowered(record, "exclusion_keywords"), bulky)


def _bodyguards(unit: Record) -> tuple[str, ...]:
    found = [
        each
        for record in where("leader_attachments", leader_id=unit["id"])
        for key in ("eligible_bodyguard_ids", "eligible_bodyguard_keywords")
        for each in lowered(record, key)
    ]
    return tuple(dict.fromkeys(found))

"""Each faction's datasheets, detachments and allies."""

from functools import cache
from typing import NamedTuple

from wartable.doubles.forces import Ability
from wartable.doubles.lists.sheets import Allies, Codex, Detachment, Enhancement, plain
from wartable.storage.doubles.kdc.datasheets import chapters, datasheet
from wartable.storage.doubles.kdc.rules import ability
from wartable.storage.doubles.kdc.source import Lazy, Record, first, lowered, many, records, where
from wartable.storage.doubles.texts import reworded, wordings

_SIZES = {"incursion": 1000, "strike-force": 2000, "onslaught": 3000}
_UPGRADE_COPIES = 3


class Faction(NamedTuple):
    id: str
    name: str
    parent: str
    """For a Chapter, the faction whose datasheets it shares."""
    aliases: tuple[str, ...]


@cache
def factions() -> dict[str, Faction]:
    return {
        each["id"]: Faction(
            each["id"],
            each["name"],
            each["parent_faction_id"] or "",
            (*each["aliases"], *each["keywords"][-1:]),
        )
        for each in records("factions")
    }


@cache
def core_stratagems() -> dict[str, Ability]:
    found = [
        ability("core", each["id"], "stratagem", each["name"], cost=each["cp_cost"])
        for each in where("stratagems", category="core")
    ]
    ours = (Ability(id_, id_, "stratagem") for id_ in wordings() if id_.startswith("core/"))
    return {each.id: each for each in (*map(reworded, ours), *found)}


@cache
def codex(id_: str) -> Codex:
    """Raises KeyError."""
    root, faction = factions()[id_].parent or id_, first("factions", id=id_)
    keywords = set(lowered(faction, "keywords"))
    units = {
        each["id"]: each for each in where("units", faction_id=root) if _serves(each, keywords)
    }
    allies = []
    for rule in _allied_rules(faction, root):
        source = rule["source_faction_id"]
        found = (first("units", faction_id=source, id=e) for e in rule["source_datasheet_ids"])
        lent = {f"{source}/{each['id']}": each for each in found if each}
        allies.append(_allies(rule, tuple(lent)))
        units |= lent
    detachments = {
        each["id"]: each
        for each in where("detachments", faction_id=id_)
        if many(each, "game_modes") != ["combat-patrol"]
        if keywords.issuperset(lowered(each.get("restrictions") or {}, "required_keywords"))
    }
    return Codex(
        id_,
        faction["name"],
        tuple(ability(root, each, "army") for each in faction["faction_rule_ids"]),
        Lazy(units, lambda key, unit: datasheet(key, unit, faction)),
        Lazy(detachments, lambda _, each: _detachment(root, each)),
        tuple(allies),
    )


@cache
def sheet_ids(faction: str) -> dict[str, str]:
    """By plain name, without converting any. Its own come before its allies'."""
    found: dict[str, str] = {}
    for id_ in codex(faction).sheets:
        source, _, own = id_.rpartition("/")
        unit = first("units", faction_id=source or factions()[faction].parent or faction, id=own)
        for name in (unit["name"], *many(unit, "aliases")):
            if plain(name) not in found or plain(id_) == plain(name):
                found[plain(name)] = id_
    return found


def _serves(unit: Record, keywords: set[str]) -> bool:
    chapter = chapters().intersection(lowered(unit, "faction_keywords"))
    return chapter <= keywords and keywords.isdisjoint(lowered(unit, "excluded_faction_keywords"))


def _allied_rules(faction: Record, root: str) -> list[Record]:
    """Those that lend it another faction's datasheets."""
    keywords = set(lowered(faction, "keywords"))
    return [
        each
        for each in records("allied_rules")
        if each.get("source_faction_id") not in (None, root)
        if keywords.intersection(lowered(each, "army_keywords_any"))
    ]


def _allies(rule: Record, sheets: tuple[str, ...]) -> Allies:
    return Allies(
        rule["label"],
        sheets,
        tuple(many(rule, "detachment_ids")),
        tuple((_SIZES[e["battle_size"]], e["max_points"]) for e in many(rule, "points_limits")),
        tuple(
            (_SIZES[each["battle_size"]], each["keyword"].lower(), each["max_count"])
            for each in many(rule, "keyword_limits")
        ),
        not rule.get("cannot_take_enhancements"),
    )


def _detachment(root: str, record: Record) -> Detachment:
    ids = many(record, "detachment_rule_ids") or [record.get("detachment_rule_id")]
    abilities = [ability(root, each, "detachment") for each in ids if each]
    abilities = abilities or [ability(root, f"{record['id']}-rule", "detachment", record["name"])]
    for each in filter(None, (first("stratagems", id=e) for e in many(record, "stratagem_ids"))):
        name, effect, cost = each["name"], each["ability_id"], each["cp_cost"]
        abilities.append(ability(root, each["id"], "stratagem", name, effect, cost))
    enhancements = filter(None, (first("enhancements", id=e) for e in record["enhancement_ids"]))
    return Detachment(
        record["id"],
        record["name"],
        record["detachment_points"],
        tuple(record["force_dispositions"]),
        tuple(abilities),
        tuple(_enhancement(root, each) for each in enhancements),
        tuple(many(record, "tags")),
        tuple(
            (had, each["keyword"].lower())
            for each in many(record, "granted_keywords")
            if "max_selected" not in each
            for had in lowered(each, "to_keywords")
        ),
    )


def _enhancement(root: str, record: Record) -> Enhancement:
    id_, name = record["id"], record["name"].removesuffix(" (Upgrade)")
    upgrade = bool(record.get("upgrade_tag")) or name != record["name"]
    groups = many(record, "keyword_restriction_groups") or [many(record, "keyword_restrictions")]
    needs = tuple(tuple(word.lower() for word in each) for each in groups)
    copies = record.get("max_targets") if record.get("upgrade_tag") else None
    return Enhancement(
        id_,
        record["cost"],
        ability(root, id_, "enhancement", name, record.get("ability_id"), upgrade=upgrade),
        needs,
        lowered(record, "exclusion_keywords"),
        (copies or _UPGRADE_COPIES) if upgrade else 1,
        tuple(many(record, "attachment_bodyguard_ids")),
        not upgrade and _is_for_character(root, needs),
    )


@cache
def _is_for_character(root: str, needs: tuple[tuple[str, ...], ...]) -> bool:
    """One whose keywords fit only other units, such as tanks, is meant for them."""
    fitting = []
    for unit in where("units", faction_id=root):
        had = {*lowered(unit, "keywords"), *lowered(unit, "faction_keywords"), unit["name"].lower()}
        had.update(each["keyword"].lower() for each in many(unit, "conditional_keywords"))
        if "epic hero" not in had and any(map(had.issuperset, needs)):
            fitting.append("character" in had)
    return any(fitting) or not fitting

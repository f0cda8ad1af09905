"""An army list as a player writes it, and the Army that it musters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wartable.doubles.forces import Ability, Army, ModelType, Squad, Weapon
from wartable.doubles.lists.sheets import Codex, Datasheet, Enhancement, Gear, Item

LONGEST_NAME = 60
MOST_UNITS = 60
MOST_MODELS = 40
MOST_GEAR = 30


class Group(NamedTuple):
    """The models of a unit that are alike."""

    role: str
    models: int
    gear: Gear


@dataclass(frozen=True, slots=True)
class Entry:
    sheet: str
    groups: tuple[Group, ...]
    enhancement: str = ""
    joins: int | None = None
    """The place in the list of the unit that it is attached to."""
    warlord: bool = False
    """Whether its player puts it forward as the team's Warlord."""

    @property
    def size(self) -> int:
        return sum(each.models for each in self.groups)


@dataclass(frozen=True, slots=True)
class Roster:
    """Every id and name in it is in its faction's Codex, but it may break the limits."""

    name: str
    faction: str
    limit: int
    detachments: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    blurb: str = ""
    unmatched: tuple[str, ...] = ()
    """What a pasted list had that is not in this one."""
    disposition: str = ""
    """The one that its player puts forward for the team."""


class Mustered(NamedTuple):
    army: Army
    weapons: dict[str, Weapon]
    abilities: dict[str, Ability]


def muster(codex: Codex, roster: Roster, id_: str) -> Mustered:
    """The army, with every weapon and ability that it names."""
    detachments = [codex.detachments[each] for each in roster.detachments]
    rules = [*codex.rules, *(each for chosen in detachments for each in chosen.abilities)]
    sheets = [codex.sheets[each.sheet] for each in roster.entries]
    offered = dict.fromkeys(each for chosen in detachments for each in chosen.dispositions)
    army = Army(
        id_,
        roster.name,
        codex.name,
        tuple(sorted({word for each in sheets for word in each.faction_keywords})),
        roster.limit,
        tuple(_squad(codex, roster, index) for index in range(len(sheets))),
        tuple(each.name for each in detachments),
        tuple(dict.fromkeys(each.id for each in rules)),
        tuple(sorted(offered, key=lambda each: each != roster.disposition)),
        roster.blurb,
        roster.unmatched,
    )
    weapons = {
        weapon.id: weapon
        for sheet, entry in zip(sheets, roster.entries, strict=True)
        for item, _ in carried(sheet, entry)
        for weapon in item.weapons
    }
    rules += [each for entry in roster.entries for each in abilities_of(codex, entry)]
    return Mustered(army, weapons, {each.id: each for each in rules})


def carried(sheet: Datasheet, entry: Entry) -> Iterator[tuple[Item, int]]:
    """Each item of each group, and how many models carry it."""
    for group in entry.groups:
        items = sheet.role(group.role).items
        yield from ((items[name], group.models) for name in group.gear)


def enhancement_of(codex: Codex, entry: Entry) -> Enhancement | None:
    """It need not be from one of the army's detachments."""
    if not entry.enhancement:
        return None
    known = (each for chosen in codex.detachments.values() for each in chosen.enhancements)
    return next((each for each in known if each.id == entry.enhancement), None)


def abilities_of(codex: Codex, entry: Entry) -> list[Ability]:
    """Its datasheet's, its wargear's and its enhancement."""
    sheet, enhancement = codex.sheets[entry.sheet], enhancement_of(codex, entry)
    found = [*sheet.abilities, *(item.ability for item, _ in carried(sheet, entry) if item.ability)]
    return [*dict.fromkeys(found), *([enhancement.ability] if enhancement else [])]


def keywords_of(codex: Codex, roster: Roster, sheet: Datasheet) -> tuple[str, ...]:
    """With those that the army's detachments give it."""
    gained = [word for id_, word in sheet.granted if id_ in roster.detachments]
    for id_ in roster.detachments:
        gained += [word for had, word in codex.detachments[id_].grants if had in sheet.keywords]
    return tuple(dict.fromkeys((*sheet.keywords, *gained)))


def base_price(sheet: Datasheet, size: int, copy: int = 1) -> int:
    """Without wargear. A size between two listed ones pays for the larger."""
    rows = [each for each in sheet.prices if each.first_copy <= copy <= (each.last_copy or copy)]
    rows = sorted(rows or sheet.prices)
    return next((each for each in rows if size <= each.models), rows[-1]).points if rows else 0


def price(codex: Codex, roster: Roster, index: int) -> int:
    entry = roster.entries[index]
    sheet, enhancement = codex.sheets[entry.sheet], enhancement_of(codex, entry)
    copy = sum(each.sheet == entry.sheet for each in roster.entries[: index + 1])
    gear = sum(item.cost * models for item, models in carried(sheet, entry))
    return base_price(sheet, entry.size, copy) + gear + (enhancement.points if enhancement else 0)


def points(codex: Codex, roster: Roster) -> int:
    return sum(price(codex, roster, index) for index in range(len(roster.entries)))


def _squad(codex: Codex, roster: Roster, index: int) -> Squad:
    entry = roster.entries[index]
    sheet = codex.sheets[entry.sheet]
    own_id = sheet.id.rpartition("/")[2]
    claim = "must" if sheet.supreme else "chosen" if entry.warlord else ""
    return Squad(
        own_id,
        sheet.name,
        price(codex, roster, index),
        tuple(_models(sheet, each) for each in entry.groups),
        keywords_of(codex, roster, sheet),
        sheet.traits,
        tuple(each.id for each in abilities_of(codex, entry)),
        sheet.hold,
        entry.joins,
        unique=sheet.unique,
        warlord=claim if own_id == sheet.id else "never",
    )


def _models(sheet: Datasheet, group: Group) -> ModelType:
    role = sheet.role(group.role)
    weapons = tuple(each.id for name in group.gear for each in role.items[name].weapons)
    return ModelType(
        role.name,
        group.models,
        role.stats,
        role.base,
        weapons,
        role.character,
        role.approximate_base,
    )

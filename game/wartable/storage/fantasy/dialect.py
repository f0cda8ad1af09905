"""The words of the fantasy battle's content files, and the entries that they are read into."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from wartable.engine.faults import require
from wartable.fantasy import profiles, throws
from wartable.fantasy.content import (
    MODEL_STATS,
    OCCASIONS,
    UNIT_STATS,
    Ability,
    Condition,
    ModelType,
    Modifier,
    Quest,
    Spell,
    UnitType,
    Weapon,
)
from wartable.fantasy.soundness import check_modifiers
from wartable.storage.entries import Dialect
from wartable.storage.validation import require_known

LONGEST_NAME = 40
LONGEST_TEXT = 400
PLURALS = {
    "faction": "factions",
    "unit": "units",
    "weapon": "weapons",
    "ability": "abilities",
    "spell": "spells",
    "quest": "quests",
}
CONTENT = Dialect(
    sections={heading: kind for kind, plural in PLURALS.items() for heading in (plural, kind)},
    advice=f"start with one of {', '.join(f'[[{each}]]' for each in PLURALS.values())}",
    worded_keys={"name": LONGEST_NAME, "text": LONGEST_TEXT, "blurb": LONGEST_TEXT},
    yes_or_no_keys=("needs_sight", "singles_out", "repeats", "disperses", "carries", "retired"),
    longest_text=LONGEST_TEXT,
)

_MODIFIER = re.compile(r"([a-z][a-z -]*?) ?([+-]?) ?(\d{1,3})(?: ([a-z]+))?")


@dataclass(frozen=True, kw_only=True)
class _Named:
    id: str
    name: str

    def __post_init__(self) -> None:
        require(self.name, '"name" is empty')


@dataclass(frozen=True, kw_only=True)
class FactionEntry(_Named):
    blurb: str = ""
    glyph: str = ""


@dataclass(frozen=True, kw_only=True)
class _Attack:
    attacks: int | str
    to_hit: int
    damage: int | str = 1
    blast: float = 0
    modifiers: tuple[str, ...] = ()

    def weapon(self, id_: str, name: str, range_: float = 0) -> Weapon:
        attacks, attacks_roll = _amount("attacks", self.attacks)
        damage, damage_roll = _amount("damage", self.damage)
        numbers, modifiers = (attacks, self.to_hit, damage, range_), _modifiers(self.modifiers)
        return Weapon(id_, name, *numbers, modifiers, self.blast, attacks_roll, damage_roll)


@dataclass(frozen=True, kw_only=True)
class WeaponEntry(_Named, _Attack):
    range: float = 0

    def made(self) -> Weapon:
        return self.weapon(self.id, self.name, self.range)


@dataclass(frozen=True, kw_only=True)
class AbilityEntry(_Named):
    modifiers: tuple[str, ...]
    text: str = ""
    aura: float = 0
    keyword: str = ""

    def made(self) -> Ability:
        require(self.modifiers, '"modifiers" is empty')
        modifiers = _modifiers(self.modifiers)
        ability = Ability(self.id, self.name, self.text, modifiers, self.aura, self.keyword)
        return replace(ability, text=self.text or profiles.ability_text(ability))


@dataclass(frozen=True, kw_only=True)
class SpellEntry(_Named):
    casting_value: int
    target: Literal["enemy", "friend", "self", "point"]
    text: str = ""
    range: float = 0
    needs_sight: bool = True
    attack: _Attack | None = None
    modifiers: tuple[str, ...] = ()
    heals: int = 0
    lasts: Literal["", "turn", "dispelled"] = ""
    area: float = 0
    affects: Literal["any", "friend", "enemy"] = "any"
    singles_out: bool = False
    repeats: bool = False
    disperses: bool = False
    carries: bool = False

    def weapon(self) -> Weapon | None:
        """Its id has a full stop, which that of no entry can."""
        return self.attack.weapon(f"spell.{self.id}", self.name) if self.attack else None

    def made(self) -> Spell:
        does = self.attack or self.modifiers or self.heals or self.carries
        require(does, 'it does nothing: give it an "attack", "modifiers", "heals" or "carries"')
        require(self.range or self.target == "self", 'it needs a "range"')
        require(self.attack or not self.repeats, '"repeats" needs an "attack"')
        require(self.affects == "any" or self.target == "point", '"affects" needs target = "point"')
        weapon = self.weapon()
        keys = {key: value for key, value in vars(self).items() if key != "attack"}
        keys |= {"modifiers": _modifiers(self.modifiers), "weapon": weapon.id if weapon else ""}
        spell = Spell(**keys)
        return replace(spell, text=self.text or profiles.spell_text(spell, weapon))


@dataclass(frozen=True, kw_only=True)
class _ModelEntry:
    name: str
    health: int
    nerve: int
    weapons: tuple[str, ...]
    count: int = 1
    abilities: tuple[str, ...] = ()
    glyph: str = ""


@dataclass(frozen=True, kw_only=True)
class UnitEntry(_Named):
    faction: str
    base: float
    speed: int
    armor: int
    initiative: int
    models: tuple[_ModelEntry, ...]
    cost: int | None = None
    model_cost: int | None = None
    most: int = 0
    keywords: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    caster: int | None = None
    spells: tuple[str, ...] = ()
    glyph: str = ""
    text: str = ""

    def made(self) -> UnitType:
        """A cost that is left out is 0, for now."""
        lists = [self.abilities, self.spells]
        lists += [ids for each in self.models for ids in (each.weapons, each.abilities)]
        for ids in lists:
            for id_ in ids:
                require(ids.count(id_) == 1, f'"{id_}" is listed twice')
        models = tuple(ModelType(**vars(each)) for each in self.models)
        unit = replace(UnitType(**vars(self)), models=models)
        return replace(unit, cost=self.cost or 0, model_cost=self.model_cost or 0)


@dataclass(frozen=True, kw_only=True)
class _ConditionEntry:
    test: str
    points: int
    text: str
    count: int = 1
    detail: str | int = ""


@dataclass(frozen=True, kw_only=True)
class QuestEntry(_Named):
    conditions: tuple[_ConditionEntry, ...]
    glyph: str = ""
    retired: bool = False

    def made(self) -> Quest:
        conditions = (replace(Condition(**vars(e)), detail=str(e.detail)) for e in self.conditions)
        return Quest(self.id, self.name, tuple(conditions), self.glyph)


def _amount(key: str, written: int | str) -> tuple[int, throws.Throw | None]:
    """A plain number, or else the mean of some dice, with the dice."""
    if isinstance(written, int) or written.isdecimal():
        return int(written), None
    if not (throw := throws.read(written)):
        raise ValueError(f'"{key}" must be a whole number, or dice such as "D3", "2D6" or "D6+1"')
    return ceil(throw.mean), throw


def _modifiers(phrases: Iterable[str]) -> tuple[Modifier, ...]:
    found = []
    for phrase in phrases:
        if not (parts := _MODIFIER.fullmatch(phrase)):
            raise ValueError(f'"{phrase}" is not a modifier such as "hit +1" or "hit -1 ranged"')
        stat, when = parts[1].replace(" ", "-").replace("re-roll", "reroll"), parts[4] or ""
        require_known(stat, (*UNIT_STATS, *MODEL_STATS), "stat")
        if when:
            require_known(when, OCCASIONS[1:], "occasion")
        found.append(Modifier(stat, int(parts[2] + parts[3]), when))
    check_modifiers(found)
    return tuple(found)

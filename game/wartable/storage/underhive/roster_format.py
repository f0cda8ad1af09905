"""A roster as TOML. Kit is written by its id or by its name."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from unicodedata import category

from wartable.engine.faults import require, require_within
from wartable.errors import BadFile
from wartable.storage.entries import FORMAT, Dialect, as_id, read_sections
from wartable.storage.files import stem_of
from wartable.storage.validation import require_known, validate
from wartable.underhive.content import Arm, Catalogue, Rank
from wartable.underhive.lists.roster import (
    CACHE_PERK,
    LONGEST_NAME,
    Hire,
    Roster,
    name_of,
    shelf_of,
)
from wartable.underhive.soundness import MOST_CACHES

LONGEST_BLURB = 200

_WORDS = Dialect(
    {}, "", {"name": LONGEST_NAME, "blurb": LONGEST_BLURB}, ("whole_armoury",), LONGEST_BLURB
)
_SHELVES = {
    "weapon": ("weapon",),
    "wargear": ("grenade", "wargear", "armour"),
    "attachment": ("attachment",),
    "skill": ("skill",),
}
_KEYS = {"weapon": "weapons", "wargear": "wargear", "attachment": "attachments", "skill": "skill"}


@dataclass(frozen=True)
class ArmEntry:
    weapon: str
    attachments: tuple[str, ...] = ()
    ammunition: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Fighter:
    name: str = ""
    rank: Rank = Rank.GANGER
    weapons: tuple[str | ArmEntry, ...] = ()
    wargear: tuple[str, ...] = ()
    skill: str = ""


@dataclass(frozen=True)
class _Sheet:
    house: str
    name: str = ""
    blurb: str = ""
    whole_armoury: bool = False
    ammo_caches: int = 0
    fighters: tuple[_Fighter, ...] = ()

    def __post_init__(self) -> None:
        require_within("ammo_caches", self.ammo_caches, 0, MOST_CACHES)


class Spellings:
    """The ware that each word means. A whole id counts first, then a name, then a short id."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        every = [each for each in (*catalogue.weapons, *catalogue.perks) if each != CACHE_PERK]
        self._words: dict[str, dict[str, str]] = {}
        for what, shelves in _SHELVES.items():
            wares = [each for each in every if shelf_of(catalogue, each) in shelves]
            self._words[what] = (
                {_short(each): each for each in wares}
                | {as_id(name_of(catalogue, each)): each for each in reversed(wares)}
                | {as_id(each): each for each in wares}
            )

    def ware(self, what: str, word: str) -> str:
        words, key = self._words[what], as_id(word)
        for other, theirs in self._words.items():
            misplaced = key in theirs and key not in words
            require(not misplaced, f'"{word}" belongs under "{_KEYS[other]}"')
        require_known(key, words, what)
        return words[key]

    def word(self, what: str, ware: str) -> str:
        return _short(ware) if self._words[what].get(_short(ware)) == ware else ware

    def arm(self, entry: str | ArmEntry) -> Arm:
        written = ArmEntry(entry) if isinstance(entry, str) else entry
        weapon = self._catalogue.weapons[self.ware("weapon", written.weapon)]
        rounds = {
            word: mode.id
            for mode in weapon.modes
            for word in (as_id(mode.name), mode.id)
            if mode.extra
        }
        for word in written.ammunition:
            require_known(as_id(word), rounds, f"special ammunition for the {weapon.id} called")
        return Arm(
            weapon.id,
            tuple(self.ware("attachment", each) for each in written.attachments),
            tuple(rounds[as_id(each)] for each in written.ammunition),
        )


_spellings = lru_cache(maxsize=4)(Spellings)


def read_roster(path: Path, catalogue: Catalogue) -> Roster:
    """Raises BadFile if it cannot be understood, but not if it breaks the rules."""
    sections = read_sections(path)
    try:
        require(len(dict(sections)) == len(sections), "a key is given twice")
        data = _WORDS.tidied(dict(sections))
    except ValueError as fault:
        raise BadFile(path, str(fault)) from None
    sheet = validate(_Sheet, data, path)
    spellings, fighters, place = _spellings(catalogue), [], "house"
    try:
        require_known(sheet.house, catalogue.houses, "House")
        for number, each in enumerate(sheet.fighters, 1):
            place = f'fighter "{each.name}"' if each.name else f"fighter {number}"
            arms = tuple(map(spellings.arm, each.weapons))
            wargear = tuple(spellings.ware("wargear", word) for word in each.wargear)
            skill = each.skill and spellings.ware("skill", each.skill)
            fighters.append(Hire(each.name, each.rank, arms, wargear, skill))
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None
    name = sheet.name or stem_of(path)[:LONGEST_NAME]
    return Roster(
        name, sheet.house, tuple(fighters), sheet.whole_armoury, sheet.ammo_caches, sheet.blurb
    )


def roster_text(roster: Roster, catalogue: Catalogue) -> str:
    spellings = _spellings(catalogue)
    head = {
        "format": FORMAT,
        "name": roster.name,
        "house": roster.house,
        "blurb": roster.blurb,
        "whole_armoury": roster.whole_armoury,
        "ammo_caches": roster.caches,
    }
    tables = ["\n".join(_pairs(head))]
    for fighter in roster.fighters:
        keys = {
            "name": fighter.name,
            "rank": fighter.rank.value,
            "weapons": [arm_value(arm, spellings) for arm in fighter.arms],
            "wargear": [spellings.word("wargear", each) for each in fighter.wargear],
            "skill": fighter.skill and spellings.word("skill", fighter.skill),
        }
        tables.append("\n".join(["[[fighters]]", *_pairs(keys)]))
    return "\n\n".join(tables) + "\n"


def arm_value(arm: Arm, spellings: Spellings) -> object:
    if arm == Arm(arm.weapon):
        return arm.weapon
    attachments = [spellings.word("attachment", each) for each in arm.attachments]
    return {"weapon": arm.weapon, "attachments": attachments, "ammunition": list(arm.ammunition)}


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in table.items() if value]


def _toml(value: object) -> str:
    match value:
        case dict():
            return f"{{ {', '.join(_pairs(value))} }}"
        case list():
            return f"[{', '.join(map(_toml, value))}]"
        case str():
            value = "".join(" " if category(each) in ("Cc", "Cs") else each for each in value)
    return json.dumps(value, ensure_ascii=False)


def _short(ware: str) -> str:
    return ware.rpartition(".")[2]

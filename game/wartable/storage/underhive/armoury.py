"""Weapons and perks as they are written in a file. Faults are ValueErrors."""

import re
from dataclasses import dataclass
from typing import Literal

from wartable.engine.faults import require, require_within
from wartable.storage.entries import as_id
from wartable.storage.validation import require_known
from wartable.underhive.content import Mode, Perk, Weapon
from wartable.underhive.lists.roster import AMMO_CACHE, BUDGET, CACHE_PERK, WEAPON_SLOTS
from wartable.underhive.soundness import GLYPHS, NUMBERED, TRAITS, check_mode, check_weapon

Kind = Literal["pistol", "basic", "special", "heavy", "melee", "grenade"]

_GLYPH_OF = {"basic": "autogun", "special": "bolter", "heavy": "cannon", "melee": "sword"}
_TRAIT = re.compile(r"""(.*?) ?(?:\( ?(\d{1,3}) ?(?:["'″\u2032]*) ?\))?""")
_RELATIVE = re.compile(r"s(?: ?([+-]) ?(\d))?")


@dataclass(frozen=True)
class ModeEntry:
    name: str = ""
    short: float = 0
    long: float = 0
    accuracy_short: int = 0
    accuracy_long: int = 0
    strength: int | str = 0
    ap: int = 0
    damage: int = 0
    ammo: int = 0
    traits: tuple[str, ...] = ()
    price: int | None = None
    """Given for special ammunition only."""

    def __post_init__(self) -> None:
        require_within("price", self.price, 0, BUDGET)
        check_mode(self.made("", ""))

    def made(self, id_: str, name: str) -> Mode:
        traits = self._traits()
        return Mode(
            id_,
            self.name or name,
            self.short,
            self.long,
            self.accuracy_short,
            self.accuracy_long,
            *self._strength(),
            self.ap,
            self.damage,
            self.ammo,
            tuple(traits),
            blast=traits.get("blast", 0),
            rapid_fire=traits.get("rapid-fire", 0),
            extra=self.price is not None,
        )

    def _strength(self) -> tuple[int, bool]:
        if isinstance(self.strength, int):
            return self.strength, False
        found = _RELATIVE.fullmatch(self.strength)
        if not found:
            raise ValueError('"strength" is a number, or "S", "S+1" and the like')
        return int(found[1] + found[2]) if found[1] else 0, True

    def _traits(self) -> dict[str, int]:
        traits = {}
        for written in self.traits:
            found = _TRAIT.fullmatch(written)
            trait, number = (as_id(found[1]), int(found[2] or 0)) if found else (written, 0)
            require_known(trait, TRAITS, "trait")
            require(trait in NUMBERED or not number, f'"{trait}" takes no number')
            traits[trait] = number
        return traits


@dataclass(frozen=True)
class WeaponEntry:
    id: str
    name: str
    kind: Kind
    modes: dict[str, ModeEntry]
    rule: str = ""
    price: int | None = None
    slots: int = 1
    glyph: str = ""
    approximate: bool = False
    sold_with: str = ""
    """Another weapon. Each House that sells that sells this too, at its price unless it has one."""

    def __post_init__(self) -> None:
        require(self.id != AMMO_CACHE, "this id belongs to the ammo cache")
        require_within("price", self.price, 0, BUDGET)
        require_within("slots", self.slots, 1, WEAPON_SLOTS)
        if self.glyph:
            require_known(self.glyph, GLYPHS, "glyph")
        for id_ in self.modes:
            cause = f'the mode "{id_}" needs a name of letters and hyphens'
            require(id_ == as_id(id_) != "", cause)
        check_weapon(self.made())

    def made(self) -> Weapon:
        named = len(self.modes) > 1
        return Weapon(
            self.id,
            self.name,
            self.kind,
            tuple(each.made(id_, id_.capitalize() * named) for id_, each in self.modes.items()),
            self.rule or f"underhive.weapon.{self.id}",
            0 if self.kind == "grenade" else self.slots,
            self.glyph or _GLYPH_OF.get(self.kind, self.kind),
            self.approximate,
        )

    def prices(self) -> dict[str, int]:
        asked = {f"{self.id}/{id_}": mode.price for id_, mode in self.modes.items()}
        asked = {self.id: self.price} | asked
        return {ware: price for ware, price in asked.items() if price is not None}


@dataclass(frozen=True)
class PerkEntry:
    id: str
    name: str
    text: str
    price: int = 0
    fits: tuple[Kind, ...] = ()
    gunsight: bool = False
    needs_height: bool = False
    campaign_only: bool = False
    """Whether it is left out of the whole armoury, having no use in a skirmish."""

    def __post_init__(self) -> None:
        require(self.name, "the name is empty")
        require_within("price", self.price, 0, BUDGET)
        attachment = self.id.startswith("attachment.")
        require(attachment == bool(self.fits), 'attachments, and only they, have "fits"')

    def made(self) -> Perk:
        return Perk(self.id, self.name, self.text, self.fits, self.gunsight, self.needs_height)

    def prices(self) -> dict[str, int]:
        if self.campaign_only:
            return {}
        return {AMMO_CACHE if self.id == CACHE_PERK else self.id: self.price}

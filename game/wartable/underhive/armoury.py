"""Weapons as one fighter wields them."""

from dataclasses import dataclass
from functools import lru_cache

from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import strength
from wartable.underhive.content import Catalogue, FighterCard, Mode, Weapon
from wartable.underhive.state import Fighter, Gun

THROW = 3
"""A grenade's range, for each point of the thrower's Strength."""


@dataclass(frozen=True, slots=True, eq=False)
class Wielded:
    """One profile of one weapon, in the hands of one fighter."""

    gun: Gun
    weapon: Weapon
    mode: Mode
    name: str
    hooks: frozenset[str]
    """Its traits and attachments, and its wielder's skills and wargear."""

    def has(self, trait: str) -> bool:
        return f"trait.{trait}" in self.hooks

    @property
    def shoots(self) -> bool:
        return self.weapon.kind != "melee" or "trait.versatile" in self.hooks

    @property
    def fights(self) -> bool:
        return "trait.melee" in self.hooks or "trait.pistol" in self.hooks

    @property
    def lobbed(self) -> bool:
        """Whether it is aimed at a point, and scatters."""
        return "trait.blast" in self.hooks or "trait.smoke" in self.hooks

    @property
    def area(self) -> bool:
        return self.lobbed or "trait.template" in self.hooks


_FISTS = Mode("standard", relative=True, damage=1)
_UNARMED = Weapon("unarmed", "Unarmed", "melee", (_FISTS,), "underhive.melee.unarmed", 0, "fist")


def carried(battle: Battle, fighter: Fighter) -> tuple[Wielded, ...]:
    """Every profile on its card, loaded or not."""
    return _carried(battle.content, battle.card(fighter))


def usable(battle: Battle, fighter: Fighter) -> list[Wielded]:
    barred = fighter.empty + fighter.lost
    return [each for each in carried(battle, fighter) if each.gun not in barred]


def wielded(battle: Battle, fighter: Fighter, gun: Gun | None) -> Wielded | None:
    return next((each for each in carried(battle, fighter) if each.gun == gun), None)


def fists(battle: Battle, fighter: Fighter) -> Wielded:
    return _fists(battle.card(fighter).perks)


def long_range(battle: Battle, fighter: Fighter, weapon: Wielded) -> float:
    return THROW * strength(battle, fighter) if weapon.has("grenade") else weapon.mode.long


def weapon_strength(battle: Battle, fighter: Fighter, weapon: Wielded) -> int:
    return weapon.mode.strength + (strength(battle, fighter) if weapon.mode.relative else 0)


@lru_cache(maxsize=256)
def _fists(perks: tuple[str, ...]) -> Wielded:
    return Wielded(Gun(-1, _FISTS.id), _UNARMED, _FISTS, "fists", frozenset({"unarmed", *perks}))


@lru_cache(maxsize=256)
def _carried(content: Catalogue, card: FighterCard) -> tuple[Wielded, ...]:
    found = []
    for index, arm in enumerate(card.arms):
        weapon = content.weapons[arm.weapon]
        modes = [each for each in weapon.modes if not each.extra or each.id in arm.ammunition]
        for mode in modes:
            hooks = {*(f"trait.{each}" for each in mode.traits), *arm.attachments, *card.perks}
            if hooks & {"attachment.suspensor", "skill.bulging-biceps"}:
                hooks.discard("trait.unwieldy")
            if weapon.kind == "pistol":
                hooks.add("trait.pistol")
            named = len(modes) > 1 and mode.name
            name = f"{weapon.name} ({mode.name})" if named else weapon.name
            found.append(Wielded(Gun(index, mode.id), weapon, mode, name.lower(), frozenset(hooks)))
    return tuple(found)

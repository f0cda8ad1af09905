"""Which attacks a fighter can make, on whom, and from where."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wartable.geometry.grid import HexSet
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import (
    can_see,
    is_scything,
    weapon_range,
    wielding,
    wizard_level,
)
from wartable.underworlds.faults import Fault
from wartable.underworlds.parts.scope import Scope, Source
from wartable.underworlds.state import CHARGE, GUARD, Fighter

if TYPE_CHECKING:
    from wartable.underworlds.content import Weapon


def weapon_fault(battle: Battle, fighter: Fighter, weapon: "Weapon") -> Fault | None:
    if weapon.spell and not wizard_level(battle, fighter):
        return Fault("underworlds.spell.attack", "Only a wizard can make a spell attack.")
    if weapon.when:
        source = Source(fighter.seat, fighter.card, weapon.name, fighter)
        if not Scope(battle, source, wielding(fighter, weapon)).meets(weapon.conditions):
            reason = weapon.text or "Its condition is not met."
            return Fault("underworlds.fighter.named-attack-text", reason)
    return None


def reach(battle: Battle, fighter: Fighter, weapon: "Weapon") -> int:
    """How far away a target may be declared: Scything finds only adjacent enemies."""
    modifiers = battle.abilities.modifiers
    if not weapon.by_stat and "range" not in modifiers and "scything" not in modifiers:
        return weapon.range
    hexes = weapon_range(battle, fighter, weapon)
    return 1 if hexes > 1 and is_scything(battle, fighter, weapon) else hexes


def target_fault(
    battle: Battle, fighter: Fighter, weapon: "Weapon", target: Fighter
) -> Fault | None:
    if target.seat == fighter.seat:
        return Fault("underworlds.combat.declare", "A friend can’t be the target.")
    if not battle.within(fighter, target, reach(battle, fighter, weapon)):
        return Fault("underworlds.attack.range", f"{target.name} is out of range.")
    if not can_see(battle, fighter, target):
        return Fault("underworlds.sight.line", f"{fighter.name} can’t see {target.name}.")
    return None


def strikes(
    battle: Battle, fighter: Fighter, only: Fighter | None = None, least_range: int = 0
) -> Iterator[tuple["Weapon", Fighter]]:
    """Each weapon with each target that it could be declared on."""
    if fighter.at is None:
        return
    field, enemies = battle.field, battle.enemies(fighter.seat)
    for weapon in battle.abilities.weapons[fighter.id]:
        if least_range and weapon_range(battle, fighter, weapon) < least_range:
            continue
        hexes = field.within(fighter.at, reach(battle, fighter, weapon))
        near = [enemy for enemy in enemies if enemy.at and field.bit[enemy.at] & hexes]
        if near and not weapon_fault(battle, fighter, weapon):
            for enemy in near:
                if (only is None or only is enemy) and can_see(battle, fighter, enemy):
                    yield weapon, enemy


class Front:
    """The enemies that one seat's fighters face. Good until somebody changes hex."""

    __slots__ = ("_zones", "battle", "empty", "enemies")

    def __init__(self, battle: Battle, seat: int) -> None:
        self.battle = battle
        self.enemies = battle.enemies(seat)
        self.empty = battle.empty_hexes()
        self._zones: dict[int, HexSet] = {}

    def can_attack(self, fighter: Fighter) -> bool:
        return bool(fighter.at and self._spots(fighter, self.battle.field.bit[fighter.at], True))

    def charge_ends(self, fighter: Fighter, ends: HexSet, *, any_one: bool = False) -> HexSet:
        """Those of `ends` from which the fighter, having charged there, has a target."""
        before = fighter.tokens
        fighter.tokens = after_charging(before)
        found = self._spots(fighter, ends, any_one)
        fighter.tokens = before
        return found

    def _spots(self, fighter: Fighter, among: HexSet, any_one: bool) -> HexSet:
        battle, found = self.battle, 0
        for weapon in battle.abilities.weapons[fighter.id]:
            hexes = reach(battle, fighter, weapon)
            near = among & self._zone(hexes) & ~found
            if near and hexes and not weapon_fault(battle, fighter, weapon):
                # Nothing can come between adjacent hexes.
                found |= near & self._zone(1)
                if not (found and any_one):
                    found |= self._sighted(fighter, near & ~found, hexes, any_one)
                if found and any_one:
                    break
        return found

    def _zone(self, hexes: int) -> HexSet:
        """Everywhere within so many hexes of an enemy."""
        zone = self._zones.get(hexes)
        if zone is None:
            zone, field = 0, self.battle.field
            for enemy in self.enemies:
                zone |= field.within(enemy.at, hexes) if enemy.at else 0
            self._zones[hexes] = zone
        return zone

    def _sighted(self, fighter: Fighter, among: HexSet, hexes: int, any_one: bool) -> HexSet:
        field, found = self.battle.field, 0
        for enemy in self.enemies:
            near = among & ~found & field.within(enemy.at, hexes) if enemy.at else 0
            for hex_ in field.each(near) if near else ():
                if can_see(self.battle, fighter, enemy, hex_):
                    found |= field.bit[hex_]
                    if any_one:
                        return found
        return found


def after_charging(tokens: tuple[str, ...]) -> tuple[str, ...]:
    return (*[token for token in tokens if token != GUARD], CHARGE) if tokens else (CHARGE,)


def charge_ends(battle: Battle, fighter: Fighter, ends: HexSet) -> HexSet:
    return Front(battle, fighter.seat).charge_ends(fighter, ends)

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


def usable_weapons(battle: Battle, fighter: Fighter) -> list["Weapon"]:
    weapons = battle.abilities.weapons[fighter.id]
    return [weapon for weapon in weapons if not weapon_fault(battle, fighter, weapon)]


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
    hexes = weapon_range(battle, fighter, weapon)
    return min(hexes, 1) if is_scything(battle, fighter, weapon) else hexes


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
    for weapon in usable_weapons(battle, fighter):
        if least_range and weapon_range(battle, fighter, weapon) < least_range:
            continue
        hexes = field.within(fighter.at, reach(battle, fighter, weapon))
        for enemy in enemies:
            near = enemy.at and field.bit[enemy.at] & hexes
            if near and (only is None or only is enemy) and can_see(battle, fighter, enemy):
                yield weapon, enemy


def charge_ends(battle: Battle, fighter: Fighter, ends: HexSet, *, any_one: bool = False) -> HexSet:
    """Those of `ends` from which the fighter, having charged there, has a target."""
    before = fighter.tokens
    fighter.tokens = (*[token for token in before if token != GUARD], CHARGE)
    hexes = max([reach(battle, fighter, each) for each in usable_weapons(battle, fighter)] or [0])
    fighter.tokens = before
    field, enemies = battle.field, battle.enemies(fighter.seat)
    if not hexes:
        return 0
    found = ends & field.beside(field.set_of([enemy.at for enemy in enemies if enemy.at]))
    for enemy in enemies:
        if hexes == 1 or enemy.at is None or (found and any_one):
            break
        for hex_ in field.each(ends & field.within(enemy.at, hexes) & ~found):
            if can_see(battle, fighter, enemy, hex_):
                found |= field.bit[hex_]
                if any_one:
                    break
    return found

"""What spells do: when they are cast, and as each of their side's Magic phases begins."""

from math import inf

import numpy as np

from wartable.engine.requests import Flow
from wartable.fantasy import attacks, casualties, moving, templates
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.dispersal import disperse, on_table
from wartable.fantasy.magic import targets
from wartable.fantasy.pools import Pool, spell_pool
from wartable.fantasy.state import Enchantment, Phase, Place, Unit
from wartable.geometry.massed.bases import Places, compass, rounded
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point

_RULE = "magic.casters"
_AROUND = compass(24)
_FARTHEST_LANDING = 30


def upkeep(battle: Battle) -> Flow[Phase]:
    for cast in battle.state.spells:
        spell, caster = battle.content.spells[cast.spell], battle.unit[cast.caster]
        if caster.seat != battle.state.turn or cast not in battle.state.spells:
            continue
        if spell.lasts == "turn":
            replace(battle, cast, None)
            battle.note("ended", _RULE, caster.seat, f"{spell.name} ends", spell=spell.id)
        elif spell.repeats:
            moved = yield from _drift(battle, spell, cast)
            replace(battle, cast, moved)
            if moved:
                yield from _attack(battle, spell, moved)
    return Phase.MAGIC


def take_effect(battle: Battle, cast: Enchantment) -> Flow[None]:
    spell = battle.content.spells[cast.spell]
    landed = yield from _drift(battle, spell, cast)
    if landed is None:
        return
    if spell.carries and landed.at:
        _carry(battle, battle.unit[cast.caster], landed.at)
    if spell.heals and cast.target:
        _heal(battle, battle.unit[cast.target], spell)
    if spell.lasts:
        battle.state.spells += (landed,)
    yield from _attack(battle, spell, landed)


def replace(battle: Battle, old: Enchantment, new: Enchantment | None) -> None:
    kept = (new if each == old else each for each in battle.state.spells)
    battle.state.spells = tuple(filter(None, kept))


def pools_in_area(battle: Battle, spell: Spell, caster: Unit, at: Point) -> list[Pool]:
    """Its profile attacks each model in the area once."""
    sides = {"friend": (caster.seat,), "enemy": (1 - caster.seat,), "any": (0, 1)}[spell.affects]
    weapon = battle.content.weapons[spell.weapon]
    caught = [each for each in templates.under(battle, at, spell.area) if each[0].seat in sides]
    return [spell_pool(battle, caster, weapon, unit, count) for unit, count in caught]


def _drift(battle: Battle, spell: Spell, cast: Enchantment) -> Flow[Enchantment | None]:
    if not spell.disperses or cast.at is None:
        return cast
    seat = battle.unit[cast.caster].seat
    at = yield from disperse(battle, seat, spell.name, cast.at)
    if on_table(at) or spell.carries:
        return cast._replace(at=at)
    battle.note("lost", "ruling.disperse-landing", seat, f"{spell.name} is lost off the table")
    return None


def _attack(battle: Battle, spell: Spell, cast: Enchantment) -> Flow[None]:
    if not spell.weapon:
        return
    caster, weapon, target = (
        battle.unit[cast.caster],
        battle.content.weapons[spell.weapon],
        cast.target,
    )
    if spell.singles_out and (choices := {e.id: e.name for e in targets.singled_out(battle, cast)}):
        prompt, rule = f"Choose the unit that {spell.name} attacks.", "magic.warlord-target"
        target = yield from battle.pick(caster.seat, "single-out", rule, prompt, choices)
    if target:
        pools = [spell_pool(battle, caster, weapon, battle.unit[target])]
    elif cast.at and not spell.singles_out:
        pools = pools_in_area(battle, spell, caster, cast.at)
        title, note = f"{spell.name} strikes", "" if pools else "Nobody is under it."
        battle.note("template", _RULE, caster.seat, title, note, at=(*cast.at,), radius=spell.area)
    else:
        return
    blows = yield from attacks.strike(battle, [each for each in pools if each.attacks])
    yield from casualties.suffer(battle, blows)


def _heal(battle: Battle, unit: Unit, spell: Spell) -> None:
    healed = [each._replace(damage=max(0, each.damage - spell.heals)) for each in unit.models]
    gain = sum(each.damage for each in unit.models) - sum(each.damage for each in healed)
    unit.models = tuple(healed)
    battle.note("healed", _RULE, unit.seat, f"{unit.name} regains {gain} Health", unit=unit.id)


def _carry(battle: Battle, unit: Unit, at: Point) -> None:
    """In the shape that it has, at the nearest place where that is legal."""
    mover = moving.mover(battle, unit, "move", inf)
    ends = _landing(mover.march, mover.march.starts - mover.march.starts.mean(axis=0) + at)
    if ends is not None and unit.place is Place.TABLE:
        formation = mover.formation(ends)
        moving.tell(battle, mover, formation, "ruling.disperse-landing", "carried")
        moving.put(unit, formation)


def _landing(march: March, wishes: Places) -> Places | None:
    for distance in np.arange(0, _FARTHEST_LANDING, 0.1).tolist():
        ends = rounded(wishes + distance * _AROUND[:, None])
        fits = march.stands(np.tile(march.everyone, len(ends)), ends.reshape(-1, 2))
        if (whole := fits.reshape(len(ends), -1).all(axis=1)).any():
            found: Places = ends[whole.argmax()]
            return found
    return None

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
from wartable.fantasy.state import SEATS, Enchantment, Phase, Place, Unit
from wartable.geometry.massed.bases import Places, compass, rounded
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point

_RULE = "magic.casters"
_AROUND = compass(24)
_FARTHEST_LANDING = 30


def upkeep(battle: Battle) -> Flow[Phase]:
    """The spells that last a turn end, and then those that repeat act in their owner's order."""
    state, spells, seat = battle.state, battle.content.spells, battle.state.turn
    own = [each for each in state.spells if battle.unit[each.caster].seat == seat]
    for cast in own:
        if (spell := spells[cast.spell]).lasts == "turn":
            replace(battle, cast, None)
            battle.note("ended", _RULE, seat, f"{spell.name} ended", spell=spell.id)
    due = {f"{e.caster} {e.spell}": e for e in own if spells[e.spell].repeats}
    while due := {key: each for key, each in due.items() if each in state.spells}:
        choices = {
            key: f"{spells[each.spell].name}, cast by {battle.unit[each.caster].name}"
            for key, each in due.items()
        }
        prompt = "Choose which of your lasting spells acts next."
        cast = due.pop((yield from battle.pick(seat, "upkeep", _RULE, prompt, choices)))
        moved = yield from _drift(battle, spells[cast.spell], cast)
        replace(battle, cast, moved)
        if moved:
            yield from _attack(battle, spells[cast.spell], moved)
    return Phase.MAGIC


def take_effect(battle: Battle, cast: Enchantment) -> Flow[None]:
    spell = battle.content.spells[cast.spell]
    landed = yield from _drift(battle, spell, cast)
    if landed is None:
        return
    if spell.carries and landed.at:
        _carry(battle, battle.unit[cast.caster], landed.at)
    if spell.heals and cast.target and any(e.damage for e in battle.unit[cast.target].models):
        _heal(battle, battle.unit[cast.target], spell)
    if spell.lasts:
        battle.state.spells += (landed,)
    yield from _attack(battle, spell, landed)


def replace(battle: Battle, old: Enchantment, new: Enchantment | None) -> None:
    kept = (new if each == old else each for each in battle.state.spells)
    battle.state.spells = tuple(filter(None, kept))


def pools_in_area(battle: Battle, spell: Spell, caster: Unit, at: Point) -> list[Pool]:
    """Its profile attacks each model in the area once."""
    sides, weapon = seats_struck(spell, caster), battle.content.weapons[spell.weapon]
    caught = [each for each in templates.under(battle, at, spell.area) if each[0].seat in sides]
    return [spell_pool(battle, caster, weapon, unit, count) for unit, count in caught]


def seats_struck(spell: Spell, caster: Unit) -> tuple[int, ...]:
    return {"friend": (caster.seat,), "enemy": (1 - caster.seat,), "any": SEATS}[spell.affects]


def _drift(battle: Battle, spell: Spell, cast: Enchantment) -> Flow[Enchantment | None]:
    if not spell.disperses or cast.at is None:
        return cast
    seat = battle.unit[cast.caster].seat
    at = yield from disperse(battle, seat, spell.name, cast.at)
    if on_table(at) or spell.carries:
        return cast._replace(at=at)
    battle.note("lost", "ruling.disperse-landing", seat, f"{spell.name} drifted off the table")
    return None


def _attack(battle: Battle, spell: Spell, cast: Enchantment) -> Flow[None]:
    if not spell.weapon:
        return
    caster, target = battle.unit[cast.caster], cast.target
    weapon, picks = battle.content.weapons[spell.weapon], cast.at and spell.singles_out
    if picks and (choices := {each.id: each.name for each in targets.singled_out(battle, cast)}):
        prompt, rule = f"Choose a unit for {spell.name} to attack.", "magic.warlord-target"
        target = yield from battle.pick(
            caster.seat,
            "single-out",
            rule,
            prompt,
            choices,
            unit=caster.id,
            spell=spell.id,
            at=cast.at,
        )
    if target:
        pools = [spell_pool(battle, caster, weapon, battle.unit[target])]
    elif cast.at and not picks:
        pools = pools_in_area(battle, spell, caster, cast.at)
        title, note = f"{spell.name} struck", "" if pools else "Nobody was under it."
        battle.note("template", _RULE, caster.seat, title, note, at=(*cast.at,), radius=spell.area)
    else:
        battle.note("no-target", _RULE, caster.seat, f"{spell.name} found no target")
        return
    blows = yield from attacks.strike(battle, [each for each in pools if each.attacks])
    yield from casualties.suffer(battle, blows)


def _heal(battle: Battle, unit: Unit, spell: Spell) -> None:
    healed = [each._replace(damage=max(0, each.damage - spell.heals)) for each in unit.models]
    gain = sum(each.damage for each in unit.models) - sum(each.damage for each in healed)
    unit.models = tuple(healed)
    battle.note("healed", _RULE, unit.seat, f"{unit.name} regained {gain} Health", unit=unit.id)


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

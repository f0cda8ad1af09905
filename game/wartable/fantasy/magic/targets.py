"""What may be cast, where, and who may challenge it."""

import numpy as np

from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import WARLORD, Spell
from wartable.fantasy.dispersal import on_table
from wartable.fantasy.options import Spot
from wartable.fantasy.state import Enchantment, Place, Unit
from wartable.fantasy.words import only_flees, refusal
from wartable.geometry.massed.bases import SLACK, Bases, gap_between, gaps, norms, points_of
from wartable.geometry.plane import Point

DISPEL_RANGE = {1: 14.0, 2: 18.0}
_RULE = "magic.casters"


def why_not_cast(battle: Battle, unit: Unit, id_: str) -> IllegalChoice | None:
    type_, state = battle.type(unit), battle.state
    if type_.caster is None or id_ not in type_.spells:
        return refusal(_RULE, f"{unit.name} cannot cast that spell.")
    spell = battle.content.spells[id_]
    if unit.routed:
        return only_flees(unit.name)
    if spell.name in state.attempted:
        return refusal("magic.once-per-turn", f"{spell.name} cannot be tried twice in a turn.")
    own = (battle.content.spells[each.spell] for each in state.spells if each.caster == unit.id)
    if any(each.name == spell.name for each in own):
        return refusal("magic.one-in-play", f"{unit.name} cannot cast {spell.name} while it lasts.")
    if spell.carries and battle.foes(unit):
        return refusal(_RULE, f"{spell.name} cannot take a unit out of combat.")
    if spell.target != "point" and not units_open(battle, unit, spell):
        return refusal(_RULE, f"There is no target for {spell.name}.")
    return None


def units_open(battle: Battle, caster: Unit, spell: Spell) -> list[Unit]:
    return [each for each in battle.on_table() if not why_not_on(battle, caster, spell, each)]


def why_not_on(battle: Battle, caster: Unit, spell: Spell, target: Unit) -> IllegalChoice | None:
    layout, friendly = battle.layout, target.seat == caster.seat
    if not {"self": target is caster, "friend": friendly, "enemy": not friendly}[spell.target]:
        whom = {"self": "its caster", "friend": "a friendly unit", "enemy": "an enemy unit"}
        return refusal(_RULE, f"{spell.name} must be cast on {whom[spell.target]}.")
    if spell.heals and not spell.modifiers and not any(each.damage for each in target.models):
        return refusal(_RULE, f"No model of {target.name} is damaged.")
    if target is caster:
        return None
    if not layout.within(caster.id, target.id, spell.range):
        return refusal(_RULE, f"It is more than {inches(spell.range)} to {target.name}.")
    if spell.needs_sight and not layout.reaching(caster.id, target.id, spell.range).any():
        return refusal("sight.blocked", f"{caster.name} cannot see {target.name}.")
    return None if friendly else _sheltered(battle, layout.bases[caster.id], target)


def why_not_at(battle: Battle, caster: Unit, spell: Spell, at: Point) -> IllegalChoice | None:
    """A unit that stands on the point does not hide it."""
    layout = battle.layout
    if not on_table(at):
        return refusal(_RULE, "That point is off the table.")
    spot = stats.point(at)
    if gap_between(layout.bases[caster.id], spot) > spell.range + SLACK:
        return refusal(_RULE, f"That point is more than {inches(spell.range)} away.")
    spot[0, 2] = 10 * SLACK
    there = [unit for unit, bases in layout.bases.items() if gap_between(bases, spot) <= 0.5]
    if spell.needs_sight and not layout.seeing(caster.id, spot, spell.range, *there).any():
        return refusal("sight.blocked", f"{caster.name} cannot see that point.")
    return None


def spots_open(battle: Battle, caster: Unit, spell: Spell) -> list[Spot]:
    """Some likely points: towards each nearby unit, and the caster's own."""
    layout, here = battle.layout, caster.models[0].at
    wanted = {"friend": (caster.seat,), "enemy": (1 - caster.seat,)}.get(spell.affects)
    units = [e for e in battle.on_table() if e.seat in (wanted or (1 - caster.seat,))]
    spots = []
    for unit in sorted(units, key=lambda each: layout.gap(caster.id, each.id))[:5]:
        step = layout.bases[unit.id][:, :2].mean(axis=0) - here
        step *= min(1.0, spell.range / max(float(norms(step)), SLACK))
        (at,) = points_of(np.array([here]) + step)
        if not why_not_at(battle, caster, spell, at):
            spots.append(Spot(at, label=f"Towards {unit.name}"))
    return [*dict.fromkeys([*spots, Spot(here, label=f"On {caster.name}")])]


def singled_out(battle: Battle, enchantment: Enchantment) -> list[Unit]:
    """The enemy units that a spell at a point may pick from."""
    assert enchantment.at is not None
    caster, spot = battle.unit[enchantment.caster], stats.point(enchantment.at)
    area, layout = battle.content.spells[enchantment.spell].area, battle.layout
    origin = layout.bases[caster.id] if caster.place is Place.TABLE else spot
    return [
        each
        for each in battle.on_table(1 - caster.seat)
        if gap_between(spot, layout.bases[each.id]) <= area + SLACK
        and not _sheltered(battle, origin, each)
    ]


def why_not_dispel(battle: Battle, unit: Unit, enchantment: Enchantment) -> IllegalChoice | None:
    """A spell with no marker is measured to its caster or, once that is gone, to its target."""
    reach, bases = DISPEL_RANGE.get(battle.type(unit).caster or 0), battle.layout.bases
    if reach is None:
        return refusal("magic.dispel-range", "Only a Caster of level 1 or 2 can dispel.")
    if unit.routed:
        return only_flees(unit.name)
    if enchantment.challenged:
        return refusal("magic.one-challenger", "That spell has been challenged in this round.")
    holder = enchantment.caster if enchantment.caster in bases else enchantment.target
    where = stats.point(enchantment.at) if enchantment.at else bases[holder]
    if gap_between(bases[unit.id], where) > reach + SLACK:
        return refusal("magic.dispel-range", f"It is more than {inches(reach)} from {unit.name}.")
    return None


def _sheltered(battle: Battle, origin: Bases, target: Unit) -> IllegalChoice | None:
    if not battle.has(target, WARLORD):
        return None
    bases = battle.layout.bases
    away = {e.id: float(gaps(origin, bases[e.id]).min()) for e in battle.on_table(target.seat)}
    if away[target.id] <= min(away.values()) + SLACK:
        return None
    reason = "A spell cannot single out a warlord while another enemy unit is closer."
    return refusal("magic.warlord-target", reason)

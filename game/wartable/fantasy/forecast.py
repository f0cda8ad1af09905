"""The chances of things, worked out from the same pools and tests that are rolled.

Casualties are taken to fall on the wounded first, and then on the rank and file.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from math import inf
from typing import NamedTuple

import numpy as np

from wartable.engine.dice import two_dice
from wartable.fantasy import charges, combat, moving, shooting, stats, templates, throws
from wartable.fantasy.battle import Battle
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.content import Spell
from wartable.fantasy.dispersal import landings
from wartable.fantasy.magic import effects, targets
from wartable.fantasy.options import Attack
from wartable.fantasy.pools import (
    Pool,
    Test,
    block_test,
    eligible,
    pools_for,
    pools_of,
    spell_pool,
    weapons_of,
)
from wartable.fantasy.state import Enchantment, Unit
from wartable.fantasy.tallies import Odds, binomial, thinned, toll_of, total_of
from wartable.fantasy.tallies import Toll as Toll
from wartable.geometry.massed.bases import least_gaps, places_of
from wartable.geometry.plane import Point

DISPELS = (1 - 146 / 1296) / 2
"""2D6 beating 2D6: half of what is left after the 146 ties in 1,296."""
_LANDINGS = 360 * 6


class Casting(NamedTuple):
    cast: float
    stands: float
    """The chance that it is cast and, if the enemy can try, not dispelled."""
    tolls: dict[str, Toll]
    """By unit, if it does take effect."""


class Melee(NamedTuple):
    dealt: Toll
    taken: Toll
    first: str
    """The unit that strikes first; empty if they strike together, or neither can."""


class Onset(NamedTuple):
    """A charge."""

    need: float
    chance: float
    overwatch: Toll | None
    """If the target can shoot. The rest of the forecast leaves these losses out."""
    melee: Melee | None
    """If it gets there on a middling roll, and every proposed move is taken."""


def chance_of(test: Test) -> float:
    return _after_reroll(test, range(test.need, 7))


def chance_of_mishap(test: Test) -> float:
    return _after_reroll(test, range(1, test.mishap + 1))


def routs(battle: Battle, unit: Unit) -> float:
    """The chance that it would fail a morale test as it stands."""
    return two_dice(stats.nerve(battle, unit).value)


def gets_through(battle: Battle, pool: Pool, victim: Unit) -> float:
    """The chance that one attack, without a template, does damage to the target or the friend."""
    hits = chance_of(pool.test) if victim.id == pool.target else 0.0
    hits += chance_of_mishap(pool.test) if victim.id == pool.friend else 0.0
    return hits * _unblocked(battle, pool, victim) if hits else 0.0


def toll(battle: Battle, pools: Iterable[Pool], victim: Unit, at: Point | None = None) -> Toll:
    """A template is aimed `at` that point, or else at the most rewarding one."""
    volleys = [
        (_blows(battle, each, victim, at), each.damage_roll or each.damage) for each in pools
    ]
    return toll_of(_healths(battle, victim), volleys)


def tolls(battle: Battle, pools: Sequence[Pool], at: Point | None = None) -> dict[str, Toll]:
    """`toll` for the targets, and then for any other unit that may be hit."""
    aimed_at = dict.fromkeys(each.target for each in pools)
    others = [each.friend for each in pools if each.friend]
    if any(each.weapon.blast for each in pools):
        others = [*battle.layout.bodies]
    found = {e: toll(battle, pools, battle.unit[e], at) for e in aimed_at | dict.fromkeys(others)}
    return {id_: each for id_, each in found.items() if each.damage or id_ in aimed_at}


def of_spell(
    battle: Battle, caster: Unit, spell: Spell, target: str = "", at: Point | None = None
) -> Casting:
    """One that singles out a unit has the toll on each that it could pick, where it is put."""
    cast, placed = two_dice(spell.casting_value), Enchantment(spell.id, caster.id, target, at)
    enemies = battle.on_table(1 - caster.seat)
    opposed = any(not targets.why_not_dispel(battle, each, placed) for each in enemies)
    return Casting(cast, cast * (1 - DISPELS * opposed), _spell_tolls(battle, spell, placed))


def of_melee(battle: Battle, unit: Unit, target: Unit) -> Melee:
    """Two units in contact, as they stand, if each strikes the other with all that it has."""
    able = [each for each in (unit, target) if combat.can_fight(battle, each)]
    ranks = {each.id: stats.initiative(battle, each).value for each in able}
    leaders = [id_ for id_, rank in ranks.items() if rank == max(ranks.values())]
    first = leaders[0] if len(leaders) == 1 else ""
    one, other = (target, unit) if first == target.id else (unit, target)
    opening = _strikes(battle, one, other, (1.0,))
    answer = _strikes(battle, other, one, opening.slain if first else (1.0,))
    return Melee(opening, answer, first) if one is unit else Melee(answer, opening, first)


def of_charge(battle: Battle, unit: Unit, target: Unit) -> Onset:
    need, shots = charges.roll_needed(battle, unit, target), None
    for attack in shooting.overwatch_open(battle, target, unit):
        assert isinstance(attack, Attack)
        shots = toll(battle, pools_for(battle, target, attack.aims), unit)
    if need == inf:
        return Onset(need, 0.0, shots, None)
    middling = max(total for total in range(13) if two_dice(total) >= two_dice(need) / 2)
    then = Battle(battle.state.copy(), battle.content, [])
    charger, charged = then.unit[unit.id], then.unit[target.id]
    charger.charged = True
    _as_proposed(
        then, charger, "charge", middling + stats.charge_bonus(then, charger).value, charged
    )
    if not charged.routed:
        _as_proposed(then, charged, "close", moving.SHORT_MOVE, charger)
    first = of_melee(then, charger, charged).first
    for each in (charger, charged):
        if first in ("", each.id) and combat.can_fight(then, each):
            _as_proposed(then, each, "pile-in", moving.SHORT_MOVE)
    return Onset(need, two_dice(need), shots, of_melee(then, charger, charged))


def _as_proposed(
    battle: Battle, unit: Unit, kind: str, allowance: float, target: Unit | None = None
) -> None:
    mover = moving.mover(battle, unit, kind, allowance, target.id if target else "")
    for formation in mover.proposals[:1]:
        moving.put(unit, formation)


def _strikes(battle: Battle, unit: Unit, target: Unit, losses: Sequence[float]) -> Toll:
    """Given the chance of each number of its own dead, who are taken from the back."""
    able = weapons_of(battle, unit, "melee") if combat.can_fight(battle, unit) else []
    armed = [(weapon, eligible(battle, unit, weapon, target)) for weapon in able]
    doom = [max(_healths(battle, unit))] * (len(losses) - 1)
    order = Allocation(battle, unit, doom).preferring(()).order
    fighters = {each.id for _, models in armed for each in models}
    shares: defaultdict[frozenset[int], float] = defaultdict(float)
    for dead, share in enumerate(losses):
        shares[frozenset(fighters.difference(order[:dead]))] += share
    slain, damage = np.zeros(len(target.models) + 1), 0.0
    for alive, share in shares.items():
        if share:
            left = ((weapon, [e for e in models if e.id in alive]) for weapon, models in armed)
            pools = [
                pool for w, models in left for pool in pools_of(battle, unit, w, target, models)
            ]
            result = toll(battle, pools, target)
            slain, damage = slain + share * np.array(result.slain), damage + share * result.damage
    return Toll(tuple(slain.tolist()), damage)


def _spell_tolls(battle: Battle, spell: Spell, cast: Enchantment) -> dict[str, Toll]:
    if not spell.weapon:
        return {}
    caster, weapon = battle.unit[cast.caster], battle.content.weapons[spell.weapon]
    if cast.at is None:
        named = [battle.unit[cast.target]] if cast.target else []
        return tolls(battle, [spell_pool(battle, caster, weapon, each) for each in named])
    if spell.singles_out:
        picks = targets.singled_out(battle, cast)
        return {e.id: toll(battle, [spell_pool(battle, caster, weapon, e)], e) for e in picks}
    if not spell.disperses:
        return tolls(battle, effects.pools_in_area(battle, spell, caster, cast.at))
    found = {}
    for unit in battle.on_table():
        under = _dispersed(battle, unit, cast.at, spell.area)
        if len(under) > 1 and unit.seat in effects.seats_struck(spell, caster):
            pool = spell_pool(battle, caster, weapon, unit)
            chance, damage = gets_through(battle, pool, unit), pool.damage_roll or pool.damage
            if pool.attacks_roll:
                blows = total_of(under, _from_all(pool, binomial(1, chance)))
            else:
                blows = thinned(under, chance, pool.attacks)
            found[unit.id] = toll_of(_healths(battle, unit), [(blows, damage)])
    return found


def _blows(battle: Battle, pool: Pool, victim: Unit, at: Point | None) -> Odds:
    """How many of a pool's hits the victim fails to block."""
    if not pool.weapon.blast:
        chance = gets_through(battle, pool, victim)
        if pool.attacks_roll:
            return _from_all(pool, binomial(1, chance))
        return binomial(pool.attacks, chance)
    layout, radius = battle.layout, pool.weapon.blast
    if at is None:
        key = "aim", pool.attacker, pool.target, pool.weapon, pool.how, pool.models
        at = layout.remembered(key, lambda: templates.aim_points(battle, pool)[0].at)
    hit, mishap = chance_of(pool.test), chance_of_mishap(pool.test)
    under, astray = np.zeros(len(victim.models) + 1), _dispersed(battle, victim, at, radius)
    under[: len(astray)] += astray * (1 - hit - mishap)
    centres = places_of([at, templates.mishap_point(battle, pool, at) if pool.friend else at])
    np.add.at(under, templates.covered(layout.bases[victim.id], centres, radius), (hit, mishap))
    if not under[1:].any():
        return np.ones(1)
    return _from_all(pool, thinned(under, _unblocked(battle, pool, victim)))


def _from_all(pool: Pool, one: Odds) -> Odds:
    """The blows from a pool's attacks, given those from one."""
    if not pool.attacks_roll:
        return reduce(np.convolve, [one] * pool.attacks, np.ones(1))
    thrown = total_of(throws.odds(pool.attacks_roll, 0), one)
    return reduce(np.convolve, [thrown] * pool.throws, np.ones(1))


def _dispersed(battle: Battle, unit: Unit, at: Point, radius: float) -> Odds:
    """How many of a unit's models are under something that disperses from a point."""
    bases = battle.layout.bases[unit.id]
    bases = bases[least_gaps(bases, stats.point(at)) < 6 + radius]
    if not len(bases):
        return np.ones(1)
    centres = landings(at)
    counts = np.bincount(templates.covered(bases, centres, radius), minlength=1)
    counts[0] += _LANDINGS - len(centres)
    return counts / _LANDINGS


def _healths(battle: Battle, unit: Unit) -> list[int]:
    models = sorted(unit.models, key=lambda each: (not each.damage, -each.kind))
    return [battle.kind(unit, each).health - each.damage for each in models]


def _unblocked(battle: Battle, pool: Pool, victim: Unit) -> float:
    return 1 - chance_of(block_test(battle, pool, victim))


def _after_reroll(test: Test, faces: range) -> float:
    again = max(0, min(test.reroll, test.need - 1))
    return (sum(face > again for face in faces) + again * len(faces) / 6) / 6

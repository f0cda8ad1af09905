"""The chances of attacks, worked out from the same batches and tests that are rolled.

Each choice on the way is taken to be the proposed one, with no stratagems. Precision is taken to
see the last character in the order, and to pick it.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.combat import aiming, damage, guards, means, pools, proposals, spreads
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.means import Means
from wartable.doubles.combat.reach import Reach, Supposed
from wartable.doubles.combat.spreads import Line, Volley
from wartable.doubles.combat.spreads import Toll as Toll
from wartable.doubles.combat.terms import Arm, Guard, Pool
from wartable.doubles.options import Attack
from wartable.doubles.state import Unit


class Batch(NamedTuple):
    pool: Pool
    means: Means

    @property
    def dice(self) -> str:
        """Such as "2D6+4"."""
        return "+".join(map(str, self.pool.attacks))


class Forecast(NamedTuple):
    batches: tuple[Batch, ...]
    tolls: dict[str, Toll]
    """By target."""
    hazards: int
    """How many hazard rolls follow."""
    backlash: float
    """The mean of the mortal wounds from those."""


def of_attack(battle: Battle, attack: Attack, *, snap: bool = False) -> Forecast:
    """An option, or one in the making. Raises IllegalChoice for an aim that is not allowed."""
    unit, first = battle.unit[attack.unit], attack.aims[0] if attack.aims else None
    weapon = battle.content.weapons.get(first.weapon) if first else None
    profiles = weapon.profiles[first.profile : first.profile + 1] if weapon and first else ()
    reach = Reach(battle, unit, melee=any(not each.range for each in profiles), snap=snap)
    return of_arms(battle, unit, aiming.read(reach, attack.aims, partial=True))


def of_arms(battle: Battle, unit: Unit, arms: Sequence[Arm]) -> Forecast:
    found, hazards = pools.gather(battle, unit, arms), pools.hazards(arms)
    targets = {each.attack.target.id: each.attack.target for each in found}
    each = damage.hazard_wounds(battle, unit) if hazards else 0
    return Forecast(
        tuple([Batch(pool, means.of_pool(battle, pool)) for pool in found]),
        {id_: toll(battle, found, target) for id_, target in targets.items()},
        hazards,
        hazards * each * (damage.HAZARD_NEED - 1) / 6,
    )


def supposing(
    battle: Battle,
    unit: Unit,
    target: Unit,
    distance: float,
    *,
    melee: bool = False,
    cover: bool = False,
    did: tuple[str, ...] | None = None,
    travelled: float | None = None,
    snap: bool = False,
) -> list[Pool]:
    """Its best attacks if all its models were that far from the target, and saw it.

    Either may be off the table. Within 2″ they are engaged. `did` and `travelled` stand in for the
    unit's own, such as ("charge",) or ("advance",).
    """
    if did is not None or travelled is not None:
        moved = unit.travelled if travelled is None else travelled
        unit = replace(unit, did=unit.did if did is None else did, travelled=moved)
    supposed = Supposed(distance, cover)
    reach = Reach(battle, unit, melee=melee, snap=snap, only=target, supposed=supposed)
    return pools.gather(battle, unit, proposals.best(reach, target))


def toll(battle: Battle, batches: Sequence[Pool], target: Unit) -> Toll:
    """From those of the batches that are aimed at it, in their order."""
    batches = [each for each in batches if each.attack.target.id == target.id]
    ledger = Ledger(battle, target)
    models = [each for group in ledger.groups() for each in group]
    if not batches or not models:
        return Toll((1.0, *[0.0] * len(models)), 0.0)
    led = len(models) > 1 and battle.kind(target, models[-1]).character
    marked = led and any(each.blow.precision for each in batches)
    guarding = [n + 1 for n, each in enumerate(models) if each.squad == target.squads[0]]
    line = Line(tuple(map(ledger.left, models)), max(guarding, default=0), marked)
    likenesses = [pools.likeness(battle, target, each) for each in models]
    sorts = dict(zip(likenesses, models, strict=True))
    volleys = []
    for pool in batches:
        own: dict[Hashable, Guard] = {k: guards.guard_of(battle, pool, e) for k, e in sorts.items()}
        first = pools.toughness_of(battle, pool.attack, sorts.values())
        rest = models[line.bodyguard :]
        toughness = first, pools.toughness_of(battle, pool.attack, rest) if rest else first
        lined = tuple([own[each] for each in likenesses])
        precise = marked and pool.blow.precision
        volleys.append(Volley(pool.attacks, pool.blow, lined, toughness, precise))
    return spreads.toll(line, tuple(volleys))


def wounds(battle: Battle, batches: Sequence[Pool]) -> float:
    """A quicker estimate of `Toll.damage`, as if every model were like the first to suffer."""
    totals: dict[str, float] = {}
    for pool in batches:
        id_ = pool.attack.target.id
        totals[id_] = totals.get(id_, 0.0) + means.of_pool(battle, pool).worth
    return sum([min(total, wounds_left(battle, battle.unit[id_])) for id_, total in totals.items()])


def wounds_left(battle: Battle, unit: Unit) -> int:
    return sum([battle.kind(unit, each).stats.wounds - each.damage for each in unit.models])

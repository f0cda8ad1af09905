"""Charges, piling in and consolidating."""

import numpy as np

from wartable.bots.doubles.errands import Errands
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict
from wartable.doubles.ground.survey import ENGAGEMENT, Survey, supposing, survey
from wartable.doubles.mission import control
from wartable.doubles.moves import charges
from wartable.doubles.options import Formation
from wartable.doubles.state import Unit

WALLED = 0.8
"""The chance that a unit which must go round walls finds a way."""
TIED = 0.15
"""What a charge must gain, since a unit in a melee loses its freedom."""


def footing(stakes: Stakes, unit: Unit, ground: Survey) -> float:
    """What it adds on the objectives, where it stands on that table."""
    errands = Errands(stakes, unit)
    each_has = np.array([control.of_model(stakes.battle, unit, each) for each in unit.models])
    return sum(
        float(errands.holding(each, float(each_has @ ground.in_range(unit, each))))
        for each in ground.objectives(unit)
    )


def onset(stakes: Stakes, unit: Unit, target: Unit) -> float:
    """Of a charge that succeeds: the melee, and the ground that it gains or leaves."""
    ground, errands, build = survey(stakes.battle), Errands(stakes, unit), stakes.build(unit)
    there = [float(errands.holding(e, 0.6 * build.control)) for e in ground.objectives(target)]
    stays = len(unit.models) > 2 and ground.gap(unit, target) < 5
    kept = footing(stakes, unit, ground)
    return stakes.melee(unit, target) + max([0.6 * kept * stays, *there]) - kept


def declaring(stakes: Stakes, unit: Unit, flying: bool = False, cap: int = 12) -> Verdict:
    """By its likeliest gain. It need not move if the dice give it nothing good."""
    battle, best = stakes.battle, Verdict(-0.1, "as no charge would pay")
    way = 1.0 if flying or stakes.build(unit).on_foot else WALLED
    for target in map(battle.unit.__getitem__, charges.in_reach(battle, unit)):
        chance = charges.chance(battle, unit, target.id, flying, cap)
        if chance and (value := way * chance * (onset(stakes, unit, target) - TIED)) > max(
            0, best.value
        ):
            best = Verdict(value, f"to charge {target.name}, with a {chance:.0%} chance")
    return best


def closing(stakes: Stakes, formation: Formation, kind: str) -> Verdict:
    """A charge, a pile-in or a consolidation, against staying where it is."""
    battle, unit = stakes.battle, stakes.battle.unit[formation.unit]
    now, then = survey(battle), supposing(battle, unit, formation.places)
    value = footing(stakes, unit, then) - footing(stakes, unit, now)
    foes = [battle.unit[each] for each in then.foes(unit)]
    if not foes:
        return Verdict(value + 0.01, "to get onto the objective")
    met = [each for each in foes if each.id not in now.foes(unit)]
    best = max(foes, key=lambda each: stakes.melee(unit, each))
    fighting = float(np.mean(then.model_gaps(unit, best) <= ENGAGEMENT))
    if kind == "consolidate":
        blows = sum(stakes.might(e, unit).melee * (1.5 - ("fight" in e.did)) for e in met)
        value += (
            0.05 * fighting + 0.1 * sum(map(stakes.worth, met)) - float(stakes.harm(unit, blows))
        )
        return Verdict(value, f"to stay close to {best.name}")
    others = sum(stakes.might(each, unit).melee for each in met if each is not best)
    value -= float(stakes.harm(unit, others))
    dealt = float(stakes.harm(best, stakes.might(unit, best).melee))
    if kind == "charge":
        value += stakes.melee(unit, best) - 0.2 * dealt * (1 - fighting)
    else:
        value += 0.01 + dealt * (fighting - float(np.mean(now.fighting(unit, best))))
    return Verdict(value, f"to fight {best.name}")


def overrunning(stakes: Stakes, unit: Unit) -> Verdict:
    """The extra move can only bring more models into the fight."""
    near = map(stakes.battle.unit.__getitem__, survey(stakes.battle).enemies_within(unit, 5))
    harms = [float(stakes.harm(each, stakes.might(unit, each).melee)) for each in near]
    return Verdict(max([0.01, *harms]), "to close with the enemy first")

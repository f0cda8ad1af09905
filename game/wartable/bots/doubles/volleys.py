"""Targets for shots and blows, and whether an action is worth giving them up."""

from collections import Counter
from collections.abc import Sequence

from wartable.bots.doubles import brawls
from wartable.bots.doubles.sparring import wounds_of
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.doubles.combat import aiming, damage, forecast, pools, proposals
from wartable.doubles.combat.reach import Reach
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission.regions import regions
from wartable.doubles.moves import charges
from wartable.doubles.options import Act, Attack
from wartable.doubles.state import Unit

CONTESTED = 0.3
"""The chance of finishing an action where the enemy is the stronger as it starts."""


def attack(stakes: Stakes, reach: Reach, option: Attack) -> Verdict:
    """A keen judge goes by the exact odds, and any other by the mean of the wounds."""
    battle, unit = stakes.battle, reach.unit
    arms = aiming.read(reach, option.aims)
    batches, value, told = pools.gather(battle, unit, arms), 0.0, []
    for id_ in dict.fromkeys(each.attack.target.id for each in batches):
        target = battle.unit[id_]
        if not target.models:
            continue
        if stakes.keen:
            toll = forecast.toll(battle, batches, target)
            wounds = toll.damage
            value += float(stakes.toll(target, wounds, toll.destroyed))
        else:
            wounds = wounds_of(battle, [e for e in batches if e.attack.target.id == id_])
            value += float(stakes.harm(target, wounds))
        told.append(f"{min(wounds, stakes.build(target).wounds):.1f} wounds from {target.name}")
    if (hazards := pools.hazards(arms)) and unit is battle.unit[unit.id]:
        backlash = hazards * damage.hazard_wounds(battle, unit) * (damage.HAZARD_NEED - 1) / 6
        value -= stakes.worth(unit) * backlash / stakes.build(unit).wounds
    return Verdict(value, f"to take about {' and '.join(told)}")


def attacks(stakes: Stakes, reach: Reach, offered: Sequence[Attack]) -> Verdicts:
    """One unit's options, and its fire split so that each gun has its best target."""
    options, unit = [*offered], reach.unit
    living = unit is stakes.battle.unit[unit.id]
    if len(offered) > 1 and living and not (reach.melee or reach.snap):
        aims = proposals.aims_of(proposals.best_split(reach, sparing=True))
        split = Attack(unit.id, aims, label=f"{unit.name}: split its fire")
        options += [split] * (bool(aims) and proposals.is_legal(reach, split))
    return {each: attack(stakes, reach, each) for each in dict.fromkeys(options)}


def best_shot(stakes: Stakes, unit: Unit, *, snap: bool = False, melee: bool = False) -> float:
    reach = Reach(stakes.battle, unit, snap=snap, melee=melee)
    return max([0.0, *(attack(stakes, reach, each).value for each in proposals.offered(reach))])


def action(stakes: Stakes, act: Act) -> Verdict:
    """What it would score, less the charge that the unit gives up."""
    battle, unit = stakes.battle, stakes.battle.unit[act.unit]
    terms, vp = (
        battle.content.deck.actions[act.action],
        stakes.hopes[unit.team].deed(act.action, act.place),
    )
    objective, area = regions(battle, unit.team).spot(act.place)
    ground, opposed = survey(battle), False
    if terms.completes == "control" and objective is not None:
        opposed = stakes.levels[objective][unit.team] <= stakes.levels[objective][1 - unit.team]
    elif terms.completes == "unopposed":
        opposed = any(area in ground.areas(each) for each in ground.against(unit.team))
    vp *= CONTESTED if opposed else 1.0
    forgone = 0.0 if charges.why_not(battle, unit) else brawls.declaring(stakes, unit).value
    return Verdict(vp - max(0.0, forgone), f"to score about {vp:.0f}VP")


def shooting(stakes: Stakes, shots: Sequence[Attack], acts: Sequence[Act]) -> Verdicts:
    """Those of the unit that should go next: one that gains by an action, or has fewest targets."""
    battle, rated = stakes.battle, dict[str, Verdicts]()

    def of(unit: str) -> Verdicts:
        if unit not in rated:
            own = [each for each in shots if each.unit == unit]
            rated[unit] = attacks(stakes, Reach(battle, battle.unit[unit]), own)
        return rated[unit]

    deeds = {each: action(stakes, each) for each in acts}
    gains = {
        act: deed.value - max([0.0, *(each.value for each in of(act.unit).values())])
        for act, deed in deeds.items()
        if deed.value > 0
    }
    counts = Counter(each.unit for each in shots)
    units = sorted(counts, key=counts.__getitem__)
    if gains and max(gains.values()) > 0:
        units.insert(0, max(gains, key=gains.__getitem__).unit)
    for unit in units:
        found = of(unit) | {act: deed for act, deed in deeds.items() if act.unit == unit}
        if max(each.value for each in found.values()) > 0.001:
            return found
    return {}

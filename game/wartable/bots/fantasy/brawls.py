"""Whether to charge, to join a fight, and to pile in."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.fantasy import drill, sparring, zones
from wartable.bots.fantasy.survey import charge_chance
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.dice import two_dice
from wartable.fantasy import charges, shooting
from wartable.fantasy.options import Charge, Formation
from wartable.fantasy.state import Phase, Unit
from wartable.geometry.massed.bases import norms, places_of

AFTERMATH = 0.3
"""What the next round of the melee counts for."""
SILENCE = 0.6
"""The share of a volley that is saved by tying the shooters up."""
OVERWATCH = 0.6
"""What overwatch counts for, as it costs the enemy a Shooting phase."""


def charge(stakes: Stakes, unit: Unit, target: Unit, chance: float) -> Verdict:
    """Against not charging, given the chance of getting there."""
    survey, shot = stakes.survey, 0.0
    own, theirs = survey.profile(unit), survey.profile(target)
    if theirs.range and shooting.overwatch_open(stakes.battle, target, unit):
        gap = survey.layout.gap(unit.id, target.id)
        harms = [harm for reach, harm in sparring.volleys(theirs, own) if gap <= reach]
        shot = sum(stakes.loss(unit, each, "ranged") for each in harms[:1])
    melee, ground = stakes.melee(unit, own, target, theirs), _ground_gained(stakes, unit, target)
    after = _silenced(stakes, target, unit) - _silenced(stakes, unit, target) / 2
    if survey.rounds_left:
        dealt, taken = sparring.exchange(own, theirs, False, True, True)
        after += AFTERMATH * stakes.loss(target, dealt, "melee", later=True)
        after -= AFTERMATH * stakes.loss(unit, taken, "melee", later=True)
    why = {"win the melee": melee, "gain ground": ground, "tie the enemy up": after}
    aim = max(why, key=why.__getitem__) if sum(why.values()) > 0 else "a fight that is not worth it"
    value = chance * sum(why.values()) - OVERWATCH * stakes.caution * shot
    return Verdict(value, f"for a {chance:.0%} chance {'of' if aim not in why else 'to'} {aim}")


def charges_open(stakes: Stakes, options: Sequence[Charge]) -> Verdicts:
    """The best are measured along their real paths. The rest keep a straight line's chance."""
    battle, survey = stakes.battle, stakes.survey
    pairs = {each: (battle.unit[each.unit], battle.unit[each.target]) for each in options}
    found: Verdicts = {}
    for option, (unit, target) in pairs.items():
        chance = charge_chance(survey.layout.gap(unit.id, target.id), survey.profile(unit).charge)
        found[option] = charge(stakes, unit, target, chance)
    sure: set[Charge] = set()
    while pairs and (top := max(pairs, key=lambda each: found[each].value)) not in sure:
        if found[top].value <= 0:
            break
        found[top] = measured(stakes, top)
        sure.add(top)
    return found


def measured(stakes: Stakes, option: Charge) -> Verdict:
    unit, target = stakes.battle.unit[option.unit], stakes.battle.unit[option.target]
    chance = two_dice(charges.roll_needed(stakes.battle, unit, target))
    return charge(stakes, unit, target, chance)


def courage(stakes: Stakes, warlord: Unit, charger: Unit) -> Verdict:
    survey = stakes.survey
    own, theirs = survey.profile(warlord), survey.profile(charger)
    able = survey.may_fight(charger), survey.may_fight(warlord)
    taken, dealt = sparring.exchange(theirs, own, True, *able)
    value = stakes.loss(charger, dealt, "melee")
    value -= stakes.caution * stakes.loss(warlord, taken, "melee") / 2
    return Verdict(value, f"to strike at {charger.name}")


def pile_in(stakes: Stakes, unit: Unit, formation: Formation) -> Verdict:
    """It keeps its ranks unless more models would fight."""
    layout = stakes.survey.layout
    before = drill.fighting(layout, unit.id, layout.bases[unit.id][:, :2])
    more = drill.fighting(layout, unit.id, places_of(formation.places)) - before
    return Verdict((more - 0.1) / len(unit.models), "to bring more models in")


def _silenced(stakes: Stakes, shooters: Unit, target: Unit) -> float:
    survey = stakes.survey
    has_turn = survey.rounds_left or survey.to_come(shooters.seat, Phase.SHOOTING)
    if not has_turn or shooters.routed or survey.layout.foes(shooters.id):
        return 0.0
    bands = sparring.volleys(survey.profile(shooters), survey.profile(target))[:1]
    return SILENCE * sum(stakes.loss(target, harm, "ranged", later=True) for _, harm in bands)


def _ground_gained(stakes: Stakes, unit: Unit, target: Unit) -> float:
    """If it goes straight in, in the shape that it has."""
    survey = stakes.survey
    step = survey.middles[target.id] - survey.middles[unit.id]
    step = step * survey.layout.gap(unit.id, target.id) / max(float(norms(step)), 1e-6)
    shape = survey.layout.bases[unit.id][:, :2]
    before, after = zones.shortfalls(stakes.battle, unit, np.array([shape, shape + step])) <= 0
    changed = np.nonzero(before != after)[0].tolist()
    return sum(stakes.outlook.price(unit, each) * (1 if after[each] else -1) for each in changed)

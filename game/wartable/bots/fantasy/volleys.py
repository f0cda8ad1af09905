"""Whom to shoot or strike, with which weapons, and where to put a template."""

from collections.abc import Sequence

from wartable.bots.fantasy import sparring
from wartable.bots.fantasy.survey import charge_chance
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.words import listed
from wartable.fantasy import forecast, templates
from wartable.fantasy.declaring import MOST_TARGETS
from wartable.fantasy.options import Aim, Attack, Spot
from wartable.fantasy.pools import pools_for
from wartable.fantasy.state import Phase, Unit

CENTRED = 0.01
"""For each inch from the target's middle, where a template that strays has least to land on."""


def attack(stakes: Stakes, option: Attack) -> Verdict:
    """By its exact forecast, friendly fire included."""
    battle = stakes.battle
    unit, pools = battle.unit[option.unit], pools_for(battle, battle.unit[option.unit], option.aims)
    tolls = forecast.tolls(battle, pools)
    value = stakes.balance(unit.seat, tolls, pools[0].how) if pools else 0.0
    hit = [e for e in tolls if tolls[e].damage >= 0.25 or any(e == a.target for a in option.aims)]
    done = (f"{tolls[each].damage:.1f} damage to {battle.unit[each].name}" for each in hit)
    return Verdict(value, f"to do about {listed(done)}")


def attacks(stakes: Stakes, options: Sequence[Attack]) -> Verdicts:
    """One unit's attacks, with the best way of splitting its weapons between two targets."""
    found: Verdicts = {each: attack(stakes, each) for each in options}
    ranked = sorted(options, key=lambda each: -found[each].value)[:3]
    aims, unit = [aim for each in ranked for aim in each.aims], options[0].unit
    if len(ranked) < 2 or len({each.weapon for each in aims}) < 2:
        return found
    values = {each: attack(stakes, Attack(unit, (each,))).value for each in aims}
    chosen: dict[str, Aim] = {}
    for aim in sorted(aims, key=lambda each: -values[each]):
        targets = {aim.target, *(each.target for each in chosen.values())}
        if values[aim] > 0 and len(targets) <= MOST_TARGETS:
            chosen.setdefault(aim.weapon, aim)
    if len({each.target for each in chosen.values()}) > 1:
        label = f"{stakes.battle.unit[unit].name}: split the attacks"
        split = Attack(unit, tuple(chosen.values()), label=label)
        found[split] = attack(stakes, split)
    return found


def shots(stakes: Stakes, options: Sequence[Attack]) -> Verdicts:
    """Those of the next unit that has a shot worth taking. Units with least choice go first."""
    by_unit: dict[str, list[Attack]] = {}
    for each in options:
        by_unit.setdefault(each.unit, []).append(each)
    found: Verdicts = {}
    for own in sorted(by_unit.values(), key=len):
        found |= attacks(stakes, own)
        if any(each.value > 0 for each in found.values()):
            break
    return found


def fire_held(stakes: Stakes, unit: Unit, charger: Unit) -> Verdict:
    """The Shooting phase that overwatch would cost, if the charge fails and leaves it free."""
    survey = stakes.survey
    if not (survey.rounds_left or survey.to_come(unit.seat, Phase.SHOOTING)):
        return Verdict(0.0, "though it has no later shot to save")
    own, gap = survey.profile(unit), survey.layout.gap
    values = (
        stakes.loss(enemy, harm, "ranged", later=not survey.to_come(unit.seat, Phase.SHOOTING))
        for enemy in survey.sides[charger.seat]
        for reach, harm in sparring.volleys(own, survey.profile(enemy))
        if gap(unit.id, enemy.id) <= reach
    )
    fails = 1 - charge_chance(gap(unit.id, charger.id), survey.profile(charger).charge)
    return Verdict(fails * max(values, default=0.0), "to keep its next Shooting phase")


def template(stakes: Stakes, unit: Unit, target: Unit, spot: Spot, radius: float) -> Verdict:
    worth = 0.0
    for each, count in templates.under(stakes.battle, spot.at, radius):
        sign = -1 if each.seat == unit.seat else 1
        worth += sign * count * stakes.worth(each) / stakes.survey.profile(each).full_health
    off_centre = float(abs(stakes.survey.middles[target.id] - spot.at).sum())
    return Verdict(worth * (1 - CENTRED * off_centre), "to cover the most enemies")

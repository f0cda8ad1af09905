"""What each side may yet do in this round: where its units may stand, and the deeds to come."""

from collections import defaultdict
from collections.abc import Iterator

from wartable.bots.fantasy import sparring, zones
from wartable.bots.fantasy.sparring import Harm
from wartable.bots.fantasy.survey import Survey, charge_chance
from wartable.engine.dice import two_dice
from wartable.fantasy.forecast import DISPELS
from wartable.fantasy.magic.targets import DISPEL_RANGE
from wartable.fantasy.state import Phase, Unit

STAYS, GOES = 0.8, 0.5
"""The chance that a unit which has yet to move stays in a zone, or goes to one within reach."""
TIED = 0.3
"""What is left of that chance of going, for a unit in combat."""
RALLIES = 0.45
FIRES, CHARGES = 0.7, 0.5
"""The share of its best shot, and of its likeliest charge, that a unit is counted on for."""
LEAVES = 0.25
"""The chance that a unit which routs is off the table by the end of the round."""


def presence(survey: Survey, unit: Unit) -> list[float]:
    """The chance that it is in each zone when the round ends."""
    short = zones.shortfalls_now(survey.battle, unit)
    if not survey.to_move(unit):
        return [(RALLIES if unit.routed else 1.0) * (each <= 0) for each in short]
    speed, goes = survey.profile(unit).speed, GOES * (TIED if survey.layout.foes(unit.id) else 1)
    chances = [STAYS if e <= 0 else goes * min(1.0, max(0.0, 1 + (speed - e) / 6)) for e in short]
    for rivals in (zones.QUARTERS, range(zones.MARKERS, len(short))):
        spread = max(1.0, sum([chances[each] for each in rivals]))
        for each in rivals:
            chances[each] /= spread if short[each] > 0 else 1
    return chances


def deeds(survey: Survey, seat: int) -> dict[tuple[str, str], float]:
    """How many more are expected, by a condition's test and detail."""
    found: defaultdict[tuple[str, str], float] = defaultdict(float)
    for kind, how, unit, amount in _deeds(survey, seat):
        for detail in {"", how, *survey.battle.type(unit).keywords}:
            found[kind, detail] += amount
    return found


def _deeds(survey: Survey, seat: int) -> Iterator[tuple[str, str, Unit, float]]:
    for unit in survey.sides[seat]:
        if unit.routed:
            yield "rally", "", unit, 0 if survey.ahead else RALLIES
            continue
        yield from _magic(survey, unit)
        for how, target, harm, share in _attacks(survey, unit):
            if how == "melee" and not survey.layout.foes(unit.id):
                yield "charge", "", unit, share
            yield "slay", how, target, share * harm.slain
            yield "destroy", how, target, share * harm.destroyed
            yield "rout", "", target, share * harm.routed
            yield "destroy", "flight", target, share * harm.routed * LEAVES
    for enemy in survey.sides[1 - seat]:
        if enemy.shaken and survey.to_come(seat, Phase.MORALE):
            yield "rout", "", enemy, two_dice(survey.profile(enemy).nerve)
        if enemy.routed and not survey.ahead:
            yield "destroy", "flight", enemy, LEAVES


def _magic(survey: Survey, unit: Unit) -> Iterator[tuple[str, str, Unit, float]]:
    battle, type_ = survey.battle, survey.battle.type(unit)
    if survey.to_come(unit.seat, Phase.MAGIC):
        chances = (two_dice(battle.content.spells[each].casting_value) for each in type_.spells)
        yield "cast", "", unit, FIRES * sum(chances)
    if (reach := DISPEL_RANGE.get(type_.caster or 0)) and survey.to_come(
        1 - unit.seat, Phase.MAGIC
    ):
        for enemy in survey.sides[1 - unit.seat]:
            if survey.layout.within(unit.id, enemy.id, reach + battle.type(enemy).speed):
                yield "dispel", "", unit, DISPELS * len(battle.type(enemy).spells) / 3


def _attacks(survey: Survey, unit: Unit) -> Iterator[tuple[str, Unit, Harm, float]]:
    """At the nearest enemy, with the share of each that is counted on."""
    layout, seat = survey.layout, unit.seat
    if not survey.sides[1 - seat]:
        return
    target = min(survey.sides[1 - seat], key=lambda each: layout.gap(unit.id, each.id))
    own, theirs, engaged = survey.profile(unit), survey.profile(target), layout.foes(unit.id)
    gap = layout.gap(unit.id, target.id) - survey.stride(unit, own)
    free = not (engaged or survey.spent(unit))
    for how, phase, bands, able in (
        ("ranged", Phase.SHOOTING, sparring.volleys, free and (survey.ahead or not unit.shot)),
        ("spell", Phase.MAGIC, sparring.bolts, True),
    ):
        if able and survey.to_come(seat, phase):
            for harm in [harm for reach, harm in bands(own, theirs) if gap <= reach][:1]:
                yield how, target, harm, FIRES
    if engaged and survey.may_fight(unit):
        if survey.to_come(0, Phase.COMBAT) or survey.to_come(1, Phase.COMBAT):
            yield "melee", target, sparring.exchange(own, theirs, unit.charged, True, True)[0], 1
    elif free and survey.to_come(seat, Phase.CHARGE) and gap <= 12:
        dealt, taken = sparring.exchange(own, theirs, True, survey.may_fight(unit), True)
        keen = CHARGES if dealt.share >= taken.share else CHARGES / 4
        yield "melee", target, dealt, keen * charge_chance(gap, own.charge)

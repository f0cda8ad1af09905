"""Which models to lose: plain ones, that neither hold an objective nor keep the unit together."""

from wartable.bots.doubles import brawls
from wartable.bots.doubles.errands import Errands
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict
from wartable.doubles.ground.survey import ENGAGEMENT, is_coherent, survey
from wartable.doubles.mission import control
from wartable.doubles.state import Unit
from wartable.geometry.massed.bases import least_gaps

SPECIALIST = 0.1
ADRIFT = 0.2
"""The share of its worth that a unit stands to lose by being out of coherency."""
STRIKER = 0.02


def without(stakes: Stakes, unit: Unit, dead: set[int]) -> Verdict:
    """Of losing the models with those ids."""
    battle, ground = stakes.battle, survey(stakes.battle)
    kept = [place for place, each in enumerate(unit.models) if each.id not in dead]
    lost = [battle.kind(unit, each) for each in unit.models if each.id in dead]
    value = -sum(SPECIALIST / each.count + each.character for each in lost)
    if not kept or not ground.body(unit):
        return Verdict(value, "to keep its best models")
    errands, bases, reason = Errands(stakes, unit), ground.of(unit)[kept], "to keep its best models"
    for each in ground.objectives(unit):
        inside = ground.in_range(unit, each)
        present = sum(control.of_model(battle, unit, unit.models[e]) for e in kept if inside[e])
        value += float(errands.holding(each, present))
        reason = f"to keep its hold on {battle.layout.objectives[each].name}"
    value -= brawls.footing(stakes, unit, ground)
    if "fight" not in unit.did and (foes := ground.foes(unit)):
        value += STRIKER * int((least_gaps(bases, ground.bases_of_all(foes)) <= ENGAGEMENT).sum())
    return Verdict(value - ADRIFT * stakes.worth(unit) * (not is_coherent(bases)), reason)

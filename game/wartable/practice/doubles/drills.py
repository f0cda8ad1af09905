"""Doubles' measures and questions for drills. Units are given by name."""

from wartable.doubles.battle import Battle
from wartable.doubles.combat import forecast
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import control
from wartable.doubles.moves import charges
from wartable.doubles.options import Attack, Order
from wartable.doubles.state import Place, team_of
from wartable.engine.options import Option
from wartable.practice.doubles import drill_questions as ask
from wartable.practice.drill_terms import Ending, Forecast, Measure, Question
from wartable.practice.marks import Spot
from wartable.storage.doubles.position_units import unit_named


def spots(battle: Battle) -> dict[str, Spot]:
    return {each.name: each.id for each in battle.units()}


def _destroyed(ending: Ending, unit: str) -> bool:
    return unit_named(ending.battle, unit).place is Place.DESTROYED


def _models(ending: Ending, unit: str) -> int:
    return len(unit_named(ending.battle, unit).models)


def _holds(ending: Ending, objective: int) -> bool:
    """If the phase ended now."""
    control.settle(ending.battle)
    return control.holder(ending.battle, objective - 1) == team_of(ending.seat)


def _unseen(ending: Ending, unit: str) -> bool:
    return not any(each.belongs for each in ask.seen_by(ending.battle, unit).values())


def _distance(ending: Ending, unit: str, target: str) -> float:
    one, other = (unit_named(ending.battle, each) for each in (unit, target))
    return min(99.0, survey(ending.battle).gap(one, other))


def _wounds(battle: Battle, option: Option) -> float | None:
    if not isinstance(option, Attack):
        return None
    return sum(each.damage for each in forecast.of_attack(battle, option).tolls.values())


def _charge_chance(battle: Battle, option: Option) -> float | None:
    if not isinstance(option, Order) or option.order != "charge":
        return None
    unit = battle.unit[option.unit]
    near = charges.in_reach(battle, unit)
    return max(charges.chance(battle, unit, each, option.flying) for each in near)


MEASURES: dict[str, Measure] = {
    "destroyed": _destroyed,
    "models": _models,
    "holds": _holds,
    "unseen": _unseen,
    "distance": _distance,
}
FORECASTS: dict[str, Forecast] = {"wounds": _wounds, "charge chance": _charge_chance}
QUESTIONS: dict[str, Question] = {
    "targets": ask.targets,
    "seen by": ask.seen_by,
    "in cover": ask.in_cover,
    "engaged": ask.engaged,
    "friendly": ask.friendly,
    "incoherent": ask.incoherent,
    "must roll": ask.must_roll,
    "may act": ask.may_act,
    "fights next": ask.fights_next,
    "may arrive": ask.may_arrive,
    "slain by": ask.slain_by,
    "suffers first": ask.suffers_first,
    "controller": ask.controller,
    "scores": ask.scores,
}

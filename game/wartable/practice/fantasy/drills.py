"""The fantasy battle's measures and questions for drills. Units are given by name."""

from wartable.engine.dice import two_dice
from wartable.engine.options import Option
from wartable.fantasy import charges, forecast, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.magic import targets
from wartable.fantasy.options import Attack, Charge
from wartable.fantasy.pools import pools_for
from wartable.fantasy.state import Place
from wartable.practice.drill_terms import Ending, Forecast, Measure, Question
from wartable.practice.fantasy import drill_questions as ask
from wartable.practice.fantasy.advice_facts import best_score
from wartable.practice.marks import Spot
from wartable.storage.fantasy.position_units import unit_named


def spots(battle: Battle) -> dict[str, Spot]:
    return {each.name: each.id for each in battle.on_table()}


def _destroyed(ending: Ending, unit: str) -> bool:
    return unit_named(ending.battle, unit).place is Place.DESTROYED


def _models(ending: Ending, unit: str) -> int:
    return len(unit_named(ending.battle, unit).models)


def _nerve(ending: Ending, unit: str) -> int:
    return stats.nerve(ending.battle, unit_named(ending.battle, unit)).value


def _would_score(ending: Ending) -> int:
    return best_score(ending.battle, ending.seat)


def _can_charge(ending: Ending, unit: str, target: str, roll: int = 12) -> bool:
    battle = ending.battle
    one, other = unit_named(battle, unit), unit_named(battle, target)
    if Place.DESTROYED in (one.place, other.place):
        return False
    one.acted = False
    return (
        not charges.why_not(battle, one, other) and charges.roll_needed(battle, one, other) <= roll
    )


def _can_cast_on(ending: Ending, unit: str, spell: str, target: str) -> bool:
    battle = ending.battle
    one, other = unit_named(battle, unit), unit_named(battle, target)
    if Place.DESTROYED in (one.place, other.place):
        return False
    return not targets.why_not_on(battle, one, ask.spell_named(battle, spell), other)


def _net_damage(battle: Battle, option: Option) -> float | None:
    """To the enemy, less to the attacker's own side."""
    if not isinstance(option, Attack):
        return None
    unit = battle.unit[option.unit]
    tolls = forecast.tolls(battle, pools_for(battle, unit, option.aims)).items()
    return sum(e.damage * (-1 if battle.unit[id_].seat == unit.seat else 1) for id_, e in tolls)


def _charge_chance(battle: Battle, option: Option) -> float | None:
    if not isinstance(option, Charge):
        return None
    unit, target = battle.unit[option.unit], battle.unit[option.target]
    return two_dice(charges.roll_needed(battle, unit, target))


def _charge_balance(battle: Battle, option: Option) -> float | None:
    """Damage dealt less damage taken in the fight, counted only if it gets there."""
    if not isinstance(option, Charge):
        return None
    onset = forecast.of_charge(battle, battle.unit[option.unit], battle.unit[option.target])
    return (
        onset.chance * (onset.melee.dealt.damage - onset.melee.taken.damage) if onset.melee else 0
    )


MEASURES: dict[str, Measure] = {
    "destroyed": _destroyed,
    "models": _models,
    "nerve": _nerve,
    "would score": _would_score,
    "can charge": _can_charge,
    "can cast on": _can_cast_on,
}
FORECASTS: dict[str, Forecast] = {
    "net damage": _net_damage,
    "charge chance": _charge_chance,
    "charge balance": _charge_balance,
}
QUESTIONS: dict[str, Question] = {
    "targets": ask.shot_targets,
    "may shoot": ask.may_shoot,
    "attackers": ask.attackers,
    "slain by": ask.slain_by,
    "hits a friend": ask.hits_a_friend,
    "chargeable": ask.chargeable,
    "strikes before": ask.strikes_before,
    "may overwatch": ask.may_overwatch,
    "demoralized": ask.demoralized,
    "routs on": ask.routs_on,
    "dispellers": ask.dispellers,
    "spell targets": ask.spell_targets,
    "scores": ask.scores,
}

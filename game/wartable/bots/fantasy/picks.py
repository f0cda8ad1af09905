"""The small choices."""

from wartable.bots.fantasy import brawls, setup
from wartable.bots.fantasy.cards import Hand
from wartable.bots.fantasy.spells import Sorcery
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.requests import Decision
from wartable.fantasy.movers.fleeing import EDGES
from wartable.fantasy.options import Pick
from wartable.fantasy.state import Unit


def picks(stakes: Stakes, decision: Decision) -> Verdicts:
    """None for the order of combats, morale tests and lasting spells, which is left as offered."""
    battle, seat, about = stakes.battle, decision.seat, decision.about
    offered = [each for each in decision.options if isinstance(each, Pick)]
    match decision.kind:
        case "edge":
            return {each: setup.edge(battle, each.what) for each in offered}
        case "first-turn":
            last = Verdict(1.0, "to have the last word on the markers in every round")
            return {each: last if each.what == "second" else Verdict(0.0) for each in offered}
        case "mulligan":
            return {offered[0]: Hand(battle, seat, ahead=False).mulligan(about["count"])}
        case "score" | "discard":
            hand = Hand(battle, seat)
            rate = hand.score if decision.kind == "score" else hand.discard
            return {each: rate(each.what) for each in offered}
        case "courage":
            charger = battle.unit[about["target"]]
            return {e: brawls.courage(stakes, battle.unit[e.what], charger) for e in offered}
        case "single-out":
            caster, spell = battle.unit[about["unit"]], battle.content.spells[about["spell"]]
            return {e: Sorcery(stakes).on(caster, spell, battle.unit[e.what]) for e in offered}
        case "flight":
            return {e: _refuge(stakes, battle.unit[about["unit"]], e.what) for e in offered}
    return {}


def _refuge(stakes: Stakes, unit: Unit, edge: str) -> Verdict:
    (axis, level), survey = EDGES[edge], stakes.survey
    away = [abs(survey.middles[each.id][axis] - level) for each in survey.sides[1 - unit.seat]]
    return Verdict(float(min(away, default=0.0)) / 10, "to run away from the enemy")

"""Sends each kind of decision to the part that understands it, and values a position."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from wartable.bots.bot import waiting
from wartable.bots.fantasy import brawls, losses, setup, volleys
from wartable.bots.fantasy.cards import Hand
from wartable.bots.fantasy.marching import Marcher, next_to_move
from wartable.bots.fantasy.spells import Sorcery
from wartable.bots.fantasy.verdicts import Verdict, Verdicts, best
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.search import Ratings
from wartable.engine.game import Game
from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable.fantasy import forecast
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers import mover_asked
from wartable.fantasy.movers.fleeing import EDGES
from wartable.fantasy.options import (
    Attack,
    Cast,
    Casualties,
    Charge,
    Dispel,
    Formation,
    Order,
    Pick,
    Spot,
)
from wartable.fantasy.quests import HAND
from wartable.fantasy.state import Unit

T = TypeVar("T")
SCALE = 3.0
"""From victory points to the search's ratings."""
VICTORY = 100.0
_FREE_MOVES = ("move", "advance", "retreat", "consolidate")


class Judge:
    """It rates every decision unaided: forking would find every path again."""

    def __init__(self, game: Game, seat: int, caution: float) -> None:
        self.seat, self.caution = seat, caution

    def rate(self, game: Game) -> Ratings | None:
        verdicts = self.verdicts(game.battle, waiting(game))
        return {option: SCALE * each.value for option, each in verdicts.items()}

    def verdicts(self, battle: Battle, decision: Decision) -> Verdicts:
        """With reasons. Where any of several units could act, it may rate only the next one's."""
        raters: dict[str, Callable[[Stakes, Decision], Verdicts]] = {
            "order": self._orders,
            "formation": self._formations,
            "deploy": lambda stakes, decision: setup.deployments(battle, decision.seat),
            "magic": _magic,
            "dispel": _magic,
            "spell-target": _spell_targets,
            "shoot": lambda stakes, decision: volleys.shots(stakes, _among(decision, Attack)),
            "fight": lambda stakes, decision: volleys.attacks(stakes, _among(decision, Attack)),
            "overwatch": _overwatch,
            "template": _templates,
            "charge": lambda stakes, e: brawls.charges_open(stakes, _among(e, Charge)),
            "casualties": _casualties,
        }
        found = raters.get(decision.kind, _picks)(Stakes(battle, self.caution), decision)
        idle = decision.decline or next(iter(_among(decision, Done)), None)
        if idle and idle not in found and decision.kind != "order":
            found = {idle: Verdict(1e-4, "as nothing else is worth doing")} | found
        return found or {decision.options[0]: Verdict(0.0)}

    def replies(self, game: Game) -> Sequence[Option]:
        """What it would do itself in that seat."""
        return [best(self.verdicts(game.battle, waiting(game)))]

    def settled(self, game: Game) -> bool:
        return waiting(game).kind in ("order", "magic", "shoot", "charge")

    def value(self, game: Game) -> float:
        if result := game.result:
            return VICTORY * (2 * (self.seat in result.winners) - 1) * bool(result.winners)
        return SCALE * Stakes(game.battle, self.caution).lead(self.seat)

    def marcher(self, stakes: Stakes, unit: Unit) -> Marcher:
        return Marcher(stakes, unit)

    def _orders(self, stakes: Stakes, decision: Decision) -> Verdicts:
        units = [stakes.battle.unit[each.unit] for each in _among(decision, Order)]
        return self.marcher(stakes, next_to_move(stakes, units)).orders()

    def _formations(self, stakes: Stakes, decision: Decision) -> Verdicts:
        mover = mover_asked(stakes.survey.layout, decision.about)
        unit, offered = stakes.battle.unit[mover.move.unit], _among(decision, Formation)
        if mover.move.kind in _FREE_MOVES:
            return self.marcher(stakes, unit).formations(mover, offered)
        if mover.move.kind == "pile-in":
            return {each: brawls.pile_in(stakes, unit, each) for each in offered}
        return {each: Verdict(1.0, "as the move must be made") for each in offered[:1]}


class KeenJudge(Judge):
    """It tries more places, and first plans for the friends that have yet to move."""

    def marcher(self, stakes: Stakes, unit: Unit) -> Marcher:
        survey = stakes.survey
        friends = [e for e in survey.sides[unit.seat] if e is not unit and survey.to_move(e)]
        for each in [unit] * (bool(friends) and survey.to_move(unit)) + friends:
            stakes.outlook.expect(each, Marcher(stakes, each).presence())
        return Marcher(stakes, unit, directions=32, tries=6)


def _among(decision: Decision, class_: type[T]) -> list[T]:
    return [each for each in decision.options if isinstance(each, class_)]


def _magic(stakes: Stakes, decision: Decision) -> Verdicts:
    sorcery = Sorcery(stakes)
    dispels: Verdicts = {each: sorcery.dispel(each) for each in _among(decision, Dispel)}
    return dispels or sorcery.casts(_among(decision, Cast))


def _spell_targets(stakes: Stakes, decision: Decision) -> Verdicts:
    battle, about = stakes.battle, decision.about
    return Sorcery(stakes).targets(
        battle.unit[about["unit"]], battle.content.spells[about["spell"]]
    )


def _overwatch(stakes: Stakes, decision: Decision) -> Verdicts:
    unit, charger = (stakes.battle.unit[decision.about[each]] for each in ("unit", "target"))
    assert decision.decline
    found = volleys.attacks(stakes, _among(decision, Attack))
    return found | {decision.decline: volleys.fire_held(stakes, unit, charger)}


def _templates(stakes: Stakes, decision: Decision) -> Verdicts:
    unit, target = (stakes.battle.unit[decision.about[each]] for each in ("unit", "target"))
    spots, radius = _among(decision, Spot)[:6], decision.about["radius"]
    return {each: volleys.template(stakes, unit, target, each, radius) for each in spots}


def _casualties(stakes: Stakes, decision: Decision) -> Verdicts:
    unit, blows = stakes.battle.unit[decision.about["unit"]], decision.about["blows"]
    return losses.casualties(stakes, unit, blows, _among(decision, Casualties))


def _picks(stakes: Stakes, decision: Decision) -> Verdicts:
    """The order of combats, morale tests and lasting spells is left as it is offered."""
    battle, seat, picks = stakes.battle, decision.seat, _among(decision, Pick)
    match decision.kind:
        case "edge":
            return {each: setup.edge(battle, each.what) for each in picks}
        case "first-turn":
            last = Verdict(1.0, "to have the last word on the markers in every round")
            return {each: last if each.what == "second" else Verdict(0.0) for each in picks}
        case "mulligan":
            taken = sum(each.kind == "mulligan" for each in battle.events)
            return {picks[0]: Hand(battle, seat, ahead=False).mulligan(max(1, HAND - taken))}
        case "score" | "discard":
            hand = Hand(battle, seat)
            rate = hand.score if decision.kind == "score" else hand.discard
            return {each: rate(each.what) for each in picks}
        case "courage":
            charger = battle.unit[decision.about["target"]]
            return {e: brawls.courage(stakes, battle.unit[e.what], charger) for e in picks}
        case "single-out":
            return {each: _prey(stakes, battle.unit[each.what]) for each in picks}
        case "flight":
            unit = battle.unit[decision.about["unit"]]
            return {each: _refuge(stakes, unit, each.what) for each in picks}
    return {}


def _prey(stakes: Stakes, unit: Unit) -> Verdict:
    """By what three plain hits would do, as the decision does not say which spell it is."""
    profile = stakes.survey.profile(unit)
    unblocked = (min(6, max(2, profile.type.armor)) - 1) / 6
    health = profile.type.models[-1].health
    healths = [health] * (profile.models - 1) + [profile.health - health * (profile.models - 1)]
    toll = forecast.toll_on([max(1, each) for each in reversed(healths)], [(3, unblocked, 1)])
    return Verdict(stakes.balance(1 - unit.seat, {unit.id: toll}, "spell"), f"to harm {unit.name}")


def _refuge(stakes: Stakes, unit: Unit, edge: str) -> Verdict:
    (axis, level), survey = EDGES[edge], stakes.survey
    away = [abs(survey.middles[each.id][axis] - level) for each in survey.sides[1 - unit.seat]]
    return Verdict(float(min(away, default=0.0)) / 10, "to run away from the enemy")

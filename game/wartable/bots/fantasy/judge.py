"""Sends each kind of decision to the part that understands it, and values a position."""

from collections.abc import Callable

from wartable.bots.fantasy import brawls, losses, setup, volleys
from wartable.bots.fantasy.marching import Marcher, next_to_move
from wartable.bots.fantasy.picks import picks
from wartable.bots.fantasy.spells import Sorcery
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.massed import MassedJudge, among
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable.fantasy.battle import Battle
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.movers import mover_asked
from wartable.fantasy.options import (
    Attack,
    Cast,
    Casualties,
    Charge,
    Dispel,
    Formation,
    Order,
    Spot,
)
from wartable.fantasy.state import Unit
from wartable.geometry.massed.bases import places_of

_IDLE = Verdict(1e-4, "as nothing else is worth doing")
_FREE_MOVES = ("move", "advance", "retreat", "consolidate")


class Judge(MassedJudge[Battle]):
    scale = 3.0
    settled_at = "order", "magic", "shoot", "charge"

    def verdicts(self, battle: Battle, decision: Decision) -> Verdicts:
        raters: dict[str, Callable[[Stakes, Decision], Verdicts]] = {
            "order": self._orders,
            "formation": self._formations,
            "deploy": lambda stakes, decision: setup.deployments(battle, decision.seat),
            "magic": _magic,
            "dispel": _magic,
            "spell-target": _spell_targets,
            "shoot": lambda stakes, decision: volleys.shots(stakes, among(decision, Attack)),
            "fight": lambda stakes, decision: volleys.attacks(stakes, among(decision, Attack)),
            "overwatch": _overwatch,
            "template": _templates,
            "charge": lambda stakes, e: brawls.charges_open(stakes, among(e, Charge)),
            "casualties": _casualties,
        }
        found = raters.get(decision.kind, picks)(Stakes(battle, self.caution), decision)
        idle = decision.decline or next(iter(among(decision, Done)), None)
        if idle and decision.kind != "order":
            found = {idle: _IDLE} | found
        return found or {decision.options[0]: Verdict(0.0)}

    def verdict(self, battle: Battle, decision: Decision, option: Option) -> Verdict | None:
        stakes, about = Stakes(battle, self.caution), decision.about
        match option:
            case Done():
                return _IDLE
            case Order():
                return self.marcher(stakes, battle.unit[option.unit]).orders().get(option)
            case Formation() if decision.kind == "deploy":
                return setup.deployment(battle, battle.unit[option.unit], places_of(option.places))
            case Formation() if about["kind"] in _FREE_MOVES:
                marcher = self.marcher(stakes, battle.unit[option.unit])
                return marcher.rate([option], about["kind"])[option]
            case Formation() if about["kind"] == "pile-in":
                return brawls.pile_in(stakes, battle.unit[option.unit], option)
            case Attack():
                return volleys.attack(stakes, option)
            case Charge():
                return brawls.measured(stakes, option)
            case Cast():
                return Sorcery(stakes).cast(option)
            case Spot() if decision.kind == "template":
                return _template(stakes, decision, option)
            case Spot():
                spell = battle.content.spells[about["spell"]]
                return Sorcery(stakes).spots(battle.unit[about["unit"]], spell, [option])[option]
            case Casualties():
                unit = battle.unit[about["unit"]]
                harm = Allocation(battle, unit, about["blows"]).following(option.models)
                return losses.left_with(stakes, unit, harm.survivors)
        return self.verdicts(battle, decision).get(option)

    def lead(self, battle: Battle) -> float:
        return Stakes(battle).lead(self.seat)

    def marcher(self, stakes: Stakes, unit: Unit) -> Marcher:
        return Marcher(stakes, unit)

    def _orders(self, stakes: Stakes, decision: Decision) -> Verdicts:
        units = [stakes.battle.unit[each.unit] for each in among(decision, Order)]
        return self.marcher(stakes, next_to_move(stakes, units)).orders()

    def _formations(self, stakes: Stakes, decision: Decision) -> Verdicts:
        mover = mover_asked(stakes.survey.layout, decision.about)
        unit, offered = stakes.battle.unit[mover.move.unit], among(decision, Formation)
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


def _magic(stakes: Stakes, decision: Decision) -> Verdicts:
    sorcery = Sorcery(stakes)
    dispels: Verdicts = {each: sorcery.dispel(each) for each in among(decision, Dispel)}
    return dispels or sorcery.casts(among(decision, Cast))


def _spell_targets(stakes: Stakes, decision: Decision) -> Verdicts:
    battle, about = stakes.battle, decision.about
    return Sorcery(stakes).targets(
        battle.unit[about["unit"]], battle.content.spells[about["spell"]]
    )


def _overwatch(stakes: Stakes, decision: Decision) -> Verdicts:
    unit, charger = (stakes.battle.unit[decision.about[each]] for each in ("unit", "target"))
    assert decision.decline
    found = volleys.attacks(stakes, among(decision, Attack))
    return found | {decision.decline: volleys.fire_held(stakes, unit, charger)}


def _templates(stakes: Stakes, decision: Decision) -> Verdicts:
    """The best are offered first."""
    return {each: _template(stakes, decision, each) for each in among(decision, Spot)[:6]}


def _template(stakes: Stakes, decision: Decision, spot: Spot) -> Verdict:
    unit, target = (stakes.battle.unit[decision.about[each]] for each in ("unit", "target"))
    return volleys.template(stakes, unit, target, spot, decision.about["radius"])


def _casualties(stakes: Stakes, decision: Decision) -> Verdicts:
    unit, blows = stakes.battle.unit[decision.about["unit"]], decision.about["blows"]
    return losses.casualties(stakes, unit, blows, among(decision, Casualties))

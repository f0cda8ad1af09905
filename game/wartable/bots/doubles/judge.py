"""Sends each kind of decision to the part that understands it, and values a position."""

from dataclasses import replace

from wartable.bots.doubles import brawls, losses, picks, powers, volleys
from wartable.bots.doubles.marching import Marcher, in_turn
from wartable.bots.doubles.worth import Stakes
from wartable.bots.massed import MassedJudge, among
from wartable.bots.verdicts import Verdict, Verdicts, best
from wartable.doubles.battle import Battle
from wartable.doubles.combat.reach import Reach
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import formations
from wartable.doubles.moves.movers import mover_asked
from wartable.doubles.options import Act, Attack, Casualties, Formation, Order, Stow, Tally, Use
from wartable.doubles.state import Place, team_of
from wartable.engine.clerk import Pick
from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Decision

_IDLE = Verdict(2e-4, "as nothing else is worth doing")
_CLOSINGS = {"charge": "charge", "surge": "charge", "pile-in": "pile-in"}
_CLOSINGS |= dict.fromkeys(("consolidate", "claim"), "consolidate")


class Judge(MassedJudge[Battle]):
    scale = 1.0
    settled_at = "order", "shoot", "fight"
    keen = False

    def verdicts(self, battle: Battle, decision: Decision) -> Verdicts:
        """Ending the phase is left out while something is worth doing."""
        stakes, found = self.stakes(battle), Verdicts()
        if decision.kind == "order" and decision.about["step"] == "movement":
            found = _orders(stakes, decision)
        elif decision.kind == "formation":
            found = _formations(stakes, decision)
        elif decision.kind == "shoot":
            found = _shooting(stakes, decision)
        elif decision.kind == "aim":
            shots = among(decision, Attack)
            found = volleys.attacks(stakes, _reach(battle, decision, shots[0]), shots)
        else:
            rated = ((each, _verdict(stakes, decision, each)) for each in decision.options)
            found = {option: each for option, each in rated if each is not None}
            if any(each.value > _IDLE.value for each in found.values()):
                found = {
                    k: e
                    for k, e in found.items()
                    if k == decision.decline or not isinstance(k, Done)
                }
        idle = next(iter(among(decision, Done)), decision.decline)
        return found or {idle or decision.options[0]: _IDLE}

    def verdict(self, battle: Battle, decision: Decision, option: Option) -> Verdict | None:
        return _verdict(self.stakes(battle), decision, option)

    def stakes(self, battle: Battle) -> Stakes:
        return Stakes(battle, self.caution, keen=self.keen)

    def lead(self, battle: Battle) -> float:
        return Stakes(battle).lead(team_of(self.seat))


class KeenJudge(Judge):
    """It tries twice as many places, and weighs attacks by their exact odds."""

    keen = True


def _verdict(stakes: Stakes, decision: Decision, option: Option) -> Verdict | None:
    battle, about = stakes.battle, decision.about
    match option:
        case Pass() if decision.kind == "formation":
            return _declining(stakes, decision)
        case Done() | Pass():
            return _IDLE
        case Order():
            return _order(stakes, about["step"], option)
        case Formation() if about["kind"] in _CLOSINGS:
            return brawls.closing(stakes, option, _CLOSINGS[about["kind"]])
        case Formation() if about["kind"] == "return":
            return Verdict(float(option == decision.options[0]), "to keep its ranks")
        case Formation():
            mover = mover_asked(battle, about)
            return Marcher(stakes, battle.unit[option.unit]).rate(mover, [option])[option]
        case Attack():
            return volleys.attack(stakes, _reach(battle, decision, option), option)
        case Act():
            return volleys.action(stakes, option)
        case Use():
            return powers.use(stakes, decision, option)
        case Casualties():
            fatal = about.get("fatal", [True] * len(option.models))
            dead = {model for model, dies in zip(option.models, fatal, strict=True) if dies}
            return losses.without(stakes, battle.unit[about["unit"]], dead)
        case Pick() if decision.kind in ("fight", "shoot"):
            return brawls.overrunning(stakes, battle.unit[option.what])
        case Pick():
            return picks.pick(stakes, decision, option)
        case Stow():
            usual = option == formations.suggested(battle, decision.seat)
            return Verdict(1.0 if usual else -1.0, "to get forward" if usual else "")
        case Tally():
            return Verdict(1.0, "as it cannot see the table")
    return None


def _order(stakes: Stakes, step: str, order: Order) -> Verdict:
    unit = stakes.battle.unit[order.unit]
    if step == "movement":
        return Marcher(stakes, unit).orders([order])[order]
    if step == "charge":
        return brawls.declaring(stakes, unit, order.flying)
    if step == "deploy":
        return Verdict(0.1 * stakes.build(unit).spread, "as it needs the most room")
    return Verdict(1.0, "as it may still stay where it is")


def _orders(stakes: Stakes, decision: Decision) -> Verdicts:
    """A passenger that is better off aboard is passed over."""
    orders, battle = among(decision, Order), stakes.battle
    for unit in in_turn(stakes, [battle.unit[e] for e in dict.fromkeys(e.unit for e in orders)]):
        found = Marcher(stakes, unit).orders([each for each in orders if each.unit == unit.id])
        if unit.place is not Place.EMBARKED or found[best(found)].value > 0:
            return found
    return {}


def _formations(stakes: Stakes, decision: Decision) -> Verdicts:
    battle, about, offered = stakes.battle, decision.about, among(decision, Formation)
    found: Verdicts = {}
    if about["kind"] in (*_CLOSINGS, "return"):
        found = {each: _verdict(stakes, decision, each) or _IDLE for each in offered}
    else:
        marcher = Marcher(stakes, battle.unit[about["unit"]])
        found = marcher.formations(mover_asked(battle, about), offered)
    if found and decision.decline and survey(battle).body(about["unit"]):
        found[decision.decline] = _declining(stakes, decision)
    return found


def _declining(stakes: Stakes, decision: Decision) -> Verdict:
    unit = stakes.battle.unit[decision.about["unit"]]
    if decision.about["kind"] in _CLOSINGS or unit.place is not Place.TABLE:
        return _IDLE
    return Marcher(stakes, unit).staying()


def _shooting(stakes: Stakes, decision: Decision) -> Verdicts:
    """A stratagem that pays is used first, since the unit can still shoot after it."""
    uses: Verdicts = {each: powers.use(stakes, decision, each) for each in among(decision, Use)}
    if any(each.value > 0 for each in uses.values()):
        return uses
    return volleys.shooting(stakes, among(decision, Attack), among(decision, Act))


def _reach(battle: Battle, decision: Decision, attack: Attack) -> Reach:
    unit, about = battle.unit[attack.unit], decision.about
    if decision.kind != "aim":
        return Reach(battle, unit, melee=decision.kind == "fight")
    if about["models"] != tuple(each.id for each in unit.models):
        slain = {each.id: each for each in (*unit.fallen, *unit.models)}
        unit = replace(unit, models=tuple(slain[e] for e in about["models"]), place=Place.TABLE)
    return Reach(battle, unit, melee=about["melee"], snap=about["snap"])

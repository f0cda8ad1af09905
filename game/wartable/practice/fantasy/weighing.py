"""Which answers in a fantasy battle are alternatives to each other."""

from wartable.bots.fantasy import Judge, volleys
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.massed import among
from wartable.bots.verdicts import Verdicts
from wartable.engine.options import Done, Option
from wartable.fantasy.options import Attack, Cast, Charge, Dispel, Order
from wartable.practice.massed import weighing


class Weighing(weighing.Weighing[Judge]):
    judge_type = Judge

    def rivals(self, chosen: Option) -> Verdicts:
        decision, battle, judge, done = self.decision, self.battle, self.judge, self.stopping()
        stakes = Stakes(battle, judge.caution)
        match chosen:
            case Order(unit=id_):
                return judge.marcher(stakes, battle.unit[id_]).orders()
            case Done() if decision.kind == "order":
                for id_ in dict.fromkeys(e.unit for e in among(decision, Order)):
                    done |= judge.marcher(stakes, battle.unit[id_]).orders()
                return done
            case Attack(unit=id_) if decision.kind == "shoot":
                own = [e for e in among(decision, Attack) if e.unit == id_]
                return done | volleys.attacks(stakes, own)
            case Charge(unit=id_):
                open_ = (e for e in among(decision, Charge) if e.unit == id_)
                return done | {e: verdict for e in open_ if (verdict := self.verdict(e))}
            case Cast() | Dispel():
                return {}  # Trying one costs none of the others.
        return judge.verdicts(battle, decision)

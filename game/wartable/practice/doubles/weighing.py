"""Which answers in a Doubles battle are alternatives to each other."""

from wartable.bots.doubles import Judge, volleys
from wartable.bots.doubles.marching import Marcher
from wartable.bots.massed import among
from wartable.bots.verdicts import Verdicts
from wartable.doubles.combat.reach import Reach
from wartable.doubles.options import Act, Attack, Order
from wartable.engine.options import Done, Option
from wartable.practice.massed import weighing


class Weighing(weighing.Weighing[Judge]):
    judge_type = Judge

    def rivals(self, chosen: Option) -> Verdicts:
        decision, battle, judge, done = self.decision, self.battle, self.judge, self.stopping()
        stakes, moving = judge.stakes(battle), decision.about.get("step") == "movement"
        orders = among(decision, Order)
        match chosen:
            case Order(unit=id_) if moving:
                return Marcher(stakes, battle.unit[id_]).orders(
                    [e for e in orders if e.unit == id_]
                )
            case Order(unit=id_):
                own = (each for each in orders if each.unit == id_)
                return done | {each: verdict for each in own if (verdict := self.verdict(each))}
            case Done() if moving:
                for id_ in dict.fromkeys(each.unit for each in orders):
                    done |= self.rivals(Order(id_, "stationary"))
                return done
            case Attack(unit=id_) | Act(unit=id_) if decision.kind in ("shoot", "fight"):
                shots = [e for e in among(decision, Attack) if e.unit == id_]
                acts = [e for e in among(decision, Act) if e.unit == id_]
                reach = Reach(battle, battle.unit[id_], melee=decision.kind == "fight")
                done |= volleys.attacks(stakes, reach, shots)
                return done | {each: volleys.action(stakes, each) for each in acts}
        return judge.verdicts(battle, decision)

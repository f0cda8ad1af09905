"""Any answer beside its alternatives, in victory points, by the standard bot's measure.

The bot rates its own few ideas, for whichever unit it would use next. A person may take the units
in any order, so here an answer is compared with the others for the same unit.
"""

from wartable.bots.bot import waiting
from wartable.bots.doubles import Judge, volleys
from wartable.bots.doubles.marching import Marcher
from wartable.bots.search import STANDARD
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.doubles.combat.reach import Reach
from wartable.doubles.options import Act, Attack, Order
from wartable.engine.game import Game
from wartable.engine.options import Done, Option


def verdict_on(game: Game, option: Option) -> Verdict | None:
    decision = waiting(game)
    return Judge(game, decision.seat, STANDARD.caution).verdict(game.battle, decision, option)


def weighed(game: Game, chosen: Option) -> Verdicts:
    """It lacks `chosen` if the bot has no measure for that."""
    found = _rivals(game, chosen)
    if chosen not in found and (own := verdict_on(game, chosen)):
        found[chosen] = own
    return found


def _rivals(game: Game, chosen: Option) -> Verdicts:
    decision, battle = waiting(game), game.battle
    judge = Judge(game, decision.seat, STANDARD.caution)
    stakes, moving = judge.stakes(battle), decision.about.get("step") == "movement"
    orders = [each for each in decision.options if isinstance(each, Order)]
    done: Verdicts = {each: Verdict(0.0) for each in decision.options if isinstance(each, Done)}
    match chosen:
        case Order(unit=id_) if moving:
            return Marcher(stakes, battle.unit[id_]).orders([e for e in orders if e.unit == id_])
        case Order(unit=id_):
            own = (each for each in orders if each.unit == id_)
            return done | {each: verdict for each in own if (verdict := verdict_on(game, each))}
        case Done() if moving:
            for id_ in dict.fromkeys(each.unit for each in orders):
                done |= _rivals(game, Order(id_, "stationary"))
            return done
        case Attack(unit=id_) | Act(unit=id_) if decision.kind in ("shoot", "fight"):
            shots = [e for e in decision.options if isinstance(e, Attack) and e.unit == id_]
            acts = [e for e in decision.options if isinstance(e, Act) and e.unit == id_]
            reach = Reach(battle, battle.unit[id_], melee=decision.kind == "fight")
            done |= volleys.attacks(stakes, reach, shots)
            return done | {each: volleys.action(stakes, each) for each in acts}
    return judge.verdicts(battle, decision)

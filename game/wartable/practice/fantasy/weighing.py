"""Any answer beside its alternatives, in victory points, by the standard bot's measure.

The bot rates its own few ideas, for whichever unit it would use next. A person may take the units
in any order, so here an answer is compared with the others for the same unit.
"""

from wartable.bots.bot import waiting
from wartable.bots.fantasy import Judge, volleys
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.search import STANDARD
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.game import Game
from wartable.engine.options import Done, Option
from wartable.fantasy.options import Attack, Cast, Charge, Dispel, Order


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
    judge, stakes = Judge(game, decision.seat, STANDARD.caution), Stakes(battle, STANDARD.caution)
    done: Verdicts = {each: Verdict(0.0) for each in decision.options if isinstance(each, Done)}
    match chosen:
        case Order(unit=id_):
            return judge.marcher(stakes, battle.unit[id_]).orders()
        case Done() if decision.kind == "order":
            for id_ in dict.fromkeys(e.unit for e in decision.options if isinstance(e, Order)):
                done |= judge.marcher(stakes, battle.unit[id_]).orders()
            return done
        case Attack(unit=id_) if decision.kind == "shoot":
            own = [e for e in decision.options if isinstance(e, Attack) and e.unit == id_]
            return done | volleys.attacks(stakes, own)
        case Charge(unit=id_):
            open_ = (e for e in decision.options if isinstance(e, Charge) and e.unit == id_)
            return done | {e: verdict for e in open_ if (verdict := verdict_on(game, e))}
        case Cast() | Dispel():
            return {}  # Trying one costs none of the others.
    return judge.verdicts(battle, decision)

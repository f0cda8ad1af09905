"""A bot that shares its CP with a person leaves them the last one."""

from wartable.bots.doubles.powers import cp_cost
from wartable.doubles.battle import Battle
from wartable.doubles.options import Defer, Use
from wartable.doubles.state import team_of
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable_app.match.arrangement import Arrangement


def tempered(game: Game, option: Option) -> Option:
    """The bot's choice or, if that would empty the pool, its first way of spending nothing."""
    decision = game.decision
    if decision is None or not isinstance(option, Use):
        return option
    view, team = game.view(decision.seat), team_of(decision.seat)
    battle, people = Battle(view.state, view.content, []), Arrangement.of(game).people
    shared = any(e.models and e.team == team and e.seat in people for e in battle.state.units)
    if not shared or cp_cost(battle, option) < max(1, battle.teams[team].cp):
        return option
    others = (each for each in decision.options if not isinstance(each, Use | Defer))
    return decision.decline if decision.window and decision.decline else next(others, option)

"""Rounds, turns and the end of the game."""

from wartable.engine.requests import Flow
from wartable.engine.ruleset import Result
from wartable.engine.words import counted
from wartable.fantasy import objectives, quests
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Phase
from wartable.fantasy.words import cite

_RULE = "game.length"


def begin_round(battle: Battle) -> Flow[Phase]:
    state = battle.state
    state.round += 1
    state.turn = state.first
    state.spells = tuple([each._replace(challenged=False) for each in state.spells])
    for unit in state.units:
        unit.shot = unit.fought = unit.struck_back = False
    battle.note("round", _RULE, None, f"Round {state.round}", round=state.round)
    for seat in battle.in_order:
        battle.players[seat].deeds = ()
        yield from quests.refill(battle, seat)
    return Phase.TURN


def begin_turn(battle: Battle) -> Flow[Phase]:
    state, seat = battle.state, battle.state.turn
    state.attempted = ()
    for unit in state.units:
        unit.order, unit.charged = "", False
    battle.note("turn", "game.phases", seat, f"The turn of {battle.players[seat].name}")
    if state.round == 1:
        yield from quests.mulligan(battle, seat)
    yield from quests.draw(battle, seat, 1)
    return battle.begin(Phase.MOVE)


def end_round(battle: Battle) -> Flow[Phase]:
    """Nobody discards after the last round, when it could change nothing."""
    objectives.settle_control(battle)
    for seat in battle.in_order:
        yield from quests.score(battle, seat)
    if battle.state.round >= battle.state.last_round:
        battle.state.result = _result(battle)
        return Phase.SCORING
    for seat in battle.in_order:
        yield from quests.discard(battle, seat)
    return Phase.ROUND


def concede(battle: Battle, seat: int) -> None:
    reason = f"{battle.players[seat].name} conceded"
    battle.note("concede", _RULE, seat, reason)
    battle.state.result = Result((1 - seat,), f"{reason}.", cite(_RULE))


def _result(battle: Battle) -> Result:
    scores = [each.points for each in battle.players]
    most, least = counted(max(scores), "victory point"), min(scores)
    if scores[0] == scores[1]:
        return Result((), f"A draw, with {most} each.", cite("ruling.victory"))
    seat = scores.index(max(scores))
    return Result((seat,), f"{battle.players[seat].name} won by {most} to {least}.", cite(_RULE))

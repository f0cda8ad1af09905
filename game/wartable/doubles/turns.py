"""The order of a turn's phases, what happens between them, and the end of the battle."""

from wartable.doubles import teamwork
from wartable.doubles.battle import Battle
from wartable.doubles.mission import control, hooks, score
from wartable.doubles.moves import upkeep
from wartable.doubles.powers import effects, windows
from wartable.doubles.powers.boons import Until
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import TEAMS, Phase, seats_of, team_of
from wartable.engine.requests import Flow
from wartable.engine.ruleset import Result

RESERVES_LOST_AFTER = 3
_NEXT = {
    Phase.COMMAND: Phase.MOVEMENT,
    Phase.MOVEMENT: Phase.SHOOTING,
    Phase.SHOOTING: Phase.CHARGE,
    Phase.CHARGE: Phase.FIGHT,
}


def begin_turn(battle: Battle) -> Flow[Phase]:
    state = battle.state
    for unit in state.units:
        unit.did, unit.travelled = (), 0.0
    if state.turn == state.first:
        if not state.round:
            yield from windows.fire(battle, Moment(When.BATTLE_START))
            yield from hooks.battle_start(battle)
        state.round += 1
        title = f"Battle round {state.round}"
        battle.note("round", "sequence.five-rounds", None, title, round=state.round)
        yield from windows.fire(battle, Moment(When.ROUND_START))
    title = f"The turn of {battle.teams[state.turn].name}"
    battle.note("turn", "sequence.shared-turn", battle.captain(state.turn), title)
    yield from hooks.turn_start(battle)
    return teamwork.begin(battle, Phase.COMMAND)


def announce(battle: Battle, phase: Phase) -> Flow[None]:
    yield from windows.fire(battle, Moment(When.PHASE_START, detail=phase.value))


def end(battle: Battle, phase: Phase) -> Phase:
    """What a handler returns when its phase is over. Consolidation ends Phase.FIGHT."""
    battle.state.ending = Phase.FIGHT if phase is Phase.CONSOLIDATE else phase
    return Phase.BETWEEN


def between(battle: Battle) -> Flow[Phase]:
    """Objective control first, then other rules, then the mission."""
    state, ending = battle.state, battle.state.ending
    control.settle(battle)
    yield from windows.fire(battle, Moment(When.PHASE_END, detail=ending.value))
    if ending is Phase.COMMAND:
        yield from hooks.command_end(battle)
    effects.expire(battle, Until.PHASE)
    if ending is Phase.FIGHT:
        return Phase.TURN_END
    coming = teamwork.begin(battle, _NEXT[ending])
    state.picking = state.turn
    yield from announce(battle, coming)
    return Phase.PILE_IN if coming is Phase.FIGHT else coming


def end_turn(battle: Battle) -> Flow[Phase]:
    state = battle.state
    last = state.turn != state.first
    control.settle(battle)
    yield from windows.fire(battle, Moment(When.TURN_END))
    yield from upkeep.enforce_coherency(battle)
    upkeep.recall_aircraft(battle)
    if last and state.round == state.last_round:
        yield from upkeep.lose_reserves(battle, final=True)
    yield from hooks.turn_end(battle)
    if last and state.round == RESERVES_LOST_AFTER:
        # The round ends after its last turn, so no card counts these as that turn's losses.
        losses = state.mission.losses
        yield from upkeep.lose_reserves(battle, final=False)
        state.mission.losses = losses
    effects.expire(battle, Until.TURN)
    if last:
        effects.expire(battle, Until.ROUND)
    if last and state.round >= state.last_round:
        return Phase.BATTLE_END
    state.turn = 1 - state.turn
    return Phase.TURN


def end_battle(battle: Battle) -> Flow[Phase]:
    yield from hooks.battle_end(battle)
    totals, rule = (
        [score.total(battle.state, team) for team in TEAMS],
        battle.cite("victory.winner"),
    )
    if totals[0] == totals[1]:
        battle.state.result = Result((), f"A draw, with {totals[0]}VP each.", rule)
    else:
        team = totals.index(max(totals))
        reason = f"{battle.teams[team].name} won by {max(totals)}VP to {min(totals)}."
        battle.state.result = Result(seats_of(team), reason, rule)
    return Phase.BATTLE_END


def concede(battle: Battle, seat: int) -> None:
    """A player concedes for the team."""
    team, rule = team_of(seat), "victory.winner"
    reason = f"{battle.teams[team].name} conceded"
    hooks.reward_paint(battle)
    battle.note("concede", rule, seat, reason)
    battle.state.result = Result(seats_of(1 - team), f"{reason}.", battle.cite(rule))

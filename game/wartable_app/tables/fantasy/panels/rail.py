"""The top bar's share: the round, a rail of the six phases, and what each army has left."""

from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.fantasy.state import Phase, Place, State
from wartable_app.art import text
from wartable_app.tables.kit import Stage
from wartable_app.tables.massed.rail import Rail
from wartable_app.widgets import Column, Label, Widget

_WIDTH = 130
_RULE = "fantasy.game.phases"
_RAIL = {
    Phase.MOVE: ("move", "Each unit holds, moves, advances or retreats."),
    Phase.MAGIC: ("creation", "Casters try their spells, and the enemy may dispel them."),
    Phase.SHOOTING: ("bow-arrow", "Units that did not advance or retreat may shoot."),
    Phase.CHARGE: ("charge", "Units within 12″ of an enemy may roll two dice to reach it."),
    Phase.COMBAT: ("sword-cross", "Both sides fight, the highest Initiative first."),
    Phase.MORALE: ("flag-variant", "The other side tests each unit that has had losses."),
}
_BETWEEN = {
    Phase.SIDES: "Choosing edges",
    Phase.DEPLOYMENT: "Deployment",
    Phase.ROUND: "Drawing quests",
    Phase.TURN: "Start of the turn",
    Phase.RALLY: "Rallying",
    Phase.SCORING: "Scoring",
}


def _phase(state: State) -> Phase:
    return Phase.MAGIC if state.phase is Phase.UPKEEP else state.phase


def _in_a_turn(state: State) -> bool:
    return not state.result and (_phase(state) in _RAIL or state.phase is Phase.TURN)


def stage(view: View) -> Stage:
    state: State = view.state
    if state.result:
        return Stage("Battle over")
    phase = _BETWEEN.get(_phase(state)) or f"{_phase(state).capitalize()} phase"
    turn = state.turn if _in_a_turn(state) else view.decision.seat if view.decision else None
    if not state.round:
        return Stage("Set-up", phase, turn)
    return Stage(f"Round {state.round} of {state.last_round}", phase, turn, (state.first, "First"))


def slot(view: View, seat: int) -> Widget:
    state: State = view.state
    units = [
        each for each in state.units if each.seat == seat and each.place is not Place.DESTROYED
    ]
    models = sum(len(each.models) for each in units)
    left = Label(f"{counted(len(units), 'unit')} · {models} strong", text.SMALL, align="centre")
    left.may_shorten = True
    rail = Rail(_RAIL, _phase(state), _RULE) if _in_a_turn(state) and state.turn == seat else None
    return Column(rail, left, width=_WIDTH, justify="centre")

"""The top bar's share: the round, a rail of the five phases, and each force's CP and tokens."""

from wartable.doubles.battle import Battle
from wartable.doubles.powers import by_hand
from wartable.doubles.state import Phase, State, seats_of
from wartable.engine.view import View
from wartable_app.art import palette, text
from wartable_app.tables.kit import Stage
from wartable_app.tables.massed.rail import Rail
from wartable_app.widgets import Column, Label, Widget

_WIDTH = 130
_RULE = "doubles.sequence.shared-turn"
_RAIL = {
    Phase.COMMAND: (
        "flag-variant",
        "Each force gains 1CP, and weakened units roll for battle-shock.",
    ),
    Phase.MOVEMENT: (
        "move",
        "Each unit stays, moves, advances or falls back, and reserves arrive.",
    ),
    Phase.SHOOTING: ("bolter", "Each unit may shoot, or start a mission action."),
    Phase.CHARGE: ("charge", "Units within 12″ of an enemy may roll two dice to reach it."),
    Phase.FIGHT: ("sword-cross", "Both teams pile in, take turns to fight, and consolidate."),
}
_STEPS = {
    Phase.MISSION: "The mission",
    Phase.SECONDARIES: "Secondary missions",
    Phase.FORMATIONS: "Battle formations",
    Phase.DEPLOYMENT: "Deployment",
    Phase.REDEPLOYMENT: "Redeployment",
    Phase.FIRST_TURN: "The first turn",
    Phase.PRE_BATTLE: "Before the battle",
    Phase.TURN: "Start of the turn",
    Phase.PILE_IN: "Fight phase: pile in",
    Phase.CONSOLIDATE: "Fight phase: consolidate",
    Phase.TURN_END: "End of the turn",
    Phase.BATTLE_END: "End of the battle",
}


def _phase(state: State) -> Phase:
    return state.ending if state.phase is Phase.BETWEEN else state.phase


def stage(view: View) -> Stage:
    state: State = view.state
    if state.result:
        return Stage("Battle over")
    phase = _STEPS.get(_phase(state)) or f"{_phase(state).capitalize()} phase"
    if state.phase is Phase.BETWEEN:
        phase = f"End of {phase}"
    if not state.round:
        role = None if state.phase is Phase.MISSION else (seats_of(state.attacker)[0], "Attacker")
        return Stage("Set-up", phase, view.decision.seat if view.decision else None, role)
    first = seats_of(state.first)[0], "First"
    return Stage(
        f"Round {state.round} of {state.last_round}", phase, seats_of(state.turn)[0], first
    )


def slot(view: View, team: int) -> Widget:
    battle = Battle(view.state, view.content, [])
    state, keepers = battle.state, {by_hand.pain_keeper(battle, each) for each in seats_of(team)}
    pools = "+".join(str(battle.players[each].pain) for each in seats_of(team) if each in keepers)
    words = [text.strong(f"{battle.teams[team].cp}CP", palette.TEXT, text.SMALL)]
    words += [text.strong(f"  {pools} Pain", palette.VIOLET, text.SMALL)] * bool(pools)
    purse = Label(words, text.SMALL, align="centre", name=f"purse-{team}")
    purse.tooltip = (
        "Command points, which teammates share." + " Pain tokens Empower Drukhari." * bool(pools)
    )
    phase = Phase.FIGHT if _phase(state) in (Phase.PILE_IN, Phase.CONSOLIDATE) else _phase(state)
    its_turn = state.round and state.turn == team and not state.result
    return Column(
        Rail(_RAIL, phase, _RULE) if its_turn else None, purse, width=_WIDTH, justify="centre"
    )

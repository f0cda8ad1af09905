"""Which function plays each phase."""

from collections.abc import Callable
from importlib import import_module
from typing import TypeAlias

from wartable.doubles.battle import Battle
from wartable.doubles.state import Phase
from wartable.engine.requests import Flow

Handler: TypeAlias = Callable[[Battle], Flow[Phase]]
_PLACES = {
    Phase.MISSION: "setting_up.determine_mission",
    Phase.SECONDARIES: "setting_up.select_secondaries",
    Phase.FORMATIONS: "moves.formations.declare_formations",
    Phase.DEPLOYMENT: "moves.deployment.deploy",
    Phase.REDEPLOYMENT: "setting_up.redeploy",
    Phase.FIRST_TURN: "setting_up.determine_first_turn",
    Phase.PRE_BATTLE: "moves.scouts.pre_battle",
    Phase.TURN: "turns.begin_turn",
    Phase.COMMAND: "command.command_phase",
    Phase.MOVEMENT: "moves.movement.movement_phase",
    Phase.SHOOTING: "combat.shooting.shooting_phase",
    Phase.CHARGE: "moves.charges.charge_phase",
    Phase.PILE_IN: "moves.piling.pile_in_step",
    Phase.FIGHT: "combat.fighting.fight_step",
    Phase.CONSOLIDATE: "moves.piling.consolidate_step",
    Phase.BETWEEN: "turns.between",
    Phase.TURN_END: "turns.end_turn",
    Phase.BATTLE_END: "turns.end_battle",
}


def play(battle: Battle) -> Flow[Phase]:
    """A scorekeeper has its own way with most phases."""
    phase = battle.state.phase
    if battle.state.keeping_score:
        own: Handler | None = import_module(f"{__package__}.mission.keeping").HANDLERS.get(phase)
        if own:
            return own(battle)
    module, _, name = _PLACES[phase].rpartition(".")
    handler: Handler = getattr(import_module(f"{__package__}.{module}"), name)
    return handler(battle)

"""Which function plays each phase."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.doubles import command, setting_up, turns
from wartable.doubles.battle import Battle
from wartable.doubles.combat import fighting, shooting
from wartable.doubles.mission import keeping
from wartable.doubles.moves import charges, deployment, formations, movement, piling, scouts
from wartable.doubles.state import Phase
from wartable.engine.requests import Flow

Handler: TypeAlias = Callable[[Battle], Flow[Phase]]
_HANDLERS: dict[Phase, Handler] = {
    Phase.MISSION: setting_up.determine_mission,
    Phase.SECONDARIES: setting_up.select_secondaries,
    Phase.FORMATIONS: formations.declare_formations,
    Phase.DEPLOYMENT: deployment.deploy,
    Phase.REDEPLOYMENT: setting_up.redeploy,
    Phase.FIRST_TURN: setting_up.determine_first_turn,
    Phase.PRE_BATTLE: scouts.pre_battle,
    Phase.TURN: turns.begin_turn,
    Phase.COMMAND: command.command_phase,
    Phase.MOVEMENT: movement.movement_phase,
    Phase.SHOOTING: shooting.shooting_phase,
    Phase.CHARGE: charges.charge_phase,
    Phase.PILE_IN: piling.pile_in_step,
    Phase.FIGHT: fighting.fight_step,
    Phase.CONSOLIDATE: piling.consolidate_step,
    Phase.BETWEEN: turns.between,
    Phase.TURN_END: turns.end_turn,
    Phase.BATTLE_END: turns.end_battle,
}


def play(battle: Battle) -> Flow[Phase]:
    """A scorekeeper has its own way with most phases."""
    phase = battle.state.phase
    own = keeping.HANDLERS.get(phase) if battle.state.keeping_score else None
    return (own or _HANDLERS[phase])(battle)

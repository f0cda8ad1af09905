"""The Command phase."""

from wartable.doubles import cp, shock, turns
from wartable.doubles.battle import Battle
from wartable.doubles.mission import hooks
from wartable.doubles.powers import effects, rolls, windows
from wartable.doubles.powers.boons import Until
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, seats_of
from wartable.engine.requests import Flow


def command_phase(battle: Battle) -> Flow[Phase]:
    """The cards are drawn before any ability is used, so that players can choose with them."""
    state = battle.state
    for seat in seats_of(state.turn):
        effects.expire(battle, Until.NEXT_COMMAND, seat)
    yield from hooks.command_start(battle)
    yield from turns.announce(battle, Phase.COMMAND)
    cp.gain_core(battle)
    for unit in state.units:
        if unit.team == state.turn and shock.must_roll(battle, unit):
            brave = yield from rolls.insane_bravery(battle, unit)
            if brave or (yield from shock.roll(battle, unit)):
                unit.shocked = False
    yield from windows.fire(battle, Moment(When.COMMAND_ABILITIES))
    return turns.end(battle, Phase.COMMAND)

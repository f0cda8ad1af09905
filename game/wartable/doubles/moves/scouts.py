"""The pre-battle moves of Scouts."""

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import moving
from wartable.doubles.powers import effects
from wartable.doubles.state import Phase, Unit
from wartable.engine.requests import Flow

_RULE = "move.scouts"


def allowance(battle: Battle, unit: Unit) -> int:
    """0 if it may not scout. A DEDICATED TRANSPORT goes as far as the slowest Scouts aboard."""
    if not survey(battle).inside(unit, battle.layout.zones[battle.side(unit.team)]):
        return 0
    if own := effects.trait(battle, unit, "scouts"):
        return own.value.plus
    aboard = battle.passengers(unit) if keywords.has(battle, unit, "dedicated transport") else []
    traits = [effects.trait(battle, each, "scouts") for each in aboard]
    return min((each.value.plus if each else 0 for each in traits), default=0)


def pre_battle(battle: Battle) -> Flow[Phase]:
    """The teams alternate, beginning with the one that goes first."""
    state = battle.state
    for team in (state.picking, 1 - state.picking):
        asking = team, "scout", "sequence.pre-battle-rules", "scout"
        if unit := (
            yield from moving.next_unit(battle, *asking, lambda e: allowance(battle, e) > 0)
        ):
            unit.acted, state.picking = True, 1 - team
            far = allowance(battle, unit)
            prompt = f"{unit.name} may scout {far}″, ending over 8″ from the enemy."
            yield from moving.make(battle, moving.mover(battle, unit, "scout", far), _RULE, prompt)
            return Phase.PRE_BATTLE
    return Phase.TURN

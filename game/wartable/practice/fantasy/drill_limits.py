"""How long a drill in a fantasy battle may last, and the dice that it may fix."""

from wartable.engine.dice import D6
from wartable.fantasy.dispersal import ARROW
from wartable.fantasy.state import Phase, State
from wartable.practice.drill_terms import Limit


def _has_shot(before: State, after: State) -> bool:
    return before.phase is Phase.SHOOTING and after.phase is not Phase.SHOOTING


DICE = D6, ARROW
MOST_LINES = 300
"""A line with whole units takes some twenty times as long as one with single fighters."""
LIMITS = {
    "activation": Limit("one unit’s action", lambda before, after: True),
    "phase": Limit("this phase", lambda before, after: before.phase is not after.phase),
    "shooting": Limit("until the next Shooting phase ends", _has_shot),
    "turn": Limit("this turn", lambda _, after: after.phase in (Phase.TURN, Phase.RALLY)),
    "round": Limit("until the round ends", lambda before, _: before.phase is Phase.SCORING),
}

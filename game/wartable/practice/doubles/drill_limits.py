"""How long a drill in a Doubles battle may last, and the dice that it may fix."""

from wartable.doubles.state import Phase
from wartable.engine.dice import D6
from wartable.practice.drill_terms import Limit

DICE = (D6,)
MOST_LINES = 300
"""A line with whole units takes some twenty times as long as one with single fighters."""
LIMITS = {
    "activation": Limit("one unit’s action", lambda before, after: True),
    "phase": Limit("this phase", lambda before, after: before.phase is not after.phase),
    "turn": Limit("this turn", lambda before, _: before.phase is Phase.TURN_END),
}

"""How long a drill in a Doubles battle may last."""

from wartable.doubles.state import Phase
from wartable.practice.drill_terms import Limit

LIMITS = {
    "activation": Limit("one unit’s action", lambda before, after: True),
    "phase": Limit("this phase", lambda before, after: before.phase is not after.phase),
    "turn": Limit("this turn", lambda before, _: before.phase is Phase.TURN_END),
}

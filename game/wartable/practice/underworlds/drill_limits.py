"""How long an Underworlds drill may last, and the dice that it may fix."""

from wartable.practice.drill_terms import Limit
from wartable.underworlds import dice
from wartable.underworlds.state import Phase

DICE = tuple(dice.DICE.values())
LIMITS = {
    "activation": Limit("one activation", lambda before, _: before.phase is Phase.ACTIVATION),
    "turn": Limit("until the power step ends", lambda before, _: before.phase is Phase.POWER_STEP),
    "round": Limit("until the round ends", lambda before, _: before.phase is Phase.ROUND_END),
}

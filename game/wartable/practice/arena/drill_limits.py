"""How long an Arena drill may last, and the dice that it may fix."""

from wartable.arena.state import Phase
from wartable.practice.drill_terms import Limit
from wartable.underworlds import dice

DICE = tuple(dice.DICE.values())
LIMITS = {
    "activation": Limit("one activation", lambda before, _: before.phase is Phase.ACTIVATION),
    "turn": Limit("one turn", lambda before, _: before.phase is Phase.SECOND_POWER_STEP),
    "round": Limit(
        "until the round ends",
        lambda before, _: before.phase in (Phase.ROUND_END, Phase.FINAL_END_PHASE),
    ),
}

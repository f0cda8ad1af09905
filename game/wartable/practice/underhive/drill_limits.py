"""How long an Underhive drill may last, and the dice that it may fix."""

from collections.abc import Sequence

from wartable.engine.dice import D6
from wartable.engine.options import Option
from wartable.practice.drill_terms import Limit
from wartable.underhive.dice import BEARING, FIREPOWER, INJURY, SCATTER
from wartable.underhive.options import Turn
from wartable.underhive.state import Phase, State


def _activated(before: State, _: State) -> bool:
    return before.phase is Phase.ACTIVATION


def _acted(kind: str, made: Sequence[tuple[str, Option]]) -> bool:
    """The free turn is no action."""
    actions = [option for asked, option in made if asked == "action"]
    return kind == "action" and not all(isinstance(each, Turn) for each in actions)


DICE = D6, FIREPOWER, INJURY, SCATTER, BEARING
LIMITS = {
    "action": Limit("one action", _activated, _acted),
    "activation": Limit("one activation", _activated),
    "turn": Limit("this turn", lambda before, after: before.turn != after.turn),
    "round": Limit("until the round ends", lambda before, _: before.phase is Phase.ROUND_END),
}

"""A `Mover` says where one unit may go in one kind of move, and why not, and changes nothing.

The rules, the screen and the bots all use the same ones.
"""

from collections.abc import Mapping
from typing import Any

from wartable.fantasy.layout import Layout
from wartable.fantasy.movers.charging import Charging, Closing, PilingIn
from wartable.fantasy.movers.fleeing import Fleeing
from wartable.fantasy.movers.mover import Fault, Move, Mover
from wartable.fantasy.movers.walking import Consolidating, Retreating, Walking

__all__ = ["Fault", "Move", "Mover", "mover_asked", "mover_for"]

_KINDS: dict[str, type[Mover]] = {
    "move": Walking,
    "advance": Walking,
    "retreat": Retreating,
    "consolidate": Consolidating,
    "charge": Charging,
    "courage": Charging,
    "close": Closing,
    "pile-in": PilingIn,
    "flee": Fleeing,
}


def mover_for(layout: Layout, move: Move) -> Mover:
    return layout.remembered(move, lambda: _KINDS[move.kind](layout, move))


def mover_asked(layout: Layout, about: Mapping[str, Any]) -> Mover:
    """The one that a "formation" decision goes by."""
    return mover_for(layout, Move(*(about[each] for each in Move._fields)))

"""The moments at which abilities and stratagems can act."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wartable.doubles.state import Model, Unit


class When(StrEnum):
    REDEPLOYMENT = "redeployment"
    BATTLE_START = "battle-start"
    ROUND_START = "round-start"
    PHASE_START = "phase-start"
    """`detail` is command, movement, shooting, charge or fight; likewise at its end."""
    COMMAND_ABILITIES = "command-abilities"
    """In the Command phase, after the battle-shock rolls."""
    OWN_CHOICE = "own-choice"
    """Whenever a player picks the next unit to act; `detail` is the phase."""
    PHASE_END = "phase-end"
    TURN_END = "turn-end"
    CHOSEN = "chosen"
    """`unit` is chosen to move, shoot, charge or fight, which is the `detail`."""
    MOVED = "moved"
    """`unit` has ended a move of the kind in `detail`."""
    TARGETED = "targeted"
    """`unit` has declared attacks on `others`; `detail` is ranged or melee."""
    ATTACKED = "attacked"
    """`unit` has finished its attacks; `others` are the units that it hit."""
    SLAIN = "slain"
    """`models` of `unit` are about to be removed; `others` holds the killer, if there is one."""
    DESTROYED = "destroyed"
    """`unit` has been removed; `others` holds the killer, if there is one."""
    SHOCKED = "shocked"


class Moment(NamedTuple):
    when: When
    unit: Unit | None = None
    others: tuple[Unit, ...] = ()
    detail: str = ""
    models: tuple[Model, ...] = ()

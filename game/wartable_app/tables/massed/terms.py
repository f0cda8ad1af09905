"""All that a ruleset has to say about one move of one unit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Protocol

from wartable.geometry.massed.bases import NO_BASES, SNUG, Bases, Places
from wartable.geometry.massed.march import March


class Fault(Protocol):
    @property
    def model(self) -> int | None:
        """Its place among the unit's models, or None for a fault of the whole unit."""

    @property
    def rule(self) -> str: ...

    @property
    def reason(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Terms:
    march: March
    faults: Callable[[Places], Sequence[Fault]]
    """All that is wrong with ending at some places. This alone decides what is legal."""
    facing: float
    """The way that the unit faces as it begins."""
    name: str = ""
    """For the ghost of a unit that is being placed, which has no other label."""
    spacing: float = SNUG
    """The gap between bases in its ranks."""
    leaders: tuple[int, ...] = ()
    """The models that belong in the middle of the front rank."""
    targets: Bases = field(default_factory=NO_BASES.copy)
    """The bases that it is meant to touch, which the unit and its models snap to."""

    @property
    def placing(self) -> bool:
        """Whether it comes from off the table, so that nothing is measured."""
        return self.march.allowance == inf

    @property
    def step(self) -> float:
        """From one file to the next."""
        return 2 * float(self.march.radii.max()) + self.spacing

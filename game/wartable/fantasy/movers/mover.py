"""What every kind of move has in common."""

from functools import cached_property
from typing import NamedTuple

from wartable.engine.words import inches
from wartable.fantasy.layout import COHERENCY, Layout
from wartable.fantasy.options import Formation
from wartable.fantasy.words import cite
from wartable.geometry.massed.bases import TOUCH
from wartable.geometry.massed.march import March, Snag
from wartable.geometry.massed.mover import BaseMover
from wartable.geometry.massed.mover import Fault as Fault
from wartable.geometry.plane import Point


class Move(NamedTuple):
    unit: str
    kind: str
    allowance: float
    facing: float = 0.0
    """The way that the unit faces as it begins."""
    target: str = ""
    """A unit, or the table edge of a flight or a deployment."""


class Mover(BaseMover[Formation]):
    measuring = "measure.movement"
    too_close = "ruling.entering-combat", "Only a charge may bring it into contact with an enemy."

    def __init__(self, layout: Layout, move: Move) -> None:
        super().__init__(move.unit, move.facing)
        self.layout, self.move = layout, move

    @cached_property
    def march(self) -> March:
        layout, unit = self.layout, self.move.unit
        barriers = layout.bases_of_all(layout.others(unit))
        shunned = layout.bases_of_all(e for e in layout.enemies(unit) if e not in self.may_touch())
        terms = self.move.allowance, COHERENCY, barriers, shunned, TOUCH
        return March(layout.field, layout.bases[unit], *terms, gates=layout.gates(unit))

    def may_touch(self) -> list[str]:
        """The enemy units that it may end in contact with."""
        return []

    def _answer(self, places: tuple[Point, ...], facing: float, label: str) -> Formation:
        return Formation(self.move.unit, places, facing, label=label)

    def _cite(self, rule: str) -> str:
        return cite(rule)

    def _most_groups(self) -> int:
        """More than 1 only where the unit cannot be brought together."""
        return self.layout.groups(self.move.unit)

    def _explain(self, snag: Snag) -> tuple[str, str]:
        allowance, through = inches(self.move.allowance), "move.no-passing-through"
        return {
            Snag.OFF_TABLE: ("ruling.terrain", "A base would be off the table."),
            Snag.OUT_OF_ZONE: ("ruling.deployment", "A base would be outside its zone."),
            Snag.ON_OBSTACLE: ("ruling.terrain", "A base would be on an obstacle."),
            Snag.ON_BASE: ("ruling.own-models", "A base would overlap another."),
            Snag.TOO_CLOSE: self.too_close,
            Snag.TOO_FAR: ("measure.movement", f"A model would move more than {allowance}."),
            Snag.NO_WAY: (through, f"A model has no way round within {allowance}."),
            Snag.ADRIFT: ("coherency.keep", "A model would be more than 1″ from the rest."),
        }[snag]

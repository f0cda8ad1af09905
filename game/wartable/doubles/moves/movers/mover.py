"""What every kind of move has in common."""

from functools import cached_property
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import COHERENCY, ENGAGEMENT, SPAN, Survey
from wartable.doubles.ground.terrain import OPEN_TABLE
from wartable.doubles.options import Formation
from wartable.engine.words import inches
from wartable.geometry.massed.bases import NO_BASES, SLACK, Bases
from wartable.geometry.massed.march import March, Snag
from wartable.geometry.massed.mover import BaseMover
from wartable.geometry.plane import Point

DISTANT = 8.0
"""Scouts, Infiltrators and arrivals keep farther than this from the enemy."""


class Move(NamedTuple):
    """All of it is in a "formation" decision's `about`."""

    unit: str
    kind: str
    allowance: float
    """Infinite for a unit that is being set up."""
    facing: float = 0.0
    """The way that the unit faces as it begins."""
    targets: tuple[str, ...] = ()
    """The enemy units that it may close with."""
    flying: bool = False
    limits: tuple[str, ...] = ()
    """On setting up: any of own-zone, edge, distant and not-zone (the enemy's)."""
    anchor: tuple[float, ...] = ()
    """The x, y and radius of what it is set up beside."""
    reach: float = 0.0
    """It is set up wholly within this of the anchor."""
    model: int = -1
    """The id of a model that returns by itself."""


class Traveller(NamedTuple):
    """What a mover knows of its unit, besides where it stands."""

    team: int
    side: int
    radii: tuple[float, ...]
    passes_walls: bool
    large: bool
    """Whether it is a MONSTER or VEHICLE."""


class Mover(BaseMover[Formation]):
    measuring = "move.measuring"
    rule = "move.normal"
    berth = ENGAGEMENT
    too_close = "It must end more than 2″ from every enemy."

    def __init__(self, ground: Survey, move: Move, traveller: Traveller) -> None:
        super().__init__(move.unit, move.facing)
        self.ground, self.move, self.traveller = ground, move, traveller
        self.enemies = ground.against(traveller.team)
        self.rivals = [each for each in self.enemies if ground.can_meet(move.unit, each)]
        """Those that it could be engaged with."""

    @cached_property
    def march(self) -> March:
        return self._march_for(self.may_engage())

    @property
    def targets(self) -> Bases:
        """The bases that it is meant to close with."""
        return NO_BASES

    def may_engage(self) -> tuple[str, ...]:
        return self.move.targets

    def _march_for(self, engaging: tuple[str, ...]) -> March:
        ground, move = self.ground, self.move
        barring = [] if move.flying else self._barring()
        free = move.flying or self.traveller.passes_walls
        shunned = self.rivals if self.berth == ENGAGEMENT else self.enemies
        return March(
            OPEN_TABLE if free else ground.terrain.barring,
            ground.bases[move.unit],
            move.allowance,
            COHERENCY,
            ground.bases_of_all(barring),
            ground.bases_of_all(each for each in shunned if each not in engaging),
            self.berth + SLACK,
            crowd=ground.bases_of_all(ground.others(move.unit, *barring)),
            footing=ground.terrain.footing,
            span=SPAN,
        )

    def _barring(self) -> list[str]:
        """The units that it cannot pass through."""
        return self.enemies

    def _answer(self, places: tuple[Point, ...], facing: float, label: str) -> Formation:
        return Formation(self.move.unit, places, facing, label=label)

    def _cite(self, rule: str) -> str:
        return Battle.cite(rule)

    def _explain(self, snag: Snag) -> tuple[str, str]:
        allowance = inches(min(self.move.allowance, 99))
        adrift = "The models must form one group, with gaps of 2″ at most, all within 9″."
        return {
            Snag.OFF_TABLE: ("move.passing", "A base would be off the table."),
            Snag.ON_OBSTACLE: ("terrain.walls", "A base would be on a wall."),
            Snag.ON_BASE: ("move.passing", "A base would overlap another."),
            Snag.TOO_CLOSE: (self.rule, self.too_close),
            Snag.TOO_FAR: ("move.measuring", f"A model would move more than {allowance}."),
            Snag.NO_WAY: ("move.passing", f"A model has no way round within {allowance}."),
            Snag.ADRIFT: ("move.coherency", adrift),
        }[snag]

"""The answers to this game's decisions."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.clerk import Pick as Pick
from wartable.engine.options import Option
from wartable.geometry.plane import Point


@dataclass(frozen=True, slots=True)
class Order(Option):
    """Hold, move, advance or retreat. Where it goes is the next decision."""

    type = "order"
    unit: str
    order: str


@dataclass(frozen=True, slots=True)
class Formation(Option):
    """Where each of a unit's models ends, in the order of its `models`."""

    type = "formation"
    unit: str
    places: tuple[Point, ...]
    facing: float = 0.0


@dataclass(frozen=True, slots=True)
class Cast(Option):
    type = "cast"
    unit: str
    spell: str


@dataclass(frozen=True, slots=True)
class Dispel(Option):
    """`unit` challenges `caster`'s spell."""

    type = "dispel"
    unit: str
    caster: str
    spell: str


@dataclass(frozen=True, slots=True)
class Spot(Option):
    type = "spot"
    at: Point


class Aim(NamedTuple):
    weapon: str
    target: str


@dataclass(frozen=True, slots=True)
class Attack(Option):
    """A target for each weapon that is used, in the order in which they are rolled."""

    type = "attack"
    unit: str
    aims: tuple[Aim, ...]


@dataclass(frozen=True, slots=True)
class Charge(Option):
    type = "charge"
    unit: str
    target: str


@dataclass(frozen=True, slots=True)
class Casualties(Option):
    """The ids of the models that suffer, in order. Each takes damage until it is dead."""

    type = "casualties"
    models: tuple[int, ...]


OPTION_TYPES: tuple[type[Option], ...] = (
    *(Pick, Order, Formation, Cast, Dispel, Spot, Attack, Charge, Casualties),
)

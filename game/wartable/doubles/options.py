"""The answers to this game's decisions, besides `Pick`, `Pass` and `Done`."""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.geometry.plane import Point


@dataclass(frozen=True, slots=True)
class Defer(Option):
    """Let the teammate choose the next unit."""

    type = "defer"


@dataclass(frozen=True, slots=True)
class Stow(Option):
    """A unit starts the battle in a transport or, with none, in strategic reserves."""

    type = "stow"
    secret = True
    unit: str
    transport: str = ""


@dataclass(frozen=True, slots=True)
class Order(Option):
    """What kind of move a unit makes. Where it goes is the next decision."""

    type = "order"
    unit: str
    order: str
    """One of stationary, normal, advance, retreat, escape, disembark, ingress and charge."""
    flying: bool = False


@dataclass(frozen=True, slots=True)
class Formation(Option):
    """Where each of a unit's models ends, in the order of its `models`."""

    type = "formation"
    unit: str
    places: tuple[Point, ...]
    facing: float = 0.0


class Aim(NamedTuple):
    weapon: str
    profile: int
    target: str
    models: tuple[int, ...] = ()
    """The ids of the models that use it so; with none, all that can and are not named elsewhere."""
    passenger: str = ""
    """The unit that lends it, by Firing Deck. `models` are then that unit's."""
    number: int = 0
    """For a split: how many of each model's copies of a gun, or of its attacks in melee."""


@dataclass(frozen=True, slots=True)
class Attack(Option):
    """All of a unit's attacks, in the order in which they are rolled."""

    type = "attack"
    unit: str
    aims: tuple[Aim, ...]


@dataclass(frozen=True, slots=True)
class Casualties(Option):
    """Model ids, in the order in which they suffer."""

    type = "casualties"
    models: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Act(Option):
    """Start a mission action. `place` names an objective, an area or an enemy unit."""

    type = "act"
    unit: str
    action: str
    place: str = ""


@dataclass(frozen=True, slots=True)
class Use(Option):
    """An ability or a stratagem."""

    type = "use"
    ability: str
    unit: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class ByHand(Option):
    """A rule that Wartable does not enforce, applied by a player and logged."""

    type = "by-hand"
    source: str
    what: str
    """A `Stat`, or one of wounds, heal, make-move and cp."""
    unit: str = ""
    amount: int = 0
    until: str = "phase"
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Tally(Option):
    """A scorekeeper's answers to a form of questions, in their order."""

    type = "tally"
    answers: tuple[int, ...]


OPTION_TYPES: tuple[type[Option], ...] = (
    *(Pick, Defer, Stow, Order, Formation, Attack, Casualties, Act, Use, ByHand, Tally),
)

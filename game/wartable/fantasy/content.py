"""Everything that a battle is played with, as frozen values. The book prints none of it."""

from dataclasses import dataclass, field
from operator import not_
from typing import NamedTuple

from wartable.fantasy.throws import Throw
from wartable.geometry.plane import Point, Polygon

UNIT_STATS = ("speed", "block", "reroll-block", "initiative", "charge", "evade")
"""What only a whole unit can have changed. "evade" is taken off the enemy's rolls to hit."""
MODEL_STATS = ("hit", "reroll-hit", "attacks", "damage", "pierce", "nerve")
""""pierce" is taken off the enemy's rolls to block."""
OCCASIONS = ("", "melee", "ranged", "spell", "charging")
WARLORD, CAVALRY, MOUNTED = "warlord", "cavalry", "mounted"
_SAVED_IF_SET = {"exclude_if": not_}


class Modifier(NamedTuple):
    stat: str
    amount: int
    """For a re-roll, the highest face that is rolled again if it fails."""
    when: str = ""


@dataclass(frozen=True, slots=True)
class Ability:
    id: str
    name: str
    text: str
    modifiers: tuple[Modifier, ...]
    aura: float = 0
    """How far from its bearer it reaches friendly units. With 0, it is the bearer's alone."""
    keyword: str = ""
    """An aura that names one reaches only units that have it."""


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str
    attacks: int
    to_hit: int
    damage: int
    range: float = 0
    """0 for a melee weapon."""
    modifiers: tuple[Modifier, ...] = ()
    blast: float = 0
    """The radius of its template, which disperses on a miss and hits every model under it."""
    attacks_roll: Throw | None = field(default=None, metadata=_SAVED_IF_SET)
    """Rolled for each model in place of `attacks`, which is then its mean, rounded up."""
    damage_roll: Throw | None = field(default=None, metadata=_SAVED_IF_SET)
    """Likewise in place of `damage`, for each hit that is not blocked."""


@dataclass(frozen=True, slots=True)
class ModelType:
    name: str
    count: int
    health: int
    nerve: int
    weapons: tuple[str, ...]
    abilities: tuple[str, ...] = ()
    """Model rules, and the auras that it bears."""
    glyph: str = ""


@dataclass(frozen=True, slots=True)
class UnitType:
    id: str
    name: str
    faction: str
    cost: int
    """At its smallest."""
    base: float
    """Its width in inches."""
    speed: int
    armor: int
    initiative: int
    models: tuple[ModelType, ...]
    """The rank and file come last, and any extra models are of their kind."""
    keywords: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """Unit rules."""
    caster: int | None = None
    """Its level."""
    spells: tuple[str, ...] = ()
    most: int = 0
    """How many models it may have, where that is more than the least."""
    model_cost: int = 0
    glyph: str = ""
    text: str = ""

    @property
    def least(self) -> int:
        return sum(each.count for each in self.models)

    def price(self, size: int) -> int:
        return self.cost + (size - self.least) * self.model_cost


@dataclass(frozen=True, slots=True)
class Spell:
    id: str
    name: str
    text: str
    casting_value: int
    target: str
    """One of enemy, friend, self and point."""
    range: float = 0
    needs_sight: bool = True
    weapon: str = ""
    """Its attack profile, if it has one."""
    modifiers: tuple[Modifier, ...] = ()
    heals: int = 0
    lasts: str = ""
    """Empty if it is over at once; "turn", until its side's next Magic phase; or "dispelled"."""
    area: float = 0
    """At a point: the radius within which it attacks each model, or changes each unit."""
    affects: str = "any"
    """At a point: friend, enemy or any."""
    singles_out: bool = False
    """At a point: whether it attacks just one enemy unit in its area."""
    repeats: bool = False
    """Whether it attacks again as each of its side's Magic phases begins."""
    disperses: bool = False
    """At a point: whether it disperses when placed, and before each repeat."""
    carries: bool = False
    """At a point: whether the caster's unit is what is placed there."""


@dataclass(frozen=True, slots=True)
class Condition:
    test: str
    """One of `quest_tests.TESTS`."""
    points: int
    text: str
    count: int = 1
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Quest:
    id: str
    name: str
    conditions: tuple[Condition, ...]
    glyph: str = ""


class Muster(NamedTuple):
    unit: str
    size: int


@dataclass(frozen=True, slots=True)
class Army:
    id: str
    name: str
    faction: str
    units: tuple[Muster, ...]
    limit: int = 0
    """The points that it was built to."""
    blurb: str = ""


@dataclass(frozen=True, slots=True)
class Faction:
    id: str
    name: str
    blurb: str = ""
    glyph: str = ""
    ours: bool = True
    """Whether it is this project's own design, rather than entered by a player."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    kind: str
    """What to draw it as. All are solid."""
    outline: Polygon


@dataclass(frozen=True, slots=True)
class Battlefield:
    id: str
    name: str
    obstacles: tuple[Obstacle, ...]
    markers: tuple[Point, ...]
    """The objective markers, which are numbered from 1."""
    blurb: str = ""
    ground: str = "grass"


@dataclass(frozen=True, slots=True, eq=False)
class Catalogue:
    factions: dict[str, Faction]
    units: dict[str, UnitType]
    weapons: dict[str, Weapon]
    abilities: dict[str, Ability]
    spells: dict[str, Spell]
    quests: dict[str, Quest]
    """Each player's deck is one of each."""
    battlefields: dict[str, Battlefield]
    armies: dict[str, Army] = field(default_factory=dict)

    def points(self, army: Army) -> int:
        return sum(self.units[each.unit].price(each.size) for each in army.units)

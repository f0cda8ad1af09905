"""An attack as it is worked out, and the points at which traits, skills and wargear change it.

A hook goes by the id of its rule, such as "trait.shock". Hooks run in the order of registering.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from wartable.engine.requests import Flow
from wartable.geometry.plane import Point
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import Target
from wartable.underhive.sight import Cover
from wartable.underhive.state import Fighter
from wartable.underhive.words import Modifier

Function = TypeVar("Function")
NO_SAVE = 7


class Hooks(Generic[Function]):
    def __init__(self) -> None:
        self._named: dict[str, Function] = {}

    def of(self, name: str) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            self._named[name] = function
            return function

        return register

    def among(self, names: Collection[str]) -> list[Function]:
        return [function for name, function in self._named.items() if name in names]


@dataclass(slots=True)
class Aim:
    """A ranged attack's hit roll."""

    shooter: Fighter
    weapon: Wielded
    target: Target | None
    """None for a shot at a point."""
    distance: float
    in_range: bool
    short: bool
    cover: Cover
    aimed: bool
    skill: int
    modifiers: dict[str, Modifier] = field(default_factory=dict)
    """By rule, so that a hook can replace one."""

    @property
    def need(self) -> int:
        """Over 6, it is an improbable shot."""
        return max(2, self.skill - sum([each.amount for each in self.modifiers.values()]))

    def add(self, amount: int, title: str, rule: str) -> None:
        self.modifiers[rule] = Modifier(amount, title, rule)


@dataclass(slots=True)
class Hit:
    name: str
    """What struck, such as "lasgun". Hits of one name on one target are rolled together."""
    strength: int
    ap: int = 0
    damage: int = 1
    hooks: frozenset[str] = frozenset()
    attacker: Fighter | None = None
    origin: Point | None = None
    """Where it comes from: the attacker's centre, or the blast's."""
    natural: int = 0
    """The hit die, where there was one."""
    pins: bool = False
    ranged: bool = False
    melee: bool = False
    area: bool = False
    first: bool = True
    """Whether it is the first of the hits that one roll scored."""
    doubled: bool = False
    extra_damage: int = 0
    sure_wound: bool = False
    no_save: bool = False
    poisoned: bool = False
    toughness: int = 0
    """The target's as the hit landed, once it has."""
    notes: tuple[str, ...] = ()
    """What the hooks have done to it, in words."""

    @property
    def total_damage(self) -> int:
        return max(1, self.damage) * (2 if self.doubled else 1) + self.extra_damage


@dataclass(slots=True)
class Guard:
    """What a hit is up against."""

    toughness: int
    save: int = NO_SAVE
    notes: tuple[str, ...] = ()


AIMING: Hooks[Callable[[Battle, Aim], None]] = Hooks()
"""By the weapon's hooks."""
EVADING: Hooks[Callable[[Battle, Aim], None]] = Hooks()
"""By the target's perks."""
STRIKING: Hooks[Callable[[Battle, Hit, Fighter | None], None]] = Hooks()
"""By the hit's hooks, as it is scored on a fighter or on scenery."""
GUARDING: Hooks[Callable[[Battle, Hit, Fighter, Guard], None]] = Hooks()
"""By the target's perks, before it is Pinned."""
INSTEAD_OF_WOUNDING: Hooks[Callable[[Battle, Hit, Fighter, Guard], Flow[None]]] = Hooks()
INSTEAD_OF_INJURY: Hooks[Callable[[Battle, Hit, Fighter], Flow[None]]] = Hooks()
CHANGING_INJURY: Hooks[Callable[[Battle, Hit, Fighter, list[str]], Flow[None]]] = Hooks()
AFTER_HITS: Hooks[Callable[[Battle, Hit, Fighter], Flow[None]]] = Hooks()
"""Once for each weapon, if the target is still on the table."""

"""What a faction's armies are built from, as frozen values. Keywords are in lower case."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from wartable.doubles.forces import Ability, Hold, Stats, Trait, Weapon

Gear = tuple[str, ...]
"""The names of what one model carries, in alphabetical order, once for each copy."""
Shape = tuple[tuple[int, int], ...]
"""The least and the most models of each of a datasheet's roles."""


class Item(NamedTuple):
    name: str
    weapons: tuple[Weapon, ...] = ()
    """Two where it shoots as one weapon and fights as another."""
    ability: Ability | None = None
    cost: int = 0


@dataclass(frozen=True, slots=True)
class Role:
    """One kind of model on a datasheet, such as its sergeant."""

    name: str
    stats: Stats
    base: float
    approximate_base: bool
    character: bool
    gear: Gear
    """Its standard wargear."""
    items: Mapping[str, Item]
    """All the datasheet's wargear by name, with this model's own profiles."""


class Swap(NamedTuple):
    """One wargear option."""

    role: str
    """Empty for any model."""
    loses: Gear
    choices: tuple[Gear, ...]
    most: int = 0
    """How often the unit may take it; 0 for once on every model."""
    per: int = 0
    """If not 0, `most` is for every this many models."""


class Ration(NamedTuple):
    """A limit on some items, whichever options they come from."""

    items: Gear
    most: int
    per: int = 0
    alike: int = 0
    """If not 0, the most of any one of them."""


class Price(NamedTuple):
    models: int
    """The largest unit that it pays for."""
    points: int
    first_copy: int = 1
    last_copy: int = 0
    """0 for no last."""


@dataclass(frozen=True, slots=True)
class Datasheet:
    id: str
    """An ally's begins with its own faction's id and a slash."""
    name: str
    keywords: tuple[str, ...]
    """As for a Squad."""
    faction_keywords: tuple[str, ...]
    """As for an Army."""
    roles: tuple[Role, ...]
    shapes: tuple[Shape, ...]
    prices: tuple[Price, ...]
    traits: tuple[Trait, ...] = ()
    abilities: tuple[Ability, ...] = ()
    hold: Hold | None = None
    swaps: tuple[Swap, ...] = ()
    rations: tuple[Ration, ...] = ()
    attaches: str = ""
    """One of leader and support, or empty."""
    bodyguards: tuple[str, ...] = ()
    """The datasheets that it can join, by id or by a keyword."""
    granted: tuple[tuple[str, str], ...] = ()
    """Detachments' ids, and a keyword that it has in each."""
    unique: bool = False
    """Once per army, though not an Epic Hero."""
    supreme: bool = False
    """Whether it must be the Warlord."""
    unplayable: str = ""
    """Why no army can take it."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Wargear's former names, with its present ones."""

    def role(self, name: str) -> Role:
        return next(each for each in self.roles if each.name == name)


@dataclass(frozen=True, slots=True)
class Enhancement:
    id: str
    points: int
    ability: Ability
    needs: tuple[tuple[str, ...], ...] = ((),)
    """Its bearer has all the keywords of one of these."""
    barred: tuple[str, ...] = ()
    copies: int = 1
    bodyguards: tuple[str, ...] = ()
    """More datasheets that its bearer can join."""
    for_character: bool = True


@dataclass(frozen=True, slots=True)
class Detachment:
    id: str
    name: str
    cost: int
    """In Detachment Points."""
    dispositions: tuple[str, ...]
    abilities: tuple[Ability, ...] = ()
    """Its rules, then its stratagems."""
    enhancements: tuple[Enhancement, ...] = ()
    tags: tuple[str, ...] = ()
    """An army has no two detachments that share one."""
    grants: tuple[tuple[str, str], ...] = ()
    """A keyword, and another that units with it gain."""


@dataclass(frozen=True, slots=True)
class Allies:
    """Datasheets of another faction that an army may borrow."""

    name: str
    sheets: tuple[str, ...]
    detachments: tuple[str, ...] = ()
    """It needs one of these, if there are any."""
    points: tuple[tuple[int, int], ...] = ()
    """The points of a battle size, and the most that may be spent on them at it."""
    units: tuple[tuple[int, str, int], ...] = ()
    """The points of a battle size, a keyword, and the most units with it."""
    enhanced: bool = False
    """Whether they can take enhancements."""


@dataclass(frozen=True, slots=True, eq=False)
class Codex:
    """One faction. A Chapter is a faction of its own, with the common datasheets too."""

    id: str
    name: str
    rules: tuple[Ability, ...]
    sheets: Mapping[str, Datasheet]
    """Its own, then its allies'."""
    detachments: Mapping[str, Detachment]
    allies: tuple[Allies, ...] = ()


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """A name as it is compared: without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())

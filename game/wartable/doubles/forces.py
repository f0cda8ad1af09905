"""Armies as they come to the table, as frozen values. Keywords are in lower case."""

from dataclasses import dataclass
from typing import NamedTuple


class Amount(NamedTuple):
    """Such as 3, D6 or 2D3+1."""

    plus: int = 0
    dice: int = 0
    sides: int = 6

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2

    def __str__(self) -> str:
        rolled = f"{self.dice if self.dice > 1 else ''}D{self.sides}" if self.dice else ""
        return "+".join(filter(None, (rolled, str(self.plus or "")))) or "0"


class Trait(NamedTuple):
    """A weapon ability, or a unit's core ability: "anti" 4 "vehicle", or "deadly-demise" D3."""

    name: str
    value: Amount = Amount()
    keywords: tuple[str, ...] = ()
    """It works only against units with one of these; "non-" means lacking it."""


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    range: float
    """0 in melee."""
    attacks: Amount
    skill: int
    """0 where it hits automatically."""
    strength: Amount
    ap: int
    """0 or less."""
    damage: Amount
    traits: tuple[Trait, ...] = ()


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str
    profiles: tuple[Profile, ...]


class Stats(NamedTuple):
    move: int
    toughness: int
    save: int
    wounds: int
    leadership: int
    control: int
    invulnerable: int = 0
    """Against shooting; 0 for none."""
    melee_invulnerable: int = 0


@dataclass(frozen=True, slots=True)
class ModelType:
    """The models of a squad that are alike."""

    name: str
    count: int
    stats: Stats
    base: float
    """Its width in inches. Every base is played as round."""
    weapons: tuple[str, ...]
    """One id for each that a model carries."""
    character: bool = False
    approximate_base: bool = False


@dataclass(frozen=True, slots=True)
class Hold:
    """What a transport can carry."""

    capacity: int
    allowed: tuple[tuple[str, ...], ...] = ()
    """A passenger needs all the keywords of one of these."""
    barred: tuple[str, ...] = ()
    bulky: tuple[tuple[str, int], ...] = ()
    """Keywords, and the room that each model with one takes."""


@dataclass(frozen=True, slots=True)
class Squad:
    """One entry of an army list."""

    sheet: str
    """Its datasheet's id."""
    name: str
    points: int
    models: tuple[ModelType, ...]
    keywords: tuple[str, ...]
    """Its faction keywords and its own name among them."""
    traits: tuple[Trait, ...] = ()
    """Its core abilities."""
    abilities: tuple[str, ...] = ()
    """The ids of its other abilities, and of any enhancement."""
    hold: Hold | None = None
    joins: int | None = None
    """For a Leader or Support, the place in the army of the squad that it is attached to."""
    unique: bool = False
    """Whether an army may have only one, Epic Hero or not."""
    warlord: str = ""
    """One of must, never, and chosen by its list; or empty."""


@dataclass(frozen=True, slots=True)
class Army:
    id: str
    name: str
    faction: str
    faction_keywords: tuple[str, ...]
    """Those that decide whether a force is unified, so without an Astartes Chapter."""
    limit: int
    squads: tuple[Squad, ...]
    detachments: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """The ids of its army rules, and of its detachments' rules and stratagems."""
    dispositions: tuple[str, ...] = ()
    blurb: str = ""
    unmatched: tuple[str, ...] = ()
    """What its pasted list had that it lacks."""

    @property
    def points(self) -> int:
        return sum(each.points for each in self.squads)


@dataclass(frozen=True, slots=True)
class Ability:
    """What is shown of a rule. What it does is in `powers`, under the same id, if it is there."""

    id: str
    name: str
    kind: str
    """One of unit, army, detachment, enhancement and stratagem."""
    text: str = ""
    cost: int = 0
    """A stratagem's CP."""
    approximate: bool = False
    upgrade: bool = False

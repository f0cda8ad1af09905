"""Our own words for abilities, and our corrections to the datasheets."""

from dataclasses import dataclass, field, replace
from functools import cache

from wartable.doubles.forces import Ability, Hold
from wartable.storage.entries import read_sections
from wartable.storage.folders import ASSETS
from wartable.storage.validation import validate

SHIPPED = ASSETS / "content" / "doubles"

_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}


@dataclass(frozen=True)
class Wording:
    text: str
    name: str | None = None
    kind: str | None = None
    cost: int | None = None
    approximate: bool = False
    sheets: tuple[str, ...] = ()
    """The datasheets that it has been checked for, since one id may mean several things."""


@dataclass(frozen=True)
class Correction:
    gear: tuple[str, ...] = ()
    """Every model's standard wargear, by name."""
    carries: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """More standard wargear for some kinds of model."""
    renamed: dict[str, str] = field(default_factory=dict)
    """Wargear's former names, which its options still use."""
    profiles: dict[str, str] = field(default_factory=dict)
    """The profile that each kind of model has."""
    gains: tuple[str, ...] = ()
    """Abilities, by their ids in the data."""
    loses: tuple[str, ...] = ()
    invulnerable: tuple[int, int] | None = None
    """Against shooting, and in melee."""
    hold: Hold | None = None
    unique: bool = False


@dataclass(frozen=True)
class Corrections:
    bulky: dict[str, int]
    sheets: dict[str, Correction]
    """By the ids of the faction and the datasheet, with a slash between."""


@dataclass(frozen=True)
class _Wordings:
    abilities: dict[str, Wording]


@cache
def wordings() -> dict[str, Wording]:
    paths = sorted(SHIPPED.glob("abilities*.toml"))
    files = (validate(_Wordings, dict(read_sections(path)), path) for path in paths)
    return {id_: wording for each in files for id_, wording in each.abilities.items()}


@cache
def corrections() -> Corrections:
    path = SHIPPED / "datasheets.toml"
    return validate(Corrections, dict(read_sections(path)), path)


def reworded(ability: Ability) -> Ability:
    if (ours := wordings().get(ability.id)) is None:
        return ability
    return replace(
        ability,
        name=ours.name or ability.name,
        kind=ours.kind or ability.kind,
        text=ours.text,
        cost=ability.cost if ours.cost is None else ours.cost,
        approximate=ours.approximate,
    )


def titled(name: str) -> str:
    first_word, *rest = name.lower().split()
    words = (each if each in _SMALL_WORDS else each.capitalize() for each in rest)
    return " ".join((first_word.capitalize(), *words))

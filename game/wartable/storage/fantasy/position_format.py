"""The keys of a position file. See docs/positions-fantasy.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from wartable.fantasy.content import Ability, Battlefield, Faction, Quest, Spell, UnitType, Weapon
from wartable.fantasy.state import ROUNDS
from wartable.storage.entries import Dialect
from wartable.storage.files import FilePath
from wartable.storage.position_words import read_sheet

Side = Literal[1, 2]
Pair = tuple[float, float]

FLAGS = (
    *("routed", "shaken", "forfeits_shooting", "acted"),
    *("charged", "shot", "fought", "struck_back"),
)
"""A unit's keys that are false unless given."""

_WORDS = Dialect(
    {},
    "",
    dict.fromkeys(("name", "condition", "attempted"), 255),
    (*FLAGS, "challenged"),
    255,
)


@dataclass(frozen=True)
class UnitEntry:
    type: str
    side: Side
    name: str = ""
    size: int | None = None
    models: int | None = None
    lost: tuple[int, ...] = ()
    damage: int | tuple[int, ...] = 0
    at: Pair | None = None
    facing: float | str | None = None
    frontage: int | None = None
    touching: str = ""
    places: tuple[Pair, ...] = ()
    order: Literal["", "hold", "move", "advance", "retreat"] = ""
    routed: bool = False
    shaken: bool = False
    forfeits_shooting: bool = False
    acted: bool = False
    charged: bool = False
    shot: bool = False
    fought: bool = False
    struck_back: bool = False


@dataclass(frozen=True)
class SpellEntry:
    spell: str
    caster: str
    on: str = ""
    at: Pair | None = None
    challenged: bool = False


@dataclass(frozen=True)
class ScoreEntry:
    points: int
    quest: str
    condition: str = ""
    round: int = 0


@dataclass(frozen=True)
class DeedEntry:
    kind: str
    unit: str
    how: str = ""
    number: int = 1


@dataclass(frozen=True)
class SideEntry:
    name: str = ""
    faction: str = ""
    edge: Literal["north", "south"] | None = None
    hand: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    owed: int = 0
    points: int = 0
    scores: tuple[ScoreEntry, ...] = ()
    holds: tuple[int, ...] = ()
    deeds: tuple[DeedEntry, ...] = ()


@dataclass(frozen=True)
class ObstacleEntry:
    outline: tuple[Pair, ...]
    kind: str = "crag"


@dataclass(frozen=True)
class OwnContent:
    """What the position uses that is not shipped, or not as shipped."""

    factions: tuple[Faction, ...] = ()
    units: tuple[UnitType, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()
    spells: tuple[Spell, ...] = ()
    quests: tuple[Quest, ...] = ()
    battlefields: tuple[Battlefield, ...] = ()


@dataclass(frozen=True)
class Sheet:
    round: int = 1
    last_round: int = ROUNDS
    phase: Literal[
        "round",
        "turn",
        "move",
        "upkeep",
        "magic",
        "shooting",
        "charge",
        "combat",
        "morale",
        "rally",
        "scoring",
    ] = "move"
    first: Side = 1
    turn: Side | None = None
    attempted: tuple[str, ...] = ()
    battlefield: str = ""
    obstacles: tuple[ObstacleEntry, ...] = ()
    markers: tuple[Pair, ...] = ()
    sides: tuple[SideEntry, ...] = ()
    units: tuple[UnitEntry, ...] = ()
    spells: tuple[SpellEntry, ...] = ()
    content: OwnContent = OwnContent()


def sheet_of(document: Mapping[str, Any], path: FilePath) -> Sheet:
    return read_sheet(Sheet, _WORDS, document, path)

"""The keys of a position file, and the ways in which it names things."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wartable.storage.entries import Dialect
from wartable.storage.files import FilePath
from wartable.storage.position_words import read_sheet
from wartable.storage.underhive.roster_format import ArmEntry
from wartable.underhive.content import Perk, Rank, Scenario, Tactic, Tile, Weapon
from wartable.underhive.state import Place, Posture, Until

Side = Literal[1, 2]
Pair = tuple[float, float]

FLAGS = ("broken", "burning", "blinded", "dazed", "sentry", "drew_blood")
"""A fighter's keys that are false unless given."""
FARTHEST = 3000

_LONGEST_NAME = 60
_WORDS = Dialect(
    {},
    "",
    {
        **dict.fromkeys(("name", "id"), _LONGEST_NAME),
        **dict.fromkeys(("source", "title", "rule", "blurb", "face", "group_actions"), 255),
        "floor": 2000,
    },
    (
        *FLAGS,
        *("ready", "armour", "open", "defiled", "bottled", "steadied", "alarm", "cut_short"),
        "whole_armoury",
    ),
    255,
)


@dataclass(frozen=True)
class BoonEntry:
    what: str
    amount: int = 1
    until: Until = Until.ROUND
    source: str = "This position"
    rule: str = "underhive.tactics.play"
    about: str = ""


@dataclass(frozen=True)
class ScoreEntry:
    points: int
    title: str
    rule: str


@dataclass(frozen=True)
class FighterEntry:
    name: str
    side: Side | None = None
    rank: Rank | None = None
    weapons: tuple[str | ArmEntry, ...] | None = None
    wargear: tuple[str, ...] | None = None
    skill: str = ""
    skills: tuple[str, ...] | None = None
    armour: bool = True
    profile: dict[str, int] = field(default_factory=dict)
    base: float | None = None
    cost: int | None = None
    place: Place = Place.TABLE
    at: Pair | None = None
    touching: str = ""
    on: float | str | None = None
    facing: float | str | None = None
    posture: Posture = Posture.UPRIGHT
    ready: bool | None = None
    wounds: int | None = None
    flesh_wounds: int = 0
    broken: bool = False
    burning: bool = False
    blinded: bool = False
    dazed: bool = False
    sentry: bool = False
    drew_blood: bool = False
    out_of_ammo: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    boons: tuple[BoonEntry, ...] = ()
    traps: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    taken_by: str = ""


@dataclass(frozen=True)
class SideEntry:
    gang: str = ""
    house: str = ""
    name: str = ""
    id: str = ""
    blurb: str = ""
    whole_armoury: bool = False
    ammo_caches: int = 0
    hand: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    points: int = 0
    scores: tuple[ScoreEntry, ...] = ()
    boons: tuple[BoonEntry, ...] = ()
    bottled: bool = False
    steadied: bool = False


@dataclass(frozen=True)
class TileEntry:
    face: str
    column: int
    row: int
    turns: Literal[0, 1, 2, 3] = 0


@dataclass(frozen=True)
class PieceEntry:
    """What it leaves out is as the map has it, or as a new piece of its kind would be."""

    kind: str = ""
    id: str = ""
    at: Pair | None = None
    bearing: float | None = None
    terminals: Literal["none", "both", "north", "east", "south", "west"] | None = None
    open: bool = False
    wounds: int | None = None
    owner: Side | None = None
    contents: str = ""
    defiled: bool = False


@dataclass(frozen=True)
class MissionEntry:
    edges: tuple[str, ...] = ()
    homes: tuple[int, ...] = ()
    strays: int = 0
    purpose: str = ""
    quarry: str = ""
    alarm: bool = False
    caskets: tuple[str, ...] = ()
    looted: int = 0
    sprung: bool = False
    field_renown: int = 0
    defilers: tuple[str, ...] = ()
    duds: tuple[str, ...] = ()
    claimed: int = 0
    head_start: int = 0
    saboteurs: tuple[str, ...] = ()
    wrecked: bool = False
    wrecker: str = ""
    captives: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    freed: tuple[str, ...] = ()
    rescuers: tuple[str, ...] = ()
    escaped: tuple[str, ...] = ()


@dataclass(frozen=True)
class OwnContent:
    """What the position uses that is not shipped, or not as shipped."""

    weapons: tuple[Weapon, ...] = ()
    perks: tuple[Perk, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    tiles: tuple[Tile, ...] = ()
    houses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    scenario: str = "tunnel-skirmish"
    attacker: Side | None = None
    round: int = 1
    last_round: int = 0
    phase: Literal["priority", "turn", "activation", "end", "round-end"] | None = None
    priority: Literal[1, 2, "nobody"] | None = None
    turn: Side | None = None
    group: tuple[str, ...] = ()
    group_actions: tuple[str, ...] | None = None
    cut_short: bool = False
    quiet_rounds: int = 0
    toll: tuple[int, ...] = ()
    setup: Literal["full", "automatic"] = "full"
    measuring: Literal["open", "book"] = "open"
    map: str = ""
    tiles: tuple[TileEntry, ...] = ()
    floor: str = ""
    pitfalls: tuple[tuple[Pair, ...], ...] = ()
    sludge: tuple[tuple[Pair, ...], ...] = ()
    without: tuple[str, ...] = ()
    pieces: tuple[PieceEntry, ...] = ()
    serial: int = 0
    mission: MissionEntry = MissionEntry()
    sides: tuple[SideEntry, ...] = ()
    fighters: tuple[FighterEntry, ...] = ()
    content: OwnContent = OwnContent()


def sheet_of(document: Mapping[str, Any], path: FilePath) -> Sheet:
    return read_sheet(Sheet, _WORDS, document, path)

"""The keys of a position file, and the ways in which it names things."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, TypeVar

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.storage.entries import Dialect, as_id, as_key
from wartable.storage.files import FilePath
from wartable.storage.underhive.roster_format import ArmEntry
from wartable.storage.validation import did_you_mean, validate
from wartable.underhive.content import Perk, Rank, Scenario, Tactic, Tile, Weapon
from wartable.underhive.state import Place, Posture, Until

T = TypeVar("T")
Side = Literal[1, 2]
Pair = tuple[float, float]

COMPASS = {"east": 0.0, "south": 90.0, "west": 180.0, "north": 270.0}
FLAGS = ("broken", "burning", "blinded", "dazed", "sentry", "drew_blood")
"""A fighter's keys that are false unless given."""
MOST_ITEMS = 400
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
    data: dict[str, object] = {}
    for written, value in document.items():
        key = as_key(written)
        with blamed(path, key[:_LONGEST_NAME]):
            require(key not in data, "it is given twice")
            if key == "content":
                data[key] = value
            elif isinstance(value, list):
                require(len(value) <= MOST_ITEMS, f"it has more than {MOST_ITEMS} items")
                data[key] = [_WORDS.tidied(each, key) for each in value]
            else:
                data[key] = _WORDS.tidied(value, key)
    if isinstance(phase := data.get("phase"), str):
        data["phase"] = as_id(phase)
    return validate(Sheet, data, path)


@contextmanager
def blamed(path: FilePath, place: str) -> Iterator[None]:
    """Turns a ValueError into a BadFile."""
    try:
        yield
    except BadFile:
        raise
    except ValueError as fault:
        raise BadFile(path, str(fault), place) from None


def spelling(name: str) -> str:
    """A name as it is compared, with no regard to case, spaces or accents."""
    letters = unicodedata.normalize("NFKD", name)
    return as_id("".join(each for each in letters if not unicodedata.combining(each))) or name


def named(word: str, known: Mapping[str, T], what: str) -> T:
    if word in known:
        return known[word]
    spellings = {spelling(name): name for name in reversed([*known])}
    if (key := spelling(word)) not in spellings:
        raise ValueError(f'there is no {what} "{word}"{did_you_mean(key, spellings)}')
    return known[spellings[key]]


def given(table: Mapping[str, Any], defaults: object) -> dict[str, Any]:
    """The keys whose values differ from those of a dataclass, as plain values."""
    return {
        key: plain(value)
        for key, value in table.items()
        if value is not None and plain(value) != plain(getattr(defaults, key, None))
    }


def plain(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case float() if value.is_integer():
            return int(value)
        case tuple() | list():
            return [plain(each) for each in value]
        case dict():
            return {key: plain(each) for key, each in value.items()}
    return value

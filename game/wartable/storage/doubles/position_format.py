"""The keys of a position file. See docs/positions-doubles.md."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from wartable.doubles.forces import Ability, Army, Weapon
from wartable.doubles.mission.record import Fallen, Footing, Loss, Task
from wartable.doubles.powers.boons import Boon
from wartable.doubles.state import ROUNDS, Phase
from wartable.storage.entries import Dialect, as_key
from wartable.storage.files import FilePath
from wartable.storage.position_words import read_sheet
from wartable.storage.validation import validate

Team = Literal[1, 2]
Pair = tuple[float, float]
Outline = tuple[Pair, ...]

MOMENTS: dict[str, tuple[Phase, Phase]] = {
    "turn": (Phase.TURN, Phase.TURN),
    "command": (Phase.COMMAND, Phase.TURN),
    "end-of-command": (Phase.BETWEEN, Phase.COMMAND),
    "movement": (Phase.MOVEMENT, Phase.COMMAND),
    "end-of-movement": (Phase.BETWEEN, Phase.MOVEMENT),
    "shooting": (Phase.SHOOTING, Phase.MOVEMENT),
    "end-of-shooting": (Phase.BETWEEN, Phase.SHOOTING),
    "charge": (Phase.CHARGE, Phase.SHOOTING),
    "end-of-charge": (Phase.BETWEEN, Phase.CHARGE),
    "pile-in": (Phase.PILE_IN, Phase.CHARGE),
    "fight": (Phase.FIGHT, Phase.CHARGE),
    "consolidate": (Phase.CONSOLIDATE, Phase.CHARGE),
    "end-of-fight": (Phase.BETWEEN, Phase.FIGHT),
    "end-of-turn": (Phase.TURN_END, Phase.FIGHT),
}
"""Each word for a phase, with the state's `phase` and `ending`."""

DEEDS = {
    "normal": "Moved",
    "advance": "Advanced",
    "fall-back": "Fell back",
    "set-up": "Was set up",
    "ingress": "Arrived",
    "disembark": "Disembarked",
    "embark": "Embarked",
    "shoot": "Shot",
    "action": "Started an action",
    "charge": "Charged",
    "engaged": "Began the fights engaged",
    "fight": "Fought",
    "no-shooting": "May not shoot",
    "no-charge": "May not charge",
}

_FLAGS = ("shocked", "acted", "reserves", "arrived", "warlord", "fixed", "swapped", "done")
_WORDS = Dialect({}, "", {"name": 255}, _FLAGS, 255)


@dataclass(frozen=True)
class UnitEntry:
    side: Literal[1, 2, 3, 4]
    type: str = ""
    size: int | None = None
    leaders: tuple[str, ...] = ()
    squad: int | None = None
    name: str = ""
    id: str = ""
    warlord: bool = False
    models: int | None = None
    lost: tuple[int, ...] = ()
    damage: int | tuple[int, ...] = 0
    spent: tuple[tuple[int, str], ...] = ()
    at: Pair | None = None
    facing: float | str | None = None
    frontage: int | None = None
    places: tuple[Pair, ...] = ()
    aboard: str = ""
    reserves: bool = False
    arrived: bool | None = None
    shocked: bool = False
    acted: bool = False
    did: tuple[str, ...] = ()
    travelled: float = 0.0
    last_shot: int | None = None


@dataclass(frozen=True)
class SideEntry:
    name: str = ""
    army: str = ""
    faction: str = ""
    pain: int = 0
    done: bool = False


@dataclass(frozen=True)
class ScoreEntry:
    points: int
    card: str = ""
    round: int = 1


@dataclass(frozen=True)
class MarkerEntry:
    status: str
    objective: int | None = None
    area: int | None = None


@dataclass(frozen=True)
class TeamEntry:
    name: str = ""
    captain: int | None = None
    cp: int = 0
    extra_cp_round: int = 0
    disposition: str = "take-and-hold"
    primary: str = ""
    hand: tuple[str, ...] = ()
    achieved: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    fixed: bool = False
    swapped: bool = False
    points: int = 0
    scores: tuple[ScoreEntry, ...] = ()
    holds: tuple[int, ...] | None = None
    held: tuple[int, ...] | None = None
    secured: tuple[int, ...] = ()
    markers: tuple[MarkerEntry, ...] = ()
    beacon: str = ""
    tempting: int | None = None
    guards: tuple[tuple[int, str], ...] = ()
    condemned: tuple[str, ...] = ()
    consecrators: tuple[str, ...] = ()


@dataclass(frozen=True)
class AreaEntry:
    outline: Outline
    walls: tuple[Outline, ...] = ()
    barriers: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class ObjectiveEntry:
    at: Pair
    kind: Literal["home", "expansion", "central"] = "central"
    area: int | None = None


@dataclass(frozen=True)
class OwnContent:
    """What the position uses that is not shipped."""

    armies: tuple[Army, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Ability, ...] = ()


@dataclass(frozen=True)
class Ongoing:
    """The rules' own records of this turn, with the library's ids."""

    boons: tuple[Boon, ...] = ()
    tasks: tuple[Task, ...] = ()
    footings: tuple[Footing, ...] | None = None
    losses: tuple[Loss, ...] = ()
    earlier_losses: tuple[Loss, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    departed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    round: int = 1
    last_round: int = ROUNDS
    phase: str = "movement"
    first: Team = 1
    turn: Team | None = None
    picking: Team | None = None
    attacker: Team = 1
    layout: str = ""
    areas: tuple[AreaEntry, ...] = ()
    objectives: tuple[ObjectiveEntry, ...] = ()
    teams: tuple[TeamEntry, ...] = ()
    sides: tuple[SideEntry, ...] = ()
    units: tuple[UnitEntry, ...] = ()
    ongoing: Ongoing = Ongoing()
    content: OwnContent = OwnContent()


def sheet_of(document: Mapping[str, Any], path: FilePath) -> Sheet:
    """`ongoing` is taken as it is written."""
    raw: object = next((value for key, value in document.items() if as_key(key) == "ongoing"), {})
    rest = {key: value for key, value in document.items() if as_key(key) != "ongoing"}
    sheet = read_sheet(Sheet, _WORDS, rest, path)
    return replace(sheet, ongoing=validate(Ongoing, raw, path, "ongoing")) if raw else sheet

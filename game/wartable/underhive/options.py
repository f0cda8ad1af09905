"""The answers to an Underhive decision. Fighters, pieces and cards are named by id."""

from dataclasses import dataclass

from wartable.engine.clerk import Pick as Pick
from wartable.engine.options import Option
from wartable.geometry.plane import Point
from wartable.underhive.state import Gun


@dataclass(frozen=True, slots=True)
class Activate(Option):
    """Take a turn with this fighter, or add it to the group."""

    type = "activate"
    fighter: str


@dataclass(frozen=True, slots=True)
class Turn(Option):
    type = "turn"
    facing: float


@dataclass(frozen=True, slots=True)
class Act(Option):
    """An action that needs at most one fighter or piece to be named."""

    type = "act"
    action: str
    target: str = ""


@dataclass(frozen=True, slots=True)
class Charge(Option):
    type = "charge"
    targets: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reload(Option):
    type = "reload"
    gun: Gun


@dataclass(frozen=True, slots=True)
class Shoot(Option):
    """A ranged attack on a fighter or piece; or, for a blast or template, at a point.

    A fighter that still has its free turn uses it if the target is outside its arc.
    """

    type = "shoot"
    gun: Gun
    target: str = ""
    point: Point | None = None
    second: Gun | None = None
    """The other pistol of a pair."""
    second_target: str = ""
    action: str = "shoot"
    """Or "blind-fire", or "fire-through"."""


@dataclass(frozen=True, slots=True)
class Strike(Option):
    """Close combat attacks. The first weapon takes any odd die; with none, they are unarmed."""

    type = "strike"
    weapons: tuple[Gun, ...] = ()
    facing: float | None = None
    """The way to turn first, at -1 to hit."""


@dataclass(frozen=True, slots=True)
class Go(Option):
    """A move by the shortest way through the waypoints.

    With no facing, the fighter turns to the nearest enemy in sight, or else looks ahead.
    """

    type = "go"
    to: Point
    facing: float | None = None
    via: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Put(Option):
    """Set something down. `what` is a fighter or a kind of piece, where there is a choice."""

    type = "put"
    at: Point
    bearing: float = 0.0
    what: str = ""


@dataclass(frozen=True, slots=True)
class LayTile(Option):
    type = "lay-tile"
    tile: str
    column: int
    row: int
    turns: int = 0


@dataclass(frozen=True, slots=True)
class HangDoor(Option):
    """`terminals` is none, both, or the one side that has one: north, east, south or west."""

    type = "hang-door"
    at: Point
    bearing: float
    terminals: str = "none"


@dataclass(frozen=True, slots=True)
class Take(Option):
    """Secretly add a card to the hand, or a fighter to the crew, or fix a casket's contents."""

    type = "take"
    secret = True
    what: str


@dataclass(frozen=True, slots=True)
class Play(Option):
    type = "play"
    secret = True
    card: str


OPTION_TYPES = (
    *(Activate, Turn, Act, Charge, Reload, Shoot, Strike, Go),
    *(Put, LayTile, HangDoor, Pick, Take, Play),
)

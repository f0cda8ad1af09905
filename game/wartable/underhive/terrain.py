"""What lies on the table, as plain values: tiles, doors, ductways and markers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from wartable.geometry.plane import Disc, Point, Polygon, Shape, ahead, rectangle

SQUARE = 2.0
"""Tiles, walls, doors and ductways are laid out in squares of this many inches."""
TILE_SQUARES = 6
DOOR_THICKNESS = 1.0
DOOR_WOUNDS = 4
LAIR_WOUNDS = 3
TARGET_WOUNDS = 4
DUCTWAY_WIDTH = 1.0
TERMINAL_RADIUS = 0.25


class Laid(NamedTuple):
    """A tile face on the table: the square of its top left corner, and clockwise quarter turns."""

    tile: str
    column: int
    row: int
    turns: int = 0


@dataclass(frozen=True, slots=True)
class Door:
    id: str
    at: Point
    length: float
    bearing: float
    """The way that its length runs: 0 or 90."""
    terminals: tuple[Point, ...] = ()
    """On the faces of the walls beside it. A door with any is locked."""
    open: bool = False
    wounds: int = DOOR_WOUNDS

    @property
    def shape(self) -> Polygon:
        return rectangle(self.at, self.length, DOOR_THICKNESS, self.bearing)


@dataclass(frozen=True, slots=True)
class Ductway:
    id: str
    at: Point
    """The middle of the wall square that it crosses."""
    bearing: float
    """The way through: 0 or 90."""

    @property
    def shape(self) -> Polygon:
        return rectangle(self.at, SQUARE, DUCTWAY_WIDTH, self.bearing)

    def mouth(self, side: int) -> Polygon:
        """The opening that faces along `bearing` (side 0) or against it (side 1)."""
        middle = ahead(self.at, self.bearing + 180 * side, SQUARE / 2)
        return rectangle(middle, 0.002, DUCTWAY_WIDTH, self.bearing)


class Kind(StrEnum):
    BARRICADE = "barricade"
    OBSTACLE = "obstacle"
    CASKET = "casket"
    CACHE = "cache"
    EMPTY = "empty"
    """An opened casket with nothing of use in it, or a cache that has run out."""
    FRAG_TRAP = "frag-trap"
    MELTA_TRAP = "melta-trap"
    GAS_TRAP = "gas-trap"
    LAIR = "lair"
    RELIC = "relic"
    CRATER = "crater"
    SMOKE = "smoke"
    TARGET = "target"
    """What a gang of saboteurs has come to wreck."""
    CAPTIVE = "captive"
    """Stands for a fighter that is in chains."""


OBSTACLES = frozenset({Kind.BARRICADE, Kind.OBSTACLE})
TRAPS = frozenset({Kind.FRAG_TRAP, Kind.MELTA_TRAP, Kind.GAS_TRAP})
LOW = frozenset({Kind.CASKET, Kind.CACHE, Kind.LAIR, Kind.RELIC, Kind.TARGET, Kind.CAPTIVE}) | TRAPS
"""Things that a fighter may step over, but not stand on. They give no cover."""

NAMES = {
    Kind.BARRICADE: "barricade",
    Kind.OBSTACLE: "obstacle",
    Kind.CASKET: "loot casket",
    Kind.CACHE: "ammo cache",
    Kind.EMPTY: "empty casket",
    Kind.FRAG_TRAP: "frag trap",
    Kind.MELTA_TRAP: "melta trap",
    Kind.GAS_TRAP: "gas trap",
    Kind.LAIR: "beast's lair",
    Kind.RELIC: "gang relic",
    Kind.CRATER: "crater",
    Kind.SMOKE: "smoke cloud",
    Kind.TARGET: "target",
    Kind.CAPTIVE: "captive",
}
_SIDES = {Kind.BARRICADE: (2.0, 0.3), Kind.OBSTACLE: (1.5, 1.5)}
_RADII = {Kind.LAIR: 0.63, Kind.CRATER: 1.0, Kind.SMOKE: 2.5} | dict.fromkeys(TRAPS, 0.4)
_RADII |= {Kind.TARGET: 1.0, Kind.CAPTIVE: 0.63}
_SMALL = 0.5


def footprint(kind: Kind, at: Point, bearing: float = 0.0) -> Shape:
    if kind in _SIDES:
        return rectangle(at, *_SIDES[kind], bearing)
    return Disc(at, marker_radius(kind))


def marker_radius(kind: Kind) -> float:
    """For the round markers, which are all but barricades and obstacles."""
    return _RADII.get(kind, _SMALL)


def full_wounds(kind: Kind) -> int:
    return TARGET_WOUNDS if kind is Kind.TARGET else LAIR_WOUNDS


@dataclass(frozen=True, slots=True)
class Marker:
    id: str
    kind: Kind
    at: Point
    bearing: float = 0.0
    owner: int | None = None
    """Whose relic, target or captured fighter it is, or who knows what a casket holds."""
    wounds: int = LAIR_WOUNDS
    contents: str = ""
    """The `Kind` that a casket will become, where that is fixed beforehand. Secret."""
    defiled: bool = False

    @property
    def shape(self) -> Shape:
        return footprint(self.kind, self.at, self.bearing)

    @property
    def name(self) -> str:
        return NAMES[self.kind]


Piece = Door | Ductway | Marker


@dataclass(frozen=True, slots=True)
class Terrain:
    """Never changed, so that copies of a state share it."""

    tiles: tuple[Laid, ...] = ()
    doors: tuple[Door, ...] = ()
    ductways: tuple[Ductway, ...] = ()
    markers: tuple[Marker, ...] = ()
    serial: int = 0
    """How many pieces have been added, which keeps their ids apart."""

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*self.doors, *self.ductways, *self.markers)

    def piece(self, id_: str) -> Piece | None:
        return next((each for each in self.pieces if each.id == id_), None)

    def next_id(self, word: str) -> str:
        return f"{word}-{self.serial + 1}"

    def plus(self, piece: Piece) -> "Terrain":
        grown = replace(self, serial=self.serial + 1)
        if isinstance(piece, Door):
            return replace(grown, doors=(*self.doors, piece))
        if isinstance(piece, Ductway):
            return replace(grown, ductways=(*self.ductways, piece))
        return replace(grown, markers=(*self.markers, piece))

    def changed(self, piece: Door | Marker) -> "Terrain":
        """With `piece` in place of the one that has its id."""
        if isinstance(piece, Door):
            return replace(self, doors=tuple(piece if d.id == piece.id else d for d in self.doors))
        markers = tuple(piece if each.id == piece.id else each for each in self.markers)
        return replace(self, markers=markers)

    def without(self, id_: str) -> "Terrain":
        return replace(
            self,
            doors=tuple(each for each in self.doors if each.id != id_),
            ductways=tuple(each for each in self.ductways if each.id != id_),
            markers=tuple(each for each in self.markers if each.id != id_),
        )

"""What lies at a point of the table, and what there is to say of it."""

from math import dist
from typing import NamedTuple

from wartable.engine.words import counted
from wartable.geometry.plane import Disc, Point, Shape, contains, gap
from wartable.practice import marks
from wartable.storage.reference import Reference
from wartable.underhive.battle import Battle
from wartable.underhive.state import Place
from wartable.underhive.terrain import (
    DOOR_WOUNDS,
    TERMINAL_RADIUS,
    Door,
    Ductway,
    Kind,
    Marker,
    Piece,
)
from wartable.underhive.traps import LAIR_RANGE, RISK_RANGE
from wartable.underhive.words import cite
from wartable_app.tables.parts import explanation
from wartable_app.tables.underhive.mode import Spot
from wartable_app.widgets import Widget

_SLACK = 0.15
"""How far off a thing the pointer may be, in inches."""
_POINT_RADIUS = 0.45
_WIDEST = 3.0
"""No marker or ductway reaches this far from its middle."""
_RULES = {
    Kind.BARRICADE: "terrain.barricade",
    Kind.OBSTACLE: "terrain.obstacle",
    Kind.CASKET: "terrain.loot-casket",
    Kind.CACHE: "terrain.ammo-cache",
    Kind.EMPTY: "terrain.casket-contents",
    Kind.FRAG_TRAP: "trap.frag",
    Kind.MELTA_TRAP: "trap.melta",
    Kind.GAS_TRAP: "trap.gas",
    Kind.LAIR: "terrain.beast-lair",
    Kind.RELIC: "terrain.gang-relic",
    Kind.CRATER: "terrain.pitfall",
    Kind.SMOKE: "trait.smoke",
    Kind.TARGET: "scenario.sabotage.target",
    Kind.CAPTIVE: "scenario.rescue-mission.free",
}


class Landmark(NamedTuple):
    name: str
    rule: str
    shape: Shape
    also: str = ""
    """A second rule to quote."""

    def card(self, reference: Reference) -> Widget:
        rules = filter(None, (reference.get(cite(each)) for each in (self.rule, self.also)))
        return explanation(self.name, " ".join(each.text.partition("\n\n")[0] for each in rules))


class Menace(NamedTuple):
    """A trap or a lair, and how near to it a fighter is at risk."""

    marker: Marker
    range: float


def spot_at(battle: Battle, at: Point, shift: bool = False) -> Spot:
    near = [each for each in battle.on_table() if dist(at, each.at) <= battle.radius(each) + _SLACK]
    fighter = min(near, key=lambda each: dist(at, each.at), default=None)
    return Spot(at, fighter, None if fighter else _piece_at(battle, at), shift)


def disc_of(battle: Battle, spot: marks.Spot) -> Disc | None:
    """The circle round a fighter, a piece or a point, if it is on the table."""
    if not isinstance(spot, str):
        return Disc(Point(*spot), _POINT_RADIUS)
    if fighter := battle.fighter.get(spot):
        return battle.base(fighter) if fighter.place is Place.TABLE else None
    if (piece := battle.state.terrain.piece(spot)) is None:
        return None
    shape = piece.shape
    return shape if isinstance(shape, Disc) else Disc(piece.at, dist(piece.at, shape[0]))


def _piece_at(battle: Battle, at: Point) -> Piece | None:
    terrain, pointer = battle.state.terrain, Disc(at, _SLACK)
    for door in terrain.doors:
        if any(dist(at, each) <= TERMINAL_RADIUS + _SLACK for each in door.terminals):
            return door
    smoke_last = sorted(terrain.markers, key=lambda each: each.kind is Kind.SMOKE)
    pieces: list[Piece] = [*terrain.doors, *terrain.ductways, *smoke_last]
    near = (each for each in pieces if dist(at, each.at) < _extent(each))
    return next((each for each in near if gap(pointer, each.shape) <= 0), None)


def _extent(piece: Piece) -> float:
    return _WIDEST + (piece.length / 2 if isinstance(piece, Door) else 0)


def hazards(battle: Battle) -> list[Landmark]:
    """Those that are part of the tiles."""
    floor = battle.field.floor
    return [
        *(Landmark("Pitfall", "terrain.pitfall", each) for each in floor.pitfalls),
        *(Landmark("Toxic sludge", "terrain.sludge", each) for each in floor.sludge),
    ]


def menaces(battle: Battle) -> list[Menace]:
    return [
        *(Menace(each, RISK_RANGE) for each in battle.field.traps),
        *(Menace(each, LAIR_RANGE) for each in battle.field.all(Kind.LAIR)),
    ]


def landmark_at(battle: Battle, spot: Spot) -> Landmark | None:
    if spot.piece:
        return landmark_of(spot.piece)
    return next((each for each in hazards(battle) if contains(each.shape, spot.at)), None)


def landmark_of(piece: Piece) -> Landmark:
    if isinstance(piece, Ductway):
        return Landmark("Ductway", "terrain.ductway", piece.shape)
    if isinstance(piece, Door):
        name = "Open door" if piece.open else "Locked door" if piece.terminals else "Shut door"
        if piece.wounds < DOOR_WOUNDS:
            name += f", {counted(piece.wounds, 'wound')} left"
        rule = "terrain.locked-door" if piece.terminals else "terrain.door"
        return Landmark(name, rule, piece.shape)
    name = piece.name.capitalize() + ", defiled" * piece.defiled
    if piece.kind in (Kind.LAIR, Kind.TARGET):
        name += f", {counted(piece.wounds, 'wound')} left"
    defile = "scenario.sneak-attack.defile" * (piece.kind is Kind.RELIC and not piece.defiled)
    return Landmark(name, _RULES[piece.kind], piece.shape, defile)

"""Setting fighters and terrain down in the sandbox, by changing the battle that is given."""

from dataclasses import replace
from math import isfinite

from wartable.geometry.course import Course
from wartable.geometry.plane import Point, Shape, ahead, bearing, distance
from wartable.underhive.battle import Battle
from wartable.underhive.building import doors, ductways
from wartable.underhive.placing import obstruction
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.terrain import NAMES, Door, Ductway, Kind, Marker, Piece, full_wounds
from wartable.underhive.words import refusal

ROOM = "battlefield.room"
TERRAIN = {"door": "door", "ductway": "ductway"} | {k.value: name for k, name in NAMES.items()}

_SETTLING = 0.75
"""How far something may slide from where it is dropped."""
_SNAPPING = 3.0
_HAIR = 0.002
_WEIGHTLESS = (Kind.SMOKE,)


def point_on(battle: Battle, place: tuple[float, float]) -> Point:
    """To the nearest tenth of an inch."""
    at = Point(round(float(place[0]), 1), round(float(place[1]), 1))
    if not all(map(isfinite, at)) or battle.field.floor.tile_at(at) is None:
        raise refusal(ROOM, "That is off the battlefield.")
    return at


def stand(battle: Battle, fighter: Fighter, at: Point) -> None:
    """A base that slightly overlaps something settles into contact with it."""
    field = battle.field
    taken: list[Shape] = [shape for _, shape in (*field.obstacles, *field.low)]
    taken += [*field.pitfalls, *(battle.base(f) for f in battle.on_table() if f is not fighter)]
    fighter.at = at
    if reason := obstruction(battle, battle.base(fighter), (fighter.id,)):
        course = Course(field.walls, battle.radius(fighter) + _HAIR, occupied=taken)
        spot = course.settle(at, _SETTLING) or at
        fighter.at = Point(round(spot.x, 3), round(spot.y, 3))
        if obstruction(battle, battle.base(fighter), (fighter.id,)):
            raise refusal(ROOM, reason)
    if fighter.place is not Place.TABLE:
        fighter.place, fighter.ready = Place.TABLE, True
        enemies = sorted(battle.enemies(fighter), key=lambda each: distance(each.at, fighter.at))
        fighter.facing = float(round(bearing(fighter.at, enemies[0].at)) % 360) if enemies else 0.0


def send_home(battle: Battle, fighter: Fighter) -> None:
    """Out of the crew, and as fresh as before the battle."""
    wounds = battle.card(fighter).profile.wounds
    fresh = Fighter(fighter.id, fighter.seat, fighter.card, fighter.name, wounds)
    battle.fighters[battle.fighters.index(fighter)] = fresh
    battle.state.group = tuple(each for each in battle.state.group if each != fighter.id)


def bring_on(battle: Battle, fighter: Fighter, at: Point) -> None:
    if fighter.place in (Place.OUT, Place.FLED, Place.LEFT):
        fighter.wounds, fighter.flesh_wounds = battle.card(fighter).profile.wounds, 0
        fighter.posture, fighter.taken_by = Posture.UPRIGHT, ""
    stand(battle, fighter, at)


def add_piece(battle: Battle, kind: str, at: Point) -> str:
    """Returns its id."""
    terrain = battle.state.terrain
    piece: Piece
    if kind == "door":
        slots = doors.free_slots(battle.field)
        piece = _near(doors.nearest_slot(slots, at) if slots else None, at, "doorway")
    elif kind == "ductway":
        walls = ductways.free_slots(battle.field)
        piece = _near(ductways.nearest_slot(walls, at) if walls else None, at, "narrow wall")
    else:
        piece = settled(battle, Marker("", Kind(kind), at, wounds=full_wounds(Kind(kind))))
    battle.state.terrain = terrain.plus(replace(piece, id=terrain.next_id(kind)))
    return terrain.next_id(kind)


def move_piece(battle: Battle, piece: Piece, at: Point) -> str:
    """A door or a ductway becomes a new one, in the nearest slot."""
    state = battle.state
    if isinstance(piece, Marker):
        state.terrain = state.terrain.changed(settled(battle, replace(piece, at=at)))
        return piece.id
    state.terrain = state.terrain.without(piece.id)
    id_ = add_piece(battle, "door" if isinstance(piece, Door) else "ductway", at)
    if isinstance(piece, Door) and isinstance(new := state.terrain.piece(id_), Door):
        new = doors.hung(new, "both" if piece.terminals else "none")
        state.terrain = state.terrain.changed(replace(new, open=piece.open, wounds=piece.wounds))
    return id_


def settled(battle: Battle, marker: Marker) -> Marker:
    """Where it is, or else at the nearest place close by with room for it."""
    reason = "" if marker.kind in _WEIGHTLESS else obstruction(battle, marker.shape, (marker.id,))
    if not reason:
        return marker
    for tenths in range(1, int(_SETTLING * 10) + 1):
        for way in range(0, 360, 45):
            x, y = ahead(marker.at, way, tenths / 10)
            moved = replace(marker, at=Point(round(x, 1), round(y, 1)))
            if not obstruction(battle, moved.shape, (marker.id,)):
                return moved
    raise refusal(ROOM, reason)


def _near(slot: Door | Ductway | None, at: Point, noun: str) -> Door | Ductway:
    if slot is None or distance(slot.at, at) > _SNAPPING:
        rule = "battlefield.doorways" if noun == "doorway" else "terrain.ductway"
        raise refusal(rule, f"There is no free {noun} near there.")
    return slot

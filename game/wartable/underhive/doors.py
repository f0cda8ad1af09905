"""Opening and shutting doors, and minding them."""

from dataclasses import replace

from wartable.engine.requests import Flow
from wartable.geometry.plane import EPSILON, Disc, Point, ahead, gap
from wartable.underhive import forced, injuries, movement, pieces, traps
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.measuring import reaches, within
from wartable.underhive.state import Fighter, Place
from wartable.underhive.strides import Manner, Mover, Stride
from wartable.underhive.terrain import DOOR_THICKNESS, LOW, Door, marker_radius

ARMS_LENGTH = 1.0
DODGE = 2.0
CRUSH_DICE = 3


def within_reach(battle: Battle, fighter: Fighter) -> list[Door]:
    doors = battle.state.terrain.doors
    return [door for door in doors if within(battle, fighter, door, ARMS_LENGTH)]


def has_codes(battle: Battle, fighter: Fighter, door: Door) -> bool:
    """Whether it can work the door without its terminal."""
    return not door.terminals or fighter.seat == battle.defender


def operate(
    battle: Battle, door: Door, seat: int | None, who: str, rule: str, by: Fighter | None = None
) -> Flow[None]:
    """Open it or shut it. `who` may be nobody. The caller tests nerves afterwards.

    `by` is the fighter whose action it is.
    """
    before, battle.instigator = battle.instigator, by
    yield from _swing(battle, door, seat, who, rule)
    battle.instigator = before


def _swing(battle: Battle, door: Door, seat: int | None, who: str, rule: str) -> Flow[None]:
    crushed = [] if not door.open else (yield from _clear_doorway(battle, door))
    verb = "shuts" if door.open else "opens"
    title = f"{who} {verb} the door" if who else f"The door {verb}"
    pieces.change(battle, replace(door, open=not door.open), rule, seat, title)
    for fighter, sides in crushed:
        if fighter.place is Place.TABLE:
            forced.nudge(battle, fighter, "terrain.door-crush", *sides)
    shape = door.shape
    for marker in battle.state.terrain.markers:
        if door.open and marker.kind in LOW and gap(marker.shape, shape) < -EPSILON:
            pieces.shift_clear(battle, marker, "terrain.door")
    for trap in battle.field.traps:
        if reaches(battle, Disc(trap.at, marker_radius(trap.kind)), shape, ARMS_LENGTH):
            yield from traps.disturb(battle, trap, seat, f"The door jolts the {trap.name}")


def _clear_doorway(battle: Battle, door: Door) -> Flow[list[tuple[Fighter, list[Point]]]]:
    """Gives those who did not get clear, each with the places that the door may push it to."""
    shape, rule, crushed = door.shape, "terrain.door-dodge", []
    stride = Stride(DODGE, rule, "jumps clear", Manner.STEP, clear_of=shape)
    for fighter in battle.on_table():
        if fighter.place is not Place.TABLE or gap(battle.base(fighter), shape) >= -EPSILON:
            continue
        quick = yield from check(battle, fighter, "initiative", "in the doorway", rule)
        if quick and Mover(battle, fighter, stride).places():
            prompt = f"Move {fighter.name} up to 2″, out of the doorway."
            yield from movement.ask_move(battle, fighter, stride, prompt)
            continue
        title = f"The door closes on {fighter.name}"
        battle.note("effect", "terrain.door-crush", fighter.seat, title, fighter=fighter.id)
        yield from injuries.injure(battle, fighter, CRUSH_DICE)
        if fighter.place is Place.TABLE:
            crushed.append((fighter, (yield from _sides(battle, door, fighter))))
    return crushed


def _sides(battle: Battle, door: Door, fighter: Fighter) -> Flow[list[Point]]:
    """Where it would just clear the door on either side, the nearer first."""
    across = 90 - door.bearing
    offset = fighter.at.x - door.at.x if across == 0 else fighter.at.y - door.at.y
    forwards = offset > 0
    if abs(offset) < EPSILON:
        title = f"Which side {fighter.name} ends on"
        forwards = (yield from battle.roll(fighter.seat, "terrain.door-crush", title)) > 3
    clear = DOOR_THICKNESS / 2 + battle.radius(fighter)
    ways = (clear, -clear) if forwards else (-clear, clear)
    return [ahead(fighter.at, across, way - offset) for way in ways]

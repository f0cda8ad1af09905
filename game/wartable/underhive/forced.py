"""Moves that a fighter does not choose, and what follows when bases come to rest."""

from collections.abc import Sequence
from math import dist

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.course import Course, Hurdle
from wartable.geometry.plane import EPSILON, Disc, Point, Shape, ahead, bearing
from wartable.underhive import injuries
from wartable.underhive.battle import Battle
from wartable.underhive.options import Turn
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import contacts
from wartable.underhive.words import expect

KEEP_AWAY = 1.0
_BACKING_STEP = 0.02
_FARTHEST_NUDGE = 60.0


def zone(battle: Battle, fighter: Fighter, enemy: Fighter) -> Disc:
    """What its base must stay out of. One that starts within the inch gets no closer."""
    radius = battle.radius(enemy)
    if enemy.posture is Posture.INJURED:
        return Disc(enemy.at, radius)
    start = dist(fighter.at, enemy.at) - battle.radius(fighter)
    return Disc(enemy.at, max(radius, min(radius + KEEP_AWAY, start)))


def standing_room(battle: Battle, fighter: Fighter, *, keep_away: bool = False) -> Course:
    """A course that is only for asking where the fighter could stand.

    With `keep_away`, that is nowhere within an inch of any enemy, even a Seriously Injured one.
    """
    field = battle.field
    taken = [shape for _, shape in (*field.obstacles, *field.low)] + field.pitfalls
    for other in battle.on_table():
        if other is not fighter:
            wary = keep_away and other.seat != fighter.seat
            taken.append(Disc(other.at, battle.radius(other) + KEEP_AWAY * wary))
    return Course(field.walls, battle.radius(fighter), occupied=taken)


def relocate(
    battle: Battle,
    fighter: Fighter,
    path: Sequence[Point],
    manner: str,
    rule: str,
    title: str,
    note: str = "",
) -> None:
    """Every change of place goes through here. The fighter has its final facing already."""
    fighter.at = path[-1]
    battle.note(
        "move",
        rule,
        fighter.seat,
        title,
        note,
        fighter=fighter.id,
        path=tuple([(round(x, 3), round(y, 3)) for x, y in path]),
        facing=round(fighter.facing, 1),
        manner=manner,
    )


def nudge(battle: Battle, fighter: Fighter, rule: str, *aims: Point) -> None:
    """Move it as little as will give it room to stand, keeping from enemies if that can be.

    `aims` are the places to look around, best first, if not where it is.
    """
    room = standing_room(battle, fighter)
    if not aims and room.hindrance(fighter.at) is None:
        return
    aims, aloof = aims or (fighter.at,), standing_room(battle, fighter, keep_away=True)
    clear = filter(None, (aloof.settle(aim, KEEP_AWAY) for aim in aims))
    place = next(clear, None) or room.settle(aims[0], _FARTHEST_NUDGE)
    if place:
        title = f"{fighter.name} is moved clear"
        relocate(battle, fighter, (fighter.at, place), "forced", rule, title)


def shove(
    battle: Battle,
    fighter: Fighter,
    way: float,
    length: float,
    rule: str,
    verb: str,
    barriers: Sequence[Shape],
    by: Fighter | None = None,
) -> Flow[int | None]:
    """Move it straight. Gives the barrier that stopped it short, -1 for a wall, or None."""
    field, start = battle.field, fighter.at
    pits = [Hurdle("pitfall", each) for each in field.pitfalls]
    course = Course(field.walls, battle.radius(fighter), barriers, pits)
    gone, stop = course.slide(start, way, length)
    stop = stop if gone < length - EPSILON else None
    room = standing_room(battle, fighter)
    while gone > 0 and room.hindrance(ahead(start, way, gone)):
        gone = max(0.0, gone - _BACKING_STEP)
    title = f"{fighter.name} {verb}"
    path = (start, ahead(start, way, gone))
    relocate(battle, fighter, path, "forced", rule, title, f"{inches(gone)}.")
    if stop is None or stop.kind != "hurdle":
        return stop and stop.index
    if (yield from injuries.risk_fall(battle, fighter, "terrain.pitfall", by)):
        injuries.lie_down(battle, fighter, "terrain.pitfall", "Stopped at the edge.")
    return None


def usual_barriers(battle: Battle, fighter: Fighter) -> list[Shape]:
    zones = [zone(battle, fighter, enemy) for enemy in battle.enemies(fighter)]
    return [*(shape for _, shape in battle.field.obstacles), *zones]


def turn(battle: Battle, fighter: Fighter, facing: float, rule: str) -> None:
    fighter.facing = facing % 360
    title = f"{fighter.name} turns"
    battle.note(
        "turn", rule, fighter.seat, title, fighter=fighter.id, facing=round(fighter.facing, 1)
    )


def choose_facing(
    battle: Battle, fighter: Fighter, rule: str, towards: Sequence[Fighter]
) -> Flow[None]:
    def offer() -> list[Turn]:
        options = [
            Turn(bearing(fighter.at, each.at), label=f"Face {each.name}") for each in towards
        ]
        return [*dict.fromkeys([*options, Turn(fighter.facing, label="Face the same way")])]

    def check(answer: Option) -> None:
        expect(answer, Turn, rule, "Choose a way to face.")

    prompt = f"Choose which way {fighter.name} faces."
    about = {"fighter": fighter.id}
    answer: Turn = yield battle.ask(
        fighter.seat, "facing", rule, prompt, offer, check=check, free=True, about=about
    )
    turn(battle, fighter, answer.facing, rule)


def rise_on_contact(battle: Battle) -> Flow[None]:
    """The Pinned get up when an enemy touches them."""
    for fighter in battle.fighters:
        if fighter.posture is not Posture.PINNED or fighter.place is not Place.TABLE:
            continue
        if touching := contacts(battle, fighter, battle.base(fighter)):
            rule = "status.pinned-contacted"
            injuries.stand(battle, fighter, rule, f"{touching[0].name} is in contact.")
            yield from choose_facing(battle, fighter, rule, touching)

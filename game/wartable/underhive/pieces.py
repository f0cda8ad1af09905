"""Adding, changing, moving and removing pieces of terrain during a battle."""

from collections.abc import Callable
from dataclasses import replace

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.course import Course
from wartable.geometry.plane import EPSILON, Disc, Point, ahead, gap
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import reaches
from wartable.underhive.options import Put
from wartable.underhive.placing import obstruction
from wartable.underhive.state import Fighter
from wartable.underhive.status import TOUCH
from wartable.underhive.terrain import NAMES, Door, Kind, Marker, marker_radius
from wartable.underhive.words import expect, refusal

_FARTHEST_SHIFT = 60.0


def add(battle: Battle, kind: Kind, at: Point, rule: str, seat: int | None, title: str) -> Marker:
    terrain = battle.state.terrain
    marker = Marker(terrain.next_id(kind.value), kind, at)
    battle.state.terrain = terrain.plus(marker)
    battle.note("terrain", rule, seat, title, piece=marker.id)
    return marker


def change(
    battle: Battle, piece: Door | Marker, rule: str, seat: int | None, title: str, note: str = ""
) -> None:
    battle.state.terrain = battle.state.terrain.changed(piece)
    battle.note("terrain", rule, seat, title, note, piece=piece.id)


def remove(battle: Battle, piece: Door | Marker, rule: str, title: str) -> None:
    battle.state.terrain = battle.state.terrain.without(piece.id)
    battle.note("terrain", rule, None, title, piece=piece.id)


def shift_clear(battle: Battle, marker: Marker, rule: str) -> None:
    """Move a small marker the least way that gets it onto clear floor."""
    field = battle.field
    taken = [shape for each, shape in (*field.obstacles, *field.low) if each.id != marker.id]
    taken += [*field.pitfalls, *map(battle.base, battle.on_table())]
    course = Course(field.walls, marker_radius(marker.kind), occupied=taken)
    if place := course.settle(marker.at, _FARTHEST_SHIFT):
        change(battle, replace(marker, at=place), rule, None, f"The {marker.name} is moved clear")


def places_beside(
    battle: Battle, fighter: Fighter, kind: Kind, limit: float, moving: str = ""
) -> list[Point]:
    """Where it could set a round marker down: touching its base, or else at `limit`."""
    span = battle.radius(fighter) + marker_radius(kind)
    places = [
        ahead(fighter.at, fighter.facing + angle, span + out)
        for out in dict.fromkeys([limit, 0.0])
        for angle in range(0, 360, 45)
    ]
    objection = _objection(battle, fighter, kind, limit, moving)
    return [place for place in places if not objection(place)]


def set_down(
    battle: Battle, fighter: Fighter, kind: Kind, limit: float, rule: str, moving: str = ""
) -> Flow[Point]:
    """Have its owner choose a place within `limit` of it. `places_beside` must have one."""
    name, objection = NAMES[kind], _objection(battle, fighter, kind, limit, moving)

    def offer() -> list[Put]:
        places = places_beside(battle, fighter, kind, limit, moving)
        return [Put(at, label=f"Put it at {at.x:.1f}, {at.y:.1f}") for at in places]

    def check(answer: Option) -> None:
        if reason := objection(expect(answer, Put, rule, f"Choose a place for the {name}.").at):
            raise refusal(rule, reason)

    zone = Disc(fighter.at, battle.radius(fighter) + limit + 2 * marker_radius(kind))
    about = {"what": kind.value, "zone": (zone,), "fighter": fighter.id, "touching": not limit}
    where = f"within {inches(limit)} of" if limit else "touching"
    prompt = f"Put the {name} down {where} {fighter.name}."
    answer: Put = yield battle.ask(
        fighter.seat, "place", rule, prompt, offer, check=check, free=True, about=about
    )
    return answer.at


def _objection(
    battle: Battle, fighter: Fighter, kind: Kind, limit: float, moving: str
) -> Callable[[Point], str]:
    def objection(at: Point) -> str:
        shape, base = Disc(at, marker_radius(kind)), battle.base(fighter)
        if reason := obstruction(battle, shape, (moving,)):
            return reason
        if limit:
            near = reaches(battle, base, shape, limit)
            return "" if near else f"It must be within {inches(limit)} of {fighter.name}."
        return (
            "" if gap(base, shape) <= TOUCH + EPSILON else f"It must touch {fighter.name}'s base."
        )

    return objection

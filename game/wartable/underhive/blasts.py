"""Firing blast, smoke and template weapons."""

from collections.abc import Callable
from math import dist

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.geometry import views
from wartable.geometry.plane import EPSILON, Point, ahead, bearing
from wartable.underhive import aiming, ammunition, areas, ductways, hits, pieces, scenery
from wartable.underhive.aiming import Stance
from wartable.underhive.ammunition import Volley
from wartable.underhive.armoury import Wielded, long_range
from wartable.underhive.battle import Battle
from wartable.underhive.dice import SCATTER, scatter
from wartable.underhive.hit_roll import roll_to_hit
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import Target, reaches
from wartable.underhive.sight import clouds_for
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import Kind, Marker

_OFF_THE_WALL = 0.001
"""A marker that scatters into a wall stops this far short, so that it is on one side of it."""


def fire(
    battle: Battle, fighter: Fighter, weapon: Wielded, target: Target | Point, stance: Stance
) -> Flow[Volley]:
    if weapon.lobbed:
        assert isinstance(target, Point)
        return (yield from _lob(battle, fighter, weapon, target, stance))
    volley = yield from ammunition.roll_firepower(battle, fighter, weapon)
    rule = "template.hits" if isinstance(target, Point) else "action.fire-through-template"
    if isinstance(target, Point):
        way = round(bearing(fighter.at, target), 1)
        title = f"The {weapon.name} fills the template"
        battle.note(
            "flame", rule, fighter.seat, title, fighter=fighter.id, way=way, look=look(weapon)
        )

    def hit_on(each: Fighter) -> Hit:
        hit = area_hit(battle, fighter, weapon, each, fighter.at)
        hit.area = isinstance(target, Point)  # A ductway has no template to step out of.
        return hit

    yield from _wreck(battle, fighter, weapon, target)
    covers = coverage(battle, fighter, weapon, target)
    yield from areas.catch(
        battle, fighter.seat, rule, covers, hit_on, dodgeable=isinstance(target, Point)
    )
    return volley


def look(weapon: Wielded) -> str:
    """What it is made of, for whoever draws it."""
    return next((each for each in ("gas", "flash", "smoke", "blaze") if weapon.has(each)), "frag")


def coverage(
    battle: Battle, fighter: Fighter, weapon: Wielded, target: Target | Point
) -> Callable[[Fighter | Marker], bool]:
    """Tells whom an attack that lands there hits. A fighter as the target is through a ductway."""
    if not isinstance(target, Point):
        assert isinstance(target, Fighter)
        mouth = ductways.mouth_near(battle, fighter, target)
        return lambda each: (
            each is not fighter
            and reaches(battle, areas.base_of(battle, each), mouth, ductways.FLOODED)
        )
    if weapon.lobbed:
        width = weapon.mode.blast
        return lambda each: width > 0 and areas.in_blast(battle, target, width, each)
    flame = areas.flame(battle, fighter, bearing(fighter.at, target))
    clouds = [] if "attachment.infra-sight" in weapon.hooks else clouds_for(battle, fighter)
    return lambda each: (
        each is not fighter
        and flame.touches(areas.base_of(battle, each))
        and views.sees(battle.field.walls, fighter.at, areas.base_of(battle, each), clouds)
    )


def pieces_hit(
    battle: Battle, fighter: Fighter, weapon: Wielded, target: Target | Point
) -> list[Marker]:
    """Of all scenery, only the enemy's sabotage target is hit by an attack that lands there."""
    if weapon.has("smoke") or not (prizes := scenery.to_sabotage(battle, fighter)):
        return []
    return [*filter(coverage(battle, fighter, weapon, target), prizes)]


def _wreck(battle: Battle, fighter: Fighter, weapon: Wielded, target: Target | Point) -> Flow[None]:
    """Before the fighters' hits, which may move or remove the one that fired."""
    for piece in pieces_hit(battle, fighter, weapon, target):
        yield from scenery.batter(battle, piece, [hits.score(battle, fighter, weapon, piece)])


def area_hit(battle: Battle, fighter: Fighter, weapon: Wielded, on: Fighter, origin: Point) -> Hit:
    hit = hits.score(battle, fighter, weapon, on)
    hit.origin = origin
    return hit


def in_range(battle: Battle, fighter: Fighter, weapon: Wielded, point: Point) -> Point:
    """The point, drawn straight back if it is too far."""
    longest = long_range(battle, fighter, weapon) + battle.radius(fighter)
    if dist(fighter.at, point) <= longest:
        return point
    return ahead(fighter.at, bearing(fighter.at, point), longest)


def _lob(
    battle: Battle, fighter: Fighter, weapon: Wielded, point: Point, stance: Stance
) -> Flow[Volley]:
    centre: Point | None = in_range(battle, fighter, weapon, point)
    assert centre is not None
    sure = stance.dying and weapon.has("grenade") and dist(fighter.at, centre) < EPSILON
    aim = aiming.aim(battle, fighter, weapon, centre, stance)
    on_target = sure or (yield from roll_to_hit(battle, aim, stance))
    volley = yield from ammunition.roll_firepower(battle, fighter, weapon)
    if not on_target:
        centre = yield from _scatter(battle, fighter, centre)
    if centre is None:
        return volley
    landed, seat = centre, fighter.seat
    if weapon.has("smoke"):
        pieces.add(battle, Kind.SMOKE, landed, "trait.smoke", seat, "Smoke billows out")
        return volley
    title = "The grenade bursts" if weapon.has("grenade") else "The shot bursts"
    areas.note_blast(battle, seat, "blast.hits", title, landed, weapon.mode.blast, look(weapon))
    yield from _wreck(battle, fighter, weapon, landed)
    yield from areas.catch(
        battle,
        seat,
        "blast.hits",
        coverage(battle, fighter, weapon, landed),
        lambda each: area_hit(battle, fighter, weapon, each, landed),
    )
    return volley


def _scatter(battle: Battle, fighter: Fighter, centre: Point) -> Flow[Point | None]:
    """Where it lands, or None for a dud."""
    seat = fighter.seat
    face, way = yield from scatter(seat, f"{fighter.name}'s blast scatters", "blast.scatter")
    dice = Dice(SCATTER.name, (face,))
    battle.note("scatter", "blast.scatter", seat, "It scatters", dice=dice, way=way)
    length = yield from battle.roll(seat, "blast.scatter", "How many inches")
    if face == "hit" and length == 1:
        title = f"A misfire: on a 1 it bursts on {fighter.name}, otherwise a dud"
        return fighter.at if (yield from battle.roll(seat, "blast.misfire", title)) == 1 else None
    room = battle.field.walls.ray(centre, way, length + 1) - _OFF_THE_WALL
    return ahead(centre, way, max(0.0, min(length, room)))

"""What lies at the other end of a ductway."""

from math import dist

from wartable.geometry.plane import Point, Polygon, ahead
from wartable.underhive.battle import Battle
from wartable.underhive.forced import standing_room
from wartable.underhive.measuring import around, reaches
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import SQUARE, Ductway

AT_MOUTH = 1.0
FLOODED = 2.0
"""How far from the far end a Template weapon hits."""


def far_ends(battle: Battle, fighter: Fighter) -> list[tuple[Ductway, int]]:
    """Each ductway that it is at, with the side that it would come out on."""
    base = battle.base(fighter)
    return [
        (ductway, 1 - side)
        for ductway in battle.state.terrain.ductways
        if dist(base.centre, ductway.at) < SQUARE + AT_MOUTH + base.radius
        for side in (0, 1)
        if reaches(battle, base, ductway.mouth(side), AT_MOUTH)
    ]


def enemies_through(battle: Battle, fighter: Fighter, template: bool) -> list[Fighter]:
    limit = FLOODED if template else AT_MOUTH
    mouths = [ductway.mouth(side) for ductway, side in far_ends(battle, fighter)]
    enemies = battle.enemies(fighter) if mouths else []
    return [each for each in enemies if any(around(battle, end, limit, [each]) for end in mouths)]


def mouth_near(battle: Battle, fighter: Fighter, enemy: Fighter) -> Polygon:
    mouths = [ductway.mouth(side) for ductway, side in far_ends(battle, fighter)]
    return min(mouths, key=lambda mouth: dist(mouth[0], enemy.at))


def exit_bar(battle: Battle, fighter: Fighter, mouth: Polygon, place: Point) -> str:
    if standing_room(battle, fighter).hindrance(place):
        return "There is no room for the base there."
    if standing_room(battle, fighter, keep_away=True).hindrance(place):
        return "It may not come out within 1″ of an enemy."
    base = battle.base(fighter)._replace(centre=place)
    near = reaches(battle, base, mouth, AT_MOUTH)
    return "" if near else "It must come out within 1″ of the ductway's far end."


def exits(battle: Battle, fighter: Fighter, ductway: Ductway, side: int) -> list[Point]:
    way, radius = ductway.bearing + 180 * side, battle.radius(fighter)
    places = [
        ahead(ahead(ductway.at, way, SQUARE / 2 + radius + out), way + 90, aside)
        for out in (0.0, 0.5, AT_MOUTH)
        for aside in (0.0, 0.75, -0.75, 1.5, -1.5)
    ]
    mouth = ductway.mouth(side)
    return [place for place in places if not exit_bar(battle, fighter, mouth, place)]

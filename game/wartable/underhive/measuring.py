"""Distances, which run from edge to edge and bend round walls."""

from collections.abc import Iterable
from math import dist, inf
from typing import TypeAlias

from wartable.geometry.plane import EPSILON, Disc, Point, Shape, gap
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter
from wartable.underhive.status import is_active
from wartable.underhive.terrain import Door, Marker

Target: TypeAlias = Fighter | Door | Marker


def shape_of(battle: Battle, thing: Target) -> Shape:
    return battle.base(thing) if isinstance(thing, Fighter) else thing.shape


def name_of(thing: Target) -> str:
    if isinstance(thing, Fighter):
        return thing.name
    return "the door" if isinstance(thing, Door) else f"the {thing.name}"


def spot(point: Point) -> Disc:
    return Disc(point, 0.0)


def apart(battle: Battle, fighter: Fighter, thing: Target) -> float:
    return battle.field.walls.distance(battle.base(fighter), shape_of(battle, thing), inf)


def reaches(battle: Battle, base: Disc, shape: Shape, limit: float) -> bool:
    limit += EPSILON
    return gap(base, shape) <= limit and battle.field.walls.distance(base, shape, limit) <= limit


def within(battle: Battle, fighter: Fighter, thing: Target, limit: float) -> bool:
    base = battle.base(fighter)
    if isinstance(thing, Door) and dist(base.centre, thing.at) > limit + base.radius + thing.length:
        return False
    return reaches(battle, base, shape_of(battle, thing), limit)


def around(battle: Battle, shape: Shape, limit: float, among: Iterable[Fighter]) -> list[Fighter]:
    return [each for each in among if reaches(battle, battle.base(each), shape, limit)]


def friends_within(battle: Battle, fighter: Fighter, limit: float) -> list[Fighter]:
    return around(battle, battle.base(fighter), limit, battle.friends(fighter))


def active_friends(battle: Battle, fighter: Fighter, limit: float) -> list[Fighter]:
    return [each for each in friends_within(battle, fighter, limit) if is_active(battle, each)]

"""Where a scenario lets something be set up."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from wartable.engine.words import inches
from wartable.geometry.plane import Disc, Point, Polygon, Shape, clearance, distance, gap
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
ZONE_DEPTH = 12.0
_HAIR = 1e-4
"""What makes "more than" a distance differ from "at least"."""


class Limit(NamedTuple):
    excess: Callable[[Disc], float]
    """By about how many inches a base breaks it: 0 or less if it does not."""
    demand: str
    """Finishes the sentence "It must be ..."."""


class Zone(NamedTuple):
    rule: str
    where: str
    """Finishes the sentence "Set it up ..."."""
    area: tuple[Limit, ...] = ()
    """The limits that are quick to test, and stay the same while a crew is set up."""
    spacing: Callable[[], Sequence[Limit]] = tuple
    """The other limits, as things now stand."""
    guide: Callable[[], Sequence[Shape]] = tuple


def middle(floor: Floor) -> Point:
    left, top, right, bottom = floor.bounds
    return Point((left + right) / 2, (top + bottom) / 2)


def tile_middle(floor: Floor, tile: int) -> Point:
    corners = floor.tile_shape(tile)
    return Point(sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4)


def centre_tile(floor: Floor) -> int:
    centre = middle(floor)
    return min(range(len(floor.tiles)), key=lambda tile: distance(tile_middle(floor, tile), centre))


def depth(floor: Floor, edge: str, at: Point) -> float:
    """How far a point is from one side of the rectangle round the tiles."""
    left, top, right, bottom = floor.bounds
    if edge in ("north", "south"):
        return at.y - top if edge == "north" else bottom - at.y
    return at.x - left if edge == "west" else right - at.x


def strip(floor: Floor, edge: str, deep: float) -> Polygon:
    left, top, right, bottom = floor.bounds
    boxes = {
        "north": (left, top, right, top + deep),
        "east": (right - deep, top, right, bottom),
        "south": (left, bottom - deep, right, bottom),
        "west": (left, top, left + deep, bottom),
    }
    return box(*boxes[edge])


def edge_zone(floor: Floor, edge: str) -> Zone:
    where = f"wholly within {inches(ZONE_DEPTH)} of the {edge} edge"
    limit = Limit(lambda base: depth(floor, edge, base.centre) + base.radius - ZONE_DEPTH, where)
    return Zone(
        "campaign.setup.deploy", where, (limit,), guide=lambda: (strip(floor, edge, ZONE_DEPTH),)
    )


@lru_cache(maxsize=1024)
def from_rim(floor: Floor, at: Point) -> float:
    return floor.edge_gap(Disc(at, 0))


def near_rim(floor: Floor, reach: float) -> Limit:
    demand = f"within {inches(reach)} of the table's edge"
    return Limit(lambda base: from_rim(floor, base.centre) - base.radius - reach, demand)


def off_rim(floor: Floor, gap: float) -> Limit:
    demand = f"at least {inches(gap)} from any edge"
    return Limit(lambda base: gap + base.radius - from_rim(floor, base.centre), demand)


def near_edge(floor: Floor, edge: str, reach: float) -> Limit:
    demand = f"within {inches(reach)} of the {edge} edge"
    return Limit(lambda base: depth(floor, edge, base.centre) - base.radius - reach, demand)


def rim_zone(floor: Floor, rule: str, reach: float) -> Zone:
    rim = near_rim(floor, reach)
    return Zone(rule, rim.demand, (rim,), guide=lambda: rim_band(floor, reach))


def centre_zone(floor: Floor, rule: str, reach: float) -> Zone:
    centre, demand = middle(floor), f"within {inches(reach)} of the centre of the table"
    limit = Limit(lambda base: distance(base.centre, centre) - base.radius - reach, demand)
    return Zone(rule, demand, (limit,), guide=lambda: (Disc(centre, reach + 1),))


def beside(battle: Battle, rule: str, others: Sequence[Disc], reach: float, name: str) -> Zone:
    limit = near(battle, others, reach, name)
    rings = [Disc(centre, radius + reach) for centre, radius in others]
    return Zone(rule, limit.demand, (limit,), guide=lambda: rings)


@lru_cache(maxsize=8)
def rim_squares(floor: Floor) -> tuple[Point, ...]:
    """The middles of the open squares along the table's edge."""
    return tuple([at for at in floor.open_squares if from_rim(floor, at) <= 1])


def facing_edges(seat: int, edge: str) -> tuple[str, str]:
    """Each seat's edge, when this seat has that one."""
    return (OPPOSITE[edge], edge) if seat else (edge, OPPOSITE[edge])


def on_tiles(floor: Floor, tiles: Iterable[int], demand: str) -> Limit:
    """A base is on the tile that its centre is on, which on a seam is the one laid first."""
    shapes = {tile: floor.tile_shape(tile) for tile in tiles}

    def excess(base: Disc) -> float:
        if not shapes or floor.tile_at(base.centre) in shapes:
            return 0.0
        return max(_HAIR, min([clearance(*base.centre, shape) for shape in shapes.values()]))

    return Limit(excess, demand)


def near(battle: Battle, others: Sequence[Disc], reach: float, name: str) -> Limit:
    """Within reach of any of them, round walls."""

    def excess(base: Disc) -> float:
        least = inf if others else 0.0
        for other in others:
            apart = gap(base, other)
            if apart <= reach:
                apart = min(battle.field.walls.distance(base, other, reach), 3 * reach)
            least = min(least, apart - reach)
            if least <= 0:
                break
        return least

    return Limit(excess, f"within {inches(reach)} of {name}")


def away(
    battle: Battle, others: Sequence[Disc], reach: float, name: str, *, strictly: bool = False
) -> Limit:
    """At least that far from each of them, round walls."""
    needed = reach + _HAIR * strictly

    def excess(base: Disc) -> float:
        walls, least = battle.field.walls, needed
        for apart, other in sorted([(gap(base, other), other) for other in others]):
            if apart >= least:
                break
            least = min(least, walls.distance(base, other, least))
        return needed - least

    return Limit(excess, f"{'more than' if strictly else 'at least'} {inches(reach)} from {name}")


def enemy_bases(battle: Battle, seat: int) -> list[Disc]:
    return [battle.base(each) for each in battle.on_table(1 - seat)]


@lru_cache(maxsize=32)
def rim_band(floor: Floor, reach: float, tile: int | None = None) -> tuple[Polygon, ...]:
    """The open floor within reach of the table's edge, to the inch, as rectangles."""
    cells = {
        (round(x) + dx, round(y) + dy)
        for x, y in floor.open_squares
        if tile is None or floor.tile_at(Point(x, y)) == tile
        for dx in (-1, 0)
        for dy in (-1, 0)
        if floor.edge_gap(Disc(Point(x + dx + 0.5, y + dy + 0.5), 0)) <= reach
    }
    boxes = []
    for left, top in sorted(cells):
        if (left, top) not in cells:
            continue
        right, bottom = left + 1, top + 1
        while (left, bottom) in cells:
            bottom += 1
        while all((right, y) in cells for y in range(top, bottom)):
            right += 1
        cells -= {(x, y) for x in range(left, right) for y in range(top, bottom)}
        boxes.append(box(left, top, right, bottom))
    return tuple(boxes)


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)

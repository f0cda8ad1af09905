"""The six deployment maps. The Defender's half is the Attacker's, turned half a circle."""

from typing import NamedTuple

from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH
from wartable.geometry.plane import Point, Polygon, ahead


class Deployment(NamedTuple):
    name: str
    zones: tuple[Polygon, Polygon]
    territories: tuple[Polygon, Polygon]


_Corners = list[tuple[float, float]]
_QUARTER_CIRCLE = [ahead(CENTRE, -bearing, 9) for bearing in range(0, 91, 10)]


def _map(name: str, zone: _Corners, territory: _Corners) -> Deployment:
    return Deployment(name, _both(zone), _both(territory))


def _both(corners: _Corners) -> tuple[Polygon, Polygon]:
    attackers = tuple(Point(round(float(x), 3), round(float(y), 3)) for x, y in corners)
    return attackers, tuple(Point(round(WIDTH - x, 3), round(HEIGHT - y, 3)) for x, y in attackers)


DEPLOYMENTS = {
    "tipping-point": _map(
        "Tipping Point",
        [(40, 0), (60, 0), (60, 44), (48, 44), (48, 22), (40, 22)],
        [(26, 0), (60, 0), (60, 44), (34, 44)],
    ),
    "sweeping-engagement": _map(
        "Sweeping Engagement",
        [(0, 0), (60, 0), (60, 14), (30, 14), (30, 8), (0, 8)],
        [(0, 0), (60, 0), (60, 25), (0, 19)],
    ),
    "search-and-destroy": _map(
        "Search and Destroy",
        [(30, 0), (60, 0), (60, 22), *_QUARTER_CIRCLE],
        [(0, 0), (60, 0), (60, 44)],
    ),
    "hammer-and-anvil": _map(
        "Hammer and Anvil",
        [(42, 0), (60, 0), (60, 44), (42, 44)],
        [(30, 0), (60, 0), (60, 44), (30, 44)],
    ),
    "dawn-of-war": _map(
        "Dawn of War",
        [(0, 0), (60, 0), (60, 12), (0, 12)],
        [(0, 0), (60, 0), (60, 22), (0, 22)],
    ),
    "crucible-of-battle": _map(
        "Crucible of Battle",
        [(30, 0), (60, 0), (60, 44)],
        [(15, 0), (60, 0), (60, 44), (45, 44)],
    ),
}

"""How far it is from anywhere to a goal, square by square, with doors and hazards as extra inches.

This only says which way is forward. Each move is then made by the rules' own exact routes.
"""

from collections import defaultdict
from functools import lru_cache
from heapq import heappop, heappush
from math import dist

from wartable.geometry.plane import Point, Shape, segment_gap
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor, Square, centre_of, doorway, mouths, square_at
from wartable.underhive.strides import OBSTACLE_TOLL
from wartable.underhive.terrain import SQUARE, TRAPS, Door, Ductway, Kind, Marker

FAR = 200.0
"""The distance to a goal that is cut off."""
DOOR_TOLL, LOCK_TOLL, DUCTWAY_TOLL, PIT_TOLL = 4.0, 16.0, 10.0, 30.0
_HAZARDS = dict.fromkeys(TRAPS, (3.0, 3.0)) | {
    Kind.BARRICADE: (1.0, OBSTACLE_TOLL + 1),
    Kind.OBSTACLE: (1.3, 16.0),  # Few have the Move to get right over one.
    Kind.LAIR: (6.5, 2.0),
    Kind.CRATER: (1.5, PIT_TOLL),
}
"""How near a square must be, and the toll for each one crossed."""
_AROUND = tuple([(dc, dr) for dc in (-1, 0, 1) for dr in (-1, 0, 1) if dc or dr])

Links = dict[Square, dict[Square, float]]


class Chart:
    """The squares of one battlefield, and the cost of each step between them."""

    def __init__(self, links: Links, shut: dict[Square, Door]) -> None:
        self.links = links
        self._shut = shut

    def steps_from(self, point: Point) -> list[tuple[Square, float]]:
        """The squares that a point leads straight to, and what each costs."""
        home = square_at(point)
        if home in self._shut or home not in self.links:
            near = [(home[0] + dc, home[1] + dr) for dc, dr in _AROUND]
            sound = [each for each in near if each in self.links and each not in self._shut]
            home = min(sound, key=lambda each: dist(point, centre_of(each)), default=home)
        middle = centre_of(home)
        steps = [(home, dist(point, middle))]
        for other, cost in self.links.get(home, {}).items():
            centre = centre_of(other)
            steps.append((other, cost - dist(middle, centre) + dist(point, centre)))
        return steps


class Way:
    """The distances to the nearest of some goals."""

    def __init__(self, chart: Chart, goals: tuple[Point, ...]) -> None:
        self._chart = chart
        self._goals = goals
        self._costs: dict[Square, float] = {}
        self._next: dict[Square, Square] = {}
        queue = sorted([(cost, at, at) for goal in goals for at, cost in chart.steps_from(goal)])
        while queue:
            cost, square, onward = heappop(queue)
            if square not in self._costs:
                self._costs[square], self._next[square] = cost, onward
                for other, step in chart.links.get(square, {}).items():
                    if other not in self._costs:
                        heappush(queue, (cost + step, other, square))

    def cost(self, point: Point) -> float:
        steps = _steps_from(self._chart, point)
        found = min([self._costs.get(square, FAR) + cost for square, cost in steps])
        if found < 2 * SQUARE:
            return min([dist(point, goal) for goal in self._goals])
        return min(FAR, found)

    def onward(self, point: Point, squares: int) -> Point:
        """The middle of the square that lies so many ahead."""
        steps = _steps_from(self._chart, point)
        square = min(steps, key=lambda step: self._costs.get(step[0], FAR) + step[1])[0]
        for _ in range(squares - 1):
            square = self._next.get(square, square)
        return centre_of(square)


def chart_for(battle: Battle, seat: int, *, laden: bool = False) -> Chart:
    """One who is `laden` with a casket cannot use ductways."""
    terrain = battle.state.terrain
    markers = [each for each in terrain.markers if each.kind in _HAZARDS]
    ductways = () if laden else terrain.ductways
    codes = seat == battle.defender
    return _chart(battle.field.floor, terrain.doors, ductways, tuple(markers), codes)


@lru_cache(maxsize=256)
def way_to(chart: Chart, *goals: Point) -> Way:
    return Way(chart, goals)


@lru_cache(maxsize=1024)
def _steps_from(chart: Chart, point: Point) -> list[tuple[Square, float]]:
    return chart.steps_from(point)


@lru_cache(maxsize=32)
def _chart(
    floor: Floor,
    doors: tuple[Door, ...],
    ductways: tuple[Ductway, ...],
    markers: tuple[Marker, ...],
    codes: bool,
) -> Chart:
    shut = {square: door for door in doors if not door.open for square in doorway(door)}
    tolls: dict[Square, float] = defaultdict(float)
    for square, door in shut.items():
        tolls[square] += LOCK_TOLL if door.terminals and not codes else DOOR_TOLL
    bare = _bare_links(floor)
    for marker in markers:
        near, toll = _HAZARDS[marker.kind]
        for square in bare:
            if dist(centre_of(square), marker.at) <= near:
                tolls[square] += toll
    links = {
        square: {other: cost + (tolls[square] + tolls[other]) / 2 for other, cost in steps.items()}
        for square, steps in bare.items()
    }
    for near_end, far_end in map(mouths, ductways):
        if near_end in links and far_end in links:
            links[near_end][far_end] = links[far_end][near_end] = DUCTWAY_TOLL
    return Chart(links, shut)


@lru_cache(maxsize=8)
def _bare_links(floor: Floor) -> Links:
    ground = {square for area in floor.areas for square in area}
    links: Links = {}
    for column, row in sorted(ground):
        here, steps = centre_of((column, row)), {}
        for dc, dr in _AROUND:
            other = column + dc, row + dr
            if {other, (column + dc, row), (column, row + dr)} <= ground:
                there = centre_of(other)
                leaps = any(_crosses(here, there, pit) for pit in floor.pitfalls)
                steps[other] = dist(here, there) + PIT_TOLL * leaps
        links[column, row] = steps
    return links


def _crosses(start: Point, end: Point, pit: Shape) -> bool:
    return segment_gap(start, end, pit) < SQUARE / 8

"""The search for cheapest routes: A* over tangents, each tested only when its turn comes."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import cos, hypot, inf, sin, tau
from typing import NamedTuple

from wartable.geometry.margins import Ray
from wartable.geometry.obstacles import Obstacles
from wartable.geometry.plane import EPSILON, Point
from wartable.geometry.route import Bend, Piece, Straight
from wartable.geometry.tangents import Leg, Pivot, tangents


class Arrival(NamedTuple):
    """One way of getting to a pivot: `sweep` round the previous pivot, then along the leg."""

    leg: Leg
    cost: float
    room: float
    """How far on round the pivot it can go, in radians."""
    previous: "Arrival | None" = None
    sweep: float = 0.0

    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        arrival = self
        while (previous := arrival.previous) is not None:
            pivot = previous.leg.target
            pieces.append(Straight(arrival.leg.ray, arrival.leg.length))
            pieces.append(Bend(pivot, previous.leg.heading, arrival.sweep * pivot.radius))
            arrival = previous
        return pieces[::-1]

    def leaving(self, sweep: float) -> Ray:
        """The tangent after going this much farther round the pivot."""
        pivot = self.leg.target
        heading = self.leg.heading + sweep * pivot.sense
        dx, dy = cos(heading), sin(heading)
        return pivot.x + pivot.offset * dy, pivot.y - pivot.offset * dx, dx, dy

    def cost_after(self, sweep: float, obstacles: Obstacles) -> float:
        pivot = self.leg.target
        toll = obstacles.bend_toll(pivot, self.leg.heading, sweep)
        return self.cost + sweep * pivot.radius + toll


def cheapest(obstacles: Obstacles, start: Point, goal: Point, budget: float) -> Arrival | None:
    """The cheapest way from start to goal, if one is within the budget."""
    (x, y), target = start, Pivot(*goal)
    length = hypot(goal[0] - x, goal[1] - y)
    if length > budget + EPSILON:
        return None
    dx, dy = ((goal[0] - x) / length, (goal[1] - y) / length) if length else (1.0, 0.0)
    straight = Leg(x, y, dx, dy, length, target)
    if obstacles.toll(straight) == 0:
        return Arrival(straight, length, 0.0, _standing_at(start))
    arrivals = explore(obstacles, start, budget, target)
    return next((arrival for arrival in arrivals if arrival.leg.target is target), None)


def explore(
    obstacles: Obstacles, start: Point, budget: float, goal: Pivot | None = None
) -> Iterator[Arrival]:
    """Each worthwhile arrival within the budget, from the start on, cheapest (to the goal) first.

    Places to take off from are passed through, not reported.
    """
    budget += EPSILON
    leaps = obstacles.leaps
    settled: dict[Pivot, list[Arrival]] = {}
    ledges: set[tuple[float, float]] = set()
    queue: list[tuple[float, int, float, Leg, Arrival, float, bool]] = []
    goal_x, goal_y = (goal.x, goal.y) if goal else (0.0, 0.0)
    order = 0
    arrival = _standing_at(start)
    while True:
        pivot, heading, spent = arrival.leg.target, arrival.leg.heading, arrival.cost
        if pivot in leaps:
            onward = [[leaps[pivot]]]
        else:
            yield arrival
            onward = legs_from(obstacles, pivot, budget - spent, goal)
        sense, radius, room = pivot.sense, pivot.radius, arrival.room
        for legs in onward:
            for leg in legs:
                if leg.open is False:
                    continue
                if spent + leg.length > budget:
                    break
                sweep = (leg.heading - heading) * sense % tau
                if sweep > tau - 1e-7:
                    sweep = 0.0
                elif sweep > room:
                    continue
                least = cost = spent + sweep * radius + leg.length
                if goal:
                    least += hypot(goal_x - leg.end_x, goal_y - leg.end_y)
                if least <= budget:
                    order += 1
                    heappush(queue, (least, order, cost, leg, arrival, sweep, False))
        while True:
            if not queue:
                return
            least, rank, cost, leg, previous, sweep, paid = heappop(queue)
            pivot = leg.target
            if pivot in settled and _outdone(obstacles, settled[pivot], leg.heading, cost):
                continue
            if not paid:
                toll = obstacles.toll(leg)
                if toll < inf:
                    toll += obstacles.bend_toll(previous.leg.target, previous.leg.heading, sweep)
                if toll:
                    if toll < inf and least + toll <= budget:
                        heappush(
                            queue, (least + toll, rank, cost + toll, leg, previous, sweep, True)
                        )
                    continue
            if leaps and not pivot.radius and pivot is not goal:
                ledge = round(pivot.x, 6), round(pivot.y, 6)
                if pivot in leaps:
                    ledges.add(ledge)
                elif ledge in ledges:
                    continue  # it was no dearer to walk here than to leap
            break
        room = obstacles.room(pivot, leg.heading) if pivot.radius else tau
        arrival = Arrival(leg, cost, room, previous, sweep)
        settled.setdefault(pivot, []).append(arrival)


def legs_from(
    obstacles: Obstacles, pivot: Pivot, length: float, goal: Pivot | None = None
) -> list[list[Leg]]:
    """At least every leg from the pivot that is no longer than this, in lists shortest first."""
    chart, x, y = obstacles.chart, pivot.x, pivot.y
    far = length + pivot.radius
    west, north, east, south = x - far, y - far, x + far, y + far
    margins = [
        margin
        for margin in obstacles.margins
        if (box := margin.box)[0] <= east and west <= box[2] and box[1] <= south and north <= box[3]
    ]
    points = [*obstacles.leaps, goal] if goal else list(obstacles.leaps)
    if pivot.radius:
        return [*chart.legs(pivot, margins), tangents(pivot, points)]
    targets = chart.pivots + [each for margin in margins for each in chart.usable_pivots(margin)]
    targets += points
    if goal:
        u, v = goal.x, goal.y
        near = [
            each
            for each in targets
            if hypot(each.x - x, each.y - y) + hypot(each.x - u, each.y - v) - 2 * each.radius
            <= far
        ]
    else:
        near = [each for each in targets if hypot(each.x - x, each.y - y) - each.radius <= far]
    coincident = [
        Leg(x, y, 1.0, 0.0, 0.0, each) for each in points if hypot(each.x - x, each.y - y) <= 1e-9
    ]
    return [tangents(pivot, near), coincident]


def _standing_at(start: Point) -> Arrival:
    return Arrival(Leg(start[0], start[1], 1.0, 0.0, 0.0, Pivot(*start)), 0.0, tau)


def _outdone(obstacles: Obstacles, earlier: list[Arrival], heading: float, cost: float) -> bool:
    """Whether an earlier arrival at the pivot gets round to this heading as cheaply."""
    for arrival in earlier:
        sweep = arrival.leg.target.sweep(arrival.leg.heading, heading)
        if sweep <= arrival.room and arrival.cost_after(sweep, obstacles) <= cost + 1e-9:
            return True
    return False

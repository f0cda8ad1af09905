"""Routes on seeded tables, checked against shapely."""

from heapq import heappop, heappush
from itertools import combinations
from math import cos, inf, pi

import pytest
import shapely
from pytest import approx

from tests.geometry.tables import drawn, table
from wartable.geometry.plane import Point, ahead, distance
from wartable.geometry.routes import Reach

SEGMENTS = 5


def polygonal_lengths(t, shapes, start, goals, scale):
    """Shortest lengths in a visibility graph, with every arc scaled and made a polygon."""
    radius = t.course.radius
    grown = [t.solid.buffer(radius * scale, quad_segs=SEGMENTS)]
    for shape in shapes:
        own = getattr(shape, "radius", 0)
        grown.append(drawn(shape, (radius + own) * scale - own, SEGMENTS))
    barred = shapely.union_all(grown)
    inner = barred.buffer(-1e-5, join_style="mitre")
    shapely.prepare(inner)
    corners = shapely.get_coordinates(barred.simplify(1e-6)).tolist()
    nodes = goals + [Point(*c) for c in corners if distance(start, c) < 8]
    best, done, queue = {}, {}, [(0, start)]
    while queue:
        length, node = heappop(queue)
        if node in done:
            continue
        done[node] = length
        others = [n for n in nodes if length + distance(node, n) < best.get(n, 8) and n not in done]
        if others:
            blocked = shapely.intersects(inner, shapely.linestrings([(node, n) for n in others]))
            for other, hidden in zip(others, blocked, strict=True):
                if not hidden:
                    best[other] = length + distance(node, other)
                    heappush(queue, (best[other], other))
    return [done.get(goal, inf) for goal in goals]


def polygonal_costs(t, start, goals, scale):
    """The best over every choice of barricades to pay for."""
    shapes = [hurdle.shape for hurdle in t.course.hurdles]
    choices = [
        [
            length + 2 * (len(shapes) - count)
            for length in polygonal_lengths(t, [*t.course.barriers, *avoided], start, goals, scale)
        ]
        for count in range(len(shapes) + 1)
        for avoided in combinations(shapes, count)
    ]
    return [min(costs) for costs in zip(*choices, strict=True)]


@pytest.mark.parametrize("seed", range(4))
def test_costs_lie_between_those_round_inner_and_outer_polygons(seed):
    t = table(seed, cells=6, pits=False)
    start = t.standing()
    goals = [t.standing(start) for _ in range(25)]
    least = polygonal_costs(t, start, goals, 0.999)
    most = polygonal_costs(t, start, goals, 1)
    reach = Reach(t.course, start, 7.5)
    for goal, low, chords in zip(goals, least, most, strict=True):
        route = reach.route(goal)
        assert route is None or route.cost >= low - 1e-4
        if chords < 7.4:
            # Chords fall short of their arcs by this share of the radius, over a turn at most.
            assert route.cost <= chords + 2.13 * (1 - cos(pi / 4 / SEGMENTS)) * 2 * pi


@pytest.mark.parametrize("seed", range(8))
def test_routes_overlap_only_the_hurdles_that_they_cross(seed):
    t = table(seed, things=3)
    course, found = t.course, 0
    barred = shapely.union_all([t.solid, *map(drawn, course.barriers)])
    for _ in range(40):
        start = t.standing()
        goal = t.standing(start, 8)
        route = Reach(course, start, 12).route(goal)
        if route is None or route.length == 0:
            continue
        found += 1
        line = shapely.LineString(route.points)
        assert (route.points[0], route.end) == (start, goal)
        assert line.length == approx(route.length, rel=1e-3)
        assert line.distance(barred) > course.radius - 0.003
        tolls = [course.hurdles[crossing.hurdle].toll for crossing in route.crossings]
        assert route.cost == approx(route.length + sum(tolls))
        assert route.cost <= 12 + 1e-6
        for index, hurdle in enumerate(course.hurdles):
            shape, apart = drawn(hurdle.shape), line.distance(drawn(hurdle.shape))
            if crossings := [each for each in route.crossings if each.hurdle == index]:
                assert apart < course.radius + 0.003
                assert line.intersection(shape).length <= hurdle.widest * len(crossings) + 1e-4
            else:
                assert apart > course.radius - 0.003
    assert found > 5


@pytest.mark.parametrize("seed", range(8))
def test_every_point_offered_is_accepted(seed):
    t = table(seed, things=3)
    course = t.course
    for _ in range(15):
        start = t.standing()
        reach = Reach(course, start, t.rng.choice([1, 4, 5, 8]))
        for point in (*reach.spots(12), reach.toward(t.anywhere())):
            assert course.hindrance(point) is None
            route = reach.route(point)
            assert not any(course.hurdles[crossing.hurdle].risky for crossing in route.crossings)
        for turn in range(0, 360, 45):
            length, _ = course.slide(start, turn, reach.allowance)
            end = ahead(start, turn, length)
            if hindrance := course.hindrance(end):
                assert hindrance.kind == "occupied"
            else:
                assert reach.route(end).cost == approx(length, abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_the_outline_holds_the_places_that_have_routes(seed):
    t = table(seed, things=3)
    for _ in range(2):
        reach = Reach(t.course, t.standing(), 8)
        region = shapely.MultiPolygon(reach.outline())
        for _ in range(100):
            point = shapely.Point(place := t.anywhere(reach.start, 8.5))
            if region.boundary.distance(point) > 0.05:
                assert region.contains(point) == (reach.route(place) is not None)


def test_answers_do_not_depend_on_earlier_questions():
    fresh, used = table(3), table(3)
    start, goal = fresh.standing(), fresh.standing()
    for _ in range(10):
        Reach(used.course, used.standing(), 9).spots(30)
    first, second = (Reach(t.course, start, 7) for t in (fresh, used))
    second.outline()
    assert first.toward(goal) == second.toward(goal)
    assert first.spots(20) == second.spots(20)
    assert [first.route(spot).points for spot in first.spots(20)] == [
        second.route(spot).points for spot in first.spots(20)
    ]

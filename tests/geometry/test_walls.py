import pickle
from heapq import heappop, heappush
from math import inf, sqrt

import pytest
import shapely
from pytest import approx

from tests.geometry.tables import box, room, table
from wartable.geometry.plane import Disc, Point, ahead, distance
from wartable.geometry.walls import Walls

DOOR = box(9.5, 8, 10.5, 10)
DOORWAY = room(box(9, 0, 11, 8), box(9, 10, 11, 20))
SHUT = DOORWAY.plus([DOOR])
CHEQUERED = room(box(8, 0, 10, 10), box(10, 10, 12, 20))


def base(x, y, radius=0.5):
    return Disc(Point(x, y), radius)


def test_pieces_of_floor_merge():
    walls = Walls([box(0, 0, 2, 2), box(2, 0, 4, 2), box(0, 2, 2, 4)])
    assert [len(ring) for ring in walls.rings] == [6]
    assert walls.corners == (Point(2, 2),)


def test_a_line_may_graze_a_wall_but_not_enter_it():
    walls = room(box(4, 4, 6, 6))
    assert walls.clear(Point(1, 4), Point(9, 4))
    assert walls.clear(Point(2, 6), Point(6, 2))
    assert walls.clear(Point(1, 5), Point(4, 5))
    assert not walls.clear(Point(1, 1), Point(9, 9))
    assert not walls.clear(Point(4, 5), Point(6, 5))
    assert not walls.clear(Point(4.5, 5), Point(5.5, 5))


def test_nothing_passes_the_seam_of_a_door():
    assert DOORWAY.clear(Point(5, 8), Point(15, 8))
    assert not SHUT.clear(Point(5, 8), Point(15, 8))
    assert SHUT.ray(Point(5, 8), 0, 30) == approx(4.5)
    assert SHUT.distance(base(5, 8), base(15, 8)) == inf
    assert SHUT.measure(base(5, 8), base(15, 8)) is None


def test_nothing_passes_between_corners_that_touch():
    assert not CHEQUERED.clear(Point(8, 12), Point(12, 8))
    assert not CHEQUERED.clear(Point(5, 10), Point(15, 10))
    assert CHEQUERED.distance(base(8, 12), base(12, 8)) == inf
    assert Point(10, 10) not in CHEQUERED.corners


def test_rays():
    assert DOORWAY.ray(Point(5, 9), 0, inf) == 15
    assert DOORWAY.ray(Point(5, 9), 0, 3) == 3
    assert DOORWAY.ray(Point(9, 4), 0, 30) == 0


def test_what_fits():
    assert DOORWAY.fits(base(10, 9, 1))
    assert not DOORWAY.fits(base(10, 9, 1.01))
    assert not DOORWAY.fits(base(10, 4))
    assert DOORWAY.fits(DOOR)
    assert not SHUT.fits(DOOR)
    assert not DOORWAY.fits(box(8, 7, 12, 9))


@pytest.mark.rule("underhive.general.measuring-round-walls")
def test_four_inches_to_the_corner_and_two_beyond_it_make_six():
    walls = room(box(10, 10, 20, 20))
    a, b = (Disc(ahead(Point(10, 10), *way), 0.5) for way in ((100, 4.5), (350, 2.5)))
    assert walls.distance(a, b) == approx(6)
    assert walls.distance(a, b, limit=6) == approx(6)
    assert walls.distance(a, b, limit=5.99) == inf
    start, corner, end = walls.measure(a, b)
    assert (distance(start, corner), distance(corner, end)) == approx((4, 2))


def test_distance_to_a_shut_door():
    assert SHUT.distance(base(6, 9), DOOR) == approx(3)
    assert SHUT.distance(base(6, 4), DOOR) == approx(5 + 0.5 - 0.5)
    assert SHUT.distance(base(9, 9), DOOR) == 0


def test_distance_to_something_half_buried_in_a_wall():
    walls = room(box(9, 0, 11, 8))
    # Round both corners, then down the wall to where the disc comes out of it.
    assert walls.distance(base(6, 4), base(11, 4, 1)) == approx(5 + 2 + 3 - 0.5)
    assert walls.distance(base(8, 7), base(12, 7)) == approx(2 * sqrt(2) + 2 - 1)


def test_doors_are_remembered_drawn_and_pickled():
    assert DOORWAY.plus([DOOR]) is SHUT
    assert len(SHUT.rings) == 2
    assert set(SHUT.corners) == {(9, 8), (9, 10), (11, 8), (11, 10)}
    assert pickle.loads(pickle.dumps(SHUT)).rings == SHUT.rings


@pytest.mark.parametrize("seed", range(4))
def test_lines_and_fits_agree_with_shapely(seed):
    t = table(seed)
    for _ in range(200):
        a = t.anywhere()
        b = t.anywhere(a)
        assert t.walls.clear(a, b) != t.solid.intersects(shapely.LineString([a, b]))
        assert t.walls.fits(Disc(a, 0.5)) == (t.solid.distance(shapely.Point(a)) >= 0.5)


@pytest.mark.parametrize("seed", range(4))
def test_distances_agree_with_a_visibility_graph(seed):
    t = table(seed)
    corners = shapely.get_coordinates(t.solid.buffer(2e-4, join_style="mitre").simplify(1e-5))
    solid = t.solid.buffer(1e-4, join_style="mitre")
    shapely.prepare(solid)
    start, *goals = (t.standing() for _ in range(20))
    nodes = [*goals, *(Point(*corner) for corner in corners.tolist())]
    lengths, queue = {}, [(0, start)]
    while queue:
        length, node = heappop(queue)
        if node not in lengths:
            lengths[node] = length
            blocked = shapely.intersects(solid, shapely.linestrings([(node, n) for n in nodes]))
            for other, hidden in zip(nodes, blocked, strict=True):
                if not hidden:
                    heappush(queue, (length + distance(node, other), other))
    for goal in goals:
        expected = max(0, lengths.get(goal, inf) - 1)
        assert t.walls.distance(Disc(start, 0.5), Disc(goal, 0.5)) == approx(expected, abs=0.01)

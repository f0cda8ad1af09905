from math import sqrt

import pytest
from pytest import approx

from tests.geometry.tables import box, room, table
from wartable.geometry.course import Course, Hurdle
from wartable.geometry.plane import Disc, Point, ahead, distance

COURSE = Course(
    room(box(14, 14, 16, 16)).plus([box(2, 16, 4, 17)]),
    0.5,
    barriers=[Disc(Point(10, 5), 1.5)],
    hurdles=[Hurdle("barricade", box(10, 9, 10.3, 11), toll=2)],
    occupied=[Disc(Point(5, 5), 0.5), Disc(Point(5, 10), 0.5)],
)


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (0.5, 0.5, None),
        (0.49, 3, ("wall", -1)),
        (15, 15, ("wall", -1)),
        (3, 15.6, ("wall", -1)),
        (8, 5, None),
        (8.01, 5, ("barrier", 0)),
        (9.6, 10, ("hurdle", 0)),
        (5.9, 10, ("occupied", 1)),
    ],
)
def test_hindrances(x, y, expected):
    assert COURSE.hindrance(Point(x, y)) == expected


@pytest.mark.parametrize(
    ("x", "y", "bearing", "length", "stopped_by"),
    [
        (2, 5, 0, 6, ("barrier", 0)),
        (2, 10, 0, 7.5, ("hurdle", 0)),
        (3, 13, 90, 2.5, ("wall", -1)),
        (10, 13.7, 0, 3.6, ("wall", -1)),
        (10, 13.5, 0, 8, None),
        (9.5, 10, 0, 0, ("hurdle", 0)),
        (9.5, 10, 90, 8, None),
        (8, 5, 90, 8, None),
        (8.5, 5, 180, 8, None),
        (8.5, 5, 0, 0, ("barrier", 0)),
        (10.1, 10, 180, 8, None),
        (10.1, 10, 0, 0, ("hurdle", 0)),
    ],
)
def test_slides(x, y, bearing, length, stopped_by):
    assert COURSE.slide(Point(x, y), bearing, 8) == (approx(length), stopped_by)


def test_settling():
    assert COURSE.settle(Point(3, 3), 1) == (3, 3)
    assert COURSE.settle(Point(0, 0), 1) == approx((0.5, 0.5))
    assert COURSE.settle(Point(0, 0), 0.7) is None
    assert COURSE.settle(Point(9, 5), 5) == approx((8, 5))
    pair = Course(room(), 0.5, occupied=[Disc(Point(x, 5), 0.5) for x in (4.5, 5.5)])
    assert pair.settle(Point(5, 5.1), 2) == approx((5, 5 + sqrt(0.75)))


@pytest.mark.parametrize("seed", range(4))
def test_no_standing_place_is_nearer_than_the_one_settled_on(seed):
    t = table(seed)
    for _ in range(30):
        point = t.anywhere()
        place = t.course.settle(point, 20)
        assert t.course.hindrance(place) is None
        if (apart := distance(point, place)) > 0.01:
            ring = (ahead(point, turn, apart - 0.01) for turn in range(0, 360, 5))
            assert all(t.course.hindrance(other) for other in ring)

from math import sqrt
from random import Random

import pytest
import shapely
from pytest import approx

from tests.geometry.tables import box, drawn
from wartable.geometry import plane
from wartable.geometry.plane import Arc, Disc, Point
from wartable.geometry.teardrop import Teardrop

ORIGIN = Point(0, 0)
ELL = tuple(Point(*p) for p in [(0, 0), (4, 0), (4, 1), (1, 1), (1, 4), (0, 4)])
FLAME = Teardrop(Point(1, 0), 0, 8, 0.5, 3)


def test_bearings_grow_from_x_towards_y():
    assert plane.bearing(ORIGIN, Point(0, 3)) == 90
    assert plane.bearing(ORIGIN, Point(1, -1e-18)) == 0
    assert plane.ahead(ORIGIN, 270, 2) == (0, -2)
    assert plane.ahead(ORIGIN, 60, 2) == approx((1, sqrt(3)))
    assert plane.turn_between(350, 20) == 30
    assert plane.bounds(plane.rectangle(ORIGIN, 4, 2, 90)) == (-1, -2, 1, 2)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Disc(ORIGIN, 1), Disc(Point(3, 4), 0.5), 3.5),
        (Disc(Point(3, 3), 0.5), ELL, 1.5),
        (ELL, Disc(Point(0.5, 2), 0), -0.5),
        (box(0, 0, 1, 1), box(4, 5, 6, 6), 5),
        (box(0, 0, 1, 1), box(1, 0, 2, 1), 0),
    ],
)
def test_gaps(a, b, expected):
    assert plane.gap(a, b) == approx(expected)


@pytest.mark.parametrize("other", [box(0, 0, 4, 1), box(2, -3, 3, 3), box(1, 0.2, 2, 0.8)])
def test_polygons_that_coincide_cross_or_nest_overlap(other):
    assert plane.gap(box(0, 0, 4, 1), other) < -0.1


def test_nearest_and_farthest_parts():
    assert plane.nearest(Point(3, 2), ELL) == (3, 1)
    assert plane.nearest(Point(0, 5), Disc(ORIGIN, 2)) == (0, 2)
    assert plane.farthest(Point(0, -3), box(0, 0, 3, 1)) == 5
    assert plane.contains(ELL, Point(1, 2))
    assert not plane.contains(ELL, Point(2, 2))


def test_segment_gaps_agree_with_shapely():
    rng = Random(1)
    for _ in range(300):
        a, b = (Point(rng.uniform(-2, 6), rng.uniform(-2, 6)) for _ in "ab")
        expected = shapely.LineString([a, b]).distance(drawn(ELL))
        assert max(0, plane.segment_gap(a, b, ELL)) == approx(expected)


def test_any_part_counts_for_an_arc():
    arc = Arc(0, 45)
    assert plane.in_arc(ORIGIN, arc, Disc(Point(2, 3), sqrt(0.5)))
    assert not plane.in_arc(ORIGIN, arc, Disc(Point(2, 3), 0.7))
    assert plane.in_arc(ORIGIN, arc, box(1, -9, 2, 9))


def test_a_teardrop_runs_from_its_tip_for_its_length():
    assert drawn(FLAME.outline()).bounds == approx((1, -1.5, 9, 1.5), abs=0.01)
    assert FLAME.touches(Disc(Point(9.5, 0), 0.5))
    assert not FLAME.touches(Disc(Point(9.51, 0), 0.5))


def test_a_teardrop_touches_what_the_hull_of_its_discs_does():
    rng = Random(2)
    hull = (drawn(Disc(Point(1.25, 0), 0.25)) | drawn(Disc(Point(7.5, 0), 1.5))).convex_hull
    for _ in range(300):
        point = Point(rng.uniform(0, 10), rng.uniform(-3, 3))
        apart = hull.distance(shapely.Point(point))
        if abs(apart - 0.5) > 0.002:
            assert FLAME.touches(Disc(point, 0.5)) == (apart < 0.5)


def test_all_of_a_teardrop_must_be_within_the_arc():
    # From the eye the tip's disc and the bulb both reach asin(0.2) = 11.54 degrees to each side.
    assert FLAME.within(ORIGIN, Arc(33.4, 45))
    assert not FLAME.within(ORIGIN, Arc(33.5, 45))
    assert not FLAME.within(ORIGIN, Arc(180, 170))

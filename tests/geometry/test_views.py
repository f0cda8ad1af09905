from math import asin, degrees

import pytest
import shapely
from pytest import approx

from tests.geometry.tables import box, drawn, room, table
from wartable.geometry.plane import Arc, Disc, Point, ahead, bearing, distance, turn_between
from wartable.geometry.views import clear_share, sees, visible_area

EYE, TARGET = Point(2, 10), Disc(Point(12, 10), 0.5)
OPEN = room()
HALF = room(box(6, 10, 8, 14))


def test_a_base_half_behind_a_wall_is_half_clear():
    assert clear_share(OPEN, EYE, TARGET) == 1
    assert clear_share(HALF, EYE, TARGET) == approx(0.5)
    assert clear_share(HALF, EYE, TARGET, [box(9, 8, 9.3, 10)]) == 0


def test_screens_count_only_in_front():
    assert clear_share(OPEN, EYE, TARGET, [Disc(Point(7, 10), 0.1)]) == approx(
        1 - asin(0.02) / asin(0.05)
    )
    assert clear_share(OPEN, EYE, TARGET, [Disc(Point(13, 10), 0.5), box(12.5, 9, 13, 11)]) == 1
    assert clear_share(OPEN, EYE, TARGET, [box(11.2, 9, 11.5, 11)]) == 0


def test_a_wall_that_both_bases_touch_hides_nothing():
    assert clear_share(room(box(0, 10.5, 20, 12)), EYE, TARGET) == 1


def test_the_part_seen_must_be_the_part_in_the_arc():
    assert sees(OPEN, EYE, TARGET, arc=Arc(46, 45))
    assert not sees(HALF, EYE, TARGET, arc=Arc(46, 45))
    assert sees(HALF, EYE, TARGET, arc=Arc(-46, 45))


@pytest.mark.parametrize("x", [2, 7, 12])
def test_a_cloud_blocks_out_of_through_and_into(x):
    assert not sees(OPEN, EYE, TARGET, [Disc(Point(x, 10), 1)])


def test_a_base_that_sticks_out_of_a_cloud_is_seen():
    assert sees(OPEN, EYE, TARGET, [Disc(Point(14, 10), 2.4)])
    assert not sees(OPEN, EYE, TARGET, [Disc(Point(14, 10), 2.6)])


def test_a_shut_door_is_seen_but_not_seen_past():
    door = box(9.5, 8, 10.5, 10)
    walls = room(box(9, 0, 11, 8), box(9, 10, 11, 20)).plus([door])
    assert sees(walls, EYE, door)
    assert not sees(walls, EYE, door, arc=Arc(180, 45))
    assert not sees(walls, Point(8.9, 1), door)
    assert not sees(walls, EYE, TARGET)
    assert not sees(walls, EYE, Disc(TARGET.centre, 0))
    assert sees(walls, EYE, Disc(Point(9.5, 9), 0))


def test_the_visible_area_of_a_quarter_arc():
    assert drawn(visible_area(OPEN, Point(10, 10), Arc(0, 45))).area == approx(100)
    assert set(visible_area(OPEN, EYE, clouds=[Disc(EYE, 1)])) == {EYE}


@pytest.mark.parametrize("seed", range(4))
def test_sight_agrees_with_dense_rays(seed):
    t, count = table(seed), 100
    shapely.prepare(t.solid)
    for _ in range(40):
        eye = t.standing()
        target = Disc(t.standing(eye, 8), 0.5)
        if (apart := distance(eye, target.centre)) < 1:
            continue
        half, middle = degrees(asin(0.5 / apart)), bearing(eye, target.centre)
        turns = [middle + half * (2 * (step + 0.5) / count - 1) for step in range(count)]
        rays = shapely.linestrings([(eye, ahead(eye, turn, apart)) for turn in turns])
        lengths = shapely.distance(shapely.Point(eye), shapely.intersection(rays, drawn(target)))
        rays = shapely.linestrings(
            [(eye, ahead(eye, turn, length)) for turn, length in zip(turns, lengths, strict=True)]
        )
        unwalled = ~shapely.intersects(t.solid, rays)
        screens = [Disc(t.anywhere(target.centre, 3), 0.8), t.course.hurdles[0].shape]
        clear = unwalled & ~shapely.intersects(shapely.union_all([*map(drawn, screens)]), rays)
        assert clear_share(t.walls, eye, target, screens) == approx(clear.mean(), abs=0.03)
        arc = Arc(middle + t.rng.uniform(-55, 55), 45)
        seen = unwalled & ~shapely.intersects(drawn(screens[0]), rays)
        seen &= [turn_between(turn, arc.facing) <= 45 for turn in turns]
        assert sees(t.walls, eye, target, screens[:1], arc) == seen.any()


@pytest.mark.parametrize("seed", range(4))
def test_the_visible_area_holds_the_points_that_are_seen(seed):
    t = table(seed)
    for arc in (None, Arc(40 * seed, 45), Arc(200, 135)):
        eye, clouds = t.standing(), t.course.occupied
        area = drawn(visible_area(t.walls, eye, arc, clouds))
        for _ in range(100):
            point = shapely.Point(place := t.anywhere(eye, 9))
            if area.boundary.distance(point) > 0.05:
                assert area.contains(point) == sees(t.walls, eye, Disc(place, 0), clouds, arc)

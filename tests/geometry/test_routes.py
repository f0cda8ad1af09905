from math import acos, asin, atan2, degrees, hypot, inf, pi, sqrt

import pytest
from pytest import approx

from tests.geometry.tables import box, drawn, room
from wartable.geometry.course import Course, Hurdle
from wartable.geometry.plane import Disc, Point, distance
from wartable.geometry.routes import Reach
from wartable.geometry.walls import Walls

OPEN = room()
CORRIDOR = Walls([box(0, 9, 20, 11)])
WEST, EAST = Point(5, 10), Point(15, 10)
ZONE = Disc(Point(10, 10), 1.5)
BARRICADE = Hurdle("barricade", box(10, 9, 10.3, 11), toll=2)


def pit(left, top, right, bottom):
    return Hurdle("pit", box(left, top, right, bottom), widest=2, risky=True)


def reach(walls=OPEN, start=WEST, allowance=inf, **things):
    return Reach(Course(walls, 0.5, **things), start, allowance)


def test_a_straight_route():
    route = reach(allowance=5).route(Point(8, 14))
    assert route.points == (WEST, (8, 14))
    assert (route.length, route.cost, route.crossings) == (5, 5, ())
    assert route.heading == approx(degrees(atan2(4, 3)))
    assert route.at(2.5) == approx((6.5, 12))
    assert reach(allowance=4.99).route(Point(8, 14)) is None


def test_staying_put_has_no_heading():
    route = reach(allowance=0).route(WEST)
    assert (route.length, route.heading, route.end) == (0, None, WEST)


def test_two_tangents_and_an_arc_go_round_a_zone():
    route = reach(barriers=[ZONE]).route(EAST)
    assert route.length == approx(2 * sqrt(21) + 2 * (pi - 2 * acos(2 / 5)))
    assert distance(route.at(route.length / 2), ZONE.centre) == approx(2)


def test_a_base_rolls_round_a_corner_that_it_touches():
    route = reach(room(box(10, 10, 20, 20)), Point(9.5, 14)).route(Point(12, 9.5))
    assert route.length == approx(4 + pi / 4 + 2)
    assert reach(start=Point(8, 10), barriers=[ZONE]).route(Point(12, 10)).length == approx(2 * pi)


@pytest.mark.parametrize(("width", "passable"), [(1, True), (0.999, False)])
def test_a_gap_as_wide_as_the_base_is_enough(width, passable):
    walls = room(box(9, 0, 11, 5), box(9, 5 + width, 11, 20))
    assert (reach(walls).route(EAST) is not None) == passable


def test_a_shut_door_bars_the_way():
    shut = CORRIDOR.plus([box(9.5, 9, 10.5, 11)])
    assert reach(shut).route(EAST) is None
    assert reach(shut).toward(EAST) == approx((9, 10))


def test_friends_are_passed_but_not_stood_on():
    moves = reach(CORRIDOR, occupied=[Disc(Point(10, 10), 0.5)], allowance=5.5)
    assert moves.route(Point(10.5, 10)) is None
    assert moves.toward(EAST) == approx((9, 10))
    assert reach(CORRIDOR, occupied=[Disc(Point(10, 10), 0.5)]).route(EAST).length == 10


def test_waypoints_share_the_allowance():
    assert reach(allowance=7).route(Point(8, 14), via=[Point(8, 10)]).length == approx(7)
    assert reach(allowance=6.9).route(Point(8, 14), via=[Point(8, 10)]) is None
    assert reach(barriers=[ZONE]).route(EAST, via=[ZONE.centre]) is None


def test_a_toll_is_paid_when_there_is_no_way_round():
    route = reach(CORRIDOR, hurdles=[BARRICADE]).route(EAST)
    assert (route.length, route.cost) == (10, 12)
    assert route.crossings == (approx((0, 4.5, 5.8)),)
    assert reach(CORRIDOR, hurdles=[BARRICADE], allowance=11.9).route(EAST) is None


def test_a_waypoint_on_a_barricade_does_not_double_its_toll():
    route = reach(CORRIDOR, hurdles=[BARRICADE]).route(EAST, via=[Point(10.1, 10)])
    assert (route.cost, len(route.crossings)) == (approx(12), 1)


def test_the_cheaper_of_toll_and_detour_is_taken():
    route = reach(hurdles=[BARRICADE]).route(Point(15.3, 10))
    turn = atan2(1, 5) + asin(0.5 / hypot(5, 1))
    assert route.cost == approx(2 * (sqrt(26 - 0.25) + 0.5 * turn) + 0.3)
    assert route.crossings == ()
    # Round the end would be 1 + pi / 2 + 0.3 + 1.
    assert reach(start=Point(9.5, 10), hurdles=[BARRICADE]).route(Point(10.8, 10)).cost == approx(
        3.3
    )


def test_ending_against_a_hurdle_is_not_crossing_it():
    moves = reach(CORRIDOR, hurdles=[BARRICADE], allowance=7)
    assert moves.route(Point(9.5, 10)).crossings == ()
    assert moves.toward(EAST) == approx((9.5, 10))


def test_a_pit_is_leapt_only_when_nothing_else_will_do():
    hurdles = [pit(9, 8, 11, 12)]
    assert reach(hurdles=hurdles).route(EAST).crossings == ()
    assert reach(hurdles=hurdles, allowance=10).route(EAST).crossings == (approx((0, 3.5, 6.5)),)
    assert all(spot.x <= 8.5 + 1e-6 for spot in reach(CORRIDOR, hurdles=hurdles).spots(20))


def test_a_leap_is_lined_up_and_no_wider_than_allowed():
    start = Point(5, 9.6)
    route = reach(CORRIDOR, start, hurdles=[pit(9, 9, 11, 11)]).route(Point(15, 10.4))
    ((_, enters, leaves),) = route.crossings
    assert leaves - enters == approx(3)
    assert route.length == approx(hypot(10, 0.8), abs=0.03)
    assert reach(CORRIDOR, hurdles=[pit(9, 9, 11.1, 11)]).route(EAST) is None


def test_a_base_leaves_a_zone_without_getting_deeper():
    moves = reach(start=Point(8.5, 10), barriers=[ZONE])
    assert moves.route(WEST).length == 3.5
    assert min(distance(point, ZONE.centre) for point in moves.route(EAST).points) == approx(1.5)
    assert moves.route(Point(8.4, 10)) is None


def test_where_a_route_first_comes_near_something():
    route = reach().route(EAST)
    assert route.first_within(Disc(Point(10, 13), 1), 4) == approx(1)
    assert route.first_within(box(16, 9, 17, 11), 1) == approx(10)
    assert route.first_within(Disc(WEST, 0), 1) == 0
    assert route.first_within(Disc(Point(10, 13), 1), 1.9) is None
    bent = reach(start=Point(8, 10), barriers=[ZONE]).route(Point(12, 10))
    assert bent.first_within(Disc(Point(12, 10), 0), 2) == approx(2 * 2 * pi / 3)


def test_heading_toward_a_goal():
    assert reach(allowance=4).toward(EAST) == approx((9, 10))
    assert reach(barriers=[ZONE]).toward(ZONE.centre) == approx((8, 10))
    assert reach().toward(Point(-5, 10)) == approx((0.5, 10))
    assert reach(allowance=0).toward(EAST) == WEST


def test_in_the_open_the_reach_is_a_disc_less_the_bases_in_it():
    moves = reach(start=Point(10, 10), allowance=5, occupied=[Disc(Point(12, 10), 0.5)])
    ((shell, (hole,)),) = moves.outline()
    assert (drawn(shell).area, drawn(hole).area) == approx((25 * pi, pi), rel=0.01)
    spots = moves.spots(12)
    assert len(spots) == 12
    assert {distance(spot, moves.start) > 4.99 for spot in spots} == {True, False}


def test_with_no_allowance_there_is_nowhere_to_go():
    assert reach(allowance=0).spots(5) == []
    assert reach(allowance=0).outline() == []


def test_a_corner_at_the_very_end_of_the_allowance_is_outlined():
    moves = reach(room(box(10, 10, 20, 20)), Point(9.5, 14), allowance=4)
    ((shell, _),) = moves.outline()
    assert drawn(shell).area == approx(8 * pi, rel=0.01)


def test_the_way_out_of_a_concave_barrier():
    cup = [(8, 8), (12, 8), (12, 12), (8, 12), (8, 11), (11, 11), (11, 9), (8, 9)]
    moves = reach(start=Point(10, 9.5), barriers=[tuple(Point(*corner) for corner in cup)])
    assert moves.route(Point(10, 7.5)).length == approx(2 + pi / 4 + 1 + pi / 4 + 2)

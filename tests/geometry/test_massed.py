"""Whole units: paths, ranks, contact and sight, against arithmetic and brute force."""

import random
from math import acos, inf, pi, sqrt

import numpy as np
import pytest
from shapely import LineString, Polygon

from wartable.geometry.massed import closing, heading, screening
from wartable.geometry.massed.bases import NO_BASES, TOUCH, gaps, groups, least_gaps
from wartable.geometry.massed.field import Field
from wartable.geometry.massed.march import March, Snag
from wartable.geometry.massed.ranks import drawn_up, frontage_of, slots
from wartable.geometry.massed.settling import settle
from wartable.geometry.plane import Point, rectangle

OPEN = Field(72, 48, ())


def bases(*places, radius=0.5):
    return np.array([(x, y, radius) for x, y in places], dtype=float).reshape(-1, 3)


def block(x, y, count=10, frontage=5, radius=0.5):
    return bases(*slots(count, 2 * radius + 0.004, np.array([x, y]), 270, frontage), radius=radius)


def march(own, allowance, barriers=NO_BASES, field=OPEN):
    return March(field, own, allowance, 1.0, barriers, NO_BASES)


def length(move, end):
    return move.lengths(np.array([0]), np.array([end], dtype=float))[0]


def test_a_path_round_a_base_is_never_short_and_barely_long():
    move = march(bases((5, 10)), 12, bases((10, 10), radius=1.5))
    exact = 2 * sqrt(25 - 4) + 2 * (pi - 2 * acos(2 / 5))
    assert exact - 0.01 <= length(move, (15, 10)) <= exact * 1.01


def test_a_wall_is_gone_round_only_if_the_allowance_covers_it():
    field = Field(72, 48, (rectangle(Point(10, 10), 1, 8),))
    assert length(march(bases((7, 10)), 10, field=field), (13, 10)) == inf
    assert (
        2 * sqrt(2.5**2 + 4**2) + 1 < length(march(bases((7, 10)), 13, field=field), (13, 10)) < 12
    )


@pytest.mark.parametrize(("gap", "passes"), [(1.2, True), (0.9, False)])
def test_a_base_passes_only_through_a_gap_as_wide_as_itself(gap, passes):
    pillars = bases((10, 8 - gap / 2), (10, 12 + gap / 2), radius=2)
    assert (length(march(bases((7, 10)), 6, pillars), (13, 10)) < inf) == passes


def test_a_base_wedged_between_others_slides_out_the_short_way():
    crowd = np.array([(14.106, 25.647, 0.5), (14.975, 26.149, 0.5), (15.252, 23.059, 1.6)])
    quarter_turn_and_on = pi / 2 + 1
    move = march(bases((14.975, 25.145)), 6, crowd)
    assert length(move, (15.979, 27.149)) == pytest.approx(quarter_turn_and_on, rel=0.02)


def test_a_charge_strings_out_a_long_line_rather_than_part_it():
    line = bases(*((10 + 1.9 * each, 10) for each in range(6)))
    move, target = (
        march(line, 5, bases((10, 16)), Field(72, 48, (rectangle(Point(16, 13), 10, 4.9),))),
        bases((10, 16)),
    )
    ends = closing.rush(move, target, closing.first_contact(move, target))
    assert not move.snags(ends)


def test_every_path_keeps_clear_of_everything():
    chance, found = random.Random(1), 0
    for _ in range(25):
        wall = rectangle(Point(20, 20), chance.uniform(2, 8), 2, chance.uniform(0, 180))
        others = block(chance.uniform(14, 26), 27)
        move = march(bases((20, 12)), 30, others, Field(72, 48, (wall,)))
        path = move.path(0, np.array([chance.uniform(15, 25), 32]))
        line, found = LineString(path), found + (len(path) > 2)
        assert line.distance(Polygon(wall)) > 0.49
        assert min(line.distance(LineString([each[:2]] * 2)) for each in others) > 0.99
    assert found >= 20


def test_each_model_out_of_place_is_told_why():
    field = Field(72, 48, (rectangle(Point(12, 8), 2, 2),))
    move = march(block(10, 3, 5), 6, bases((7, 6)), field)
    ends = np.array([(8, 0.2), (12, 8), (7.2, 6), (30, 3), (12, 3)], dtype=float)
    found = move.snags(ends, most_groups=5)
    assert [*found.values()] == [Snag.OFF_TABLE, Snag.ON_OBSTACLE, Snag.ON_BASE, Snag.TOO_FAR]


def test_groups_are_chains_of_links():
    assert groups(bases((1, 1), (3, 1), (5, 1), (7.1, 1)), 1.0) == [[0, 1, 2], [3]]


def test_a_unit_drawn_up_straight_ahead_keeps_every_model_in_its_file():
    own = block(20, 20)
    assert frontage_of(own, 270) == 5
    ends = drawn_up(own, np.array([20, 14]), 270, 5)
    assert np.allclose(ends - own[:, :2], (0, -6), atol=0.002)


def test_turning_about_needs_nobody_to_move():
    own = block(20, 20)
    assert np.allclose(drawn_up(own, np.array([20, 20]), 90, 5), own[:, :2], atol=0.002)


def test_settling_among_obstacles_is_always_legal():
    chance = random.Random(2)
    for _ in range(15):
        rock = rectangle(Point(chance.uniform(17, 23), 14), 3, 2, chance.uniform(0, 90))
        move = march(block(20, 20, 15), 6, field=Field(72, 48, (rock,)))
        for ends in (settle(move, move.starts - (0, 6)), heading.toward(move, np.array([20, 2]))):
            assert not move.snags(ends)
            assert ends[:, 1].mean() < 19


def test_first_contact_is_the_gap_between_the_nearest_bases():
    target = block(20, 10)
    own = block(20, 10 + 2.004 + 7)
    assert closing.first_contact(march(own, 7, target), target).length == pytest.approx(7, abs=0.01)
    assert closing.first_contact(march(own, 6.9, target), target) is None


def test_a_charge_with_inches_to_spare_brings_the_whole_front_rank_home():
    target, own = block(20, 10), block(20, 17)
    move = march(own, 7, target)
    ends = closing.rush(move, target, closing.first_contact(move, target))
    assert not move.snags(ends)
    assert (least_gaps(bases(*ends), target) <= TOUCH).sum() >= 5


def sees(eye, target, *polygons):
    screens = [screening.screen_of(each) for each in polygons]
    return screening.who_sees(bases(eye), bases(target), np.array([[True]]), screens)[0]


def test_a_slit_that_only_a_slanting_line_passes_is_enough():
    upper, lower = rectangle(Point(8, 5.1), 0.2, 10), rectangle(Point(12, 14.9), 0.2, 10)
    assert sees((5, 10), (15, 10), upper, lower)
    assert not sees((5, 10), (15, 10), rectangle(Point(8, 5.4), 0.2, 10), lower)


def test_sight_agrees_with_trying_many_lines():
    chance, answers = random.Random(3), set()
    rim = np.exp(1j * np.linspace(0, 2 * pi, 24, endpoint=False)) * 0.5
    for _ in range(40):
        rocks = [
            rectangle(Point(x, 10 + chance.uniform(-1.2, 1.2)), 1, 1, chance.uniform(0, 90))
            for x in (8, 10, 12)
        ]
        seen, solid = sees((5, 10), (15, 10), *rocks), [Polygon(each) for each in rocks]
        lines = (
            LineString([(5 + a.real, 10 + a.imag), (15 + b.real, 10 + b.imag)])
            for a in rim[6:19]
            for b in rim[6:19]
        )
        if any(not any(line.intersects(each) for each in solid) for line in lines):
            assert seen
        answers.add(bool(seen))
    assert answers == {True, False}


def test_a_unit_hides_what_is_behind_the_gaps_between_its_models():
    picket = screening.outline(bases((10, 8), (10, 10 - 1), (10, 11), (10, 13)))
    assert gaps(bases((10, 9)), bases((10, 11)))[0, 0] == 1
    seen = screening.who_sees(bases((5, 10)), bases((15, 10)), np.array([[True]]), [picket])
    assert not seen[0]

"""The ghost of a unit, with no screen and no ruleset."""

from itertools import permutations
from math import inf

import numpy as np
import pytest
from pytest import approx

from tests.app.massed.parade import block, terms
from wartable.geometry.massed.bases import TOUCH, bases_at, gaps, norms
from wartable.geometry.plane import Point, contains
from wartable_app.tables.massed import shapes
from wartable_app.tables.massed.fitting import NEARLY
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.reach import reach_of


def shifted(ghost, east, south):
    return ghost.carried(ghost.middle + np.array([east, south]))


def steps(ghost):
    return ghost.ends - ghost.terms.march.starts


def test_a_drag_beyond_the_allowance_is_held_at_the_limit():
    ghost = shifted(Ghost.at(terms(block(5, 2), allowance=5)), 30, -20)
    way = np.array([30, -20]) / norms(np.array([30, -20]))
    assert steps(ghost) == approx(np.tile(5 * way, (10, 1)), abs=0.002)
    assert (ghost.faults, ghost.at_limit, ghost.distance) == ([], True, approx(5, abs=0.002))


@pytest.mark.parametrize("degrees", [15, 45, 90, -120])
def test_a_turned_unit_goes_as_far_as_its_outermost_model_can(degrees):
    ghost = shifted(Ghost.at(terms(block(6, 2))).turned(degrees), 0, -15)
    assert not ghost.faults
    assert ghost.distance == approx(6, abs=0.002)


def test_turning_about_costs_nothing_since_the_models_change_places():
    ghost = shifted(Ghost.at(terms(block(10, 2))).turned(180), 0, 20)
    assert ghost.facing == 90
    assert steps(ghost) == approx(np.tile([0, 6], (20, 1)), abs=0.002)


def test_only_models_of_a_size_change_places():
    mixed = terms([(20, 20), (22, 20), (23.5, 20)], radii=[1.0, 0.5, 0.5], allowance=4)
    ghost = shifted(Ghost.at(mixed).turned(180), 0, 20)
    assert not ghost.faults
    assert ghost.ends[:, 0].argmax() == 0


def test_models_share_out_places_at_the_least_cost():
    random = np.random.default_rng(1)
    for _ in range(5):
        march, shape = terms(random.uniform(10, 20, (5, 2))).march, random.uniform(-3, 3, (5, 2))
        home = shapes.shape_of(march.starts)
        least = min(((shape[[*order]] - home) ** 2).sum() for order in permutations(range(5)))
        assert ((shapes.thrifty(march, shape) - home) ** 2).sum() == approx(least)


def test_new_ranks_keep_the_front_line_and_put_the_leader_in_its_middle():
    ghost = Ghost.at(terms(block(5, 3), leaders=(14,), spacing=0.5, allowance=9)).drawn_up(3)
    assert sorted(set(ghost.ends[:, 0])) == approx([20.5, 22, 23.5])
    assert sorted(set(ghost.ends[:, 1])) == approx([20, 21.5, 23, 24.5, 26])
    assert ghost.ends[14] == approx([22, 20])
    assert (ghost.files, ghost.faults) == (3, [])


def test_a_front_too_wide_to_be_reached_marks_the_models_on_its_wings():
    ghost = Ghost.at(terms(block(3, 5), allowance=3)).drawn_up(15)
    assert {each.reason for each in ghost.faults} == {"too-far"}
    assert {int(ghost.ends[:, 0].argmin()), int(ghost.ends[:, 0].argmax())} <= ghost.illegal


def test_a_unit_being_placed_is_held_within_its_zone():
    ghost = shifted(Ghost.at(terms(block(4, 2), allowance=inf, zone=(0, 32, 60, 44))), 90, -9)
    assert (ghost.ends[:, 0].max(), ghost.ends[:, 1].min()) == approx((59.5, 32.5))


def test_a_unit_that_grazes_a_rock_slides_off_it_in_its_ranks():
    ghost = shifted(Ghost.at(terms(block(5, 2), rocks=[(24.3, 10, 30, 17)])), 0, -4)
    assert ghost.illegal == {4, 9}
    fitted = ghost.fitted(NEARLY)
    assert not fitted.faults
    assert np.ptp(steps(fitted), axis=0) == approx([0, 0], abs=0.002)


def test_fitting_parts_the_ranks_round_a_pillar_and_the_next_drag_closes_them():
    ghost = shifted(Ghost.at(terms(block(7, 2), rocks=[(22.6, 14, 23.4, 18)])), 0, -4)
    fitted = ghost.fitted()
    assert ghost.faults
    assert not fitted.faults
    assert fitted.ends[0] == approx([20, 16])
    assert np.ptp(steps(shifted(fitted, 0, 8)), axis=0) == approx([0, 0], abs=0.002)


def test_a_drop_in_the_middle_of_a_rock_is_not_nearly_legal():
    ghost = shifted(Ghost.at(terms(block(3, 1), rocks=[(10, 10, 30, 18)])), 0, -6)
    assert ghost.fitted(NEARLY) is ghost


def test_a_bend_is_measured_and_drawn_and_holds_the_ghost_short():
    ghost = shifted(Ghost.at(terms([(20, 20)], others=[(20, 17, 0.5)])), 0, -20)
    assert not ghost.faults
    assert 5 < 20 - ghost.middle[1] < ghost.distance <= 6.002
    assert len(ghost.paths[0]) > 2


def test_a_model_snaps_against_its_neighbours_and_out_of_them():
    ghost = Ghost.at(terms(block(3, 1)))
    for aim in ([20.5, 19.0], [20.5, 19.6]):
        assert ghost.with_model(2, np.array(aim), 0.3).ends[2] == approx([20.5, 19.13], abs=0.01)
    assert ghost.with_model(2, np.array([20.5, 18.5]), 0.3).ends[2] == approx([20.5, 18.5])


def test_a_model_snaps_against_a_target():
    target = np.array([[22, 16, 1.0]])
    ghost = Ghost.at(terms(block(3, 1), others=target, targets=target))
    ends = ghost.with_model(2, np.array([22, 17.7]), 0.3).ends
    assert 0 <= gaps(bases_at(ends, 0.5), target).min() <= TOUCH


def test_the_reach_runs_round_a_wall_and_not_through_it():
    rings = reach_of(terms([(20, 20)], rocks=[(10, 17, 22, 18)]).march)

    def reached(x, y):
        return sum(contains([Point(*each) for each in ring], Point(x, y)) for ring in rings) % 2

    # The far edge of a base goes 6.5".
    assert [reached(20, 26.4), reached(20, 26.6), reached(24.5, 24.5)] == [1, 0, 1]
    assert [reached(20, 17.5), reached(19, 16), reached(22.6, 16)] == [0, 0, 1]

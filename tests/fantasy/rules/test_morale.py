"""Morale tests, flight and rallying."""

from math import dist

import pytest

from tests.fantasy.table import BANNER, BOLT, BOW, box, model, position, unit
from wartable.fantasy import stats
from wartable.fantasy.options import Cast, Order
from wartable.fantasy.state import Place

FRIEND, ENEMY = unit("Friend", (60, 40)), unit("enemy", (60, 10))
"""They keep both Move phases from being skipped."""


def morale(*units, dice="", **terms):
    return position(*units, FRIEND, ENEMY, **{"phase": "morale"} | terms, dice=dice)


def shaken(count=1, *kit, at=(30, 15), name="foes", **changes):
    return unit(name, at, count, *kit, shaken=True, **changes)


def who_tested(table):
    return [each.data["unit"] for each in table.events("morale")]


def shot(target, hits, then=""):
    table = position(unit("Archers", (30, 35), hits, BOW), target, ENEMY, phase="shooting")
    answers = ["back"] if len(target[1].models) > 1 else []
    return table.choose("shoot foes", *answers, dice="4 " * hits + "1 " * hits + then)


@pytest.mark.rule("fantasy.morale.trigger", "fantasy.ruling.morale-timing")
def test_losing_models_means_one_test_and_a_mere_wound_means_none():
    assert who_tested(shot(unit("foes", (30, 15), 10), 3, "1 1")) == ["foes"]
    assert who_tested(shot(unit("foes", (30, 15), 2, health=3), 2)) == []


@pytest.mark.rule("fantasy.morale.trigger", "fantasy.ruling.single-model-morale")
@pytest.mark.parametrize("size", [1, 3])
def test_a_lone_model_tests_when_damage_leaves_it_half_its_health_rounded_up(size):
    giant = unit("foes", (30, 15), health=5, size=size)
    assert who_tested(shot(giant, 1)) == []
    assert who_tested(shot(giant, 2, "1 1")) == ["foes"]


@pytest.mark.rule("fantasy.ruling.single-model-morale")
def test_old_wounds_call_for_no_test():
    assert who_tested(morale(unit("foes", (30, 15), health=5, damage=[4]))) == []


@pytest.mark.rule("fantasy.ruling.morale-timing", "fantasy.game.phases")
def test_losses_in_your_own_turn_are_tested_in_the_enemys():
    table = morale(shaken(name="Spears"))
    assert who_tested(table) == []
    assert who_tested(table.until(0, "order", dice="1 1")) == ["Spears"]


@pytest.mark.rule("fantasy.morale.test", "fantasy.ruling.morale-direction")
@pytest.mark.parametrize(("dice", "routed"), [("1 1", False), ("6 1", False), ("4 4", True)])
def test_nerve_or_more_on_two_dice_routs(dice, routed):
    assert morale(shaken(), dice=dice)["foes"].routed == routed


@pytest.mark.rule("fantasy.morale.test", "fantasy.ruling.natural-six")
def test_the_best_models_nerve_is_used_and_no_total_is_automatic():
    assert not morale(shaken(3, leader=model("Chief", nerve=13)), dice="6 6")["foes"].routed
    assert morale(shaken(nerve=2), dice="1 1")["foes"].routed


@pytest.mark.rule(
    "fantasy.morale.demoralized", "fantasy.ruling.demoralized", "fantasy.ruling.minus-one-nerve"
)
@pytest.mark.parametrize(
    ("size", "left", "routed"),
    [(10, 6, False), (10, 5, True), (10, 2, True), (5, 3, False), (5, 2, True), (1, 1, False)],
)
def test_at_half_size_rounded_down_a_seven_routs_nerve_eight(size, left, routed):
    assert morale(shaken(left, size=size), dice="3 4")["foes"].routed == routed


@pytest.mark.rule("fantasy.ruling.minus-one-nerve")
def test_demoralized_and_routed_take_two_off_nerve():
    table = morale(unit("foes", (30, 15), 2, size=5, routed=True))
    assert stats.nerve(table.battle, table["foes"]).value == 6


def test_the_owner_orders_tests_that_bear_on_each_other():
    units = shaken(1, BANNER, name="bearer"), shaken(at=(35, 15))
    table = morale(*units)
    assert table.labels == ["Test them all", "Test foes next", "Test bearer next"]
    assert not table.choose("all", "Flee", dice="4 4  6 6")["foes"].routed
    assert morale(*units).choose("bearer", "Flee", dice="6 6  4 4")["foes"].routed


def test_tests_that_cannot_bear_on_each_other_are_just_rolled():
    table = morale(shaken(), shaken(name="b", at=(5, 15)), dice="1 1  1 1")
    assert who_tested(table) == ["foes", "b"]


def test_a_banner_is_rallied_first_so_that_it_may_steady_the_rest():
    units = unit("foes", (35, 15), routed=True), unit("bearer", (30, 15), 1, BANNER, routed=True)
    table = morale(*units, phase="rally").choose("Test them all", dice="1 1  3 4")
    assert who_tested(table) == ["bearer", "foes"] and not table["foes"].routed


@pytest.mark.rule("fantasy.rout.flee")
@pytest.mark.parametrize(
    ("at", "end"),
    [((30, 15), (30, 9)), ((30, 30), (30, 36)), ((10, 20), (4, 20)), ((63, 24), (69, 24))],
)
def test_a_routed_unit_runs_at_full_speed_for_the_nearest_edge(at, end):
    table = morale(shaken(2, at=at), dice="6 6")
    assert table.decision.decline is None
    assert table.refusal(table.shifted("foes")) == "rout.flee"
    assert table.choose("Flee").places("foes")[0] == pytest.approx(end, abs=0.002)


@pytest.mark.rule("fantasy.rout.flee", "fantasy.ruling.flight-path")
@pytest.mark.parametrize(("y", "place"), [(6.5, Place.TABLE), (6.4, Place.DESTROYED)])
def test_one_base_over_the_edge_takes_the_whole_unit(y, place):
    assert morale(shaken(4, at=(30, y), files=1), dice="6 6")["foes"].place is place


@pytest.mark.rule("fantasy.ruling.flight-path")
def test_the_owner_settles_equal_edges():
    table = morale(shaken(at=(30, 24)), dice="6 6")
    assert (table.asked, table.labels) == ((1, "flight"), ["Flee north", "Flee south"])
    assert table.choose("south", "Flee").places("foes")[0][1] == pytest.approx(30, abs=0.002)


@pytest.mark.rule("fantasy.ruling.flight-path")
def test_flight_heads_for_the_nearer_end_of_a_wall_and_not_straight_at_it():
    table = morale(shaken(at=(30, 20)), dice="6 6", obstacles=[box(10, 11, 35.5, 12)])
    (end,) = table.choose("Flee").places("foes")
    assert dist(end, (30, 20)) == pytest.approx(6, abs=0.01)
    assert end == pytest.approx((30 + 3.6, 20 - 4.8), abs=0.2)


@pytest.mark.rule("fantasy.ruling.flight-path")
def test_a_unit_breaks_ranks_to_file_round_the_enemy_line():
    line = unit("Line", [(29, 19.6), *((x, 19) for x in range(30, 35)), (35, 20)])
    table = morale(shaken(4, at=(30, 20), speed=5), line, dice="6 6").choose("Flee")
    assert table.engaged("foes") == [] and all(x < 29.5 for x, _ in table.places("foes"))


@pytest.mark.rule("fantasy.ruling.flight-path")
def test_a_unit_that_is_boxed_in_stays():
    ring = unit("Ring", [(29, 15), (31, 15), (30, 14), (30, 16)])
    table = morale(shaken(), ring, dice="6 6")
    assert table["foes"].routed and table.places("foes") == [(30, 15)]


@pytest.mark.rule("fantasy.rout.flee")
def test_a_unit_in_two_far_parts_still_flees():
    table = morale(shaken(at=[(20, 15), (40, 15)]), dice="6 6").choose("Flee")
    assert [y for _, y in table.places("foes")] == pytest.approx([9, 9], abs=0.002)


@pytest.mark.rule("fantasy.rout.end-of-round", "fantasy.ruling.rally")
def test_a_unit_tests_at_minus_one_as_the_round_ends_even_the_one_in_which_it_broke():
    def fled():
        return morale(shaken(at=(30, 20)), dice="6 6").choose("Flee")

    table = fled().choose("End the Move phase", dice="3 3")
    assert not table["foes"].routed and table.places("foes")[0][1] == pytest.approx(14, abs=0.01)
    table = fled().choose("End the Move phase", "Flee", dice="3 4")
    assert table["foes"].routed and table.places("foes")[0][1] == pytest.approx(8, abs=0.01)


@pytest.mark.rule("fantasy.ruling.routed-units")
def test_a_routed_unit_takes_no_orders_casts_nothing_and_owes_no_test():
    mage = unit("foes", (30, 20), 1, BOLT, BOW, routed=True, shaken=True)
    table = morale(mage, unit("witch", (34, 20), 1, BOLT), unit("Near", (30, 28)))
    assert who_tested(table) == []
    assert table.refusal(Order("foes", "move")) == "ruling.routed-units"
    assert table.choose("End").refusal(Cast("foes", "bolt")) == "ruling.routed-units"
    assert table.choose("End").labels == ["witch: charge Near", "End the Charge phase"]


@pytest.mark.rule("fantasy.ruling.flight-path")
def test_a_trapped_model_stays_and_the_rest_flee_as_far_as_coherency_lets_them():
    ring = unit("Ring", [(29, 15), (31, 15), (30.5, 15.87), (29.5, 15.87), (30, 14)])
    table = morale(shaken(at=[(30, 15), (31.2, 13.6), (32.2, 13.6)]), ring, dice="6 6")
    trapped, *rest = table.choose("Flee").places("foes")
    assert trapped == (30, 15) and min(y for _, y in rest) < 12
    assert table.battle.layout.groups("foes") == 1

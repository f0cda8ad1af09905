"""Measuring. Bases are 1" wide unless a test says otherwise."""

from dataclasses import replace
from math import inf

import pytest

from tests.doubles.table import area, arrange, box, objective, unit
from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.state import Place
from wartable.geometry.plane import Point


def surveyed(*units, **terms):
    return survey(Battle(*arrange(*units, **terms), []))


@pytest.mark.rule("doubles.move.measuring", "doubles.move.engagement")
@pytest.mark.parametrize(("x", "gap", "engaged"), [(14.5, 2, True), (14.6, 2.1, False)])
def test_units_are_engaged_within_2_inches_base_to_base(x, gap, engaged):
    ground = surveyed(unit("Ours", (9, 10), 2), unit("tank", (x, 10), 1, "vehicle", base=4.0))
    assert ground.gap("Ours", "tank") == pytest.approx(gap)
    assert ground.foes("Ours") == ["tank"] * engaged
    assert ground.fighting("Ours", "tank").tolist() == [False, engaged]


def test_a_teammate_is_no_foe():
    assert not surveyed(unit("Ours", (9, 10)), unit("Ally", (10, 10), seat=1)).engaged("Ours")


@pytest.mark.rule("doubles.move.coherency")
@pytest.mark.parametrize(
    ("xs", "coherent"),
    [((0, 3), True), ((0, 3.1), False), ((0, 3, 6, 9, 10), True), ((0, 3, 6, 9, 10.1), False)],
)
def test_each_model_is_within_2_of_one_and_9_of_all(xs, coherent):
    assert surveyed(unit("Ours", [(5 + x, 10) for x in xs])).coherent("Ours") is coherent


@pytest.mark.rule("doubles.core.terrain-area", "doubles.core.within-area")
def test_any_part_of_a_base_puts_it_within_an_area():
    ours = unit("Ours", [(9.4, 12), (9.6, 14), (10.5, 16)])
    ground = surveyed(ours, areas=[area(box(30, 30, 35, 35)), area(box(10, 10, 20, 20))])
    assert ground.areas("Ours") == (1,)
    assert ground.body("Ours").in_areas[:, 1].tolist() == [False, True, True]


@pytest.mark.rule("doubles.core.terrain-area")
def test_a_model_on_the_seam_of_two_joined_footprints_is_within_their_one_area():
    joined = replace(area(()), outlines=(box(10, 10, 15, 20), box(15, 10, 20, 20)))
    assert surveyed(unit("Ours", (15, 15)), areas=[joined]).areas("Ours") == (0,)


@pytest.mark.rule("doubles.battlefield.objectives")
def test_an_objective_is_its_area_or_else_a_marker_with_a_range_of_3():
    # A 40mm marker has a radius of 0.79", so a base's middle may be 4.29" from its own.
    units = unit("Ours", [(19.9, 15), (21, 15)]), unit("foes", [(44.2, 15), (35.6, 15)])
    objectives = objective((12, 15), area=0), objective((40, 15))
    ground = surveyed(*units, areas=[area(box(10, 10, 20, 20))], objectives=objectives)
    assert (ground.objectives("Ours"), ground.objectives("foes")) == ((0,), (1,))
    assert ground.in_range("Ours", 0).tolist() == ground.in_range("foes", 1).tolist() == [1, 0]


@pytest.mark.rule("doubles.sequence.battlefield")
def test_regions_points_and_the_edges_of_a_table_60_by_44():
    ground = surveyed(unit("Ours", (56, 20), 2), unit("foes", (30, 40)))
    assert (ground.to_edge("Ours"), ground.to_edge("foes")) == (2.5, 3.5)
    assert ground.to_point("Ours", Point(50, 20)) == 5.5
    assert ground.touches("Ours", box(57, 0, 60, 44))
    assert not ground.inside("Ours", box(56, 0, 60, 44))
    assert ground.inside("Ours", box(55.5, 0, 60, 44))


@pytest.mark.rule("doubles.core.off-battlefield")
def test_a_unit_off_the_table_is_near_nothing_but_itself():
    ground = surveyed(unit("Ours", (9, 10), place=Place.RESERVES), unit("foes", (10, 10)))
    assert ground.gap("Ours", "foes") == ground.gap("foes", "Ours") == inf
    assert ground.within("Ours", "Ours", 0)
    assert not ground.engaged("foes")


def test_a_survey_follows_the_models():
    battle = Battle(*arrange(unit("Ours", (9, 10), 2), unit("foes", (13, 10))), [])
    assert survey(battle).engaged("Ours")
    battle.unit["Ours"].models = battle.unit["Ours"].models[:1]
    assert survey(battle).gap("Ours", "foes") == 3

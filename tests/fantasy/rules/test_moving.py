"""The Move phase and coherency."""

from math import cos, pi, sin

import pytest

from tests.fantasy.table import BLESSING, BOW, attack, box, formation, position, unit
from wartable.engine.options import DONE
from wartable.fantasy.options import Charge, Order

SPEARS = unit("Spears", (10, 30), 3)
ARCHER = unit("Archer", (10, 30), 1, BOW)
BYSTANDER = unit("Bystander", (20, 30), 1, BOW)
"""Keeps the Shooting and Charge phases from being skipped."""


def ordered(*units, order="move", dice="", **terms):
    return position(*units, **terms).choose(Order(units[0][1].id, order), dice=dice)


@pytest.mark.rule("fantasy.move.one-choice")
@pytest.mark.parametrize("second", ["hold", "move", "advance"])
def test_a_unit_has_one_order_in_a_turn(second):
    table = ordered(SPEARS, BYSTANDER).choose("Go north")
    assert table.refusal(Order("Spears", second)) == "move.one-choice"


@pytest.mark.rule("fantasy.move.hold")
def test_a_unit_that_holds_stays_and_may_shoot():
    table = ordered(ARCHER, unit("foes", (10, 10)), order="hold")
    assert table.places("Archer") == [(10, 30)]
    assert table.labels[0] == "Archer: shoot foes"


@pytest.mark.rule("fantasy.move.normal")
@pytest.mark.parametrize(("east", "south"), [(6, 0), (0, 6), (-3.6, -4.8)])
def test_a_move_is_up_to_speed_in_any_direction(east, south):
    table = ordered(SPEARS, BYSTANDER if east <= 0 else unit("Far", (60, 30)))
    assert table.refusal(table.shifted("Spears", east * 1.01, south * 1.01)) == "measure.movement"
    table.choose(table.shifted("Spears", east, south))
    assert table.places("Spears")[0] == (10 + east, 30 + south)


@pytest.mark.rule("fantasy.ruling.move-and-shoot")
def test_a_unit_may_move_shoot_without_penalty_and_charge():
    table = ordered(ARCHER, unit("foes", (10, 15), health=3)).choose("Towards")
    table.choose("shoot foes", dice="4 1")
    assert table["foes"].models[0].damage == 1
    assert table.labels[0] == "Archer: charge foes"


@pytest.mark.rule("fantasy.move.no-passing-through")
@pytest.mark.parametrize("wall", ["Friends", "enemies"])
def test_nobody_moves_through_another_unit(wall):
    table = ordered(ARCHER, unit(wall, (5, 28), 11))
    assert table.refusal(formation("Archer", (10, 26))) == "move.no-passing-through"


@pytest.mark.rule("fantasy.move.no-passing-through")
@pytest.mark.parametrize("base", [0.3, 0.8, 1.0])
def test_a_small_base_does_not_slip_between_another_units_models(base):
    loose = unit("Friends", [(x, 28) for x in range(3, 19, 2)])
    table = ordered(unit("Imp", (10, 30), base=base), loose)
    assert table.refusal(formation("Imp", (10, 26))) == "move.no-passing-through"


@pytest.mark.rule("fantasy.move.no-passing-through")
def test_a_base_passes_between_two_different_units():
    west, east = unit("West", (3, 28), 7), unit("East", (11, 28), 7)
    assert ordered(ARCHER, west, east).game.legal(formation("Archer", (10, 26)))


@pytest.mark.rule("fantasy.ruling.terrain")
def test_obstacles_and_table_edges_stop_a_move():
    table = ordered(unit("Scout", (3, 30)), obstacles=[box(0, 27, 12, 28)])
    assert table.refusal(formation("Scout", (3, 27.5))) == "ruling.terrain"
    assert table.refusal(formation("Scout", (0.4, 30))) == "ruling.terrain"
    assert table.refusal(formation("Scout", (3, 26))) == "move.no-passing-through"


@pytest.mark.rule("fantasy.ruling.own-models")
def test_a_units_own_models_pass_each_other_but_never_share_a_place():
    table = ordered(unit("Spears", (10, 30), 3, speed=2))
    assert table.refusal(formation("Spears", (10.5, 30), (11, 30), (12, 30))) == "ruling.own-models"
    assert table.game.legal(formation("Spears", (12, 30), (11, 30), (10, 30)))


@pytest.mark.rule("fantasy.ruling.entering-combat")
def test_a_move_may_end_a_hair_from_the_enemy_but_not_in_contact():
    table = ordered(ARCHER, unit("foes", (10, 25)))
    assert table.refusal(formation("Archer", (10, 26))) == "ruling.entering-combat"
    assert table.choose(formation("Archer", (10, 26.05))).engaged("Archer") == []


@pytest.mark.rule("fantasy.move.in-combat")
def test_an_engaged_unit_may_shuffle_but_not_leave():
    table = ordered(SPEARS, unit("foes", (10, 29), 3), unit("others", (15, 30)))
    assert table.refusal(table.shifted("Spears", south=1)) == "move.in-combat"
    assert table.refusal(table.shifted("Spears", east=2)) == "ruling.entering-combat"
    assert table.choose(table.shifted("Spears", east=-2)).engaged("Spears") == ["foes"]


@pytest.mark.rule("fantasy.move.advance")
def test_an_advance_adds_a_die_and_gives_up_shooting_and_charging():
    table = ordered(ARCHER, BYSTANDER, unit("foes", (16, 20)), order="advance", dice="2")
    assert table.refusal(formation("Archer", (10, 21.9))) == "measure.movement"
    table.choose(formation("Archer", (10, 22)), DONE)
    assert table.refusal(attack("Archer", bow="foes")) == "move.advance"
    assert table.choose(DONE).refusal(Charge("Archer", "foes")) == "move.advance"


@pytest.mark.rule("fantasy.move.advance", "fantasy.move.retreat")
def test_only_the_free_advance_and_only_the_engaged_retreat():
    table = position(SPEARS, BYSTANDER, unit("foes", (10, 29)))
    assert table.refusal(Order("Spears", "advance")) == "move.advance"
    assert table.refusal(Order("Bystander", "retreat")) == "move.retreat"


@pytest.mark.rule("fantasy.move.retreat")
def test_a_retreat_ends_clear_of_every_enemy_and_gives_up_shooting_and_charging():
    table = ordered(ARCHER, BYSTANDER, unit("foes", (10, 29)), unit("b", (7, 30)), order="retreat")
    for place, rule in [((10, 30), "move.retreat"), ((8, 30), "move.retreat")]:
        assert table.refusal(formation("Archer", place)) == rule
    assert table.refusal(formation("Archer", (10, 36.1))) == "measure.movement"
    table.choose(formation("Archer", (10, 36)), DONE)
    assert table.refusal(attack("Archer", bow="foes")) == "move.retreat"
    assert table.choose(DONE).refusal(Charge("Archer", "foes")) == "move.retreat"


@pytest.mark.rule("fantasy.ruling.move-and-shoot")
def test_an_advance_stops_neither_casting_nor_overwatch_in_the_enemys_turn():
    ranger = unit("Ranger", (10, 30), 1, BOW, BLESSING)
    table = ordered(ranger, unit("foes", (10, 20)), order="advance", dice="1").choose("Stay put")
    assert table.labels[0] == "Ranger: cast Blessing"
    assert table.until(1, "charge").choose("charge Ranger").asked == (0, "overwatch")


def ring(radius):
    places = [(10 + radius * cos(n * pi / 2), 30 + radius * sin(n * pi / 2)) for n in range(4)]
    return unit("foes", places)


@pytest.mark.rule("fantasy.move.retreat")
def test_a_unit_with_no_way_out_may_try_and_then_holds():
    table = ordered(ARCHER, BYSTANDER, ring(1), order="retreat")
    assert table.labels == ["Stay in combat"] and table.decision.free
    assert table.choose("Stay in combat")["Archer"].order == "hold"


@pytest.mark.rule("fantasy.move.retreat")
def test_a_unit_beset_from_both_ends_is_offered_a_retreat():
    line = unit("Spears", [(10, 30), (11.5, 30), (13, 30)])
    walls = [box(5, 28, 18, 29.5), box(5, 30.5, 18, 32)]
    table = ordered(line, unit("a", (9, 30)), unit("b", (14, 30)), order="retreat", obstacles=walls)
    assert table.choose(table.decision.options[0]).engaged("Spears") == []


@pytest.mark.rule("fantasy.coherency.keep", "fantasy.ruling.coherency")
def test_one_inch_links_must_join_the_whole_unit_however_wide():
    table = ordered(unit("Spears", (10, 30), 6))
    pairs = formation("Spears", *((x, 30) for x in (8, 9, 11.1, 12.1, 15, 16)))
    assert table.refusal(pairs) == "coherency.keep"
    assert table.game.legal(formation("Spears", *((x, 30) for x in range(7, 19, 2))))


@pytest.mark.rule("fantasy.coherency.restore")
def test_a_unit_out_of_coherency_must_move_and_mend_it():
    table = position(unit("Spears", [(10, 30), (11, 30), (15, 30)]), BYSTANDER)
    assert table.refusal(Order("Spears", "hold")) == "coherency.restore"
    assert table.refusal(DONE) == "coherency.restore"
    table.choose(Order("Spears", "move"))
    assert table.refusal(table.shifted("Spears")) == "coherency.keep"
    assert table.choose("Close ranks").battle.layout.groups("Spears") == 1


@pytest.mark.rule("fantasy.coherency.restore", "fantasy.coherency.keep")
def test_a_unit_that_cannot_be_made_whole_gets_as_close_as_it_can():
    table = ordered(unit("Spears", [(10, 30), (11, 30), (25, 30)], speed=3), unit("Far", (60, 9)))
    assert table.refusal(table.shifted("Spears")) == "coherency.restore"
    table.choose("Close ranks")
    assert table.places("Spears")[2] == pytest.approx((22, 30), abs=0.01)

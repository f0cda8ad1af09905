"""Models and units, dice, weapons, measuring, sight and auras."""

from dataclasses import replace

import pytest

from tests.fantasy.table import (
    BANNER,
    BLESSING,
    BOW,
    SWORD,
    attack,
    box,
    formation,
    model,
    position,
    unit,
)
from wartable.engine.dice import D3
from wartable.fantasy import stats
from wartable.fantasy.content import Ability, Modifier
from wartable.fantasy.options import Order


def ability(name, stat, amount, when="", **more):
    return Ability(name, name, "", (Modifier(stat, amount, when),), **more)


def range_with(*kit, count=1, foe=(), leader=None, armor=5):
    archers = unit("Archers", (10, 30), count, BOW, *kit, leader=leader)
    giant = unit("giant", (10, 20), 1, *foe, health=20, armor=armor)
    return position(archers, giant, phase="shooting")


def damage(table):
    return table["giant"].models[0].damage


def can_shoot(*units, **terms):
    table = position(*units, phase="shooting", **terms)
    return table.asked == (0, "shoot") and "Archers: shoot foes" in table.labels


@pytest.mark.rule("fantasy.unit.scope", "fantasy.dice.modifiers")
def test_a_unit_rule_helps_every_model_and_a_model_rule_only_its_own():
    keen = ability("Keen", "hit", 1)
    assert damage(range_with(keen, count=3).choose("shoot", dice="3 3 3  1 1 1")) == 3
    table = range_with(count=3, leader=model("Captain", BOW, keen))
    assert damage(table.choose("shoot", dice="3  1  3 3")) == 1


@pytest.mark.rule("fantasy.dice.notation")
def test_a_d3_is_half_a_d6_and_a_bonus_is_added_after_the_roll():
    assert D3.faces == (1, 1, 2, 2, 3, 3)
    table = position(unit("Spears", (10, 30))).choose("advance", dice="3")
    assert table.decision.about["allowance"] == 6 + 3


@pytest.mark.rule("fantasy.dice.re-roll")
def test_a_die_is_rolled_again_only_once_and_the_second_result_stands():
    table = range_with(ability("A", "reroll-hit", 1), ability("B", "reroll-hit", 2), count=4)
    table.choose("shoot", dice="1 2 3 5  1 4  1 1")
    assert damage(table) == 2


@pytest.mark.rule("fantasy.dice.re-roll")
def test_a_success_is_never_rolled_again():
    table = range_with(count=2, foe=[ability("Shields", "reroll-block", 6)])
    assert damage(table.choose("shoot", dice="4 4  5 4  2")) == 1


@pytest.mark.rule("fantasy.dice.roll-off")
def test_a_tied_roll_off_is_rolled_again():
    assert position(phase="sides", dice="4 4  2 5").asked == (1, "edge")
    assert position(phase="sides", dice="6 1").asked == (0, "edge")


@pytest.mark.rule("fantasy.dice.test", "fantasy.attack.hit", "fantasy.attack.block")
def test_a_die_passes_on_its_number_or_more():
    assert damage(range_with(count=4).choose("shoot", dice="3 4 5 6  4 5 6")) == 1


@pytest.mark.rule("fantasy.dice.modifiers", "fantasy.ruling.natural-six")
def test_a_natural_six_passes_and_a_natural_one_fails_whatever_the_modifier():
    blind = range_with(ability("Blind", "hit", -5), count=2, foe=[ability("Iron", "block", 9)])
    assert damage(blind.choose("shoot", dice="5 6  1")) == 1
    sharp = range_with(ability("Sharp", "hit", 5), count=3, armor=7)
    assert damage(sharp.choose("shoot", dice="1 2 2  6 5")) == 1


@pytest.mark.rule("fantasy.weapon.kinds", "fantasy.ruling.melee-range")
def test_a_bow_only_shoots_and_a_sword_needs_base_contact():
    both = unit("Archers", (10, 30), 1, BOW, SWORD)
    table = position(both, unit("foes", (10, 28.9)), phase="shooting")
    assert table.engaged("Archers") == []
    assert table.refusal(attack("Archers", sword="foes")) == "weapon.kinds"
    table = position(both, unit("foes", (10, 29)), phase="combat")
    assert table.decision.options[0] == attack("Archers", sword="foes")
    assert table.refusal(attack("Archers", bow="foes")) == "weapon.kinds"


@pytest.mark.rule("fantasy.measure.distance")
@pytest.mark.parametrize(("y", "reaches"), [(4.0, True), (3.9, False)])
def test_range_is_between_the_edges_of_the_nearest_bases(y, reaches):
    foes = unit("foes", [(10, y), (13, y - 1)], base=3.0)
    assert can_shoot(unit("Archers", (10, 30), 1, BOW), foes) == reaches


@pytest.mark.rule("fantasy.measure.movement")
def test_the_model_that_goes_furthest_counts_when_a_line_wheels():
    table = position(unit("Spears", (10, 30), 6)).choose(Order("Spears", "move"))
    wheeled = formation("Spears", *((10, 30 - each) for each in range(6)))
    assert table.refusal(wheeled) == "measure.movement"
    table.choose(formation("Spears", *((11, 31 - each) for each in range(6))))


@pytest.mark.rule("fantasy.sight.all-round")
def test_a_model_sees_behind_it_and_sees_itself():
    assert can_shoot(unit("Archers", (10, 30), 1, BOW, facing=270), unit("foes", (10, 40)))
    table = position(unit("Mage", (10, 30), 1, BLESSING), phase="magic")
    table.choose("cast Blessing", dice="3 3")
    assert table.state.spells[0].target == "Mage"


@pytest.mark.rule("fantasy.sight.blocked", "fantasy.ruling.sight", "fantasy.ruling.terrain")
@pytest.mark.parametrize(("left", "sees"), [(9.4, False), (9.6, True)])
def test_one_clear_line_past_an_obstacle_is_enough(left, sees):
    units = unit("Archers", (10, 30), 1, BOW), unit("foes", (10, 20))
    assert can_shoot(*units, obstacles=[box(left, 24, 14, 26)]) == sees


@pytest.mark.rule("fantasy.sight.blocked", "fantasy.ruling.sight")
@pytest.mark.parametrize("third", ["Friends", "enemies"])
def test_the_gap_between_a_third_units_models_shows_nothing(third):
    screen = unit(third, [(9, 25), (11, 25)])
    assert not can_shoot(unit("Archers", (10, 30), 1, BOW), screen, unit("foes", (10, 20)))


@pytest.mark.rule("fantasy.ruling.sight")
def test_a_rear_rank_sees_through_its_own_unit():
    archers, giant = unit("Archers", (10, 30), 3, BOW, files=1), unit("giant", (10, 20), health=9)
    table = position(archers, giant, phase="shooting").choose("shoot", dice="4 4 4  1 1 1")
    assert damage(table) == 3


def nerves(*units):
    table = position(*units)
    return [stats.nerve(table.battle, each).value for each in table.state.units]


@pytest.mark.rule("fantasy.aura.includes-source")
def test_a_banner_steadies_its_own_unit_and_friends_within_range_of_its_bearer():
    guard = unit("Guard", (10, 30), 5, leader=model("Bearer", BANNER))
    near, far, foe = unit("Near", (3, 30)), unit("Far", (17.1, 30)), unit("foe", (10, 27))
    assert nerves(guard, near, far, foe) == [9, 9, 8, 8]


@pytest.mark.rule("fantasy.aura.includes-source")
def test_an_aura_for_cavalry_still_reaches_its_bearer():
    horn = replace(BANNER, keyword="cavalry")
    units = unit("Herald", (10, 30), 1, horn), unit("Horse", (12, 30), 1, "cavalry")
    assert nerves(*units, unit("Foot", (8, 30))) == [9, 9, 8]


@pytest.mark.rule("fantasy.ruling.aura-stacking")
def test_different_auras_add_up_and_the_same_one_counts_once():
    one, two = unit("One", (10, 30), 1, BANNER), unit("Two", (12, 30), 1, BANNER)
    assert nerves(one, two) == [9, 9]
    drum = unit("Drum", (14, 30), 1, ability("Drum", "nerve", 1, aura=6))
    assert nerves(one, two, drum) == [10, 10, 10]


@pytest.mark.rule("fantasy.ruling.routed-units")
def test_a_routed_unit_gives_off_no_aura():
    bearer = unit("Bearer", (10, 30), 1, BANNER, routed=True)
    assert nerves(bearer, unit("Near", (12, 30))) == [7, 8]

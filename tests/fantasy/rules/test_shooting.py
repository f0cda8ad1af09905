"""Targets, the attacking sequence, casualties, shooting into combat and templates."""

from dataclasses import replace

import pytest

from tests.fantasy.table import (
    BALLISTA,
    BOLT,
    BOW,
    CATAPULT,
    attack,
    box,
    model,
    position,
    unit,
)
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.content import Ability, Modifier
from wartable.fantasy.options import Aim, Attack, Casualties, Spot
from wartable.fantasy.state import Place
from wartable.geometry.plane import Point

GIANT = unit("giant", (10, 20), health=20)
SLING = replace(BOW, id="sling", name="Sling")
OTHERS = unit("Others", (20, 30), 1, BOW)


def archers(count=1, *kit, name="Archers", **changes):
    return unit(name, (10, 30), count, *(kit or [BOW]), **changes)


def shooting(*units, **terms):
    return position(*units, phase="shooting", **terms)


def damage(table, name="giant"):
    return [each.damage for each in table[name].models]


def living(table, name):
    return [each.id for each in table[name].models]


@pytest.mark.rule("fantasy.shooting.valid-target")
def test_the_same_model_must_both_see_and_reach():
    pair = unit("Archers", [(10, 30), (12, 30)], 2, BOW)
    table = shooting(pair, OTHERS, unit("foes", (10, 5)), GIANT, obstacles=[box(9, 28, 11, 29)])
    assert table.refusal(attack("Archers", bow="foes")) == "sight.blocked"
    assert table.refusal(attack("Others", bow="foes")) == "shooting.valid-target"
    assert table.refusal(attack("Archers", bow="Others")) == "shooting.valid-target"


@pytest.mark.rule("fantasy.shooting.who-shoots")
def test_only_the_models_with_range_and_sight_shoot():
    column = shooting(archers(4, files=1), unit("giant", (10, 6), health=9))
    assert damage(column.choose("shoot", dice="4 4  1 1")) == [2]
    line = shooting(archers(4), GIANT, obstacles=[box(11.2, 28, 20, 29.4)])
    assert damage(line.choose("shoot", dice="4 4  1 1")) == [2]


@pytest.mark.rule("fantasy.shooting.not-engaged", "fantasy.combat.engaged")
def test_one_model_in_contact_stops_the_whole_unit_shooting():
    table = shooting(archers(5), OTHERS, unit("wolf", (9, 30)), GIANT)
    assert table.refusal(attack("Archers", bow="giant")) == "shooting.not-engaged"


@pytest.mark.rule("fantasy.attack.split", "fantasy.ruling.split-fire")
def test_each_weapon_has_one_target_and_a_unit_has_two_at_most():
    foes = GIANT, unit("b", (16, 20), health=9), unit("c", (4, 20))
    table = shooting(archers(1, BOW, SLING, BALLISTA), OTHERS, *foes)
    twice = Attack("Archers", (Aim("bow", "giant"), Aim("bow", "b")))
    for answer in twice, attack("Archers"), attack("Archers", bow="giant", sling="b", ballista="c"):
        assert table.refusal(answer) == "attack.split"
    table.choose(attack("Archers", ballista="b", bow="giant", sling="b"), dice="3 1  4 1  4 1")
    assert (damage(table), damage(table, "b")) == ([1], [4])
    assert table.refusal(attack("Archers", bow="giant")) == "attack.split"


@pytest.mark.rule("fantasy.attack.split")
def test_a_second_weapon_is_rolled_though_the_first_has_done_enough():
    table = shooting(archers(1, BOW, SLING), unit("imp", (10, 20)))
    assert table.choose("shoot", dice="4 1  4 1")["imp"].place is Place.DESTROYED


@pytest.mark.rule("fantasy.attack.count")
def test_attacks_are_totalled_for_each_weapon_with_their_modifiers():
    volley = Ability("volley", "Volley", "", (Modifier("attacks", 1, "ranged"),))
    captain = model("Captain", BALLISTA)
    table = shooting(archers(3, replace(BOW, attacks=2), volley, leader=captain), GIANT)
    table.choose("shoot", dice="3 1  1   3 3 3 3 3 4  1")
    assert damage(table) == [3 + 1]


@pytest.mark.rule("fantasy.attack.count")
def test_a_model_with_two_of_a_weapon_attacks_with_both():
    assert damage(shooting(archers(1, BOW, BOW), GIANT).choose("shoot", dice="4 4  1 1")) == [2]


@pytest.mark.rule("fantasy.attack.block")
def test_each_failed_block_does_the_weapons_whole_damage():
    table = shooting(archers(3, BALLISTA), GIANT).choose("shoot", dice="3 3 3  4 5 1")
    assert damage(table) == [6]


def ogres(**changes):
    return unit("ogres", (10, 20), 3, health=2, **changes)


@pytest.mark.rule("fantasy.damage.allocate")
def test_the_defender_picks_a_model_and_it_suffers_until_it_is_dead():
    table = shooting(archers(3), ogres()).choose("shoot", dice="4 4 4  1 1 1")
    assert table.asked == (1, "casualties")
    for ids in (0,), (0, 1, 2), (0, 0), (0, 7):
        assert table.refusal(Casualties(ids)) == "damage.allocate"
    table.choose(Casualties((0, 2)))
    assert (living(table, "ogres"), damage(table, "ogres")) == ([1, 2], [0, 1])


@pytest.mark.rule("fantasy.damage.allocate", "fantasy.ruling.casualties")
def test_a_wounded_model_suffers_first_even_if_that_splits_the_unit():
    spread = unit("ogres", [(8, 20), (10, 20), (12, 20)], health=2, damage=[0, 1])
    assert living(shooting(archers(), spread).choose("shoot", dice="4 1"), "ogres") == [0, 2]
    table = shooting(archers(2), spread).choose("shoot", dice="4 4  1 1")
    assert table.refusal(Casualties((0,))) == "damage.allocate"


@pytest.mark.rule("fantasy.ruling.casualties")
def test_any_model_may_fall_but_not_one_that_holds_the_unit_together():
    chain = unit("foes", [(10, 5), (10, 3), (10, 1)])
    table = shooting(archers(), chain).choose("shoot", dice="4 1")
    assert table.refusal(Casualties((1,))) == "ruling.casualties"
    assert living(table.choose(Casualties((2,)), dice="1 1"), "foes") == [0, 1]


@pytest.mark.rule("fantasy.damage.no-spill")
def test_surplus_damage_is_lost_and_the_next_attack_finds_a_new_model():
    table = shooting(archers(2, BALLISTA), ogres()).choose("shoot", "back", dice="3 3  1 1")
    assert damage(table, "ogres") == [0]


@pytest.mark.rule("fantasy.damage.allocate")
@pytest.mark.parametrize(
    ("foes", "blows", "is_open"),
    [
        (ogres(), [1], True),
        (ogres(), [2, 2, 2], False),
        (ogres(damage=[1]), [1], False),
        (ogres(damage=[1, 1]), [1], True),
        (unit("ogres", (10, 20), 2, health=2, damage=[1]), [1, 1], False),
        (unit("ogres", (10, 20), 2, leader=model("Chief", health=3)), [3, 1, 1], True),
        (unit("ogres", (10, 20), 2, leader=model("Chief", health=3)), [3, 3], False),
    ],
)
def test_the_owner_is_asked_whenever_the_choice_can_matter(foes, blows, is_open):
    table = position(foes, OTHERS)
    assert Allocation(table.battle, table["ogres"], blows).is_open == is_open


def brawl(shooter):
    near, far = unit("Near", (11, 20), health=9, armor=3), unit("Far", (10, 19), health=9)
    return shooter, GIANT, far, near


@pytest.mark.rule("fantasy.shooting.friendly-fire", "fantasy.ruling.friendly-fire")
def test_ones_hit_the_nearest_friend_in_the_fight_who_blocks_with_its_own_armor():
    table = shooting(*brawl(archers(4))).choose("shoot", dice="1 1 2 4  4  2 3")
    assert [damage(table, each) for each in ("giant", "Near", "Far")] == [[1], [1], [0]]


@pytest.mark.rule("fantasy.shooting.friendly-fire")
def test_a_spell_strays_as_an_arrow_does():
    table = position(*brawl(archers(1, BOLT)), phase="magic").choose("cast", dice="3 3  1 2  1")
    assert damage(table, "Near") == [1]


@pytest.mark.rule("fantasy.ruling.friendly-fire")
def test_only_a_natural_one_after_re_rolls_strays():
    keen = Ability("keen", "Keen", "", (Modifier("reroll-hit", 1), Modifier("hit", -1)))
    table = shooting(*brawl(archers(3, BOW, keen))).choose("shoot", dice="1 1 2  1 3  1")
    assert damage(table, "Near") == [1]


@pytest.mark.rule("fantasy.shooting.orc-friendly-fire", "fantasy.ruling.orc-name")
@pytest.mark.parametrize(
    ("name", "victim"),
    [("Orc Archers", "Near"), ("Black ORCS", "Near"), ("Sorcerer", "giant"), ("Orchard", "giant")],
)
def test_an_orcs_two_hits_a_friend_even_when_it_needs_only_two(name, victim):
    table = shooting(*brawl(archers(1, replace(BOW, to_hit=2), name=name)))
    assert damage(table.choose("shoot", dice="2 1"), victim) == [1]


@pytest.mark.rule("fantasy.shooting.orc-friendly-fire")
def test_an_orc_risks_nothing_when_no_friend_is_in_the_fight():
    table = shooting(archers(2, replace(BOW, to_hit=2), name="Orcs"), GIANT)
    assert damage(table.choose("shoot", dice="1 2  1")) == [1]


def bombarded(*others, **terms):
    line = unit("foes", (10, 20), 5, health=9)
    return shooting(archers(1, CATAPULT), line, *others, **terms).choose("shoot foes")


@pytest.mark.rule("fantasy.weapon.template", "fantasy.disperse.procedure")
def test_a_template_that_hits_stays_and_hits_every_model_under_it():
    table = bombarded()
    assert table.labels == ["Over 3 enemies"] * 3 + ["Over 2 enemies"] * 2
    table.choose(Spot(Point(12, 20)), dice="4  1 1 5")
    assert table.decision.about["blows"] == (1, 1)


@pytest.mark.rule("fantasy.disperse.procedure", "fantasy.ruling.disperse-die")
def test_a_miss_goes_by_the_arrow_and_the_die_over_anything_between():
    table = bombarded(unit("Friend", (10, 15), health=9), obstacles=[box(5, 17, 15, 18)])
    table.choose(Spot(Point(10, 20)), dice="3  270 5  1")
    assert damage(table, "Friend") == [1] and damage(table, "foes") == [0] * 5


@pytest.mark.rule("fantasy.ruling.disperse-landing")
def test_a_template_off_the_table_is_lost():
    table = shooting(archers(1, CATAPULT), unit("foes", (0.5, 20)))
    assert table.choose("shoot", dice="3  180 1").left("foes") == 1


@pytest.mark.rule("fantasy.weapon.template")
def test_a_template_is_aimed_only_at_a_model_that_its_shooter_sees():
    table = bombarded(obstacles=[box(11.2, 20.6, 20, 21)])
    assert {each.at.x for each in table.decision.options} == {10, 11}
    assert table.refusal(Spot(Point(13, 20))) == "weapon.template"


@pytest.mark.rule("fantasy.weapon.template", "fantasy.shooting.friendly-fire")
def test_a_template_that_strays_lands_on_the_friend():
    table = shooting(archers(1, replace(CATAPULT, blast=0.4)), GIANT, unit("Near", (11, 20)))
    assert table.choose("shoot", dice="1  1")["Near"].place is Place.DESTROYED


def test_the_log_does_not_count_the_models_of_a_lone_one():
    units = unit("Engine", (10, 30), 1, CATAPULT), unit("giant", (10, 20))
    log = position(*units, phase="shooting").choose("shoot", dice="4 1").log
    assert "Catapult landed. It hit giant." in log and "giant fell." in log

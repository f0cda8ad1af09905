"""Skills that change a close combat. Unless changed, everyone has WS4+, S3, T3, I4+ and A1."""

import pytest

from tests.underhive.rules.brawl import ann, asked, bob, fight, labels, needs, place, strengths
from tests.underhive.table import fighter, go, position
from wartable.underhive.options import Act

rule = pytest.mark.rule


def charge(*kit, then=(), dice=""):
    table = position(ann(*kit, at=(6, 12)), bob())
    table.charge("Ann", "bob", go((10, 12)), *then, dice=f"1 {dice}")
    return table


@rule("underhive.skill.bull-charge")
def test_bull_charge_gives_a_melee_weapon_knockback_and_one_more_strength():
    table = charge("skill.bull-charge", "club", then=["club ×2", "Follow up"], dice="4 1  1")
    assert (strengths(table), place(table, "bob")) == ([4], (12, 12))


@rule("underhive.skill.bull-charge")
def test_bull_charge_does_nothing_for_fists_or_pistols_or_outside_a_charge():
    table = charge("skill.bull-charge", "laspistol", then=["laspistol"], dice="4  4 1  1  1")
    assert (strengths(table), place(table, "bob")) == ([3, 3], (11, 12))
    table = fight(position(ann("skill.bull-charge", "club"), bob()), "4 1")
    assert (strengths(table), place(table, "bob")) == ([3], (11, 12))


@rule("underhive.skill.berserker")
def test_a_berserker_has_one_more_die_only_when_charging():
    assert labels(charge("skill.berserker"))[0] == "Attack with fists ×3"
    assert asked(fight(position(ann("skill.berserker"), bob()), "1")) == (1, "strike")


@rule("underhive.skill.crushing-blow")
@pytest.mark.parametrize(
    ("dice", "rolled", "wounds"), [("4  3  3", [4], 3), ("3  4  4", [3], 4), ("4 4 3 4", [4, 3], 2)]
)
def test_one_die_named_beforehand_has_more_strength_and_damage(dice, rolled, wounds):
    table = fight(position(ann("skill.crushing-blow", attacks=2), bob(wounds=5)), dice)
    assert (strengths(table), table["bob"].wounds) == (rolled, wounds)


@rule("underhive.skill.crushing-blow")
def test_the_owner_names_the_crushing_die_but_never_a_pistols():
    table = fight(position(ann("skill.crushing-blow", "axe", "club"), bob()), "")
    assert labels(table) == ["Axe at bob", "Club at bob"]
    table.choose("Club", dice="1 4 1")
    assert strengths(table) == [4]
    table = fight(position(ann("skill.crushing-blow", "laspistol"), bob()), "4 1 1")
    assert strengths(table) == [3]


@rule("underhive.skill.iron-jaw")
def test_iron_jaw_adds_two_toughness_against_fists_alone():
    table = position(ann("laspistol", attacks=2), bob("skill.iron-jaw"))
    assert needs(fight(table, "4  4 1  4  3"), "wound") == [5, 4]
    table = position(ann(), bob("skill.iron-jaw", toughness=4))
    assert needs(fight(table, "4 5"), "wound") == [6]


@rule("underhive.skill.combat-master")
def test_a_combat_master_suffers_no_interference():
    table = position(ann("skill.combat-master"), bob(), fighter("cid", (9, 12)))
    assert needs(fight(table, "1"), "hit") == [4]


@rule("underhive.skill.combat-master")
def test_a_combat_master_assists_however_many_it_is_fighting():
    master = fighter("Bea", (12, 12), "skill.combat-master")
    assert needs(fight(position(ann(), bob(), master, fighter("cid", (13, 12))), "1"), "hit") == [3]


@rule("underhive.skill.counter-attack")
@pytest.mark.parametrize(("dice", "count"), [("4 4 4  1 1 1", 1), ("1 2 4  1", 3)])
def test_counter_attack_adds_a_die_for_each_miss_but_not_for_a_failure_to_wound(dice, count):
    table = fight(position(ann(attacks=3), bob("skill.counter-attack")), dice)
    assert labels(table)[0] == f"Attack with fists ×{count}"


@rule("underhive.skill.counter-attack", "underhive.skill.step-aside", "underhive.trait.parry")
def test_a_parry_comes_before_stepping_aside_and_both_feed_a_counter_attack():
    foe = bob("sword", "skill.counter-attack", "skill.step-aside")
    table = fight(position(ann(attacks=2), foe), "4 4  3  4", "Parry")
    assert labels(table)[0] == "Attack with sword ×3"


@rule("underhive.skill.disarm")
@pytest.mark.parametrize(
    ("kit", "dice", "left"),
    [
        (["club"], "5 1", "club"),
        (["club"], "6 1", "fists"),
        (["axe"], "4 1", "club"),
        (["axe"], "5 1", "fists"),
        ([], "6 1", "club"),
        (["laspistol"], "6 1 1", "club"),
    ],
)
def test_the_disarm_skill_lends_melee_weapons_the_trait_or_betters_it(kit, dice, left):
    table = fight(position(ann("skill.disarm", *kit), bob("club")), dice)
    assert labels(table)[0] == f"Attack with {left} ×1"


@rule("underhive.skill.rain-of-blows")
def test_rain_of_blows_allows_a_second_fight_which_draws_a_second_reaction():
    table = position(ann("skill.rain-of-blows"), bob())
    for _ in range(2):
        table.activate("Ann").choose(Act("fight"), "fists", dice="1 1")
    assert (needs(table, "hit"), asked(table)) == ([4] * 4, (1, "action"))


@rule("underhive.skill.step-aside")
@pytest.mark.parametrize(("dice", "wounds"), [("3  4 4", 1), ("4  4", 2)])
def test_an_initiative_check_avoids_one_hit_of_two(dice, wounds):
    table = fight(position(ann(attacks=2), bob("skill.step-aside", wounds=3)), f"4 4 {dice}")
    assert table["bob"].wounds == wounds


@rule("underhive.skill.step-aside")
def test_step_aside_has_one_try_against_each_enemy():
    table = position(ann("skill.step-aside"), bob(), fighter("cid", (9, 12)))
    fight(table, "1  4 4  4 4", "bob", "fists", "fists")
    assert (needs(table, "wound"), asked(table)) == ([], (0, "action"))


@rule("underhive.skill.backstab")
@pytest.mark.parametrize(
    ("kit", "facing", "strength"),
    [(["club"], 0, 4), (["fighting-knife"], 0, 6), (["fighting-knife"], 180, 3), ([], 0, 3)],
)
def test_the_backstab_skill_lends_the_trait_or_makes_it_plus_three(kit, facing, strength):
    table = fight(position(ann("skill.backstab", *kit), bob(facing=facing)), "4 1")
    assert strengths(table) == [strength]


@rule("underhive.skill.impetuous")
def test_an_impetuous_fighter_consolidates_four_inches():
    table = fight(position(ann("skill.impetuous"), bob()), "4 4 out")
    assert table.refusal(go((5.9, 12))) == "underhive.melee.consolidate"
    table.choose(go((6, 12)))
    assert place(table, "Ann") == (6, 12)

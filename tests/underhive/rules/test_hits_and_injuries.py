"""Wound rolls, saves, damage and Injury dice. Unless changed, everyone has S3, T3 and one Wound."""

import pytest

from tests.underhive.rules.brawl import ann, asked, bob, fight, labels, needs, told
from tests.underhive.table import box, fighter, position
from wartable.underhive.dice import INJURY
from wartable.underhive.state import Boon, Phase, Place, Posture, Until
from wartable.underhive.status import Status

rule = pytest.mark.rule
GRIT, BOOSTER = "skill.true-grit", "wargear.bio-booster"


def far_bob(*kit, **changes):
    return bob(*kit, at=(16, 12), **changes)


@rule("underhive.hit.wound-table")
@pytest.mark.parametrize(
    ("strength", "toughness", "need"),
    [(6, 3, 2), (5, 3, 3), (4, 3, 3), (3, 3, 4), (3, 4, 5), (3, 5, 5), (3, 6, 6), (2, 5, 6)],
)
def test_the_wound_table(strength, toughness, need):
    for roll, left in ((need - 1, 2), (need, 1)):
        table = position(ann(strength=strength), bob(toughness=toughness, wounds=2))
        assert fight(table, f"4 {roll}")["bob"].wounds == left


@rule("underhive.hit.wound-naturals")
@pytest.mark.parametrize(("strength", "toughness", "roll", "left"), [(1, 9, 6, 1), (9, 1, 1, 2)])
def test_a_six_always_wounds_and_a_one_never(strength, toughness, roll, left):
    table = position(ann(strength=strength), bob(toughness=toughness, wounds=2))
    assert fight(table, f"4 {roll}")["bob"].wounds == left


@rule("underhive.hit.sequence", "underhive.hit.save")
@pytest.mark.parametrize(("dice", "left"), [("4 3", 2), ("4 4 5", 2), ("4 4 4", 1)])
def test_a_wound_is_followed_by_a_save_and_then_by_damage(dice, left):
    assert fight(position(ann(), bob("armour.mesh", wounds=2)), dice)["bob"].wounds == left


@rule("underhive.hit.armour-penetration", "underhive.hit.save")
@pytest.mark.parametrize(
    ("armour", "dice", "left"),
    [("mesh", "4 4 5", 1), ("mesh", "4 4 6", 2), ("flak", "4 4", 1)],
)
def test_ap_minus_one_leaves_mesh_a_six_and_flak_nothing(armour, dice, left):
    table = position(ann("fighting-knife"), bob(f"armour.{armour}", wounds=2))
    assert fight(table, dice)["bob"].wounds == left


@rule("underhive.hit.unarmoured-save")
@pytest.mark.parametrize(("save", "left"), [(5, 1), (6, 2)])
def test_plus_one_with_no_armour_saves_on_a_six(save, left):
    table = position(ann(), bob("wargear.armoured-undersuit", wounds=2))
    assert fight(table, f"4 4 {save}")["bob"].wounds == left


@rule("underhive.hit.sequence")
def test_one_weapons_hits_all_use_the_toughness_that_they_found():
    table = fight(position(ann(attacks=2), bob()), "4 4  4 3  flesh")
    assert (needs(table, "wound"), table["bob"].flesh_wounds) == ([4], 1)


@rule("underhive.hit.sequence")
def test_hits_left_over_on_a_removed_fighter_are_lost():
    table = fight(position(ann(attacks=3), bob()), "4 4 4  4 4 4  flesh  out")
    assert table["bob"].place is Place.OUT


@rule("underhive.hit.damage", "underhive.injury.roll")
def test_damage_two_on_three_wounds_rolls_no_injury_die():
    table = fight(position(ann("club"), bob(wounds=3)), "4 4")
    assert (table["bob"].wounds, table["bob"].flesh_wounds) == (1, 0)


@rule("underhive.injury.roll")
@pytest.mark.parametrize("wounds", [2, 1])
def test_reaching_no_wounds_rolls_the_whole_damage(wounds):
    table = fight(position(ann("club"), bob(wounds=wounds)), "4 4 flesh flesh")
    assert (table["bob"].wounds, table["bob"].flesh_wounds) == (0, 2)


@rule("underhive.injury.roll", "underhive.hit.damage")
def test_a_wound_that_finds_none_left_rolls_the_whole_damage_again():
    table = position(ann("club", attacks=2), bob(toughness=5))
    fight(table, "4 4  5 5  flesh flesh  flesh flesh")
    assert (table["bob"].wounds, table["bob"].flesh_wounds) == (0, 4)


@rule("underhive.injury.roll", "underhive.hit.damage")
def test_recovery_restores_no_wounds():
    table = position(ann("lasgun"), far_bob(ready=False))
    table.shoot("Ann", "bob", dice="4 1 4 serious")
    table.decline(dice="1  flesh  6 1")
    assert (table.state.round, table.status("bob"), table["bob"].wounds) == (2, Status.PINNED, 0)


@rule("underhive.injury.out-of-action", "underhive.injury.serious", "underhive.injury.flesh-wound")
def test_the_faces_of_the_injury_die():
    assert INJURY.faces == ("flesh", "flesh", "serious", "serious", "serious", "out")


@rule("underhive.injury.out-of-action")
def test_a_skull_removes_the_fighter_whatever_is_rolled_with_it():
    table = fight(position(ann("club"), bob()), "4 4 flesh out")
    assert (table["bob"].place, table["bob"].ready) == (Place.OUT, False)
    assert asked(table) == (0, "move")


@rule("underhive.injury.serious", "underhive.injury.roll")
def test_every_injury_die_is_applied():
    table = fight(position(ann("club"), bob()), "4 4 serious flesh")
    assert (table.status("bob"), table["bob"].flesh_wounds) == (Status.INJURED, 1)


@rule("underhive.injury.serious")
@pytest.mark.parametrize(("face", "flesh_wounds"), [("serious", 0), ("flesh", 1)])
def test_a_further_injury_leaves_it_face_down_and_tests_no_nerves(face, flesh_wounds):
    table = position(ann("lasgun"), far_bob(posture=Posture.INJURED), fighter("cid", (18.5, 12)))
    table.shoot("Ann", "bob", dice=f"4 1 4 {face}")
    assert (table.status("bob"), table["bob"].flesh_wounds) == (Status.INJURED, flesh_wounds)


@rule("underhive.injury.flesh-wound")
@pytest.mark.parametrize(("flesh_wounds", "need"), [(0, 4), (1, 3), (2, 2)])
def test_each_flesh_wound_takes_one_from_toughness(flesh_wounds, need):
    table = fight(position(ann(), bob(flesh_wounds=flesh_wounds)), "4 1")
    assert needs(table, "wound") == [need]


@rule("underhive.injury.toughness-zero")
@pytest.mark.parametrize(("before", "where"), [(1, Place.TABLE), (2, Place.OUT)])
def test_the_third_flesh_wound_takes_out_a_fighter_of_toughness_three(before, where):
    assert fight(position(ann(), bob(flesh_wounds=before)), "4 4 flesh")["bob"].place is where


@rule("underhive.injury.toughness-zero")
def test_sludge_removes_nobody():
    table = position(ann(), bob(flesh_wounds=1), sludge=[box(10.8, 11, 13, 13)])
    fight(table, "4 2 flesh")
    assert (table["bob"].place, table["bob"].flesh_wounds) == (Place.TABLE, 2)


@rule("underhive.injury.toughness-zero")
@pytest.mark.parametrize(("flesh_wounds", "where"), [(2, Place.TABLE), (3, Place.OUT)])
def test_stimms_keep_a_fighter_up_only_until_they_wear_off(flesh_wounds, where):
    stimms = (Boon("toughness", 2, Until.ROUND, "Stimm-slugs", "wargear.stimm-slug"),)
    fighters = ann(), far_bob(flesh_wounds=flesh_wounds, boons=stimms), fighter("cid", (2, 2))
    assert position(*fighters, phase=Phase.ROUND_END, dice="6 1")["bob"].place is where


@rule("underhive.injury.free-coup-de-grace")
def test_a_foe_downed_in_close_combat_may_be_finished_for_free_before_consolidating():
    table = fight(position(ann(), bob()), "4 4 serious", "Coup de Grace")
    assert (table["bob"].place, table["bob"].taken_by) == (Place.OUT, table.id("Ann"))
    table.choose("Stay here")
    assert table.state.activation.left == 1


@rule("underhive.injury.free-coup-de-grace")
def test_the_free_coup_de_grace_may_be_declined():
    table = fight(position(ann(), bob()), "4 4 serious")
    table.decline()
    assert table.status("bob") is Status.INJURED


@rule("underhive.injury.free-coup-de-grace")
def test_there_is_no_free_coup_de_grace_while_another_foe_is_engaged():
    table = fight(position(ann(), bob(), fighter("cid", (9, 12))), "5 4 serious")
    assert asked(table) == (1, "strike")


@rule("underhive.injury.free-coup-de-grace")
def test_a_reaction_attack_earns_the_free_coup_de_grace_too():
    table = fight(position(ann(), bob()), "1")
    table.choose("fists", "Coup de Grace", dice="4 4 serious")
    assert table["Ann"].place is Place.OUT


@rule("underhive.injury.free-coup-de-grace")
def test_a_shot_earns_no_coup_de_grace():
    table = position(ann("laspistol"), bob(at=(12, 12)))
    table.shoot("Ann", "bob", dice="4 1 4 serious")
    assert asked(table) == (0, "action")


@rule("underhive.skill.true-grit", "underhive.wargear.bio-booster")
@pytest.mark.parametrize(("perk", "name"), [(GRIT, "True Grit"), (BOOSTER, "Bio-booster")])
def test_damage_two_rolls_one_die_fewer(perk, name):
    table = fight(position(ann("club"), bob(perk)), "4 4 flesh")
    assert table["bob"].flesh_wounds == 1
    assert told(table, name)


@rule("underhive.skill.true-grit", "underhive.wargear.bio-booster")
@pytest.mark.parametrize("perk", [GRIT, BOOSTER])
def test_damage_one_rolls_two_dice_and_the_owner_keeps_one(perk):
    table = fight(position(ann(), bob(perk)), "4 4 out flesh")
    assert (asked(table), labels(table)) == (
        (1, "keep-die"),
        ["Keep Flesh Wound", "Keep Out of Action"],
    )
    table.choose("Flesh Wound")
    assert (table["bob"].place, table["bob"].flesh_wounds) == (Place.TABLE, 1)


@rule("underhive.skill.true-grit", "underhive.wargear.bio-booster")
@pytest.mark.parametrize(("perk", "dice"), [(GRIT, 2), (BOOSTER, 3)])
def test_true_grit_works_every_time_and_a_bio_booster_once(perk, dice):
    table = position(ann("club", attacks=2), bob(perk, toughness=5))
    assert fight(table, "4 4  5 5" + " flesh" * dice)["bob"].flesh_wounds == dice


@rule("underhive.skill.true-grit", "underhive.wargear.bio-booster")
@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("power-hammer", "6 4 flesh"), ("club", "4 4 flesh flesh"), ("axe", "4 4 flesh flesh flesh")],
    ids=["damage-3", "damage-2", "damage-1"],
)
def test_true_grit_and_a_bio_booster_apply_in_turn(weapon, dice):
    assert fight(position(ann(weapon), bob(GRIT, BOOSTER)), dice)["bob"].flesh_wounds == 1


@rule("underhive.skill.true-grit", "underhive.wargear.bio-booster")
def test_neither_applies_to_a_recovery_test_or_a_toxin():
    fighters = ann(), far_bob(GRIT, BOOSTER, posture=Posture.INJURED), fighter("cid", (2, 2))
    table = position(*fighters, phase=Phase.END, dice="1  flesh  6 1")
    assert (table.status("bob"), table["bob"].spent) == (Status.PINNED, ())
    table = fight(position(ann("stiletto-knife"), bob(GRIT, BOOSTER)), "4 4  4 4  4")
    assert (table["bob"].place, table["bob"].spent) == (Place.OUT, ())


@rule("underhive.skill.true-grit")
def test_true_grit_covers_gas():
    table = position(ann("chem-thrower"), bob(GRIT, at=(14, 12)))
    table.shoot("Ann", (14, 12), "Flesh Wound", dice="1 3 out flesh")
    assert table["bob"].flesh_wounds == 1

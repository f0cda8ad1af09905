"""Close combat weapons and their traits. Unless changed, everyone has WS4+, S3 and T3."""

import pytest

from tests.underhive.rules.brawl import (
    ann,
    asked,
    barricade,
    bob,
    fight,
    labels,
    needs,
    place,
    strengths,
    told,
)
from tests.underhive.table import catalogue, fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.options import Strike
from wartable.underhive.state import Place
from wartable.underhive.status import Status
from wartable.underhive.terrain import DOOR_THICKNESS, Door

rule = pytest.mark.rule

WEAPONS = {
    # To hit, Strength, AP and Damage, in the hands of a fighter with WS4+ and S3.
    "axe": (4, 4, 0, 1),
    "brute-cleaver": (3, 3, -1, 1),
    "club": (4, 3, 0, 2),
    "fighting-knife": (4, 3, -1, 1),
    "flail": (3, 4, 0, 1),
    "power-hammer": (4, 4, -1, 2),
    "power-sword": (4, 4, -2, 1),
    "renderizer": (4, 5, -1, 2),
    "shock-whip": (4, 4, 0, 1),
    "spud-jacker": (4, 4, 0, 1),
    "stiletto-knife": (3, 3, 0, 1),
    "stiletto-sword": (4, 3, -1, 1),
    "sword": (3, 3, -1, 1),
    "two-handed": (5, 3, -1, 1),
}


def test_no_close_combat_weapon_is_left_out():
    assert {each.id for each in catalogue().weapons.values() if each.kind == "melee"} == {*WEAPONS}


@rule("underhive.trait.melee")
@pytest.mark.parametrize(
    "weapon", [pytest.param(each, marks=rule(f"underhive.weapon.{each}")) for each in WEAPONS]
)
def test_a_blow_with_each_weapon_against_a_four_plus_save(weapon):
    hit, strength, ap, damage = WEAPONS[weapon]
    foe = bob("armour.mesh", "wargear.armoured-undersuit", strength=6, wounds=5)
    table = fight(position(ann(weapon), foe), f"{hit} 4 {3 - ap}")
    assert (needs(table, "hit"), strengths(table)) == ([hit], [strength])
    assert (needs(table, "save"), table["bob"].wounds) == ([4 - ap], 5 - damage)


@rule("underhive.trait.backstab")
@pytest.mark.parametrize(("facing", "strength"), [(180, 3), (106, 3), (104, 4), (0, 4)])
def test_backstab_adds_one_when_no_part_of_the_attacker_is_in_the_arc(facing, strength):
    # A touching base spans 30° either side, so it leaves the arc 75° from straight ahead.
    table = fight(position(ann("fighting-knife"), bob(facing=facing)), "4 1")
    assert strengths(table) == [strength]


def at_the_door(*kit, **changes):
    door = Door("door", Point(10.5 + DOOR_THICKNESS / 2, 12), 2.0, 90.0)
    return position(ann(*kit, **changes), bob(at=(20, 20)), pieces=[door])


@rule("underhive.trait.demolition")
def test_demolition_makes_one_attack_on_a_door_and_it_hits_unrolled():
    table = at_the_door("krak-grenade", attacks=3)
    table.act("Ann", "fight", "door", "krak", dice="3  4")
    assert (needs(table, "hit"), table.state.terrain.piece("door").wounds) == ([], 2)


@rule("underhive.trait.demolition")
def test_demolition_is_no_use_against_a_fighter():
    table = position(ann("krak-grenade", "sword"), bob())
    table.act("Ann", "fight")
    assert table.refusal(Strike((table.gun("Ann"),))) == "underhive.melee.pick-weapons"


@rule("underhive.melee.turn-to-face")
def test_an_active_fighter_uses_its_free_turn_to_attack_a_door():
    table = at_the_door(facing=180)
    table.act("Ann", "fight", "door", dice="3")
    assert needs(table, "hit") == [4]


@rule("underhive.trait.disarm")
@pytest.mark.parametrize(("roll", "first"), [(5, "club ×1"), (6, "fists ×1")])
def test_a_six_with_a_disarm_weapon_leaves_the_reaction_unarmed(roll, first):
    table = fight(position(ann("axe"), bob("club")), f"{roll} 1")
    assert labels(table)[0] == f"Attack with {first}"


@rule("underhive.trait.disarm")
def test_disarm_covers_pistols_and_lasts_for_that_combat_only():
    table = fight(position(ann("axe"), bob("laspistol")), "6 1")
    assert table.refusal(Strike((table.gun("bob"),))) == "underhive.trait.disarm"
    table.decline()
    table.decline()
    table.act("bob", "fight")
    assert labels(table)[0] == "Attack with laspistol ×1"


@rule("underhive.trait.disarm", "underhive.trait.entangle")
@pytest.mark.parametrize(("weapon", "verb"), [("axe", "disarms"), ("flail", "entangles")])
def test_a_six_in_a_reaction_has_no_answer_to_spoil(weapon, verb):
    table = fight(position(ann(), bob(weapon)), "1")
    table.choose(weapon, dice="6 1")
    assert not told(table, verb)


@rule("underhive.trait.entangle")
@pytest.mark.parametrize(("roll", "need"), [(5, 3), (6, 5)])
def test_entangle_cannot_be_parried_and_a_six_gives_the_reaction_minus_two(roll, need):
    table = fight(position(ann("flail"), bob("sword")), f"{roll} 1")
    table.choose("sword", dice="1")
    assert needs(table, "hit") == [3, need]


@rule("underhive.trait.knockback-follow-up")
def test_following_a_knockback_up_keeps_contact_and_so_draws_the_reaction():
    table = fight(position(ann("spud-jacker"), bob()), "4 1", "Follow up")
    assert (place(table, "Ann"), place(table, "bob")) == ((11, 12), (12, 12))
    assert asked(table) == (1, "strike")


@rule("underhive.trait.knockback-follow-up")
def test_an_attacker_that_does_not_follow_up_is_free_to_consolidate():
    table = fight(position(ann("spud-jacker"), bob()), "4")
    table.decline(dice="1")
    assert (place(table, "Ann"), asked(table)) == ((10, 12), (0, "move"))


@rule("underhive.trait.knockback-follow-up")
def test_there_is_no_following_up_across_a_barricade():
    table = position(ann("spud-jacker"), bob(at=(11.3, 12)), pieces=[barricade(10.65)])
    fight(table, "5 1")
    assert (place(table, "bob"), asked(table)) == ((12.3, 12), (0, "move"))


@rule("underhive.trait.parry")
@pytest.mark.parametrize(("dice", "wounds"), [("3", 2), ("4 4", 1)])
def test_a_parry_forces_one_hit_to_be_re_rolled_once(dice, wounds):
    table = fight(position(ann(), bob("sword", "sword", wounds=2)), "5")
    assert asked(table) == (1, "parry")
    table.choose("Parry", dice=dice)
    assert (table["bob"].wounds, asked(table)) == (wounds, (1, "strike"))


@rule("underhive.trait.parry", "underhive.skill.parry")
@pytest.mark.parametrize(
    ("kit", "parries"),
    [
        (["sword"], 1),
        (["sword"] * 2, 2),
        (["sword"] * 3, 2),
        (["skill.parry"], 1),
        (["skill.parry", "sword"], 2),
        (["skill.parry", "sword", "sword"], 3),
    ],
)
def test_how_many_of_four_hits_can_be_parried(kit, parries):
    table = position(ann(attacks=4), bob(*kit, wounds=5))
    fight(table, "4 4 4 4" + " 1" * parries + " 4" * (4 - parries), *["Parry"] * parries)
    assert table["bob"].wounds == 1 + parries


@rule("underhive.trait.parry", "underhive.trait.disarm")
def test_the_defender_picks_the_die_and_only_its_new_face_counts():
    table = fight(position(ann("axe", attacks=2), bob("sword")), "4 6  5  1 1", "Parry the 6")
    assert labels(table)[0] == "Attack with sword ×1"
    table = fight(position(ann("axe", attacks=2), bob("sword")), "4 5  6  1 1", "Parry the 4")
    assert labels(table)[0] == "Attack with fists ×1"


@rule("underhive.trait.parry")
def test_a_reaction_can_be_parried_and_a_parry_declined():
    table = fight(position(ann("sword", wounds=2), bob()), "1")
    table.choose("fists", dice="4")
    assert asked(table) == (0, "parry")
    table.decline(dice="4")
    assert table["Ann"].wounds == 1


@rule("underhive.trait.power-parry")
@pytest.mark.parametrize(
    ("kit", "parries"),
    [
        (["sword"], False),
        (["power-hammer"], False),
        (["sword", "power-hammer"], False),
        (["skill.parry", "sword"], False),
        (["power-sword"], True),
        (["skill.parry", "power-hammer"], True),
    ],
)
def test_only_a_power_weapon_parries_a_power_weapon(kit, parries):
    table = fight(position(ann("power-sword"), bob(*kit)), "4" if parries else "4 1")
    assert asked(table) == (1, "parry" if parries else "strike")


@rule("underhive.trait.power-parry")
def test_a_plain_hit_uses_up_the_plain_parry_first():
    table = position(ann("club", "power-hammer"), bob("power-sword", "sword"))
    fight(table, "4 4  1 1", "(club)", "(power hammer)")
    assert asked(table) == (1, "strike")


@rule("underhive.trait.power")
@pytest.mark.parametrize(("dice", "wounds"), [("5 3 5", 3), ("6 3", 2), ("6 2", 5)])
def test_a_six_with_a_power_weapon_denies_the_save_and_adds_damage_if_it_wounds(dice, wounds):
    table = fight(position(ann("power-hammer"), bob("armour.mesh", wounds=5)), dice)
    assert table["bob"].wounds == wounds


@rule("underhive.trait.power", "underhive.injury.roll")
def test_only_a_natural_six_is_a_power_hit_and_its_damage_adds_an_injury_die():
    table = position(ann("power-sword"), bob(), fighter("Bea", (12, 12)))
    assert fight(table, "5 3 flesh")["bob"].flesh_wounds == 1
    assert fight(position(ann("power-sword"), bob()), "6 3 flesh flesh")["bob"].flesh_wounds == 2


@rule("underhive.trait.pulverise")
@pytest.mark.parametrize(("toughness", "roll"), [(4, 4), (7, 6)])
def test_pulverise_turns_one_flesh_wound_into_a_serious_injury(toughness, roll):
    table = position(ann("renderizer"), bob(toughness=toughness))
    fight(table, f"4 6 flesh flesh {roll}", "Serious Injury")
    assert (table.status("bob"), table["bob"].flesh_wounds) == (Status.INJURED, 1)


@rule("underhive.trait.pulverise")
def test_pulverise_rolls_against_toughness_before_these_flesh_wounds():
    table = fight(position(ann("renderizer"), bob(toughness=4)), "4 6 flesh flesh 3")
    assert (table.status("bob"), table["bob"].flesh_wounds) == (Status.ENGAGED, 2)


@rule("underhive.trait.pulverise")
def test_pulverise_is_a_choice_since_the_flesh_wounds_may_be_deadlier():
    table = fight(position(ann("renderizer"), bob(flesh_wounds=1)), "4 6 flesh flesh 2")
    table.decline()
    assert table["bob"].place is Place.OUT


@rule("underhive.trait.shock")
@pytest.mark.parametrize(("dice", "wounds"), [("5 1", 2), ("6 4", 1), ("6 5", 2)])
def test_a_six_with_a_shock_weapon_wounds_unrolled_but_may_be_saved(dice, wounds):
    table = fight(position(ann("shock-whip"), bob("armour.mesh", wounds=2)), dice)
    assert table["bob"].wounds == wounds


@rule("underhive.trait.versatile")
def test_an_unengaged_whip_is_shot_it_pins_and_draws_no_reaction():
    table = position(ann("shock-whip", ballistic_skill=3, weapon_skill=6), bob(at=(14, 12)))
    table.shoot("Ann", "bob", dice="3 1")
    assert (table.status("bob"), asked(table)) == (Status.PINNED, (0, "action"))


@rule("underhive.trait.versatile")
def test_a_whip_reaches_three_inches_and_cannot_be_shot_while_engaged():
    table = position(ann("shock-whip"), bob(at=(14.1, 12)))
    table.shoot("Ann", "bob")
    assert told(table, "Out of range")
    table = position(ann("shock-whip"), bob()).activate("Ann")
    assert table.refusal(table.shot("Ann", "bob")) == "underhive.action.by-status"


@rule("underhive.trait.versatile")
def test_a_whip_is_no_melee_weapon_against_a_door():
    table = at_the_door("shock-whip", "club")
    table.act("Ann", "fight", "door")
    assert table.refusal(Strike((table.gun("Ann"),))) == "underhive.trait.versatile"


@rule("underhive.trait.unwieldy-melee")
@pytest.mark.parametrize("other", ["sword", "laspistol"])
def test_an_unwieldy_weapon_takes_both_hands(other):
    table = position(ann("renderizer", other), bob())
    table.act("Ann", "fight")
    both = Strike((table.gun("Ann", "renderizer"), table.gun("Ann", other)))
    assert table.refusal(both) == "underhive.trait.unwieldy-melee"


@rule("underhive.skill.bulging-biceps")
def test_bulging_biceps_free_a_hand():
    table = position(ann("renderizer", "sword", "skill.bulging-biceps"), bob())
    table.act("Ann", "fight")
    assert labels(table)[0] == "Attack with renderizer ×1 and sword ×1"

"""The close combat sequence. Unless changed, everyone has WS4+, S3, T3, W1 and A1."""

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
from tests.underhive.table import fighter, go, position
from wartable.underhive.options import Act, Pick, Strike
from wartable.underhive.state import Gun, Place, Posture
from wartable.underhive.status import Status

rule = pytest.mark.rule


def cid(*kit, at=(10, 13), facing=270, **changes):
    """A second foe, at Ann's right hand."""
    return fighter("cid", at, *kit, facing=facing, **changes)


def armings(*fighters):
    table = position(*fighters)
    table.act("Ann", "fight")
    return table


@rule("underhive.melee.sequence", "underhive.action.fight", "underhive.melee.reaction-attacks")
def test_a_whole_combat_goes_attack_then_reaction():
    table = fight(position(ann(), bob()), "4 4 flesh")
    assert (table["bob"].flesh_wounds, asked(table)) == (1, (1, "strike"))
    table.choose("fists", dice="4 4 flesh")
    assert (table["Ann"].flesh_wounds, asked(table)) == (1, (0, "action"))
    assert table["bob"].ready


@rule("underhive.melee.sequence", "underhive.action.fight")
def test_there_is_no_fight_without_contact():
    table = position(ann("sword"), bob(at=(11.1, 12))).activate("Ann")
    assert table.refusal(Act("fight")) == "underhive.action.fight"


@rule("underhive.action.fight")
def test_fight_is_a_basic_action():
    table = fight(position(ann(), bob()), "1")
    table.decline()
    assert table.state.activation.left == 1
    assert table.refusal(Act("fight")) == "underhive.action.basic"


@rule("underhive.melee.hit-roll")
@pytest.mark.parametrize(("dice", "wounds"), [("3", 2), ("4 4", 1)])
def test_a_die_hits_at_the_weapon_skill(dice, wounds):
    assert fight(position(ann(), bob(wounds=2)), dice)["bob"].wounds == wounds


@rule("underhive.melee.hit-roll")
@pytest.mark.parametrize(("dice", "wounds"), [("1", 2), ("2 4", 1)])
def test_a_natural_one_misses_even_with_ws2_and_plus_one(dice, wounds):
    table = position(ann("sword", weapon_skill=2), bob(wounds=2))
    assert fight(table, dice)["bob"].wounds == wounds


@rule("underhive.melee.hit-roll")
def test_a_die_that_needs_seven_cannot_hit():
    table = fight(position(ann("two-handed", weapon_skill=6), bob()), "6")
    assert told(table, "It cannot hit")
    assert asked(table) == (1, "strike")


@rule("underhive.melee.hit-roll", "underhive.melee.attack-dice")
def test_three_attacks_roll_three_dice_and_a_miss_ends_only_its_own():
    table = fight(position(ann(attacks=3), bob(wounds=3)), "1 4 5  4 4")
    assert table["bob"].wounds == 1


@rule("underhive.melee.turn-to-face")
@pytest.mark.parametrize(("dice", "wounds"), [("4", 2), ("5 4", 1)])
def test_turning_to_face_costs_one_to_hit(dice, wounds):
    table = fight(position(ann(facing=180), bob(wounds=2)), dice)
    assert (table["Ann"].facing, table["bob"].wounds) == (0, wounds)


@rule("underhive.melee.turn-to-face")
def test_a_fighter_may_turn_any_way_that_keeps_its_foe_in_the_arc():
    table = armings(ann("club"), bob())
    table.choose(Strike((table.gun("Ann"),), 40.0), dice="4")
    assert (table["Ann"].facing, needs(table, "hit")) == (40, [5])


@rule("underhive.melee.turn-to-face")
def test_a_reacting_fighter_pays_for_turning_too():
    table = fight(position(ann(), bob(facing=0)), "1")
    table.choose("Turn and attack", dice="4")
    assert needs(table, "hit") == [4, 5]


@rule("underhive.melee.turn-to-face", "underhive.melee.charge-bonus")
def test_a_charger_faces_for_free_and_has_an_extra_die():
    table = position(ann(at=(6, 12), facing=180), bob())
    table.charge("Ann", "bob", go((10, 12)), "fists ×2", dice="1  3 3")
    assert needs(table, "hit") == [4]
    table.choose("fists ×1", dice="3")


@rule("underhive.melee.pick-weapons", "underhive.trait.melee", "underhive.melee.dual-weapons")
def test_up_to_two_melee_weapons_or_pistols_are_picked():
    table = armings(ann("sword", "laspistol", "lasgun"), bob())
    assert labels(table) == [
        "Attack with laspistol ×1 and sword ×1",
        "Attack with sword ×1",
        "Attack with laspistol ×1",
        "Attack with fists ×1",
    ]
    lasgun = Strike((table.gun("Ann", "lasgun"),))
    assert table.refusal(lasgun) == "underhive.melee.pick-weapons"


@rule("underhive.melee.pick-weapons")
@pytest.mark.parametrize("weapons", [("sword", "axe", "club"), ("sword", "sword")])
def test_three_weapons_or_one_twice_are_refused(weapons):
    table = armings(ann("sword", "axe", "club"), bob(), cid())
    strike = Strike(tuple(table.gun("Ann", each) for each in weapons))
    assert table.refusal(strike) == "underhive.melee.pick-weapons"


@rule("underhive.melee.pick-weapons", "underhive.melee.dual-weapons")
def test_an_empty_pistol_cannot_be_picked_and_fists_are_no_second_weapon():
    table = armings(ann("laspistol", "sword", empty=(Gun(0, "standard"),)), bob())
    assert labels(table) == ["Attack with sword ×1", "Attack with fists ×1"]


@rule("underhive.melee.unarmed")
def test_fists_have_the_fighters_strength_no_ap_and_damage_one():
    table = fight(position(ann("lasgun", strength=4), bob("armour.mesh", wounds=3)), "4 3 4")
    assert (strengths(table), needs(table, "save"), table["bob"].wounds) == ([4], [5], 2)


@rule("underhive.melee.split-dice", "underhive.melee.dual-weapons")
@pytest.mark.parametrize(
    ("attacks", "splits"),
    [(2, ["axe ×1 and sword ×2", "axe ×2 and sword ×1"]), (3, ["axe ×2 and sword ×2"])],
)
def test_dice_are_split_evenly_and_the_owner_places_an_odd_one(attacks, splits):
    table = armings(ann("sword", "axe", attacks=attacks), bob())
    assert [each for each in labels(table) if " and " in each] == [
        f"Attack with {each}" for each in splits
    ]


@rule("underhive.melee.split-dice")
def test_each_weapon_rolls_its_own_dice():
    table = position(ann("sword", "axe", attacks=2), bob(wounds=3))
    fight(table, "3 2  4  4  3", using="axe ×1 and sword ×2")
    assert (needs(table, "hit"), strengths(table), table["bob"].wounds) == ([3, 4], [3, 4], 1)


@rule("underhive.melee.pistol-one-die")
@pytest.mark.parametrize(
    ("kit", "dice"),
    [
        (("laspistol", "sword"), "laspistol ×1 and sword ×3"),
        (("laspistol",), "fists ×2 and laspistol ×1"),
        (("laspistol", "autopistol"), "autopistol ×1 and fists ×2 and laspistol ×1"),
    ],
)
def test_a_pistol_takes_one_die_of_a_fighter_with_three_attacks(kit, dice):
    assert labels(armings(ann(*kit, attacks=3), bob()))[0] == f"Attack with {dice}"


@rule("underhive.melee.pistol-accuracy", "underhive.melee.pistol-one-die")
def test_a_pistol_uses_weapon_skill_without_accuracy_and_pins_nobody():
    table = position(ann("laspistol", ballistic_skill=2, strength=5), bob())
    fight(table, "4 1 3")
    assert (needs(table, "hit"), strengths(table)) == ([4], [3])
    assert table.status("bob") is Status.ENGAGED


@rule("underhive.melee.pistol-one-die")
def test_rapid_fire_hits_all_stay_on_the_target():
    table = position(ann("autopistol"), bob(wounds=4), fighter("dan", (12.5, 12)))
    assert fight(table, "4 3  4 4 4")["bob"].wounds == 1


@rule("underhive.melee.pistol-one-die")
def test_a_pistol_can_run_dry_in_close_combat_even_on_a_miss():
    table = fight(position(ann("laspistol"), bob()), "1 ammo 1")
    assert table["Ann"].empty == (table.gun("Ann"),)


@rule("underhive.melee.pistol-one-die")
def test_an_overloading_pistol_hits_before_it_takes_its_owner_out():
    table = position(ann("plasma-pistol"), bob(wounds=4))
    fight(table, "4 ammo 5 3  2", using="maximal")
    assert (table["bob"].wounds, table["Ann"].place) == (1, Place.OUT)
    assert asked(table) == (1, "action")


@rule("underhive.melee.targets")
def test_dice_are_shared_among_foes_in_the_arc_before_any_is_rolled():
    table = position(ann(attacks=2, facing=45), bob(wounds=2), cid(wounds=2))
    fight(table, "", "cid")
    table.choose("bob", dice="5 5  4 4")
    assert (table["bob"].wounds, table["cid"].wounds) == (1, 1)


@rule("underhive.melee.targets", "underhive.melee.turn-to-face")
def test_a_foe_outside_the_arc_is_attacked_only_by_turning():
    fighters = ann(attacks=2), bob(), cid(at=(9, 12), facing=0, wounds=2)
    table = fight(position(*fighters), "5 1  1")
    assert told(table, "Ann attacks bob")
    table = fight(position(*fighters), "5 6  4", using="Turn and attack")
    assert table["cid"].wounds == 1


@rule("underhive.melee.targets")
def test_a_facing_with_no_foe_in_it_and_a_target_not_engaged_are_refused():
    table = armings(ann(facing=45), bob(), cid(), fighter("dan", (12, 14)))
    assert table.refusal(Strike((), 225.0)) == "underhive.melee.targets"
    table.choose("Attack with")
    assert table.refusal(Pick(table.id("dan"))) == "underhive.melee.targets"


BEA, CAT = fighter("Bea", (12, 12), facing=180), fighter("Cat", (11, 11), facing=90)


@rule("underhive.melee.assist")
@pytest.mark.parametrize(
    ("others", "need"),
    [
        ([BEA], 3),
        ([BEA, CAT], 2),
        ([fighter("Bea", (12.1, 12))], 4),
        ([BEA, fighter("dan", (13, 12))], 4),
        ([fighter("Bea", (12, 12), broken=True)], 4),
    ],
    ids=["one", "two", "not-engaged", "busy", "broken"],
)
def test_each_friend_fighting_only_the_target_assists(others, need):
    assert needs(fight(position(ann(), bob(), *others), "1"), "hit") == [need]


@rule("underhive.melee.interference")
@pytest.mark.parametrize(
    ("others", "need"),
    [
        ([cid()], 5),
        ([cid(), fighter("dan", (9, 12))], 6),
        ([cid(), fighter("Bea", (10, 14))], 4),
        ([cid(broken=True)], 4),
        ([cid(posture=Posture.INJURED)], 4),
    ],
    ids=["one", "two", "busy", "broken", "injured"],
)
def test_each_other_foe_fighting_only_the_attacker_interferes(others, need):
    assert needs(fight(position(ann(), bob(), *others), "1"), "hit") == [need]


@rule("underhive.melee.reaction-attacks", "underhive.melee.assist")
def test_every_foe_reacts_in_its_owners_order_even_one_not_attacked():
    table = fight(position(ann(), bob(ready=False), cid()), "1")
    assert asked(table) == (1, "order")
    table.choose("cid", "fists", dice="2")
    table.choose("fists", dice="2")
    assert needs(table, "hit") == [5, 3, 3]
    assert asked(table) == (0, "action")


@rule("underhive.melee.reaction-attacks", "underhive.melee.interference")
def test_reactions_go_at_the_attacker_alone_and_are_not_limited_in_a_round():
    table = position(ann(), bob(ready=False), fighter("Bea", (11, 13), facing=270))
    fight(table, "1")
    table.choose("fists", dice="4")
    table.decline()
    fight(table, "1", name="Bea")
    table.choose("Turn and attack", dice="5")
    assert needs(table, "hit") == [3, 5, 3, 6]
    assert told(table, "bob strikes back at Ann")
    assert told(table, "bob strikes back at Bea")


@rule("underhive.melee.reaction-attacks")
def test_a_reaction_that_kills_gives_no_consolidation_and_ends_the_reactions():
    table = fight(position(ann(), bob(), cid()), "1")
    table.choose("bob", "fists", dice="3 4 out")
    assert asked(table) == (1, "activate")


@rule("underhive.melee.reaction-attacks", "underhive.melee.consolidate")
def test_a_seriously_injured_foe_does_not_react_and_the_attacker_may_shift_two_inches():
    table = fight(position(ann(), bob()), "4 4 serious")
    table.decline()
    assert asked(table) == (0, "move")
    assert table.refusal(go((7.9, 12))) == "underhive.melee.consolidate"
    table.choose(go((8, 12)))
    assert place(table, "Ann") == (8, 12)


@rule("underhive.melee.consolidate")
def test_consolidating_into_an_enemy_engages_it_but_gives_no_attack():
    table = fight(position(ann(), bob(), cid(at=(10, 15))), "4 4 out  6 6")
    assert table.refusal(go((10, 13.5))) == "underhive.melee.consolidate"
    table.choose(go((10, 14)))
    assert table.status("Ann") is Status.ENGAGED
    assert (asked(table), table.state.activation.left) == ((0, "action"), 1)


@rule("underhive.melee.consolidate")
def test_an_attacker_still_engaged_does_not_consolidate():
    table = fight(position(ann(), bob(), cid()), "5 4 out")
    table.decline()
    assert asked(table) == (0, "action")


@rule("underhive.terrain.barricade")
@pytest.mark.parametrize(
    ("at", "engaged"),
    [((11.3, 12), True), ((11.3, 12.74), True), ((11.3, 12.8), False), ((11.4, 12), False)],
    ids=["opposite", "half-an-inch", "just-over", "not-touching"],
)
def test_foes_touching_a_barricade_within_half_an_inch_are_engaged(at, engaged):
    table = position(ann(), bob(at=at), pieces=[barricade(10.65)])
    assert (table.status("Ann") is Status.ENGAGED) == engaged


@rule("underhive.terrain.barricade")
def test_foes_on_the_same_side_of_a_barricade_must_touch():
    table = position(ann(at=(10, 11.4)), bob(at=(10, 12.6)), pieces=[barricade(10.65)])
    assert table.status("Ann") is Status.ACTIVE


@rule("underhive.terrain.barricade-melee")
def test_both_sides_have_minus_one_across_a_barricade():
    table = fight(position(ann(), bob(at=(11.3, 12)), pieces=[barricade(10.65)]), "4")
    table.choose("fists", dice="4")
    assert needs(table, "hit") == [5, 5]


@rule("underhive.terrain.barricade", "underhive.action.charge")
def test_a_charge_engages_across_a_barricade_and_stands_up_a_pinned_foe():
    foe = bob(at=(11.3, 12), posture=Posture.PINNED)
    table = position(ann(at=(6, 12)), foe, pieces=[barricade(10.65)])
    table.charge("Ann", "bob", "Engage bob", "Face Ann", "fists ×2", dice="1  4 4")
    assert (place(table, "Ann"), table.status("bob")) == ((10, 12), Status.ENGAGED)

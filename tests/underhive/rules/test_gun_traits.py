"""Knockback, Scattershot, Gas, Fear, Toxin, Flash and Blaze."""

import pytest

from tests.underhive.rules.firing_range import (
    INJURED,
    PINNED,
    UPRIGHT,
    ann,
    away,
    bob,
    events,
    is_out,
    lost,
    marker,
    near,
    needs,
    pinned,
    refused,
    rule,
    scene,
)
from tests.underhive.table import box, fighter
from wartable.underhive.content import Arm
from wartable.underhive.options import Act
from wartable.underhive.state import Boon, Until

SYNTH = "wargear.chem-synth"


@rule("trait.knockback")
@pytest.mark.parametrize(("roll", "gap"), [(4, 6), (3, 5)])
def test_a_natural_hit_roll_of_the_targets_strength_knocks_it_back(roll, gap):
    """Aiming makes a 3 hit, but adds nothing for Knockback."""
    table = scene(ann("stub-cannon"), bob(5, strength=4))
    table.act("Ann", "aim")
    table.shoot("Ann", "bob", dice=f"{roll} 1 3")
    assert (table["bob"].at, lost(table)) == (near(*away(gap)), 1)


@rule("trait.knockback")
def test_knockback_goes_by_current_strength():
    stronger = (Boon("strength", 2, Until.ROUND, "Stimm-slugs", "wargear.stimm-slug"),)
    table = scene(ann("stub-cannon"), bob(5, boons=stronger))
    table.shoot("Ann", "bob", dice="4 1 1")
    assert table["bob"].at == away(5)


@rule("trait.knockback", "trait.knockback-blocked")
@pytest.mark.parametrize(("walls", "gap", "wounds"), [((), 7, 4), ({(5, 5), (5, 6)}, 6.5, 6)])
def test_several_hits_shove_once_and_each_gains_the_damage(walls, gap, wounds):
    table = scene(ann("combat-shotgun"), bob(6), walls=walls)
    table.shoot("Ann", "bob", dice="4 2 3 3")
    assert (table["bob"].at, lost(table)) == (near(*away(gap)), wounds)


@rule("trait.knockback-blocked")
@pytest.mark.parametrize(("room", "damage"), [(1, 1), (0.9, 2), (0, 2)])
@pytest.mark.parametrize("thing", ["wall", "barricade", "friend", "enemy"])
def test_a_shove_cut_short_adds_one_damage(thing, room, damage):
    """Whatever stops bob does so with his centre at x = 9.5."""
    others = {"friend": [fighter("cy", (10.5, 12))], "enemy": [fighter("Cy", (11.5, 12))]}
    table = scene(
        ann("stub-cannon"),
        bob(6.5 - room),
        *others.get(thing, []),
        walls={(5, 5), (5, 6)} if thing == "wall" else (),
        pieces=[marker("barricade", (10.15, 12))] * (thing == "barricade"),
    )
    table.shoot("Ann", "bob", dice="4 1 3")
    assert (table["bob"].at, lost(table)) == (near(9.5, 12), damage)


@rule("trait.knockback-blocked")
def test_a_friend_alongside_does_not_block_the_shove():
    table = scene(ann("stub-cannon"), bob(5), fighter("cy", (8, 13)))
    table.shoot("Ann", "bob", dice="6 1 3")
    assert (table["bob"].at, lost(table)) == (near(9, 12), 1)


@rule("trait.knockback-blocked")
def test_a_pitfall_is_not_a_block():
    table = scene(ann("stub-cannon"), bob(5), pitfalls=[box(9, 10, 11, 14)])
    table.shoot("Ann", "bob", dice="4 1 4 3")
    assert (table["bob"].at, lost(table), pinned(table)) == (near(8.5, 12), 1, {"bob"})


@rule("trait.knockback-blocked", "skill.marksman-critical")
def test_damage_is_doubled_before_a_blocked_shove_adds_one():
    table = scene(ann("shotgun", "skill.marksman"), bob(6), walls={(5, 5), (5, 6)})
    table.shoot("Ann", "bob", dice="6 1 3")
    assert lost(table) == 2 * 2 + 1


@rule("trait.knockback-blast", "grenade.frag")
@pytest.mark.parametrize(("roll", "y"), [(3, 13), (2, 12)])
def test_a_blast_rolls_for_knockback_and_shoves_from_its_centre(roll, y):
    table = scene(ann("frag-grenade"), bob(6))
    table.shoot("Ann", (9, 11), dice=f"6 {roll} 4 4")
    assert (table["bob"].at, lost(table)) == (near(9, y), 1)


@rule("trait.knockback-blast")
def test_a_fighter_dead_centre_is_thrown_a_random_way():
    table = scene(ann("frag-grenade"), bob(6))
    table.shoot("Ann", away(6), dice="6 3 arrow 270 1 4")
    assert table["bob"].at == near(9, 11)


@rule("trait.scattershot")
def test_scattershot_makes_a_d6_of_wound_rolls():
    table = scene(ann("sawn-off-shotgun"), bob(4))
    table.shoot("Ann", "bob", dice="2 1  5  4 3 6 1 4")
    assert lost(table) == 3


def gassed(dice, *kit, **changes):
    table = scene(ann("chem-thrower"), bob(5, *kit, **changes))
    table.shoot("Ann", away(5), dice=f"1 {dice}")
    return table


@rule("trait.gas")
def test_gas_neither_pins_nor_wounds_but_rolls_one_injury_die_past_any_armour():
    table = gassed("3 flesh", "armour.mesh")
    assert (table["bob"].flesh_wounds, lost(table), pinned(table)) == (1, 0, set())


@rule("trait.gas", "wargear.respirator", "wargear.filter-plugs")
@pytest.mark.parametrize(
    ("kit", "changes", "need"),
    [
        ((), {}, 3),
        ((), {"flesh_wounds": 1}, 2),
        ((), {"toughness": 7}, 6),
        (("wargear.filter-plugs",), {}, 4),
        (("wargear.respirator",), {}, 5),
        (("wargear.respirator", "wargear.filter-plugs"), {}, 5),
        (("wargear.respirator",), {"toughness": 5}, 6),
    ],
)
def test_gas_takes_hold_on_the_targets_toughness_or_a_six(kit, changes, need):
    assert not is_out(gassed(need - 1, *kit, **changes))
    assert is_out(gassed(f"{need} out", *kit, **changes))


@rule("wargear.filter-plugs")
def test_filter_plugs_last_the_battle_and_are_kept_behind_a_respirator():
    plugs = "wargear.filter-plugs"
    assert gassed(3, plugs)["bob"].spent == (plugs,)
    assert needs(gassed(3, plugs, spent=(plugs,)), "wound-roll") == [4]
    assert gassed(3, plugs, "wargear.respirator")["bob"].spent == ()


@rule("wargear.respirator", "wargear.filter-plugs")
@pytest.mark.parametrize("gear", ["wargear.respirator", "wargear.filter-plugs"])
def test_breathing_gear_does_not_stop_bullets(gear):
    table = scene(ann("lasgun"), bob(5, gear))
    table.shoot("Ann", "bob", dice="3 1 4")
    assert (lost(table), table["bob"].spent) == (1, ())


@rule("trait.fear", "grenade.scare")
@pytest.mark.parametrize(
    ("rolls", "broken"), [("2 6", False), ("3 4 5 6", False), ("3 4 4 3 3", True)]
)
def test_fear_puts_a_nerve_test_at_minus_two_in_place_of_the_injury_roll(rolls, broken):
    table = scene(ann("scare-grenade"), bob(6))
    table.shoot("Ann", away(6), dice=f"4 {rolls}")
    assert (table["bob"].broken, events(table, "injury-roll")) == (broken, [])


def needled(dice, *kit, poisoned=False, wounds=1):
    table = scene(ann("needle-bolter", SYNTH), bob(5, *kit, wounds=wounds))
    if poisoned:
        table.act("Ann", "synthesize-poison")
    table.shoot("Ann", "bob", mode="needle", dice=f"3 1 {dice}")
    return table


@rule("trait.toxin")
@pytest.mark.parametrize("kit", [(), ("skill.true-grit", "wargear.bio-booster")])
def test_toxin_sets_two_dice_against_one_plus_toughness(kit):
    lower, level, higher = (needled(f"3 {dose} 4", *kit) for dose in ("3 3", "3 4", "4 4"))
    assert (lower["bob"].posture, lower["bob"].flesh_wounds, lost(lower)) == (PINNED, 0, 1)
    assert (level["bob"].posture, is_out(level), is_out(higher)) == (INJURED, False, True)


@rule("trait.toxin")
def test_toxin_must_wound_pass_the_save_and_take_the_last_wound():
    assert lost(needled("2")) == 0
    assert lost(needled("3 6", "armour.mesh")) == 0
    assert lost(needled("3", wounds=2)) == 1


@rule("action.synthesize-poison", "wargear.chem-synth")
def test_poison_lowers_toughness_for_both_toxin_rolls():
    """Strength 4 is twice Toughness 2; and then 7 beats 4 + 2."""
    assert is_out(needled("2 3 4 4", poisoned=True))


@rule("action.synthesize-poison")
def test_poison_helps_gas_and_nothing_else():
    table = scene(ann("chem-thrower", SYNTH), bob(5))
    table.act("Ann", "synthesize-poison")
    table.shoot("Ann", away(5), dice="1 2 out")
    assert is_out(table)
    table = scene(ann("lasgun", SYNTH), bob(5))
    table.act("Ann", "synthesize-poison")
    table.shoot("Ann", "bob", dice="3 1 3")
    assert lost(table) == 0


@rule("action.synthesize-poison")
@pytest.mark.parametrize(("cool", "need"), [("3 4", 3), ("3 3", 4)])
def test_an_engaged_fighter_needs_a_cool_check_to_make_poison(cool, need):
    table = scene(ann("stiletto-knife", SYNTH), bob(0))
    table.act("Ann", "synthesize-poison", dice=cool)
    table.act("Ann", "fight", "", "tiletto", dice="4 1")
    assert needs(table, "wound-roll") == [need]


@rule("action.synthesize-poison")
def test_poison_does_not_outlast_the_activation():
    table = scene(ann("stiletto-knife", SYNTH), bob(0, "club"))
    table.act("Ann", "synthesize-poison", dice="6 6")
    assert table.refusal(Act("synthesize-poison")) == "underhive.action.basic"
    table.decline()
    table.act("bob", "fight", "", "lub", "tiletto", dice="1  4 1")
    assert needs(table, "wound-roll") == [4]


@rule("wargear.chem-synth")
def test_poison_takes_a_chem_synth_and_a_fighter_on_its_feet():
    act = Act("synthesize-poison")
    assert scene(ann()).refusal(act) == "underhive.wargear.chem-synth"
    assert scene(ann(SYNTH, posture=PINNED)).refusal(act) == "underhive.action.by-status"


def flashed(roll, *kit, **changes):
    table = scene(ann("photon-flash"), bob(6, *kit, **changes))
    table.shoot("Ann", away(6), dice=f"4 {roll} 5")
    return table


@rule("trait.flash", "wargear.photo-goggles", "grenade.photon-flash")
@pytest.mark.parametrize(("kit", "need"), [((), 4), (("wargear.photo-goggles",), 3)])
def test_a_flash_pins_and_blinds_those_who_fail_initiative(kit, need):
    passed, failed = flashed(need, *kit)["bob"], flashed(need - 1, *kit)["bob"]
    assert (passed.blinded, passed.ready, passed.posture) == (False, True, PINNED)
    assert (failed.blinded, failed.ready, failed.wounds) == (True, False, 9)


@rule("trait.flash", "trait.flash-blinded")
@pytest.mark.parametrize("ready", [True, False])
def test_the_blinded_lose_one_ready_marker_and_see_again_on_activating(ready):
    table = flashed(1, ready=ready)
    table.decline()
    table.decline(dice="1 6")
    assert (table.state.round, table["bob"].ready, table["bob"].blinded) == (2, ready, True)
    if ready:
        assert not table.activate("bob")["bob"].blinded


@rule("trait.flash-blinded")
@pytest.mark.parametrize(("dice", "wounds"), [("5", 0), ("6 4", 1)])
def test_the_blinded_strike_back_only_on_a_natural_six(dice, wounds):
    table = scene(ann("sword", wounds=9), bob(0, "flail", blinded=True, weapon_skill=2))
    table.act("Ann", "fight", "", "word", dice="1")
    table.choose("lail", dice=dice)
    assert lost(table, "Ann") == wounds


@rule("trait.flash-blinded")
def test_the_blinded_cannot_shoot_even_when_ordered_to():
    table = scene(ann("lasgun", blinded=True), fighter("Cy", (2, 15), "skill.overseer"), bob(5))
    table.act("Cy", "order", "Ann")
    assert refused(table) == "trait.flash-blinded"


def inferno(dice, **changes):
    table = scene(ann(Arm("shotgun", ammunition=("inferno",))), bob(5, **changes))
    table.shoot("Ann", "bob", mode="inferno", dice=dice)
    return table["bob"].burning


@rule("trait.blaze")
def test_a_target_hit_catches_fire_on_four_wounded_or_not():
    assert inferno("4 1 1 4")
    assert not inferno("4 1 4 3")
    assert not inferno("3 1")
    assert not inferno("4 1 4 out", wounds=1)
    assert inferno("4 1 1", burning=True)


def alight(*others, walls=(), **changes):
    """Cy is on fire, in the middle of the floor."""
    return scene(
        ann(),
        fighter("Cy", (12, 12), burning=True, **{"wounds": 9} | changes),
        *others,
        walls=walls,
    )


@rule("trait.blaze-activation")
@pytest.mark.parametrize(
    ("friends", "need"),
    [
        ([], 6),
        ([fighter("Dee", (12, 14))], 5),
        ([fighter("Dee", (12, 14)), fighter("Eve", (12, 10))], 4),
        ([fighter("Dee", (12, 14.1)), fighter("Eve", (12, 10), posture=PINNED)], 6),
    ],
)
def test_the_flames_go_out_on_six_with_one_for_each_active_friend_at_hand(friends, need):
    saved, burning = alight(*friends).activate("Cy"), alight(*friends).activate("Cy")
    saved.decline(dice=f"{need}")
    assert (saved["Cy"].burning, saved.state.activation.left) == (False, 2)
    burning.decline(dice=f"{need - 1} 1 arrow 0 1 1")
    assert burning["Cy"].burning


@rule("trait.blaze-burning", "trait.blaze-no-attacks")
def test_a_fighter_who_burns_on_is_hit_and_runs_and_does_nothing_else():
    """Strength 3 wounds on 4+, and AP -1 makes mesh a 6+."""
    table = scene(ann(), fighter("Cy", (12, 12), "armour.mesh", burning=True, wounds=9))
    table.activate("Cy").decline(dice="5 4 5 hit 90 3 4")
    assert (lost(table, "Cy"), table["Cy"].at) == (1, near(12, 19))
    assert (table["Cy"].posture, table.decision.seat) == (UPRIGHT, 1)


@rule("trait.blaze-burning")
@pytest.mark.parametrize(
    ("others", "walls", "x"), [([bob(14)], (), 15), ([], {(8, 5), (8, 6)}, 15.5)]
)
def test_a_burning_run_stops_at_a_wall_or_an_inch_from_an_enemy(others, walls, x):
    table = alight(*others, walls=walls)
    table.activate("Cy").decline(dice="1 1 arrow 0 6 6")
    assert table["Cy"].at == near(x, 12)


@rule("trait.blaze-burning", "action.extinguish-flames")
@pytest.mark.parametrize(("others", "changes"), [([bob(10)], {}), ([], {"posture": INJURED})])
def test_the_engaged_and_the_injured_burn_where_they_are_and_cannot_roll(others, changes):
    table = alight(*others, **changes).activate("Cy", dice="5 4")
    assert (lost(table, "Cy"), table["Cy"].at) == (1, (12, 12))


@rule("trait.blaze-burning")
def test_burning_replaces_the_run_of_a_broken_fighter():
    table = alight(broken=True).activate("Cy", dice="5 1 arrow 90 1 1")
    assert (table["Cy"].at, table.decision.seat) == (near(12, 14), 1)


@rule("action.extinguish-flames")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED])
@pytest.mark.parametrize(("dice", "burns"), [("2", False), ("1 4", True)])
def test_dropping_to_roll_adds_four_and_uses_the_activation(posture, dice, burns):
    table = alight(posture=posture).activate("Cy")
    table.choose("Drop and roll", dice=dice)
    assert (table["Cy"].burning, lost(table, "Cy"), pinned(table)) == (burns, burns, {"Cy"})
    assert (table["Cy"].at, table.decision.seat) == ((12, 12), 1)


@rule("trait.blaze-no-attacks")
def test_a_burning_fighter_makes_no_reaction_attacks():
    table = scene(ann("sword"), bob(0, "sword", burning=True))
    table.act("Ann", "fight", "", "word", dice="1")
    assert (table.decision.kind, table.decision.seat) == ("action", 0)

"""The skills of those who shoot, and of those who are shot at."""

import pytest

from tests.underhive.rules.firing_range import (
    INJURED,
    PINNED,
    UPRIGHT,
    ann,
    away,
    bob,
    events,
    lost,
    marker,
    near,
    needs,
    pinned,
    refused,
    rule,
    scene,
    screen,
    to_hit,
)
from tests.underhive.table import fighter, go
from wartable.underhive.content import Arm
from wartable.underhive.options import Act

DODGE, WATCH, BICEPS = "skill.dodge", "skill.overwatch", "skill.bulging-biceps"


@rule("skill.dodge")
@pytest.mark.parametrize(("dice", "wounds"), [("3", 0), ("4 6", 0), ("4 5 6", 0), ("4 5 5", 1)])
def test_a_wound_is_dodged_on_a_six_before_the_save(dice, wounds):
    table = scene(ann("lasgun"), bob(5, DODGE, "armour.flak"))
    table.shoot("Ann", "bob", dice=f"3 1 {dice}")
    assert (lost(table), pinned(table)) == (wounds, {"bob"})


@rule("skill.dodge")
def test_close_combat_wounds_are_dodged_and_burning_is_not():
    table = scene(ann("sword"), bob(0, DODGE))
    table.act("Ann", "fight", "", "word", dice="4 4 6")
    assert lost(table) == 0
    table = scene(ann(), fighter("Cy", (12, 12), DODGE, burning=True, wounds=2))
    table.activate("Cy").decline(dice="1 4 arrow 0 1 1")
    assert lost(table, "Cy") == 1


def under_a_blast(dice, *others):
    table = scene(ann("grenade-launcher"), bob(9, DODGE), *others)
    table.shoot("Ann", (12, 11), dice=f"4 1 {dice}")
    return table


@rule("skill.dodge-area")
def test_a_six_gives_a_two_inch_step_from_under_a_blast():
    table = under_a_blast("6", fighter("Cy", (15.5, 12)))
    assert (table.decision.seat, pinned(table)) == (1, set())
    assert table.refusal(go((12, 14.1)))
    assert table.refusal(go((13.9, 12))) == "underhive.move.one-inch"
    table.choose(go((12, 14)))
    assert (lost(table), pinned(table)) == (0, set())


@rule("skill.dodge-area")
def test_a_dodger_still_under_the_blast_is_hit_and_does_not_roll_again():
    stepped = under_a_blast("6")
    stepped.choose(go((12, 13)), dice="1 4")
    assert (lost(stepped), lost(under_a_blast("5 1 4"))) == (1, 1)


@rule("skill.dodge-area")
def test_the_flame_template_is_dodged_by_stepping_aside():
    table = scene(ann("chem-thrower"), bob(3, DODGE))
    table.shoot("Ann", away(3), go((6, 14)), dice="1 6")
    assert events(table, "caught")[0].data["fighters"] == ()


@rule("skill.evade")
@pytest.mark.parametrize(
    ("gap", "share", "changes", "need"),
    [
        (8, -1, {}, 3),
        (8.1, -1, {}, 6),
        (8.1, 0.3, {}, 5),
        (8, -1, {"posture": PINNED}, 2),
        (8, -1, {"broken": True}, 2),
    ],
)
def test_evade_helps_an_active_fighter_in_the_open(gap, share, changes, need):
    target = bob(gap, "skill.evade", **changes)
    assert to_hit(scene(ann("laspistol"), target, pieces=[screen(gap, share)])) == need


@rule("skill.lie-low")
def test_one_lying_low_is_a_target_only_at_short_range():
    def table(weapon, gap, posture=PINNED):
        return scene(ann(weapon), bob(gap, "skill.lie-low", posture=posture))

    assert refused(table("laspistol", 8.1)) == "skill.lie-low"
    assert refused(table("laspistol", 8.1, INJURED)) == "skill.lie-low"
    assert to_hit(table("laspistol", 8)) == 2
    assert to_hit(table("laspistol", 8.1, UPRIGHT)) == 4
    assert to_hit(table("krak-grenade", 8.1)) == 6


@rule("skill.nerves-of-steel")
@pytest.mark.parametrize(("cool", "posture"), [("3 4", UPRIGHT), ("3 3", PINNED)])
def test_nerves_of_steel_keep_a_fighter_up_but_not_unhurt(cool, posture):
    table = scene(ann("autogun"), bob(5, "skill.nerves-of-steel"))
    table.shoot("Ann", "bob", dice=f"3 2 {cool} 4 4")
    assert (table["bob"].posture, lost(table)) == (posture, 2)


@rule("skill.ballistics-expert")
@pytest.mark.parametrize(
    ("sights", "check", "need"),
    [((), "3 4", 4), ((), "3 3", 5), (("attachment.mono-sight",), "3 4", 3)],
)
def test_a_ballistics_expert_may_aim_one_better(sights, check, need):
    shooter = ann(Arm("stub-cannon", sights), "skill.ballistics-expert", ballistic_skill=6)
    table = scene(shooter, bob(5))
    table.act("Ann", "aim", dice=check)
    assert to_hit(table) == need


@rule("skill.fast-shot")
def test_a_fast_shot_shoots_twice_but_not_with_an_unwieldy_weapon():
    table = scene(ann("lasgun", "rivet-cannon", "skill.fast-shot"), bob(5))
    to_hit(table)
    assert refused(table, weapon="rivet-cannon") == "trait.unwieldy-shooting"
    to_hit(table)
    assert (needs(table), table.decision.seat) == ([3, 3], 1)
    table = scene(ann("rivet-cannon", "skill.fast-shot"), bob(5))
    assert (to_hit(table), table.decision.seat) == (4, 1)


@rule("skill.bulging-biceps", "skill.fast-shot")
def test_bulging_biceps_let_a_fast_shot_fire_a_heavy_weapon_twice():
    table = scene(ann("rivet-cannon", "skill.fast-shot", BICEPS), bob(5))
    assert [to_hit(table), to_hit(table)] == [4, 4]


@rule("skill.bulging-biceps")
def test_bulging_biceps_wield_a_second_weapon_beside_an_unwieldy_one():
    def pairs(*skills):
        table = scene(ann("renderizer", "sword", *skills), bob(0))
        table.act("Ann", "fight")
        return [each for each in table.decision.options if len(each.weapons) == 2]

    assert pairs(BICEPS)
    assert not pairs()


@rule("skill.gunfighter")
def test_a_gunfighter_fires_at_two_targets_with_no_penalty_testing_for_each():
    def fire(first, second, dice):
        shooter = ann("laspistol", "stub-gun", "skill.gunfighter")
        table = scene(shooter, bob(5.5), fighter("cy", (6, 15)), fighter("dee", (7.7, 8.7)))
        stub = table.gun("Ann", "stub-gun")
        table.shoot("Ann", first, second=stub, second_target=table.id(second), dice=dice)
        assert needs(table) == [2, 2]
        return pinned(table)

    assert fire("cy", "bob", "3 4  2 1 1  2 1 1") == {"cy", "bob"}
    assert fire("bob", "dee", "3 4  3 3  2 1 1  2 1 1") == {"bob", "cy"}


@rule("skill.hip-shooting")
def test_run_and_gun_takes_the_skill_and_both_actions():
    assert scene(ann("lasgun")).refusal(Act("run-and-gun")) == "underhive.skill.hip-shooting"
    table = scene(ann("lasgun", "skill.hip-shooting"))
    table.act("Ann", "aim")
    assert table.refusal(Act("run-and-gun")) == "underhive.action.double"


def run_up(*kit):
    table = scene(ann("skill.hip-shooting", *kit), bob(15))
    table.act("Ann", "run-and-gun")
    assert table.refusal(go((12.1, 12)))
    table.choose(go((12, 12), 0))
    return table


@rule("action.run-and-gun", "skill.hip-shooting")
def test_run_and_gun_is_a_double_move_and_a_shot_at_minus_one():
    table = run_up("lasgun", "rivet-cannon")
    assert refused(table, weapon="rivet-cannon") == "trait.unwieldy-shooting"
    assert (to_hit(table), table.decision.seat) == (4, 1)


@rule("action.run-and-gun", "skill.bulging-biceps")
def test_bulging_biceps_run_and_gun_with_a_heavy_weapon():
    assert to_hit(run_up("rivet-cannon", BICEPS)) == 5


@rule("skill.marksman")
def test_a_marksman_takes_no_target_priority_test():
    table = scene(ann("lasgun", "skill.marksman"), bob(10), fighter("cy", (7, 15)))
    table.shoot("Ann", "bob", dice="3 1 1")
    assert pinned(table) == {"bob"}


@rule("skill.marksman-critical")
@pytest.mark.parametrize(
    ("weapon", "target", "dice", "wounds"),
    [
        ("bolt-pistol", "bob", "6 1 3", 4),
        ("bolt-pistol", "bob", "5 1 3", 2),
        ("autogun", "bob", "6 3 4 4 4", 2 + 1 + 1),
        ("autogun", "bob", "6 3 1 4 4", 1 + 1),
        ("sawn-off-shotgun", "bob", "6 1 3 4 4 4", 2 + 1 + 1),
        ("grenade-launcher", away(5), "6 1 1 4", 1),
    ],
)
def test_a_marksmans_natural_six_doubles_the_first_hit_but_no_blast(weapon, target, dice, wounds):
    table = scene(ann(weapon, "skill.marksman"), bob(5))
    table.shoot("Ann", target, dice=dice)
    assert lost(table) == wounds


@rule("skill.precision-shot")
@pytest.mark.parametrize(
    ("weapon", "target", "dice", "wounds"),
    [
        ("lasgun", "bob", "6 1 4", 1),
        ("lasgun", "bob", "5 1 4 5", 0),
        ("autogun", "bob", "6 3 4 4 4", 3),
        ("grenade-launcher", away(5), "6 1 1 4 5", 0),
    ],
)
def test_a_precise_natural_six_denies_every_save_but_not_a_blasts(weapon, target, dice, wounds):
    table = scene(ann(weapon, "skill.precision-shot"), bob(5, "armour.mesh"))
    table.shoot("Ann", target, dice=dice)
    assert lost(table) == wounds


@rule("skill.trick-shot")
def test_a_trick_shot_ignores_a_melee_and_partial_cover_and_halves_full_cover():
    shooter = ann("laspistol", "skill.trick-shot")
    assert to_hit(scene(shooter, bob(10), fighter("Cy", away(11))), strays=1) == 4
    assert to_hit(scene(shooter, bob(10), pieces=[screen(10, 0.3)])) == 4
    assert to_hit(scene(shooter, bob(10), pieces=[screen(10, 0.8)])) == 5


def watched(*kit, others=(), pieces=(), own=(), **changes):
    """Ann declares an Aim under bob's eye."""
    table = scene(ann(*own, wounds=9), bob(8, WATCH, *kit, **changes), *others, pieces=pieces)
    table.act("Ann", "aim")
    return table


@rule("skill.overwatch")
def test_overwatch_that_pins_ends_the_activation_with_the_action_unmade():
    table = watched("lasgun")
    table.choose("Shoot Ann", dice="3 1 1")
    assert (pinned(table), table["bob"].ready, events(table, "aim")) == ({"Ann"}, False, [])
    assert table.state.activation.fighter == table.id("zed")


@rule("skill.overwatch")
def test_after_a_miss_the_action_is_made():
    table = watched("lasgun")
    table.choose("Shoot Ann", dice="2 1")
    assert (table.state.activation.aim, table.state.activation.left) == (1, 1)
    assert not table["bob"].ready


@rule("skill.overwatch")
def test_overwatch_may_be_held_for_a_later_action():
    table = watched("lasgun")
    table.decline()
    assert table["bob"].ready
    table.act("Ann", "move")
    assert (table.decision.seat, table["Ann"].at) == (1, near(2, 12))


@rule("skill.overwatch")
@pytest.mark.parametrize(
    ("kit", "more"),
    [
        ("lasgun", {"ready": False}),
        ("lasgun", {"posture": PINNED}),
        ("lasgun", {"broken": True}),
        ("lasgun", {"burning": True}),
        ("lasgun", {"facing": 90}),
        ("lasgun", {"others": [fighter("Cy", away(9))]}),
        ("lasgun", {"pieces": [marker("smoke", (6, 12))]}),
        ("rivet-cannon", {}),
    ],
)
def test_overwatch_needs_an_active_readied_watcher_that_can_see_and_fire(kit, more):
    table = watched(kit, **more)
    assert (table.decision.seat, table.state.activation.aim) == (0, 1)


@rule("skill.overwatch", "skill.bulging-biceps")
def test_bulging_biceps_keep_overwatch_with_a_heavy_weapon():
    table = watched("rivet-cannon", BICEPS)
    table.choose("Shoot Ann", dice="4 1 3")
    assert lost(table, "Ann") == 2


@rule("skill.overwatch")
def test_overwatch_is_at_the_actor_with_no_priority_test_and_no_answer():
    table = watched("lasgun", others=[fighter("Cy", (7, 15), "lasgun", WATCH)])
    assert table.refusal(table.shot("bob", "Cy")) == "underhive.shooting.declare"
    table.choose("Shoot Ann", dice="3 1 1")
    assert (pinned(table), table["Cy"].ready) == ({"Ann"}, True)


@rule("skill.overwatch")
def test_a_fighter_already_pinned_goes_on_after_being_hit():
    table = scene(ann(posture=PINNED), bob(8, WATCH, "lasgun"))
    table.act("Ann", "stand-up", "", "Shoot Ann", dice="3 1 1")
    assert table["Ann"].posture is UPRIGHT


@rule("skill.overwatch")
@pytest.mark.parametrize("weapon", ["frag-grenade", "chem-thrower"])
def test_overwatch_with_an_area_weapon_must_cover_the_actor(weapon):
    table = watched(weapon)
    assert table.refusal(table.shot("bob", (6, 14))) == "underhive.shooting.declare"
    assert table.game.legal(table.shot("bob", (2, 12)))


@rule("skill.overwatch")
@pytest.mark.parametrize("weapon", ["frag-grenade", "chem-thrower"])
def test_an_area_weapon_is_offered_against_an_enemy_whose_centre_is_round_a_corner(weapon):
    table = scene(fighter("Ann", (5, 12.2)), bob(8, WATCH, weapon), walls={(3, 6)})
    table.act("Ann", "aim")
    assert table.decision.seat == 1
    assert table.game.legal(table.decision.options[0]).point

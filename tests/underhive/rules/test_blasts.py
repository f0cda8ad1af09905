"""Blast markers, the flame template, grenades, smoke and firing through ductways."""

import pytest

from tests.underhive.rules.firing_range import (
    PINNED,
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
from tests.underhive.table import fighter
from wartable.geometry.plane import Point
from wartable.underhive.content import Arm
from wartable.underhive.options import Reload
from wartable.underhive.terrain import Door, Ductway, Kind

LAUNCHER = "grenade-launcher"
WALL = {(5, row) for row in range(4, 8)}
"""From x = 10 to 12, across the line of fire."""


def burst(table):
    return events(table, "blast")[-1].data["at"]


def caught(table):
    ids = events(table, "caught")[-1].data["fighters"]
    return {table.battle.fighter[each].name for each in ids}


def clouds(table):
    return [each.at for each in table.battle.field.all(Kind.SMOKE)]


@rule("blast.place")
def test_a_blast_is_aimed_at_a_point_in_sight_and_in_arc():
    table = scene(ann(LAUNCHER), bob(3), walls=WALL)
    table.act("Ann", "aim")
    assert refused(table, "bob") == "blast.place"
    assert refused(table, (11, 12)) == "blast.place"
    assert refused(table, (30, 12)) == "blast.place"
    assert refused(table, (14, 12)) == "general.line-of-sight"
    assert refused(table, (6, 16.1)) == "general.vision-arc"
    table.shoot("Ann", (6, 15.9), dice="4 1")
    assert burst(table) == near(6, 15.9)


@rule("blast.place", "action.aim")
@pytest.mark.parametrize(("x", "need"), [(8.5, 4), (8.6, 3)])
def test_accuracy_and_aiming_apply_to_a_blast(x, need):
    table = scene(ann(LAUNCHER))
    table.act("Ann", "aim")
    table.shoot("Ann", (x, 12), dice="6 1")
    assert needs(table) == [need]


@rule("blast.place")
def test_hiding_and_cover_are_no_protection_from_a_blast():
    table = scene(ann(LAUNCHER), bob(10, "skill.evade", posture=PINNED), pieces=[screen(10, 1)])
    table.shoot("Ann", away(10), dice="4 1 1 4")
    assert (needs(table), lost(table)) == ([4], 1)


@rule("blast.place", "grenade.throw")
@pytest.mark.parametrize(("strength", "x"), [(3, 11.5), (4, 14.5)])
def test_a_throw_beyond_three_times_strength_is_drawn_back(strength, x):
    table = scene(ann("frag-grenade", strength=strength))
    table.shoot("Ann", (20, 12), dice="4 4")
    assert (burst(table), needs(table)) == (near(x, 12), [4])


@rule("blast.scatter")
@pytest.mark.parametrize(
    ("scatter", "lands"),
    [("arrow 90 3", (12, 15)), ("hit 270 2", (12, 10)), ("arrow 180 1", (11, 12))],
)
def test_a_miss_scatters_even_on_the_hit_face(scatter, lands):
    table = scene(ann(LAUNCHER), fighter("Cy", (6, 13.2)))
    table.shoot("Ann", (12, 12), dice=f"3 1 {scatter}")
    assert (burst(table), pinned(table)) == (near(*lands), set())


@rule("blast.scatter")
def test_a_marker_may_scatter_out_of_range():
    table = scene(ann("frag-grenade"))
    table.shoot("Ann", (11.5, 12), dice="3 arrow 0 6 4")
    assert burst(table) == near(17.5, 12)


@rule("blast.scatter", "blast.hits")
@pytest.mark.parametrize("inches", [1, 6])
@pytest.mark.parametrize(
    "barrier", [{"walls": WALL}, {"pieces": [Door("door", Point(10.5, 12), 4, 90)]}]
)
def test_a_marker_stops_on_the_near_side_of_a_wall_or_shut_door(barrier, inches):
    beyond = (11.6, 12) if "pieces" in barrier else (12.6, 12)
    friend = fighter("Cy", (9, 13.4))
    table = scene(ann(LAUNCHER), fighter("bob", beyond), friend, **barrier)
    table.shoot("Ann", (9, 12), dice=f"1 1 arrow 0 {inches} 1 1")
    assert (burst(table), caught(table)) == (near(10, 12), {"Cy"})


@rule("blast.hits", "trait.blast")
@pytest.mark.parametrize(
    ("weapon", "off", "hit"),
    [
        ("choke-grenade", 2, True),
        ("choke-grenade", 2.1, False),
        ("photon-flash", 3, True),
        ("photon-flash", 3.1, False),
    ],
)
def test_a_base_touched_by_the_marker_is_hit_friend_or_not(weapon, off, hit):
    table = scene(ann(weapon), fighter("Cy", (9, 12 + off)))
    table.shoot("Ann", (9, 12), dice="4" + " 1" * hit + " 6")
    assert caught(table) == ({"Cy"} if hit else set())


@rule("shooting.area-order")
def test_the_attacker_chooses_the_order_of_those_caught():
    table = scene(ann(LAUNCHER), bob(9), fighter("cy", (12, 14), wounds=9))
    table.shoot("Ann", (12, 13), dice="4 1")
    assert (table.decision.seat, pinned(table)) == (0, set())
    table.pick("cy", dice="1 4  1 1")
    assert (lost(table, "cy"), lost(table), pinned(table)) == (1, 0, {"bob", "cy"})


@rule("shooting.area-order")
def test_the_order_is_asked_again_after_each_hit():
    others = fighter("cy", (12, 14), wounds=9), fighter("dan", (13.2, 13), wounds=9)
    table = scene(ann(LAUNCHER), bob(9), *others)
    table.shoot("Ann", (12, 13), dice="4 1")
    assert len(table.decision.options) == 3
    table.pick("cy", dice="1 4")
    assert (table.decision.kind, len(table.decision.options)) == ("order", 2)


@rule("blast.misfire", "grenade.ammo")
def test_a_misfire_is_mostly_a_dud_and_still_uses_a_grenade():
    table = scene(ann("frag-grenade"), bob(6))
    table.shoot("Ann", away(6), dice="1 hit 0 1 2  3")
    assert (events(table, "blast"), pinned(table)) == ([], set())
    assert table["Ann"].lost


@rule("blast.misfire")
@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("frag-grenade", "1 hit 0 1 1  1 1  4"), (LAUNCHER, "1 1 hit 0 1 1  1 1")],
)
def test_the_worst_misfire_bursts_on_the_attacker(weapon, dice):
    table = scene(ann(weapon), bob(6))
    table.shoot("Ann", away(6), dice=dice)
    assert (burst(table), pinned(table)) == (near(2, 12), {"Ann"})


@rule("grenade.ammo", "trait.grenade")
@pytest.mark.parametrize(("check", "left"), [(4, True), (3, False)])
def test_a_throw_has_no_firepower_die_and_ends_with_an_ammo_check(check, left):
    table = scene(ann("frag-grenade"), bob(6))
    table.shoot("Ann", away(6), dice=f"4 1 4 {check}")
    assert (lost(table), not table["Ann"].lost) == (1, left)


@rule("grenade.ammo")
def test_a_cache_helps_the_check_for_grenades_but_never_restocks_them():
    def throw(check):
        table = scene(ann("frag-grenade"), pieces=[marker("cache", (2, 14))])
        table.shoot("Ann", (9, 12), "Ransack", dice=f"4 {check}")
        return table

    assert not throw(2)["Ann"].lost
    table = throw(1)
    assert table.refusal(Reload(table.gun("Ann"))) == "underhive.grenade.ammo"


@rule("grenade.krak", "grenade.throw")
def test_a_krak_grenade_is_thrown_at_a_target():
    """-1 to hit; Strength 6 wounds on 2+; AP -2 leaves mesh no save; Damage 2."""
    table = scene(ann("krak-grenade"), bob(9, "armour.mesh"))
    assert refused(table, away(9)) == "shooting.declare"
    table.shoot("Ann", "bob", dice="5 2 4")
    assert (needs(table), lost(table), table["Ann"].lost) == ([5], 2, ())


@rule("grenade.throw", "grenade.ammo")
def test_a_krak_grenade_that_falls_short_is_still_checked_for():
    table = scene(ann("krak-grenade"), bob(9.1))
    table.shoot("Ann", "bob", dice="3")
    assert (pinned(table), len(table["Ann"].lost)) == (set(), 1)


@rule("weapon.grenade-launcher")
def test_a_launcher_rolls_firepower_and_reloads_like_any_gun():
    table = scene(ann(LAUNCHER))
    table.shoot("Ann", (12, 12), dice="4 ammo 5")
    table.choose("Reload", dice="6")
    assert (table["Ann"].empty, table["Ann"].lost) == ((), ())


def shred(table, point, dice):
    table.shoot("Ann", point, mode="shredder", dice=dice)
    return caught(table)


@rule("template.place")
def test_the_whole_template_must_be_in_the_arc():
    """Its sides spread about 20° from the centre of a 1″ base: it is widest there at the tip."""
    table = scene(ann("chem-thrower"), bob(3))
    table.act("Ann", "aim")
    assert refused(table, "bob") == "template.place"
    assert refused(table, (2, 12)) == "template.place"
    assert refused(table, (10, 16)) == "template.place"
    table.shoot("Ann", (10, 15.5), dice="1")
    assert caught(table) == set()


@rule("template.hits", "trait.template", "template.place")
@pytest.mark.parametrize(
    ("at", "hit"),
    [(away(8), True), (away(8.1), False), ((9.3, 13.65), True), ((9.3, 13.8), False)],
)
def test_the_template_hits_every_base_that_it_touches_without_a_roll(at, hit):
    """It is 8″ long from the front of Ann's base, and 2.4″ wide at the bulb."""
    table = scene(ann("combat-shotgun"), fighter("Cy", at))
    assert shred(table, (9, 12), "1" + " 1 1" * hit) == ({"Cy"} if hit else set())
    assert (pinned(table), needs(table)) == (caught(table), [])


@rule("template.hits")
def test_a_wall_shields_from_the_template_and_a_barricade_does_not():
    table = scene(ann("combat-shotgun"), bob(6), walls={(3, 5), (3, 6)})
    assert shred(table, (9, 12), "1") == set()
    table = scene(ann("combat-shotgun"), bob(6, posture=PINNED), pieces=[screen(6, 1)])
    assert shred(table, (9, 12), "1 1 1") == {"bob"}


@rule("template.hits", "shooting.firepower-die")
def test_a_template_weapon_still_rolls_firepower():
    table = scene(ann("combat-shotgun"), bob(6))
    assert shred(table, (9, 12), "ammo 3 1 1") == {"bob"}
    assert table["Ann"].empty


@rule("action.blind-fire", "template.place")
def test_a_template_is_fired_blind_in_any_direction():
    table = scene(ann("chem-thrower", posture=PINNED), fighter("bob", (2, 6)))
    table.shoot("Ann", (2, 6), action="blind-fire", dice="1 1")
    assert caught(table) == {"bob"}


@rule("trait.smoke", "grenade.smoke")
@pytest.mark.parametrize(("dice", "lands"), [("4 4", (9, 12)), ("3 arrow 90 2 4", (9, 14))])
def test_smoke_is_aimed_and_scatters_as_a_blast_and_harms_nobody(dice, lands):
    table = scene(ann("smoke-grenade"), bob(6))
    table.shoot("Ann", (9, 12), dice=dice)
    assert (clouds(table), pinned(table), table["Ann"].lost) == ([near(*lands)], set(), ())


@rule("trait.smoke", "wargear.photo-goggles", "attachment.infra-sight")
@pytest.mark.parametrize("x", [3, 8, 13], ids=["out of", "through", "into"])
def test_smoke_blocks_shots_unless_there_are_goggles_or_an_infra_sight(x):
    def table(*kit):
        return scene(ann(*kit), bob(10), pieces=[marker("smoke", (x, 12))])

    assert refused(table("lasgun")) == "trait.smoke"
    assert refused(table(LAUNCHER), away(10)) == "trait.smoke"
    assert to_hit(table("lasgun", "wargear.photo-goggles")) == 3
    assert to_hit(table(Arm("lasgun", ("attachment.infra-sight",)))) == 3


@rule("trait.smoke")
def test_a_base_that_sticks_out_of_the_smoke_is_seen():
    """The cloud's radius is 2.5″."""
    assert to_hit(scene(ann("lasgun"), bob(10), pieces=[marker("smoke", (15.1, 12))])) == 3
    table = scene(ann("lasgun"), bob(10), pieces=[marker("smoke", (14.9, 12))])
    assert refused(table) == "trait.smoke"


@rule("trait.smoke")
def test_smoke_hinders_neither_moving_nor_fighting():
    table = scene(ann(), bob(4), pieces=[marker("smoke", (6, 12))])
    table.move("Ann", (5, 12))
    assert table["Ann"].at == (5, 12)
    table = scene(ann("sword"), bob(0), pieces=[marker("smoke", (2, 12))])
    table.act("Ann", "fight", "", "word", dice="4 4")
    assert lost(table) == 1


@rule("trait.smoke-clears")
@pytest.mark.parametrize(("roll", "left"), [(4, 0), (5, 1)])
def test_smoke_clears_in_the_end_phase_on_four_or_less(roll, left):
    table = scene(ann(), pieces=[marker("smoke", (9, 12))])
    table.decline()
    table.decline(dice=f"{roll} 6 1")
    assert len(clouds(table)) == left


def at_ductway(*kit, gap=1.0, own_gap=1.0, more=(), perks=(), **changes):
    """The ductway crosses the wall along y = 11. Ann has her back to it."""
    shooter = fighter("Ann", (9.5 - own_gap, 11), *kit, facing=180, **changes)
    target = fighter("bob", (12.5 + gap, 11), *perks, wounds=9)
    return scene(shooter, target, *more, walls=WALL, pieces=[Ductway("duct", Point(11, 11), 0)])


@rule("action.fire-through")
@pytest.mark.parametrize("skill", [2, 6])
@pytest.mark.parametrize(("dice", "wounds"), [("5 1 4", 1), ("4 1", 0)])
def test_firing_through_hits_on_a_flat_five_with_no_aim_priority_or_strays(skill, dice, wounds):
    others = [fighter("cy", (5, 11)), fighter("Dee", (9.4, 12.2))]
    table = at_ductway("laspistol", ballistic_skill=skill, more=others)
    table.act("Ann", "aim")
    table.shoot("Ann", "bob", action="fire-through", dice=dice)
    assert (needs(table), lost(table)) == ([5], wounds)


@rule("action.fire-through")
@pytest.mark.parametrize("gaps", [{"gap": 1.1}, {"own_gap": 1.1}])
def test_both_must_be_within_an_inch_of_the_ductway(gaps):
    assert refused(at_ductway("lasgun", **gaps), action="fire-through") == "action.fire-through"


@rule("action.fire-through")
def test_firing_through_is_basic_and_bars_blasts_and_is_double_when_unwieldy():
    table = at_ductway("lasgun", "skill.fast-shot")
    to_hit(table, action="fire-through")
    assert refused(table, action="fire-through") == "action.basic"
    assert refused(at_ductway(LAUNCHER), action="fire-through") == "action.fire-through"
    table = at_ductway("rivet-cannon")
    to_hit(table, action="fire-through")
    assert table.decision.seat == 1


@rule("action.fire-through-template")
def test_a_template_weapon_hits_everyone_within_two_inches_of_the_far_end():
    others = [fighter("Cy", (12.5, 8.1)), fighter("dee", (12.5, 14.1)), fighter("Eve", (9.4, 12))]
    table = at_ductway("chem-thrower", gap=2, more=others)
    table.shoot("Ann", "bob", "bob", action="fire-through", dice="1 3 flesh 1")
    assert (caught(table), table["bob"].flesh_wounds) == ({"bob", "Cy"}, 1)


@rule("action.fire-through-template", "skill.dodge")
@pytest.mark.parametrize(("dodge", "wounds"), [(6, 0), (5, 1)])
def test_with_no_template_to_step_from_a_wound_is_dodged_as_usual(dodge, wounds):
    table = at_ductway("combat-shotgun", perks=["skill.dodge"])
    table.shoot("Ann", "bob", mode="shredder", action="fire-through", dice=f"1 1 5 {dodge}")
    assert lost(table) == wounds

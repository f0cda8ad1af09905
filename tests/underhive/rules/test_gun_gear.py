"""Armour, attachments and Unwieldy; and each ranged profile in use."""

import pytest

from tests.underhive.rules.firing_range import (
    PINNED,
    ann,
    away,
    bob,
    events,
    lost,
    needs,
    refused,
    rule,
    scene,
    screen,
    to_hit,
)
from tests.underhive.table import catalogue, fighter
from wartable.underhive.content import Arm

FLAK, PLATES, MESH = "armour.flak", "armour.furnace-plates", "armour.mesh"
UNDERSUIT = "wargear.armoured-undersuit"
ATTACKS = {
    "shot": ("lasgun", "", "bob", "3 1 4"),
    "flame": ("combat-shotgun", "shredder", away(7), "1 1 5"),
    "blast in front": ("grenade-launcher", "", away(6), "4 1 1 4"),
    "blast on top": ("grenade-launcher", "", away(7), "4 1 1 4"),
    "blast behind": ("grenade-launcher", "", away(8), "4 1 1 4"),
}


def check_save(need, attack, *kit, **changes):
    weapon, mode, target, dice = ATTACKS[attack]
    for save, wounds in ((need, 0), (need - 1, 1)):
        table = scene(ann(weapon), bob(7, *kit, **changes))
        table.shoot("Ann", target, mode=mode, dice=f"{dice} {save}")
        assert lost(table) == wounds


@rule("armour.flak")
@pytest.mark.parametrize(("attack", "need"), [("shot", 6), ("flame", 6), ("blast behind", 5)])
def test_flak_is_better_against_a_blast_marker_only(attack, need):
    check_save(need, attack, FLAK)


@rule("armour.mesh")
@pytest.mark.parametrize("attack", ["shot", "blast behind"])
def test_mesh_saves_on_five(attack):
    check_save(5, attack, MESH)


@rule("armour.furnace-plates")
@pytest.mark.parametrize(
    ("changes", "need"),
    [({}, 5), ({"facing": 136}, 5), ({"facing": 134}, 6), ({"posture": PINNED}, 6)],
)
def test_furnace_plates_go_by_the_attackers_centre_before_the_hit_pins(changes, need):
    check_save(need, "shot", PLATES, **changes)


@rule("armour.furnace-plates")
def test_furnace_plates_keep_their_facing_for_a_whole_burst():
    table = scene(ann("autogun"), bob(5, PLATES))
    table.shoot("Ann", "bob", dice="3 2 4 4 5 5")
    assert lost(table) == 0


@rule("armour.furnace-plates")
def test_furnace_plates_are_no_better_against_burning():
    """A 6+ at AP -1 is no save at all."""
    table = scene(ann(), fighter("Cy", (12, 12), PLATES, burning=True, wounds=2))
    table.activate("Cy").decline(dice="1 4 arrow 0 1 1")
    assert lost(table, "Cy") == 1


@rule("armour.furnace-plates-blast")
@pytest.mark.parametrize(
    ("attack", "facing", "need"),
    [
        ("blast in front", 180, 5),
        ("blast behind", 180, 6),
        ("blast behind", 0, 5),
        ("blast on top", 180, 6),
        ("blast on top", 0, 6),
    ],
)
def test_furnace_plates_go_by_the_centre_of_a_blast(attack, facing, need):
    check_save(need, attack, PLATES, facing=facing)


@rule("wargear.armoured-undersuit")
@pytest.mark.parametrize(
    ("kit", "attack", "need"),
    [
        ((UNDERSUIT,), "shot", 6),
        ((UNDERSUIT, FLAK), "shot", 5),
        ((FLAK, UNDERSUIT), "blast behind", 4),
        ((UNDERSUIT, PLATES), "shot", 4),
        ((UNDERSUIT, MESH), "shot", 4),
    ],
)
def test_an_undersuit_improves_any_save_by_one(kit, attack, need):
    check_save(need, attack, *kit)


def fitted(weapon, *attachments):
    return Arm(weapon, tuple(f"attachment.{each}" for each in attachments))


def need_with(arm, gap, *, aimed=False):
    """For BS 6+, which leaves room for every bonus to show."""
    table = scene(ann(arm, ballistic_skill=6), bob(gap))
    if aimed:
        table.act("Ann", "aim")
    return to_hit(table)


@rule("attachment.las-projector")
def test_a_las_projector_improves_short_range_accuracy_only():
    assert [need_with(fitted("lasgun", "las-projector"), gap) for gap in (16, 16.1)] == [4, 6]
    assert need_with(fitted("stub-cannon", "las-projector"), 9) == 5
    table = scene(ann(fitted("grenade-launcher", "las-projector")), bob(6))
    assert to_hit(table, mode="krak") == 4


@rule("attachment.mono-sight")
def test_a_mono_sight_makes_aiming_worth_two():
    arm = fitted("stub-cannon", "mono-sight")
    assert (need_with(arm, 5), need_with(arm, 5, aimed=True)) == (6, 4)


@rule("attachment.telescopic-sight")
def test_a_telescopic_sight_carries_short_range_accuracy_to_long_range_after_aiming():
    arm = fitted("laspistol", "telescopic-sight")
    assert need_with(arm, 10) == 6
    assert need_with(arm, 10, aimed=True) == need_with(arm, 5, aimed=True) == 3
    assert need_with(fitted("laspistol", "telescopic-sight", "las-projector"), 10, aimed=True) == 2


@rule("attachment.telescopic-sight")
def test_a_sight_serves_only_the_weapon_that_it_is_fitted_to():
    table = scene(ann(fitted("lasgun", "telescopic-sight"), "laspistol"), bob(10))
    table.act("Ann", "aim")
    assert to_hit(table, weapon="laspistol") == 3


@rule("attachment.infra-sight")
@pytest.mark.parametrize("skills", [(), ("skill.trick-shot",)])
@pytest.mark.parametrize(("share", "need"), [(0.3, 4), (0.8, 5)])
def test_an_infra_sight_sees_past_cover_and_does_not_stack_with_trick_shot(skills, share, need):
    shooter = ann(fitted("laspistol", "infra-sight"), *skills)
    assert to_hit(scene(shooter, bob(10), pieces=[screen(10, share)])) == need


@rule("attachment.infra-sight")
def test_an_infra_sight_does_not_find_the_hidden():
    shooter = ann(fitted("lasgun", "infra-sight"))
    table = scene(shooter, bob(10, posture=PINNED), pieces=[screen(10, 0.3)])
    assert refused(table) == "shooting.hiding"


@rule("trait.unwieldy-shooting")
def test_an_unwieldy_weapon_takes_both_actions_to_fire():
    table = scene(ann("rivet-cannon"), bob(5))
    assert (to_hit(table), table.decision.seat) == (4, 1)
    table = scene(ann("rivet-cannon", "laspistol"), bob(5))
    table.act("Ann", "aim")
    assert refused(table) == "trait.unwieldy-shooting"
    assert to_hit(table, weapon="laspistol") == 2


@rule("attachment.suspensor", "skill.bulging-biceps")
@pytest.mark.parametrize(
    "kit", [[fitted("rivet-cannon", "suspensor")], ["rivet-cannon", "skill.bulging-biceps"]]
)
def test_a_suspensor_or_bulging_biceps_leave_time_to_aim(kit):
    table = scene(ann(*kit), bob(5))
    table.act("Ann", "aim")
    assert to_hit(table) == 3


GUNS = {
    "autopistol standard": (3, 4, 1),
    "bolt-pistol standard": (2, 3, 2),
    "laspistol standard": (2, 4, 1),
    "plasma-pistol low": (2, 3, 2),
    "plasma-pistol maximal": (3, 2, 3),
    "combi-pistol stub": (2, 4, 1),
    "combi-pistol plasma": (2, 3, 2),
    "stub-gun standard": (2, 4, 1),
    "stub-gun dumdum": (3, 3, 1),
    "autogun standard": (3, 4, 1),
    "combat-shotgun salvo": (3, 3, 2),
    "lasgun standard": (3, 4, 1),
    "sawn-off-shotgun standard": (2, 4, 1),
    "shotgun solid": (3, 3, 2),
    "shotgun scatter": (2, 5, 1),
    "shotgun executioner": (5, 3, 2),
    "shotgun inferno": (3, 4, 1),
    "stub-cannon standard": (4, 3, 1),
    "rivet-cannon rapid": (2, 3, 2),
    "rivet-cannon super-heated": (2, 2, 2),
    "grenade-launcher krak": (5, 2, 2),
    "needle-bolter bolter": (3, 3, 2),
    "needle-bolter needle": (3, 3, 1),
    "shock-whip standard": (4, 3, 1),
    "krak-grenade standard": (5, 2, 2),
}
"""At 3″ with BS 4+ against Toughness 3: the roll to hit, the roll to wound, and the Damage."""
AREAS = {
    "combat-shotgun shredder": ("1 1 5", "damage"),
    "combat-shotgun firestorm": ("1 3 4", "blaze"),
    "chem-thrower standard": ("1 3 flesh", "flesh"),
    "grenade-launcher frag": ("5 1 1 4", "damage"),
    "grenade-launcher choke": ("5 1 3 flesh", "flesh"),
    "grenade-launcher scare": ("5 1 3 6 6", "check"),
    "grenade-launcher smoke": ("5 1", "terrain"),
    "frag-grenade standard": ("4 1 4 4", "damage"),
    "choke-grenade standard": ("4 3 flesh 5", "flesh"),
    "photon-flash standard": ("4 3 5", "effect"),
    "scare-grenade standard": ("4 3 6 6 6", "check"),
    "smoke-grenade standard": ("4 4", "terrain"),
}
"""The least dice that tell on a target at 3″, and the kind of event that comes of them."""


def armed_with(profile):
    weapon, mode = profile.split()
    return scene(ann(Arm(weapon, ammunition=(mode,))), bob(3, strength=6)), mode


@rule("weapon.profiles")
@pytest.mark.parametrize("profile", GUNS)
def test_each_gun_hits_wounds_and_damages_by_its_profile(profile):
    (table, mode), (hit, wound, damage) = armed_with(profile), GUNS[profile]
    firepower = "" if profile.startswith(("shock-whip", "krak")) else "1"
    pellets = "1" if "scatter" in profile or "sawn-off" in profile else ""
    after = "4" if profile.endswith(("inferno", "heated")) or profile.startswith("krak") else ""
    table.shoot("Ann", "bob", mode=mode, dice=f"{hit} {firepower} {pellets} {wound} {after}")
    assert (needs(table), needs(table, "wound-roll"), lost(table)) == ([hit], [wound], damage)


@rule("weapon.profiles", "grenade.choke")
@pytest.mark.parametrize("profile", AREAS)
def test_each_area_weapon_has_its_effect(profile):
    (table, mode), (dice, kind) = armed_with(profile), AREAS[profile]
    table.shoot("Ann", away(3), mode=mode, dice=dice)
    assert (len(events(table, kind)), table["Ann"].lost) == (1, ())


def test_every_ranged_profile_is_fired_above():
    shipped = {
        f"{weapon.id} {mode.id}"
        for weapon in catalogue().weapons.values()
        for mode in weapon.modes
        if weapon.kind != "melee" or "versatile" in mode.traits
    }
    assert shipped == {*GUNS, *AREAS}

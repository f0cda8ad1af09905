"""The Firepower die, running dry, reloading, and the traits that bear on them."""

import pytest

from tests.underhive.rules.firing_range import (
    INJURED,
    PINNED,
    ann,
    bob,
    events,
    is_out,
    lost,
    marker,
    needs,
    pinned,
    refused,
    rule,
    scene,
    with_heavy_stubber,
)
from tests.underhive.table import fighter
from wartable.underhive.actions.menu import menu
from wartable.underhive.content import Arm
from wartable.underhive.dice import FIREPOWER, bullets
from wartable.underhive.options import Reload
from wartable.underhive.state import Gun

STANDARD = Gun(0, "standard")


def emptied(*kit, modes=("standard",), pieces=(), **changes):
    empty = tuple(Gun(0, mode) for mode in modes)
    return scene(ann(*kit, empty=empty, **changes), bob(5), pieces=pieces)


def modes(guns):
    return {each.mode for each in guns}


@rule("shooting.firepower-faces")
def test_the_faces_of_the_firepower_die():
    assert sorted(map(bullets, FIREPOWER.faces)) == [1, 1, 1, 2, 2, 3]
    assert (FIREPOWER.faces.count("ammo"), bullets("ammo")) == (1, 1)


@rule("shooting.firepower-faces")
def test_bullet_holes_mean_nothing_without_rapid_fire():
    table = scene(ann("lasgun"), bob(5))
    table.shoot("Ann", "bob", dice="3 3 4")
    assert lost(table) == 1


@rule("shooting.ammo-check", "shooting.firepower-die")
@pytest.mark.parametrize(("check", "empty"), [(4, ()), (3, (STANDARD,))])
def test_the_ammo_symbol_calls_for_a_check_and_the_shot_still_lands(check, empty):
    table = scene(ann("autogun"), bob(5))
    table.shoot("Ann", "bob", dice=f"3 ammo {check} 4")
    assert (table["Ann"].empty, lost(table)) == (empty, 1)


@rule("shooting.firepower-die", "trait.pistol")
def test_a_pistol_in_close_combat_rolls_firepower_and_has_no_accuracy():
    table = scene(ann("laspistol"), bob(0))
    table.act("Ann", "fight", "", "aspistol", dice="3 ammo 1")
    assert (needs(table), table["Ann"].empty) == ([4], (STANDARD,))


@rule("shooting.out-of-ammo")
def test_running_dry_stops_every_profile_of_that_weapon_alone():
    table = scene(ann("shotgun", "shotgun", "skill.fast-shot"), bob(3))
    table.shoot("Ann", "bob", mode="solid", dice="1 ammo 3")
    assert refused(table, mode="solid") == refused(table, mode="scatter") == "shooting.out-of-ammo"
    shots = [each for each in table.decision.options if each.type == "shoot"]
    assert {each.gun.arm for each in shots} == {1}


@rule("action.reload")
@pytest.mark.parametrize("changes", [{}, {"posture": PINNED}])
def test_a_reload_is_an_ammo_check_that_may_be_tried_again(changes):
    table = emptied("autogun", **changes)
    table.choose(Reload(STANDARD), dice="3")
    assert table["Ann"].empty
    table.choose(Reload(STANDARD), dice="4")
    assert (table["Ann"].empty, table.decision.seat) == ((), 1)


@rule("action.reload")
def test_a_reload_needs_an_empty_weapon_and_a_fighter_able_to_act():
    assert scene(ann("autogun")).refusal(Reload(STANDARD)) == "underhive.action.reload"
    table = emptied("autogun", posture=INJURED)
    assert table.refusal(Reload(STANDARD)) == "underhive.action.by-status"


@rule("action.reload")
@pytest.mark.parametrize("named", ["solid", "scatter"])
def test_a_reload_restores_every_profile_whichever_is_named(named):
    table = emptied("shotgun", modes=("solid", "scatter"))
    table.choose(Reload(Gun(0, named)), dice="4")
    assert not table["Ann"].empty


@rule("trait.plentiful")
def test_a_plentiful_weapon_runs_dry_but_reloads_without_a_roll():
    table = scene(ann("lasgun"), bob(5))
    table.shoot("Ann", "bob", dice="1 ammo 1")
    assert table["Ann"].empty
    table.choose(Reload(STANDARD))
    assert not table["Ann"].empty


def test_the_reload_button_says_that_an_empty_weapon_is_scarce():
    table = emptied("bolt-pistol").activate("Ann")
    (reload,) = [each for each in menu(table.game.battle) if each.name == "reload"]
    assert "Scarce" in reload.bar.reason


@rule("trait.scarce")
def test_a_scarce_weapon_is_reloaded_only_from_a_cache():
    assert emptied("bolt-pistol").refusal(Reload(STANDARD)) == "underhive.trait.scarce"
    table = emptied("bolt-pistol", pieces=[marker("cache", (2, 14))])
    table.choose(Reload(STANDARD), dice="5")
    assert table["Ann"].empty
    table.choose(Reload(STANDARD), dice="6")
    assert not table["Ann"].empty


@rule("trait.limited", "weapon.stub-gun")
def test_limited_rounds_are_lost_and_the_gun_reloads_without_them():
    table = scene(ann(Arm("stub-gun", ammunition=("dumdum",))), bob(5))
    table.shoot("Ann", "bob", mode="dumdum", dice="1 ammo 3")
    assert modes(table["Ann"].empty) == {"standard", "dumdum"}
    table.choose(Reload(STANDARD))
    assert (table["Ann"].empty, modes(table["Ann"].lost)) == ((), {"dumdum"})
    table = scene(ann(Arm("stub-gun", ammunition=("dumdum",)), lost=(Gun(0, "dumdum"),)), bob(5))
    assert refused(table, mode="dumdum") == "shooting.out-of-ammo"
    assert table.refusal(Reload(Gun(0, "dumdum"))) == "underhive.trait.limited"


@rule("trait.limited")
@pytest.mark.parametrize(("mode", "check"), [("inferno", 5), ("solid", 3)])
def test_limited_rounds_are_kept_unless_they_fail_a_check_themselves(mode, check):
    table = scene(ann(Arm("shotgun", ammunition=("inferno",))), bob(5))
    table.shoot("Ann", "bob", mode=mode, dice=f"1 ammo {check}")
    assert not table["Ann"].lost


@rule("trait.limited", "action.reload")
def test_limited_rounds_do_not_lend_their_ammo_value_to_a_reload():
    """Choke rounds are 5+, and the launcher's own are 6+."""
    launcher = Arm("grenade-launcher", ammunition=("choke",))
    table = emptied(launcher, modes=("frag", "krak", "choke"))
    table.choose("Reload", dice="5")
    assert table["Ann"].empty


@rule("trait.combi")
@pytest.mark.parametrize(("check", "empty"), [("4 4", set()), ("6 3", {"stub"}), ("3 6", {"stub"})])
def test_a_combi_half_takes_the_worse_of_two_dice_and_runs_dry_alone(check, empty):
    table = scene(ann("combi-pistol"), bob(5))
    table.shoot("Ann", "bob", mode="stub", dice=f"1 ammo {check}")
    assert modes(table["Ann"].empty) == empty


@rule("trait.combi")
def test_a_combi_half_reloads_alone_on_the_worse_of_two_dice():
    table = emptied("combi-pistol", modes=("stub", "plasma"))
    table.choose(Reload(Gun(0, "stub")), dice="6 3")
    table.choose(Reload(Gun(0, "stub")), dice="4 4")
    assert modes(table["Ann"].empty) == {"plasma"}


@rule("trait.combi", "skill.munitioneer")
def test_a_munitioneer_rerolls_both_combi_dice():
    table = scene(ann("combi-pistol", "skill.munitioneer"), bob(5))
    table.shoot("Ann", "bob", mode="stub", dice="1 ammo 6 3 4 4")
    assert not table["Ann"].empty


@rule("skill.munitioneer")
@pytest.mark.parametrize(
    ("name", "gap", "checks", "empty"),
    [
        ("Cy", 6, "4", False),
        ("Cy", 6, "3 4", False),
        ("Cy", 6, "3 3", True),
        ("Cy", 6.1, "3", True),
        ("cy", 6, "3", True),
    ],
)
def test_a_munitioneer_gives_friends_within_six_inches_one_reroll(name, gap, checks, empty):
    table = scene(ann("autogun"), bob(5), fighter(name, (2, 11 - gap), "skill.munitioneer"))
    table.shoot("Ann", "bob", dice=f"1 ammo {checks}")
    assert bool(table["Ann"].empty) is empty


@rule("trait.rapid-fire")
@pytest.mark.parametrize(("face", "hits"), [("1", 1), ("2", 2), ("3", 3), ("ammo 6", 1)])
def test_rapid_fire_scores_a_hit_for_each_bullet_hole(face, hits):
    table = scene(ann("autogun"), bob(5))
    table.shoot("Ann", "bob", dice=f"3 {face}" + " 4" * hits)
    assert lost(table) == hits


def stubber():
    table = scene(ann("stubber"), bob(5), content=with_heavy_stubber())
    table.shoot("Ann", "bob", dice="4")
    return table


@rule("trait.rapid-fire")
@pytest.mark.parametrize(("count", "faces", "hits"), [("1", "3", 3), ("2", "3 2", 5)])
def test_rapid_fire_two_rolls_one_die_or_two(count, faces, hits):
    table = stubber()
    assert {each.what for each in table.decision.options} == {"1", "2"}
    table.pick(count, dice=faces + " 3" * hits)
    assert lost(table) == hits


@rule("trait.rapid-fire-jam")
@pytest.mark.parametrize(("checks", "empty"), [("4 4", False), ("3 4", True), ("4 3", True)])
def test_each_ammo_symbol_is_checked_and_one_failure_empties_the_gun(checks, empty):
    table = stubber()
    table.pick("2", dice=f"ammo ammo {checks} 1 1")
    assert (bool(table["Ann"].empty), table["Ann"].lost) == (empty, ())


@rule("trait.rapid-fire-jam")
def test_two_failures_jam_the_gun_for_the_battle():
    table = stubber()
    table.pick("2", dice="ammo ammo 3 3 3 3")
    assert (table["Ann"].lost, lost(table)) == ((STANDARD,), 2)
    assert table.refusal(Reload(STANDARD)) == "underhive.trait.rapid-fire-jam"


@rule("trait.rapid-fire-spread")
def test_later_hits_are_shared_out_before_any_wound_roll():
    table = scene(ann("autogun"), bob(5), fighter("cy", (8, 16), wounds=9))
    table.shoot("Ann", "bob", dice="3 3")
    table.pick("cy")
    table.pick("cy", dice="4  4 4")
    assert (lost(table), lost(table, "cy"), pinned(table)) == (1, 2, {"bob", "cy"})


@rule("trait.rapid-fire-spread")
@pytest.mark.parametrize(
    ("weapon", "gap", "at", "more"),
    [
        ("autogun", 5, (8, 16.1), {}),
        ("autogun", 5, (8, 15), {"pieces": [marker("barricade", (7, 14.5))]}),
        ("autogun", 5, (9, 15), {"walls": {(3, 7), (2, 7)}}),
        ("autogun", 9, (13, 14), {}),
        ("autopistol", 12, (16, 14), {}),
    ],
    ids=["over 3 inches off", "in cover", "behind a wall", "at Long range", "out of range"],
)
def test_hits_do_not_spread_to_those_far_off_or_harder_to_hit(weapon, gap, at, more):
    table = scene(ann(weapon), bob(gap), fighter("cy", at), **more)
    table.shoot("Ann", "bob", dice="6 2 4 4")
    assert (lost(table), pinned(table)) == (2, {"bob"})


@rule("trait.unstable")
@pytest.mark.parametrize(
    ("rolls", "overloads"), [("1", False), ("ammo 1 4", False), ("ammo 6 3", True)]
)
def test_an_unstable_weapon_may_overload_whatever_the_ammo_check_says(rolls, overloads):
    table = scene(ann("plasma-pistol"), bob(5))
    table.shoot("Ann", "bob", mode="maximal", dice=f"3 {rolls} 2")
    assert (is_out(table, "Ann"), lost(table)) == (overloads, 3)


@rule("trait.unstable")
def test_an_overload_comes_after_the_shot_and_before_the_nerve_tests():
    table = scene(ann("plasma-pistol"), bob(5), fighter("Cy", (2, 15)))
    table.shoot("Ann", "bob", mode="maximal", dice="3 ammo 6 1 2  6 6")
    kinds = [each.kind for each in table.game.view().log]
    assert kinds.index("damage") < kinds.index("removed") < kinds.index("check")


@rule("trait.unstable")
def test_low_power_never_overloads():
    table = scene(ann("plasma-pistol"), bob(5))
    table.shoot("Ann", "bob", mode="low", dice="1 ammo 1")
    assert (is_out(table, "Ann"), len(events(table, "ammo-check"))) == (False, 1)

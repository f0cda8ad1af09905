"""Declaring a shot, the hit roll, cover, Target Priority, twin guns and stray shots."""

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
    needs,
    pinned,
    refused,
    rule,
    scene,
    screen,
    to_hit,
)
from tests.underhive.table import fighter, go
from wartable.geometry.plane import Point
from wartable.underhive.options import Act, Turn
from wartable.underhive.sight import Cover, cover
from wartable.underhive.status import Status
from wartable.underhive.terrain import Door


@rule("shooting.declare", "action.shoot")
def test_a_shot_from_start_to_finish():
    table = scene(ann("lasgun"), bob(9, "armour.flak", wounds=1))
    table.shoot("Ann", "bob", dice="3 1 4 5 serious")
    assert table["bob"].posture is INJURED
    assert table.state.activation.left == 1
    assert refused(table, "zed") == "action.basic"


@rule("shooting.declare")
def test_the_target_is_an_enemy_in_sight():
    friend = fighter("Cy", (6, 15))
    table = scene(ann("lasgun"), bob(9), friend, walls={(3, 5), (3, 6)})
    assert refused(table) == "general.line-of-sight"
    assert refused(table, "Cy") == "shooting.declare"
    assert refused(table, "nobody") == "shooting.declare"
    assert refused(table, (5, 12)) == "shooting.declare"


@rule("shooting.declare")
def test_a_close_combat_weapon_cannot_shoot():
    assert refused(scene(ann("sword"), bob(2))) == "shooting.declare"


@rule("shooting.declare")
def test_any_part_of_the_target_in_the_arc_will_do():
    """At 10″ between centres, a base spreads 2.9° to each side."""
    table = scene(ann("lasgun", facing=47), bob(9))
    table.act("Ann", "aim")
    assert to_hit(table) == 2
    table = scene(ann("lasgun", facing=49), bob(9))
    table.act("Ann", "aim")
    assert refused(table) == "general.vision-arc"


@rule("shooting.declare")
def test_a_first_action_takes_the_free_turn_that_it_needs():
    table = scene(ann("lasgun", facing=180), bob(9))
    assert to_hit(table) == 3
    assert table["Ann"].facing == 0


@rule("action.shoot")
def test_only_an_active_fighter_shoots():
    assert refused(scene(ann("laspistol"), bob(0))) == "action.by-status"
    assert refused(scene(ann("laspistol", posture=PINNED), bob(5))) == "action.by-status"


@rule("shooting.profile")
def test_the_declared_profile_is_the_one_fired():
    solid, scatter = (scene(ann("shotgun"), bob(3, strength=4)) for _ in range(2))
    solid.shoot("Ann", "bob", mode="solid", dice="3 1 3")
    scatter.shoot("Ann", "bob", mode="scatter", dice="2 1 1 5")
    assert (lost(solid), lost(scatter)) == (2, 1)


@rule("shooting.hiding")
@pytest.mark.parametrize("posture", [PINNED, INJURED])
def test_the_prone_in_any_cover_are_hidden(posture):
    table = scene(ann("lasgun"), bob(9, posture=posture), pieces=[screen(9, 0.2)])
    assert refused(table) == "shooting.hiding"
    assert to_hit(scene(ann("lasgun"), bob(9, posture=posture))) == 3


@rule("shooting.accuracy", "shooting.range")
@pytest.mark.parametrize(("gap", "need"), [(8, 2), (8.1, 4), (12, 4)])
def test_a_laspistol_has_plus_two_to_eight_inches_and_reaches_twelve(gap, need):
    assert to_hit(scene(ann("laspistol"), bob(gap))) == need


@rule("shooting.range", "shooting.firepower-die")
def test_out_of_range_only_the_firepower_die_is_rolled():
    table = scene(ann("laspistol"), bob(12.1), fighter("Cy", (8, 13.2)))
    table.shoot("Ann", "bob", dice="ammo 1")
    assert (pinned(table), needs(table)) == (set(), [])
    assert table["Ann"].empty
    assert table.state.activation.left == 1


@rule("shooting.hit-roll", "shooting.pinning")
def test_a_hit_pins_without_wounding_and_a_miss_does_not():
    hit, miss = (scene(ann("laspistol"), bob(10)) for _ in range(2))
    hit.shoot("Ann", "bob", dice="4 1 3")
    miss.shoot("Ann", "bob", dice="3 1")
    assert (pinned(hit), lost(hit), pinned(miss)) == ({"bob"}, 0, set())


@rule("shooting.hit-roll")
def test_a_natural_one_misses_whatever_is_added():
    table = scene(ann("laspistol", ballistic_skill=2), bob(5))
    table.shoot("Ann", "bob", dice="1 1")
    assert not pinned(table)


@rule("shooting.pinning")
def test_the_broken_are_pinned_and_the_injured_stay_face_down():
    table = scene(ann("lasgun"), bob(9, broken=True))
    table.shoot("Ann", "bob", dice="6 1 1")
    assert table["bob"].posture is PINNED
    table = scene(ann("lasgun"), bob(9, posture=INJURED))
    table.shoot("Ann", "bob", dice="6 1 1")
    assert table["bob"].posture is INJURED


@rule("shooting.engaged-target", "shooting.pinning")
def test_an_engaged_target_is_harder_to_hit_and_stays_up():
    table = scene(ann("laspistol"), bob(10), fighter("Cy", away(11)))
    table.shoot("Ann", "bob", dice="5 1 4")
    assert (needs(table), lost(table), table.status("bob")) == ([5], 1, Status.ENGAGED)


@rule("shooting.prone-target")
@pytest.mark.parametrize(("gap", "need"), [(8, 2), (8.1, 5)])
def test_the_prone_are_harder_to_hit_only_at_long_range(gap, need):
    assert to_hit(scene(ann("laspistol"), bob(gap, posture=PINNED))) == need


@rule("shooting.partial-cover", "shooting.full-cover", "cover.levels")
@pytest.mark.parametrize(
    ("share", "need"), [(-0.1, 4), (0.1, 5), (0.45, 5), (0.5, 5), (0.55, 6), (1.2, 6)]
)
def test_cover_goes_by_how_much_of_the_base_is_hidden(share, need):
    assert to_hit(scene(ann("laspistol"), bob(10), pieces=[screen(10, share)])) == need


@rule("cover.levels")
@pytest.mark.parametrize(("y", "level"), [(11, 0), (11.9, 1), (12, 1), (12.1, 2)])
def test_the_corner_of_a_wall_gives_cover(y, level):
    table = scene(ann(), fighter("bob", (13, y)), walls={(5, 6)})
    assert cover(table.battle, table["Ann"], table["bob"]) == level


@rule("cover.levels")
@pytest.mark.parametrize(
    ("name", "at", "posture", "level"),
    [
        ("Cy", (8, 12), UPRIGHT, Cover.FULL),
        ("cy", (8, 12.6), UPRIGHT, Cover.PARTIAL),
        ("cy", (8, 12), PINNED, Cover.OPEN),
        ("cy", (14.2, 12), UPRIGHT, Cover.OPEN),
    ],
)
def test_upright_fighters_in_between_give_cover(name, at, posture, level):
    table = scene(ann(), bob(10), fighter(name, at, posture=posture))
    assert cover(table.battle, table["Ann"], table["bob"]) is level


@rule("cover.ignored")
@pytest.mark.parametrize(("gap", "level"), [(0, Cover.OPEN), (0.1, Cover.FULL)])
def test_a_friend_in_base_contact_gives_no_cover(gap, level):
    table = scene(ann(), bob(10), fighter("Cy", away(gap)))
    assert cover(table.battle, table["Ann"], table["bob"]) is level


@rule("cover.ignored")
@pytest.mark.parametrize(("x", "level"), [(2.95, Cover.OPEN), (3.0, Cover.FULL)])
def test_an_obstacle_wholly_within_an_inch_gives_no_cover(x, level):
    """The barricade's far corners are 1.49″ and 1.52″ from Ann's centre."""
    table = scene(ann(), bob(10), pieces=[marker("barricade", (x, 12))])
    assert cover(table.battle, table["Ann"], table["bob"]) is level


@rule("action.aim")
def test_aiming_adds_one_in_this_activation_only():
    table = scene(ann("laspistol"), bob(10))
    table.act("Ann", "aim")
    assert table.refusal(Act("aim")) == "underhive.action.basic"
    assert to_hit(table) == 3

    table = scene(ann("laspistol"), bob(10, ready=False))
    table.act("Ann", "aim")
    table.decline()
    table.activate("zed").decline(dice="6 1")
    assert (table.state.round, to_hit(table)) == (2, 4)


@rule("action.blind-fire")
def test_blind_fire_goes_any_way_at_minus_two_and_takes_both_actions():
    table = scene(ann("lasgun", posture=PINNED, facing=180), bob(9))
    assert to_hit(table, action="blind-fire") == 5
    assert (table["Ann"].posture, table.decision.seat) == (PINNED, 1)


@rule("action.blind-fire")
@pytest.mark.parametrize("posture", [UPRIGHT, INJURED])
def test_only_the_pinned_fire_blind(posture):
    table = scene(ann("lasgun", posture=posture), bob(9))
    assert refused(table, action="blind-fire") == "action.by-status"


@rule("shooting.improbable-shot")
@pytest.mark.parametrize(
    ("dice", "hit"), [("5 1", False), ("6 4 1", False), ("6 5 1 1", True)], ids=str
)
def test_an_improbable_shot_needs_a_six_and_then_an_unmodified_check(dice, hit):
    """The book's example: BS 5+ at -2."""
    table = scene(ann("laspistol", ballistic_skill=5), bob(10), pieces=[screen(10, 1)])
    table.shoot("Ann", "bob", dice=dice)
    assert bool(pinned(table)) is hit


@rule("shooting.improbable-shot", "skill.marksman-critical")
@pytest.mark.parametrize(("second", "damage"), [(5, 1), (6, 2)])
def test_the_second_die_of_an_improbable_shot_is_its_hit_roll(second, damage):
    shooter = ann("laspistol", "skill.marksman", ballistic_skill=5)
    table = scene(shooter, bob(10), pieces=[screen(10, 1)])
    table.shoot("Ann", "bob", dice=f"6 {second} 1 4")
    assert lost(table) == damage


def two_enemies(*kit, **cy):
    """Cy is about 5″ from Ann and well off the line to bob, at 10″."""
    return scene(ann("lasgun", *kit), bob(10), fighter("cy", (7, 15), **cy))


@rule("shooting.target-priority")
@pytest.mark.parametrize(("cool", "shot"), [("3 4", "bob"), ("3 3", "cy")])
def test_passing_over_the_closest_enemy_takes_a_cool_check(cool, shot):
    table = two_enemies()
    table.shoot("Ann", "bob", dice=f"{cool} 3 1 1")
    assert pinned(table) == {shot}


@rule("shooting.target-priority")
def test_the_closest_enemy_is_shot_without_a_check():
    assert to_hit(two_enemies(), "cy") == 3


@rule("shooting.target-priority")
def test_a_seriously_injured_enemy_still_draws_fire():
    table = two_enemies(posture=INJURED)
    table.shoot("Ann", "bob", dice="1 1 1 1")
    assert events(table, "shot")[0].data["target"] == table.id("cy")


@rule("shooting.target-priority")
def test_enemies_that_could_not_be_picked_do_not_count():
    hidden, behind = fighter("cy", (7, 15), posture=PINNED), fighter("dee", (2, 9))
    pieces = [marker("barricade", (6, 14.4))]
    assert to_hit(scene(ann("lasgun"), bob(10), hidden, behind, pieces=pieces)) == 3


@rule("shooting.target-priority")
def test_the_shooter_picks_among_the_equally_close():
    def table():
        return scene(ann("lasgun"), bob(10), fighter("cy", (7, 15)), fighter("dee", (7, 9)))

    assert to_hit(table(), "dee") == 3
    rattled = table()
    rattled.shoot("Ann", "bob", dice="1 1")
    assert [each.label for each in rattled.decision.options] == ["cy", "dee"]
    rattled.pick("dee", dice="3 1 1")
    assert pinned(rattled) == {"dee"}


@rule("shooting.target-priority")
def test_scenery_and_points_are_shot_at_without_a_check():
    door = Door("door", Point(14, 12), 2, 90)
    assert to_hit(scene(ann("lasgun"), fighter("cy", (7, 15)), pieces=[door]), "door") == 3
    table = scene(ann("grenade-launcher"), bob(10), fighter("cy", (7, 15)))
    table.shoot("Ann", away(10), dice="4 1 1 1")
    assert pinned(table) == {"bob"}


@rule("shooting.target-priority-easier")
def test_no_check_is_needed_for_a_target_easier_than_all_closer_ones():
    covered, pieces = fighter("cy", (7, 15)), [marker("barricade", (6, 14.4))]
    assert to_hit(scene(ann("lasgun"), bob(10), covered, pieces=pieces)) == 3

    table = scene(ann("lasgun"), bob(10), covered, fighter("dee", (9, 9)), pieces=pieces)
    table.shoot("Ann", "bob", dice="1 1 5 1 1")
    assert pinned(table) == {"cy"}


def fire_both(table, target, dice, **more):
    second = table.gun("Ann", "stub-gun")
    table.shoot("Ann", target, weapon="laspistol", second=second, dice=dice, **more)


@rule("shooting.twin-guns")
def test_twin_guns_are_two_whole_attacks_at_minus_one():
    table = scene(ann("laspistol", "stub-gun"), bob(5))
    fire_both(table, "bob", "3 1 4  3 ammo 3 4")
    assert (needs(table), lost(table)) == ([3, 3], 2)
    assert table["Ann"].empty == (table.gun("Ann", "stub-gun"),)
    assert table.state.activation.left == 1


@rule("shooting.twin-guns", "action.aim")
def test_the_second_pistol_fires_at_a_target_pinned_into_hiding():
    """Aimed +1, twin guns -1 and partial cover -1; and then Prone at Long range -1."""
    table = scene(ann("laspistol", "stub-gun"), bob(10), pieces=[screen(10, 0.3)])
    table.act("Ann", "aim")
    fire_both(table, "bob", "5 1 1  5 1")
    assert needs(table) == [5, 6]


@rule("shooting.twin-guns")
def test_the_second_pistol_is_not_fired_if_the_target_is_gone():
    table = scene(ann("laspistol", "stub-gun"), bob(5, wounds=1))
    fire_both(table, "bob", "3 1 4 out")
    assert (is_out(table), len(events(table, "shot"))) == (True, 1)


@rule("shooting.twin-guns")
def test_the_second_pistol_is_not_fired_by_a_fighter_whom_the_first_has_broken():
    table = scene(ann("laspistol", "stub-gun"), bob(5), fighter("Cy", (4, 13.2)))
    fire_both(table, "bob", "1 1  1 4 serious  1 1  1 1")
    table.choose(table.decision.options[0])
    assert (table["Ann"].broken, len(events(table, "shot"))) == (True, 1)


@rule("shooting.twin-guns", "skill.gunfighter")
def test_the_second_pistol_is_not_fired_at_an_enemy_who_has_run_out_of_sight():
    shooter = ann("laspistol", "stub-gun", "skill.gunfighter", "skill.marksman")
    table = scene(shooter, bob(5, wounds=1), fighter("cy", (8, 15)), walls={(4, 8), (4, 9)})
    fire_both(table, "bob", "3 1 4 serious  1 1  6 6", second_target=table.id("cy"))
    table.choose(go((11, 19)))
    assert len(events(table, "shot")) == 1


@rule("shooting.twin-guns")
def test_twin_guns_take_one_target_priority_test():
    table = scene(ann("laspistol", "stub-gun"), bob(5.5), fighter("cy", (6, 15)))
    fire_both(table, "bob", "1 1  1 1  1 1")
    assert [each.data["target"] for each in events(table, "shot")] == [table.id("cy")] * 2


@rule("shooting.twin-guns")
def test_twin_guns_are_two_pistols_at_one_target():
    table = scene(ann("laspistol", "lasgun", "plasma-pistol"), bob(5), fighter("cy", (7, 15)))
    lasgun, plasma = table.gun("Ann", "lasgun"), table.gun("Ann", "plasma-pistol")
    assert refused(table, second=lasgun) == "shooting.twin-guns"
    assert refused(table, mode="maximal", second=plasma) == "shooting.twin-guns"
    assert refused(table, second=plasma, second_target=table.id("cy")) == "shooting.twin-guns"


@rule("shooting.stray-risk")
@pytest.mark.parametrize(
    ("name", "at", "at_risk"),
    [
        ("Cy", (8, 13.5), True),
        ("Cy", (8, 13.6), False),
        ("cy", away(11.5), True),
        ("cy", away(11.6), False),
    ],
)
def test_anyone_within_an_inch_of_the_line_of_fire_is_at_risk(name, at, at_risk):
    table = scene(ann("lasgun"), bob(10), fighter(name, at, posture=PINNED, wounds=2))
    table.shoot("Ann", "bob", dice="1 1" + " 3 4" * at_risk)
    assert lost(table, name) == at_risk


@rule("shooting.stray-risk")
def test_a_fighter_out_of_sight_is_at_risk():
    shooter, target = fighter("Ann", (2, 11.9), "lasgun"), fighter("bob", (13, 11.9))
    table = scene(shooter, target, fighter("Cy", (8.5, 13.3)), walls={(3, 6)})
    table.shoot("Ann", "bob", dice="1 1 3 1")
    assert pinned(table) == {"Cy"}


@rule("shooting.stray-risk")
def test_whoever_is_engaged_with_the_target_is_at_risk():
    """Cy fights across a barricade, 1.3″ from the line."""
    friend, barricade = fighter("Cy", (14.8, 12), wounds=2), marker("barricade", (14.15, 12))
    table = scene(ann("lasgun"), bob(10, base=2), friend, pieces=[barricade])
    table.shoot("Ann", "bob", dice="1 1 3 4")
    assert lost(table, "Cy") == 1


def crowd(*kit):
    return scene(ann(*kit), bob(10), fighter("Dee", (9, 13.2)), fighter("Cy", (5, 10.8)))


@rule("shooting.stray-roll")
@pytest.mark.parametrize(
    ("dice", "struck"),
    [("2 1 3 1", {"Cy"}), ("2 1 4 3 1", {"Dee"}), ("2 1 4 4", set()), ("3 1 1", {"bob"})],
)
def test_a_miss_strays_into_the_first_to_roll_three_or_less(dice, struck):
    table = crowd("lasgun")
    table.shoot("Ann", "bob", dice=dice)
    assert pinned(table) == struck


@rule("shooting.stray-multiple")
def test_each_bullet_of_a_miss_goes_down_the_queue_afresh():
    table = crowd("autogun")
    table.shoot("Ann", "bob", dice="1 3  4 2  1  4 4  1 1")
    assert pinned(table) == {"Cy", "Dee"}
    assert len(events(table, "stray")) == 5


@rule("shooting.stray-multiple")
def test_a_single_shot_strays_once_whatever_the_firepower_die_shows():
    table = crowd("lasgun")
    table.shoot("Ann", "bob", dice="1 3 4 4")
    assert len(events(table, "stray")) == 2


@rule("shooting.stray-risk", "trait.knockback")
def test_a_stray_hit_has_no_hit_roll_for_knockback_to_read():
    table = scene(ann("stub-cannon"), bob(10), fighter("Cy", (6, 13.2), strength=2))
    table.shoot("Ann", "bob", dice="3 1 3 1")
    assert (pinned(table), table["Cy"].at) == ({"Cy"}, (6, 13.2))


@rule("shooting.declare")
def test_every_shot_on_offer_can_be_taken():
    kit = ("laspistol", "stub-gun", "grenade-launcher", "combat-shotgun", "krak-grenade")
    table = scene(ann(*kit), bob(6), fighter("cy", (2, 6)), pieces=[marker("frag-trap", (9, 4))])
    table.choose(Turn(300))
    shots = [each for each in table.decision.options if each.type == "shoot"]
    assert {each.gun.arm for each in shots} == set(range(len(kit)))
    for shot in shots:
        game = table.game.fork()
        game.choose(shot)
        assert "shot" in [each.kind for each in game.view().log]

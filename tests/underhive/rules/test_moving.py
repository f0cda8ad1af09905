"""Moves, the actions that make them, and what stands in their way."""

import pytest

from tests.underhive.rules.fittings import (
    DOORWAY,
    INJURED,
    PARTITION,
    PINNED,
    UPRIGHT,
    ZED,
    acting,
    allowed,
    marker,
    notes,
)
from tests.underhive.table import box, fighter, go, position
from wartable.engine.options import PASS
from wartable.geometry.plane import Point
from wartable.underhive.measuring import within
from wartable.underhive.options import Act, Put, Strike, Turn
from wartable.underhive.sight import sees
from wartable.underhive.status import Status
from wartable.underhive.terrain import Ductway

FENCE = [marker("barricade", (5, y), 90, id=f"barricade-{y}") for y in range(1, 24, 2)]
"""Barricades right across the floor, from x = 4.85 to 5.15."""


def moving(*others, at=(2, 12), action="move", kit=(), changes=None, **scene):
    """Ann has declared the action, and is asked where she goes."""
    table = position(fighter("Ann", at, *kit, **changes or {}), *others, ZED, **scene)
    table.act("Ann", action)
    return table


@pytest.mark.rule(
    "underhive.move.distances",
    "underhive.action.move",
    "underhive.action.take-cover",
    "underhive.action.crawl",
)
@pytest.mark.parametrize(
    ("action", "posture", "reach", "after"),
    [
        ("move", UPRIGHT, 5, UPRIGHT),
        ("take-cover", UPRIGHT, 2.5, PINNED),
        ("crawl", PINNED, 2.5, PINNED),
        ("crawl", INJURED, 2.5, INJURED),
    ],
)
def test_a_standard_move_is_m_and_a_half_move_is_not_rounded(action, posture, reach, after):
    table = moving(action=action, changes={"posture": posture})
    assert table.refusal(go((2.01 + reach, 12))) == f"underhive.action.{action}"
    table.choose(go((2 + reach, 12)))
    assert (table["Ann"].at, table["Ann"].posture) == ((2 + reach, 12), after)
    assert acting(table) == ("zed" if action == "crawl" else "Ann")


@pytest.mark.rule("underhive.skill.sprint", "underhive.move.distances", "underhive.action.move")
@pytest.mark.parametrize(("kit", "second"), [((), 5), (("skill.sprint",), 10)])
def test_only_the_second_of_two_moves_is_a_sprint(kit, second):
    table = moving(kit=kit)
    assert not allowed(table, go((7.01, 12)))
    table.choose(go((7, 12)), Act("move"))
    assert not allowed(table, go((7.01 + second, 12)))
    assert allowed(table, go((7 + second, 12)))


@pytest.mark.rule("underhive.skill.sprint")
def test_a_move_after_some_other_action_is_no_sprint():
    table = position(fighter("Ann", (2, 12), "skill.sprint"), ZED)
    table.choose(Act("aim"), Act("move"))
    assert not allowed(table, go((7.01, 12)))


@pytest.mark.rule("underhive.move.face-after")
@pytest.mark.parametrize("to", [(5, 12), (2, 12)])
def test_a_move_of_any_length_ends_with_any_facing(to):
    table = moving()
    table.choose(go(to, facing=217))
    assert table["Ann"].facing == 217


@pytest.mark.rule("underhive.action.stand-up", "underhive.status.pinned")
def test_standing_up_costs_one_action_and_gives_any_facing():
    table = position(fighter("Ann", (2, 12), posture=PINNED), ZED)
    table.act("Ann", "stand-up", "", Turn(250))
    assert (table.status("Ann"), table["Ann"].facing) == (Status.ACTIVE, 250)
    table.move("Ann", (7, 12))
    assert acting(table) == "zed"


@pytest.mark.rule("underhive.skill.spring-up")
def test_spring_up_stands_a_pinned_fighter_with_both_actions_and_any_facing():
    table = position(fighter("Ann", (2, 12), "skill.spring-up", posture=PINNED), ZED, dice="4")
    table.choose("Stand up", Turn(90))
    assert (table.status("Ann"), table.state.activation.left) == (Status.ACTIVE, 2)


@pytest.mark.rule("underhive.skill.spring-up")
@pytest.mark.parametrize(("posture", "dice"), [(PINNED, "3"), (INJURED, "")])
def test_a_failed_spring_up_costs_nothing_and_the_seriously_injured_do_not_try(posture, dice):
    table = position(fighter("Ann", (2, 12), "skill.spring-up", posture=posture), ZED, dice=dice)
    assert (acting(table), table["Ann"].posture, table.state.activation.left) == ("Ann", posture, 2)


@pytest.mark.rule("underhive.skill.dive")
def test_dive_may_follow_any_action_for_free_and_risks_no_fall():
    table = moving(kit=["skill.dive"], pitfalls=[box(6, 10, 9, 14)])
    table.choose(go((5, 12)), PASS, Act("aim"), "Dive")
    assert (table.status("Ann"), acting(table)) == (Status.PINNED, "zed")


@pytest.mark.rule("underhive.skill.dive")
def test_the_engaged_cannot_dive():
    table = position(fighter("Ann", (5, 5), "skill.dive"), fighter("bob", (6, 5)))
    table.act("Ann", "retreat", dice="1")
    assert acting(table) == "Ann"


@pytest.mark.rule("underhive.move.walls")
def test_no_part_of_a_base_enters_a_wall_or_leaves_the_table():
    table = moving(at=(9, 2), walls=PARTITION)
    assert allowed(table, go((11.5, 2)))
    assert allowed(table, go((9, 0.5)))
    for place in ((11.51, 2), (9, 0.49), (14.5, 2)):
        assert table.refusal(go(place)) == "underhive.move.walls"


@pytest.mark.rule("underhive.move.walls")
@pytest.mark.parametrize(("move_", "far_enough"), [(5, False), (6, True)])
def test_the_whole_base_goes_round_a_corner(move_, far_enough):
    """Round a 2" pillar is 1 + 2 + 1 and two bends of 0.79: 5.57 in all."""
    table = moving(at=(11.5, 13), walls={(6, 6)}, changes={"move": move_})
    assert allowed(table, go((14.5, 13))) == far_enough


@pytest.mark.rule("underhive.move.through-friends")
def test_a_friend_in_a_doorway_is_passed_through_but_not_stood_on():
    table = moving(fighter("Bea", (13, 13)), at=(10, 13), walls=DOORWAY)
    assert table.refusal(go((13.99, 13))) == "underhive.move.through-friends"
    assert allowed(table, go((14, 13)))
    assert allowed(table, go((15, 13)))


@pytest.mark.rule("underhive.move.one-inch", "underhive.general.measuring")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED])
def test_a_move_keeps_an_inch_from_upright_and_pinned_enemies_all_the_way(posture):
    table = moving(fighter("bob", (7, 12), posture=posture), at=(4.5, 12))
    assert allowed(table, go((5, 12)))
    assert table.refusal(go((5.01, 12))) == "underhive.move.one-inch"
    assert not allowed(table, go((9.5, 12)))


@pytest.mark.rule("underhive.move.one-inch")
def test_the_seriously_injured_may_be_touched_but_not_crossed():
    table = moving(fighter("bob", (13, 13), posture=INJURED), at=(10, 13), walls=DOORWAY)
    assert allowed(table, go((12, 13)))
    assert not allowed(table, go((15, 13)))


@pytest.mark.rule("underhive.move.one-inch")
def test_a_fighter_that_starts_inside_the_inch_gets_no_closer():
    table = moving(fighter("bob", (7, 12)), at=(5.5, 12))
    assert table.refusal(go((5.6, 12))) == "underhive.move.one-inch"
    for place in ((5.5, 12), (5.4, 12), (7, 13.5), (2, 12)):
        assert allowed(table, go(place))


@pytest.mark.rule("underhive.move.one-inch")
@pytest.mark.parametrize(("walls", "cancelled"), [({(5, 6), (6, 5)}, True), ((), False)])
def test_a_wall_between_them_cancels_the_inch(walls, cancelled):
    """The two squares of wall meet at a corner, and the bases would be 0.41" apart across it."""
    table = moving(fighter("bob", (12.5, 12.5)), at=(9, 9), walls=walls)
    assert allowed(table, go((11.5, 11.5))) == cancelled


@pytest.mark.rule("underhive.move.one-inch")
def test_the_way_to_a_place_behind_a_wall_still_keeps_the_inch():
    bob = fighter("bob", (12.5, 12.5))
    table = moving(bob, at=(16, 13), walls={(5, 6), (6, 5)}, changes={"move": 20})
    assert allowed(table, go((11.5, 11.5), via=[(15, 11)]))
    assert table.refusal(go((11.5, 11.5), via=[(14, 12.5)])) == "underhive.move.one-inch"


@pytest.mark.rule("underhive.move.involuntary")
@pytest.mark.parametrize(
    ("others", "pieces", "stop"),
    [
        ([], [], 9),
        ([fighter("Bea", (10.5, 12))], [], 8.5),
        ([fighter("Bea", (10.5, 12), posture=INJURED)], [], 9),
        ([], [marker("obstacle", (9.5, 12))], 8.25),
    ],
)
def test_a_shove_goes_its_whole_length_unless_an_enemy_or_obstacle_stops_it(others, pieces, stop):
    ann = fighter("Ann", (2, 12), "stub-cannon")
    table = position(ann, fighter("bob", (8, 12)), *others, pieces=pieces)
    table.shoot("Ann", "bob", dice="6 1 1")
    assert table["bob"].at == pytest.approx((stop, 12))


@pytest.mark.rule("underhive.move.cross-obstacle", "underhive.terrain.obstacle")
def test_crossing_a_barricade_costs_two_inches_and_nobody_stops_on_it():
    table = moving(at=(3, 11), pieces=FENCE)
    assert allowed(table, go((6, 11)))
    for place in ((6.01, 11), (5, 11)):
        assert table.refusal(go(place)) == "underhive.move.cross-obstacle"


@pytest.mark.rule("underhive.move.cross-obstacle")
def test_each_obstacle_crossed_is_paid_for():
    pieces = [marker("barricade", (x, 13), 90, id=f"barricade-{x}") for x in (12.2, 13.8)]
    table = moving(at=(11, 13), walls=DOORWAY, pieces=pieces, changes={"move": 8})
    assert allowed(table, go((15, 13)))
    assert not allowed(table, go((15.01, 13)))


@pytest.mark.rule("underhive.move.cross-obstacle")
def test_a_charge_crosses_no_obstacle():
    table = position(fighter("Ann", (4, 11)), fighter("bob", (7.5, 11)), pieces=FENCE)
    table.charge("Ann", "bob", dice="3")
    assert not allowed(table, go((6.5, 11)))


@pytest.mark.rule("underhive.move.cross-obstacle", "underhive.broken.run")
def test_a_run_for_cover_may_pay_to_cross():
    ann, bob = fighter("Ann", (4, 11), broken=True), fighter("bob", (1, 11))
    table = position(ann, bob, pieces=FENCE, dice="2 2")
    assert allowed(table, go((6, 11)))
    assert not allowed(table, go((6.01, 11)))


@pytest.mark.rule("underhive.terrain.barricade")
@pytest.mark.parametrize(
    ("place", "engaged"),
    [((5.65, 11), True), ((5.65, 11.7), True), ((5.65, 11.8), False), ((5.75, 11), False)],
)
def test_foes_touching_a_barricade_within_half_an_inch_are_engaged(place, engaged):
    """0.7" aside leaves the bases 0.48" apart, and 0.8" leaves them 0.53" apart."""
    table = position(fighter("Ann", (4.35, 11)), fighter("bob", place), pieces=FENCE[5:6])
    assert (table.status("Ann") is table.status("bob") is Status.ENGAGED) == engaged


@pytest.mark.rule("underhive.terrain.barricade")
def test_a_charge_up_to_a_barricade_engages_and_raises_a_pinned_foe_behind_it():
    bob = fighter("bob", (5.65, 11), posture=PINNED)
    table = position(fighter("Ann", (1, 11)), bob, pieces=FENCE)
    table.charge("Ann", "bob", "Engage bob", "Face Ann", dice="1")
    assert (table.status("bob"), table.decision.kind) == (Status.ENGAGED, "strike")


@pytest.mark.rule("underhive.terrain.barricade-melee")
@pytest.mark.parametrize(("blow", "answer"), [("4", "4"), ("5 1", "5 1")])
def test_both_sides_fight_across_a_barricade_at_minus_one(blow, answer):
    """Only a hit is followed by a wound roll."""
    bob = fighter("bob", (5.65, 11), facing=180)
    table = position(fighter("Ann", (4.35, 11)), bob, pieces=FENCE)
    table.act("Ann", "fight", dice=blow)
    table.choose(Strike(), dice=answer)
    assert len(notes(table, "hit.wound-table")) == (0 if blow == "4" else 2)


GRAPNEL = {"action": "grapnel", "kit": ["wargear.grapnel-launcher"]}


@pytest.mark.rule("underhive.wargear.grapnel-launcher", "underhive.action.grapnel")
def test_a_grapnel_goes_twelve_inches_over_pitfalls_and_takes_both_actions():
    table = moving(pitfalls=[box(4, 0, 10, 24)], **GRAPNEL)
    assert not allowed(table, go((14.01, 12)))
    assert table.refusal(go((7, 12))) == "underhive.terrain.pitfall"
    table.choose(go((14, 12)))
    assert (table["Ann"].at, acting(table)) == ((14, 12), "zed")


@pytest.mark.rule("underhive.action.grapnel")
@pytest.mark.parametrize(
    ("others", "scene"),
    [
        ([], {"walls": {(3, 6)}}),
        ([], {"pieces": [marker("barricade", (7, 13), 90)]}),
        ([fighter("bob", (7, 14.9))], {}),
    ],
)
def test_a_grapnel_line_does_not_bend_round_walls_obstacles_or_an_enemys_inch(others, scene):
    table = moving(*others, at=(2, 13), **scene, **GRAPNEL)
    assert table.refusal(go((11, 13))) == "underhive.action.grapnel"
    assert allowed(table, go((2, 2)))


DUCT = {"walls": PARTITION, "pieces": [Ductway("duct", Point(13, 13), 0)]}


@pytest.mark.rule("underhive.terrain.ductway")
def test_a_ductway_is_a_wall_to_sight_measuring_and_moves():
    table = moving(fighter("bob", (18, 13)), at=(11.5, 13), **DUCT)
    assert not sees(table.battle, table["Ann"], table["bob"])
    assert not within(table.battle, table["Ann"], table["bob"], 12)
    assert table.refusal(go((14.5, 13))) == "underhive.move.walls"


@pytest.mark.rule("underhive.terrain.ductway", "underhive.action.crawl-through")
@pytest.mark.parametrize(
    ("x", "posture", "able"), [(10.5, UPRIGHT, True), (10.45, UPRIGHT, False), (11, PINNED, False)]
)
def test_a_ductway_serves_the_active_within_an_inch(x, posture, able):
    table = position(fighter("Ann", (x, 13), posture=posture), ZED, **DUCT)
    assert allowed(table, Act("crawl-through", "duct")) == able


@pytest.mark.rule("underhive.action.crawl-through")
def test_crawling_through_ends_within_an_inch_of_the_far_side_and_takes_both_actions():
    table = position(fighter("Ann", (11, 13)), ZED, **DUCT)
    table.act("Ann", "crawl-through", "duct")
    for place in ((15.55, 13), (11, 13), (14.2, 13)):
        assert table.refusal(Put(Point(*place))) == "underhive.action.crawl-through"
    table.choose(Put(Point(15.5, 13), 90))
    assert (table["Ann"].at, table["Ann"].facing, acting(table)) == ((15.5, 13), 90, "zed")


@pytest.mark.rule("underhive.action.crawl-through")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED, INJURED])
def test_nobody_comes_out_of_a_ductway_within_an_inch_of_any_enemy(posture):
    table = position(fighter("Ann", (11, 13)), fighter("bob", (17, 13), posture=posture), **DUCT)
    table.act("Ann", "crawl-through", "duct")
    assert not allowed(table, Put(Point(15.1, 13)))
    assert allowed(table, Put(Point(14.9, 13)))


@pytest.mark.rule("underhive.action.crawl-through")
def test_enemies_at_the_far_end_bar_the_ductway():
    guards = fighter("bob", (14.5, 12)), fighter("cal", (14.5, 14))
    table = position(fighter("Ann", (11, 13)), *guards, **DUCT)
    assert table.refusal(Act("crawl-through", "duct")) == "underhive.action.crawl-through"

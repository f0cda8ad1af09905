"""Doors, their locks, and being caught in one."""

import pytest

from tests.underhive.rules.fittings import (
    DOORWAY,
    INJURED,
    PINNED,
    ZED,
    acting,
    allowed,
    door,
    is_out,
    kind_of,
    marker,
    notes,
)
from tests.underhive.table import fighter, go, position
from wartable.geometry.plane import Point
from wartable.underhive.measuring import apart, within
from wartable.underhive.options import Act
from wartable.underhive.sight import sees
from wartable.underhive.terrain import Door

OPERATE, ACCESS, FORCE = (
    Act(each, "door") for each in ("operate-door", "access-terminal", "force-door")
)
LOCKED = {"terminals": (Point(12, 11),)}
"""One terminal, on the west face of the wall."""


def at_door(*fighters, fields=None, pieces=(), **scene):
    pieces = [door(**fields or {}), *pieces]
    return position(*fighters, ZED, walls=DOORWAY, pieces=pieces, **scene).activate("Ann")


def the_door(table):
    return table.state.terrain.piece("door")


@pytest.mark.rule("underhive.terrain.door")
@pytest.mark.parametrize("open_", [False, True])
def test_a_shut_door_is_a_wall_and_an_open_one_is_floor(open_):
    table = at_door(fighter("Ann", (10, 13)), fighter("bob", (18, 13)), fields={"open": open_})
    assert sees(table.battle, table["Ann"], table["bob"]) == open_
    assert within(table.battle, table["Ann"], table["bob"], 7) == open_
    table.act("Ann", "move")
    assert allowed(table, go((13, 13))) == allowed(table, go((15, 13))) == open_


@pytest.mark.rule(
    "underhive.action.operate-door", "underhive.action.simple", "underhive.terrain.door"
)
def test_a_door_starts_shut_and_can_be_opened_and_shut_in_one_activation():
    table = at_door(fighter("Ann", (11, 13)))
    assert not the_door(table).open
    table.choose(OPERATE)
    assert the_door(table).open
    table.choose(OPERATE)
    assert (the_door(table).open, acting(table)) == (False, "zed")


@pytest.mark.rule("underhive.action.operate-door")
@pytest.mark.parametrize(
    ("ann", "rule"),
    [
        ({"at": (10.95, 13)}, "operate-door"),
        ({"at": (11.5, 10.8)}, "operate-door"),
        ({"at": (11, 13), "posture": PINNED}, "by-status"),
    ],
)
def test_only_the_active_within_an_inch_operate_a_door(ann, rule):
    assert at_door(fighter("Ann", **ann)).refusal(OPERATE) == f"underhive.action.{rule}"


@pytest.mark.rule("underhive.terrain.door-damage")
@pytest.mark.parametrize(("wound", "left"), [(4, 3), (3, 4)])
def test_a_door_has_toughness_five_four_wounds_and_no_save(wound, left):
    table = at_door(fighter("Ann", (6, 13), "stub-cannon"))
    table.shoot("Ann", "door", dice=f"4 1 {wound}")
    assert (the_door(table).wounds, the_door(table).at) == (left, (13, 13))


@pytest.mark.rule("underhive.terrain.door-damage")
def test_a_door_that_is_beaten_to_no_wounds_is_gone():
    table = at_door(fighter("Ann", (12, 13)), fields={"wounds": 1})
    table.act("Ann", "fight", "door", dice="4 5")
    assert the_door(table) is None
    table.move("Ann", (16, 13))


@pytest.mark.rule("underhive.terrain.door-damage")
def test_an_open_door_cannot_be_attacked():
    table = at_door(fighter("Ann", (12, 13), "lasgun"), fields={"open": True})
    assert not allowed(table, table.shot("Ann", "door"))
    assert not allowed(table, Act("fight", "door"))


def shut_on(*others, at=(13.2, 13), ann=(11, 13), dice, **changes):
    table = at_door(
        fighter("Ann", ann), fighter("bob", at, **changes), *others, fields={"open": True}
    )
    table.choose(OPERATE, dice=dice)
    return table


@pytest.mark.rule("underhive.terrain.door-dodge")
def test_a_fighter_that_passes_initiative_steps_up_to_two_inches_clear():
    table = shut_on(dice="4")
    assert table.decision.seat == 1
    for place in ((13.9, 13), (15.25, 13), (12, 13), (13.2, 13)):
        assert not allowed(table, go(place))
    table.choose(go((15.2, 13)))
    assert (table["bob"].at, the_door(table).open) == ((15.2, 13), False)


@pytest.mark.rule("underhive.terrain.door-dodge")
def test_a_fighter_that_only_touches_the_doorway_is_safe():
    assert not notes(shut_on(at=(14, 13), dice=""), "terrain.door-dodge")


@pytest.mark.rule("underhive.terrain.door-crush")
def test_failing_costs_three_injury_dice_and_no_wounds_and_the_shortest_way_out():
    table = shut_on(dice="3 flesh flesh serious", wounds=2)
    bob = table["bob"]
    assert (bob.flesh_wounds, bob.posture, bob.wounds) == (2, INJURED, 2)
    assert bob.at == pytest.approx((14, 13))


@pytest.mark.rule("underhive.terrain.door-crush", "underhive.terrain.door-dodge")
def test_a_pass_is_no_help_with_nowhere_to_go():
    table = shut_on(fighter("Bea", (15.3, 13)), dice="6 out out out")
    assert is_out(table, "bob")


@pytest.mark.rule("underhive.terrain.door-crush")
@pytest.mark.parametrize(("die", "x"), [(3, 12), (4, 14)])
def test_from_dead_centre_the_side_is_random(die, x):
    table = at_door(fighter("Ann", (13, 13), toughness=4), fields={"open": True})
    table.choose(OPERATE, dice=f"1 flesh flesh flesh {die}")
    assert table["Ann"].at == pytest.approx((x, 13))


@pytest.mark.rule("underhive.terrain.door-crush")
def test_the_survivor_is_put_out_on_the_far_side_rather_than_beside_an_enemy():
    table = shut_on(at=(12.9, 13), ann=(11.3, 13), dice="1 flesh flesh flesh", toughness=4)
    assert apart(table.battle, table["Ann"], table["bob"]) >= 1
    assert table["bob"].at == pytest.approx((14, 13))


@pytest.mark.rule("underhive.terrain.locked-door", "underhive.action.access-terminal")
@pytest.mark.parametrize(
    ("at", "able"),
    [((11.5, 12.2), True), ((10.25, 11), True), ((10.2, 11), False), ((14.5, 12.2), False)],
)
def test_a_terminal_is_worked_from_within_an_inch_on_its_own_side(at, able):
    assert allowed(at_door(fighter("Ann", at), fields=LOCKED), ACCESS) == able


@pytest.mark.rule("underhive.action.access-terminal", "underhive.wargear.strip-kit")
@pytest.mark.parametrize(
    ("kit", "dice", "opens"),
    [
        ((), "4 5", True),
        ((), "4 4", False),
        (("wargear.strip-kit",), "3 4", True),
        (("wargear.strip-kit",), "3 3", False),
    ],
)
def test_a_terminal_takes_intelligence_at_minus_two(kit, dice, opens):
    table = at_door(fighter("Ann", (11.5, 12.2), *kit), fields=LOCKED)
    table.choose(ACCESS, dice=dice)
    assert the_door(table).open == opens
    assert table.refusal(ACCESS) == "underhive.action.basic"
    assert table.refusal(OPERATE) == "underhive.terrain.locked-door"


@pytest.mark.rule("underhive.action.access-terminal")
def test_a_terminal_shuts_its_door_too():
    table = at_door(fighter("Ann", (11, 11)), fields=LOCKED | {"open": True})
    table.choose(ACCESS, dice="6 6")
    assert not the_door(table).open


@pytest.mark.rule("underhive.action.force-door")
@pytest.mark.parametrize(
    ("others", "die", "opens"),
    [
        ([], 6, True),
        ([], 5, False),
        ([fighter("Bea", (12, 13.5))], 4, True),
        ([fighter("Bea", (12, 13.5))], 3, False),
        ([fighter("Bea", (12, 13.5)), fighter("Cat", (14, 13))], 2, True),
        ([fighter("Bea", (11.9, 13.5)), fighter("bob", (14, 13))], 5, False),
    ],
)
def test_forcing_a_door_needs_nine_with_two_for_each_friend_touching_it(others, die, opens):
    table = at_door(fighter("Ann", (12, 12.5)), *others, fields=LOCKED)
    table.choose(FORCE, dice=str(die))
    assert the_door(table).open == opens
    assert the_door(table).terminals


@pytest.mark.rule("underhive.action.force-door")
@pytest.mark.parametrize(("x", "fields"), [(11.9, LOCKED), (12, {}), (12, LOCKED | {"open": True})])
def test_only_a_shut_locked_door_in_base_contact_is_forced(x, fields):
    assert not allowed(at_door(fighter("Ann", (x, 13)), fields=fields), FORCE)


@pytest.mark.rule("underhive.terrain.defender-codes", "underhive.terrain.locked-door")
@pytest.mark.parametrize(("attacker", "able"), [(1, True), (0, False), (None, False)])
def test_the_defender_has_the_codes(attacker, able):
    table = at_door(fighter("Ann", (11, 13)), fields=LOCKED, attacker=attacker)
    assert allowed(table, OPERATE) == able


@pytest.mark.rule("underhive.trap.door")
@pytest.mark.parametrize("open_", [False, True])
@pytest.mark.parametrize(("x", "rolled"), [(14.9, True), (14.95, False)])
def test_a_door_that_opens_or_shuts_disturbs_a_trap_within_an_inch(open_, x, rolled):
    trap = marker("frag-trap", (x, 13))
    table = at_door(fighter("Ann", (11, 13)), fields={"open": open_}, pieces=[trap])
    table.choose(OPERATE, dice="1" * rolled)
    assert (kind_of(table, "frag-trap") is None) == rolled


@pytest.mark.rule("underhive.terrain.door-damage")
def test_a_far_door_is_offered_as_a_target_when_no_enemy_is_in_sight():
    wall = [(6, row) for row in range(12) if row != 6]
    shut = Door("door-1", Point(13, 13), 2, 90)
    table = position(
        fighter("Ann", (2, 13), "lasgun"), fighter("bob", (20, 13)), walls=wall, pieces=[shut]
    )
    shots = [each for each in table.activate("Ann").decision.options if each.type == "shoot"]
    assert shots == [table.shot("Ann", "door-1")]

"""The round, taking turns, groups, the kinds of action and the end of the battle."""

import pytest

from tests.underhive.rules.fittings import (
    INJURED,
    PARTITION,
    PINNED,
    UPRIGHT,
    ZED,
    acting,
    allowed,
    is_out,
    labels,
    marker,
    notes,
)
from tests.underhive.table import fighter, position
from wartable.engine.options import DONE, PASS
from wartable.geometry.plane import Point
from wartable.underhive.actions.menu import menu
from wartable.underhive.characteristics import move, strength, toughness
from wartable.underhive.options import Act, Activate, Charge, Turn
from wartable.underhive.state import Gun, Phase, Place
from wartable.underhive.status import Status
from wartable.underhive.terrain import Ductway

PAIRS = [fighter("Ann", (2, 2)), fighter("Bea", (2, 20)), fighter("bob", (20, 2)), ZED]


def rest(table, name, dice=""):
    """Activate it, and make no action."""
    table.activate(name)
    assert acting(table) == name
    table.decline(dice)


@pytest.mark.rule(
    "underhive.round.phases", "underhive.end.all-activate", "underhive.activation.alternate"
)
def test_a_round_is_priority_then_turns_about_then_the_end_phase():
    table = position(*PAIRS, phase=Phase.PRIORITY, round=0, priority=None, dice="2 5")
    for name in ("zed", "Ann", "bob"):
        rest(table, name)
    assert (table.state.round, notes(table, "end.order")) == (1, [])
    rest(table, "Bea", dice="6 1")
    kinds = [each.kind for each in table.game.view().log]
    assert kinds == ["round", "priority", *["activate"] * 4, "phase", "round", "priority"]
    assert (table.state.round, table.decision.seat) == (2, 0)


@pytest.mark.rule("underhive.round.priority", "underhive.round.priority-tie")
@pytest.mark.parametrize(
    ("holder", "dice", "taker"),
    [
        (0, "4 3", 0),
        (0, "3 4", 1),
        (1, "4 3", 0),
        (0, "5 5", 1),
        (1, "5 5", 0),
        (None, "5 5 1 1 2 1", 0),
        (None, "5 5 1 2", 1),
    ],
)
def test_the_higher_die_takes_priority_and_a_tie_passes_it_on(holder, dice, taker):
    before = 0 if holder is None else 1
    table = position(*PAIRS, phase=Phase.PRIORITY, round=before, priority=holder, dice=dice)
    assert table.state.priority == table.decision.seat == taker


@pytest.mark.rule("underhive.round.ready")
def test_everyone_on_the_table_is_readied_whatever_its_status():
    table = position(
        fighter("Ann", (2, 2), ready=False, posture=PINNED),
        fighter("Bea", (2, 6), ready=False, posture=INJURED),
        fighter("Cat", (2, 10), ready=False, broken=True),
        fighter("Dot", (9, 9), ready=False),
        fighter("Eve", (2, 20), ready=False, place=Place.OUT),
        fighter("bob", (10, 9), ready=False),
        phase=Phase.PRIORITY,
        dice="2 1",
    )
    assert [each.name for each in table.state.fighters if not each.ready] == ["Eve"]


@pytest.mark.rule("underhive.activation.alternate")
def test_a_side_takes_all_its_turns_once_the_other_is_spent():
    table = position(*PAIRS[:2], fighter("Cat", (2, 10)), ZED)
    assert table.refusal(Activate(table.id("zed"))) == "underhive.activation.alternate"
    for name in ("Ann", "zed", "Cat"):
        rest(table, name)
    assert acting(table) == "Bea"


@pytest.mark.rule("underhive.end.all-activate")
def test_a_side_cannot_pass_while_it_has_a_readied_fighter():
    table = position(*PAIRS)
    assert not allowed(table, PASS)
    assert not allowed(table, DONE)


@pytest.mark.rule("underhive.activation.two-actions", "underhive.action.simple")
def test_a_fighter_has_two_actions_once_a_round():
    table = position(*PAIRS, fighter("Cat", (2, 10)))
    table.move("Ann", (7, 2))
    table.move("Ann", (12, 2))
    assert (table["Ann"].ready, table.decision.seat) == (False, 1)
    rest(table, "bob")
    assert table.refusal(Activate(table.id("Ann"))) == "underhive.activation.two-actions"


@pytest.mark.rule("underhive.activation.two-actions", "underhive.action.by-status")
def test_a_fighter_knocked_down_midway_goes_on_with_the_prone_actions():
    table = position(fighter("Ann", (2, 12)), ZED, pieces=[marker("frag-trap", (8, 12))])
    table.move("Ann", (6, 12), dice="4 1")
    assert table.refusal(Act("move")) == "underhive.action.by-status"
    table.act("Ann", "stand-up", "", Turn(0))
    assert (table.status("Ann"), acting(table)) == (Status.ACTIVE, "zed")


def gathering(*kit, rank, **changes):
    """Ann, with three friends exactly 4" away, one a little farther and one not Readied."""
    table = position(
        fighter("Ann", (10, 10), *kit, rank=rank, **changes),
        fighter("Bea", (15, 10), rank="champion"),
        fighter("Cat", (5, 10)),
        fighter("Dot", (10, 5)),
        fighter("Eve", (10, 15.05)),
        fighter("Fay", (11, 11), ready=False),
        fighter("Gil", (17, 10)),
        ZED,
    )
    table.choose(Activate(table.id("Ann")))
    return table


@pytest.mark.rule("underhive.activation.group", "underhive.skill.commanding-presence")
@pytest.mark.parametrize(
    ("rank", "kit", "most"),
    [
        ("ganger", (), 0),
        ("champion", (), 1),
        ("leader", (), 2),
        ("ganger", ("skill.commanding-presence",), 0),
        ("champion", ("skill.commanding-presence",), 2),
        ("leader", ("skill.commanding-presence",), 3),
    ],
)
def test_a_champion_brings_one_friend_and_the_leader_two(rank, kit, most):
    table, brought = gathering(*kit, rank=rank), 0
    while table.decision.kind == "group":
        table.choose("Bring")
        brought += 1
    assert brought == most


@pytest.mark.rule("underhive.activation.group")
@pytest.mark.parametrize(
    "changes", [{}, {"posture": PINNED}, {"posture": INJURED}, {"broken": True}]
)
def test_in_any_status_it_may_bring_readied_friends_within_four_inches(changes):
    table = gathering(rank="leader", **changes)
    assert labels(table)[:-1] == ["Bring Bea", "Bring Cat", "Bring Dot"]
    assert table.refusal(Activate(table.id("Eve"))) == "underhive.activation.group"


@pytest.mark.rule("underhive.activation.group")
def test_a_friend_behind_a_wall_is_too_far_to_bring():
    leader, friend = fighter("Ann", (11, 5), rank="leader"), fighter("Bea", (15, 5))
    table = position(leader, friend, ZED, walls=PARTITION)
    table.choose("Activate Ann")
    assert acting(table) == "Ann"


@pytest.mark.rule("underhive.activation.group", "underhive.activation.group-order")
def test_the_group_is_named_first_and_then_acts_one_by_one_in_any_order():
    table = gathering(rank="leader")
    table.choose("Bring Bea", "Bring Cat")
    assert labels(table) == ["Ann", "Bea", "Cat"]
    table.pick("Bea")
    assert acting(table) == "Bea"
    table.decline()
    table.pick("Ann")
    table.move("Ann", (13, 13))
    table.move("Ann", (16, 16))
    rest(table, "Cat")
    assert acting(table) == "zed"
    assert table["Gil"].ready


@pytest.mark.rule("underhive.activation.free-turn")
def test_an_active_fighter_turns_for_free_but_only_before_its_first_action():
    table = position(fighter("Ann", (2, 2)), ZED)
    table.choose(Turn(200))
    assert (table["Ann"].facing, table.state.activation.left) == (200, 2)
    table.act("Ann", "aim")
    assert table.refusal(Turn(90)) == "underhive.activation.free-turn"


@pytest.mark.rule("underhive.activation.free-turn")
@pytest.mark.parametrize(("posture", "x"), [(PINNED, 9), (INJURED, 9), (UPRIGHT, 3)])
def test_the_prone_and_the_engaged_get_no_free_turn(posture, x):
    table = position(fighter("Ann", (2, 2), posture=posture), fighter("bob", (x, 2)))
    assert table.refusal(Turn(90)) == "underhive.activation.free-turn"


@pytest.mark.rule("underhive.action.basic")
def test_a_basic_action_is_made_once_but_a_different_one_may_follow():
    table = position(fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12)))
    table.shoot("Ann", "bob", dice="1 1")
    assert table.refusal(table.shot("Ann", "bob")) == "underhive.action.basic"
    table.move("Ann", (2, 12), action="take-cover")
    assert table.status("Ann") is Status.PINNED


@pytest.mark.rule("underhive.action.double")
def test_a_double_action_takes_both_actions():
    table = position(fighter("Ann", (2, 2), posture=PINNED), fighter("bob", (9, 9)))
    table.move("Ann", (3, 2), action="crawl")
    table.act("bob", "aim")
    assert table.refusal(Charge((table.id("Ann"),))) == "underhive.action.double"


@pytest.mark.rule("underhive.action.by-status")
@pytest.mark.parametrize(
    ("posture", "x", "expected"),
    [
        (UPRIGHT, 6, {"move", "shoot", "aim", "charge", "take-cover", "reload"}),
        (UPRIGHT, 3, {"fight", "retreat"}),
        (PINNED, 6, {"stand-up", "crawl", "blind-fire", "reload"}),
        (INJURED, 6, {"crawl"}),
    ],
)
def test_each_status_has_its_own_actions(posture, x, expected):
    ann = fighter("Ann", (2, 2), "lasgun", "stub-gun", posture=posture, empty=(Gun(1, "standard"),))
    table = position(ann, fighter("bob", (x, 2)))
    assert {each.name for each in menu(table.battle) if each.options} == expected


@pytest.mark.rule("underhive.action.by-status")
def test_an_action_that_does_not_exist_or_needs_missing_kit_is_refused():
    table = position(fighter("Ann", (2, 2)), ZED)
    assert table.refusal(Act("fly")) == "underhive.action.by-status"
    assert table.refusal(Act("grapnel")) == "underhive.wargear.grapnel-launcher"
    assert table.refusal(Act("move", "zed")) == "underhive.action.move"


def overseen(*others, at=(15, 2), **changes):
    overseer = fighter("Ann", (2, 2), "skill.overseer")
    friend = fighter("Bea", at, "skill.overseer", rank="leader", **changes)
    return position(overseer, friend, *others, ZED).activate("Ann")


@pytest.mark.rule("underhive.skill.overseer", "underhive.action.order")
@pytest.mark.parametrize("ready", [True, False])
def test_an_ordered_friend_makes_two_actions_and_its_ready_marker_is_untouched(ready):
    table = overseen(fighter("Cat", (15, 4)), ready=ready)
    table.act("Ann", "order", "Bea")
    table.move("Bea", (17, 2))
    table.move("Bea", (19, 2))
    assert (table["Bea"].at, table["Bea"].ready, acting(table)) == ((19, 2), ready, "zed")


@pytest.mark.rule("underhive.action.order")
@pytest.mark.parametrize("changes", [{"at": (15.05, 2)}, {"broken": True}, {"burning": True}])
def test_no_order_reaches_past_twelve_inches_or_the_broken_or_the_burning(changes):
    table = overseen(**changes)
    assert table.refusal(Act("order", table.id("Bea"))) == "underhive.action.order"


@pytest.mark.rule("underhive.action.order")
def test_nobody_orders_itself_and_an_order_is_not_passed_on():
    table = overseen()
    assert not allowed(table, Act("order", table.id("Ann")))
    table.act("Ann", "order", "Bea")
    assert table.refusal(Act("order", table.id("Ann"))) == "underhive.action.order"


@pytest.mark.rule("underhive.wargear.stimm-slug")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED, INJURED])
def test_stimms_shed_a_flesh_wound_and_add_two_for_no_action(posture):
    ann = fighter("Ann", (2, 2), "wargear.stimm-slug", flesh_wounds=2, posture=posture)
    table = position(ann, ZED)
    table.act("Ann", "stimms")
    assert [each(table.battle, table["Ann"]) for each in (move, strength, toughness)] == [7, 5, 4]
    assert (table["Ann"].flesh_wounds, table.state.activation.left) == (1, 2)
    assert not allowed(table, Act("stimms"))


@pytest.mark.rule("underhive.wargear.stimm-slug")
def test_stimms_are_taken_before_the_first_action_or_not_at_all():
    table = position(fighter("Ann", (2, 2), "wargear.stimm-slug"), ZED)
    table.act("Ann", "aim")
    assert table.refusal(Act("stimms")) == "underhive.wargear.stimm-slug"


@pytest.mark.rule("underhive.wargear.stimm-slug")
def test_a_broken_fighter_may_take_stimms_too():
    ann = fighter("Ann", (2, 2), "wargear.stimm-slug", broken=True, flesh_wounds=1)
    table = position(ann, ZED, walls=PARTITION)
    table.choose("stimm")
    assert table["Ann"].flesh_wounds == 0


@pytest.mark.rule("underhive.wargear.stimm-slug", "underhive.wargear.stimm-overload")
@pytest.mark.parametrize(("overload", "wounds"), [("3", 0), ("2 flesh", 1), ("1 flesh", 1)])
def test_stimms_overload_on_one_or_two_wear_off_and_can_be_used_again(overload, wounds):
    table = position(fighter("Ann", (2, 2), "wargear.stimm-slug", "skill.true-grit"), ZED)
    table.choose(Act("stimms"), DONE, DONE, dice=f"{overload} 2 1")
    assert (table["Ann"].flesh_wounds, move(table.battle, table["Ann"])) == (wounds, 5)
    assert allowed(table, Act("stimms"))
    table.choose(DONE, DONE, dice="2 1")
    assert table.state.round == 3


@pytest.mark.rule("underhive.wargear.stimm-overload", "underhive.injury.toughness-zero")
def test_flesh_wounds_that_match_toughness_tell_when_the_stimms_wear_off():
    table = position(fighter("Ann", (2, 2), "wargear.stimm-slug", toughness=1), ZED)
    table.choose(Act("stimms"), DONE, DONE, dice="1 flesh")
    assert is_out(table, "Ann")


@pytest.mark.rule("underhive.battle.ending")
def test_the_battle_ends_with_the_round_in_which_a_gang_leaves_the_table():
    table = position(fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12)))
    table.shoot("Ann", "bob", dice="4 1 4 out")
    assert not table.game.over
    table.decline(dice="1")
    assert table.game.result.winners == (0,)


@pytest.mark.rule("underhive.battle.ending")
def test_a_seriously_injured_fighter_keeps_its_gang_in_the_battle():
    ann = fighter("Ann", (2, 2), posture=INJURED)
    table = position(ann, ZED, phase=Phase.END, dice="1 serious 2 1")
    assert (table.game.over, table.state.round) == (False, 2)


@pytest.mark.rule("underhive.battle.stalemate")
def test_the_battle_ends_after_the_last_round_agreed_on():
    table = position(fighter("Ann", (2, 2)), ZED, last_round=2)
    table.choose(DONE, DONE, dice="2 1")
    table.choose(DONE, DONE)
    assert (table.game.over, table.state.round) == (True, 2)


@pytest.mark.rule("underhive.battle.stalemate")
@pytest.mark.parametrize(("hurt_in", "last"), [(1, 7), (4, 10)])
def test_the_battle_ends_six_rounds_after_the_last_harm_was_done(hurt_in, last):
    table = position(fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12)))
    for number in range(1, last + 1):
        if number == hurt_in:
            table.shoot("Ann", "bob", dice="4 1 4 flesh")
        table.choose(DONE, DONE, dice="2 1" * (number < last))
    assert table.game.over
    assert notes(table, "battle.stalemate")


@pytest.mark.rule("underhive.battle.concede")
@pytest.mark.parametrize("seat", [0, 1])
def test_either_side_may_concede_even_in_the_middle_of_a_move(seat):
    table = position(*PAIRS)
    table.act("Ann", "move")
    table.game.concede(seat)
    assert (table.game.over, table.game.result.winners) == (True, (1 - seat,))


@pytest.mark.rule("underhive.action.charge")
def test_a_hopeless_charge_is_still_on_the_menu():
    table = position(fighter("Ann", (1, 1)), fighter("bob", (22, 22)), fighter("cy", (20, 1)))
    charge = next(each for each in menu(table.activate("Ann").battle) if each.name == "charge")
    assert charge.bar is None
    assert [each.targets for each in charge.options] == [(table.id("cy"),)]


@pytest.mark.rule("underhive.action.fire-through")
def test_a_ductway_says_why_it_cannot_be_fired_through():
    wall, ductway = [(6, row) for row in range(12)], Ductway("ductway-1", Point(13, 13), 0)
    ann, bob = fighter("Ann", (11.5, 13), "lasgun"), fighter("bob", (20, 13))
    table = position(ann, bob, walls=wall, pieces=[ductway])
    entries = {each.name: each for each in menu(table.activate("Ann").battle)}
    assert entries["fire-through"].bar.rule == "underhive.action.fire-through"
    assert entries["crawl-through"].bar is None

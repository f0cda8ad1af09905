"""Nerve tests, being Broken, running for cover and rallying."""

import pytest

from tests.underhive.rules.fittings import (
    INJURED,
    PARTITION,
    PINNED,
    SHOT_DOWN,
    SHOT_PINNED,
    ZED,
    acting,
    allowed,
    end_phase,
    labels,
    marker,
    notes,
)
from tests.underhive.table import fighter, go, position
from wartable.geometry.plane import Point, ahead
from wartable.underhive.measuring import apart, within
from wartable.underhive.options import Act, Strike
from wartable.underhive.status import Status

ANN, BOB = fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12))


def bob_falls(*others, dice="", injury=SHOT_DOWN, **scene):
    table = position(ANN, BOB, *others, **scene)
    table.shoot("Ann", "bob", dice=f"{injury} {dice}")
    return table


@pytest.mark.rule("underhive.nerve.trigger")
@pytest.mark.parametrize(
    ("injury", "x", "tested"),
    [("serious", 16, True), ("out", 16, True), ("serious", 16.05, False), ("flesh", 16, False)],
)
def test_a_casualty_tests_friends_within_three_inches(injury, x, tested):
    table = bob_falls(fighter("cal", (x, 12)), injury=f"4 1 4 {injury}", dice="6 6" * tested)
    assert len(notes(table, "nerve.test")) == tested


@pytest.mark.rule("underhive.nerve.trigger", "underhive.broken.not-active")
@pytest.mark.parametrize(
    "others",
    [
        [fighter("cal", (15, 12), posture=PINNED)],
        [fighter("cal", (15, 12), posture=INJURED)],
        [fighter("cal", (15, 12), broken=True)],
        [fighter("cal", (15, 12)), fighter("Bea", (16, 12))],
        [fighter("Bea", (15, 12))],
    ],
)
def test_the_prone_the_broken_the_engaged_and_enemies_take_no_test(others):
    assert not notes(bob_falls(*others), "nerve.test")


@pytest.mark.rule("underhive.nerve.trigger")
def test_a_friend_pinned_by_the_same_attack_is_spared_the_test():
    table = position(fighter("Ann", (4, 12), "frag-grenade"), BOB, fighter("cal", (13, 12)))
    table.shoot("Ann", (12, 12), "bob", dice="6 1 4 serious 1 1 6")
    assert (table.status("cal"), notes(table, "nerve.test")) == (Status.PINNED, [])


@pytest.mark.rule("underhive.nerve.trigger")
def test_a_coup_de_grace_or_a_fatal_recovery_roll_tests_nerves_again():
    bob, cal = fighter("bob", (12, 12), posture=INJURED), fighter("cal", (15, 12))
    finished = position(fighter("Ann", (11, 12)), bob, cal)
    finished.act("Ann", "coup-de-grace", "bob", dice="6 6")
    succumbed = end_phase(ANN, bob, cal, dice="1 out 6 6")
    assert len(notes(finished, "nerve.test")) == len(notes(succumbed, "nerve.test")) == 1


@pytest.mark.rule("underhive.nerve.test")
@pytest.mark.parametrize(
    ("y", "dice", "breaks"),
    [(16, "3 3", False), (16, "3 2 1 1", True), (16.05, "3 3 1 1", True), (16.05, "3 4", False)],
)
def test_a_nerve_test_is_cool_with_one_for_each_active_friend_near(y, dice, breaks):
    table = bob_falls(fighter("cal", (16, 12)), fighter("dan", (16, y)), dice=dice)
    assert (table["cal"].broken, table.decision.kind == "move") == (breaks, breaks)
    assert table["cal"].ready


@pytest.mark.rule("underhive.nerve.test", "underhive.broken.not-active")
def test_the_owner_orders_the_tests_and_one_who_breaks_steadies_nobody():
    table = bob_falls(fighter("cal", (15, 11)), fighter("dan", (15, 13)))
    assert (table.decision.seat, labels(table)) == (1, ["cal", "dan"])
    table.pick("dan", dice="1 1 1 1")
    table.choose(table.decision.options[0], dice="3 3 1 1")
    assert within(table.battle, table["cal"], table["dan"], 3)
    assert table["cal"].broken


@pytest.mark.rule("underhive.skill.inspirational")
@pytest.mark.parametrize(
    ("y", "dice", "breaks"),
    [(19, "1 1 3 4", False), (19, "1 1 3 3 1 1", True), (19.05, "1 1 1 1", True)],
)
def test_an_inspirational_friend_within_six_inches_rescues_a_cool_check(y, dice, breaks):
    hero = fighter("dan", (16, y), "skill.inspirational", cool=12)
    assert bob_falls(fighter("cal", (16, 12)), hero, dice=dice)["cal"].broken == breaks


@pytest.mark.rule("underhive.skill.inspirational")
def test_nobody_inspires_itself_and_each_holder_has_one_try():
    skill = "skill.inspirational"
    heroes = fighter("dan", (16, 18), skill), fighter("eli", (16, 6), skill)
    table = bob_falls(fighter("cal", (16, 12), skill), *heroes, dice="1 1 1 1 1 1 1 1")
    assert len(notes(table, skill)) == 2


def running(*others, at=(10, 12), dice="3 3", changes=None, **scene):
    """Ann is Broken, and has just been activated."""
    return position(fighter("Ann", at, broken=True, **changes or {}), *others, dice=dice, **scene)


@pytest.mark.rule("underhive.broken.no-actions")
def test_unseen_a_broken_fighter_does_nothing_at_all():
    table = running(ZED, walls=PARTITION, dice="")
    assert (acting(table), table["Ann"].ready, table["Ann"].at) == ("zed", False, (10, 12))


@pytest.mark.rule(
    "underhive.broken.no-actions", "underhive.broken.run", "underhive.general.line-of-sight"
)
def test_in_line_of_sight_whichever_way_the_enemy_faces_it_runs_2d6_and_no_more():
    table = running(fighter("bob", (4, 12), facing=180), dice="3 4")
    assert table.refusal(go((17.01, 12))) == "underhive.broken.run"
    table.choose(go((17, 12)))
    assert (acting(table), table["Ann"].broken) == ("bob", True)


@pytest.mark.rule("underhive.broken.run")
@pytest.mark.parametrize("posture", [PINNED, INJURED])
def test_a_prone_fighter_crawls_half_its_move_and_stays_down(posture):
    table = running(fighter("bob", (4, 12)), dice="", changes={"posture": posture})
    assert not allowed(table, go((12.51, 12)))
    table.choose(go((12.5, 12)))
    assert table["Ann"].posture is posture


@pytest.mark.rule("underhive.broken.run", "underhive.broken.persists")
def test_an_engaged_fighter_stays_put_and_stays_broken():
    table = running(fighter("bob", (11, 12)), dice="")
    assert (acting(table), table["Ann"].broken) == ("bob", True)


@pytest.mark.rule("underhive.broken.run-three-inches")
@pytest.mark.parametrize(("x", "able"), [(13, True), (15.5, False)])
def test_a_run_comes_no_nearer_than_three_inches_even_to_hide(x, able):
    """The smoke would hide her from everyone, at any of these places."""
    smoke = [marker("smoke", (14, 12))]
    table = running(fighter("bob", (4, 12)), fighter("cal", (19, 12)), pieces=smoke)
    assert allowed(table, go((15, 12)))
    assert allowed(table, go((x, 12))) == able
    assert table.refusal(go((15.05, 12))) == "underhive.broken.run-three-inches"


@pytest.mark.rule("underhive.broken.run-three-inches")
def test_an_enemy_that_is_already_within_three_inches_may_be_run_past():
    table = running(fighter("bob", (12, 14.5)), dice="4 4", pieces=[marker("smoke", (17, 12))])
    assert allowed(table, go((17, 12)))


@pytest.mark.rule("underhive.broken.run-priorities")
def test_it_must_get_out_of_sight_if_it_can_and_its_owner_picks_where():
    pieces = [marker("obstacle", (9, 15))]
    table = running(
        fighter("bob", (2, 13)), at=(11, 15), walls={(6, 6), (6, 5)}, pieces=pieces, dice="4 4"
    )
    assert allowed(table, go((15, 12)))
    assert allowed(table, go((16, 12.5)))
    assert table.refusal(go((11, 15.5))) == "underhive.broken.run-priorities"


@pytest.mark.rule("underhive.broken.run-priorities")
def test_failing_that_it_takes_cover_from_as_many_enemies_as_it_can():
    enemies = fighter("bob", (2, 10)), fighter("cal", (2, 14))
    table = running(*enemies, at=(12, 16), pieces=[marker("obstacle", (10, 12))])
    assert allowed(table, go((11.5, 12)))
    for place in ((14, 13.2), (18, 16)):
        assert table.refusal(go(place)) == "underhive.broken.run-priorities"


@pytest.mark.rule("underhive.broken.run-priorities")
def test_with_no_cover_it_gets_as_far_as_it_can_from_the_nearest_enemy():
    table = running(fighter("bob", (4, 9)), fighter("cal", (4, 15)))
    assert allowed(table, go((16, 12)))
    for place in ((15.5, 12), (10, 12), (10, 18)):
        assert not allowed(table, go(place))


@pytest.mark.rule("underhive.broken.run-priorities")
@pytest.mark.parametrize("way", [10, 37, 101, 200, 313])
def test_the_places_offered_in_the_open_are_the_farthest(way):
    bob = fighter("bob", ahead(Point(12, 12), way, 5))
    table = running(bob, at=(12, 12))
    table.choose(table.decision.options[0])
    assert apart(table.battle, table["Ann"], table["bob"]) == pytest.approx(4 + 6, abs=0.1)


@pytest.mark.rule("underhive.broken.persists")
@pytest.mark.parametrize(
    ("dice", "expected"), [(SHOT_PINNED, Status.PINNED), (SHOT_DOWN, Status.INJURED)]
)
def test_a_broken_fighter_that_is_shot_down_is_still_broken(dice, expected):
    table = position(ANN, fighter("bob", (12, 12), broken=True))
    table.shoot("Ann", "bob", dice=dice)
    assert (table.status("bob"), table["bob"].broken) == (expected, True)


@pytest.mark.rule("underhive.broken.reactions")
@pytest.mark.parametrize(("answer", "hits"), [("5", 0), ("6 1", 1)])
def test_a_broken_fighter_strikes_back_at_minus_two(answer, hits):
    table = position(fighter("Ann", (5, 5)), fighter("bob", (6, 5), facing=180, broken=True))
    table.act("Ann", "fight", dice="1")
    table.choose(Strike(), dice=answer)
    assert len(notes(table, "hit.wound-table")) == hits


@pytest.mark.rule("underhive.broken.not-active")
@pytest.mark.parametrize(
    ("other", "broken", "die", "hits"),
    [
        (("Bea", (7, 5)), False, "3", 1),
        (("Bea", (7, 5)), True, "3", 0),
        (("cal", (4, 5)), False, "4", 0),
        (("cal", (4, 5)), True, "4", 1),
    ],
)
def test_the_broken_neither_assist_nor_interfere(other, broken, die, hits):
    table = position(fighter("Ann", (5, 5)), fighter("bob", (6, 5)), fighter(*other, broken=broken))
    answers = [Strike()] * (other[0] == "cal")
    table.act("Ann", "fight", "", *answers, dice=die + " 1" * hits)
    assert len(notes(table, "hit.wound-table")) == hits


@pytest.mark.rule("underhive.rally.test")
@pytest.mark.parametrize(
    ("friend", "dice", "rallies"),
    [
        ({"at": (6, 2)}, "3 3", True),
        ({"at": (6, 2)}, "3 2 1 1", False),
        ({"at": (6.05, 2)}, "3 3 1 1", False),
        ({"at": (6, 2), "posture": PINNED}, "3 3 1 1", False),
    ],
)
def test_a_rally_test_is_cool_with_one_for_each_active_friend_near(friend, dice, rallies):
    table = end_phase(fighter("Ann", (2, 2), broken=True), fighter("Bea", **friend), ZED, dice=dice)
    assert table["Ann"].broken != rallies


@pytest.mark.rule("underhive.rally.failure")
def test_a_failed_rally_is_another_run_though_one_already_unseen_may_stay():
    table = end_phase(fighter("Ann", (2, 2), broken=True), ZED, walls=PARTITION, dice="1 1 2 2")
    assert allowed(table, go((6, 2)))
    table.choose(go((2, 2)))
    assert table["Ann"].broken


@pytest.mark.rule("underhive.skill.rally", "underhive.action.rally")
def test_the_rally_action_gives_each_broken_friend_within_eight_inches_a_plain_cool_check():
    table = position(
        fighter("Ann", (2, 2), "skill.rally", cool=2),
        fighter("Bea", (11, 2), broken=True),
        fighter("Cat", (2, 4), broken=True),
        fighter("Dot", (2, 11.05), broken=True),
        ZED,
    )
    table.act("Ann", "rally", dice="3 4 3 3")
    assert [table[name].broken for name in ("Bea", "Cat", "Dot")] == [False, True, True]
    assert table.refusal(Act("rally")) == "underhive.action.basic"


@pytest.mark.rule("underhive.skill.regroup")
@pytest.mark.parametrize(("dice", "rallied"), [("3 4", True), ("3 3", False)])
def test_regroup_rallies_all_within_six_inches_on_one_leadership_check(dice, rallied):
    table = position(
        fighter("Ann", (2, 2), "skill.regroup", cool=12),
        fighter("Bea", (9, 2), broken=True),
        fighter("Cat", (2, 4), broken=True),
        fighter("Dot", (2, 9.05), broken=True),
        ZED,
    )
    table.activate("Ann").decline(dice)
    assert [not table[name].broken for name in ("Bea", "Cat", "Dot")] == [rallied, rallied, False]


@pytest.mark.rule("underhive.skill.regroup")
def test_regroup_needs_the_fighter_to_end_its_activation_active():
    table = position(
        fighter("Ann", (2, 2), "skill.regroup"), fighter("Bea", (4, 2), broken=True), ZED
    )
    table.move("Ann", (2, 2), action="take-cover")
    table.decline()
    assert table["Bea"].broken

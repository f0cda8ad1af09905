"""The End phase's order, Bottle tests, fleeing and Recovery tests."""

import pytest

from tests.underhive.rules.fittings import (
    INJURED,
    PINNED,
    UPRIGHT,
    ZED,
    end_phase,
    is_out,
    labels,
    marker,
    notes,
)
from tests.underhive.table import box, fighter, position
from wartable.engine.options import PASS
from wartable.underhive.state import Boon, Phase, Place, Until
from wartable.underhive.status import Status


def crew(standing, *kit, **changes):
    """That many fighters, far apart. The first has the kit and the changes."""
    first = fighter("Ann", (2, 2), *kit, **changes)
    return [first, *(fighter(f"Ganger {n}", (2, 2 + 5 * n)) for n in range(1, standing))]


def gone(name, place=Place.OUT):
    return fighter(name, (0, 0), place=place, ready=False)


@pytest.mark.rule("underhive.end.order")
@pytest.mark.parametrize("priority", [0, 1])
def test_each_step_of_the_end_phase_is_taken_by_both_sides_with_priority_first(priority):
    stimms = (Boon("move", 2, Until.ROUND, "Stimm-slugs", "wargear.stimm-slug"),)
    state = {"posture": INJURED, "broken": True, "boons": stimms}
    table = end_phase(
        fighter("Ann", (2, 2), **state),
        fighter("bob", (10, 2), **state),
        sludge=[box(0, 0, 12, 4)],
        pieces=[marker("smoke", (20, 20))],
        priority=priority,
        dice="6 6  6 6  6 6  serious serious  6 6 6 6  6",
    )
    steps = (
        "wargear.stimm-overload",
        "terrain.sludge-prone",
        "bottle.test",
        "recovery.test",
        "rally.test",
    )
    expected = [(f"underhive.{step}", seat) for step in steps for seat in (priority, 1 - priority)]
    rolls = [(each.rule, each.seat) for each in table.game.view().log if each.dice]
    assert rolls == [*expected, ("underhive.trait.smoke-clears", None)]


@pytest.mark.rule("underhive.bottle.when")
@pytest.mark.parametrize(
    ("casualty", "dice"),
    [
        (fighter("Bea", (9, 9), posture=PINNED, flesh_wounds=2), ""),
        (gone("Bea", Place.HOME), ""),
        (fighter("Bea", (9, 9), posture=INJURED), "1 serious"),
        (gone("Bea"), "1"),
    ],
)
def test_only_a_gang_with_a_casualty_takes_a_bottle_test(casualty, dice):
    table = end_phase(*crew(2), casualty, ZED, dice=dice)
    assert len(notes(table, "bottle.test")) == bool(dice)


@pytest.mark.rule("underhive.bottle.test", "underhive.bottle.fled")
@pytest.mark.parametrize("place", [Place.OUT, Place.FLED])
@pytest.mark.parametrize(("die", "bottled"), [(4, False), (5, True)])
def test_the_die_plus_casualties_must_exceed_the_crew(place, die, bottled):
    """A crew of six, of whom one is still to be set up and two are down. One stayed at home."""
    down = gone("Bea", place), fighter("Cat", (9, 9), posture=INJURED)
    absent = gone("Dot", Place.WAITING), gone("Eve", Place.HOME)
    table = end_phase(*crew(3), *down, *absent, ZED, dice=f"{die} serious")
    assert table.state.players[0].bottled == bottled


@pytest.mark.rule("underhive.skill.iron-will")
@pytest.mark.parametrize(
    ("changes", "dice", "bottled"),
    [
        ({}, "5", False),
        ({}, "6", True),
        ({"posture": PINNED}, "5", False),
        ({"posture": INJURED}, "4 serious", True),
        ({"place": Place.OUT}, "4", True),
    ],
)
def test_iron_will_takes_one_off_while_its_holder_is_in_the_fight(changes, dice, bottled):
    table = end_phase(*crew(4, "skill.iron-will", **changes), gone("Bea"), ZED, dice=dice)
    assert table.state.players[0].bottled == bottled


@pytest.mark.rule("underhive.skill.iron-will")
def test_two_iron_wills_are_no_better_than_one():
    second = fighter("Cat", (9, 9), "skill.iron-will")
    table = end_phase(*crew(3, "skill.iron-will"), second, gone("Bea"), ZED, dice="6")
    assert table.state.players[0].bottled


def bottled(*fighters, dice, priority="2 1"):
    """Seat 0 has seven casualties, bottles out on a 6, and comes to its first turn."""
    lost = [gone(f"Lost {n}") for n in range(7)]
    recoveries = " serious" * sum(fields.get("posture") is INJURED for _, fields in fighters)
    return position(
        *fighters, *lost, ZED, phase=Phase.END, dice=f"6 {recoveries} {priority} {dice}"
    )


def fled(table):
    return [each.name for each in table.state.fighters if each.place is Place.FLED]


@pytest.mark.rule(
    "underhive.bottle.flee-checks", "underhive.bottle.fled", "underhive.nerve.trigger"
)
def test_the_active_and_the_pinned_check_cool_or_flee_and_nobody_tests_nerve():
    table = bottled(
        fighter("Ann", (2, 2)),
        fighter("Bea", (4, 2)),
        fighter("Cat", (2, 4), posture=PINNED),
        fighter("Dot", (9, 9), posture=INJURED),
        fighter("Eve", (22, 23)),
        dice="3 4 3 3 3 3",
    )
    assert fled(table) == ["Bea", "Cat"]


@pytest.mark.rule("underhive.bottle.fled")
def test_a_fighter_who_flees_scores_as_one_taken_out_of_action():
    stayed, ran = (bottled(*crew(2), dice=f"6 6 {dice}") for dice in ("6 6", "1 1"))
    shot = position(fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12)))
    shot.shoot("Ann", "bob", dice="4 1 4 out")
    gained = ran.state.players[1].points - stayed.state.players[1].points
    assert gained == shot.state.players[0].points > 0


@pytest.mark.rule("underhive.bottle.flee-checks", "underhive.bottle.test")
def test_the_checks_wait_for_the_sides_first_turn_and_come_once_in_every_round():
    table = bottled(*crew(2), priority="1 2", dice="")
    table.decline(dice="6 6 6 6")
    table.activate("Ann").decline()
    table.decline(dice="2 1 6 6 1 1")
    assert (fled(table), len(notes(table, "bottle.test"))) == (["Ganger 1"], 1)


@pytest.mark.rule("underhive.bottle.broken-check")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED])
@pytest.mark.parametrize(("die", "flees"), [(5, False), (4, True)])
def test_a_broken_fighter_checks_on_one_die(posture, die, flees):
    table = position(
        fighter("Ann", (2, 2), broken=True, cool=5, posture=posture),
        fighter("Bea", (2, 20)),
        fighter("Cat", (8, 20)),
        ZED,
        turn=1,
    )
    table.state.players[0].bottled = True
    table.decline(dice=f"{die} 6 6 6 6")
    assert fled(table) == ["Ann"] * flees


@pytest.mark.rule("underhive.bottle.leading-by-example")
@pytest.mark.parametrize(
    ("rank", "follower", "apart_", "carried"),
    [
        ("leader", "ganger", 12, True),
        ("leader", "ganger", 12.05, False),
        ("leader", "champion", 12, True),
        ("champion", "ganger", 6, True),
        ("champion", "ganger", 6.05, False),
        ("champion", "champion", 1, False),
        ("ganger", "ganger", 1, False),
    ],
)
def test_a_leaders_pass_carries_twelve_inches_and_a_champions_six(rank, follower, apart_, carried):
    ann, bea = fighter("Ann", (2, 2), rank=rank), fighter("Bea", (3 + apart_, 2), rank=follower)
    assert fled(bottled(ann, bea, dice="6 6" + " 1 1" * (not carried))) == ["Bea"] * (not carried)


@pytest.mark.rule("underhive.bottle.leading-by-example")
def test_the_leader_checks_first_and_nobody_carries_it():
    champion, leader = (
        fighter("Ann", (2, 2), rank="champion"),
        fighter("Bea", (4, 2), rank="leader"),
    )
    assert fled(bottled(champion, leader, dice="1 1 6 6")) == ["Bea"]


@pytest.mark.rule("underhive.bottle.leading-by-example")
def test_a_champion_who_is_carried_carries_others_in_turn():
    table = bottled(
        fighter("Ann", (21, 2)),
        fighter("Bea", (15, 2), rank="champion"),
        fighter("Cat", (2, 2), rank="leader"),
        dice="6 6",
    )
    assert len(notes(table, "bottle.leading-by-example")) == 2


@pytest.mark.rule("underhive.bottle.leading-by-example")
def test_a_leader_who_made_no_check_carries_nobody():
    table = bottled(fighter("Ann", (22, 23), rank="leader"), fighter("Bea", (18, 20)), dice="1 1")
    assert fled(table) == ["Bea"]


def recovering(*others, dice, kit=(), **changes):
    """Ann is Seriously Injured. The dice follow a Bottle test."""
    ann = fighter("Ann", (5, 5), *kit, posture=INJURED, wounds=1, **changes)
    return end_phase(ann, *others, ZED, dice=f"1 {dice}")


@pytest.mark.rule("underhive.recovery.test")
@pytest.mark.parametrize(
    ("die", "place", "posture", "wounds"),
    [
        ("out", Place.OUT, INJURED, 0),
        ("serious", Place.TABLE, INJURED, 0),
        ("flesh", Place.TABLE, PINNED, 1),
    ],
)
def test_a_recovery_test_is_one_injury_die(die, place, posture, wounds):
    ann = recovering(dice=die, kit=["skill.true-grit"])["Ann"]
    assert (ann.place, ann.posture, ann.flesh_wounds) == (place, posture, wounds)


@pytest.mark.rule("underhive.recovery.test", "underhive.injury.toughness-zero")
def test_the_flesh_wound_of_a_recovery_can_be_the_last():
    assert is_out(recovering(dice="flesh", flesh_wounds=2), "Ann")


@pytest.mark.rule("underhive.recovery.assist")
def test_an_active_friend_within_an_inch_adds_a_die_and_the_owner_keeps_one():
    table = recovering(fighter("Bea", (7, 5)), dice="out flesh")
    assert labels(table) == ["Keep Flesh Wound", "Keep Out of Action"]
    table.choose("Flesh")
    assert table.status("Ann") is Status.PINNED


@pytest.mark.rule("underhive.recovery.assist")
@pytest.mark.parametrize(
    "others",
    [
        [fighter("Bea", (7.05, 5))],
        [fighter("Bea", (6, 5), posture=PINNED)],
        [fighter("Bea", (6, 5)), fighter("bob", (7, 5))],
        [fighter("bob", (6, 5))],
    ],
)
def test_nobody_else_assists(others):
    assert not notes(recovering(*others, dice="serious"), "recovery.assist")


@pytest.mark.rule("underhive.recovery.assist")
def test_two_friends_add_only_one_die():
    table = recovering(fighter("Bea", (6, 5)), fighter("Cat", (4, 5)), dice="")
    table.choose("Cat assists", dice="flesh flesh")
    assert table["Ann"].flesh_wounds == 1


@pytest.mark.rule("underhive.recovery.assist")
@pytest.mark.parametrize(
    ("answer", "dice", "helped"),
    [("Bea assists", "serious serious serious", "Ann"), (PASS, "serious serious serious", "Cat")],
)
def test_a_friend_assists_once_and_its_owner_chooses_whom(answer, dice, helped):
    table = recovering(fighter("Bea", (6, 5)), fighter("Cat", (7, 5), posture=INJURED), dice="")
    table.choose(answer, dice=dice)
    assert [line.split(":")[0] for line in notes(table, "recovery.assist")] == [helped]


@pytest.mark.rule("underhive.wargear.medicae-kit")
def test_a_medicae_kit_makes_three_dice_when_its_bearer_assists():
    table = recovering(fighter("Bea", (6, 5), "wargear.medicae-kit"), dice="out serious flesh")
    assert len(labels(table)) == 3
    assert is_out(recovering(dice="out", kit=["wargear.medicae-kit"]), "Ann")


@pytest.mark.rule("underhive.skill.medicae", "underhive.general.re-roll-totals")
def test_a_medicae_re_rolls_only_the_skulls():
    table = recovering(fighter("Bea", (6, 5), "skill.medicae"), dice="out serious flesh")
    assert labels(table) == ["Keep Flesh Wound", "Keep Serious Injury"]


@pytest.mark.rule("underhive.skill.medicae", "underhive.general.re-roll-once")
def test_a_skull_that_is_re_rolled_into_a_skull_stands():
    table = recovering(fighter("Bea", (6, 5), "skill.medicae"), dice="out out out out 6 6")
    assert is_out(table, "Ann")


@pytest.mark.rule("underhive.skill.unstoppable")
@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [(2, "4 serious", 1), (2, "3 serious", 2), (0, "3 serious", 0), (0, "4 serious serious", 0)],
)
def test_unstoppable_sheds_a_flesh_wound_on_four_or_else_adds_a_die(before, dice, after):
    table = recovering(dice=dice, kit=["skill.unstoppable"], flesh_wounds=before)
    assert table["Ann"].flesh_wounds == after


@pytest.mark.rule("underhive.skill.unstoppable")
def test_unstoppable_stacks_with_assistance_and_is_only_for_a_recovery_test():
    bea = fighter("Bea", (6, 5), "skill.unstoppable", flesh_wounds=1)
    table = recovering(bea, dice="4 out serious flesh", kit=["skill.unstoppable"])
    table.choose("Flesh")
    assert (table.status("Ann"), table["Bea"].flesh_wounds) == (Status.PINNED, 1)


@pytest.mark.rule("underhive.skill.unstoppable-skirmish")
@pytest.mark.parametrize(("before", "dice", "after"), [(2, "6", 1), (2, "5", 2), (0, "", 0)])
def test_in_a_skirmish_unstoppable_sheds_a_flesh_wound_on_a_six(before, dice, after):
    ann = fighter("Ann", (5, 5), "skill.unstoppable-skirmish", flesh_wounds=before)
    assert end_phase(ann, ZED, dice=dice)["Ann"].flesh_wounds == after


@pytest.mark.rule("underhive.skill.unstoppable-skirmish")
def test_in_a_skirmish_unstoppable_comes_just_before_the_recovery_test():
    table = recovering(dice="6 flesh", kit=["skill.unstoppable-skirmish"], flesh_wounds=2)
    assert (table["Ann"].place, table["Ann"].flesh_wounds) == (Place.TABLE, 2)


@pytest.mark.rule("underhive.scenario.home-turf")
@pytest.mark.parametrize(
    ("attacker", "dice", "bottles"), [(1, "6 4", False), (1, "5 6", True), (0, "5", True)]
)
def test_on_home_turf_a_bottle_test_is_the_lower_of_two_dice(attacker, dice, bottles):
    scene = {"scenario": "sneak-attack", "attacker": attacker, "phase": Phase.END}
    waiting = fighter("Cat", (9, 9), broken=True)
    table = position(*crew(3), waiting, gone("Bea"), ZED, dice=f"{dice} 1 1 1 1", **scene)
    assert table.state.players[0].bottled == bottles


@pytest.mark.rule("underhive.scenario.home-turf")
@pytest.mark.parametrize(("attacker", "need"), [(1, 6), (0, 7)])
def test_on_home_turf_a_rally_test_is_one_easier(attacker, need):
    scene = {"scenario": "sneak-attack", "attacker": attacker, "phase": Phase.END}
    table = position(fighter("Ann", (2, 2), broken=True), ZED, dice="1 1 1 1", **scene)
    assert f"needing {need}+" in notes(table, "rally.test")[0]

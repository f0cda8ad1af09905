"""Charges, overwatch and the Moment of Courage."""

from math import inf

import pytest

from tests.fantasy.table import BOW, attack, box, formation, position, unit
from wartable.fantasy import charges, stats
from wartable.fantasy.options import Charge
from wartable.fantasy.state import Place

KNIGHT = unit("Knight", (10, 30))
FOE = unit("foe", (10, 22))
"""7" from the Knight."""
BOWMAN = unit("foe", (10, 22), 1, BOW)
SQUIRE = unit("Squire", (16, 28))


def charging(*units, **terms):
    return position(*units, phase="charge", **terms)


@pytest.mark.rule("fantasy.charge.roll")
def test_a_roll_that_reaches_must_end_in_contact():
    table = charging(KNIGHT, FOE).choose("charge foe", dice="3 4")
    assert table.refusal(formation("Knight", (10, 23.5))) == "charge.roll"
    assert table.refusal(formation("Knight", (11, 22))) == "measure.movement"
    assert table.choose("Charge home").engaged("Knight") == ["foe"]


@pytest.mark.rule("fantasy.charge.roll", "fantasy.ruling.charge-sequence")
def test_a_short_roll_moves_nobody_and_there_is_no_second_try():
    table = charging(KNIGHT, SQUIRE, FOE).choose("Knight: charge foe", dice="3 3")
    assert table.places("Knight") == [(10, 30)]
    assert table.refusal(Charge("Knight", "foe")) == "ruling.charge-sequence"


@pytest.mark.rule("fantasy.ruling.charge-sequence")
def test_a_target_is_within_twelve_inches_and_need_not_be_seen():
    foes = unit("near", (10, 17)), unit("far", (23.1, 30))
    table = charging(KNIGHT, *foes, obstacles=[box(9, 24, 11, 25)])
    assert table.labels == ["Knight: charge near", "End the Charge phase"]
    assert table.refusal(Charge("Knight", "far")) == "ruling.charge-sequence"


@pytest.mark.rule("fantasy.move.no-passing-through", "fantasy.charge.roll")
@pytest.mark.parametrize(("files", "need"), [(1, 8), (7, 11), (13, inf)])
def test_a_charge_goes_round_a_unit_in_its_way(files, need):
    table = charging(KNIGHT, FOE, unit("Screen", (10 - files // 2, 26), files))
    assert charges.roll_needed(table.battle, table["Knight"], table["foe"]) == need
    table.choose("Knight: charge foe", dice="3 4")
    assert table.engaged("Knight") == []


@pytest.mark.rule("fantasy.ruling.charge-sequence")
def test_a_charge_touches_only_its_target():
    table = charging(KNIGHT, FOE, unit("other", (11, 23))).choose("charge foe", dice="6 6")
    assert table.refusal(formation("Knight", (10, 23))) == "ruling.charge-sequence"
    assert table.choose("Charge home").engaged("Knight") == ["foe"]


@pytest.mark.rule("fantasy.charge.roll")
def test_a_wide_unit_gets_through_a_narrow_gate_on_the_very_roll_that_it_needs():
    walls = [box(0, 25, 9.4, 26), box(10.6, 25, 30, 26)]
    table = charging(unit("Spears", (6, 30), 18, files=9), FOE, obstacles=walls)
    table.choose("charge foe", "Charge home", dice="3 4")
    assert table.engaged("Spears") == ["foe"]


@pytest.mark.rule("fantasy.charge.defenders-close")
def test_the_defenders_must_close_by_up_to_three_inches_and_keep_together():
    table = charging(KNIGHT, unit("foes", (10, 22), 6)).choose("charge foes", dice="3 4")
    table.choose(formation("Knight", (10, 23)))
    assert table.asked == (1, "formation") and table.decision.decline is None
    assert table.refusal(table.shifted("foes")) == "charge.defenders-close"
    before = table.places("foes")
    table.choose("Close with")
    bases = table.battle.layout.bases
    touching = [abs(complex(x - 10, y - 23)) <= 1.02 for x, y, _ in bases["foes"]]
    assert sum(touching) >= 3
    steps = zip(before, table.places("foes"), strict=True)
    assert all(abs(complex(*old) - complex(*new)) <= 3.002 for old, new in steps)
    assert table.battle.layout.groups("foes") == 1


@pytest.mark.rule("fantasy.charge.not-engaged")
def test_an_engaged_unit_cannot_charge():
    table = charging(KNIGHT, SQUIRE, FOE, unit("wolf", (9, 30)))
    assert table.refusal(Charge("Knight", "foe")) == "charge.not-engaged"


@pytest.mark.rule("fantasy.charge.initiative", "fantasy.ruling.charge-bonus")
@pytest.mark.parametrize(("kit", "total"), [((), 4), (("cavalry",), 5), (("mounted",), 5)])
def test_a_charge_adds_one_initiative_or_two_for_riders_and_only_in_that_turn(kit, total):
    table = charging(unit("Knight", (10, 30), 1, *kit), FOE)
    table.choose("charge foe", "Charge home", dice="3 4")
    assert stats.initiative(table.battle, table["Knight"]).value == total
    assert stats.initiative(table.until(1, "order").battle, table["Knight"]).value == 3


@pytest.mark.rule("fantasy.charge.overwatch", "fantasy.ruling.overwatch")
def test_overwatch_is_ordinary_shooting_at_the_charger_before_it_rolls():
    table = charging(KNIGHT, SQUIRE, BOWMAN).choose("Knight: charge foe")
    assert table.refusal(attack("foe", bow="Squire")) == "charge.overwatch"
    assert table.choose("shoot Knight", dice="4 4")["Knight"].place is Place.DESTROYED
    table.choose("Squire: charge foe", dice="1 1")
    assert len(table.events("overwatch")) == 1


@pytest.mark.rule("fantasy.charge.overwatch")
@pytest.mark.parametrize(
    "units",
    [
        [unit("foe", (10, 22), 1, BOW, shot=True)],
        [unit("foe", (10, 22), 1, BOW, routed=True)],
        [BOWMAN, unit("Guard", (10, 21))],
    ],
)
def test_there_is_no_overwatch_for_those_who_have_shot_or_are_routed_or_engaged(units):
    table = charging(KNIGHT, *units).choose("Knight: charge foe", dice="6 6")
    assert table.asked == (0, "formation")


@pytest.mark.rule("fantasy.charge.overwatch-cost", "fantasy.ruling.overwatch")
@pytest.mark.parametrize("first", [0, 1])
def test_overwatch_costs_the_next_shooting_phase_whichever_round_that_is_in(first):
    table = charging(KNIGHT, BOWMAN, unit("other", (30, 22), 1, BOW), first=first)
    table.choose("charge foe", "shoot Knight", dice="1  1 1").until(1, "shoot")
    assert table.refusal(attack("foe", bow="Knight")) == "charge.overwatch-cost"
    assert "foe: shoot Knight" in table.until(1, "shoot").labels


@pytest.mark.rule("fantasy.charge.overwatch-cost")
def test_holding_fire_costs_nothing():
    table = charging(KNIGHT, BOWMAN).choose("charge foe", "Hold fire", dice="1 1")
    assert "foe: shoot Knight" in table.until(1, "shoot").labels


def charged_beside(*others, dice="3 4"):
    table = charging(KNIGHT, FOE, *others).choose(Charge("Knight", "foe"), dice=dice)
    return table.choose(formation("Knight", (10, 23))) if dice == "3 4" else table


@pytest.mark.rule("fantasy.charge.moment-of-courage", "fantasy.ruling.moment-of-courage")
def test_a_warlord_within_three_inches_may_join_the_fight_without_a_bonus():
    table = charged_beside(unit("king", (13.5, 23), 1, "warlord"))
    assert table.labels == ["king: join the fight", "Stay out of it"]
    assert table.choose("join").refusal(formation("king", (12, 23))) == "charge.roll"
    assert table.choose(formation("king", (11, 23))).engaged("king") == ["Knight"]
    assert stats.initiative(table.battle, table["king"]).value == 3


@pytest.mark.rule("fantasy.charge.moment-of-courage", "fantasy.ruling.moment-of-courage")
@pytest.mark.parametrize(
    "others",
    [
        [unit("captain", (13.5, 23))],
        [unit("King", (13.5, 23), 1, "warlord")],
        [unit("king", (13.95, 23), 1, "warlord")],
        [unit("king", (10, 18.5), 1, "warlord")],
        [unit("king", (13.5, 23), 1, "warlord", routed=True)],
        [unit("king", (13.5, 23), 1, "warlord"), unit("Guard", (14.5, 23))],
    ],
    ids=["no warlord", "the charger's", "too far off", "cannot reach", "routed", "engaged"],
)
def test_nobody_else_has_a_moment_of_courage(others):
    assert charged_beside(*others).decision.kind != "courage"


@pytest.mark.rule("fantasy.ruling.moment-of-courage")
def test_a_failed_charge_gives_no_moment_of_courage():
    assert charged_beside(unit("king", (10, 26), 1, "warlord"), dice="1 1").asked != (1, "courage")


@pytest.mark.rule("fantasy.charge.defenders-close")
def test_defenders_who_seem_unable_to_close_may_still_try():
    spots = (8.8, 20), (11.2, 20), (8.8, 21.2), (11.2, 21.2)
    walls = [unit(f"wall {n}", at) for n, at in enumerate(spots)]
    foes = unit("foes", [(10, 20), (10, 19)])
    table = position(unit("Hero", (10, 24)), foes, *walls, phase="charge")
    table.choose("charge foes", dice="3 3").choose(formation("Hero", (10, 21)))
    assert table.asked == (1, "formation") and table.labels == ["Stay put"]

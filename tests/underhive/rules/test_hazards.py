"""Pitfalls, sludge, the beast's lair and booby traps."""

import pytest

from tests.underhive.rules.fittings import (
    INJURED,
    PARTITION,
    PINNED,
    UPRIGHT,
    ZED,
    allowed,
    end_phase,
    is_out,
    kind_of,
    marker,
    notes,
)
from tests.underhive.table import box, fighter, go, position
from wartable.engine.options import DONE
from wartable.underhive.characteristics import toughness
from wartable.underhive.options import Act
from wartable.underhive.status import Status

ANN = fighter("Ann", (2, 12), "lasgun")


def trench(width):
    """A pitfall right across the floor, from x = 4."""
    return [box(4, 0, 4 + width, 24)]


def leaping(*kit, width=2, **changes):
    table = position(fighter("Ann", (2, 12), *kit, **changes), ZED, pitfalls=trench(width))
    table.act("Ann", "crawl" if changes.get("posture") else "move")
    return table


@pytest.mark.rule("underhive.terrain.pitfall")
def test_nobody_steps_into_a_pitfall():
    table = leaping()
    assert allowed(table, go((3.5, 12)))
    assert table.refusal(go((3.55, 12))) == "underhive.terrain.pitfall"


@pytest.mark.rule("underhive.terrain.pitfall", "underhive.wargear.grav-chute")
@pytest.mark.parametrize("kit", [(), ("wargear.grav-chute",)])
@pytest.mark.parametrize(("dice", "falls"), [("4 1", False), ("3", True)])
def test_a_fighter_pushed_in_stops_pinned_at_the_edge_or_falls(kit, dice, falls):
    ann, bob = fighter("Ann", (2, 12), "stub-cannon"), fighter("bob", (9, 12), *kit)
    table = position(ann, bob, pitfalls=[box(10, 10, 13, 14)])
    table.shoot("Ann", "bob", dice=f"6 1 {dice}")
    assert is_out(table, "bob") == falls
    assert falls or (table["bob"].posture, table["bob"].at) == (PINNED, pytest.approx((9.5, 12)))


@pytest.mark.rule("underhive.terrain.pitfall-prone")
@pytest.mark.parametrize(
    ("x", "posture", "dice", "falls"),
    [
        (8.5, UPRIGHT, "3", True),
        (8.5, UPRIGHT, "4 1", False),
        (8.45, UPRIGHT, "1", False),
        (8.5, PINNED, "1", False),
    ],
)
def test_being_pinned_within_an_inch_is_a_check_before_the_wound_roll(x, posture, dice, falls):
    table = position(ANN, fighter("bob", (x, 12), posture=posture), pitfalls=[box(10, 10, 13, 14)])
    table.shoot("Ann", "bob", dice=f"4 1 {dice}")
    assert is_out(table, "bob") == falls


@pytest.mark.rule("underhive.terrain.pitfall-prone")
def test_being_felled_in_close_combat_at_the_edge_is_a_check_too():
    table = position(fighter("Ann", (2, 12)), fighter("bob", (3, 12)), pitfalls=trench(2))
    table.act("Ann", "fight", dice="6 6 serious 3")
    assert is_out(table, "bob")


@pytest.mark.rule("underhive.terrain.pitfall-prone")
def test_taking_cover_at_the_edge_is_safe():
    table = position(ANN, ZED, pitfalls=trench(2))
    table.move("Ann", (3.5, 12), action="take-cover")
    assert table.status("Ann") is Status.PINNED


@pytest.mark.rule("underhive.terrain.pitfall-leap")
@pytest.mark.parametrize(("dice", "x"), [("1 4", 3.5), ("2", 6.5), ("4", 6.5), ("5", 7), ("6", 7)])
def test_a_leap_balks_on_one_lands_on_two_to_four_and_runs_on_with_five(dice, x):
    table = leaping()
    table.choose(go((7, 12)), dice=dice)
    assert table["Ann"].at == pytest.approx((x, 12), abs=0.001)
    assert (table.status("Ann"), table.state.activation.left) == (Status.ACTIVE, 1)


@pytest.mark.rule("underhive.terrain.pitfall-leap")
def test_a_fighter_that_balks_and_fails_initiative_falls():
    table = leaping()
    table.choose(go((7, 12)), dice="1 3")
    assert is_out(table, "Ann")


@pytest.mark.rule("underhive.terrain.pitfall-leap")
@pytest.mark.parametrize(
    "changes", [{"width": 2.05, "move": 9}, {"move": 4}, {"posture": PINNED, "move": 12}]
)
def test_no_leap_is_too_wide_or_short_of_movement_or_made_prone(changes):
    assert not allowed(leaping(**changes), go((6.6, 12)))


@pytest.mark.rule("underhive.terrain.pitfall-leap")
def test_each_gap_in_one_move_has_its_own_roll():
    pits = [box(4, 0, 5, 24), box(7, 0, 8, 24)]
    table = position(fighter("Ann", (3, 12), move=7), ZED, pitfalls=pits)
    table.move("Ann", (10, 12), dice="5 2")
    assert table["Ann"].at == pytest.approx((8.5, 12), abs=0.001)


def sprinting(width):
    """Ann has Move 6, and 12" to go."""
    table = leaping("skill.mighty-leap", "skill.sprint", width=width, move=6)
    table.choose(go((2, 12)), Act("move"))
    return table


@pytest.mark.rule("underhive.skill.mighty-leap")
@pytest.mark.parametrize(("width", "able"), [(6, True), (6.05, False)])
def test_a_mighty_leap_spans_the_fighters_move(width, able):
    assert allowed(sprinting(width), go((11, 12))) == able


@pytest.mark.rule("underhive.skill.mighty-leap")
@pytest.mark.parametrize(
    ("width", "die", "falls"), [(3, 4, False), (3.02, 4, True), (3.02, 5, False)]
)
def test_a_gap_wider_than_half_its_move_is_minus_one_on_the_brink(width, die, falls):
    table = sprinting(width)
    table.choose(go((11, 12)), dice=f"1 {die}")
    assert is_out(table, "Ann") == falls


POOL = [box(10, 10, 14, 14)]


@pytest.mark.rule("underhive.terrain.sludge")
@pytest.mark.parametrize(
    ("x", "posture", "hurt"), [(9.55, UPRIGHT, True), (9.55, PINNED, True), (9.5, UPRIGHT, False)]
)
def test_any_part_of_the_base_in_sludge_is_minus_one_toughness(x, posture, hurt):
    table = position(ANN, fighter("bob", (x, 12), posture=posture), sludge=POOL)
    table.shoot("Ann", "bob", dice="4 1 3" + " flesh" * hurt)
    assert table["bob"].flesh_wounds == hurt


@pytest.mark.rule("underhive.terrain.sludge", "underhive.injury.toughness-zero")
def test_sludge_never_takes_toughness_below_one():
    table = end_phase(fighter("Ann", (12, 12), flesh_wounds=2), ZED, sludge=POOL)
    assert (toughness(table.battle, table["Ann"]), is_out(table, "Ann")) == (1, False)


@pytest.mark.rule("underhive.terrain.sludge-prone")
@pytest.mark.parametrize(
    ("x", "posture", "dice", "lost"),
    [
        (12, PINNED, "1 1", True),
        (12, INJURED, "1 1", True),
        (12, PINNED, "2", False),
        (12, UPRIGHT, "", False),
        (9.5, PINNED, "", False),
    ],
)
def test_the_prone_in_sludge_are_lost_on_a_one(x, posture, dice, lost):
    table = end_phase(fighter("Ann", (x, 12), posture=posture), ZED, sludge=POOL, dice=dice)
    assert is_out(table, "Ann") == lost


def near_lair(apart_, *kit, **changes):
    """Ann's base is that far west of the lair, whose radius is 0.63."""
    ann = fighter("Ann", (12 - 1.13 - apart_, 12), *kit, **changes)
    return position(ann, ZED, pieces=[marker("lair", (12, 12))])


@pytest.mark.rule("underhive.terrain.beast-lair")
@pytest.mark.parametrize(
    ("apart_", "die", "roused"),
    [(3, 3, False), (3, 4, True), (2.9, 3, True), (6, 5, False), (6, 6, True)],
)
def test_the_beast_wakes_on_a_six_or_more_than_the_distance_once_an_activation(apart_, die, roused):
    table = near_lair(apart_)
    table.act("Ann", "aim", dice=str(die) + " 1 1" * roused)
    table.move("Ann", table["Ann"].at)
    assert len(notes(table, "terrain.beast-lair")) == 1
    assert len(notes(table, "hit.wound-table")) == roused


@pytest.mark.rule("underhive.terrain.beast-lair")
def test_the_beast_is_risked_where_an_action_ends_within_six_inches():
    table = near_lair(6.05)
    table.act("Ann", "aim")
    table.move("Ann", (7, 12), dice="1")
    assert len(notes(table, "terrain.beast-lair")) == 1


@pytest.mark.rule("underhive.terrain.beast-lair")
def test_the_beast_strikes_at_strength_six_ap_minus_two_damage_three_with_knockback():
    table = near_lair(3, "armour.mesh", "wargear.armoured-undersuit", wounds=4)
    table.act("Ann", "aim", dice="6 3 2 5")
    assert (table["Ann"].wounds, table.status("Ann")) == (1, Status.ACTIVE)
    assert table["Ann"].at == pytest.approx((12 - 1.13 - 4, 12))
    assert "on 6+" in notes(table, "hit.save")[0]


@pytest.mark.rule("underhive.terrain.beast-lair-damage")
@pytest.mark.parametrize(("dice", "left"), [("4 1", 3), ("5 1 4", 3), ("5 1 5", 2)])
def test_the_lair_is_minus_two_to_hit_with_toughness_four_and_three_wounds(dice, left):
    table = near_lair(7, "lasgun")
    table.shoot("Ann", "lair", dice=dice)
    assert table.state.terrain.piece("lair").wounds == left


@pytest.mark.rule("underhive.terrain.beast-lair-damage")
def test_a_lair_with_no_wounds_left_is_removed():
    table = position(ANN, ZED, pieces=[marker("lair", (12, 12), wounds=1)])
    table.shoot("Ann", "lair", dice="5 1 5")
    assert kind_of(table, "lair") is None


def trapped(*others, kind="frag-trap", at=(4.9, 12), ann=ANN, **scene):
    """By default the trap, whose radius is 0.4, is exactly 2" from Ann."""
    return position(ann, *others, ZED, pieces=[marker(kind, at, id="trap")], **scene)


@pytest.mark.rule("underhive.trap.risk")
@pytest.mark.parametrize(("x", "rolls"), [(4.9, 1), (4.95, 0)])
def test_an_action_that_starts_within_two_inches_risks_the_trap_once_an_activation(x, rolls):
    table = trapped(at=(x, 12))
    table.act("Ann", "aim", dice="2" * rolls)
    table.move("Ann", (2, 12))
    assert len(notes(table, "trap.trigger")) == rolls


@pytest.mark.rule("underhive.trap.risk")
def test_the_trap_is_risked_afresh_in_the_next_activation_and_by_either_gang():
    table = trapped(fighter("bob", (7, 12)))
    table.choose(Act("aim"), DONE, dice="2")
    table.act("bob", "aim", dice="3")
    assert len(notes(table, "trap.trigger")) == 2


@pytest.mark.rule("underhive.trap.risk", "underhive.trap.trigger")
@pytest.mark.parametrize(("die", "left"), [(1, None), (2, "frag-trap"), (3, "frag-trap")])
def test_a_move_past_a_dud_or_a_quiet_trap_goes_on(die, left):
    table = trapped(at=(4.5, 14.8))
    table.move("Ann", (7, 12), dice=str(die))
    assert (table["Ann"].at, kind_of(table, "trap")) == ((7, 12), left)


@pytest.mark.rule("underhive.trap.risk", "underhive.trap.trigger", "underhive.trap.frag")
@pytest.mark.parametrize("die", [4, 6])
def test_a_trap_that_goes_off_stops_the_fighter_where_it_came_within_two_inches(die):
    table = trapped(at=(8, 12))
    table.move("Ann", (7, 12), dice=f"{die} 1")
    assert table["Ann"].at == pytest.approx((5.1, 12), abs=0.01)
    assert (table.status("Ann"), kind_of(table, "trap")) == (Status.PINNED, None)


@pytest.mark.rule("underhive.trap.risk")
@pytest.mark.parametrize(("gas", "x"), [("2", 7), ("3 flesh", 5.1)])
def test_a_move_resumes_after_gas_unless_the_fighter_is_hurt(gas, x):
    table = trapped(kind="gas-trap", at=(8, 12))
    table.move("Ann", (7, 12), dice=f"4 1 1 {gas}")
    assert table["Ann"].at == pytest.approx((x, 12), abs=0.01)


@pytest.mark.rule("underhive.trap.risk")
@pytest.mark.parametrize(("gas", "kind"), [("2", "move"), ("3 flesh", "action")])
def test_an_action_is_lost_to_a_trap_that_hurts_the_fighter_as_it_starts(gas, kind):
    table = trapped(kind="gas-trap")
    table.act("Ann", "move", dice=f"4 1 1 {gas}")
    assert (table.decision.kind, table.state.activation.left) == (kind, 1)


@pytest.mark.rule("underhive.trap.risk")
def test_being_shoved_up_to_a_trap_or_passing_it_behind_a_wall_risks_nothing():
    shoved = trapped(
        fighter("bob", (8, 12)), at=(11, 12), ann=fighter("Ann", (2, 12), "stub-cannon")
    )
    shoved.shoot("Ann", "bob", dice="6 1 1")
    walled = trapped(at=(14.4, 12), ann=fighter("Ann", (11.5, 10)), walls=PARTITION)
    walled.move("Ann", (11.5, 14))
    assert notes(shoved, "trap.trigger") == notes(walled, "trap.trigger") == []


@pytest.mark.rule("underhive.trap.shooting")
@pytest.mark.parametrize(
    ("x", "die", "hits"), [(12, 4, True), (12, 3, False), (22, 6, True), (22, 5, False)]
)
def test_a_trap_is_minus_one_to_hit_at_short_range_and_minus_two_at_long(x, die, hits):
    """A lasgun is +1 at Short range."""
    table = trapped(at=(x, 12))
    table.shoot("Ann", "trap", dice=f"{die} 1" + " 5" * hits)
    assert (kind_of(table, "trap") is None) == hits


@pytest.mark.rule("underhive.trap.shooting")
@pytest.mark.parametrize(
    ("die", "stays", "fires"),
    [(2, True, False), (3, False, True), (4, False, True), (5, False, False)],
)
def test_a_hit_on_a_trap_does_nothing_fires_it_or_disarms_it(die, stays, fires):
    table = trapped(at=(12, 12))
    table.shoot("Ann", "trap", dice=f"6 1 {die}")
    assert (bool(kind_of(table, "trap")), bool(notes(table, "trap.frag"))) == (stays, fires)


def set_off(*others, kind, dice, **scene):
    """Ann shoots the trap at (12, 12), from well away."""
    table = trapped(*others, kind=kind, at=(12, 12), **scene)
    table.shoot("Ann", "trap", dice=f"6 1 3 {dice}")
    return table


@pytest.mark.rule("underhive.trap.frag")
@pytest.mark.parametrize(
    ("x", "dice", "posture", "wounds"),
    [(15, "4 flesh", PINNED, 1), (15, "3", PINNED, 0), (15.05, "", UPRIGHT, 0)],
)
def test_a_frag_trap_is_a_five_inch_blast_of_strength_three_with_no_knockback(
    x, dice, posture, wounds
):
    bob = set_off(fighter("bob", (x, 12)), kind="frag-trap", dice=dice)["bob"]
    assert (bob.at, bob.posture, bob.flesh_wounds) == ((x, 12), posture, wounds)


@pytest.mark.rule("underhive.trap.frag")
def test_a_frag_trap_is_a_blast_to_flak_and_leaves_the_engaged_upright():
    pair = fighter("Bea", (14, 12)), fighter("bob", (15, 12), "armour.flak")
    table = set_off(*pair, kind="frag-trap", dice="1 6 5")
    assert (table.status("bob"), table["bob"].wounds) == (Status.ENGAGED, 1)


@pytest.mark.rule("underhive.trap.melta")
@pytest.mark.parametrize(
    ("x", "dice", "falls", "end"),
    [
        (12.5, "", True, 12.5),
        (13, "3", True, 13),
        (13, "4", False, 13.5),
        (14.5, "3", True, 14.5),
        (14.5, "4", False, 14.5),
    ],
)
def test_a_melta_trap_drops_those_in_its_crater_and_threatens_those_by_it(x, dice, falls, end):
    table = set_off(fighter("bob", (x, 12)), kind="melta-trap", dice=dice)
    assert (is_out(table, "bob"), table["bob"].at) == (falls, pytest.approx((end, 12), abs=0.001))
    assert falls or table.status("bob") is Status.PINNED


@pytest.mark.rule("underhive.trap.melta")
def test_the_crater_spares_those_over_an_inch_away_and_lasts_as_a_pitfall():
    table = set_off(fighter("bob", (14.55, 12)), kind="melta-trap", dice="")
    table.decline()
    table.act("bob", "move")
    assert table.refusal(go((13.4, 12))) == "underhive.terrain.pitfall"


@pytest.mark.rule("underhive.trap.gas")
def test_gas_reaches_everyone_within_one_roll_of_2d6():
    others = fighter("Bea", (12, 14)), fighter("bob", (17.9, 12)), fighter("cal", (12, 6.05))
    table = set_off(*others, kind="gas-trap", dice="2 3  3 flesh  3 flesh")
    assert [table[name].flesh_wounds for name in ("Bea", "bob", "cal")] == [1, 1, 0]
    assert table.status("bob") is Status.ACTIVE


@pytest.mark.rule("underhive.trap.risk")
def test_a_fighter_that_dodges_a_trap_goes_on_with_what_is_left_of_its_move():
    table = trapped(at=(8, 12), ann=fighter("Ann", (2, 12), "skill.dodge"))
    table.move("Ann", (7, 12), dice="4 6")
    table.choose(go((4, 12)))
    assert allowed(table, go((5.85, 12)))
    assert not allowed(table, go((5.95, 12)))

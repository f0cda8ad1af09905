"""Charge, Retreat, Coup de Grace, Headbutt and Throw Opponent. Everyone has M5 and I4+."""

import pytest

from tests.underhive.rules.brawl import (
    ann,
    asked,
    barricade,
    bob,
    needs,
    place,
    strengths,
    told,
)
from tests.underhive.table import box, fighter, go, position
from wartable.geometry.plane import Point
from wartable.underhive.options import Act, Charge, Turn
from wartable.underhive.state import Place, Posture
from wartable.underhive.status import Status
from wartable.underhive.terrain import Kind, Marker

rule = pytest.mark.rule
DOWN = Posture.INJURED


def charging(*fighters, d3=1, **more):
    table = position(*fighters, **more)
    table.charge("Ann", "bob", dice=str(d3))
    return table


@rule("underhive.action.charge")
@pytest.mark.parametrize("d3", [1, 2, 3])
def test_a_charge_goes_move_plus_d3_and_no_farther(d3):
    table = charging(ann(at=(5 - d3, 12)), bob(), d3=d3)
    table.choose(go((10, 12)))
    assert table.status("Ann") is Status.ENGAGED
    table = charging(ann(at=(4.9 - d3, 12)), bob(), d3=d3)
    assert table.refusal(go((10, 12))) == "underhive.action.charge"


@rule("underhive.action.charge")
def test_a_short_charge_may_still_move_but_keeps_its_inch():
    table = charging(ann(at=(3.5, 12)), bob())
    assert table.refusal(go((9.1, 12))) == "underhive.action.charge"
    table.choose(go((9, 12)))
    assert (place(table, "Ann"), asked(table)) == ((9, 12), (1, "action"))


@rule("underhive.action.charge")
def test_a_charge_is_a_double_action():
    table = position(ann(at=(4, 12)), bob())
    table.move("Ann", (6, 12))
    assert table.refusal(Charge((table.id("bob"),))) == "underhive.action.double"


@rule("underhive.action.charge")
def test_a_charge_names_enemies_however_far_off_and_nobody_else():
    table = position(ann(at=(1, 1)), fighter("Bea", (4, 4)), bob(at=(22, 22))).activate("Ann")
    for named in ((), ("Bea",), ("bob", "bob"), ("nobody",)):
        assert table.refusal(Charge(tuple(map(table.id, named)))) == "underhive.action.charge"
    table.charge("Ann", "bob", dice="3")
    assert asked(table) == (0, "move")


@rule("underhive.action.charge")
def test_a_charge_needs_no_sight_of_its_target():
    table = charging(ann(at=(7.5, 11)), bob(at=(10.5, 11)), d3=3, walls={(4, 5)})
    table.choose("Engage bob")
    assert table.status("Ann") is Status.ENGAGED


@rule("underhive.action.charge")
def test_a_charge_may_not_brush_past_another_enemy():
    table = charging(ann(at=(4, 12)), bob(), fighter("cid", (7, 13.5)))
    assert table.refusal(go((10, 12))) == "underhive.action.charge"
    table = charging(ann(at=(4, 12)), bob(), fighter("cid", (7, 14)))
    table.choose(go((10, 12)))
    assert table.status("Ann") is Status.ENGAGED


@rule("underhive.action.charge")
def test_a_charge_may_end_within_an_inch_of_a_second_enemy():
    table = charging(ann(at=(4, 12)), bob(), fighter("cid", (10, 13.5)))
    table.choose(go((10, 12)))
    assert (table.status("bob"), table.status("cid")) == (Status.ENGAGED, Status.ACTIVE)


@rule("underhive.action.charge-free-fight", "underhive.melee.charge-bonus")
def test_a_charger_fights_for_free_with_an_extra_die_that_the_reaction_lacks():
    table = charging(ann("sword", "axe", at=(6, 12)), bob(wounds=3))
    table.choose(go((10, 12)), "axe ×1 and sword ×2", dice="3 3 1  4 4")
    table.choose("fists ×1", dice="1")
    assert (table["bob"].wounds, asked(table)) == (1, (1, "action"))


@rule("underhive.action.charge-free-fight")
def test_a_charger_that_does_not_fight_draws_no_reaction():
    table = charging(ann(at=(6, 12)), bob())
    table.choose(go((10, 12)))
    table.decline()
    assert asked(table) == (1, "action")


@rule("underhive.action.charge-coup-de-grace")
@pytest.mark.parametrize(("x", "where"), [(9, Place.OUT), (8.9, Place.TABLE)])
def test_a_charger_may_finish_a_seriously_injured_foe_within_an_inch(x, where):
    table = charging(ann(at=(4, 12)), bob(posture=DOWN), fighter("cid", (22, 22)))
    table.choose(go((x, 12)), *["Finish bob off"] * (where is Place.OUT))
    assert (table["bob"].place, table.decision.seat) == (where, 1)


@rule("underhive.action.charge-coup-de-grace")
def test_a_charger_that_ends_engaged_must_leave_the_fallen_alone():
    table = charging(ann(at=(6, 12)), bob(), fighter("cid", (10, 13.2), posture=DOWN))
    table.choose(go((10, 12)))
    table.decline()
    assert (table["cid"].place, asked(table)) == (Place.TABLE, (1, "activate"))


@rule("underhive.action.coup-de-grace")
def test_coup_de_grace_is_simple_and_needs_no_roll():
    table = position(ann(), bob(at=(12, 12), posture=DOWN), fighter("cid", (11, 13), posture=DOWN))
    table.act("Ann", "coup-de-grace", "bob")
    table.choose(Act("coup-de-grace", table.id("cid")), dice="1")
    assert (table["bob"].place, table["cid"].place) == (Place.OUT, Place.OUT)


@rule("underhive.action.coup-de-grace")
@pytest.mark.parametrize(
    "victim", [bob(at=(12.1, 12), posture=DOWN), bob(at=(12, 12), posture=Posture.PINNED)]
)
def test_coup_de_grace_needs_a_seriously_injured_enemy_within_an_inch(victim):
    table = position(ann(), victim).activate("Ann")
    assert table.refusal(Act("coup-de-grace", table.id("bob"))) == "underhive.action.coup-de-grace"


@rule("underhive.action.coup-de-grace")
def test_coup_de_grace_needs_the_victim_in_the_arc_or_the_free_turn():
    table = position(ann(facing=180), bob(posture=DOWN))
    table.act("Ann", "coup-de-grace", "bob")
    assert (table["bob"].place, table["Ann"].facing) == (Place.OUT, 0)
    table = position(ann(at=(8, 12)), bob(posture=DOWN))
    table.move("Ann", (10, 12), facing=180)
    assert table.refusal(Act("coup-de-grace", table.id("bob"))) == "underhive.action.coup-de-grace"


@rule("underhive.action.coup-de-grace")
def test_an_engaged_fighter_cannot_give_a_coup_de_grace():
    table = position(ann(), bob(), fighter("cid", (10.5, 13), posture=DOWN)).activate("Ann")
    assert table.refusal(Act("coup-de-grace", table.id("cid"))) == "underhive.action.by-status"


@rule("underhive.action.retreat", "underhive.action.retreat-reactions")
def test_a_failed_retreat_spends_a_basic_action_and_draws_no_attack():
    table = position(ann(), bob())
    table.act("Ann", "retreat", dice="3")
    assert (table.status("Ann"), asked(table)) == (Status.ENGAGED, (0, "action"))
    assert table.refusal(Act("retreat")) == "underhive.action.basic"


@rule("underhive.action.retreat")
def test_a_retreat_goes_up_to_d6_whatever_the_move():
    table = position(ann(move=2), bob())
    table.act("Ann", "retreat", dice="4 3 6")
    assert table.refusal(go((3.9, 12))) == "underhive.action.retreat"
    table.choose(go((4, 12)))
    assert (table.status("Ann"), table.state.activation.left) == (Status.ACTIVE, 1)


@rule("underhive.action.retreat")
def test_a_retreat_need_only_break_contact_but_keeps_an_inch_from_other_enemies():
    table = position(ann(), bob(), fighter("cid", (6, 12)))
    table.act("Ann", "retreat", dice="4 3 3")
    assert table.refusal(go((10, 12))) == "underhive.action.retreat"
    assert table.refusal(go((7.9, 12))) == "underhive.move.one-inch"
    table.choose(go((9.8, 12)))
    assert table.status("Ann") is Status.ACTIVE


@rule("underhive.action.retreat")
def test_a_cornered_fighter_stays_engaged():
    table = position(ann(at=(0.5, 0.5)), bob(at=(1.207, 1.207)))
    table.act("Ann", "retreat", dice="4 3 6")
    assert (table.status("Ann"), asked(table)) == (Status.ENGAGED, (0, "action"))


@rule("underhive.action.retreat-reactions")
def test_each_foe_needs_its_own_initiative_check_and_strikes_before_the_move():
    table = position(ann(wounds=2), bob(), fighter("cid", (10, 13), facing=270))
    table.act("Ann", "retreat", "", "fists", dice="4  3 4  3 4  2")
    assert told(table, "cid strikes back")
    assert not told(table, "bob strikes back")
    assert (table["Ann"].wounds, asked(table)) == (1, (0, "move"))


@rule("underhive.action.retreat-reactions")
def test_a_retreater_that_is_downed_goes_nowhere():
    table = position(ann(), bob())
    table.act("Ann", "retreat", "", "fists", dice="4 4  4 4 serious")
    table.decline()
    assert (place(table, "Ann"), table.status("Ann")) == ((10, 12), Status.INJURED)


@rule("underhive.skill.escape-artist")
@pytest.mark.parametrize(
    ("initiative", "dice", "kind"),
    [(5, "2", "action"), (5, "3 1 1", "move"), (3, "1", "action"), (3, "2 1 1", "move")],
)
def test_an_escape_artist_adds_two_but_fails_on_a_one(initiative, dice, kind):
    table = position(ann("skill.escape-artist", initiative=initiative), bob())
    table.act("Ann", "retreat", dice=dice)
    assert asked(table) == (0, kind)


FEARSOME = [("skill.fearsome", 9), ("skill.fearsome-skirmish", 6)]


@rule("underhive.skill.fearsome", "underhive.skill.fearsome-skirmish")
@pytest.mark.parametrize(("skill", "need"), FEARSOME)
def test_fearsome_tests_willpower_in_a_campaign_and_cool_in_a_skirmish(skill, need):
    fighters = ann(at=(6, 12), willpower=9, cool=6), bob(skill)
    table = position(*fighters)
    table.charge("Ann", "bob", dice=f"3 {need - 4}")
    assert (place(table, "Ann"), asked(table)) == ((6, 12), (1, "action"))
    table = position(*fighters)
    table.charge("Ann", "bob", dice=f"3 {need - 3}  1")
    assert asked(table) == (0, "move")


@rule("underhive.skill.fearsome", "underhive.skill.fearsome-skirmish")
@pytest.mark.parametrize("skill", [skill for skill, _ in FEARSOME])
def test_each_fearsome_foe_must_be_named_and_is_a_check_of_its_own(skill):
    fighters = ann(at=(6, 12)), bob(skill), fighter("cid", (10, 13), skill)
    table = position(*fighters)
    table.charge("Ann", "bob", dice="6 6  1")
    assert table.refusal(go((10, 12))) == f"underhive.{skill}"
    table = position(*fighters).activate("Ann")
    table.choose(Charge((table.id("bob"), table.id("cid"))), go((10, 12)), dice="6 6  6 6  1")
    assert table.status("cid") is Status.ENGAGED


@rule("underhive.skill.headbutt", "underhive.skill.hurl")
@pytest.mark.parametrize(
    ("action", "skill"), [("headbutt", "headbutt"), ("throw-opponent", "hurl")]
)
def test_these_actions_need_their_skill(action, skill):
    table = position(ann(), bob()).activate("Ann")
    assert table.refusal(Act(action, table.id("bob"))) == f"underhive.skill.{skill}"


@rule("underhive.action.headbutt", "underhive.skill.headbutt")
@pytest.mark.parametrize("dice", ["4 1", "1 4", "6 6"])
def test_either_die_at_the_toughness_lands_one_headbutt_and_no_reaction_follows(dice):
    table = position(ann("skill.headbutt"), bob(toughness=4, wounds=5))
    table.act("Ann", "headbutt", "bob", dice=f"{dice} 3")
    assert (strengths(table), table["bob"].wounds, asked(table)) == ([5], 3, (0, "action"))
    assert table.refusal(Act("headbutt", table.id("bob"))) == "underhive.action.basic"


@rule("underhive.action.headbutt")
def test_two_low_dice_hurt_the_headbutter_at_its_own_strength():
    table = position(ann("skill.headbutt", "armour.mesh", wounds=3), bob(toughness=4))
    table.act("Ann", "headbutt", "bob", dice="3 3  4 4")
    assert (strengths(table), needs(table, "save"), table["Ann"].wounds) == ([3], [5], 2)


def throw(dice, *others, foe=None, way=0.0, **more):
    table = position(ann("skill.hurl"), foe or bob(wounds=3), *others, **more)
    table.act("Ann", "throw-opponent", "bob", Turn(way), dice=dice)
    return table


@rule("underhive.action.throw-opponent", "underhive.skill.hurl")
def test_a_foe_that_passes_initiative_is_not_thrown():
    table = position(ann("skill.hurl"), bob())
    table.act("Ann", "throw-opponent", "bob", dice="4")
    assert (table.status("bob"), asked(table)) == (Status.ENGAGED, (0, "action"))
    assert table.refusal(Act("throw-opponent", table.id("bob"))) == "underhive.action.basic"


@rule("underhive.action.throw-opponent")
@pytest.mark.parametrize(("way", "d3", "to"), [(0, 3, (14, 12)), (90, 2, (11, 14))])
def test_a_thrown_foe_flies_d3_inches_any_way_and_lands_pinned(way, d3, to):
    table = throw(f"3 {d3}", way=float(way))
    assert (place(table, "bob"), table.status("bob")) == (to, Status.PINNED)
    assert (table["bob"].wounds, asked(table)) == (3, (0, "action"))


@rule("underhive.action.throw-opponent", "underhive.skill.hurl")
def test_a_seriously_injured_enemy_in_contact_is_thrown_with_no_check():
    table = throw("2", foe=bob(posture=DOWN))
    assert (place(table, "bob"), table.status("bob")) == ((13, 12), Status.INJURED)
    table = position(ann("skill.hurl"), bob(at=(11.1, 12), posture=DOWN)).activate("Ann")
    refused = table.refusal(Act("throw-opponent", table.id("bob")))
    assert refused == "underhive.action.throw-opponent"


@rule("underhive.action.throw-collision")
@pytest.mark.parametrize(
    "terrain",
    [{"walls": {(7, 5), (7, 6)}}, {"pieces": [Marker("crate", Kind.OBSTACLE, Point(14.75, 12))]}],
    ids=["wall", "obstacle"],
)
def test_tall_terrain_stops_a_thrown_fighter_with_a_strength_three_hit(terrain):
    table = throw("3 3  4", **terrain)
    assert (place(table, "bob"), strengths(table), table["bob"].wounds) == ((13.5, 12), [3], 2)
    assert throw("3 2", **terrain)["bob"].wounds == 3


@rule("underhive.action.throw-collision")
@pytest.mark.parametrize("low", [barricade(12.5), Marker("box", Kind.CASKET, Point(12.5, 12))])
def test_a_thrown_fighter_flies_over_what_is_low(low):
    assert place(throw("3 3", pieces=[low]), "bob") == (14, 12)


@rule("underhive.action.throw-collision")
def test_a_fighter_that_is_struck_takes_a_hit_too_and_is_pinned():
    table = throw("3 3  4 4", fighter("cid", (14, 12), wounds=2))
    assert (place(table, "bob"), table["bob"].wounds, table["cid"].wounds) == ((13, 12), 2, 1)
    assert table.status("cid") is Status.PINNED


@rule("underhive.action.throw-collision")
def test_a_struck_fighter_that_is_engaged_stays_upright():
    table = throw("3 3  1 1", fighter("cid", (14, 12)), fighter("Bea", (15, 12)))
    assert not told(table, "cid is Pinned")


@rule("underhive.action.throw-collision")
def test_a_thrown_fighter_does_not_halt_an_inch_from_its_enemies():
    assert place(throw("3 2", fighter("Bea", (14.5, 12))), "bob") == (13, 12)


@rule("underhive.action.throw-opponent")
@pytest.mark.parametrize(("check", "where"), [(3, Place.OUT), (4, Place.TABLE)])
def test_a_foe_thrown_at_a_pitfall_checks_once(check, where):
    assert throw(f"3 3 {check}", pitfalls=[box(13, 10, 16, 14)])["bob"].place is where

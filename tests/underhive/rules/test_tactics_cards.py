"""Each tactics card, played. Unless changed, everyone has M5, WS4+, BS4+, S3, T3 and Cl7+."""

import pytest

from tests.underhive.rules.brawl import (
    ann,
    asked,
    bob,
    fight,
    labels,
    needs,
    place,
    strengths,
    told,
)
from tests.underhive.table import fighter, go, position
from wartable.geometry.plane import Point
from wartable.underhive.characteristics import move, strength, toughness
from wartable.underhive.options import Act, Play, Put
from wartable.underhive.state import Gun, Phase, Place, Posture
from wartable.underhive.status import Status
from wartable.underhive.terrain import Door, Kind

rule = pytest.mark.rule
BEA, CID = fighter("Bea", (2, 22)), fighter("cid", (22, 2))
"""Bystanders, far from everything."""
EMPTY = (Gun(0, "standard"),)


def blues_hold(card, *fighters, **more):
    return position(*fighters, hands=((card,), ()), **more)


def reds_hold(card, *fighters, **more):
    return position(*fighters, hands=((), (card,)), **more)


def far_bob(*kit, **changes):
    return bob(*kit, at=(20, 12), **changes)


def markers(table):
    return [(each.kind, tuple(each.at)) for each in table.state.terrain.markers]


@rule("underhive.tactic.blood-debt")
def test_blood_debt_gives_plus_one_to_shoot_the_killer_alone():
    shooter = fighter("cid", (20, 12), "autogun", facing=180)
    for target, dice, pinned in (("Ann", "3 1 1", True), ("Bea", "3 1", False)):
        other = fighter("Bea", (10, 15))
        table = reds_hold("blood-debt", ann(at=(10, 9)), bob(at=(11, 9)), other, shooter)
        fight(table, "4 4 out", "Blood Debt", "Stay here")
        table.decline()
        table.shoot("cid", target, dice=dice)
        assert (table.status(target) is Status.PINNED) == pinned


@rule("underhive.tactic.blood-debt")
def test_blood_debt_counts_in_close_combat_and_outlasts_the_round():
    table = reds_hold("blood-debt", ann(), bob(), fighter("cid", (9, 12)))
    fight(table, "5 4 out  1", "Blood Debt", "fists")
    table.decline()
    table.decline(dice="1  1 6")
    fight(table, "1", name="cid")
    assert (table.state.round, needs(table, "hit")) == (2, [5, 3, 3])


@rule("underhive.tactic.blood-debt")
def test_there_is_no_blood_debt_for_a_serious_injury_or_an_own_goal():
    table = reds_hold("blood-debt", ann("lasgun"), far_bob())
    table.shoot("Ann", "bob", dice="4 1 4 serious")
    assert asked(table) == (0, "action")
    table = blues_hold("blood-debt", ann("skill.headbutt"), bob())
    table.act("Ann", "headbutt", "bob", dice="1 1 4 out")
    assert asked(table) == (1, "action")


@rule("underhive.tactic.click")
def test_click_empties_the_gun_after_its_shot_is_resolved():
    table = reds_hold("click", ann("lasgun", "laspistol"), far_bob())
    table.shoot("Ann", "bob", "Click", dice="4 1 4 flesh")
    assert (table["bob"].flesh_wounds, table["Ann"].empty) == (1, EMPTY)


@rule("underhive.tactic.click")
@pytest.mark.parametrize(("weapon", "dice"), [("lasgun", "1 ammo 1"), ("shock-whip", "1")])
def test_click_is_no_use_on_a_gun_already_empty_or_one_with_no_ammunition(weapon, dice):
    table = reds_hold("click", ann(weapon), bob(at=(13, 12)))
    table.shoot("Ann", "bob", dice=dice)
    assert asked(table) == (0, "action")


@rule("underhive.tactics.set-trap")
@pytest.mark.parametrize(
    "trap",
    [
        pytest.param(each, marks=rule(f"underhive.tactic.{each}"))
        for each in ("frag-trap", "melta-trap", "gas-trap")
    ],
)
def test_a_trap_is_given_to_one_fighter_who_sets_it_once_and_gets_away(trap):
    table = blues_hold(trap, ann(), BEA, far_bob(), automatic=True)
    table.choose(Play(trap), "Ann")
    assert (table["Ann"].traps, table["Bea"].traps) == ((trap,), ())
    table.act("Ann", "set-trap", trap)
    assert table.refusal(Put(Point(12, 12))) == "underhive.tactics.set-trap"
    table.choose(Put(Point(11.9, 12)), dice="3")
    assert table.refusal(go((6.9, 12))) == "underhive.tactics.set-trap"
    table.choose(go((7, 12)))
    assert (markers(table), table["Ann"].traps) == ([(Kind(trap), (11.9, 12))], ())
    assert table.decision.seat == 1


@rule("underhive.tactics.set-trap")
def test_a_fighter_that_stays_by_its_own_trap_risks_it():
    table = position(ann(traps=("frag-trap",)), far_bob())
    table.act("Ann", "set-trap", "frag-trap", Put(Point(11, 12)), "Stay here", dice="1  4 1")
    assert table.status("Ann") is Status.PINNED


@rule("underhive.tactics.set-trap")
@pytest.mark.parametrize(
    ("dice", "left", "status"),
    [
        ("1 1", [], Status.PINNED),
        ("2", [(Kind.FRAG_TRAP, (20, 12))], Status.ACTIVE),
        ("3", [(Kind.FRAG_TRAP, (20, 12))], Status.ACTIVE),
        ("4", [], Status.ACTIVE),
    ],
)
def test_a_fallen_carriers_trap_goes_off_drops_or_is_lost(dice, left, status):
    table = position(ann("lasgun"), far_bob(traps=("frag-trap",)), fighter("Bea", (20, 14.8)))
    table.shoot("Ann", "bob", dice=f"4 1 4 out {dice}")
    assert (markers(table), table.status("Bea")) == (left, status)


@rule("underhive.tactic.frag-trap")
def test_a_trap_card_cannot_be_played_once_the_battle_is_under_way():
    table = blues_hold("frag-trap", ann(), BEA, far_bob(), automatic=True, round=2)
    assert table.refusal(Play("frag-trap")) == "underhive.tactics.play"


@rule("underhive.tactic.group-tactics")
def test_group_tactics_activates_three_far_apart_who_must_act_alike():
    others = fighter("Cat", (2, 2)), fighter("Dot", (12, 2))
    table = blues_hold("group-tactics", ann(), BEA, *others, far_bob())
    table.choose("Group Tactics", "Ann", "Bring Bea", "Bring Cat")
    assert labels(table) == ["Ann", "Bea", "Cat"]
    table.choose("Bea", Act("move"), go((4, 22)))
    table.decline()
    table.choose("Ann")
    assert table.refusal(Act("take-cover")) == "underhive.activation.group"
    table.choose(Act("move"), go((8, 12)))
    table.decline()
    table.decline()
    assert [table[each].ready for each in ("Ann", "Bea", "Cat", "Dot")] == [False] * 3 + [True]
    assert table.decision.seat == 1
    table.choose(Act("take-cover"))
    assert asked(table) == (1, "move")


@rule("underhive.tactic.hidden-passage")
def test_hidden_passage_adds_a_ductway_and_leaves_the_turn_to_be_taken():
    walls = {(4, row) for row in range(1, 5)}
    table = blues_hold("hidden-passage", ann(at=(7.5, 5)), BEA, far_bob(), walls=walls)
    table.choose("Hidden Passage", Put(Point(9, 5), 0.0))
    assert [tuple(each.at) for each in table.state.terrain.ductways] == [(9, 5)]
    assert asked(table) == (0, "activate")


@rule("underhive.tactic.hidden-passage", "underhive.tactic.rigged-door")
def test_a_passage_needs_a_wall_and_a_rigged_door_needs_a_door():
    table = position(ann(), BEA, far_bob(), hands=(("hidden-passage",), ("rigged-door",)))
    assert table.refusal(Play("hidden-passage")) == "underhive.tactics.play"
    table.move("Ann", (8, 12))
    assert asked(table) == (0, "action")


@rule("underhive.tactic.lucky-find")
def test_lucky_find_reloads_even_a_scarce_weapon_for_one_action():
    table = blues_hold("lucky-find", ann("bolt-pistol", empty=EMPTY), far_bob())
    table.choose("Lucky Find")
    assert (table["Ann"].empty, table.state.activation.left) == ((), 1)


@rule("underhive.tactic.lucky-find")
@pytest.mark.parametrize("changes", [{}, {"empty": EMPTY, "posture": Posture.INJURED}])
def test_lucky_find_needs_an_empty_weapon_and_a_fighter_able_to_act(changes):
    table = blues_hold("lucky-find", ann("lasgun", **changes), far_bob())
    assert table.refusal(Play("lucky-find")) == "underhive.tactics.play"


@rule("underhive.tactic.rigged-door")
def test_rigged_door_opens_even_a_locked_door_after_an_enemy_action():
    door = Door("door", Point(5, 5), 2.0, 90.0, (Point(4, 3),))
    table = reds_hold("rigged-door", ann(), far_bob(), pieces=[door])
    table.act("Ann", "move", "", go((8, 12)), "Rigged Door")
    assert (table.state.terrain.piece("door").open, asked(table)) == (True, (0, "action"))


@rule("underhive.tactic.rigged-door")
def test_rigged_door_shuts_on_whoever_is_in_the_doorway():
    door = Door("door", Point(8, 12), 2.0, 90.0, open=True)
    table = reds_hold("rigged-door", ann(), far_bob(), pieces=[door])
    table.act("Ann", "move", "", go((8, 12)), "Rigged Door", dice="3  flesh flesh out")
    assert table["Ann"].place is Place.OUT


@rule("underhive.tactic.beast-lure")
@pytest.mark.parametrize(("x", "risk"), [(6.8, ""), (7, "5")])
def test_beast_lure_puts_a_lair_within_three_inches_and_risks_it_within_six(x, risk):
    # The lair is 1.26" across, so its near edge is at 13.37.
    table = blues_hold("beast-lure", ann(), far_bob())
    table.choose("Beast Lure")
    assert table.refusal(Put(Point(14.2, 12))) == "underhive.tactic.beast-lure"
    table.choose(Put(Point(14, 12)), go((x, 12)), dice=f"4 {risk}")
    assert (markers(table), table.state.activation.left) == ([(Kind.LAIR, (14, 12))], 1)


@rule("underhive.tactic.beast-lure")
def test_an_engaged_fighter_cannot_lure_the_beast():
    table = blues_hold("beast-lure", ann(), bob())
    assert table.refusal(Play("beast-lure")) == "underhive.tactics.play"


@rule("underhive.tactic.last-gasp")
def test_last_gasp_shoots_back_although_the_fatal_shot_pinned_it():
    table = reds_hold("last-gasp", ann("lasgun"), far_bob("lasgun"))
    table.shoot("Ann", "bob", "Last Gasp", table.shot("bob", "Ann"), dice="4 1 4 out  4 1 4 flesh")
    assert (table["Ann"].flesh_wounds, table["bob"].place) == (1, Place.OUT)


@rule("underhive.tactic.last-gasp")
def test_last_gasp_in_close_combat_is_one_attack_with_no_coup_de_grace():
    table = reds_hold("last-gasp", ann(), bob(), CID)
    fight(table, "4 4 out  4 4 serious", "Last Gasp")
    assert (table.status("Ann"), table["bob"].place) == (Status.INJURED, Place.OUT)


@rule("underhive.tactic.last-gasp")
def test_a_last_grenade_at_its_own_feet_does_not_scatter_or_rob_the_killer():
    table = reds_hold("last-gasp", ann("lasgun"), far_bob("frag-grenade"))
    drop = table.shot("bob", (20, 12))
    table.shoot("Ann", "bob", "Last Gasp", drop, dice="4 1 4 out  1  4 out  4")
    assert (table["bob"].place, table["bob"].taken_by) == (Place.OUT, table.id("Ann"))


@rule("underhive.tactic.last-gasp")
def test_a_fighter_that_was_already_down_has_no_last_gasp():
    table = reds_hold("last-gasp", ann("lasgun"), far_bob("lasgun", posture=Posture.PINNED))
    table.shoot("Ann", "bob", dice="4 1 4 out")
    assert asked(table) == (0, "action")


@rule("underhive.tactic.counter-charge")
def test_a_counter_charger_makes_no_attack_but_interferes_and_reacts():
    table = reds_hold("counter-charge", ann(at=(6, 12)), bob(), fighter("cid", (10, 20)))
    table.charge("Ann", "bob", go((10, 12)), "Counter-Charge", dice="1  2")
    assert table.refusal(go((10, 21))) == "underhive.tactic.counter-charge"
    table.choose(go((10, 13)), "Attack with fists", dice="4 4")
    assert (needs(table, "hit"), labels(table), table["cid"].ready) == ([5], ["bob", "cid"], True)


@rule("underhive.tactic.counter-charge")
def test_a_counter_charge_goes_move_plus_d3_and_needs_a_readied_fighter():
    table = reds_hold("counter-charge", ann(at=(6, 12)), bob(), fighter("cid", (10, 20)))
    table.charge("Ann", "bob", go((10, 12)), "Counter-Charge", dice="1  1")
    assert table.refusal(go((10, 13))) == "underhive.tactic.counter-charge"
    table = reds_hold("counter-charge", ann(at=(6, 12)), bob(), fighter("cid", (9, 9), ready=False))
    table.charge("Ann", "bob", go((10, 12)), dice="1")
    assert asked(table) == (0, "strike")


@rule("underhive.tactic.scrag")
@pytest.mark.parametrize(
    ("at", "walls", "dice", "broken"),
    [
        ((15, 12), (), "4 5", False),
        ((15, 12), (), "4 4  1 1", True),
        ((21, 12), (), "3 4", False),
        ((21, 12), (), "3 3  1 1", True),
        ((21.1, 12), (), "", False),
        ((17, 12), {(7, 5), (7, 6)}, "", False),
    ],
)
def test_scrag_tests_nerves_at_minus_two_within_three_inches_and_in_sight_within_nine(
    at, walls, dice, broken
):
    table = blues_hold("scrag", ann(), bob(), fighter("cid", at), walls=walls)
    assert fight(table, f"4 4 out {dice}", "Scrag")["cid"].broken == broken


@rule("underhive.tactic.scrag")
def test_scrag_answers_a_coup_de_grace_but_not_a_shot():
    table = blues_hold("scrag", ann(), bob(posture=Posture.INJURED))
    table.act("Ann", "coup-de-grace", "bob")
    assert asked(table) == (0, "tactic")
    table = blues_hold("scrag", ann("lasgun"), far_bob())
    table.shoot("Ann", "bob", dice="4 1 4 out")
    assert asked(table) == (0, "action")


@rule("underhive.tactic.side-by-side")
def test_side_by_side_takes_the_turn_and_doubles_assists_for_the_round():
    table = blues_hold("side-by-side", ann(), fighter("Bea", (12, 12), ready=False), bob())
    table.choose("Side by Side")
    assert table.decision.seat == 1
    table.decline()
    fight(table, "1").decline()
    table.decline(dice="6 1")
    fight(table, "1")
    assert needs(table, "hit") == [2, 3]


@rule("underhive.tactic.brutal-charge")
def test_brutal_charge_adds_two_inches_an_attack_and_knockback_for_that_action():
    table = blues_hold("brutal-charge", ann(at=(2, 12)), bob())
    table.charge("Ann", "bob", "Brutal Charge", dice="1")
    table.choose(go((10, 12)), "fists ×3", "Follow up", dice="4 1 1  1")
    table.decline()
    assert (place(table, "bob"), move(table.battle, table["Ann"])) == ((12, 12), 5)


@rule("underhive.tactic.inhuman-resilience")
@pytest.mark.parametrize(("face", "status"), [("out", Status.INJURED), ("flesh", Status.PINNED)])
def test_inhuman_resilience_stands_the_pinned_and_then_tests_the_injured_safely(face, status):
    down = ann(posture=Posture.PINNED), fighter("Bea", (2, 22), posture=Posture.INJURED)
    table = blues_hold("inhuman-resilience", *down, far_bob(posture=Posture.PINNED))
    table.choose("Inhuman Resilience", "Face bob", dice=face)
    assert [*map(table.status, ("Ann", "Bea", "bob"))] == [Status.ACTIVE, status, Status.PINNED]
    assert (table["Bea"].place, table["Ann"].ready, table.decision.seat) == (Place.TABLE, True, 1)


@rule("underhive.tactic.knockout-blow")
def test_knockout_blow_wounds_unrolled_but_allows_saves_and_lasts_one_fight():
    attacker = ann("skill.rain-of-blows", attacks=3)
    table = blues_hold("knockout-blow", attacker, bob("armour.mesh", wounds=3))
    fight(table, "3 4 4  4 5", "Knockout Blow").decline()
    assert (strengths(table), table["bob"].wounds) == ([], 2)
    assert told(table, "without a roll. Knockout Blow.")
    assert strengths(fight(table, "4 1 1  1")) == [3]


@rule("underhive.tactic.knockout-blow")
def test_knockout_blow_serves_a_reaction_attack():
    table = reds_hold("knockout-blow", ann(wounds=2), bob())
    assert fight(table, "1  4", "fists", "Knockout Blow")["Ann"].wounds == 1


@rule("underhive.tactic.stimm-surge")
@pytest.mark.parametrize(
    ("dice", "profile"),
    [("4", (6, 4, 4)), ("3", (6, 4, 3)), ("2", (5, 3, 3)), ("1 flesh flesh", (5, 3, 1))],
)
def test_stimm_surge_is_free_and_is_rolled_for_in_the_end_phase(dice, profile):
    table = blues_hold("stimm-surge", ann(), far_bob(ready=False))

    def now():
        return tuple(each(table.battle, table["Ann"]) for each in (move, strength, toughness))

    table.choose("Stimm Surge")
    assert (now(), table.state.activation.left) == ((6, 4, 4), 2)
    table.decline(dice=f"{dice}  6 1")
    assert (now(), table.state.phase) == (profile, Phase.ACTIVATION)


@rule("underhive.tactic.stimm-surge")
def test_stimm_surge_comes_before_the_first_action():
    table = blues_hold("stimm-surge", ann(), far_bob())
    table.move("Ann", (8, 12))
    assert table.refusal(Play("stimm-surge")) == "underhive.tactics.play"

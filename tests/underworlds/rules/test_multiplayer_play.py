"""Playing a game for three or four. x is East's fighter (seat 2), and X is West's (seat 3)."""

import pytest

from tests.underworlds.rules.props import (
    BLANK,
    HIT,
    IDLE,
    JAB,
    LAST_END_PHASE,
    NORTH_WINS,
    POWER_STEP,
    ability,
    duel,
    ploy,
    reacting,
    roll_off_won_by,
)
from wartable.engine.options import PASS
from wartable.underworlds.options import PickSeat
from wartable.underworlds.state import Phase

GLORY_RULE = "underworlds.multiplayer.glory"
FRAIL = {"wounds": 1}


@pytest.mark.rule("underworlds.multiplayer.turns")
def test_activations_and_end_phases_go_round_from_the_player_named():
    hands = [[IDLE]] * 4
    when = {"phase": Phase.ROUND_START}
    table = duel("A . b . x . X", seats=4, hands=hands, when=when, dice=roll_off_won_by(1, 4))
    assert table.asked == (1, "first-turn")
    table.choose(PickSeat(3))
    table.decline_until("discard-power")
    assert [event.seat for event in table.events("pass")] == [3, 0, 1, 2] * 4
    for seat in (3, 0, 1):
        assert table.asked == (seat, "discard-power")
        table.decline()
    assert table.asked == (2, "discard-power")


@pytest.mark.rule("underworlds.multiplayer.power")
def test_a_power_step_ends_only_when_all_pass_in_a_row():
    hands = [[IDLE], [IDLE], [IDLE, ploy("other", "gain 0 glory")]]
    table = duel("A . b . x", seats=3, hands=hands, when=POWER_STEP | {"active": 1})
    table.decline()
    assert table.asked == (2, "power")
    table.play("other")
    for seat in (0, 1, 2):
        assert table.asked == (seat, "power")
        table.decline()
    assert table.asked == (2, "activation")


@pytest.mark.rule("underworlds.multiplayer.reactions")
def test_the_chance_to_react_goes_round_from_the_next_player_until_one_takes_it():
    eager = reacting("after an activation", "gain 1 glory")
    fighters = dict.fromkeys("AbxX", eager)
    table = duel("A . b . x . X", seats=4, when={"active": 1}, **fighters)
    table.choose(PASS)
    for seat in (2, 3):
        assert table.asked == (seat, "reaction")
        table.decline()
    table.choose("React")
    assert table.glory == (1, 0, 0, 0)
    assert table.asked == (2, "activation")


@pytest.mark.rule("underworlds.multiplayer.reactions")
def test_the_player_after_the_one_who_reacted_may_first_answer_that():
    answer = ploy("answer", "gain 1 glory", on="after a gambit")
    opener = ploy("opener", "gain 0 glory", on="after an activation")
    table = duel("A . b . x . X", seats=4, hands=[[answer], [answer], [opener], [answer]])
    table.choose(PASS)
    table.play("opener")
    assert table.asked == (3, "reaction")


@pytest.mark.rule("underworlds.multiplayer.simultaneous")
def test_only_players_with_an_ability_roll_off_and_they_resolve_in_seat_order():
    keen = {"triggers": [ability("after an activation", "gain 1 glory")]}
    table = duel("A . b . x . X", seats=4, A=keen, x=keen, X=keen)
    table.choose(PASS, dice=[BLANK, BLANK, NORTH_WINS[0]])
    assert table.asked == (3, "first-ability")
    assert table.labels == ["West", "North", "East"]
    table.choose("East")
    assert [event.seat for event in table.events("glory")] == [2, 3, 0]


@pytest.mark.rule("underworlds.multiplayer.enemies")
@pytest.mark.parametrize(("third", "outcome"), [("x", "miss"), ("B", "hit")])
def test_a_third_warband_does_not_support_the_attacker(third, outcome):
    table = duel(f". A b {third}", seats=3)
    table.attack("A", "b", dice=["single fury", "dodge"])
    assert table.outcome == outcome


@pytest.mark.rule("underworlds.multiplayer.enemies")
def test_a_third_warband_can_be_attacked_and_does_not_support_the_target():
    table = duel(". b A x", seats=3)
    table.attack("A", "x", dice=["smash fury", "single"])
    assert table.fighter("x").wounds == 2


@pytest.mark.rule("underworlds.multiplayer.enemies")
@pytest.mark.parametrize("card", ["excess-of-avidity", "dominant-position", "haughty-exemplars"])
@pytest.mark.parametrize(("row", "met"), [("A1 B2 b3 x4", True), ("A1 B2 b3 x4 y5", False)])
def test_the_most_is_more_than_each_other_warband_and_not_all_together(card, row, met):
    table = duel(row, seats=3, hands=[[card]], when=LAST_END_PHASE)
    assert (table.decision is not None) == met


@pytest.mark.rule(GLORY_RULE)
@pytest.mark.parametrize("wounds", [2, 6])
def test_a_kill_pays_one_glory_to_the_killer_alone(wounds):
    table = duel(". A b . x", seats=3, b={"wounds": wounds}, wounds={"b": wounds - 2})
    table.attack("A", "b", dice=HIT)
    assert table.glory == (1, 0, 0)
    assert table.events("glory")[0].rule == GLORY_RULE


@pytest.mark.rule(GLORY_RULE)
def test_a_kill_by_a_card_pays_its_player_whoever_is_active():
    table = duel("A . b . x", seats=3, b=FRAIL, hands=[[], [], [JAB]], when=POWER_STEP)
    table.play("jab", "b")
    assert table.glory == (0, 0, 1)


@pytest.mark.rule(GLORY_RULE)
def test_nobody_is_paid_for_a_lethal_hex_or_for_a_warbands_own_doing():
    sacrifice = ploy("sacrifice", "choose [friendly]", "deal 1 damage to chosen")
    table = duel("A ! B . b . x", seats=3, A=FRAIL, B=FRAIL, hands=[[sacrifice]])
    table.move("A", (1, 2))
    table.play("sacrifice")
    assert table.fighter("A").out and table.fighter("B").out
    assert table.glory == (0, 0, 0)
    assert [event.rule for event in table.events("no-glory")] == [GLORY_RULE] * 2


@pytest.mark.rule("underworlds.multiplayer.victory")
@pytest.mark.parametrize(
    ("row", "glory", "winners", "reason"),
    [
        ("A1 . b", (2, 1, 3), (2,), "Most glory: 3, against 2 and 1."),
        ("A1 . x", (2, 3, 3), (2,), "the only one of those warbands left standing"),
        ("A1 B2 b3 x", (2, 3, 3), (1,), "holding more objectives"),
        ("b . x1", (3, 3, 3), (2,), "holding more objectives"),
        ("A1 B2 b x", (2, 3, 3), (), "South and East are level on 3 glory, each holding 0"),
    ],
)
def test_ties_are_broken_among_the_leaders_only(row, glory, winners, reason):
    result = duel(row, seats=3, glory=glory, when=LAST_END_PHASE).game.result
    assert result.winners == winners
    assert result.drawn == (() if winners else (1, 2))
    assert reason in result.reason

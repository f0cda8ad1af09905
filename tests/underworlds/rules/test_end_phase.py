"""The end phase, and the kinds of objective card."""

import pytest

from tests.underworlds.rules.props import (
    END_PHASE,
    HIT,
    IDLE,
    JAB,
    NORTH_WINS,
    POWER_STEP,
    duel,
    objective,
    ploy,
    power_step,
    reacting,
    spare_objectives,
    spare_power,
    surge,
)
from wartable.engine.options import DONE, PASS
from wartable.underworlds.options import Discard, PlayCard, Score

MET = "1+ [friendly]"
GUARDING = surge("guarding", "after an activation", "1+ [friendly, on guard]")
ON_DAMAGE = surge("blood", "damage taken")


def well_stocked(side):
    return [objective(f"{side}-met", MET), *spare_objectives(2, f"{side}o"), *spare_power(2, side)]


@pytest.mark.rule("underworlds.end.order")
@pytest.mark.parametrize("first", [0, 1])
def test_the_first_player_takes_all_six_steps_and_then_the_other(first):
    decks = [spare_objectives(3, f"{side}d") + spare_power(6, f"{side}p") for side in "ns"]
    table = duel(
        hands=[well_stocked(side) for side in "ns"],
        decks=decks,
        when={"first": first, "active": first},
    )
    table.decline_until("score")
    for seat in first, 1 - first:
        side = "ns"[seat]
        assert table.asked == (seat, "score")
        table.choose(Score(f"{side}-met"), Discard(f"{side}o-0"), DONE)
        assert table.asked == (seat, "upgrade")
        table.play(f"{side}-0")
        assert table.asked == (seat, "discard-power")
        table.choose(Discard(f"{side}-1"), dice=NORTH_WINS if seat != first else ())
    steps = ["score", "discard", "upgrade", "discard", "draw", "draw"]
    events = table.events(*steps)
    assert [(each.seat, each.kind) for each in events] == [
        (seat, step) for seat in (first, 1 - first) for step in steps
    ]
    assert [each.data["deck"] for each in table.events("draw")] == ["objective", "power"] * 2


@pytest.mark.rule("underworlds.end.score")
def test_met_objectives_are_scored_in_any_order_or_kept():
    hand = [objective("one", MET), objective("three", MET, glory=3), *spare_objectives(1)]
    table = duel(hands=([*hand, *spare_power(1)], []), when=END_PHASE)
    assert table.refusal(Score("goal-0")) == "underworlds.end.score"
    table.choose(Score("three"))
    assert table.decision.options == (Score("one"), DONE)
    table.decline_until("upgrade")
    table.play("card-0", dice=NORTH_WINS)
    player = table.player(0)
    assert (player.scored, player.objective_discards) == (("three",), ())
    assert (player.objectives, player.unspent, player.spent) == (("one", "goal-0"), 2, 1)


@pytest.mark.rule("underworlds.end.refill")
@pytest.mark.parametrize(
    ("held", "in_decks", "after"),
    [((1, 2), (5, 9), (3, 5)), ((3, 7), (5, 9), (3, 7)), ((0, 1), (2, 3), (2, 4))],
)
def test_hands_refill_to_three_and_five_as_the_decks_allow(held, in_decks, after):
    hand = spare_objectives(held[0]) + spare_power(held[1])
    deck = spare_objectives(in_decks[0], "later") + spare_power(in_decks[1], "next")
    table = duel(hands=(hand, []), decks=(deck, []), when=END_PHASE)
    table.decline_until("first-turn", dice=NORTH_WINS)
    assert (len(table.player(0).objectives), len(table.player(0).hand)) == after


@pytest.mark.rule("underworlds.end.no-gambits")
def test_no_gambit_is_played_in_the_end_phase_not_even_a_reaction():
    hand = [IDLE, ploy("snap", "gain 1 glory", on="after an upgrade"), *spare_power(1)]
    keen = reacting("after an upgrade", "gain 1 glory")
    table = duel(hands=(hand, []), glory=(1, 0), when=END_PHASE, A=keen)
    assert table.refusal(PlayCard("idle")) == "underworlds.end.no-gambits"
    table.play("card-0")
    assert table.labels == ["React (A)", "Pass"]
    assert table.refusal(PlayCard("snap")) == "underworlds.end.no-gambits"


@pytest.mark.rule("underworlds.end.clear-tokens")
def test_tokens_are_cleared_after_both_players_finish_and_wounds_stay():
    watch = objective("watch", "1+ [friendly, with a guard token]")
    tokens = {"A": "charge", "b": "move guard"}
    table = duel(hands=([], [watch]), tokens=tokens, wounds={"A": 2}, when=END_PHASE)
    assert table.fighter("A").tokens == ("charge",)
    table.choose(Score("watch"), dice=NORTH_WINS)
    assert [(each.tokens, each.wounds) for each in table.state.fighters] == [((), 2), ((), 0)]
    assert not table.events("token")
    assert [player.activations for player in table.state.players] == [4, 4]


@pytest.mark.rule("underworlds.objective.surge", "underworlds.ruling.surge-timing")
def test_outside_an_action_a_surge_is_scored_at_once_unasked_on_either_players_turn():
    table = power_step(JAB, IDLE, rival=[ON_DAMAGE])
    table.play("jab")
    assert (table.player(1).scored, table.glory, table.asked) == (("blood",), (0, 1), (0, "power"))


@pytest.mark.rule("underworlds.objective.surge")
def test_a_surge_met_in_a_gambits_action_waits_for_that_action_and_its_reaction():
    strike = ploy("strike", "pick [friendly]", "chosen makes an attack action")
    table = power_step(strike, ON_DAMAGE, b=reacting("after an attack", "heal self 2"))
    table.play("strike", dice=HIT)
    table.decline()
    assert (table.asked, table.glory) == ((1, "reaction"), (0, 0))
    table.choose("React")
    assert table.glory == (1, 0)


@pytest.mark.rule("underworlds.ruling.after-activation-order", "underworlds.objective.surge")
def test_after_an_activation_come_inspiring_the_reaction_surges_and_the_power_step():
    stung = reacting("after an activation", "heal self 1") | {"inspire": [{"on": "damage taken"}]}
    table = duel(b=stung, hands=([ON_DAMAGE, *spare_power(1)], []))
    table.attack("A", "b", dice=HIT)
    table.choose(DONE, "React", PlayCard("card-0"))
    order = ["inspire", "reaction", "score", "upgrade"]
    assert table.order(*order) == order


@pytest.mark.rule("underworlds.ruling.after-activation-order")
def test_a_surge_after_an_activation_sees_the_fighter_that_it_inspired():
    shining = surge("shining", "after an activation", "1+ [friendly, inspired]")
    table = duel(A={"inspire": [{"on": "after a guard action"}]}, hands=([shining], []))
    table.guard("A")
    assert table.player(0).scored == ("shining",)


@pytest.mark.rule("underworlds.objective.surge-draw")
def test_a_scored_surge_is_replaced_and_the_new_one_waits_for_a_later_action():
    table = duel(hands=([GUARDING], []), decks=([GUARDING | {"id": "again"}], []))
    table.guard("A")
    assert (table.player(0).scored, table.player(0).objectives) == (("guarding",), ("again",))
    table.guard("b")
    assert table.player(0).scored == ("guarding", "again")


@pytest.mark.rule("underworlds.ruling.surge-timing")
def test_the_owner_orders_simultaneous_surges_and_cannot_decline():
    table = duel(hands=([GUARDING, surge("steady", "after a guard action")], []))
    table.guard("A")
    assert table.refusal(DONE) == "underworlds.ruling.surge-timing"
    table.choose(Score("steady"))
    assert table.player(0).scored == ("steady", "guarding")


@pytest.mark.rule("underworlds.ruling.surge-timing")
def test_in_the_end_phase_a_surge_needs_a_fresh_trigger():
    hand = [GUARDING, surge("armed", "after an upgrade"), objective("met", MET), *spare_power(1)]
    table = duel(hands=(hand, []), tokens={"A": "guard"}, when=END_PHASE)
    assert table.refusal(Score("guarding")) == "underworlds.ruling.surge-timing"
    table.choose(Score("met"), DONE, PlayCard("card-0"), dice=NORTH_WINS)
    assert table.player(0).scored == ("met", "armed")


@pytest.mark.rule("underworlds.objective.hybrid-and-dual")
@pytest.mark.parametrize("on", [{}, {"on": "after an activation"}], ids=["end phase", "surge"])
@pytest.mark.parametrize(
    ("held", "scored"),
    [("", ()), ("move", ("hybrid",)), ("guard", ("hybrid",)), ("move guard", ("hybrid", "dual"))],
)
def test_a_hybrid_needs_either_condition_and_a_dual_both(held, scored, on):
    conditions = [f"1+ [friendly, with a {token} token]" for token in ("move", "guard")]
    kind = ["surge"] if on else []
    hand = [
        objective(
            "hybrid",
            keywords=["hybrid", *kind],
            goals=[{"when": [each], **on} for each in conditions],
        ),
        objective("dual", keywords=["dual", *kind], goals=[{"when": conditions, **on}]),
    ]
    table = duel(hands=(hand, []), tokens={"A": held}, when={"round": 3})
    while table.decision:
        offered = [each for each in table.decision.options if isinstance(each, Score)]
        table.choose(offered[0] if offered else PASS)
    assert (table.player(0).scored, table.glory[0]) == (scored, len(scored))


@pytest.mark.rule("underworlds.ruling.surge-timing", "underworlds.gambit.persist")
def test_a_surge_met_as_the_last_round_ends_is_scored_before_victory():
    fuse = ploy(
        "fuse",
        "choose [enemy]",
        "persist until the end of the round",
        at_end=["deal 1 damage to chosen"],
    )
    table = duel(hands=([fuse, ON_DAMAGE], []), when=POWER_STEP | {"round": 3})
    table.play("fuse")
    assert table.fighter("b").wounds == 0
    table.decline_until("the end")
    assert (table.fighter("b").wounds, table.game.result.winners) == (1, (0,))

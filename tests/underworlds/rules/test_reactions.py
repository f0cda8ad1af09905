"""Reactions and their opportunities."""

import pytest

from tests.underworlds.rules.props import (
    END_PHASE,
    HIT,
    IDLE,
    MISS,
    NORTH_WINS,
    POWER_STEP,
    ability,
    armed,
    duel,
    ploy,
    reacting,
    spare_power,
    spell,
    surge,
    upgrade,
)
from tests.underworlds.table import route
from wartable.underworlds.options import Act, PickSeat, PlayCard
from wartable.underworlds.state import Phase

BOON = "gain 1 glory"
STEPS = [
    "before the attack roll",
    "after the attack roll",
    "after the defence roll",
    "after determining success",
    "after the damage step",
    "after the out of action check",
    "after the drive back step",
    "after an attack",
]


def both_react(on, **keywords):
    return duel(A=reacting(on, BOON), b=reacting(on, BOON), **keywords)


@pytest.mark.rule("underworlds.reaction.use")
@pytest.mark.parametrize(
    ("answer", "glory"), [("React", 1), ("charm", 1), ("snap", 1), ("Pass", 0)]
)
def test_a_reaction_from_a_fighter_an_upgrade_or_the_hand_is_optional_and_free(answer, glory):
    on = "after a guard action"
    charm = upgrade("charm", reactions=[ability(on, BOON)])
    table = duel(
        b=reacting(on, BOON), upgrades={"b": [charm]}, hands=([], [ploy("snap", BOON, on=on)])
    )
    table.guard("A")
    table.choose(answer)
    assert (table.glory, table.asked) == ((0, glory), (1, "activation"))
    assert table.player(1).activations == 4
    assert table.player(1).power_discards == (("snap",) if answer == "snap" else ())


@pytest.mark.rule("underworlds.reaction.use")
def test_a_reaction_is_played_only_at_its_own_moment():
    unplayed = upgrade("charm", reactions=[ability("after a move", BOON)])
    table = duel(hands=([ploy("snap", BOON, on="after a guard action"), unplayed, IDLE], []))
    table.move("A", (1, 2))
    assert table.asked == (0, "power")
    assert table.refusal(PlayCard("snap")) == "underworlds.reaction.use"


@pytest.mark.rule("underworlds.reaction.use")
@pytest.mark.parametrize(("roll", "glory"), [("focus", 1), ("channel", 0)])
@pytest.mark.parametrize("answer", ["React", "hex"])
def test_a_spell_reaction_must_be_cast(answer, roll, glory):
    on = "after a guard action"
    wizard = reacting(on, BOON, cast=["focus"]) | {"wizard": 1}
    table = duel(b=wizard, hands=([], [spell("hex", "focus", BOON, on=on)]))
    table.guard("A")
    table.choose(answer, dice=[roll])
    assert table.glory == (0, glory)


@pytest.mark.rule("underworlds.reaction.on-hold")
def test_the_interrupted_attack_goes_on_if_it_can():
    table = duel(b=reacting("after the attack roll", "push self 1"))
    table.attack("A", "b", dice=HIT[:1])
    table.choose("React", route((2, 1)), dice=HIT[1:])
    assert table.fighter("b").wounds == 2


@pytest.mark.rule("underworlds.reaction.on-hold", "underworlds.ruling.charge-target")
def test_a_foiled_charger_keeps_its_charge_token():
    made = surge("made", "after a charge")
    table = duel("A . . b", b=reacting("after a move", "push self 1"), hands=([made], []))
    table.choose(Act("A", "charge"), route((2, 2)), "React", route((4, 2)))
    assert (table.fighter("A").tokens, table.events("attack")) == (("charge",), [])
    assert (table.player(0).scored, table.asked) == (("made",), (1, "activation"))


@pytest.mark.rule("underworlds.reaction.one-per-opportunity")
def test_every_step_of_an_attack_is_its_own_opportunity():
    alert = {"reactions": [ability(step, BOON, name=step) for step in STEPS]}
    table = duel(b=alert, tokens={"b": "guard"})
    table.attack("A", "b")
    rolls = {STEPS[0]: ["smash smash"], STEPS[1]: ["single"]}
    for step in STEPS:
        assert table.labels == [f"{step} (b)", "Pass"]
        table.choose(step, dice=rolls.get(step, ()))
    assert table.glory == (0, 8)


@pytest.mark.rule("underworlds.reaction.one-per-opportunity")
def test_differently_worded_triggers_at_one_moment_allow_one_reaction_in_all():
    gloat = ploy("gloat", BOON, on="after an attack", when=["not the attack succeeded"])
    table = both_react("after an attack", hands=([], [gloat]))
    table.attack("A", "b", dice=MISS)
    assert table.labels == ["React (b)", "Play gloat", "Pass"]
    table.choose("React")
    assert (table.glory, table.asked) == ((0, 1), (1, "activation"))


@pytest.mark.rule("underworlds.reaction.precedence", "underworlds.ruling.who-is-next")
@pytest.mark.parametrize("on", ["before the attack roll", "after an attack"])
def test_during_your_activation_your_opponent_has_first_refusal(on):
    table = both_react(on)
    early, late = ([], MISS) if on.startswith("before") else (MISS, [])
    table.attack("A", "b", dice=early)
    assert table.asked == (1, "reaction")
    table.decline()
    assert table.asked == (0, "reaction")
    table.choose("React", dice=late)
    assert table.glory == (1, 0)


@pytest.mark.rule("underworlds.reaction.precedence")
def test_after_the_last_activation_whoever_would_take_a_fifth_has_first_refusal():
    table = both_react("after an activation")
    table.skip(8)
    assert [player.activations for player in table.state.players] == [0, 0]
    assert table.asked == (0, "reaction")


@pytest.mark.rule("underworlds.ruling.who-is-next")
@pytest.mark.parametrize("active", [0, 1])
def test_in_your_power_step_your_opponent_has_first_refusal_whoever_played(active):
    table = both_react("after a gambit", hands=([IDLE], []), when=POWER_STEP | {"active": active})
    table.play("idle")
    assert table.asked == (1 - active, "reaction")


@pytest.mark.rule("underworlds.ruling.who-is-next")
@pytest.mark.parametrize("first", [0, 1])
def test_before_the_first_activation_and_in_the_end_phase_it_is_the_first_player(first):
    table = both_react(
        "at the start of a round", when={"phase": Phase.ROUND_START}, dice=NORTH_WINS
    )
    table.choose(PickSeat(first))
    assert table.asked == (first, "reaction")
    when = END_PHASE | {"first": first}
    table = both_react("after an upgrade", hands=(spare_power(1), []), glory=(1, 0), when=when)
    table.play("card-0")
    assert table.asked == (first, "reaction")


@pytest.mark.rule(
    "underworlds.reaction.after-activation", "underworlds.ruling.after-activation-order"
)
@pytest.mark.parametrize("used", ["an attack", "a charge", "an activation"])
def test_the_last_action_and_the_activation_share_one_opportunity(used):
    moments = "an attack", "a charge", "an activation"
    alert = {"reactions": [ability(f"after {each}", BOON, name=each) for each in moments]}
    table = duel(". A . b", b=alert)
    table.charge("A", (2, 2), "b", dice=MISS)
    assert len(table.labels) == 3 + 1
    table.choose(used)
    assert (table.glory, table.asked) == ((0, 1), (1, "activation"))


@pytest.mark.rule("underworlds.reaction.to-a-reaction")
@pytest.mark.parametrize(("seat", "to"), [(0, (1, 2)), (1, (4, 2))])
def test_the_other_player_has_first_refusal_in_reacting_to_a_reaction(seat, to):
    hands = [[], []]
    hands[seat] = [
        ploy("dash", "pick [friendly]", "chosen makes a move action", on="after an attack")
    ]
    table = both_react("after a move", hands=hands)
    table.attack("A", "b", dice=MISS)
    table.play("dash", route(to))
    assert table.asked == (1 - seat, "reaction")
    table.decline()
    assert table.asked == (seat, "reaction")


@pytest.mark.rule("underworlds.power.playable", "underworlds.reaction.use")
def test_a_reaction_needs_its_whole_condition_and_other_gambits_must_wait():
    gloat = ploy("gloat", BOON, on="after an attack", when=["the attack succeeded"])
    table = duel(b=reacting("after an attack", BOON), hands=([], [gloat, IDLE]))
    table.attack("A", "b", dice=MISS)
    assert table.refusal(PlayCard("gloat")) == "underworlds.power.playable"
    assert table.refusal(PlayCard("idle")) == "underworlds.power.alternate"


@pytest.mark.rule("underworlds.reaction.after-activation", "underworlds.ruling.scything-targets")
def test_a_reaction_that_makes_a_scything_attack_the_last_action_ends_the_activation():
    table = duel(
        ". b A c",
        A=armed("scything"),
        b=reacting("after an attack", "push self 1"),
        c=reacting("after an activation", BOON),
    )
    table.attack("A", "c", dice=MISS)
    table.choose("React", route((0, 2)))
    assert table.asked == (1, "activation")

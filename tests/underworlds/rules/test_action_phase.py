"""Priority, activations, moving, pushing, tokens, Charges and Guard."""

import pytest

from tests.underworlds.rules.props import (
    BLANK,
    HIT,
    IDLE,
    MISS,
    NORTH_WINS,
    POWER_STEP,
    SHOVE,
    ability,
    armed,
    duel,
    ploy,
    power_step,
    reacting,
    spare_objectives,
    spare_power,
    surge,
)
from tests.underworlds.table import position, route
from wartable.engine.options import PASS
from wartable.underworlds.options import Act, DrawPower, PickSeat, PlayCard, Strike, SwapObjective
from wartable.underworlds.state import Phase


def round_start(number, dice, **keywords):
    when = {"phase": Phase.ROUND_START, "round": number - 1, "first_finisher": 1}
    return duel(when=when, dice=dice, **keywords)


@pytest.mark.rule("underworlds.round.priority")
@pytest.mark.parametrize("named", [0, 1])
def test_the_roll_off_winner_names_who_goes_first_before_any_ability(named):
    table = round_start(
        2, NORTH_WINS, b={"triggers": [ability("at the start of a round", "gain 1 glory")]}
    )
    assert (table.asked, table.glory) == ((0, "first-turn"), (0, 0))
    table.choose(PickSeat(named))
    assert (table.asked, table.glory) == ((named, "activation"), (0, 1))


@pytest.mark.rule("underworlds.round.first-finisher", "underworlds.ruling.roll-off-bonus")
@pytest.mark.parametrize(
    ("number", "rolls", "winner"),
    [
        (1, ["single single double double", BLANK], 1),
        (1, ["critical single fury fury", BLANK], 0),
        (1, ["critical fury fury fury", BLANK, "single fury fury fury", BLANK], 1),
        (2, ["double fury fury fury", BLANK], 0),
        (3, ["double fury fury fury", BLANK], 0),
    ],
)
def test_the_first_to_finish_placing_has_an_extra_critical_in_round_one(number, rolls, winner):
    assert round_start(number, rolls).asked == (winner, "first-turn")


@pytest.mark.rule("underworlds.round.activations")
def test_four_activations_each_and_a_power_step_after_every_one():
    table = duel(hands=([IDLE], [IDLE]))
    for seat in (0, 1) * 4:
        for asked in (seat, "activation"), (seat, "power"), (1 - seat, "power"):
            assert table.asked == asked
            assert not table.events("end-phase")
            table.choose(PASS)
    assert table.state.phase == Phase.END_PHASE


@pytest.mark.rule("underworlds.activation.fighter")
def test_an_activation_is_one_action_by_one_friendly_fighter():
    table = duel(A={"actions": [{"name": "Pray", "do": ["gain 1 glory"]}]})
    assert table.actions("A") == {"move", "attack", "charge", "guard", "Pray"}
    assert table.refusal(Act("b", "guard")) == "underworlds.activation.fighter"
    for left in 3, 2:
        table.choose(Act("A", "Pray"))
        assert (table.asked, table.player(0).activations) == ((1, "activation"), left)
        table.choose(PASS)
    assert table.glory == (2, 0)


@pytest.mark.rule("underworlds.activation.player")
def test_drawing_swapping_and_passing_each_take_an_activation():
    deck = [*spare_power(2), *spare_objectives(2, "new")]
    table = duel(hands=(spare_objectives(3), []), decks=(deck, []))
    table.choose(DrawPower(), PASS, SwapObjective("goal-1"), PASS, PASS)
    player = table.player(0)
    assert (player.hand, player.activations) == (("card-0",), 1)
    assert player.objectives == ("goal-0", "goal-2", "new-0")
    assert player.objective_discards == ("goal-1",)
    assert table.order("draw", "discard") == ["draw", "discard", "draw"]


@pytest.mark.rule("underworlds.ruling.empty-player-actions")
def test_with_empty_decks_you_may_swap_or_pass_but_not_draw():
    table = duel(hands=(spare_objectives(1), []))
    assert table.refusal(DrawPower()) == "underworlds.ruling.empty-player-actions"
    table.choose(SwapObjective("goal-0"), PASS)
    assert table.player(0).objectives == ()
    assert [each for each in table.decision.options if not isinstance(each, Act)] == [PASS]


@pytest.mark.rule("underworlds.move.path")
@pytest.mark.parametrize(("move", "hexes"), [(1, 6), (2, 6 + 12), (3, 6 + 12 + 18)])
def test_a_move_ends_anywhere_new_within_the_move_characteristic(move, hexes):
    table = position("b\n.\n.\n.\n. . . A", A={"move": move})
    table.choose(Act("A", "move"))
    assert len(table.hexes) == hexes
    assert table.refusal(route((3, 4))) == "underworlds.move.path"
    assert table.refusal(route((4 + move, 4))) == "underworlds.move.path"


@pytest.mark.rule("underworlds.move.path", "underworlds.hex.occupied-and-empty")
@pytest.mark.parametrize("other", ["B", "b"])
def test_friends_and_foes_alike_are_in_the_way(other):
    table = duel(f". A {other}", A={"move": 2})
    table.choose(Act("A", "move"))
    assert table.refusal(route((2, 2))) == "underworlds.hex.occupied-and-empty"
    assert table.refusal(route((3, 2))) == "underworlds.move.path"
    assert {(2, 1), (2, 3)} <= table.hexes


@pytest.mark.rule("underworlds.ruling.move-path")
def test_the_player_picks_the_route_and_may_revisit_hexes():
    table = duel(". A! ! . . b", A={"move": 4})
    table.move("A", (3, 2), via=[(2, 2), (1, 2), (2, 2)])
    assert (table.fighter("A").at, table.fighter("A").wounds) == ((3, 2), 3)
    table = duel(". A! ! . . b")
    table.move("A", (3, 2))
    assert table.fighter("A").wounds == 0


@pytest.mark.rule("underworlds.ruling.move-path", "underworlds.damage.out-of-action")
def test_a_fighter_killed_on_the_way_stops_there():
    table = position("A ! ! . . b B", wounds={"A": 3})
    table.move("A", (3, 0))
    assert table.fighter("A").out
    assert len(table.events("damage")) == 1
    assert table.events("move")[-1].data["path"][-1] == (1, 0)


@pytest.mark.rule("underworlds.move.token")
def test_a_move_token_bars_moving_and_charging_only():
    table = duel(". A . b")
    table.move("A", (2, 2))
    table.choose(PASS)
    assert table.fighter("A").tokens == ("move",)
    assert table.actions("A") == {"attack", "guard"}
    for action in "move", "charge":
        assert table.refusal(Act("A", action)) == "underworlds.move.token"


@pytest.mark.rule("underworlds.move.push")
def test_a_push_goes_through_empty_hexes_and_is_no_move():
    heave = ploy("heave", "choose [enemy]", "push chosen 2")
    table = power_step(heave, row=". A b #", b=reacting("after a move", "gain 1 glory"))
    table.play("heave")
    for hex_ in (2, 2), (0, 2), (4, 2):
        assert hex_ not in table.hexes
    assert table.refusal(route((2, 2))) == "underworlds.move.push"
    table.choose(route((2, 4)))
    assert (table.fighter("b").at, table.fighter("b").tokens) == ((2, 4), ())
    assert table.asked == (1, "activation")


@pytest.mark.rule("underworlds.ruling.push-length")
def test_a_push_goes_its_full_length_or_the_card_is_unplayable():
    corridor = "b . . . # A\n# # # #"
    hand = [ploy(f"push-{each}", "choose [enemy]", f"push chosen {each}") for each in (2, 3)]
    table = position(corridor, hands=(hand, []), when=POWER_STEP)
    table.play("push-2")
    assert table.hexes == {(2, 0)}
    assert table.refusal(route((1, 0))) == "underworlds.ruling.push-length"
    table = position("b . # A\n# #", hands=([*hand, IDLE], []), when=POWER_STEP)
    assert table.refusal(PlayCard("push-2")) == "underworlds.power.playable"


@pytest.mark.rule("underworlds.ruling.up-to", "underworlds.ruling.push-length")
def test_up_to_allows_fewer_and_none():
    nudge = ploy("nudge", "choose [enemy]", "push chosen up to 2")
    table = position("b . . . # A\n# # # #", hands=([nudge], []), when=POWER_STEP)
    table.play("nudge")
    assert table.hexes == {(1, 0), (2, 0)}
    table.decline()
    assert (table.fighter("b").at, table.player(0).power_discards) == ((0, 0), ("nudge",))


@pytest.mark.rule("underworlds.ruling.up-to")
def test_up_to_allows_none_even_when_there_is_no_room_for_more():
    nudge = ploy("nudge", "choose [enemy]", "push chosen up to 2", "gain 1 glory")
    table = position("b # A\n#", hands=([nudge, IDLE], []), when=POWER_STEP)
    table.play("nudge")
    assert (table.fighter("b").at, table.glory) == ((0, 0), (1, 0))


@pytest.mark.rule("underworlds.tokens.carry-and-remove")
def test_tokens_pile_up_go_with_their_fighter_and_come_off_one_by_one():
    give = ploy("give", "choose [enemy]", "give chosen a guard token")
    take = [ploy(f"take-{n}", "choose [enemy]", "remove a guard token from chosen") for n in "123"]
    table = power_step(give, SHOVE, IDLE, *take, tokens={"b": "guard"})
    table.play("give")
    table.play("shove", route((4, 2)))
    assert table.fighter("b").tokens == ("guard", "guard")
    table.play("take-1")
    assert table.fighter("b").tokens == ("guard",)
    table.play("take-2")
    assert table.refusal(PlayCard("take-3")) == "underworlds.power.playable"


@pytest.mark.rule("underworlds.charge.sequence", "underworlds.guard.action")
def test_a_charge_drops_guard_moves_takes_its_token_and_attacks():
    table = duel("A . . b", tokens={"A": "guard guard"})
    table.charge("A", (2, 2), "b", dice=HIT)
    assert table.order("token", "move", "attack") == ["token", "token", "move", "token", "attack"]
    assert (table.fighter("A").at, table.fighter("A").tokens) == ((2, 2), ("charge",))
    assert table.fighter("b").wounds == 2


@pytest.mark.rule("underworlds.charge.both-parts")
@pytest.mark.parametrize(
    ("diagram", "reach", "legal"),
    [
        ("A . . . b", 1, True),
        ("A . . . . b", 1, False),
        ("A . . . . . b", 3, True),
        ("A . . . . . . b", 3, False),
        ("A b\n#", 1, False),
        ("A . . # b\n# # # #", 3, False),
    ],
)
def test_a_charge_needs_a_move_and_then_a_target(diagram, reach, legal):
    assert ("charge" in position(diagram, A=armed(range=reach)).actions("A")) == legal


@pytest.mark.rule("underworlds.charge.both-parts", "underworlds.ruling.charge-target")
def test_a_charge_ends_by_some_target_which_is_picked_afterwards():
    table = duel(". b A . c", A={"move": 2})
    table.choose(Act("A", "charge"))
    assert table.refusal(route((2, 0))) == "underworlds.charge.both-parts"
    assert (2, 2) not in table.hexes
    table = position("A . b\n. c")
    table.choose(Act("A", "charge"), route((1, 0)))
    assert table.decision.options == (Strike("Sword", "b"), Strike("Sword", "c"))


@pytest.mark.rule("underworlds.ruling.charge-target")
def test_a_charger_that_dies_on_the_way_makes_no_attack():
    table = duel(". A ! b . B", wounds={"A": 3})
    table.choose(Act("A", "charge"), route((2, 2)))
    assert not table.events("attack")
    assert (table.asked, table.player(0).activations) == ((1, "activation"), 3)


@pytest.mark.rule("underworlds.charge.token")
def test_a_fighter_that_has_charged_cannot_be_activated_even_if_it_is_the_last():
    table = duel(". A . b", hands=(spare_objectives(1), []))
    table.charge("A", (2, 2), "b", dice=MISS)
    table.choose(PASS)
    assert table.asked == (0, "activation")
    for action in "move", "attack", "charge", "guard":
        assert table.refusal(Act("A", action)) == "underworlds.charge.token"


@pytest.mark.rule("underworlds.guard.action")
def test_guard_is_taken_once_and_survives_attacking_and_moving():
    table = duel()
    table.guard("A")
    table.choose(PASS)
    assert table.refusal(Act("A", "guard")) == "underworlds.guard.action"
    table.attack("A", "b", dice=MISS)
    table.choose(PASS)
    table.move("A", (1, 2))
    assert table.fighter("A").tokens == ("guard", "move")


@pytest.mark.rule("underworlds.guard.defence")
@pytest.mark.parametrize("symbol", ["block", "dodge"])
@pytest.mark.parametrize(
    ("face", "outcome"), [("block", "draw"), ("dodge", "draw"), ("single", "hit")]
)
def test_on_guard_both_block_and_dodge_succeed(symbol, face, outcome):
    table = duel(b={"defence_symbol": symbol}, tokens={"b": "guard"})
    table.attack("A", "b", dice=["smash fury", face])
    assert table.outcome == outcome


@pytest.mark.rule("underworlds.guard.no-drive-back", "underworlds.ruling.knockback-guard")
@pytest.mark.parametrize("attacker", [armed(), armed("knockback 2")])
def test_on_guard_a_fighter_is_not_driven_back_but_can_be_pushed(attacker):
    table = duel(A=attacker, tokens={"b": "guard"}, hands=([SHOVE], []))
    table.attack("A", "b", dice=["smash smash", "single"])
    assert (table.asked, table.fighter("b").wounds) == ((0, "power"), 2)
    table.play("shove", route((4, 2)))
    assert table.fighter("b").at == (4, 2)


@pytest.mark.rule("underworlds.superaction.parts")
def test_each_part_of_a_charge_can_be_reacted_to_and_a_surge_waits_for_the_whole():
    reactions = [
        ability(f"after {each}", "heal self 0", name=each) for each in ("a move", "an attack")
    ]
    table = duel(". A . b", b={"reactions": reactions}, hands=([surge("run", "after a move")], []))
    table.choose(Act("A", "charge"), route((2, 2)))
    table.choose("a move", dice=MISS)
    assert table.glory == (0, 0)
    table.choose("an attack")
    assert table.glory == (1, 0)
    assert (table.asked, table.player(0).activations) == ((1, "activation"), 3)

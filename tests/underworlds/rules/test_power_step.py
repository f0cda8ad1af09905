"""Gambits, upgrades, sequencing and modifiers."""

import pytest

from tests.underworlds.rules.props import (
    HIT,
    IDLE,
    JAB,
    MISS,
    NORTH_WINS,
    POWER_STEP,
    ability,
    armed,
    duel,
    ploy,
    power_step,
    spare_power,
    spell,
    surge,
    upgrade,
)
from tests.underworlds.table import SWORD, route
from wartable.engine.options import DONE, PASS
from wartable.underworlds import characteristics
from wartable.underworlds.options import Act, PickFighter, PickSeat, PickSymbol, PlayCard, Reroll
from wartable.underworlds.state import Phase

ANY_ACTION = ploy("spur", "pick [friendly]", "chosen makes any action")
NEXT_ACTIVATION = "apply in the next activation"
NEXT_EVENT = "apply from now to the end of the next activation"


def all_get(name, gives, lasting="persist", **more):
    return ploy(name, lasting, modifiers=[{"who": "[any]", "gives": gives}], **more)


def move_of(table, letter="A"):
    return characteristics.move(table.battle, table.fighter(letter))


def at_round_start(*names, optional=False):
    on = "at the start of a round"
    return {"triggers": [ability(on, f"give self {n}", name=n, optional=optional) for n in names]}


@pytest.mark.rule("underworlds.power.alternate")
def test_players_alternate_until_both_pass_in_a_row():
    idle = [IDLE | {"id": f"idle-{each}"} for each in range(4)]
    table = duel(hands=(idle[:2], idle[2:]))
    assert table.refusal(PlayCard("idle-0")) == "underworlds.power.alternate"
    table.choose(PASS)
    turns = PASS, PlayCard("idle-2"), PlayCard("idle-0"), PASS, PASS
    for seat, answer in zip((0, 1, 0, 1, 0), turns, strict=True):
        assert table.asked == (seat, "power")
        table.choose(answer)
    assert table.asked == (1, "activation")


@pytest.mark.rule("underworlds.power.playable")
@pytest.mark.parametrize(("row", "playable"), [("A B c", True), ("A . c", False)])
@pytest.mark.parametrize(
    "card",
    [
        ploy("pair", "choose [friendly]", "choose [friendly, not chosen] as other"),
        ploy("pair", "gain 1 glory", when=["2+ [friendly]"]),
    ],
)
def test_a_card_needs_its_condition_and_every_instruction(card, row, playable):
    table = power_step(card, IDLE, row=row)
    if playable:
        assert PlayCard("pair") in table.decision.options
    else:
        assert table.refusal(PlayCard("pair")) == "underworlds.power.playable"


@pytest.mark.rule("underworlds.gambit.resolve")
def test_gambits_are_free_and_are_discarded_even_when_a_spell_fails():
    table = power_step(JAB, spell("boon", "focus", "gain 1 glory"), A={"wizard": 1}, glory=(1, 0))
    table.play("jab")
    table.play("boon", dice=["channel"])
    player = table.player(0)
    assert (player.hand, player.power_discards) == ((), ("jab", "boon"))
    assert (player.unspent, player.spent) == (1, 0)


@pytest.mark.rule("underworlds.gambit.extra-action")
def test_a_gambits_action_is_no_activation():
    table = power_step(ANY_ACTION, surge("active", "after an activation"))
    table.play("spur", Act("A", "guard"))
    assert table.fighter("A").tokens == ("guard",)
    assert (table.player(0).activations, table.player(0).scored) == (4, ())


@pytest.mark.rule("underworlds.gambit.named-action")
def test_a_named_action_ignores_tokens():
    hand = [
        ploy(each, "pick [friendly]", f"chosen makes a {each} action")
        for each in ("move", "guard", "charge")
    ]
    table = power_step(*hand, tokens={"A": "move guard"})
    table.play("move", route((1, 2)))
    table.play("guard")
    assert table.fighter("A").tokens == ("move", "guard", "move", "guard")
    table.play("charge", route((2, 2)), dice=HIT)
    assert table.fighter("b").wounds == 2


@pytest.mark.rule("underworlds.gambit.named-action", "underworlds.ruling.charge-token-extra-action")
@pytest.mark.parametrize(
    ("held", "actions"),
    [
        ("move", "attack guard"),
        ("guard", "move attack charge"),
        ("charge", "move attack charge guard"),
    ],
)
def test_an_unnamed_action_obeys_move_and_guard_tokens_but_not_a_charge_token(held, actions):
    table = power_step(ANY_ACTION, tokens={"A": held})
    table.play("spur")
    assert table.actions("A") == set(actions.split())


@pytest.mark.rule("underworlds.gambit.next-event")
@pytest.mark.parametrize("attacks", [True, False])
def test_a_next_attack_gambit_lapses_when_used_or_when_the_next_activation_ends(attacks):
    table = power_step(all_get("keen", "+1 damage", NEXT_EVENT, until=[{"on": "after an attack"}]))
    table.play("keen")
    assert table.player(0).power_discards == ()
    if attacks:
        table.attack("b", "A", dice=HIT)
        table.decline()
    else:
        table.guard("b")
    assert (table.fighter("A").wounds, table.player(0).power_discards) == (3 * attacks, ("keen",))
    table.attack("A", "b", dice=["smash smash", "single"])
    assert table.fighter("b").wounds == 2


@pytest.mark.rule("underworlds.gambit.next-event")
@pytest.mark.parametrize("lasting", [NEXT_ACTIVATION, NEXT_EVENT])
def test_a_next_gambit_does_not_carry_into_the_next_round(lasting):
    table = duel(hands=([all_get("haste", "+2 move", lasting)], []))
    table.skip(8)
    table.play("haste", dice=NORTH_WINS)
    table.choose(PickSeat(0))
    assert (move_of(table), table.player(0).power_discards) == (3, ("haste",))


@pytest.mark.rule("underworlds.gambit.persist")
@pytest.mark.parametrize("ending", ["attack", "round", "card"])
def test_a_persisting_gambit_lasts_until_the_first_of_its_endings(ending):
    haste = all_get(
        "haste", "+2 move", "persist until the end of the round", until=[{"on": "after an attack"}]
    )
    table = power_step(haste, ploy("dispel", "discard a persisting gambit"))
    table.play("haste")
    table.skip(3)
    assert (move_of(table), table.player(0).power_discards) == (5, ())
    if ending == "card":
        table.play("dispel")
    elif ending == "attack":
        table.decline_until("activation")
        table.attack("A", "b", dice=MISS)
    else:
        table.decline_until("first-turn", dice=NORTH_WINS)
    assert (move_of(table), table.player(0).power_discards[0]) == (3, "haste")


@pytest.mark.rule("underworlds.gambit.persist")
def test_a_gambit_with_no_stated_ending_outlasts_the_round():
    table = power_step(all_get("haste", "+2 move"))
    table.play("haste")
    table.decline_until("first-turn", dice=NORTH_WINS)
    assert move_of(table) == 5


@pytest.mark.rule("underworlds.upgrade.cost")
def test_an_upgrade_turns_one_glory_over():
    table = power_step(*spare_power(2), IDLE, glory=(1, 0))
    table.play("card-0")
    assert (table.player(0).unspent, table.player(0).spent, table.glory) == (0, 1, (1, 0))
    assert table.refusal(PlayCard("card-1")) == "underworlds.upgrade.cost"


@pytest.mark.rule("underworlds.upgrade.recipient")
def test_any_number_of_upgrades_go_for_good_on_a_surviving_friend():
    slay = ploy("slay", "choose [friendly]", "deal 4 damage to chosen")
    table = power_step(slay, *spare_power(4), row="A B C d", glory=(4, 0))
    table.play("slay", "C")
    for number in range(4):
        table.play(f"card-{number}")
        for other in "Cd":
            assert table.refusal(PickFighter(other)) == "underworlds.upgrade.recipient"
        table.choose("A")
    table.decline_until("first-turn", dice=NORTH_WINS)
    assert len(table.battle.upgrades(table.fighter("A"))) == 4


@pytest.mark.rule("underworlds.upgrade.grants")
def test_the_bearer_alone_gains_an_upgrades_modifiers_attacks_actions_and_reactions():
    kit = upgrade(
        "kit",
        "+1 move",
        attacks=[SWORD | {"name": "Bow", "range": 3}],
        actions=[{"name": "Pray", "do": ["gain 1 glory"]}],
        reactions=[ability("after an attack", "give self a guard token")],
    )
    table = duel("A B . c", hands=([kit], []), glory=(1, 0), when=POWER_STEP | {"active": 1})
    table.play("kit", "A")
    assert (move_of(table, "A"), move_of(table, "B")) == (4, 3)
    assert table.actions("A") - table.actions("B") == {"attack", "Pray"}
    table.attack("A", "c", dice=MISS)
    table.choose("kit")
    assert table.fighter("A").tokens == ("guard",)


@pytest.mark.rule("underworlds.sequencing.simultaneous")
def test_you_order_your_own_simultaneous_abilities_and_must_resolve_them():
    table = duel(
        A=at_round_start("sun", "moon"), when={"phase": Phase.ROUND_START}, dice=NORTH_WINS
    )
    table.choose(PickSeat(1))
    assert table.refusal(DONE) == "underworlds.sequencing.simultaneous"
    table.choose("moon")
    assert table.fighter("A").counters == ("moon", "sun")


@pytest.mark.rule("underworlds.sequencing.simultaneous")
def test_a_roll_off_decides_who_names_the_starter_and_then_they_alternate():
    north, south = at_round_start("sun", "moon"), at_round_start("ice", "fire")
    table = duel(A=north, b=south, when={"phase": Phase.ROUND_START}, dice=NORTH_WINS)
    table.choose(PickSeat(0), dice=NORTH_WINS)
    assert table.asked == (0, "first-ability")
    table.choose(PickSeat(1), "fire", "sun")
    assert [each.data["counter"] for each in table.events("counter")] == [
        "fire",
        "sun",
        "ice",
        "moon",
    ]


@pytest.mark.rule("underworlds.sequencing.simultaneous")
def test_declining_an_optional_ability_forfeits_the_rest():
    north, south = at_round_start("sun", "moon", optional=True), at_round_start("ice", "fire")
    table = duel(A=north, b=south, when={"phase": Phase.ROUND_START}, dice=NORTH_WINS)
    table.choose(PickSeat(0), PickSeat(0), DONE, "ice", dice=NORTH_WINS)
    assert (table.fighter("A").counters, table.fighter("b").counters) == ((), ("ice", "fire"))
    assert table.asked == (0, "activation")


@pytest.mark.rule(
    "underworlds.modifier.order", "underworlds.modifier.set", "underworlds.ruling.modifier-limits"
)
@pytest.mark.parametrize(
    ("modifiers", "move"),
    [
        (["+1 move", "+2 move"], 6),
        (["+2 move", "double move"], 8),
        (["double move", "+2 move"], 8),
        (["+3 move", "halve move"], 5),
        (["+2 move", "double move", "set move to 1"], 4),
        (["set move to 1", "set move to 5"], 5),
        (["set move to 5", "set move to 1"], 1),
        (["-5 move"], 0),
        (["-5 move", "+3 move"], 1),
        (["-5 move to a minimum of 1"], 1),
    ],
)
def test_set_then_multiply_then_add_to_a_move_of_three(modifiers, move):
    cards = [upgrade(f"card-{number}", each) for number, each in enumerate(modifiers)]
    assert move_of(duel(upgrades={"A": cards})) == move


@pytest.mark.rule("underworlds.modifier.set")
@pytest.mark.parametrize(("order", "during"), [(["boots", "mire"], 1), (["mire", "boots"], 5)])
def test_the_newest_setting_wins_for_as_long_as_it_lasts(order, during):
    hand = [upgrade("boots", "set move to 5"), all_get("mire", "set move to 1", NEXT_ACTIVATION)]
    table = power_step(*hand, glory=(1, 0))
    table.choose(*map(PlayCard, order))
    assert move_of(table) == during
    table.choose(PASS)
    assert move_of(table) == 5


@pytest.mark.rule("underworlds.modifier.dice-or-symbol")
@pytest.mark.parametrize(
    ("letter", "gives", "dice", "outcome"),
    [
        ("A", "+1 dice", ["fury fury smash", "block"], "draw"),
        ("A", "attacks with fury", ["fury fury", "block"], "hit"),
        ("A", "attacks with fury", ["smash smash", "block"], "miss"),
        ("b", "+1 defence", ["smash fury", "dodge block"], "draw"),
        ("b", "defends with dodge", ["smash fury", "dodge"], "draw"),
        ("b", "defends with dodge", ["smash fury", "block"], "hit"),
    ],
)
def test_a_modifier_changes_the_number_of_dice_or_the_symbol_not_both(letter, gives, dice, outcome):
    table = duel(upgrades={letter: [upgrade("charm", gives)]})
    table.attack("A", "b", dice=dice)
    assert table.outcome == outcome


@pytest.mark.rule("underworlds.ruling.modifier-limits")
def test_move_zero_cannot_move_or_charge():
    assert duel(upgrades={"A": [upgrade("mire", "-4 move")]}).actions("A") == {"attack", "guard"}


@pytest.mark.rule("underworlds.ruling.modifier-limits")
def test_zero_dice_roll_nothing_and_zero_damage_deals_none():
    table = duel(
        upgrades={"A": [upgrade("blunt", "-3 damage")], "b": [upgrade("bare", "-2 defence")]}
    )
    table.attack("A", "b", dice=["smash fury"])
    assert (table.outcome, table.fighter("b").wounds, table.events("damage")) == ("hit", 0, [])


@pytest.mark.rule("underworlds.modifier.innate")
def test_innate_symbols_add_to_attack_and_defence_rolls_and_never_stack():
    twice = [upgrade(name, "innate smash") for name in ("one", "two")]
    table = duel(upgrades={"A": twice, "b": [upgrade("ward", "innate block")]})
    table.attack("A", "b", dice=MISS)
    rolls = [each.dice.faces for each in table.events("attack-roll", "defence-roll")]
    assert (rolls, table.outcome) == ([("fury", "fury", "smash"), ("dodge", "block")], "draw")


@pytest.mark.rule("underworlds.modifier.innate")
@pytest.mark.parametrize(("symbol", "glory"), [("channel", 1), ("focus", 0)])
def test_one_innate_symbol_is_picked_before_the_casting_roll(symbol, glory):
    gift = upgrade("gift", "innate channel", "innate focus")
    boon = spell("boon", "channel channel", "gain 1 glory")
    table = power_step(boon, A={"wizard": 1}, upgrades={"A": [gift]})
    table.play("boon")
    assert table.asked == (0, "innate")
    table.choose(PickSymbol(symbol), dice=["channel"])
    assert table.glory == (glory, 0)


@pytest.mark.rule("underworlds.ruling.innate")
def test_an_innate_symbol_is_judged_like_a_rolled_one_but_not_re_rolled():
    ward = upgrade("ward", "innate block", "re-roll any defence dice")
    table = duel(A=armed("cleave"), upgrades={"b": [ward]})
    table.attack("A", "b", dice=["smash fury", "dodge"])
    assert table.refusal(Reroll("ward", "block")) == "underworlds.dice.re-roll"
    table.choose(Reroll("ward", "dodge"), dice=["single"])
    assert table.outcome == "hit"


@pytest.mark.rule("underworlds.dice.re-roll", "underworlds.modifier.innate")
def test_modifiers_still_apply_after_a_re_roll():
    table = duel(upgrades={"A": [upgrade("luck", "innate smash", "re-roll 1 attack die")]})
    table.attack("A", "b", dice=["fury fury"])
    table.choose(Reroll("luck", "fury"), dice=["smash", "block"])
    assert table.outcome == "hit"

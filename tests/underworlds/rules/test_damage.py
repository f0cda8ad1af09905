"""Damage, going out of action, healing, and the Attack action keywords."""

import pytest

from tests.underworlds.rules.props import (
    DRAW,
    HIT,
    JAB,
    MISS,
    POWER_STEP,
    SHOVE,
    ability,
    armed,
    duel,
    ploy,
    power_step,
    reacting,
    spell,
    surge,
    upgrade,
)
from tests.underworlds.table import position, route
from wartable.engine.options import PASS
from wartable.underworlds.options import Act

STING = ["choose [enemy]", "deal 1 damage to chosen"]
TWO_BESIDE = ". b A c"


def credited(table, kind="damage"):
    """The fighter and the warband that are said to have done it."""
    data = table.events(kind)[-1].data
    return data["by"], data["warband"]


@pytest.mark.rule("underworlds.damage.source")
def test_attacks_and_upgrades_credit_the_fighter():
    thorn = upgrade("thorn", actions=[{"name": "Sting", "do": STING}])
    table = duel(upgrades={"A": [thorn]}, b={"wounds": 3})
    table.attack("A", "b", dice=HIT)
    assert credited(table) == ("A", 0)
    table.choose(table.decision.decline, PASS, Act("A", "Sting"))
    assert credited(table) == credited(table, "out") == ("A", 0)


@pytest.mark.rule("underworlds.damage.source")
def test_spells_and_backlash_credit_the_wizard_and_ploys_the_warband():
    table = power_step(JAB, spell("zap", "focus", *STING), A={"wizard": 2})
    table.play("jab")
    assert credited(table) == (None, 0)
    table.play("zap", dice=["critical critical"])
    dealt = [(each.data["fighter"], each.data["by"]) for each in table.events("damage")[1:]]
    assert dealt == [("A", "A"), ("b", "A")]


@pytest.mark.rule("underworlds.damage.source", "underworlds.ruling.lethal-glory")
def test_a_lethal_hex_takes_the_credit_even_on_a_drive_back_but_the_glory_is_won():
    hand = [
        surge("by-attack", "after an attack", "the attack took a fighter out"),
        surge("by-warband", "going out of action", "your warband did it"),
    ]
    table = duel(". . A b ! . c", b={"wounds": 3}, hands=(hand, []))
    table.attack("A", "b", dice=HIT)
    table.choose(route((4, 2)))
    assert credited(table, "out") == (None, None)
    assert (table.glory, table.player(0).scored) == ((1, 0), ())


@pytest.mark.rule("underworlds.ruling.lethal-glory", "underworlds.glory.kill")
def test_the_opponent_gains_the_glory_for_a_self_inflicted_death():
    table = duel("! A B . c", wounds={"A": 3})
    table.move("A", (0, 2))
    assert (table.glory, table.player(1).unspent) == ((0, 1), 1)


@pytest.mark.rule("underworlds.damage.out-of-action")
@pytest.mark.parametrize(("before", "out"), [(1, False), (2, True), (3, True)])
def test_a_fighter_falls_when_its_wound_counters_reach_its_wounds(before, out):
    table = duel(". . A b . c", wounds={"b": before})
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").out == out


@pytest.mark.rule("underworlds.damage.cleared")
def test_the_fallen_lose_tokens_and_counters_without_removal_and_keep_upgrades():
    hand = [surge("healed", "being healed"), surge("removed", "a counter being removed")]
    table = duel(
        ". . A b . c",
        b={"counters": ["spark"]},
        wounds={"b": 3},
        tokens={"b": "move"},
        upgrades={"b": [upgrade("charm")]},
        hands=([], hand),
    )
    table.attack("A", "b", dice=HIT)
    b = table.fighter("b")
    assert (b.at, b.wounds, b.tokens, b.counters) == (None, 0, (), ())
    assert [each.card for each in table.battle.upgrades(b)] == ["charm"]
    assert (table.player(1).scored, table.events("heal", "token", "counter")) == ((), [])


@pytest.mark.rule("underworlds.damage.no-further-part")
def test_the_fallen_are_not_activated_and_their_upgrades_are_silent():
    banner = upgrade(
        "banner",
        modifiers=[{"who": "[friendly]", "gives": "+1 move"}],
        reactions=[ability("after an attack", "gain 1 glory")],
    )
    table = duel(". . A b . c", wounds={"b": 3}, upgrades={"b": [banner]})
    table.attack("A", "b", dice=HIT)
    assert table.asked == (1, "activation")
    assert table.refusal(Act("b", "guard")) == "underworlds.damage.no-further-part"
    table.choose(Act("c", "move"))
    assert table.decision.about["steps"] == 3


@pytest.mark.rule("underworlds.glory.kill", "underworlds.glory.large-kill")
@pytest.mark.parametrize(
    ("printed", "bonus", "glory"), [(5, 0, 1), (6, 0, 2), (7, 0, 2), (5, 1, 2), (6, -1, 1)]
)
def test_a_kill_is_one_glory_or_two_at_six_wounds(printed, bonus, glory):
    bulk = upgrade("bulk", f"{bonus:+} wounds")
    table = duel(". . A b . c", A=armed(damage=9), b={"wounds": printed}, upgrades={"b": [bulk]})
    table.attack("A", "b", dice=HIT)
    assert table.glory == (glory, 0)


@pytest.mark.rule("underworlds.ruling.wounds-drop")
def test_a_fighter_whose_wounds_fall_to_its_counters_goes_out_at_the_new_bounty():
    strip = ploy("strip", "choose [enemy]", "discard an upgrade from chosen")
    bulk = upgrade("bulk", "+1 wounds")
    table = power_step(strip, row="A b c", b={"wounds": 5}, wounds={"b": 5}, upgrades={"b": [bulk]})
    assert not table.fighter("b").out
    table.play("strip")
    assert (table.fighter("b").out, table.glory) == (True, (1, 0))


@pytest.mark.rule("underworlds.damage.heal")
@pytest.mark.parametrize(("before", "after", "healed"), [(3, 1, 1), (1, 0, 1), (0, 0, 0)])
def test_heal_two_takes_off_what_it_can_and_none_is_no_healing(before, after, healed):
    mend = ploy("mend", "choose [friendly]", "heal chosen 2")
    table = power_step(mend, surge("healed", "being healed"), wounds={"A": before})
    table.play("mend")
    assert (table.fighter("A").wounds, table.glory[0]) == (after, healed)


def saves(keywords, **defender):
    """The faces that succeed for a target with two supporters."""
    faces = "critical", "block", "dodge", "single", "double"
    table = position("c A b\nd", A=armed(*keywords), **defender)
    table.attack("A", "b", dice=["fury fury", " ".join(faces)])
    (roll,) = table.events("defence-roll")
    return {face for face, good in zip(faces, roll.dice.successes, strict=True) if good}


@pytest.mark.rule("underworlds.keyword.cleave", "underworlds.keyword.ensnare")
@pytest.mark.parametrize(
    ("keyword", "symbol", "left"),
    [
        ("cleave", "block", []),
        ("cleave", "dodge", ["dodge"]),
        ("ensnare", "dodge", []),
        ("ensnare", "block", ["block"]),
    ],
)
def test_cleave_cancels_block_and_ensnare_cancels_dodge(keyword, symbol, left):
    found = saves([keyword], b={"defence": 5, "defence_symbol": symbol})
    assert found == {"critical", "single", "double", *left}


@pytest.mark.rule("underworlds.ruling.cleave-guard", "underworlds.cards.cannot-wins")
@pytest.mark.parametrize(
    ("keywords", "left"),
    [(["cleave"], ["dodge"]), (["ensnare"], ["block"]), (["cleave", "ensnare"], [])],
)
def test_cleave_and_ensnare_prevail_over_guard(keywords, left):
    found = saves(keywords, b={"defence": 5}, tokens={"b": "guard"})
    assert found == {"critical", "single", "double", *left}


@pytest.mark.rule("underworlds.keyword.knockback", "underworlds.ruling.knockback-path")
def test_knockback_goes_on_in_the_direction_of_the_drive_back():
    table = duel(A=armed("knockback 1"))
    table.attack("A", "b", dice=HIT)
    assert table.hexes == {(3, 1), (4, 0), (4, 2), (5, 2), (3, 3), (4, 4)}
    assert table.refusal(route((4, 1))) == "underworlds.keyword.knockback"
    table.choose(route((5, 2)))
    assert table.fighter("b").at == (5, 2)


@pytest.mark.rule("underworlds.keyword.knockback")
@pytest.mark.parametrize(
    ("row", "dice", "columns"),
    [
        ("A b", HIT, {2, 3, 4, 5}),
        ("A b", DRAW, {2}),
        ("A b . . #", HIT, {2, 3}),
        ("A b . c", HIT, {2}),
        ("A b #", HIT, set()),
        (". . . . . A b", HIT, {7}),
    ],
)
def test_knockback_adds_up_needs_a_hit_and_stops_harmlessly(row, dice, columns):
    table = duel(row, A=armed("knockback 1"), upgrades={"A": [upgrade("maul", "knockback 2")]})
    table.attack("A", "b", dice=dice)
    assert {col for col, row in table.hexes if row == 2} == columns
    table.choose(route((max(columns), 2)) if columns else table.decision.decline)
    assert table.fighter("b").wounds == (2 if dice is HIT else 0)


@pytest.mark.rule("underworlds.ruling.knockback-path")
@pytest.mark.parametrize(("wounds", "entered", "end"), [(9, 3, (4, 2)), (4, 2, None)])
def test_each_lethal_hex_of_a_knockback_hurts_until_the_target_dies(wounds, entered, end):
    table = duel("A b ! ! ! . c", A=armed("knockback 2"), b={"wounds": wounds})
    table.attack("A", "b", dice=HIT)
    table.choose(route((4, 2)))
    assert [each.data["amount"] for each in table.events("damage")] == [2, *[1] * entered]
    assert table.fighter("b").at == end


def targets(table):
    return "".join(each.data["target"] for each in table.events("attack"))


@pytest.mark.rule("underworlds.keyword.scything")
def test_scything_attacks_each_adjacent_enemy_in_the_attackers_order():
    table = position(".\n. d E\n. b A c f", A=armed("scything", range=2))
    table.attack("A", "c", dice=MISS)
    assert (table.asked, table.labels) == ((0, "scything"), ["b", "d"])
    table.choose("d", dice=HIT)
    table.decline(dice=MISS)
    assert targets(table) == "cdb"
    assert [table.fighter(each).wounds for each in "bcdEf"] == [0, 0, 2, 0, 0]
    assert (table.asked, table.player(0).activations) == ((1, "activation"), 3)


@pytest.mark.rule("underworlds.keyword.scything")
def test_an_effect_on_the_next_attack_touches_only_the_first_of_a_scything():
    keen = ploy(
        "keen",
        "apply from now to the end of the next activation",
        modifiers=[{"who": "[friendly]", "gives": "+1 damage"}],
        until=[{"on": "after an attack"}],
    )
    table = duel(
        TWO_BESIDE, A=armed("scything"), hands=([keen], []), when=POWER_STEP | {"active": 1}
    )
    table.play("keen")
    table.attack("A", "c", dice=HIT)
    table.decline(dice=HIT)
    assert (table.fighter("c").wounds, table.fighter("b").wounds) == (3, 2)


@pytest.mark.rule("underworlds.ruling.scything-targets")
def test_scything_needs_an_adjacent_enemy():
    table = duel("A . b", A=armed("scything", range=2))
    assert table.refusal(Act("A", "attack")) == "underworlds.attack.needs-target"


@pytest.mark.rule("underworlds.ruling.scything-targets")
@pytest.mark.parametrize(("mover", "to", "attacked"), [("b", (0, 2), "c"), ("d", (2, 1), "cb")])
def test_scything_skips_those_who_leave_and_adds_no_newcomers(mover, to, attacked):
    slips = reacting("after an attack", "push self 1", when=["target is [named plain-1c]"])
    table = position(". . d\n.\n. b A c", A=armed("scything"), **{mover: slips})
    table.attack("A", "c", dice=MISS)
    table.choose("React", route(to), dice=MISS * (len(attacked) - 1))
    assert (targets(table), table.asked) == (attacked, (1, "activation"))


@pytest.mark.rule("underworlds.ruling.scything-targets")
def test_scything_stops_if_the_attacker_dies():
    spiked = reacting("after an attack", "deal 4 damage to attacker")
    table = duel(TWO_BESIDE, A=armed("scything"), c=spiked)
    table.attack("A", "c", dice=MISS)
    table.choose("React")
    assert (targets(table), table.asked) == ("c", (1, "activation"))


@pytest.mark.rule("underworlds.ruling.support-timing")
def test_support_is_counted_afresh_for_each_scything_attack():
    table = duel(TWO_BESIDE, A=armed("scything"))
    table.attack("A", "c", dice=["smash fury", "single"])
    assert table.outcome == "draw"
    table.choose(route((4, 2)), dice=["smash fury", "single"])
    assert table.outcome == "hit"


@pytest.mark.rule("underworlds.damage.source")
def test_an_attack_that_deals_the_last_wound_took_the_fighter_out():
    slayer = surge("slayer", "after an attack", "the attack took a fighter out")
    table = duel(". . A b . c", wounds={"b": 2}, hands=([slayer], []))
    table.attack("A", "b", dice=HIT)
    assert (credited(table, "out"), table.player(0).scored) == (("A", 0), ("slayer",))


@pytest.mark.rule("underworlds.ruling.wounds-drop")
def test_a_fighter_falls_at_once_when_pushed_away_from_what_gave_it_wounds():
    rooted = {"modifiers": [{"gives": "+1 wounds", "when": ["self is [holding an objective]"]}]}
    table = power_step(SHOVE, row=". A b1 . . c", b=rooted, wounds={"b": 4})
    table.play("shove", "b", route((3, 2)))
    assert (table.fighter("b").out, table.glory) == (True, (1, 0))


@pytest.mark.rule("underworlds.ruling.wounds-drop")
def test_a_charger_whose_wounds_drop_on_the_way_falls_before_it_attacks():
    rooted = {"modifiers": [{"gives": "+1 wounds", "when": ["self is [holding an objective]"]}]}
    table = duel(". A1 . b", A=rooted, wounds={"A": 4})
    table.choose(Act("A", "charge"), route((2, 2)))
    assert (table.fighter("A").out, table.events("attack")) == (True, [])


@pytest.mark.rule("underworlds.damage.cleared")
def test_counters_on_an_upgrade_are_cleared_with_its_bearer():
    ward = upgrade(
        "ward",
        "add (charge on this card) to wounds",
        triggers=[ability("before the attack roll", "put charge on this card")],
    )
    table = duel(A=armed(damage=3), b={"wounds": 3}, upgrades={"b": [ward]})
    table.attack("A", "b", dice=HIT)
    assert (table.fighter("b").out, table.state.in_play[0].counters) == (False, ("charge",))
    table.decline_until("activation", seat=0)
    table.attack("A", "b", dice=HIT)
    assert (table.fighter("b").out, table.state.in_play[0].counters) == (True, ())

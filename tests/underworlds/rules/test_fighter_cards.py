"""Warbands, fighter cards and Inspiring."""

import pytest

from tests.underworlds.rules.props import (
    HIT,
    JAB,
    NORTH_WINS,
    armed,
    duel,
    ploy,
    power_step,
    reacting,
    surge,
    upgrade,
)
from tests.underworlds.table import SWORD, route
from wartable.underworlds.options import Act

ON_DAMAGE = {
    "inspire": [{"on": "damage taken", "when": ["victim is [self]"]}],
    "inspired": {"move": 5, "defence": 2},
}


@pytest.mark.rule("underworlds.warband.scope")
@pytest.mark.parametrize(
    ("who", "offered"),
    [("any", "A B C d e"), ("friendly", "A B C"), ("enemy", "d e"), ("leader", "B e")],
)
def test_who_a_card_means(who, offered):
    crowned = {"leader": True}
    table = power_step(ploy("point", f"choose [{who}]"), row="A B C d e", B=crowned, e=crowned)
    table.play("point")
    assert table.labels == offered.split()


@pytest.mark.rule("underworlds.warband.scope")
def test_what_a_players_card_does_is_done_by_their_warband():
    north, south = (surge(name, "damage taken", "your warband did it") for name in "ns")
    table = power_step(JAB, north, rival=[south])
    table.play("jab")
    assert table.glory == (1, 0)


@pytest.mark.rule("underworlds.fighter.named-attack-text")
@pytest.mark.parametrize(("weapon", "wounds"), [("Axe", 3), ("Sword", 0)])
def test_an_attacks_text_touches_no_other_attack(weapon, wounds):
    axe = SWORD | {"name": "Axe", "keywords": ["cleave"], "modifiers": [{"gives": "+1 damage"}]}
    table = duel(A={"attacks": [SWORD, axe]})
    table.attack("A", "b", weapon, dice=["smash fury", "block"])
    assert table.fighter("b").wounds == wounds


@pytest.mark.rule("underworlds.inspire.flip")
def test_a_fighter_inspires_at_once_and_unasked():
    twice = ploy("twice", "choose [enemy]", "deal 1 damage to chosen", "push chosen 1")
    table = power_step(twice, b=ON_DAMAGE)
    assert not table.fighter("b").inspired
    table.play("twice")
    assert table.asked == (0, "push")
    assert table.fighter("b").inspired
    table.choose(route((4, 2)), Act("b", "move"))
    assert table.decision.about["steps"] == 5


@pytest.mark.rule("underworlds.inspire.delayed")
def test_inspiring_waits_for_the_activation_but_comes_before_its_reaction():
    table = duel(b=ON_DAMAGE | reacting("after an activation", "heal self 1"))
    table.attack("A", "b", dice=HIT)
    assert table.asked == (0, "drive-back")
    assert not table.fighter("b").inspired
    table.decline()
    assert table.asked == (1, "reaction")
    assert table.fighter("b").inspired


@pytest.mark.rule("underworlds.inspire.delayed")
def test_outside_an_activation_inspiring_waits_for_the_action():
    table = power_step(
        ploy("strike", "pick [friendly]", "chosen makes an attack action"), b=ON_DAMAGE
    )
    table.play("strike", dice=HIT)
    assert not table.fighter("b").inspired
    table.decline()
    assert table.fighter("b").inspired


@pytest.mark.rule("underworlds.inspire.delayed", "underworlds.superaction.parts")
def test_outside_an_activation_inspiring_waits_for_the_whole_charge():
    runner = {"inspire": [{"on": "after a move"}], "inspired": armed(damage=3)}
    rush = ploy("rush", "pick [friendly]", "chosen makes a charge action")
    table = power_step(rush, row=". A . b", A=runner)
    table.play("rush", route((2, 2)), dice=HIT)
    assert (table.fighter("b").wounds, table.fighter("A").inspired) == (2, False)
    table.decline()
    assert table.fighter("A").inspired


@pytest.mark.rule("underworlds.inspire.lasting", "underworlds.ruling.inspire-latch")
def test_flipping_either_way_keeps_everything_and_can_happen_again():
    calm = ploy("calm", "choose [enemy]", "un-inspire chosen")
    table = power_step(
        JAB,
        calm,
        JAB | {"id": "again"},
        b=ON_DAMAGE | {"counters": ["spark"]},
        tokens={"b": "guard"},
        upgrades={"b": [upgrade("charm")]},
    )
    b = table.fighter("b")
    for card, inspired, wounds in ("jab", True, 1), ("calm", False, 1), ("again", True, 2):
        table.play(card)
        assert (b.inspired, b.wounds, b.tokens, b.counters) == (
            inspired,
            wounds,
            ("guard",),
            ("spark",),
        )
        assert [each.card for each in table.battle.upgrades(b)] == ["charm"]


@pytest.mark.rule("underworlds.inspire.lasting")
def test_inspiration_outlasts_its_condition_and_the_round():
    table = power_step(JAB, ploy("mend", "choose [enemy]", "heal chosen 1"), b=ON_DAMAGE)
    table.play("jab")
    table.play("mend")
    table.decline_until("first-turn", dice=NORTH_WINS)
    assert (table.state.round, table.fighter("b").wounds) == (2, 0)
    assert table.fighter("b").inspired


@pytest.mark.rule("underworlds.ruling.inspire-latch")
def test_a_condition_that_held_for_a_moment_is_enough():
    held = {"inspire": [{"on": "damage taken", "when": ["self is [holding an objective]"]}]}
    table = duel(". . A b1", b=held)
    table.attack("A", "b", dice=HIT)
    table.choose(route((4, 2)))
    assert table.fighter("b").inspired


@pytest.mark.rule("underworlds.ruling.inspire-latch", "underworlds.damage.no-further-part")
def test_a_fighter_that_falls_before_the_flip_never_inspires():
    table = duel(". . A b ! c", b=ON_DAMAGE | {"wounds": 3})
    table.attack("A", "b", dice=HIT)
    table.choose(route((4, 2)))
    assert table.fighter("b").out
    assert not table.fighter("b").inspired

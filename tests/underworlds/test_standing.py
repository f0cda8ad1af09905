import pytest

from tests.underworlds.rules.props import POWER_STEP, duel
from tests.underworlds.table import position
from wartable.underworlds import standing


def at_the_re_roll(table, *dice):
    table.attack("A", "b", dice=dice)
    assert table.asked == (1, "reroll")
    return standing.as_it_stands(table.battle, table.events())


@pytest.mark.parametrize(
    ("dice", "wounds", "sentence"),
    [
        (("smash fury", "single"), 0, "A hit: Senaela takes 2 damage."),
        (
            ("critical fury", "dodge"),
            1,
            "A critical hit: Senaela takes 2 damage and is out of action.",
        ),
        (("smash fury", "dodge"), 0, "A draw: no damage."),
        (("fury fury", "single"), 0, "A miss: no damage."),
    ],
)
def test_an_attack_as_it_stands(dice, wounds, sentence):
    assert str(at_the_re_roll(duel(b="senaela", wounds={"b": wounds}), *dice)) == sentence


def test_a_draw_that_will_trap_stands_as_a_hit():
    table = position("A b #\n # # .", b="senaela")
    assert str(at_the_re_roll(table, "smash fury", "dodge")) == "Trapped: Senaela takes 2 damage."


def test_nothing_stands_before_the_defence_roll_or_after_the_damage():
    table = duel(A="ailenn")
    table.attack("A", "b", "Greatsword", dice=["smash smash"])
    assert standing.as_it_stands(table.battle, table.events()) is None
    table.choose("Keep", dice=["single"])
    assert table.asked == (0, "drive-back")
    assert standing.as_it_stands(table.battle, table.events()) is None


@pytest.mark.parametrize(("roll", "inspires"), [("smash critical", True), ("smash fury", False)])
def test_whether_keeping_a_roll_would_inspire(roll, inspires):
    table = duel(A="ailenn")
    table.attack("A", "b", "Greatsword", dice=[roll])
    dice = table.decision.about["dice"]
    assert standing.would_inspire(table.battle, table.fighter("A"), dice) is inspires


def test_the_next_activation_after_yours_is_the_other_sides_if_it_has_one_left():
    table = duel(hands=(["surety-of-purpose"], []), when=POWER_STEP)
    assert standing.waits_for_next_activation(table.game.content.cards["surety-of-purpose"])
    assert standing.next_activation(table.battle) == 1
    table.player(1).activations = 0
    assert standing.next_activation(table.battle) is None

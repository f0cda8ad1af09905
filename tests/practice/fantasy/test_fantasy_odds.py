import pytest

from wartable.errors import IllegalChoice
from wartable.practice.odds import Calculator
from wartable.practice.odds_form import Form


def odds(settings):
    """The headline figures, for settings as they are typed."""
    calculator = Calculator("fantasy", own=False)
    form = Form(typed=dict(each.split("=") for each in settings.split()))
    inputs = calculator.ask(form)
    form.finish()
    report = calculator.set_up(inputs).report()
    assert sum(each.chance for each in report.outcomes) == pytest.approx(1)
    return {each.key: each.value for each in report.headlines}


def test_a_volley_counts_only_the_ranks_that_are_in_range():
    # The Master Bowman hits on 3+ and the rest on 4+. Orcs block on 5+.
    volley = "attacker=longbowmen target=orc-warriors"
    assert odds(volley)["slain"] == pytest.approx((2 / 3 + 9 / 2) * 2 / 3)
    far = odds("attacker=longbowmen target=longbowmen range=24")  # They block on 6+.
    assert far["slain"] == pytest.approx((2 / 3 + 4 / 2) * 5 / 6)
    assert odds(f"{volley} target-effects=ward-of-oak")["slain"] == pytest.approx(31 / 6 / 2)
    with pytest.raises(IllegalChoice, match="cannot reach"):
        odds(f"{volley} range=25")


def test_orcs_hit_the_friend_with_a_third_of_their_shots():
    found = odds("attacker=orc-hunters weapons=scrap-bow range=6 friend=orc-warriors")
    assert found["friends"] == pytest.approx(8 / 3 * 2 / 3)


def test_a_charge_needs_its_distance_less_its_bonus():
    assert odds("action=charge attacker=marshal range=7")["arrives"] == pytest.approx(21 / 36)
    assert odds("action=charge attacker=knights range=7")["arrives"] == pytest.approx(26 / 36)


def test_a_target_that_has_fought_does_not_strike_back():
    duel = "action=fight attacker=marshal target=orc-taskmaster"
    assert odds(duel)["damage"] == pytest.approx(4 * (2 / 3 + 1 / 9) * 2 / 3)  # He re-rolls 1s.
    assert odds(duel)["own"] > 0
    assert odds(f"{duel} target-fought=yes")["own"] == 0


def test_a_spell_must_be_cast_and_then_not_dispelled():
    found = odds("action=cast attacker=star-mage spell=sunlance opposed=yes")
    stands = 21 / 36 * (1 - 575 / 1296)
    assert found["stands"] == pytest.approx(stands)
    assert found["slain"] == pytest.approx(stands * 3 * 2 / 3 * 5 / 6)
    assert odds("action=cast attacker=star-mage spell=ward-of-oak")["cast"] == 26 / 36


def test_morale_counts_losses_auras_and_a_rout():
    # Nerve 9, less 1 for being Demoralized and 1 for being routed, and 1 more for the King.
    found = odds("action=morale unit=longbowmen lost=5 routed=yes effects=kings-eye")
    assert (found["nerve"], found["holds"]) == (8, pytest.approx(21 / 36))


def test_every_unit_and_spell_has_odds():
    calculator = Calculator("fantasy", own=False)
    for action in ("shoot", "fight", "cast"):
        calculator.ask(form := Form({"action": action}))
        for unit in form.fields["attacker"].choices:
            calculator.ask(own := Form({"action": action, "attacker": unit}))
            spells = own.fields["spell"].choices if action == "cast" else [""]
            for spell in spells:
                values = {"action": action, "attacker": unit, "spell": spell, "range": 8}
                report = calculator.set_up(calculator.ask(Form(values))).report()
                assert sum(each.chance for each in report.outcomes) == pytest.approx(1)

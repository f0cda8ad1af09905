"""Selecting dice, and seeing what a re-roll would risk."""

from tests.app.underworlds.positions import at_table
from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable_app.tables.underworlds import KIT

SWORD = {"name": "Sword", "range": 1, "dice": 2, "symbol": "smash", "damage": 2}


def test_dice_are_selected_and_only_the_button_spends_the_counter():
    table = position("A b", A="bahannar")
    with at_table(table, ["smash single", "smash", "dodge"]) as clicker:
        ui = clicker.ui
        clicker.click("b")
        assert ui.sees("1 success.")
        assert ui.find("reroll").disabled
        for die in ("die:0", "die:1", "die:0"):
            ui.click(die)
        assert table.game.battle.fighter["A"].counters == ("aetherquartz",)
        assert ui.audit() == []
        ui.click("Re-roll (1 aetherquartz)")
        assert table.game.battle.fighter["A"].counters == ()
        clicker.click(Hex(2, 0))
        assert (table.fighter("b").at, table.fighter("b").wounds) == (Hex(2, 0), 2)
    view = table.game.view(0)
    attack = KIT.entries(view.log, view)[0]
    assert attack.title == "Bahannar attacks b"
    assert [each.faces for each in attack.dice] == [("smash", "smash"), ("dodge",)]


def test_a_single_die_is_selected_too_and_the_stakes_are_shown():
    table = position("A b", A={"attacks": [SWORD]}, b="bahannar")
    with at_table(table, ["smash smash", "dodge", "critical"]) as clicker:
        ui = clicker.ui
        clicker.click("b")
        assert ui.sees("A hit: Bahannar takes 2 damage.")
        assert not ui.sees("Keeping it Inspires")
        ui.click(next(each for each in ui.widgets() if each.name == "die:0" and each.clickable))
        assert table.asked == (1, "reroll")
        ui.press("Space")
        assert table.events("reroll")[0].dice.faces == ("critical",)


def test_it_says_when_keeping_the_roll_would_inspire():
    with at_table(position("A b", A="bahannar"), ["smash smash"]) as clicker:
        clicker.click("b")
        assert clicker.ui.sees("Keeping it Inspires Bahannar.")


def test_a_re_roll_of_one_die_keeps_the_last_selected_and_is_free():
    table = position("A b", A={"attacks": [SWORD]}, upgrades={"A": ["heightened-senses"]})
    with at_table(table, ["smash single", "critical", "dodge"]) as clicker:
        ui = clicker.ui
        clicker.click("b")
        ui.click("die:0")
        ui.click("die:1")
        ui.click("Re-roll (free)")
        assert table.events("reroll")[0].dice.faces == ("smash", "critical")

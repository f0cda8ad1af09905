"""Dice, cards and the other decisions, answered on the table."""

import pygame

from tests.app.underworlds.clicker import Clicker, arranged, sit_down
from tests.app.underworlds.positions import at_table
from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable.underworlds.options import Facing
from wartable_app.tables.underworlds.inspection import Inspection

CARDS = """
[[card]]
id = "shove"
type = "ploy"
text = "Push a friend one hex."
do = ["choose [friendly]", "push chosen 1"]

[[card]]
id = "parry"
type = "ploy"
on = "after the attack roll"
do = ["gain 1 glory"]

[[card]]
id = "sparks"
type = "ploy"
do = ["choose [friendly]", "scatter 2 from chosen"]
"""


def test_a_reaction_shows_the_dice_that_it_answers():
    table = position("A b", hands=((), ["parry"]), cards=CARDS)
    with at_table(table, ["smash fury", "block"]) as clicker:
        ui = clicker.ui
        clicker.click("b")
        tray = [each for each in ui.find("tray").walk() if each.name.startswith("die:")]
        assert [die.tooltip for die in tray] == ["Smash: success", "Fury: failure"]
        assert ui.find("card:parry").standing.lit
        ui.click("card:parry")
        assert table.player(1).unspent == 1


def test_a_reaction_shows_the_damage_at_stake_and_why_other_cards_are_locked():
    hands = (), ["shared-pain", "shove", "rush-of-sensation"]
    table = position("A b c", A="bahannar", b={"wounds": 2}, hands=hands, cards=CARDS)
    with at_table(table, ["smash smash", "dodge"]) as clicker:
        ui = clicker.ui
        clicker.click("b")
        ui.click("decline")
        assert table.asked == (1, "reaction")
        assert ui.sees("b takes 2 damage and is out of action.")
        assert ui.find("card:shove").standing_line() == "Not a reaction"
        assert ui.find("card:rush-of-sensation").standing_line() == "Only after an attack"


def test_a_card_being_played_keeps_its_place_and_its_text_and_can_be_cancelled():
    table = position("A B . . . . . b", hands=(["shove", "sparks"], ()), cards=CARDS)
    with at_table(table) as clicker:
        ui = clicker.ui
        ui.press("G")
        places = [ui.find(name).rect.copy() for name in ("card:shove", "card:sparks")]
        ui.click("card:shove")
        ui.wait(1)
        assert ui.screen.tooltips.showing is None
        assert ui.sees("Push a friend one hex.")
        assert [ui.find(name).rect for name in ("card:shove", "card:sparks")] == places
        ui.click("Cancel")
        assert table.asked == (0, "power")
        ui.click("card:shove")
        clicker.click("B")
        assert ui.sees("Push a friend one hex.")
        clicker.click(Hex(2, 0))
        assert ui.find("card:sparks").rect == places[1]


def test_a_click_on_what_is_not_lit_gets_the_reason_that_the_rules_give():
    table = position("A b . .")
    with at_table(table, ["smash smash", "dodge"]) as clicker:
        clicker.click("b")
        clicker.click(Hex(4, 0))
        assert table.asked == (0, "drive-back")
        assert clicker.ui.sees("further from A")


def test_the_victim_of_a_card_is_told_whom_it_concerns():
    table = position("A . . . . . . b", hands=(["dark-desires"], ()))
    with at_table(table) as clicker:
        ui = clicker.ui
        ui.press("G")
        ui.click("card:dark-desires")
        assert table.asked == (1, "alternative")
        assert ui.sees("play this on b. You pick")
        assert not ui.sees("Choose an enemy")
        assert not ui.sees("Cancel")
        assert clicker.table.board.marks.targets == (Hex(7, 0),)


def test_esc_puts_a_half_played_card_back():
    table = position("A B . . . . . b", hands=(["shove"], ()), cards=CARDS)
    with at_table(table) as clicker:
        ui = clicker.ui
        ui.press("G")
        ui.click("card:shove")
        assert set(clicker.table.board.marks.targets) == {Hex(0, 0), Hex(1, 0)}
        ui.press("Esc")
        assert (table.asked, table.game.state.players[0].hand) == ((0, "power"), ("shove",))
        ui.click("card:shove")
        clicker.click("B")
        clicker.click(Hex(2, 0))
        assert table.game.battle.fighter["B"].at == Hex(2, 0)


def test_a_card_that_cannot_be_played_says_why():
    hand = ["shove", "balanced-soul", "speed-of-hysh"]
    with at_table(position("A . . . . . . b", hands=(hand, ()), cards=CARDS)) as clicker:
        assert clicker.ui.find("card:speed-of-hysh").wording.endswith("Needs 1 unspent glory")
        assert clicker.ui.find("card:balanced-soul").wording.endswith("Needs a wizard")
        clicker.ui.click("card:shove")
        assert clicker.ui.sees("Cards are played in a power step")


def test_scatter_is_pointed_and_followed_on_the_board():
    table = position(". . A . . . . b", top=2, hands=(["sparks"], ()), cards=CARDS)
    with at_table(table, ["smash fury"]) as clicker:
        clicker.ui.press("G")
        clicker.ui.click("card:sparks")
        clicker.answer(Facing(0))
        assert dict(clicker.table.board.marks.faces) == {Hex(3, 2): "smash", Hex(2, 3): "fury"}
        clicker.click(Hex(3, 2))
        assert table.events("chain")[0].data["path"] == (Hex(2, 2), Hex(3, 2), Hex(3, 3))


def test_an_objective_shows_its_progress_and_is_scored_with_a_click():
    table = position("A1 B2 C 3 . . . b", hands=(["seal-the-beastgrave"], ()))
    with at_table(table, ["critical " * 4, "fury " * 4]) as clicker:
        ui = clicker.ui
        assert "2 of 3 held" in ui.find("card:seal-the-beastgrave").wording
        clicker.click("C")
        clicker.click(Hex(3, 0))
        for _ in range(7):
            ui.press("P", "P")
        ui.click("card:seal-the-beastgrave")
        assert table.player(0).scored == ("seal-the-beastgrave",)
        ui.click("piles:0")
        assert isinstance(ui.screen, Inspection)
        assert ui.sees("Seal the Beastgrave")


def test_a_right_click_shows_both_sides_of_an_enemy():
    with at_table(position("A . . . . . . b", b="myari")) as clicker:
        clicker.click("b", button=pygame.BUTTON_RIGHT)
        assert {"1 Smash", "2 Smash"} <= set(clicker.ui.texts())
        assert clicker.ui.sees("Approximate")


def test_each_further_scything_target_is_picked_with_its_odds():
    sweep = {"name": "Sweep", "range": 1, "dice": 1, "symbol": "fury", "damage": 1}
    table = position(
        """
        b A c
         d . .
        """,
        A={"attacks": [{**sweep, "keywords": ["scything"]}]},
    )
    with at_table(table, ["smash", "block"] * 3) as clicker:
        clicker.click("c")
        assert set(clicker.table.board.marks.targets) == {Hex(0, 0), Hex(0, 1)}
        clicker.hover("d")
        assert clicker.ui.sees("1 Fury against 1 Block")
        clicker.click("d")
        assert [each.data["target"] for each in table.events("attack")] == ["c", "d", "b"]


def test_an_action_on_a_fighters_card_has_a_button():
    table = position("A . . . . . . b", A={"actions": [{"name": "Pray", "do": ["gain 1 glory"]}]})
    with at_table(table) as clicker:
        clicker.ui.click("Pray")
        assert table.player(0).unspent == 1


def test_an_objective_is_swapped_from_its_card_after_a_confirmation():
    hands, decks = (["seal-the-beastgrave"], ()), (["perfectionists"], ())
    table = position("A . . . . . . b", hands=hands, decks=decks)
    with at_table(table) as clicker:
        clicker.ui.click("card:seal-the-beastgrave")
        assert table.player(0).objectives == ("seal-the-beastgrave",)
        clicker.ui.click("Swap it")
        assert table.player(0).objectives == ("perfectionists",)


def test_the_books_set_up_says_what_hangs_on_each_choice_and_recaps_nothing_that_was_watched():
    stakes = {
        "first-board": "three of the five objectives",
        "feature": "numbered objectives",
        "lethal-token": "takes 1 damage",
    }
    with sit_down(arranged(setup="full").start("underworlds", 5), (1280, 680)) as ui, ui.unseen():
        clicker = Clicker(ui)
        while clicker.game.decision.kind != "do-over":
            clicker.wait()
            assert ui.sees(stakes.get(clicker.game.decision.kind, ""))
            clicker.answer(clicker.fancy())
        missed = clicker.screen.match.hot_seat.missed(clicker.game.decision.seat)
        assert not {"roll-off", "board", "feature"} & {event.kind for event in missed}
        clicker.wait()
        assert ui.sees("are discarded")

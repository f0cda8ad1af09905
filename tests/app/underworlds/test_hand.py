"""What the small cards say."""

from itertools import cycle, islice

import pytest

from tests.app.underworlds.clicker import Clicker, arranged, sit_down
from tests.app.underworlds.positions import at_table
from tests.underworlds.table import position
from wartable.storage.underworlds import load_content
from wartable.underworlds import sheets
from wartable.underworlds.state import Phase
from wartable_app.art.text import ELLIPSIS


@pytest.mark.parametrize("held", [5, 6])
def test_every_card_is_whole_in_the_smallest_window_and_objectives_give_their_timing(held):
    cards = load_content(own=False).cards
    objectives = [key for key, card in cards.items() if card.type == "objective"]
    power = [key for key in cards if key not in objectives]
    objectives, power = cycle(objectives), cycle(power)
    table = position("A . . . . . . b", A="myari")
    with at_table(table) as clicker:
        battle, hand = sheets.battle_of(table.game.view(0)), clicker.table.hand
        player, seen = battle.players[0], set()
        while len(seen) < len(cards):
            player.objectives, player.hand = (
                tuple(islice(objectives, 3)),
                tuple(islice(power, held)),
            )
            hand.show(battle, 0, clicker.table.mode)
            hand.arrange()
            for face in hand.children[2:]:
                card, brief = face.card, " ".join(face.brief_lines())
                assert ELLIPSIS not in brief + face.standing_line(), card.id
                name = face.heading()
                assert "".join(name.lines).replace(" ", "") == card.name.replace(" ", "")
                assert (name.style.size >= 13, name.share >= 0.8) == (True, True), card.id
                if card.type == "objective":
                    assert brief.startswith("Surge:" if card.surge else "End phase:")
                seen.add(card.id)


def test_a_card_for_the_next_activation_says_whose_that_is():
    table = position("A . . . . . . b", hands=(["surety-of-purpose"], ()))
    with at_table(table) as clicker:
        ui = clicker.ui
        ui.press("G")
        face = ui.find("card:surety-of-purpose")
        assert face.standing_line() == "Foe goes next"
        assert "the next activation is the enemy’s" in face.standing.detail
        clicker.answer(clicker.game.decision.decline)
        ui.press("G")
        assert ui.find("card:surety-of-purpose").standing_line() == "You go next"


def test_no_power_step_is_promised_in_the_last_end_phase():
    hands = ["haughty-exemplars", "dazzling-light"], ()
    table = position("A B . . b", hands=hands, when={"phase": Phase.END_PHASE, "round": 3})
    with at_table(table) as clicker:
        assert table.asked == (0, "score")
        assert not clicker.ui.sees("playable in a power step")


def test_a_click_on_the_back_of_a_card_says_how_to_look():
    with sit_down(arranged().start("underworlds", 3)) as ui:
        Clicker(ui).wait()
        ui.wait(1)
        ui.click("Hide my cards")
        ui.click("card-back")
        assert ui.sees("To look at your cards, press L")


def test_the_card_that_comes_under_the_pointer_is_not_held_up_until_it_moves():
    hands = ["dazzling-light"], ["scryowl-familiar"]
    with at_table(position("A . . . . . . b", A="myari", hands=hands)) as clicker:
        ui = clicker.ui
        ui.press("G")
        x, y = ui.locate("card:dazzling-light")
        ui.click((x, y))
        ui.wait(1)
        assert any(each.name.startswith("card:") for each in ui.screen.pointer.over)
        assert ui.screen.tooltips.showing is None
        ui.hover((x, y + 20))
        ui.wait(1)
        assert ui.screen.tooltips.showing


def test_no_card_stays_lit_while_a_choice_is_acted_out():
    hands = ["dazzling-light", "surety-of-purpose"], ()
    with at_table(position("A . . . . . . b", A="myari", hands=hands), speed="normal") as clicker:
        ui = clicker.ui
        ui.press("G")
        clicker.wait()
        assert ui.find("card:surety-of-purpose").standing.lit
        ui.click("card:dazzling-light")
        assert clicker.screen.playing and not ui.find("card:surety-of-purpose").standing.lit

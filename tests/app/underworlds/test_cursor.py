"""The board's cursor, and where the keyboard is put for each kind of decision."""

from contextlib import contextmanager

import pytest

from tests.app.underworlds.positions import at_table, crowded
from tests.app.underworlds.typist import Typist
from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable_app.screens.reference import ReferenceScreen
from wartable_app.tables.underworlds.cards import CardFace
from wartable_app.tables.underworlds.cursor import WAYS, Cursor
from wartable_app.tables.underworlds.inspection import Inspection
from wartable_app.widgets import RuleLink

MISS = ["single single", "block"]


@contextmanager
def at_the_keys(table, rolls=()):
    with at_table(table, rolls) as clicker, clicker.ui.unseen():
        clicker.ui.press("Tab")
        yield Typist(clicker.ui)


def test_the_first_key_puts_the_cursor_on_the_fighter_and_the_mouse_takes_it_away():
    with at_table(position("A . . . . . . b")) as clicker:
        ui, board = clicker.ui, clicker.table.board
        assert not ui.sees("Enter pick")
        ui.press("Down")
        assert board.cursor == Hex(0, 0) and ui.sees("Enter pick") and ui.sees("Pick a lit hex")
        assert ui.audit() == []
        clicker.hover(Hex(2, 0))
        assert board.cursor is None and board.marks.ghost == ("A", Hex(2, 0))
        assert not ui.sees("Enter pick") and ui.sees("Click to move 2 hexes")


def test_the_arrows_lead_to_every_hex_a_step_at_a_time_and_keep_their_line():
    with at_the_keys(position("A b", seats=3)) as typist:
        camera, cursor = typist.table.board.camera, Cursor()
    reached, waiting = {Hex(0, 0)}, [Hex(0, 0)]
    while waiting:
        start = waiting.pop()
        for way in WAYS:
            cursor.jump(start)
            cursor.step(camera, way)
            waiting += {cursor.at} - reached
            reached.add(cursor.at)
    assert reached == set(camera.field.hexes)
    for way in WAYS:
        cursor.jump(Hex(4, 4))
        cursor.step(camera, way)
        cursor.step(camera, way)
        assert cursor.at in (Hex(2, 4), Hex(6, 4), Hex(4, 2), Hex(4, 6))


def test_one_key_goes_through_every_lit_hex_and_enter_moves_there():
    table = position("A . . . . . . b")
    with at_the_keys(table) as typist:
        lit, seen = typist.table.board.marks.reach, []
        for _ in lit:
            typist.ui.press("E")
            seen.append(typist.cursor)
            assert typist.table.board.marks.path[-1] == typist.cursor
        assert sorted(seen) == sorted(lit)
        typist.ui.press("Q", "Enter")
        assert table.fighter("A").at == seen[-2]


def test_a_waypoint_leads_through_a_lethal_hex():
    table = position("A ! . . . . . b")
    with at_the_keys(table) as typist:
        typist.hover(Hex(1, 0))
        typist.ui.press("Shift+Enter")
        typist.click(Hex(2, 0))
        assert (table.fighter("A").at, table.fighter("A").wounds) == (Hex(2, 0), 1)


def test_a_charge_shows_its_odds_and_comes_from_the_side_that_is_asked_for():
    table = position("A . b", top=2)
    with at_the_keys(table, MISS) as typist:
        ui, odds = typist.ui, typist.table.odds
        ui.press("T")
        assert ui.sees("2 Smash against 1 Block") and ui.sees("Press Enter to charge")
        first = odds.aim.charge_to
        ui.press("S")
        chosen = odds.aim.charge_to
        ui.press("Enter")
        assert table.fighter("A").at == chosen != first


def test_a_re_roll_starts_on_the_dice_and_space_is_still_the_main_button():
    table = position("A b", A="bahannar")
    with at_the_keys(table, ["smash single", "smash", "dodge"]) as typist:
        typist.ui.press("A", "Enter", "Right", "Enter", "Space")
        assert table.events("reroll")[0].dice.faces == ("smash", "smash")


def test_the_key_for_the_board_leads_back_to_the_dice():
    with at_the_keys(position("A b", A="bahannar"), ["smash single"]) as typist:
        ui = typist.ui
        ui.press("A", "Enter")
        die = ui.screen.focus.widget
        ui.press("B")
        assert typist.table.board.focused and ui.sees("B back to your choice")
        ui.press("B")
        assert die.focused


def test_a_card_is_held_up_only_once_the_player_has_gone_to_it():
    table = position("A . . . . . . b", hands=(["heartstone-amulet"], ()), glory=(1, 0))
    with at_the_keys(table) as typist:
        ui = typist.ui
        ui.press("G")
        ui.wait(0.8)
        assert isinstance(ui.screen.focus.widget, CardFace) and not ui.screen.tooltips.showing
        ui.press("V")
        ui.wait(0.8)
        assert ui.screen.tooltips.showing


def test_a_power_step_starts_on_a_playable_card_which_neither_space_nor_a_hasty_enter_plays():
    table = position("A . . . . . . b", hands=(["heartstone-amulet"], ()), glory=(1, 0))
    with at_the_keys(table) as typist:
        typist.ui.press("G", "Enter")
        assert typist.ui.find("card:heartstone-amulet").focused
        typist.ui.wait(0.5)
        typist.ui.press("Space")
        assert table.player(0).hand == ("heartstone-amulet",) and table.asked == (1, "activation")


@pytest.mark.parametrize(("keys", "words"), [("T", "Slakeslash"), ("V", "Diamond")])
def test_any_fighter_or_card_can_be_read(keys, words):
    with at_the_keys(crowded()) as typist:
        typist.ui.press(keys, "R")
        assert isinstance(typist.ui.screen, Inspection) and typist.ui.sees(words)


def test_the_log_has_a_key_and_gives_the_focus_back():
    with at_the_keys(position("A B . . . . c b")) as typist:
        ui = typist.ui
        ui.press("G", "G", "F4")
        newest = ui.screen.focus.widget
        ui.press("Up")
        link = ui.screen.focus.widget
        assert isinstance(link, RuleLink) and link.rect.y < newest.rect.y
        ui.press("Enter")
        assert isinstance(ui.screen, ReferenceScreen)
        ui.press("F1", "Esc")
        assert typist.table.board.focused


def test_all_of_a_crowded_table_can_be_reached():
    with at_the_keys(crowded()) as typist:
        assert typist.ui.audit_keys() == []


def test_a_refusal_keeps_clear_of_a_prompt_of_several_lines():
    with at_table(position("A b")) as clicker:
        clicker.screen.prompt.say(0, "Your move", "A long instruction. " * 14)
        clicker.ui.app.refuse("No.")
        clicker.ui.step()
        assert clicker.ui.app.toasts.showing_now[0].rect.top > clicker.screen.prompt.rect.bottom


def test_the_cursors_tooltip_hides_no_fighter():
    crowd = position("""
        . . C . . .
         . b D . . .
        . E A c . .
         . d e . . .
        . . f . . .
    """)
    with at_the_keys(crowd) as typist:
        ui, board = typist.ui, typist.table.board
        typist.hover("D")
        ui.wait(1)
        tooltip = ui.screen.tooltips.showing
        assert tooltip and ui.sees("Press R for its card")
        assert not tooltip.rect.colliderect(typist.table.panel.rect)
        for fighter in typist.table.battle.fighters:
            if fighter.at:
                assert not tooltip.rect.colliderect(board.camera.box(fighter.at).scale_by(0.7))

"""The fighter panel, the side plates, the legend and the board's tooltip."""

import pygame
import pytest

from tests.app.underworlds.positions import at_table
from tests.underworlds.table import position
from wartable.storage.underworlds import load_content
from wartable_app.art import text
from wartable_app.widgets import Scroll

FOUR_A_SIDE = """
    A B C D . . .
     . . . . . . .
    . . . . . . .
     . . . . . . .
    . . . . . . .
     . . . . . . .
    . . . a b c d
"""
PURIFIERS = {"A": "myari", "B": "bahannar", "C": "ailenn", "D": "senaela"}


def purifiers(**changes):
    return position(FOUR_A_SIDE, top=2, a="vasillac", **PURIFIERS, **changes)


@pytest.mark.parametrize("size", [(1280, 680), (1920, 1080)])
def test_an_ordinary_fighter_fits_without_scrolling(size):
    with at_table(purifiers(), size=size) as clicker:
        for letter in PURIFIERS:
            clicker.click(letter)
            (body,) = (each for each in clicker.table.panel.walk() if isinstance(each, Scroll))
            assert not body.overflows
            assert clicker.ui.sees("Approximate")


def test_every_name_is_whole_on_its_banner():
    with at_table(purifiers()) as clicker:
        banner = clicker.ui.find("banner")
        for card in load_content(own=False).fighters.values():
            banner._sheet.fighter.name = name = f"{card.name} III"
            style = banner.title_style().scaled(banner.scale)
            assert text.width(name, style) <= banner.rect.width - banner.px(92), name


def test_eight_wounds_keep_clear_of_the_flag():
    with at_table(position("A . . b", A="hrothgorn", upgrades={"A": ["massive-bulk"]})) as clicker:
        banner = clicker.ui.find("banner")
        assert not banner.pips()[1].colliderect(banner.children[0].rect)


def test_a_weapon_shows_its_restriction():
    with at_table(purifiers()) as clicker:
        terms = next(each.text for each in clicker.table.board.sheets["D"].weapons if each.text)
        clicker.click("D")
        assert clicker.ui.sees(terms)
        clicker.click("D", button=pygame.BUTTON_RIGHT)
        assert clicker.ui.sees(terms)


def test_a_spent_counter_is_described_only_on_the_whole_card():
    def spend(table):
        table.fighter("B").counters = ()

    with at_table(purifiers(prepare=spend)) as clicker:
        clicker.click("B")
        assert clicker.ui.sees("can’t be driven back")
        assert not clicker.ui.sees("spend its aetherquartz")
        clicker.click("B", button=pygame.BUTTON_RIGHT)
        assert clicker.ui.sees("spend its aetherquartz")


def test_the_buttons_say_whose_they_are_under_another_card():
    with at_table(purifiers()) as clicker:
        clicker.click("B")
        assert not clicker.ui.sees("Actions for")
        clicker.hover("a")
        assert clicker.ui.sees("Actions for Bahannar")


def test_no_tooltip_follows_a_click_until_the_pointer_moves():
    with at_table(purifiers()) as clicker:
        ui = clicker.ui
        clicker.click("B")
        ui.wait(1)
        assert not ui.sees("wounds left")
        clicker.hover("C")
        ui.wait(1)
        assert ui.sees("Ailenn: 3 of 3 wounds left")


def test_the_pile_that_is_clicked_comes_first():
    def fill(table):
        table.state.players[0].scored = ("perfectionists", "vaunted-speed")
        table.state.players[0].power_discards = ("dazzling-light",)

    with at_table(purifiers(prepare=fill)) as clicker:
        clicker.ui.click("pile:0:Discard")
        texts = clicker.ui.texts()
        assert texts.index("DISCARDED (1)") < texts.index("SCORED (2)")


def test_the_legend_opens_with_a_click():
    with at_table(purifiers()) as clicker:
        clicker.ui.click("open legend")
        assert clicker.ui.sees("The wheel zooms")


def test_an_upgrade_that_is_only_an_attack_is_listed_once():
    table = position("A . b", A="ailenn", upgrades={"A": ["vanari-dagger", "speed-of-hysh"]})
    with at_table(table) as clicker:
        words = [each.wording for each in clicker.table.panel.walk()]
        assert sum(each.startswith("Vanari Dagger") for each in words) == 1
        assert sum(each.startswith("Speed of Hysh") for each in words) == 1

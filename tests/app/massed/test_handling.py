"""The pointer and the keys, on a board that belongs to no ruleset."""

import pygame
import pytest
from pytest import approx

from tests.app.driver import Driver, screen_of
from tests.app.massed.parade import Parade, block, terms
from wartable.geometry.plane import Point


class Hand:
    def __init__(self, ui, board):
        self.ui, self.board, self.handling = ui, board, board.handling

    @property
    def ghost(self):
        return self.handling.ghost

    def pixel(self, place):
        if isinstance(place, str):
            place = self.handling.handles()[place][1]
        return self.board.lens.pixel(Point(*place))

    def drag(self, start, end):
        self.ui.drag(self.pixel(start), self.pixel(end))

    def grab(self, start, end):
        self.ui.post(pygame.MOUSEBUTTONDOWN, pos=self.ui.hover(self.pixel(start)), button=1)
        self.ui.hover(self.pixel(end))


@pytest.fixture
def hand():
    """Four by three, with its middle at (21.5, 21)."""
    board = Parade(terms(block(4, 3)))
    with Driver(screen_of(board), size=(1280, 680)) as ui:
        yield Hand(ui, board)


def test_the_handles_turn_it_and_set_its_frontage(hand):
    x, y = hand.handling.handles()["right"][1]
    hand.drag("right", (x + 1, y))
    assert (hand.ghost.files, len(set(hand.ghost.ends[:, 1]))) == (6, 2)
    hand.drag("turn", (30, hand.ghost.middle[1]))
    assert (hand.ghost.facing, len(set(hand.ghost.ends[:, 0]))) == (0, 2)
    hand.ui.press("C")
    assert (hand.ghost.facing, hand.ghost.files) == (270, 4)


def test_the_wheel_turns_it_during_a_drag_and_does_not_zoom(hand):
    hand.grab((21, 21), (21, 19))
    hand.ui.wheel(hand.pixel((21, 19)), -2)
    hand.ui.hover(hand.pixel((22, 18)))
    assert (hand.ghost.facing, hand.board.lens.zoomed) == (300, False)
    assert hand.ghost.middle == approx([22.5, 18], abs=0.1)


def test_escape_gives_up_a_drag_and_then_everything(hand):
    hand.drag((21, 21), (21, 18))
    hand.grab((21, 18), (24, 18))
    hand.ui.press("Esc")
    hand.ui.hover(hand.pixel((25, 18)))
    assert hand.ghost.middle == approx([21.5, 18], abs=0.1)
    hand.ui.press("Esc")
    assert not hand.ghost.moved


def test_a_model_that_is_clicked_is_then_dragged_alone(hand):
    hand.ui.click(hand.pixel((23, 22)))
    hand.drag((23, 22), (28, 22))
    assert hand.ghost.ends[:11] == approx(hand.ghost.terms.march.starts[:11])
    assert [(each.model, each.reason) for each in hand.ghost.faults] == [(11, "adrift")]


def test_the_keys_move_the_unit_or_one_model(hand):
    hand.ui.press("W", "W", "D", "Shift+A")
    assert hand.ghost.middle == approx([22.4, 19])
    hand.ui.press("M", "W")
    assert hand.ghost.ends[:2].ravel() == approx([20.9, 17, 21.9, 18])
    hand.ui.press("Esc", "[", "[")
    assert (hand.ghost.files, len(set(hand.ghost.ends[:, 1]))) == (2, 6)

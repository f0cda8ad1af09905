"""Nothing clips or overlaps, however crowded."""

import pytest

from tests.app.arena.seated import GAMBITS, at_table, crowded
from tests.arena.table import position
from wartable.arena.state import Phase
from wartable_app.tables.underworlds.cards import CardFace


def test_six_crowded_seats_fit_every_window():
    with at_table(crowded(phase=Phase.FIRST_POWER_STEP)) as clicker:
        ui, table = clicker.ui, clicker.table
        assert ui.audit_every_size() == []
        panels = [table.panel, table.lens, table.track, table.steps, table.seats, table.hand]
        rects = [*(each.rect for each in panels), table.board.camera.bounds().inflate(-8, 0)]
        assert all(each.collidelistall(rects) == [n] for n, each in enumerate(rects))
        ui.click("primer")
        assert ui.sees("The Mortis Curse")
        assert ui.audit() == []
        ui.press("Esc")
        ui.click("seat:1")
        assert ui.sees("Grisly Trophy")


def test_plates_too_low_for_their_cards_leave_them_out():
    """As above the review's graph."""
    with at_table(crowded(phase=Phase.FIRST_POWER_STEP)) as clicker:
        ui, seats = clicker.ui, clicker.table.seats
        assert ui.sees("Grisly Trophy, Tight Defence")
        seats.place(seats.rect.move_to(height=310))
        assert not ui.sees("Grisly Trophy, Tight Defence")
        assert all(plate.rect.contains(e.rect) for plate in seats.children for e in plate.walk())


@pytest.mark.parametrize(("held", "whole"), [(7, 7), (8, 6), (9, 5)])
def test_a_crowded_hand_halves_as_few_cards_as_it_can_and_reactions_first(held, whole):
    """Seven lie side by side, and each one more makes a pair."""
    table = position("A B", hands={"A": GAMBITS[:held]}, phase=Phase.FIRST_POWER_STEP)
    with at_table(table) as clicker:
        faces = [each for each in clicker.table.hand.children if isinstance(each, CardFace)]
        rects = [each.rect for each in faces]
        low = [each for each in faces if each.rect.height < max(e.height for e in rects)]
        assert len(faces) - len(low) == whole
        reactions = sum(bool(each.card.on) for each in faces)
        assert sum(bool(each.card.on) for each in low) == min(reactions, len(low))
        assert all(each.collidelistall(rects) == [n] for n, each in enumerate(rects))
        assert all(map(clicker.table.hand.rect.contains, rects))

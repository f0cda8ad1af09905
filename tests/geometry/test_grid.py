"""Hexes, and grids of any shape."""

from math import dist, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.geometry import oracle
from wartable.geometry.grid import HexGrid
from wartable.geometry.hexes import DIRECTIONS, Hex, centre, direction_to, neighbour

PATCH = [Hex(col, row) for row in range(-3, 3) for col in range(-2, 4)]
SOME = st.sets(st.sampled_from(PATCH), max_size=8)


def test_hexes_are_named_by_row_letter_and_column_number():
    assert [str(each) for each in (Hex(0, 0), Hex(3, 2), Hex(-1, 0))] == ["A1", "C4", "(-1, 0)"]


@pytest.mark.parametrize(
    ("hex_", "around"),
    [
        (Hex(2, 2), [(3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1)]),
        (Hex(2, 1), [(3, 1), (3, 2), (2, 2), (1, 1), (2, 0), (3, 0)]),
        (Hex(0, -1), [(1, -1), (1, 0), (0, 0), (-1, -1), (0, -2), (1, -2)]),
    ],
)
def test_directions_run_clockwise_from_east(hex_, around):
    assert [neighbour(hex_, each) for each in DIRECTIONS] == around
    assert [direction_to(hex_, Hex(*each)) for each in around] == list(DIRECTIONS)
    for each in around:
        assert dist(centre(hex_), centre(Hex(*each))) == pytest.approx(sqrt(3))


def test_sets_come_back_row_by_row():
    grid = HexGrid(reversed(PATCH))
    assert list(grid.each(grid.all)) == PATCH
    assert list(grid.each(grid.set_of([Hex(0, 1), Hex(3, 0)]))) == [(3, 0), (0, 1)]


def test_there_is_no_distance_between_islands():
    with pytest.raises(ValueError, match="not connected"):
        HexGrid([Hex(0, 0), Hex(1, 0), Hex(3, 0)]).distance(Hex(0, 0), Hex(3, 0))


@given(holes=SOME, walls=SOME, start=st.sampled_from(PATCH))
def test_sight_and_distance_on_ragged_grids(holes, walls, start):
    hexes = [each for each in PATCH if each == start or each not in holes]
    blocked = walls & set(hexes)
    grid = HexGrid(hexes, blocked)
    for end in hexes:
        assert grid.sees(start, end) == oracle.sees(start, end, hexes, blocked)
    for end, distance in oracle.distances(start, hexes).items():
        assert grid.distance(start, end) == distance

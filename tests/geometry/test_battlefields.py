"""Sight, distance and edges on real joined boards, against the brute-force oracle."""

from itertools import combinations_with_replacement

import pytest

from tests.geometry import oracle
from wartable.geometry.hexes import Hex, hexes_around
from wartable.storage.underworlds import load_content
from wartable.underworlds.battlefield import battlefield, place_boards
from wartable.underworlds.options import Join

LAYOUTS = [
    (("ambertrap-nest", "menhirs-of-binding"), Join("long")),
    (("shattered-tower", "soul-refractor"), Join("long", 4, (True, False))),
    (("living-rock", "shyishian-stardial"), Join("long", -3, (False, True))),
    (("mirror-well", "hive-of-sacrifice"), Join("long", -4)),
    (("pool-of-fangs", "molten-shardpit"), Join("long", 1, (True, True))),
    (("shrine-of-the-silent-people", "shattered-refractor"), Join("short", 0, (False, True))),
]


def joined(boards, join):
    return battlefield(load_content(own=False).boards, place_boards(boards, join))


@pytest.fixture(params=LAYOUTS, ids=lambda layout: layout[0][0])
def field(request):
    return joined(*request.param)


@pytest.mark.rule("underworlds.sight.line", "underworlds.ruling.sight-grazing")
def test_sight_between_every_pair_of_hexes(field):
    blocked = list(field.each(field.blocked))
    for start, end in combinations_with_replacement(field.hexes, 2):
        expected = oracle.sees(start, end, field.hexes, blocked)
        assert field.sees(start, end) == field.sees(end, start) == expected, (start, end)


@pytest.mark.rule("underworlds.hex.distance", "underworlds.ruling.distance-round-gaps")
def test_distance_between_every_pair_of_hexes(field):
    for start in field.hexes:
        expected = oracle.distances(start, field.hexes)
        assert {end: field.distance(start, end) for end in field.hexes} == expected
        for steps in 0, 1, 3, 99:
            near = {end for end, distance in expected.items() if distance <= steps}
            assert set(field.each(field.within(start, steps))) == near


@pytest.mark.rule("underworlds.hex.edge")
def test_neighbours_and_edges(field):
    for hex_ in field.hexes:
        expected = {each for each in field.hexes if oracle.adjacent(hex_, each)}
        assert hexes_around(hex_) & set(field.hexes) == expected
        assert set(field.each(field.beside(field.bit[hex_]))) == expected
        assert bool(field.bit[hex_] & field.edge) == (len(expected) < 6)


@pytest.mark.rule("underworlds.hex.incomplete", "underworlds.ruling.distance-round-gaps")
def test_neither_sight_nor_distance_crosses_the_gap_beside_slid_boards():
    ends = Hex(7, 4), Hex(7, 6)
    open_boards = "mirror-well", "hive-of-sacrifice"
    flush = joined(open_boards, Join("long"))
    assert flush.sees(*ends)
    assert flush.distance(*ends) == 2

    # Slid by four, the boards share only (4, 5), (5, 5) and (6, 5).
    slid = joined(open_boards, Join("long", 4))
    assert not slid.sees(Hex(7, 4), Hex(8, 6))
    assert slid.distance(Hex(7, 4), Hex(8, 6)) == 3

from dataclasses import replace
from math import inf, nan

import pytest

from tests.underhive.building.site import PLAIN, Site, block
from wartable.geometry.plane import Disc, Point, bounds, rectangle
from wartable.underhive.floor import floor_of
from wartable.underhive.placing import obstruction
from wartable.underhive.state import Fighter, Phase, Place
from wartable.underhive.terrain import Door, Ductway, Kind, Laid, Marker, Terrain


def alone(face, turns=0):
    return floor_of(PLAIN, (Laid(face, 0, 0, turns),))


def test_no_tiles_make_an_empty_floor():
    floor = floor_of(PLAIN, ())
    assert floor.open_squares == floor.door_slots == floor.ductway_slots == ()
    assert floor.tile_at(Point(1, 1)) is None
    assert not floor.connected(Point(1, 1))
    assert not floor.walls.fits(Disc(Point(1, 1), 0.5))
    assert floor.edge_gap(Disc(Point(1, 1), 0)) == inf


def test_a_floor_is_remembered_but_not_across_a_change_of_design():
    redrawn = PLAIN | {"gates": replace(PLAIN["shut"], id="gates")}
    assert alone("gates") is alone("gates")
    assert floor_of(redrawn, (Laid("gates", 0, 0),)) != alone("gates")


@pytest.mark.parametrize(
    ("turns", "wall", "pit"),
    [
        (0, (0, 3), (2, 4, 4, 6)),
        (1, (3, 0), (6, 2, 8, 4)),
        (2, (5, 3), (8, 6, 10, 8)),
        (3, (3, 5), (4, 8, 6, 10)),
    ],
)
def test_walls_and_hazards_turn_clockwise(turns, wall, pit):
    assert alone("shut", turns).squares[wall] == "#"
    assert bounds(alone("pit", turns).pitfalls[0]) == pit
    assert alone("pit", turns).holes == {(pit[0] // 2, pit[1] // 2)}


def test_a_tile_carries_its_shapes_to_where_it_lies():
    floor = floor_of(PLAIN, (Laid("hall0", 0, 0), Laid("pit", -6, 3)))
    assert floor.bounds == (-12, 0, 12, 18)
    assert bounds(floor.pitfalls[0]) == (-10, 10, -8, 12)
    assert bounds(floor.tile_shape(1)) == (-12, 6, 0, 18)
    assert [floor.tile_at(Point(*at)) for at in ((1, 1), (-1, 17), (-1, 1))] == [0, 1, None]
    assert len(floor.open_squares) == 71


def test_seams_are_not_edges():
    floor = floor_of(PLAIN, (Laid("hall0", 0, 0), Laid("hall1", 6, 3)))
    assert floor.edge_gap(Disc(Point(12, 9), 0.5)) == pytest.approx(2.5)
    assert floor.edge_gap(Disc(Point(11, 3), 0.5)) == pytest.approx(0.5)
    assert floor.walls.clear(Point(10, 9), Point(14, 9))
    assert not floor.walls.clear(Point(10, 3), Point(14, 7))


def test_a_pocket_is_sealed_until_a_ductway_leads_in():
    floor, inside = alone("pocket"), Point(1, 1)
    assert len(floor.open_squares) == 36 - 5 - 4
    assert floor.connected(Point(9, 9))
    assert not floor.connected(inside)
    assert floor.connected(inside, [Ductway("", Point(5, 1), 0)])
    assert not floor.connected(Point(5, 1), [Ductway("", Point(5, 1), 0)])


@pytest.mark.rule("underhive.battlefield.doorways")
def test_doors_fit_gaps_of_one_and_two_squares_and_ductways_narrow_walls():
    floor = alone("gates")
    assert floor.door_slots == (Door("", Point(3, 5), 2, 0), Door("", Point(8, 5), 4, 0))
    assert {(slot.at.x, slot.bearing) for slot in floor.ductway_slots} == {
        *((1, 90), (5, 90), (11, 90), (5, 0))
    }
    thick = floor_of(PLAIN, (Laid("shut", 0, 0, 2), Laid("shut", 6, 0)))
    assert thick.ductway_slots == ()


@pytest.fixture
def battle():
    vex = Fighter("a", 0, 0, "Vex", 1, Place.TABLE, Point(9, 2))
    battle = Site(Phase.TACTICS, Terrain(block("gates", "pit")), fighters=[vex]).battle
    battle.state.terrain = replace(
        battle.state.terrain,
        doors=(Door("shut", Point(3, 5), 2, 0), Door("open", Point(8, 5), 4, 0, open=True)),
        markers=(
            Marker("barricade", Kind.BARRICADE, Point(3, 9)),
            Marker("casket", Kind.CASKET, Point(7, 9)),
            Marker("crater", Kind.CRATER, Point(20, 9)),
            Marker("smoke", Kind.SMOKE, Point(20, 3)),
        ),
    )
    return battle


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ((30, 3), "off the battlefield"),
        ((nan, 3), "off the battlefield"),
        ((inf, 3), "off the battlefield"),
        ((3, 0.4), "over the edge"),
        ((5, 3.6), "wall"),
        ((3, 4.1), "shut door"),
        ((15, 3.6), "pitfall"),
        ((20, 7.6), "pitfall"),
        ((3, 8.4), "barricade"),
        ((7, 8.1), "loot casket"),
    ],
)
def test_what_stands_in_the_way_is_named(battle, at, words):
    assert words in obstruction(battle, Disc(Point(*at), 0.5))


@pytest.mark.parametrize("at", [(3, 0.5), (5, 3.5), (3, 4), (15, 3.5), (7, 8), (8, 5), (20, 3)])
def test_touching_and_open_doors_and_smoke_are_no_obstruction(battle, at):
    assert obstruction(battle, Disc(Point(*at), 0.5)) == ""


def test_fighters_are_in_the_way_unless_ignored(battle):
    shape = rectangle(Point(9, 2), 2, 0.3)
    assert obstruction(battle, shape) == "Vex is in the way."
    assert obstruction(battle, shape, ignoring=["a"]) == ""
    assert obstruction(battle, Disc(Point(7, 9), 0.5), ignoring=["casket"]) == ""

from math import nan

import pytest

from tests.underhive.building.site import PLAIN, WON_BY, Site, block, tile
from wartable.engine.options import DONE
from wartable.geometry.plane import Point
from wartable.underhive.building import doors, tiles
from wartable.underhive.options import HangDoor, LayTile, Put
from wartable.underhive.state import Phase
from wartable.underhive.terrain import Laid, Terrain

TILES, STOP, DOORS = "campaign.setup.tiles", "campaign.setup.tiles-stop", "campaign.setup.doors"
GATES = Terrain(block("gates", "gates", "gates", "gates"))


def lay(site, *spots):
    for spot in spots:
        site.answer(LayTile(f"hall{len(site.terrain.tiles)}", *spot))


@pytest.mark.rule(TILES)
@pytest.mark.parametrize("winner", [0, 1])
def test_the_winner_of_a_roll_off_lays_first_and_then_they_alternate(winner):
    site = Site(dice=WON_BY[winner])
    assert site.follow(4) == [winner, 1 - winner] * 2
    assert [event.data["what"] for event in site.events if event.kind == "terrain"] == ["tile"] * 4


@pytest.mark.rule(TILES)
def test_a_defender_lays_first_without_a_roll():
    site = Site(attacker=0)
    assert (site.ask.seat, site.ask.kind, site.events) == (1, "tile", [])


@pytest.mark.rule(TILES)
def test_a_tile_shares_half_an_edge_or_more():
    site = Site()
    lay(site, (0, 0))
    for spot in ((6, 4), (6, 6), (7, 0), (-4, -6)):
        site.refuses(LayTile("hall1", *spot), TILES, "half")
    site.refuses(LayTile("hall1", 5, 0), TILES, "overlap")
    assert len(site.ask.about["spots"]) == 4 * 7
    site.answer(LayTile("hall1", 6, -3, turns=3))
    assert site.terrain.tiles[1] == Laid("hall1", 6, -3, 3)


@pytest.mark.rule(TILES)
def test_the_battlefield_is_never_over_four_tiles_across():
    site = Site()
    lay(site, (0, 0), (6, 0), (12, 0), (-6, 0))
    for spot in ((18, 0), (-12, 0), (13, 6)):
        site.refuses(LayTile("hall9", *spot), TILES, "4 tiles across")
    lay(site, (0, 6), (0, 12), (0, 18))
    site.refuses(LayTile("hall9", 0, -6), TILES, "4 tiles across")


@pytest.mark.rule(TILES)
def test_laying_ends_by_itself_when_there_is_no_room():
    site = Site()
    lay(site, *((6 * (index % 4), 6 * (index // 4)) for index in range(16)))
    assert site.phase is not Phase.TILES


@pytest.mark.rule(STOP)
@pytest.mark.parametrize("reply", [True, False])
def test_a_halt_needs_three_tiles_and_allows_one_more(reply):
    site = Site(dice=WON_BY[0])
    lay(site, (0, 0), (6, 0))
    site.refuses(DONE, STOP, "go on to 3")
    lay(site, (0, 6))
    assert (site.ask.seat, site.ask.decline) == (1, DONE)
    site.answer(DONE)
    assert (site.ask.seat, site.ask.kind) == (0, "tile")
    site.answer(LayTile("hall3", 6, 6) if reply else DONE)
    assert site.phase is not Phase.TILES
    assert len(site.terrain.tiles) == 3 + reply


@pytest.mark.rule("underhive.battlefield.shape")
def test_laying_ends_only_at_a_number_that_the_scenario_allows():
    short, long = Site(tiles=(4, 6)), Site(tiles=(4, 6))
    short.follow(3)
    short.refuses(DONE, STOP, "go on to 4")
    short.follow()
    short.answer(DONE)
    long.follow(5)
    long.refuses(DONE, STOP, "go on to 6")
    long.follow()
    assert Phase.TILES not in (short.phase, long.phase)
    assert (len(short.terrain.tiles), len(long.terrain.tiles)) == (4, 6)


@pytest.mark.rule("underhive.battlefield.shape")
@pytest.mark.parametrize(
    ("board", "stray", "spots"),
    [
        ("cross", (3, 6), {(0, 6), (0, -6), (6, 0), (-6, 0)}),
        ("ring", (0, 6), {(6, 0), (-6, 0), (3, 6), (-3, 6), (3, -6), (-3, -6)}),
    ],
)
def test_a_cross_and_a_ring_are_laid_round_their_centre(board, stray, spots):
    site = Site(board=board, attacker=1)
    assert site.follow() == [0]
    site.refuses(LayTile(site.ask.about["faces"][0], *stray), "battlefield.shape", board)
    site.follow(len(spots))
    assert site.phase is not Phase.TILES
    assert site.terrain.tiles[0][1:3] == (0, 0)
    assert {laid[1:3] for laid in site.terrain.tiles[1:]} == spots


@pytest.mark.rule("underhive.battlefield.faces")
def test_no_face_is_laid_twice():
    site = Site()
    lay(site, (0, 0))
    assert "hall0" not in site.ask.about["faces"]
    site.refuses(LayTile("hall0", 6, 0, 1), "battlefield.faces", "already")


@pytest.mark.rule("underhive.battlefield.joined")
def test_a_tile_must_join_the_floor_that_is_down():
    site = Site()
    lay(site, (0, 0))
    site.refuses(LayTile("shut", 6, 0), "battlefield.joined")
    site.refuses(LayTile("pocket", 6, 3), "battlefield.joined")
    site.answer(LayTile("shut", 6, 0, turns=2))
    assert len(site.terrain.tiles) == 2


@pytest.mark.rule("underhive.battlefield.joined")
def test_a_side_that_nothing_can_join_does_not_stall_a_cross():
    site = Site(board="cross")
    site.answer(LayTile("shut", 0, 0))
    site.follow(4)
    assert site.terrain.tiles[-1][1:3] == (-6, 0)


@pytest.mark.parametrize(
    "answer",
    [
        LayTile("nowhere", 6, 0),
        LayTile("hall1", 6, 0, 4),
        LayTile("hall1", nan, 0),
        LayTile("hall1", 6, 1.5),
        Put(Point(1, 1)),
    ],
)
def test_nonsense_in_place_of_a_tile_is_refused(answer):
    site = Site()
    lay(site, (0, 0))
    site.refuses(answer, TILES)


def test_the_pointer_snaps_to_the_nearest_spot_and_doorway():
    site = Site()
    lay(site, (0, 0))
    assert tiles.nearest_spot(site.ask.about["spots"], Point(19, 8.2)) == (6, 1)
    slots = Site(Phase.DOORS, GATES).ask.about["slots"]
    assert doors.nearest_slot(slots, Point(5.8, 4)).at == (8, 5)


@pytest.mark.rule(DOORS)
@pytest.mark.parametrize("reply", [True, False])
def test_doors_alternate_with_a_halt_from_three_and_one_last_reply(reply):
    site = Site(Phase.DOORS, GATES, dice=WON_BY[1])
    assert site.follow(2) == [1, 0]
    site.refuses(DONE, DOORS, "3 doors")
    assert site.follow() == [1]
    site.answer(DONE)
    assert (site.ask.seat, site.ask.kind) == (1, "door")
    site.answer(site.ask.offer()[0] if reply else DONE)
    assert site.phase is Phase.BARRICADES
    assert len(site.terrain.doors) == 3 + reply


@pytest.mark.rule(DOORS)
@pytest.mark.parametrize("count", [0, 5])
def test_a_defender_hangs_as_many_doors_as_it_likes(count):
    site = Site(Phase.DOORS, GATES, attacker=1)
    assert site.follow(count) == [0] * count
    site.answer(DONE)
    assert (site.phase, len(site.terrain.doors)) == (Phase.BARRICADES, count)


def test_doors_end_when_the_doorways_run_out():
    site = Site(Phase.DOORS, Terrain(block("gates", "hall0", "hall1")))
    site.follow(2)
    assert site.phase is Phase.BARRICADES


@pytest.mark.rule(DOORS, "underhive.terrain.locked-door")
@pytest.mark.parametrize(
    ("terminals", "heights"),
    [("none", []), ("north", [4.25]), ("south", [5.75]), ("both", [4.25, 5.75])],
)
def test_terminals_go_on_the_wall_at_the_chosen_sides(terminals, heights):
    site = Site(Phase.DOORS, GATES)
    site.answer(HangDoor(Point(8, 5), 180, terminals))
    (door,) = site.terrain.doors
    assert (door.length, door.bearing, door.open) == (4, 0, False)
    assert [terminal.y for terminal in door.terminals] == heights
    assert all(terminal.x in (6, 10) for terminal in door.terminals)


@pytest.mark.rule("underhive.battlefield.doorways")
def test_a_door_needs_a_free_doorway():
    junction = tile("junction", "...... ...... ...#.. ..#.#. ...#.. ......")
    site = Site(Phase.DOORS, GATES)
    for at, bearing in (((7, 5), 0), ((3, 5), 90)):
        site.refuses(HangDoor(Point(*at), bearing), "battlefield.doorways", "gap")
    for at, bearing in (((nan, 5), 0), ((3, 5), nan)):
        site.refuses(HangDoor(Point(*at), bearing), "battlefield.doorways", "out of range")
    site.refuses(HangDoor(Point(3, 5), 0, "east"), DOORS, "north or south")
    site.refuses(Put(Point(3, 5)), "battlefield.doorways", "Choose a doorway")
    site.answer(HangDoor(Point(3, 5), 0))
    site.refuses(HangDoor(Point(3, 5), 0, "both"), "battlefield.doorways", "Another door")
    walled_in = Site(Phase.DOORS, Terrain(block("junction")), faces=PLAIN | {"junction": junction})
    assert walled_in.phase is Phase.BARRICADES

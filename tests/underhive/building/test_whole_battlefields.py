import json
from itertools import combinations

import pytest

from tests.underhive.building.site import Site, assert_playable, shipped, tile
from wartable.engine.chance import Stream
from wartable.geometry.plane import gap
from wartable.underhive.building.generator import random_terrain
from wartable.underhive.building.planner import footpaths
from wartable.underhive.building.tiles import misfit
from wartable.underhive.building.turns import AUTO
from wartable.underhive.field import field_of
from wartable.underhive.floor import beside, doorway, mouths, spread, square_at
from wartable.underhive.placing import terrain_obstruction
from wartable.underhive.state import Phase
from wartable.underhive.terrain import Kind

BOARDS = [("open", 4), ("open", 6), ("cross", 5), ("ring", 7)]


def assert_legal(tiles, terrain):
    field = field_of(tiles, terrain)
    spots = [laid[1:3] for laid in terrain.tiles]
    assert not any(misfit(spots[:index], spot) for index, spot in enumerate(spots))
    assert len({laid.tile for laid in terrain.tiles}) == len(spots)
    ids = [each.id for each in (*terrain.doors, *terrain.ductways, *terrain.markers)]
    assert len(set(ids)) == len(ids)
    for marker in terrain.markers:
        assert terrain_obstruction(field, marker.shape, [marker.id]) == ""
    caskets = [each.shape for each in field.all(Kind.CASKET)]
    assert all(field.floor.edge_gap(each) > 6 for each in caskets)
    assert all(field.walls.distance(a, b) > 12 for a, b in combinations(caskets, 2))
    assert all(gap(a.shape, b.shape) > 0 for a, b in combinations(terrain.doors, 2))


@pytest.mark.rule("underhive.battlefield.random")
@pytest.mark.parametrize(("board", "count"), [*BOARDS, ("open", 3), ("open", 11)])
def test_random_battlefields_are_legal_and_can_be_walked(board, count):
    tiles = shipped().tiles
    made = [random_terrain(tiles, board, count, seed) for seed in range(6)]
    assert len({terrain.tiles for terrain in made}) == len(made)
    for terrain in made:
        assert len(terrain.tiles) == count
        assert_legal(tiles, terrain)
        assert_playable(tiles, terrain)


@pytest.mark.parametrize("seed", range(5))
def test_random_doors_and_ductways_save_a_walk(seed):
    tiles = shipped().tiles
    terrain = random_terrain(tiles, "open", 6, seed)
    floor = field_of(tiles, terrain).floor
    locked = {square for door in terrain.doors if door.terminals for square in doorway(door)}

    def steps(start, end, without=()):
        ground = floor.areas[0] - floor.holes - locked - set(without)
        return spread([start], lambda at: ground.intersection(beside(at))).get(end, 99)

    # Round a lone pillar it is four steps from mouth to mouth, and six from one side of a door.
    assert all(steps(*mouths(each)) > 4 for each in terrain.ductways)
    for door in terrain.doors:
        (column, row), (dc, dr) = doorway(door)[0], (1, 0) if door.bearing else (0, 1)
        assert steps((column - dc, row - dr), (column + dc, row + dr), doorway(door)) > 6
    assert len(terrain.doors) >= 3 and len(terrain.ductways) == 2
    assert {each.kind for each in terrain.markers} == {Kind.BARRICADE, Kind.OBSTACLE, Kind.CASKET}


@pytest.mark.parametrize(("board", "count"), BOARDS)
def test_no_random_obstacle_stops_up_a_corridor(board, count):
    tiles = shipped().tiles
    for seed in range(8):
        field = field_of(tiles, random_terrain(tiles, board, count, seed))
        blocked = {square_at(each.at) for each in field.all(Kind.OBSTACLE)}
        paths = footpaths(field.floor)
        for square in blocked:
            ways = paths[square]
            steps = spread(ways[:1], lambda at, paths=paths, by=blocked: set(paths[at]) - by)
            assert all(steps.get(way, 99) <= 6 for way in ways)


def test_awkward_tiles_of_a_players_own_do_not_spoil_a_random_battlefield():
    cells = {f"cell{n}": tile(f"cell{n}", ".##### " + "###### " * 5) for n in range(6)}
    tiles = shipped().tiles | cells
    for seed in range(4):
        assert_playable(tiles, random_terrain(tiles, "open", 4, seed))


@pytest.mark.parametrize("caskets", [True, False])
def test_a_random_battlefield_asks_nothing_and_logs_every_piece(caskets):
    site, twin = (
        Site(faces=shipped().tiles, battlefield="random", tile_count=4, caskets=caskets, seed=3)
        for _ in range(2)
    )
    terrain = site.terrain
    assert (site.phase, len(terrain.tiles), terrain) == (Phase.TACTICS, 4, twin.terrain)
    assert bool(site.battle.field.all(Kind.CASKET)) == caskets
    logged = {piece for event in site.events for piece in event.data["pieces"]}
    pieces = (*terrain.doors, *terrain.ductways, *terrain.markers)
    assert logged == {each.id for each in pieces} | {laid.tile for laid in terrain.tiles}


@pytest.mark.parametrize("attacker", [None, 0])
@pytest.mark.parametrize(("board", "count"), BOARDS)
def test_any_run_of_candidates_builds_a_legal_battlefield(board, count, attacker):
    tiles, stream = shipped().tiles, Stream(count)
    site = Site(faces=tiles, board=board, tiles=(count,), attacker=attacker, seed=count)
    while site.ask:
        options = [each for each in site.ask.offer() if each != AUTO]
        assert 1 <= len(options) <= 6 and all(option.label for option in options)
        for option in options:
            if option.type not in ("done", "pass"):
                site.ask.check(option)
        site.answer(options[stream.below(len(options))])
    assert (site.phase, len(site.terrain.tiles)) == (Phase.TACTICS, count)
    assert_legal(tiles, site.terrain)
    assert json.dumps([event.data for event in site.events])

import re
from dataclasses import replace
from pathlib import Path

import pytest

import wartable
from tests.underhive.building.site import assert_playable
from wartable.errors import BadFile
from wartable.storage.underhive import check_file, own_folder
from wartable.storage.underhive.maps import is_map, load_maps, read_map
from wartable.storage.underhive.tiles import load_tiles
from wartable.underhive.terrain import OBSTACLES, TRAPS, Kind, Laid

TILES = load_tiles(own=False)
MAPS = load_maps(False, TILES)
MANUAL = (Path(__file__).parents[3] / "docs" / "tiles.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def write(path, text=EXAMPLE):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.rule("underhive.battlefield.maps")
def test_the_shipped_maps_have_every_board_and_every_feature():
    boards = sorted((each.board, len(each.terrain.tiles)) for each in MAPS.values())
    assert boards == [("cross", 5), *[("open", 4)] * 2, *[("open", 6)] * 2, *[("ring", 7)] * 2]
    terrains = [each.terrain for each in MAPS.values()]
    markers = [marker for terrain in terrains for marker in terrain.markers]
    assert {each.kind for each in markers} >= TRAPS | {Kind.LAIR, Kind.RELIC, Kind.CACHE}
    assert all(each.owner is None for each in markers)
    assert {len(door.terminals) for terrain in terrains for door in terrain.doors} == {0, 1, 2}


@pytest.mark.parametrize("id_", MAPS)
def test_a_shipped_map_is_furnished_and_can_be_walked(id_):
    terrain = MAPS[id_].terrain
    assert terrain.doors and terrain.ductways
    assert {each.kind for each in terrain.markers} >= OBSTACLES | {Kind.CASKET}
    assert_playable(TILES, terrain)
    assert f"| {MAPS[id_].name} |" in MANUAL


def test_the_manuals_example_is_read_as_written(tmp_path):
    file = write(tmp_path / "Back-Alley.toml")
    made = read_map(file, TILES)
    terrain = made.terrain
    assert (made.id, made.name, made.board) == ("back-alley", "Back Alley", "open")
    assert terrain.tiles[3] == Laid("pillared-hall", 6, 6, 1)
    assert [(door.length, len(door.terminals)) for door in terrain.doors] == [(4, 0), (4, 2)]
    assert terrain.piece("barricade-4").bearing == 30
    assert terrain.next_id("door") == "door-6"
    assert is_map(file)
    assert not is_map(write(tmp_path / "gang.toml", "[[gang]]"))


def test_a_mark_line_ends_case_and_spaces_do_not_matter(tmp_path):
    text = EXAMPLE.replace('"sump"', '" Sump "').replace('"both"', '"BOTH"').replace("\n", "\r\n")
    messy = read_map(write(tmp_path / "a.toml", "\ufeff" + text), TILES)
    assert messy == read_map(write(tmp_path / "a.toml"), TILES)


def test_a_players_maps_are_added_and_may_replace_shipped_ones(home):
    for name in ("mine.toml", "sump-gate.toml"):
        write(home / "content" / "underhive" / "maps" / name)
    maps = load_maps(True, TILES)
    assert set(maps) - set(MAPS) == {"mine"}
    assert maps["sump-gate"].name == "Back Alley"


def test_a_shipped_map_is_left_out_when_its_tile_has_been_redrawn():
    redrawn = TILES | {"crossroads": replace(TILES["crossroads"], rows=("......",) * 6)}
    maps = load_maps(False, redrawn)
    assert "hangmans-cross" not in maps and "cold-store" in maps


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("format = 1", "format = 2\nlifts = 1", "format", "newer Wartable"),
        ("doors =", "dors =", "", 'did you mean "doors"'),
        ('"sump"', '"summp"', "tiles[2]", 'did you mean "sump"'),
        ("column = 6, row = 0", "column = 5, row = 0", "tiles[1]", "overlap"),
        ("column = 6, row = 0", "column = 6, row = 4", "tiles[1]", "half of one"),
        ("column = 0, row = 0", f"column = {10**18}, row = 0", "tiles[0]", "within 1000"),
        ("turns = 1", "turns = 4", "tiles[3], turns", "not allowed"),
        ('"open"', '"cross"', "tiles", "centre tile first"),
        ("[6, 11]", "[6, 10]", "doors[0]", "the nearest is at = [6, 11], bearing = 0"),
        ("[18, 11]", "[6, 11]", "doors[1]", "no free doorway"),
        ('"both"', '"east"', "doors[1]", "north and south"),
        ("[15, 11]", "[5, 5]", "ductways[0]", "no free narrow wall"),
        ('"casket"', '"caskit"', "markers[1]", 'did you mean "casket"'),
        ("[17, 7]", "[13, 1]", "markers[1]", "a wall is in the way"),
        ("[17, 7]", "[6, 5]", "markers[1]", "the barricade is in the way"),
        ("[17, 7]", "[nan, 7]", "markers[1], at[0]", "finite"),
        ("markers = [", "markers = [" + "{}," * 200, "", "at most 200"),
    ],
)
def test_a_bad_map_is_refused_with_its_place_and_cause(tmp_path, old, new, place, cause):
    assert old in EXAMPLE
    with pytest.raises(BadFile, match=re.escape(cause)) as caught:
        read_map(write(tmp_path / "bad.toml", EXAMPLE.replace(old, new)), TILES)
    assert caught.value.place == place


def test_a_tile_that_walls_cut_off_is_refused(tmp_path):
    walled = replace(TILES["pillared-hall"], rows=("#.....",) * 5 + ("######",))
    with pytest.raises(BadFile, match=r"tiles\[3\]: walls cut"):
        read_map(write(tmp_path / "a.toml"), TILES | {"pillared-hall": walled})


def test_a_map_cannot_take_the_name_of_another_way_to_make_a_battlefield(tmp_path):
    with pytest.raises(BadFile, match="rename"):
        read_map(write(tmp_path / "Random.toml"), TILES)


def test_a_map_is_read_as_forgivingly_as_any_content_file(tmp_path):
    typed = EXAMPLE.replace("tiles =", "Tiles =").replace("face =", "FACE =")
    typed = typed.replace('"open"', '"Open."').replace("pillared-hall", "Pillared\u2013Hall")
    file = write(tmp_path / "typed" / "alley.toml", typed)
    assert is_map(file)
    assert read_map(file, TILES) == read_map(write(tmp_path / "alley.toml"), TILES)


def test_a_map_that_is_not_toml_is_still_known_for_a_map(tmp_path):
    file = write(tmp_path / "alley.toml", EXAMPLE.replace('"Back Alley"', "“Back Alley"))
    assert is_map(file)
    with pytest.raises(BadFile, match="straight quotes"):
        read_map(file, TILES)


def test_checking_a_map_says_which_scenarios_can_use_it(tmp_path):
    on_four_tiles = "Tunnel Skirmish, Stand-off, Looters, Sabotage, Rescue Mission"
    assert check_file(write(tmp_path / "a.toml")) == f"the map Back Alley, for {on_four_tiles}"
    three = re.sub(r".*pillared-hall.*\n", "", EXAMPLE).partition("doors =")[0]
    assert "no scenario takes 3 tiles" in check_file(write(tmp_path / "b.toml", three))


def test_a_map_is_chosen_by_its_file_name_in_any_language():
    write(own_folder() / "maps" / "Straße.toml")
    game = wartable.new_game("underhive", 1, battlefield="Straße", setup="full")
    assert game.state.terrain.tiles[0].tile == "crossroads"
    with pytest.raises(ValueError, match="has 4 tiles, not 6"):
        wartable.new_game("underhive", 1, battlefield="Straße", tiles=6)

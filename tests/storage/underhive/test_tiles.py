from itertools import product

import pytest

from tests.storage.tmx import layer, write_map
from wartable.errors import BadFile
from wartable.geometry.plane import bounds
from wartable.storage.underhive.tiles import check_file, load_tiles, read_tile
from wartable.underhive.building.planner import footpaths
from wartable.underhive.floor import floor_of, spread
from wartable.underhive.terrain import Laid

SHIPPED = load_tiles(own=False)
ROWS = [[2, 0, 1, 1, 1, 1], *[[1] * 6] * 5]


def write_tile(path, objects="", rows=ROWS, name="hazards", **settings):
    """At ten pixels to an inch."""
    path.parent.mkdir(parents=True, exist_ok=True)
    settings = {
        "tilesets": '<tileset firstgid="1" source="squares.tsx"/>',
        "layers": f'{layer(rows)}<objectgroup name="{name}">{objects}</objectgroup>',
    } | settings
    return write_map(path, rows, orientation="orthogonal", tilewidth=20, tileheight=20, **settings)


@pytest.mark.rule("underhive.battlefield.faces")
def test_there_are_eighteen_different_faces_and_a_minority_have_hazards():
    layouts = {
        frozenset(
            frozenset(floor_of(SHIPPED, (Laid(id_, 0, 0, turns),)).squares.items())
            for turns in range(4)
        )
        for id_ in SHIPPED
    }
    assert len(layouts) == len({tile.name for tile in SHIPPED.values()}) == 18
    assert sum(bool(tile.pitfalls) for tile in SHIPPED.values()) == 3
    assert sum(bool(tile.sludge) for tile in SHIPPED.values()) == 3
    boxes = [bounds(pit) for tile in SHIPPED.values() for pit in tile.pitfalls]
    widths = [min(right - left, bottom - top) for left, top, right, bottom in boxes]
    assert min(widths) <= 2 < max(widths)


@pytest.mark.parametrize("id_", SHIPPED)
def test_a_shipped_tile_can_be_walked_all_over_and_joined_on_any_side(id_):
    floor = floor_of(SHIPPED, (Laid(id_, 0, 0),))
    paths = footpaths(floor)
    assert set(spread([min(paths)], paths.get)) == set(paths)
    assert len(paths) >= 22
    for line in (0, 5):
        assert any((line, along) in paths for along in range(6))
        assert any((along, line) in paths for along in range(6))
    for column, row in product(range(5), repeat=2):
        corner = "".join(floor.squares[column + c, row + r] for c, r in product((0, 1), repeat=2))
        assert corner not in ("#..#", ".##.")
    assert all(map(floor.walls.fits, (*floor.pitfalls, *floor.sludge)))


def test_a_tile_is_read_in_inches_with_empty_cells_as_floor(tmp_path):
    objects = (
        '<object type=" Pitfall " x="20" y="40" width="15" height="80.5"/>'
        '<object x="60" y="60"><polygon points="0,0 30,0 30,0 0,20 0,0"/></object>'
    )
    properties = '<property name=" Name" value=" Boiler  Room "/>'
    file = write_tile(tmp_path / "Boiler.TMX", objects, name="Sludge", properties=properties)
    tile = read_tile(file)
    assert (tile.id, tile.name, tile.rows[0]) == ("boiler", "Boiler Room", "#.....")
    assert bounds(*tile.pitfalls) == (2, 4, 3.5, 12)
    assert set(*tile.sludge) == {(6, 6), (9, 6), (6, 8)} and len(*tile.sludge) == 3
    assert check_file(file) == "the tile Boiler Room"


def test_a_players_tiles_are_added_and_may_replace_shipped_ones(home):
    for name in ("Étuve.tmx", "sump.tmx", ".hidden.tmx"):
        write_tile(home / "content" / "underhive" / name)
    tiles = load_tiles(own=True)
    assert set(tiles) - set(SHIPPED) == {"étuve"}
    assert tiles["sump"].sludge == ()
    assert load_tiles(own=False) == SHIPPED


def pit(inside="", attributes=""):
    return {"objects": f'<object id="4" type="pitfall" {attributes}>{inside}</object>'}


@pytest.mark.parametrize(
    ("drawn", "place", "cause"),
    [
        ({"rows": ROWS[:5]}, "Map Properties", "6 by 5"),
        ({"rows": [[2] * 6] * 6}, "", "leave some floor"),
        ({"rows": [[1, 9, 1, 1, 1, 1]] * 6}, "column 1, row 0", "has no class"),
        (
            {"tilesets": '<tileset firstgid="1"><tile id="1" type="wal"/></tileset>'},
            "column 0, row 0",
            'did you mean "wall"',
        ),
        ({"objects": '<object id="4" width="9" height="9"/>'}, "object 4", "pitfall or sludge"),
        ({"objects": '<object id="4" type="slugde"/>'}, "object 4", 'did you mean "sludge"'),
        ({"objects": "<object/>" * 13}, "", "at most 12"),
        (pit("<point/>"), "object 4", "encloses nothing"),
        (pit(), "object 4", "too small"),
        (pit(attributes='x="110" width="20" height="20"'), "object 4", "over the edge"),
        (pit('<polygon points="0,0 20,20 20,0 0,20"/>'), "object 4", "crosses itself"),
        ({"properties": f'<property name="name" value="{"x" * 61}"/>'}, '"name"', "60 characters"),
    ],
)
def test_a_bad_tile_is_refused_with_its_place_and_cause(tmp_path, drawn, place, cause):
    file = write_tile(tmp_path / "bad.tmx", **drawn)
    with pytest.raises(BadFile, match=cause) as caught:
        read_tile(file)
    assert caught.value.path == file
    assert caught.value.place.endswith(place)

import pytest

from tests.storage.tmx import CLASSES, grid, layer, write_map
from wartable.errors import BadFile
from wartable.geometry.plane import bounds
from wartable.storage.tiled import Cell, read_square_map

ROWS = grid(". . #\n_ . .")
SQUARES = {"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10}


@pytest.fixture
def read(tmp_path):
    def read(objects="", layers="", **settings):
        layers = f'{layer(ROWS)}<objectgroup name="things">{objects}</objectgroup>{layers}'
        file = write_map(tmp_path / "map.tmx", ROWS, layers=layers, **(SQUARES | settings))
        return read_square_map(file)

    return read


def test_squares_are_read_by_class(read):
    drawn = read()
    assert (drawn.width, drawn.height, drawn.objects) == (3, 2, ())
    assert (drawn.tiles[2, 0], drawn.tiles[1, 1], len(drawn.tiles)) == ("blocked", "open", 5)


@pytest.mark.parametrize(
    ("attributes", "child", "form", "box"),
    [
        ('width="20" height="10"', "", "rectangle", (1, 2, 3, 3)),
        ('width="20" height="10" rotation="90"', "", "rectangle", (0, 2, 1, 4)),
        ('width="20" height="10"', "<ellipse/>", "ellipse", (1, 2, 3, 3)),
        ("", "<point/>", "point", (1, 2, 1, 2)),
        ('rotation="180"', '<polygon points="0,0 10,0 0,-5"/>', "polygon", (0, 2, 1, 2.5)),
        ("", '<polyline points="0,0 10,5"/>', "polyline", (1, 2, 2, 2.5)),
        # A tile object hangs from its bottom left corner, and turns about it.
        ('gid="3" width="20" height="10"', "", "tile", (1, 1, 3, 2)),
        ('gid="3" width="20" height="10" rotation="90"', "", "tile", (1, 2, 2, 4)),
    ],
)
def test_an_object_lies_where_tiled_shows_it(read, attributes, child, form, box):
    (found,) = read(f'<object id="1" x="10" y="20" {attributes}>{child}</object>').objects
    assert found.form == form
    assert bounds(found.points) == pytest.approx(box)


def test_an_ellipse_is_round(read):
    (found,) = read('<object width="20" height="20"><ellipse/></object>').objects
    assert all((x - 1) ** 2 + (y - 1) ** 2 == pytest.approx(1) for x, y in found.points)


def test_a_flipped_tile_object_has_its_tiles_class_and_its_tilesets_alignment(read):
    tilesets = f'<tileset firstgid="1" objectalignment="center">{CLASSES}</tileset>'
    tile = f'<object gid="{2**31 + 4}" x="10" y="10" width="20" height="10"/>'
    (found,) = read(tile, tilesets=tilesets).objects
    assert (found.kind, bounds(found.points)) == ("lethal", (0, 0.5, 2, 1.5))


def test_a_tilesets_drawing_offset_is_stretched_with_its_tile(read):
    tilesets = (
        '<tileset firstgid="1" tilewidth="10" tileheight="10"><tileoffset x="5" y="-5"/></tileset>'
    )
    (found,) = read('<object gid="1" y="20" width="20" height="10"/>', tilesets=tilesets).objects
    assert bounds(found.points) == (1, 0.5, 3, 1.5)


def test_an_object_takes_from_its_template_whatever_it_does_not_say_itself(read, tmp_path):
    (tmp_path / "pond.tx").write_text(
        '<template><object name="Pond" type="sludge" width="20" height="10"><properties>'
        '<property name="a" value="1"/><property name="b" value="2"/></properties><ellipse/>'
        "</object></template>"
    )
    plain, changed = read(
        '<object template="pond.tx" x="10"/>'
        '<object template="pond.tx" class="pitfall" width="30"><properties>'
        '<property name="b" value="3"/></properties></object>'
    ).objects
    assert (plain.name, plain.kind, plain.form) == ("Pond", "sludge", "ellipse")
    assert bounds(plain.points) == pytest.approx((1, 0, 3, 1))
    assert (changed.kind, changed.properties) == ("pitfall", {"a": "1", "b": "3"})
    assert bounds(changed.points) == pytest.approx((0, 0, 3, 1))


def test_a_templates_tile_is_from_its_own_tileset(read, tmp_path):
    (tmp_path / "trees.tsx").write_text('<tileset><tile id="0" type="wood"/></tileset>')
    (tmp_path / "oak.tx").write_text(
        '<template><tileset firstgid="1" source="trees.tsx"/><object gid="1"/></template>'
    )
    found = read('<object template="oak.tx"/><object template="oak.tx" gid="1"/>').objects
    assert [each.kind for each in found] == ["wood", "open"]


def test_an_infinite_map_is_cropped_to_what_is_painted(tmp_path):
    layers = """
        <layer><data encoding="csv"><chunk x="-4" y="4" width="4" height="2">0,0,0,0,0,0,1,3</chunk>
        </data></layer><objectgroup><object x="-10" y="55"><point/></object></objectgroup>"""
    file = write_map(tmp_path / "map.tmx", ROWS, layers=layers, infinite=1, **SQUARES)
    drawn = read_square_map(file)
    assert (drawn.width, drawn.height, drawn.tiles) == (2, 1, {(0, 0): "open", (1, 0): "blocked"})
    assert drawn.objects[0].points == ((1, 0.5),)
    assert drawn.place(Cell(1, 0)) == "column -1, row 5"
    with pytest.raises(BadFile, match="untick Infinite"):
        drawn.require_size(6, 6, "a tile", file)


def test_offsets_add_up_and_what_is_hidden_or_only_text_is_left_out(read):
    layers = """
        <group offsetx="7.5"><objectgroup name="deep" offsetx="2.5" offsety="-10">
            <object x="10" y="20"><point/></object><object visible="0"/>
            <object><text>A note</text></object>
        </objectgroup></group>
        <group visible="0"><objectgroup><object/></objectgroup></group>"""
    collision = '<tile id="9"><objectgroup><object width="5" height="5"/></objectgroup></tile>'
    tilesets = f'<tileset firstgid="1">{CLASSES}{collision}</tileset>'
    (found,) = read(layers=layers, tilesets=tilesets).objects
    assert (found.layer, found.points) == ("deep", ((2, 1),))


@pytest.mark.parametrize("key", ["type", "class"])
def test_an_object_has_its_name_class_and_properties(read, key):
    properties = '<property name="height" type="float" value="2.5"/><property name="note"/>'
    objects = f'<object name="Café" {key}="ruin"><properties>{properties}</properties></object>'
    (found,) = read(objects).objects
    assert (found.name, found.kind) == ("Café", "ruin")
    assert found.properties == {"height": 2.5, "note": ""}


@pytest.mark.parametrize(
    ("attributes", "child", "cause"),
    [
        ('x="nan"', "", "x is not a usable number"),
        ('width="wide"', "", "width is not a usable number"),
        ("", '<polygon points="0,0 1"/>', "a point is not"),
        ("", "<polygon/>", "0 points"),
        ("", f'<polygon points="{"1,1 " * 201}"/>', "201 points"),
        ("", "<capsule/>", "draw it as"),
    ],
)
def test_a_bad_object_is_named(read, attributes, child, cause):
    with pytest.raises(BadFile, match=cause) as caught:
        read(f'<object id="7" name="Ruin" {attributes}>{child}</object>')
    assert caught.value.place.startswith('layer "things", object 7 ("Ruin")')


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"orientation": "isometric"}, "Orthogonal"),
        ({"objects": '<object template="gone.tx"/>'}, 'template "gone.tx".*Detach'),
        ({"objects": '<object template="map.tmx"/>'}, "not a Tiled template"),
        ({"layers": layer(ROWS, 'offsety="4"')}, "Vertical Offset"),
        ({"tilewidth": 0}, "Tile Width"),
        ({"objects": "<object/>" * 501}, "more than 500"),
    ],
)
def test_a_bad_map_says_what_to_change(read, settings, cause):
    with pytest.raises(BadFile, match=cause):
        read(**settings)

import base64
import gzip
import struct
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.storage.tmx import CLASSES, EMBEDDED, layer, write_map
from wartable.errors import BadFile
from wartable.storage.tiled import MAX_LAYERS, MAX_TILESETS, read_hex_map

ROWS = [[1, 2, 0], [3, 4, 1]]
IDS = [1, 2, 0, 3, 4, 1]
PACKED = struct.pack("<6L", *IDS)
ZSTD_FRAME = b"\x28\xb5\x2f\xfd\x20" + bytes([24, 24 << 3 | 1, 0, 0])
"""It says that 24 bytes follow in one block, as they are (RFC 8878)."""
PAINTED = {(0, 0): "open", (1, 0): "starting", (0, 1): "blocked", (1, 1): "lethal", (2, 1): "open"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "map.tmx"


def refusal(path):
    with pytest.raises(BadFile) as caught:
        read_hex_map(path)
    return str(caught.value)


def base64_layer(raw, compression=""):
    data = f'<data encoding="base64" compression="{compression}">{base64.b64encode(raw).decode()}'
    return f'<layer name="hexes">{data}</data></layer>'


@pytest.mark.parametrize(
    "layers",
    [
        layer(ROWS),
        base64_layer(PACKED),
        base64_layer(zlib.compress(PACKED), "zlib"),
        base64_layer(gzip.compress(PACKED), "gzip"),
        base64_layer(ZSTD_FRAME + PACKED, "zstd"),
        "<layer><data>"
        + "".join(f'<tile gid="{id_}"/>' if id_ else "<tile/>" for id_ in IDS)
        + "</data></layer>",
    ],
    ids=["csv", "base64", "zlib", "gzip", "zstd", "xml"],
)
def test_layer_formats_read_alike(file, layers):
    assert read_hex_map(write_map(file, ROWS, layers=layers)).tiles == PAINTED


@pytest.mark.parametrize("flags", range(1, 16))
def test_flipped_and_rotated_tiles_keep_their_class(file, flags):
    rows = [[id_ and id_ | flags << 28 for id_ in row] for row in ROWS]
    assert read_hex_map(write_map(file, rows)).tiles == PAINTED


def chunk(x, y, ids):
    return f'<chunk x="{x}" y="{y}" width="3" height="2">{",".join(map(str, ids))}</chunk>'


def infinite(file, *chunks):
    layers = f'<layer name="hexes"><data encoding="csv">{"".join(chunks)}</data></layer>'
    return write_map(file, ROWS, layers=layers, infinite=1)


def test_an_infinite_map_has_its_cells_where_tiled_shows_them(file):
    infinite(file, chunk(-3, -2, [0, 0, 0, 0, 0, 4]), chunk(0, 0, IDS))
    assert read_hex_map(file).tiles == {(-1, -1): "lethal", **PAINTED}


def test_an_infinite_map_is_held_to_the_size_of_any_other(file):
    assert "stray" in refusal(infinite(file, chunk(0, 0, IDS), chunk(126, 0, IDS)))
    assert "untick Infinite" in refusal(infinite(file, '<chunk width="9999" height="9999"/>'))


def test_an_offset_that_all_painted_layers_share_changes_no_hex(file):
    layers = f'<group offsetx="7.5">{layer(ROWS)}{layer(ROWS)}</group>{layer([[0] * 3] * 2)}'
    assert read_hex_map(write_map(file, ROWS, layers=layers)).tiles == PAINTED


def test_a_tileset_is_found_whatever_windows_or_macos_made_of_its_name(file):
    (file.parent / "E\u0301pe\u0301e.TSX").write_text(f"<tileset>{CLASSES}</tileset>")
    write_map(file, ROWS, tilesets='<tileset firstgid="1" source="C:/Maps/épée.tsx"/>')
    assert read_hex_map(file).tiles == PAINTED


def test_class_is_read_like_type(file):
    tilesets = EMBEDDED.replace("type=", "class=")
    assert read_hex_map(write_map(file, ROWS, tilesets=tilesets)).tiles == PAINTED


@pytest.mark.parametrize("source", ["sets/ours.tsx", "sets\\ours.tsx"])
def test_an_external_tileset_is_found_relative_to_the_map(file, source):
    (file.parent / "sets").mkdir()
    (file.parent / "sets" / "ours.tsx").write_text(f"<tileset>{CLASSES}</tileset>")
    write_map(file, ROWS, tilesets=f'<tileset firstgid="1" source="{source}"/>')
    assert read_hex_map(file).tiles == PAINTED


def test_a_tileset_that_has_grown_does_not_spill_into_the_next(file):
    second = '<tileset firstgid="3"><tile id="1" type="water"/></tileset>'
    write_map(file, [[2, 3, 4]], tilesets=EMBEDDED + second)
    assert list(read_hex_map(file).tiles.values()) == ["starting", "", "water"]


def test_the_topmost_visible_layer_wins_through_groups(file):
    layers = (
        layer([[1, 1, 1]])
        + f"<group><group>{layer([[0, 3, 0]])}</group></group>"
        + f'<group visible="0">{layer([[4, 4, 4]])}</group>'
        + layer([[4, 4, 4]], 'visible="0"')
        + '<imagelayer offsetx="7.5"/><objectgroup><object id="1"/></objectgroup>'
    )
    tiles = read_hex_map(write_map(file, [[1, 1, 1]], layers=layers)).tiles
    assert list(tiles.values()) == ["open", "blocked", "open"]


def test_properties_keep_their_types_whatever_their_names(file):
    properties = (
        '<property name="width" type="int" value="9"/><property name="version" value=""/>'
        '<property name="dark" type="bool" value="false"/><property name="note">a\nb</property>'
        '<property name="lock" type="class"><properties><property name="dark" value="very"/>'
        "</properties></property>"
    )
    found = read_hex_map(write_map(file, ROWS, properties=properties))
    assert found.properties == {"width": 9, "version": "", "dark": False, "note": "a\nb"}
    assert found.tiles == PAINTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_resaved_by_a_text_editor_still_opens(file, encoding):
    text = write_map(file, ROWS, properties='<property name="name" value="Épée"/>').read_bytes()
    file.write_bytes(text.decode().replace("\n", "\r\n").encode(encoding))
    assert read_hex_map(file).properties == {"name": "Épée"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"orientation": "orthogonal"}, "Orientation"),
        ({"staggeraxis": "z"}, "Stagger Axis"),
        ({"staggerindex": ""}, "Stagger Index"),
        ({"width": 1_000_000_000}, "Resize Map"),
        ({"height": "tall"}, "height is missing or is not a usable number"),
        ({"width": 4}, "does not fit a map of 4 by 2"),
        ({"layers": base64_layer(b"", "lzma")}, "Tile Layer Format"),
        ({"layers": base64_layer(b"rubbish", "zstd")}, "damaged"),
        ({"layers": base64_layer(b"rubbish", "zlib")}, 'layer "hexes": the tile data is damaged'),
        ({"layers": base64_layer(PACKED[:-1])}, "damaged"),
        ({"layers": layer([[1, "x", 1], [1, 1, 1]])}, "damaged"),
        ({"layers": layer([[1, -1, 1], [1, 1, 1]])}, "damaged"),
        ({"layers": "<layer/>"}, "no tile data"),
        (
            {"layers": f'<group offsetx="56">{layer(ROWS)}</group>{layer(ROWS)}'},
            "Horizontal Offset",
        ),
        ({"layers": layer(ROWS) * (MAX_LAYERS + 1)}, "visible tile layers"),
        ({"layers": "<group>" * 50_000 + "</group>" * 50_000}, "nested"),
        ({"layers": "<layer>"}, "line 6, column 3: not valid XML: mismatched tag"),
        ({"tilesets": EMBEDDED * (MAX_TILESETS + 1)}, "tilesets"),
        ({"tilesets": '<tileset firstgid="1" source="gone.tsx"/>'}, "Embed Tileset"),
        ({"tilesets": '<tileset firstgid="1" source="map.tmx"/>'}, "not a Tiled tileset"),
        ({"properties": '<property name="n" type="int" value="x"/>'}, "not of the type int"),
        ({"properties": " " * 1_000_000}, "too large"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_remedy(file, changes, words):
    assert words in refusal(write_map(file, ROWS, **changes))


def test_a_json_map_is_told_how_to_become_xml(file):
    file.write_text('{"type": "map"}')
    assert "Save As" in refusal(file)


def test_entities_are_never_expanded(file):
    file.write_text('<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><map>&b;</map>')
    assert "entities" in refusal(file)


def test_compressed_data_is_not_unpacked_beyond_the_size_of_the_map(file):
    read_hex_map(write_map(file, ROWS))
    write_map(file, ROWS, layers=base64_layer(zlib.compress(bytes(20_000_000)), "zlib"))
    tracemalloc.start()
    try:
        assert "does not fit" in refusal(file)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 500), st.integers(0, 12), st.text('<>/"=0129-, az\0é', max_size=3))
def test_a_damaged_map_is_read_or_refused_but_never_crashes(file, at, cut, patch):
    text = write_map(file, ROWS).read_text()
    file.write_bytes((text[:at] + patch + text[at + cut :]).encode())
    with suppress(BadFile):
        assert len(read_hex_map(file).tiles) <= len(IDS)


@pytest.mark.parametrize("before", ["", "import pygame"])
def test_reading_a_map_is_silent_and_leaves_pygame_alone(file, before):
    script = f"""
import sys
{before}
from wartable.storage.tiled import read_hex_map
assert "pytmx" not in sys.modules
pygame_before = sys.modules.get("pygame", "absent")
read_hex_map(sys.argv[1])
assert sys.modules.get("pygame", "absent") is pygame_before
import pygame.transform
"""
    command = [sys.executable, "-c", script, write_map(file, ROWS)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")

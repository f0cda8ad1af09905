"""Battlefields that a player draws in Tiled."""

import pytest

from wartable import BadFile
from wartable.storage.fantasy import load_content, own_folder

MARKERS = "".join(
    f'<object id="{n}" name="{n}" x="{100 * n}" y="240"><point/></object>' for n in range(1, 7)
)
HUT = '<object id="9" class=" House " x="20" y="150" width="40" height="30"/>'
MAP = f"""<map orientation="orthogonal" width="72" height="48" tilewidth="10" tileheight="10">
<properties><property name="Ground" value="Snow"/></properties>
<objectgroup name="Things">{HUT}</objectgroup><objectgroup name="Markers">{MARKERS}</objectgroup>
</map>"""


def write(text, name="My Field.tmx"):
    own_folder().mkdir(parents=True)
    (own_folder() / name).write_text(text)
    return own_folder() / name


def shape(inner):
    return f'<object id="9" class="wall" x="300" y="150">{inner}</object>'


def test_a_square_is_an_inch():
    write(MAP)
    field = load_content().battlefields["my-field"]
    assert (field.name, field.ground) == ("My Field", "snow")
    assert field.markers == tuple((10 * number, 24) for number in range(1, 7))
    (hut,) = field.obstacles
    assert (hut.kind, hut.outline) == ("house", ((2, 15), (6, 15), (6, 18), (2, 18)))


def test_a_players_map_replaces_a_shipped_one_of_its_name():
    write(MAP, "Kings-Ruin.TMX")
    assert len(load_content().battlefields["kings-ruin"].obstacles) == 1


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('width="72"', 'width="70"', "Map Properties", "this is 70 by 48"),
        ("Snow", "Snoe", "Map Properties", 'did you mean "snow"?'),
        (" House ", "hose", "object 9", 'did you mean "house"?'),
        (" House ", "", "object 9", "set its Class"),
        ('x="20" y="150"', 'x="900" y="150"', "object 9", "off the table"),
        ('width="40"', 'width="0.1"', "object 9", "at least"),
        (HUT, shape('<polyline points="0,0 50,0 50,50"/>'), "object 9", "a rectangle"),
        (HUT, shape('<polygon points="0,0 50,50 50,0 0,70"/>'), "object 9", "crosses itself"),
        (HUT, HUT * 31, "object 9", "at most 30"),
        ('y="150" width="40" height="30"', 'y="0" width="400" height="90"', "", "north deployment"),
        ('x="20" y="150"', 'x="90" y="230"', "object 1", "inside an obstacle"),
        ('name="6"', 'name="5"', "object 6", "another marker 5"),
        ('name="6"', 'name="six"', "object 6", "from 1 to 6"),
        ('name="6"', 'name="6" visible="0"', "", "no marker 6"),
        ('x="600"', 'x="800"', "object 6", "off the table"),
    ],
)
def test_a_fault_is_refused_with_its_file_place_and_cause(old, new, place, cause):
    path = write(MAP.replace(old, new))
    with pytest.raises(BadFile) as caught:
        load_content()
    assert caught.value.path == path
    assert place in caught.value.place and cause in caught.value.cause

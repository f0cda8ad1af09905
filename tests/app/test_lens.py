import pytest
from pygame import Rect

from wartable.geometry.plane import Point
from wartable_app.tables.lens import Lens


@pytest.fixture
def lens():
    lens = Lens()
    lens.set_up(Rect(100, 50, 800, 400), (-10, -20, 10, 0), 1)
    return lens


def test_at_its_widest_it_centres_the_whole_table_and_cannot_pan(lens):
    lens.pan_by(300, 300)
    assert lens.pixel(Point(-10, -20)) == (300, 50)
    assert lens.point((700, 450)) == (10, 0)


def test_panning_stops_at_the_edge_of_the_table(lens):
    lens.zoom_by(4, lens.frame.center)
    lens.pan_by(5000, 5000)
    assert lens.pixel(Point(-10, -20)) == pytest.approx(lens.frame.topleft, abs=1)


def test_it_moves_no_more_than_it_must_to_take_something_in(lens):
    lens.zoom_by(4, lens.frame.center)
    assert lens.middle_for((-1, -11, 1, -9)) == lens.middle
    lens.look_at(lens.middle_for((-1, -4, 1, -2)))
    assert lens.pixel(Point(0, -2)) == pytest.approx(lens.frame.midbottom, abs=1)

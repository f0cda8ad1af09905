import numpy as np
import pygame
import pytest

from wartable.geometry.plane import Point, rectangle
from wartable.storage import folders
from wartable.underhive.content import Tile
from wartable.underhive.floor import floor_of
from wartable.underhive.terrain import Door, Laid, Terrain
from wartable_app.tables.underhive.art import deck
from wartable_app.tables.underhive.art.ground import Ground, flat, thumbnail

# A wall covers x 2 to 6 and y 2 to 4; the pitfall is about (9, 9) and the sludge about (3, 9).
TILES = {
    "sump": Tile(
        "sump",
        "Sump",
        ("......", ".##...", *["......"] * 4),
        pitfalls=(rectangle(Point(9, 9), 3, 3),),
        sludge=(rectangle(Point(3, 9), 3, 3),),
    )
}
ONE = floor_of(TILES, (Laid("sump", 0, 0),))
RAGGED = floor_of(TILES, (Laid("sump", -6, 0), Laid("sump", 0, 3, 1)))


def colours(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def view(ground, origin, inch, size=(300, 300)):
    target = pygame.Surface(size)
    ground.draw(target, origin, inch)
    ground.finish()
    ground.draw(target, origin, inch)
    return target


@pytest.mark.parametrize("inch", [12, 40, 90])
def test_a_wall_is_painted_on_its_true_footprint_at_any_scale(inch):
    picture = view(Ground(ONE), (-inch, -inch), inch, (6 * inch, 4 * inch))
    light = colours(picture).mean(2)
    across, down = light[:, round(1.75 * inch)], light[round(2.7 * inch), :]
    assert np.argmax(across > 120) == pytest.approx(inch, abs=1)
    assert np.argmax(down > 120) == pytest.approx(inch, abs=1)
    assert across[5 * inch + 1] < across[round(4.8 * inch)] / 3


@pytest.mark.parametrize("draw", [flat, lambda floor, inch: view(Ground(floor), (0, 0), inch)])
def test_a_pitfall_is_black_and_sludge_is_green(draw):
    picture = colours(draw(ONE, 20))
    assert picture[180, 180].max() < 16
    red, green, blue = picture[40:80, 160:200].mean((0, 1))
    assert green > red > 1.5 * blue


def test_patches_join_without_a_seam():
    joined = colours(view(Ground(ONE), (0, 0), 40))
    whole = colours(deck.bake(ONE, (300, 300), (0, 0), 40))
    assert np.abs(joined - whole).mean(2)[1:-1, 1:-1].mean(1).max() < 1.5


def test_a_stand_in_comes_first_and_only_the_whole_floor_is_kept_on_disk():
    ground, first = Ground(ONE), pygame.Surface((300, 300))
    ground.draw(first, (0, 0), 50)
    assert not ground.done
    assert colours(first)[200, 140].mean() > 2 * colours(first)[60, 250].mean()
    assert not np.array_equal(colours(first), colours(view(ground, (0, 0), 50)))
    assert ground.done
    assert len(list(folders.cache().glob("*.baked"))) == 1
    assert Ground(ONE).done


@pytest.mark.parametrize("inch", [12, 60])
@pytest.mark.parametrize("floor", [RAGGED, floor_of(TILES, ())])
def test_the_ground_fills_the_clip_and_no_more(floor, inch):
    target = pygame.Surface((100, 100))
    target.fill("magenta")
    target.set_clip(20, 20, 50, 50)
    ground = Ground(floor)
    ground.draw(target, (40, 40), inch)
    ground.finish()
    painted = (colours(target) != (255, 0, 255)).any(2)
    assert painted[20:70, 20:70].all()
    assert painted.sum() == 50 * 50


def test_a_ragged_board_is_clear_where_it_has_no_tile():
    picture = flat(RAGGED, 5)
    assert picture.size == (24 * 5, 18 * 5)
    assert [picture.get_at(at).a for at in ((30, 30), (90, 15), (30, 75))] == [255, 0, 0]


def test_a_thumbnail_is_centred_and_shows_the_doors():
    bare = thumbnail(ONE, Terrain(), (200, 120))
    assert (bare.size, bare.get_bounding_rect()) == ((200, 120), (40, 0, 120, 120))
    with_door = thumbnail(ONE, Terrain(doors=(Door("", Point(7, 3), 2, 0),)), (200, 120))
    assert with_door.get_at((110, 30)) != bare.get_at((110, 30))

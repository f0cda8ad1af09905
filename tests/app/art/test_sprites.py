import itertools

import numpy as np
import pygame
import pytest

from wartable.storage.folders import ASSETS
from wartable_app.art import dice, glyphs, marks, palette, tokens
from wartable_app.art.illustration import illustration
from wartable_app.art.paint import mask_of

OWN_GLYPHS = sorted(file.stem for file in (ASSETS / "glyphs").glob("*.svg"))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def brightness(surface):
    return (pygame.surfarray.array3d(surface).mean(2) * mask_of(surface)).mean()


def assert_shapes_differ(masks, by):
    for one, other in itertools.combinations(masks, 2):
        assert (np.abs(one - other) > 0.5).mean() > by


@pytest.mark.parametrize("name", ["myari", "sword-cross", "import", "blank", "no such thing", ""])
@pytest.mark.parametrize("size", [1, 17, 400])
def test_an_icon_is_a_square_of_the_size_asked(name, size):
    assert glyphs.icon(name, size, palette.GOLD).size == (size, size)


def test_our_own_glyphs_are_all_different():
    assert {"critical", "focus", "hadzu", "aetherquartz"} <= set(OWN_GLYPHS)
    assert_shapes_differ([glyphs.mask(name, 48) for name in OWN_GLYPHS], by=0.05)


@pytest.mark.parametrize("name", ["no-such-glyph", "../glyphs/crown", "épée"])
def test_an_unknown_glyph_is_the_neutral_rune(name):
    assert not glyphs.exists(name)
    assert glyphs.mask(name, 32).mean() > 0.2
    assert np.array_equal(glyphs.mask(name, 32), glyphs.mask("another-unknown", 32))


def test_glyph_names_forgive_case_and_spaces():
    assert glyphs.exists(" Sword Cross ")
    assert np.array_equal(glyphs.mask(" Sword Cross ", 32), glyphs.mask("sword-cross", 32))


def test_six_side_marks_differ_in_shape_alone():
    assert_shapes_differ([mask_of(marks.side_mark(seat, 20)) for seat in range(6)], by=0.08)


def test_six_token_rims_differ_in_shape_alone():
    outlines = [mask_of(tokens.token("crown", seat, 40)) > 0.98 for seat in range(6)]
    assert_shapes_differ([outline.astype(float) for outline in outlines], by=0.015)


def test_a_spent_token_is_darker_and_an_inspired_one_brighter():
    spent = tokens.token("myari", 0, 28, spent=True)
    inspired = tokens.token("myari", 0, 28, inspired=True)
    assert brightness(spent) < brightness(tokens.token("myari", 0, 28)) < brightness(inspired)


@pytest.mark.parametrize("radius", [3, 28, 90])
def test_a_token_leaves_room_for_its_halo(radius):
    token = tokens.token("hadzu", 1, radius, inspired=True)
    assert token.width == token.height >= 3 * radius
    assert mask_of(token)[0].max() < 0.2


@pytest.mark.parametrize("total", [4, 12])
def test_every_count_of_wounds_looks_different(total):
    looks = {pixels(marks.wound_pips(left, total, 16)) for left in range(total + 1)}
    assert len(looks) == total + 1


def test_every_face_and_look_of_a_die_is_different():
    faces = ["critical", "smash", "fury", "single", "double", *range(1, 9)]
    looks = ["plain", "success", "failure"]
    drawn = [dice.die("attack", face, 28, look) for face in faces for look in looks]
    assert {die.size for die in drawn} == {(28, 28)}
    assert len({pixels(die) for die in drawn}) == len(drawn)


@pytest.mark.parametrize("size", [(166, 58), (40, 200), (3, 3)])
def test_a_greyed_illustration_has_no_colour(size):
    picture = illustration("fire", palette.ORANGE, size, greyed=True)
    assert picture.size == size
    assert np.ptp(pygame.surfarray.array3d(picture), axis=2).max() <= 1

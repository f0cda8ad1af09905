"""The fantasy battle's ground, tokens and small pictures."""

import math

import numpy as np
import pygame
import pytest

import wartable
from tests.app.driver import Driver, screen_of
from wartable.fantasy.content import Battlefield, Obstacle
from wartable.geometry.plane import Point
from wartable.storage.fantasy import load_content
from wartable_app.art import glyphs
from wartable_app.tables.fantasy.art import country, ground, markers, tokens
from wartable_app.tables.fantasy.art.lands import LANDS
from wartable_app.tables.fantasy.art.obstacles import PAINTERS
from wartable_app.tables.fantasy.art.thumbnail import thumbnail
from wartable_app.tables.fantasy.art.vignette import vignette

CONTENT = load_content(own=False)
KINDS = (*PAINTERS, "no such kind")
INCH = 10


@pytest.fixture(autouse=True)
def window():
    with Driver(screen_of(), size=(1280, 680)):
        yield


def box(left, top, width, height):
    right, bottom = left + width, top + height
    return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def field(obstacles=(), land="grass"):
    return Battlefield("test", "Test", tuple(obstacles), (), ground=land)


ONE_OF_EACH = field(Obstacle(kind, box(2 + 7 * n, 2, 5, 4)) for n, kind in enumerate(KINDS))


def test_all_that_is_shipped_has_its_own_art():
    units, fields = CONTENT.units.values(), CONTENT.battlefields.values()
    names = {each.glyph for each in (*units, *CONTENT.factions.values(), *CONTENT.quests.values())}
    names |= {tokens.glyph_of(unit, kind) for unit in units for kind in range(len(unit.models))}
    names |= set(map(markers.weapon_glyph, CONTENT.weapons.values()))
    names |= set(map(markers.spell_glyph, CONTENT.spells.values()))
    assert [name for name in names if not glyphs.exists(name)] == []
    assert {each.ground for each in fields} <= set(LANDS)
    assert {obstacle.kind for each in fields for obstacle in each.obstacles} <= set(PAINTERS)


def test_every_obstacle_has_a_pale_edge_on_its_outline_and_a_shadow_to_the_south_east():
    light = pixels(country.bake(ONE_OF_EACH, (72 * INCH, 8 * INCH), (0, 0), INCH)).sum(2)
    for number, kind in enumerate(KINDS):
        across = slice((4 + 7 * number) * INCH, (6 + 7 * number) * INCH)
        rows = light[across].mean(0)
        assert rows[2 * INCH] > 2 * rows[2 * INCH - 3], kind
        glows = kind == "stones"
        assert glows or rows[6 * INCH + 2] < rows[2 * INCH - 3], kind


def test_patches_join_without_a_seam():
    whole = pixels(country.bake(ONE_OF_EACH, (300, 200), (0, 0), 30))
    part = pixels(country.bake(ONE_OF_EACH, (190, 90), (-110, -110), 30))
    assert np.abs(whole[110:, 110:] - part).max() <= 2


@pytest.mark.parametrize("land", [*LANDS, "no such ground"])
def test_the_ground_is_dark_and_slivers_and_edges_are_drawn(land):
    sliver = Point(0, 0), Point(9, 0), Point(9, 0.02)
    odd = field([Obstacle(kind, sliver) for kind in KINDS], land)
    assert 30 < pixels(country.bake(odd, (144, 96), (0, 0), 2)).mean() < 90


def test_the_ground_shows_at_once_and_is_baked_off_the_frame():
    target, table = pygame.Surface((360, 240)), ground.Ground(ONE_OF_EACH)
    table.draw(target, (0, 0), 5)
    plain = pixels(target)
    assert plain.mean() > 30
    table.finish()
    table.draw(target, (0, 0), 5)
    assert (pixels(target) != plain).mean() > 0.5
    assert ground.Ground(ONE_OF_EACH).done


@pytest.mark.parametrize("radius", [6, 24])
def test_a_token_keeps_to_its_base_and_only_the_orange_rim_has_teeth(radius):
    def rim(seat):
        token = tokens.model(seat, "spear", radius)
        assert token.get_bounding_rect(250).width <= 2 * radius
        large, reach = pygame.transform.smoothscale_by(token, 4), 4 * 0.88 * radius
        turns = np.linspace(0, math.tau, 96)
        places = (large.width / 2 + reach * np.array([np.cos(turns), np.sin(turns)])).astype(int)
        light = pixels(large)[places[0], places[1]].max(1)
        return np.abs(np.diff(light)).mean()

    assert rim(1) > 2 * rim(0)


def test_every_state_of_a_small_model_looks_different():
    states = (
        {},
        {"special": True},
        {"routed": True},
        {"health": 3, "damage": 1},
        {"health": 3, "damage": 2},
        *({"crest": each} for each in ("warlord", tokens.CASTER, tokens.SORCERER)),
    )
    looks = {pixels(tokens.model(0, "spear", 6, **each)).tobytes() for each in states}
    assert len(looks) == len(states)


def test_the_menus_pictures_fit_any_shape():
    view = wartable.new_game("fantasy", seed=1).view(0)
    for size in ((160, 88), (3, 40)):
        assert thumbnail(view, size).size == size
        assert vignette(size).finished().size == size

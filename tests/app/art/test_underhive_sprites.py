from dataclasses import replace

import pygame
import pytest

from wartable.geometry.plane import Point
from wartable.underhive.content import Rank
from wartable.underhive.soundness import GLYPHS
from wartable.underhive.terrain import Door, Ductway, Kind, Marker, Terrain
from wartable_app.art import dice, effects, glyphs, overlays, palette
from wartable_app.tables.underhive.art import fighters, pieces, symbols
from wartable_app.tables.underhive.art.fighters import Figure

HERE = Point(0, 0)
MIDDLE = (100, 100)
GANGER = Figure("lasgun", 0)
GREY = (60, 60, 60, 255)
SQUARE = [(40, 40), (160, 40), (160, 160), (40, 160)]
HOLE = [(80, 80), (120, 80), (120, 120), (80, 120)]


def pixels(surface):
    return surface.size, pygame.image.tobytes(surface, "RGBA")


def all_differ(surfaces):
    return len(set(map(pixels, surfaces))) == len(surfaces)


def draw_fighter(target, *standing):
    fighters.draw_fighters(target, [fighters.Standing(*standing)])


def drawn(draw, *args, clip=None):
    target = pygame.Surface((200, 200))
    target.fill(GREY)
    target.set_clip(clip)
    draw(target, *args)
    return target


BLANK = pixels(drawn(lambda _: None))


def test_every_weapon_and_action_has_a_glyph_of_its_own():
    names = [*GLYPHS, *map(symbols.action, symbols.ACTIONS)]
    assert all(map(glyphs.exists, names))
    assert all_differ([glyphs.icon(name, 24, palette.TEXT) for name in names])


def test_every_piece_in_every_state_looks_different():
    door, relic = Door("", HERE, 2, 0), Marker("", Kind.RELIC, HERE, owner=0)
    every = [Marker("", kind, HERE) for kind in Kind]
    every += [relic, replace(relic, owner=1), replace(relic, defiled=True)]
    every += [Marker("", Kind.LAIR, HERE, wounds=1), Ductway("", HERE, 0), Ductway("", HERE, 90)]
    every += [replace(door, wounds=wounds) for wounds in (1, 2, 3, 4)]
    every += [replace(door, open=True), replace(door, terminals=(HERE,))]
    assert all_differ([pieces.piece(each, 27) for each in every])


def test_a_casket_gives_away_nothing():
    plain = Marker("casket-1", Kind.CASKET, HERE)
    trapped = Marker("casket-2", Kind.CASKET, HERE, owner=1, contents="frag-trap")
    assert pixels(pieces.piece(plain, 27)) == pixels(pieces.piece(trapped, 27))


@pytest.mark.parametrize(
    ("piece", "inches"),
    [
        (Door("", HERE, 4, 0), (4, 1)),
        (Door("", HERE, 2, 90), (1, 2)),
        (Ductway("", HERE, 90), (1, 2)),
        (Marker("", Kind.OBSTACLE, HERE), (1.5, 1.5)),
        (Marker("", Kind.LAIR, HERE), (1.26, 1.26)),
    ],
)
def test_a_piece_is_its_true_size(piece, inches):
    body = pieces.piece(piece, 50).get_bounding_rect(230)
    assert body.size == pytest.approx([50 * each for each in inches], abs=3)


def test_smoke_is_left_to_be_drawn_over_the_fighters():
    terrain = Terrain(markers=(Marker("", Kind.SMOKE, HERE),))
    assert pixels(drawn(pieces.draw_terrain, terrain, MIDDLE, 20)) == BLANK
    assert drawn(pieces.draw_smoke, terrain, MIDDLE, 20).get_at(MIDDLE).r > 100


def test_every_state_of_a_fighter_looks_different():
    figures = [replace(GANGER, rank=rank) for rank in Rank]
    figures += [replace(GANGER, posture=posture) for posture in ("pinned", "injured")]
    figures += [replace(GANGER, badges=(name,)) for name in fighters.BADGES]
    figures += [replace(GANGER, spent=True), replace(GANGER, seat=1)]
    looks = [drawn(draw_fighter, figure, MIDDLE, 13) for figure in figures]
    for ring in ("selected", "targeted", "choice", "hover"):
        looks.append(drawn(draw_fighter, GANGER, MIDDLE, 13, ring))
    looks += [drawn(fighters.draw_ghost, GANGER, MIDDLE, 13, allowed) for allowed in (True, False)]
    assert all_differ(looks)


def test_the_pointer_shows_the_facing_of_a_standing_fighter_only():
    south = replace(GANGER, facing=90)
    picture = drawn(draw_fighter, south, MIDDLE, 30)
    assert picture.get_at((102, 138)).r > 180 > picture.get_at((102, 62)).r
    lying = drawn(draw_fighter, replace(south, posture="pinned"), MIDDLE, 30)
    assert lying.get_at((102, 138)).r < 100


def test_the_faces_of_the_special_dice_are_all_known_and_different():
    faces = {
        "d6": (1, 2, 3),
        "d3": (1, 2, 3),
        "firepower": ("1", "2", "3", "ammo", "unknown"),
        "injury": ("flesh", "serious", "out", "unknown"),
        "scatter": ("arrow", "hit", "unknown"),
    }
    assert all_differ([dice.die(kind, face, 28) for kind in faces for face in faces[kind]])
    assert pixels(dice.die("firepower", "2", 28)) == pixels(dice.die("firepower", 2, 28))


@pytest.mark.parametrize("draw", [overlays.draw_reach, overlays.draw_zone])
def test_a_region_is_tinted_but_for_its_holes(draw):
    picture = drawn(draw, [(SQUARE, [HOLE])], palette.BLUE)
    assert picture.get_at((60, 60)).b > 70
    assert picture.get_at(MIDDLE) == picture.get_at((20, 20)) == GREY
    assert pixels(drawn(draw, [], palette.BLUE)) == BLANK


def test_sight_is_brightest_at_the_eye():
    picture = drawn(overlays.draw_sight, (10, 100), [(10, 100), (190, 10), (190, 190)])
    assert picture.get_at((30, 100)).r > picture.get_at((180, 100)).r > 60
    assert picture.get_at((30, 30)) == GREY


def test_a_plate_stays_within_the_clip():
    target = pygame.Surface((200, 200))
    target.set_clip(50, 50, 140, 100)
    assert overlays.draw_plate(target, "Hits on 4+", (0, 0)).topleft == (50, 50)


@pytest.mark.parametrize(
    ("draw", "args"),
    [
        (overlays.draw_sight, (MIDDLE, SQUARE)),
        (overlays.draw_ruler, ([*SQUARE, SQUARE[-1]],)),
        (overlays.draw_path, (SQUARE, HOLE)),
        (overlays.draw_outline, (SQUARE,)),
        (overlays.draw_ring, (MIDDLE, 50)),
        (overlays.draw_ring, (MIDDLE, 3000, palette.GOLD, 0.2, True)),
        (overlays.draw_blast, (MIDDLE, 50)),
        (overlays.draw_flame, (SQUARE,)),
    ],
)
def test_an_overlay_keeps_to_the_clip(draw, args):
    picture = drawn(draw, *args, clip=(0, 0, 100, 200))
    assert pixels(picture) != BLANK
    assert (pygame.surfarray.array3d(picture)[100:] == 60).all()


@pytest.mark.parametrize(
    ("draw", "before", "after"),
    [
        *((effects.draw_tracer, (SQUARE[0], MIDDLE), (27, k)) for k in ("las", "solid", "plasma")),
        (effects.draw_muzzle_flash, (MIDDLE, 30), (27,)),
        (effects.draw_slash, (MIDDLE, 30), (27,)),
        (effects.draw_explosion, (MIDDLE, 40), ()),
        (effects.draw_gas, (MIDDLE, 40), ()),
        (effects.draw_flame_jet, (SQUARE[0], MIDDLE), (27,)),
        (effects.draw_casualty, (pygame.Surface((26, 26)), MIDDLE, 13), ()),
    ],
)
def test_an_effect_moves_and_leaves_nothing(draw, before, after):
    frames = [drawn(draw, *before, progress, *after) for progress in (0, 0.3, 0.6, 1)]
    assert all_differ(frames[1:])
    assert pixels(frames[-1]) == BLANK

import math

import numpy as np
import pygame
import pytest

from wartable_app.art import paint, svg
from wartable_app.tables.underworlds.art import cavern, features, overlays, scenery
from wartable_app.tables.underworlds.art.ground import Hexagon, Plan, Slab, flat, ground

RADIUS = 20
KINDS = {(2, 2): "lethal", (4, 1): "blocked", (5, 3): "starting"}


def board(flat_top):
    slabs = []
    for row in range(5):
        for col in range(8 - row % 2):
            along, across = 90 + (col + row % 2 / 2) * RADIUS * 3**0.5, 90 + row * RADIUS * 1.5
            centre = (across, along) if flat_top else (along, across)
            slabs.append(Slab(centre, int(col > 3), KINDS.get((col, row), "plain")))
    return Plan((300, 420) if flat_top else (420, 300), Hexagon(RADIUS, flat_top), tuple(slabs))


def colour_about(surface, centre):
    patch = pygame.Rect(0, 0, RADIUS, RADIUS).move_to(center=centre)
    return pygame.Color(pygame.transform.average_color(surface, patch))


@pytest.mark.parametrize("flat_top", [False, True])
@pytest.mark.parametrize("draw", [flat, lambda plan: ground(plan).finished()])
def test_hexes_stand_out_and_only_the_lethal_one_is_red(draw, flat_top):
    plan = board(flat_top)
    picture = draw(plan)
    assert picture.size == plan.size
    for slab in plan.slabs:
        colour = colour_about(picture, slab.centre)
        assert (colour.r > 1.4 * colour.g) == (slab.kind == "lethal")
        assert colour.r > colour_about(picture, (10, 10)).r


def test_strips_leave_no_seam(monkeypatch):
    whole = pygame.surfarray.array3d(cavern.bake(board(False))).astype(int)
    monkeypatch.setattr(paint, "_STRIP_PIXELS", 15_000)
    assert np.abs(pygame.surfarray.array3d(cavern.bake(board(False))) - whole).max() <= 6


@pytest.mark.parametrize(
    "slabs", [(), (Slab((4, 4), None, "lethal"), Slab((900, 4), 7, "blocked"))]
)
def test_a_tiny_or_empty_plan_still_bakes(slabs):
    assert ground(Plan((9, 5), Hexagon(1.5, True), slabs)).finished().size == (9, 5)


def test_crystals_keep_clear_of_the_hexes():
    plan = board(True)
    clusters = scenery.clusters(plan)
    assert len(clusters) >= 3
    for cluster in clusters:
        assert min(math.dist(cluster.foot, slab.centre) for slab in plan.slabs) > 1.4 * RADIUS


@pytest.mark.parametrize("flat_top", [False, True])
def test_a_region_is_outlined_on_its_outer_sides_only(flat_top):
    hexagon = Hexagon(30, flat_top)
    first, shared = (100, 100), hexagon.bearings[0]
    target = pygame.Surface((220, 220), pygame.SRCALPHA)
    second = svg.polar(2 * hexagon.apothem, shared, first)
    overlays.draw_region_outline(target, hexagon, [first, second])
    for bearing in hexagon.bearings:
        x, y = svg.polar(hexagon.apothem, bearing, first)
        assert (target.get_at((int(x), int(y))).a > 0) == (bearing != shared)


def test_an_attack_arrow_lies_between_the_tokens():
    target = pygame.Surface((300, 100), pygame.SRCALPHA)
    overlays.draw_attack_arrow(target, Hexagon(43, False), (50, 50), (250, 50))
    drawn = target.get_bounding_rect()
    assert 70 <= drawn.left < 80 and 220 < drawn.right <= 230


def test_a_path_joins_its_ends():
    target = pygame.Surface((300, 200), pygame.SRCALPHA)
    overlays.draw_path(target, Hexagon(43, False), [(50, 50), (124, 50), (161, 114)])
    assert all(target.get_at(at).a == 255 for at in [(52, 50), (87, 50), (124, 50), (160, 112)])


@pytest.mark.parametrize("forward", [0, 120, 270])
def test_the_scatter_token_points_its_gold_side_forward(forward):
    token = features.scatter_token(Hexagon(86, False), forward)
    for turn in range(6):
        x, y = svg.polar(18, forward + 60 * turn, token.get_rect().center)
        assert (token.get_at((int(x), int(y))).r > 200) == (turn == 0)


def test_objectives_and_legend_icons_all_differ():
    drawn = [features.objective(number, 29) for number in (None, 1, 2, 3, 4, 5)]
    drawn += [features.objective_badge(number, 10) for number in (None, 1, 2)]
    drawn += [features.legend_icon(name, 20) for name in features.LEGEND]
    assert len({pygame.image.tobytes(sprite, "RGBA") for sprite in drawn}) == len(drawn)

import pygame
import pytest

from wartable_app.art import logo
from wartable_app.art.backdrop import backdrop, draw_skirmish
from wartable_app.tables.underhive.art.vignette import vignette as tunnel
from wartable_app.tables.underworlds.art.vignette import vignette


@pytest.mark.parametrize("size", [(320, 170), (90, 300), (600, 60), (5, 5)])
@pytest.mark.parametrize("order", [backdrop, vignette, tunnel])
def test_menu_pictures_fit_any_shape(order, size):
    baked = order(size)
    assert baked.picture.size == size
    assert baked.finished().size == size


def test_the_backdrop_is_dark_where_the_logo_goes():
    sand = backdrop((640, 360)).finished()
    assert max(pygame.transform.average_color(sand, (0, 0, 220, 80))[:3]) < 50


def test_the_skirmish_keeps_to_the_upper_right():
    target = pygame.Surface((1600, 900), pygame.SRCALPHA)
    draw_skirmish(target)
    drawn = target.get_bounding_rect()
    assert drawn.left >= 1600 * 0.64 and drawn.bottom <= 900 * 0.28


def test_the_logo_grows_with_its_type_size():
    assert logo.logo(168).width == pytest.approx(2 * logo.logo(84).width, rel=0.03)


def test_the_window_icon_is_a_hex_on_a_clear_square():
    icon = logo.window_icon(64)
    assert (icon.size, icon.get_at((0, 0)).a, icon.get_at((32, 32)).a) == ((64, 64), 0, 255)

"""A tiling window manager takes no notice of the window's least size."""

import pygame
import pytest

import wartable
from tests.app.driver import Driver, screen_of
from wartable_app.screens.table import TableScreen
from wartable_app.widgets import Button


def squeeze(ui, size):
    ui.app.window.native.minimum_size = (1, 1)
    ui.app.window.native.size = size
    ui.step()


def test_half_the_least_width_shows_the_screen_at_half_size_and_clicks_land():
    pressed = []
    button = Button("Go", lambda: pressed.append(1), kind="primary", anchor="bottom-right")
    with Driver(screen_of(button), (1280, 680)) as ui:
        squeeze(ui, (640, 500))
        assert ui.app.window.surface.size == (1280, 1000)
        spot = (button.rect.left + 8) // 2, button.rect.centery // 2
        shown = ui.app.window.native.get_surface()
        assert shown.get_at(spot).r > 150 > shown.get_at((5, 5)).r  # Gold, on ink.
        ui.click(spot)
        assert pressed == [1]


@pytest.mark.parametrize("size", [(1, 1), (1900, 90)])
def test_a_table_is_never_laid_out_in_less_than_the_least_size(size):
    with Driver(lambda app: TableScreen(app, wartable.new_game("arena", 1)), (1280, 680)) as ui:
        squeeze(ui, size)
        assert ui.screen.rect.contains(pygame.Rect(0, 0, 1280, 680))

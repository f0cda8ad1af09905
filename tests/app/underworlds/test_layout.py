"""Nothing clips or overlaps, and any battlefield lies well."""

from itertools import combinations

import pygame
import pytest
from pygame import Rect

from tests.app.underworlds.positions import at_table, crowded
from wartable.geometry.hexes import Hex
from wartable.storage.underworlds import load_content
from wartable.underworlds.battlefield import battlefield, place_boards
from wartable.underworlds.options import Join
from wartable_app.tables.underworlds.camera import Camera


def overlaps(table):
    parts = [table.panel, table.roster, *table.supplies, *table.hand.children]
    found = [(a.name, b.name) for a, b in combinations(parts, 2) if a.rect.colliderect(b.rect)]
    hexes = table.board.camera.bounds().inflate(-12, -12)
    return found + [(each.name, "board") for each in parts if each.rect.colliderect(hexes)]


def test_a_crowded_table_fits_every_window():
    with at_table(crowded()) as clicker:
        ui = clicker.ui
        clicker.hover("a")
        ui.wait(0.1)
        ui.finish_jobs()
        assert ui.sees("Click to roll")
        assert ui.audit() == []
        assert overlaps(clicker.table) == []
        assert ui.audit_every_size() == []
        clicker.click("A", button=pygame.BUTTON_RIGHT)
        assert ui.audit() == []


@pytest.mark.parametrize("join", [Join("long"), Join("long", 4), Join("long", -3), Join("short")])
def test_any_battlefield_fits_with_seat_0_on_the_left_and_is_never_mirrored(join):
    boards = load_content(own=False).boards
    field = battlefield(boards, place_boards([*boards][:2], join))
    area = Rect(300, 100, 900, 600)
    camera = Camera(field, Rect(0, 50, 1300, 850), [area])
    for each in field.hexes:
        assert area.collidepoint(camera.pixel(each))
        assert camera.spot(camera.box(each).center).at == each
    left, right = ([camera.pixel(at)[0] for at in field.each(own)] for own in field.territory)
    assert sum(left) < sum(right)
    origin, east, south = (complex(*camera.pixel(Hex(*at))) for at in ((0, 0), (1, 0), (0, 2)))
    assert ((south - origin) / (east - origin)).imag > 0


def test_the_tray_of_dice_fits_the_smallest_window():
    with at_table(crowded(), ["smash single"]) as clicker:
        clicker.click("a")
        assert clicker.game.decision.kind == "reroll"
        assert clicker.ui.audit() == []
        tray = clicker.ui.find("tray").rect
        assert not any(tray.collidepoint(clicker.pixel(each)) for each in "Aa")

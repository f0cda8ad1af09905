"""Nothing clips or overlaps, and any battlefield lies well."""

from itertools import combinations

import pygame
import pytest
from pygame import Rect

from tests.app.underworlds.clicker import Clicker, arranged, sit_down
from tests.app.underworlds.positions import at_table, crowded
from wartable.geometry.hexes import Hex
from wartable.storage.underworlds import load_content
from wartable.underworlds.battlefield import battlefield, place_boards
from wartable.underworlds.options import Join
from wartable_app.tables.underworlds.board_picture import fit_field
from wartable_app.tables.underworlds.camera import Camera
from wartable_app.tables.underworlds.layout import Cover, Layout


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
    joined = fit_field(field, (900, 600)).centres
    first, *_, last = field.hexes
    previewed = complex(*joined[last]) - complex(*joined[first])
    laid = complex(*camera.pixel(last)) - complex(*camera.pixel(first))
    assert laid / abs(laid) == pytest.approx(previewed / abs(previewed))


def test_the_tray_of_dice_fits_the_smallest_window():
    with at_table(crowded(), ["smash single"]) as clicker:
        clicker.click("a")
        assert clicker.game.decision.kind == "reroll"
        assert clicker.ui.audit() == []
        tray = clicker.ui.find("tray").rect
        assert not any(tray.collidepoint(clicker.pixel(each)) for each in "Aa")
        assert not any(tray.colliderect(each.rect) for each in clicker.table.supplies)


def test_a_tray_keeps_clear_of_what_matters_and_then_stays_put():
    layout = Layout(Rect(0, 50, 1300, 850), 1)
    corners = [layout.clear.topleft, layout.clear.move(-60, 0).topright]
    fighters = [Rect(corner, (60, 60)) for corner in corners]
    covers = [Cover(8, fighters), Cover(6, [layout.side])]
    tray = layout.aside((300, 120), covers, None)
    assert layout.clear.contains(tray)
    assert tray.collidelist(fighters) == -1
    assert layout.aside((300, 260), [], tray.topleft).topleft == tray.topleft


def test_the_odds_lie_near_their_target_and_clear_of_the_fight():
    game = arranged(open_hands=True).start("underworlds", 7)
    with sit_down(game, (1600, 900)) as ui:
        clicker = Clicker(ui)
        clicker.wait()
        clicker.click("0:myari")
        clicker.hover("1:glissete")
        card, board = clicker.table.odds.rect, clicker.table.board
        assert ui.sees("aetherquartz (not in the odds)")
        assert not any(card.collidepoint(clicker.pixel(each)) for each in board.marks.path)
        target = board.camera.box(board.sheets["1:glissete"].fighter.at)
        assert card.colliderect(target.scale_by(6))
        assert not card.colliderect(target.scale_by(0.8))

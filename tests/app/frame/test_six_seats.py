"""The frame with up to six sides, driven by mouse and keys."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from tests.app.frame.test_sharing_the_screen import calmly
from tests.app.frame.toy_table import sit_down
from tests.app.match.seating import asked, seated
from tests.engine.toy import REST, THROW, toy_game
from wartable.engine.options import PASS
from wartable_app.art import marks, palette, tokens
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.ranking import places
from wartable_app.screens.result import ResultScreen

# The usual simulations of colour blindness, for linear RGB.
_SIGHTS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
_TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def six(chance=(1, 2, 3, 4, 5, 6, 4), **terms):
    return seated(toy_game(teams=range(6), chance=chance), **terms)


@pytest.mark.parametrize("sight", _SIGHTS)
def test_any_two_sides_differ_in_colour_for_every_kind_of_sight(sight):
    def lab(colour):
        linear = (np.array(pygame.Color(colour)[:3]) / 255) ** 2.2
        x, y, z = np.cbrt(_TO_XYZ @ np.clip(_SIGHTS[sight] @ linear, 0, 1))
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    pairs = combinations(map(lab, palette.SIDES), 2)
    assert min(np.linalg.norm(one - other) for one, other in pairs) > 18


def test_any_two_sides_differ_in_outline():
    for draw in (lambda seat: marks.side_mark(seat, 12), lambda s: tokens.token("skull", s, 24)):
        shapes = [pygame.surfarray.array_alpha(draw(seat)) > 240 for seat in range(6)]
        assert all((a ^ b).sum() > 0.07 * (a | b).sum() for a, b in combinations(shapes, 2))


def test_no_frame_shows_a_hand_until_its_owner_has_asked_and_the_rest_are_warned(monkeypatch):
    ui, table = sit_down(monkeypatch, six(), speed="normal")
    with ui:
        ui.click("Throw")
        ui.wait(1)
        assert ui.sees("Anyone react?") and table.decision is None
        assert ui.audit_every_size() == []
        calmly(ui, "L", "1", "4")
        assert ui.sees("Over to Di") and ui.sees("Bo and Cy come first")
        calmly(ui, "Esc")
        assert asked(table.match) == (1, "cancel")
        ui.click("call 3")
        assert set().union(*table.table.drawn) == set()
        calmly(ui, "Enter")
        assert set().union(*table.table.drawn) == {3}
        ui.hover("Show 4")
        table.table.drawn.clear()
        ui.click("Show 4")
        ui.wait(1)
        assert set().union(*table.table.drawn) == set()
        assert ui.screen is table and ui.sees("Bo’s decision")


def test_one_key_goes_on_but_not_one_meant_for_skip(monkeypatch):
    ui, table = sit_down(monkeypatch, six(), speed="slow")
    with ui:
        ui.click("Throw")
        ui.press("Space", "Space")
        ui.click("pass on 2")
        assert table.match.round.seats == (1, 3, 4, 5)
        calmly(ui, "Space")
        assert asked(table.match) == (1, "turn")


def test_the_recap_opens_at_its_latest_lines(monkeypatch):
    game = six()
    for number in range(20):
        game.remark(f"Remark {number}")
    ui, _ = sit_down(monkeypatch, game)
    with ui:
        ui.press("L")
        assert isinstance(ui.screen, HandOverScreen)
        well = ui.find("recap").rect
        assert well.contains(ui.find("Remark 19").rect)
        assert ui.find("Remark 0").rect.bottom < well.top


def test_the_others_play_on_after_a_concession_and_bots_can_be_left_to_finish(monkeypatch):
    ui, table = sit_down(monkeypatch, six(bots=(2, 3, 4, 5)))
    with ui:
        for target in ("menu", "Concede", "person 1"):
            ui.click(target)
        assert ui.sees("The others play on")
        ui.click("Concede")
        assert "Conceded" in [each.wording for each in ui.find("standing-1").walk()]
        ui.click("menu")
        ui.click("Concede")
        assert ui.sees("Ann: concede?") and ui.sees("The bots play on")
        ui.click("Concede")
        ui.click("Pause")
        ui.click("Skip to the result")
        while not table.game.over:
            ui.finish_jobs()
        assert isinstance(ui.screen, ResultScreen)
        assert places(table.view)[-2:] == [(5, 0), (6, 1)]


def test_the_result_ranks_the_sides_and_tells_of_a_shared_draw(monkeypatch):
    game = six([1] * 6 + [3, 6, 2, 6, 3, 5], open_hands=True)
    for _ in range(6):
        game.choose(THROW)
    game.concede(5)
    while not game.over:
        game.choose(PASS if game.decision.window else REST)
    ui, table = sit_down(monkeypatch, game)
    with ui:
        assert ui.sees("A shared draw")
        assert places(table.view) == [(1, 1), (1, 3), (3, 0), (3, 4), (5, 2), (6, 5)]
        assert ui.sees("+6")
        ui.click("place 2")
        assert ui.sees("+2") and not ui.sees("+6")
        assert ui.audit_every_size() == []
        ui.click("Replay")
        ui.press("End")
        assert ui.sees("Conceded")
